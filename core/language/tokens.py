"""Cleaning a typed line, and cutting it into tokens. Neither depends on the game."""

import re
import unicodedata
from enum import Enum, auto
from typing import NamedTuple

from fizzle.core import limits
from fizzle.core.errors import Refusal

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("“”„", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("\u00a0\u202f", " ")
    | {"\ufeff": "", "\u200b": ""}
)
_NARROW = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFF01, 0xFF5F)} | {
    ord("、"): ",",
    ord("–"): "-",
    ord("−"): "-",
}
"""The plain form of each full-width character and dash. One character gives one, so a token keeps its place."""

_TOKEN = re.compile(
    r"""(?P<COMMENT> (?<!\S)\#(?![0-9]) | \#(?!\S) | (?<=[0-9])\#(?![0-9]) )
      | (?P<QUOTED> "[^"]*" | (?<!\S)'[^']*'(?![^\s,;]) )
      | (?P<BOARD_HEX> [gs][1-9]-[0-9]{3,4}(?!\w) )
      | (?P<DICE> [0-9]+d[0-9]+ )
      | (?P<NUMBER> [0-9]+ )
      | (?P<NUMBERED> \#[0-9]+ )
      | (?P<WORD> /?[^\W0-9](?:\w|[-.'](?=\w))*\.? )
      | (?P<MARK> \S )""",
    re.VERBOSE | re.IGNORECASE,
)


class Kind(Enum):
    WORD = auto()
    """Letters, with any digits, hyphens and dots among them. It may start with a slash, as `/f` does."""
    QUOTED = auto()
    """Text in quotes, which is never a keyword."""
    NUMBER = auto()
    BOARD_HEX = auto()
    """A hex with its board: `S1-0712`."""
    DICE = auto()
    """The name of some dice: `2d6`."""
    NUMBERED = auto()
    """A number sign and digits: `#2`."""
    MARK = auto()
    """Any other single character."""
    END = auto()


class Token(NamedTuple):
    kind: Kind
    text: str
    """As it was typed."""
    word: str
    """What the grammar knows it by: plain, in lower case and with no full stop. It is empty for quoted text."""
    start: int
    is_joined: bool = False
    """Whether it follows the token before with no space."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def plain_typography(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY)


def clean(line: str) -> str:
    """Return the line with plain quotes and single spaces, or "" if it is all comment.

    Refuse a line that is too long or holds a control character.
    """
    check_length(line)
    text = " ".join(plain_typography(line).split())
    if text.startswith("#"):
        return ""
    if not text.isprintable():
        for letter in text:
            if unicodedata.category(letter) in ("Cc", "Cs"):
                raise Refusal(f"The line holds a control character, U+{ord(letter):04X}. Type it again as plain text.")
    return text


def check_length(line: str) -> None:
    limits.enforce(len(line), limits.LINE_LENGTH, "a line holds", "characters", "Split it in two.")


def tokens_of(line: str) -> list[Token]:
    tokens: list[Token] = []
    end = -1
    for found in _TOKEN.finditer(line.translate(_NARROW)):
        if found.lastgroup == "COMMENT":
            break
        kind = Kind[str(found.lastgroup)]
        word = found[0].casefold()
        if kind is Kind.QUOTED:
            word = ""
        elif kind is Kind.WORD:
            word = word.removesuffix(".")
        tokens.append(Token(kind, line[found.start() : found.end()], word, found.start(), found.start() == end))
        end = found.end()
    return tokens
