"""A token: one word, number or mark of a line."""

from enum import Enum, auto
from typing import NamedTuple

from fizzle.core.model.geometry.hexes import Hex


class Kind(Enum):
    """What sort of thing a token is, as far as can be told without knowing the command."""

    WORD = auto()
    QUOTED = auto()
    """Text in quotes, which is never a keyword."""
    SMALL_NUMBER = auto()
    """One or two digits: a count, a distance or a roll."""
    NUMBER_OR_HEX = auto()
    """Three digits: a large count, or a hex that has lost its first zero."""
    HEX = auto()
    """Four digits."""
    LONG_NUMBER = auto()
    """Five digits or more, as damage dice make when they run together."""
    SEPARATOR = auto()
    """A comma, a semicolon, `and`, `&`, or a slash between hexes."""
    LINK = auto()
    """A dash or an arrow, which is read as `to`."""
    MARK = auto()
    """A colon, an equals sign, or a quote that is never closed."""
    SUFFIX = auto()
    """A slash and letters on the end of a word, as in `hvy/f`."""
    NUMBER_SIGN = auto()
    """A word that starts with `#` and a digit. It starts a comment, unless the command takes it."""
    END = auto()
    """What is seen by looking past the last token."""


NUMBERS = (Kind.SMALL_NUMBER, Kind.NUMBER_OR_HEX, Kind.HEX, Kind.LONG_NUMBER)


class Token(NamedTuple):
    """One word, number or mark of a line, with where it stands in the line."""

    kind: Kind
    text: str
    """As it was typed, without its quotes or full stop."""
    word: str
    """What commands match it by: in lower case, and empty for quoted text."""
    start: int
    end: int
    """`line[start:end]` is the token with all its punctuation."""
    group: int = 0
    """Tokens that were typed with no space between them share this number."""
    has_full_stop: bool = False
    hex: Hex | None = None
    """The hex that its digits name, if they name one."""
    board: str = ""
    """The green board that its hex is on, which this token or an earlier one has named."""
    names_board: bool = False
    """Whether it was typed with its board, as `S1-0712`. Its text is then the digits alone."""
