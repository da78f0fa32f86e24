"""A hex: where it lies, and what is printed on it."""

import re
from collections.abc import Iterable
from functools import cache

_STORED = re.compile(r"(?P<column>[0-9]{2})(?P<row>[0-9]{2})(?: (?P<name>(?:[GS][1-9]-)?[0-9]{4}))?")


class Hex(int):
    """A position on the map, which carries its printed name for showing.

    Geometry reads `column` and `row`, and people read `name`. The int is the position alone, so hexes compare and
    hash quickly, and sort from west to east and then from north to south. Get one from `Board.hex_at`.
    """

    column: int
    row: int
    name: str

    def __new__(cls, column: int, row: int, name: str) -> "Hex":
        hex_ = super().__new__(cls, 100 * column + row)
        hex_.column, hex_.row, hex_.name = column, row, name
        return hex_

    def __getnewargs__(self) -> tuple[int, int, str]:  # type: ignore[override]
        return self.column, self.row, self.name

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Hex({self.column}, {self.row}, {self.name!r})"


@cache
def numbered_hex(column: int, row: int) -> Hex:
    return Hex(column, row, f"{column:02}{row:02}")


def hex_to_stored(hex_: Hex) -> str:
    """Return the text that stands for a hex in a save: its position, and then its name if that is different."""
    position = f"{hex_.column:02}{hex_.row:02}"
    if hex_.name == position:
        return position
    return f"{position} {hex_.name}"


@cache
def hex_from_stored(text: str) -> Hex:
    """Return the hex that `hex_to_stored` wrote. Raises ValueError for any other text."""
    stored = _STORED.fullmatch(text)
    if not stored:
        raise ValueError("not a hex")
    column, row = int(stored["column"]), int(stored["row"])
    if stored["name"]:
        return Hex(column, row, stored["name"])
    return numbered_hex(column, row)


def hexes_in_a_line(hexes: Iterable[Hex]) -> str:
    """Write hexes as they may be typed, with a board named only where it changes: `S1-0711 0712 G1-2210`."""
    words = []
    last_board = ""
    for hex_ in hexes:
        board, _, number = hex_.name.rpartition("-")
        if board == last_board:
            words.append(number)
        else:
            words.append(hex_.name)
        last_board = board
    return " ".join(words)
