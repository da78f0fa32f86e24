"""An address as a QR code in characters."""

from itertools import zip_longest

import segno

_MARGIN = 4
"""The light squares that a scanner wants on each side."""
_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def code_rows(address: str) -> list[str]:
    """Return the rows of the code with its margin, to be drawn in black on white. A character holds two squares."""
    squares = list(segno.make_qr(address, error="L").matrix_iter(border=_MARGIN))
    pairs = zip_longest(squares[::2], squares[1::2], fillvalue=squares[0])
    return ["".join(_BLOCKS[pair] for pair in zip(upper, lower, strict=True)) for upper, lower in pairs]
