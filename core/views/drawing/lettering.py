"""Fitting words into a small space, whichever font the reader has."""

from functools import lru_cache
from string import digits
from unicodedata import east_asian_width

from markupsafe import Markup

from fizzle.core.views.drawing.inks import ink
from fizzle.core.views.markup import element

SMALLEST = 7.5
"""The smallest size of any text on the board, on which a hex is 40 wide."""
_LONGEST_NAME = 6


def fitted(look: str, words: str, size: float, width: float) -> Markup:
    """Return words centred on 0,0. Those that are too wide are set smaller, down to `SMALLEST`, and then narrower."""
    ems = width_in_ems(words)
    size = min(size, max(SMALLEST, width / ems))
    narrowed = {"textLength": width, "lengthAdjust": "spacingAndGlyphs"} if size * ems >= width - 0.1 else {}
    text = element("text", words, y=f"{size * 0.36:.1f}", font_size=f"{size:.1f}", **narrowed)
    return Markup("<g {}>{}</g>").format(ink(look), text)


@lru_cache(maxsize=1024)
def shortened(name: str, names: frozenset[str] = frozenset()) -> str:
    """Leave out the middle of a long name, keeping any last number, and enough to tell it from the other names."""
    others = [each for each in names if each != name and each[0] == name[0]]
    number = len(name) - len(name.rstrip(digits))
    for kept in range(_LONGEST_NAME - 1, len(name) - 1):
        for last in range(number, kept):
            head, tail = name[: kept - last], name[len(name) - last :]
            if not any(each.startswith(head) and each.endswith(tail) for each in others):
                return f"{head}…{tail}"
    return name


def width_in_ems(words: str) -> float:
    width = 0.0
    for letter in words:
        if letter in "MWmw…" or east_asian_width(letter) in "WF":
            width += 0.95
        elif letter in " Iijl":
            width += 0.3
        elif letter.isupper():
            width += 0.72
        else:
            width += 0.6
    return width
