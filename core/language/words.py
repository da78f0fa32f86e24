"""Cleaning a typed line and reading it word by word."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Generic, NamedTuple, TypeVar

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.model.board import Hex, column_and_row

Meaning = TypeVar("Meaning")

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("“”„", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("\u00a0\u202f", " ")
    | {"\ufeff": "", "\u200b": ""}
)
_BEFORE_COMMENT = re.compile(r'(?:"[^"]*"|[^#])*')
_TOKEN = re.compile(r'''"(?P<double>[^"]*)"|'(?P<single>[^']*)'(?![^\s,;])|[,;=]|[^\s,;="]+|"''')
_DIGITS = re.compile(r"[0-9]+")
_SEPARATORS = (",", ";", "and")


def plain_typography(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY)


def clean(line: str) -> str:
    """The line without its comment, with plain quotes and single spaces."""
    limits.enforce(len(line), limits.LINE_LENGTH, "a line holds", "characters", "Split it in two.")
    before_comment = _BEFORE_COMMENT.match(plain_typography(line))
    text = " ".join(before_comment[0].split()) if before_comment else ""
    for letter in "" if text.isprintable() else text:
        if unicodedata.category(letter) in ("Cc", "Cs"):
            raise Refusal(f"The line holds a control character, U+{ord(letter):04X}. Type it again as plain text.")
    return text


class Token(NamedTuple):
    text: str
    word: str
    """In lower case. Empty for quoted text, which is never a keyword."""
    start: int


class Phrases(Generic[Meaning]):
    """Things that answer to one or more words."""

    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        self.meanings = meanings
        self.longest = max(len(phrase.split()) for phrase in meanings)


class Reader:
    """A cursor over the words of one clean line."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.usage = ""
        """Valid lines to offer when this one cannot be read."""
        self.position = 0
        self.order = ""
        """The words before the dice, once those are read."""
        self._tokens: list[Token] = []
        for match in _TOKEN.finditer(text):
            quoted = match["double"] if match["double"] is not None else match["single"]
            token = (match[0], match[0].casefold()) if quoted is None else (quoted.strip(), "")
            self._tokens.append(Token(*token, match.start()))

    @property
    def done(self) -> bool:
        return self.position >= len(self._tokens)

    def peek(self, ahead: int = 0) -> Token:
        index = self.position + ahead
        return self._tokens[index] if index < len(self._tokens) else Token("", "", len(self.text))

    def advance(self) -> Token:
        token = self.peek()
        self.position += 1
        return token

    def split_next(self, first: str, second: str) -> None:
        """Read the next word as two, such as `2gev`."""
        start = self.peek().start
        self._tokens[self.position : self.position + 1] = [Token(each, each, start) for each in (first, second)]

    def take(self, *words: str) -> str | None:
        return self.advance().word if self.peek().word in words else None

    def match(self, phrases: Phrases[Meaning]) -> tuple[Meaning | None, int]:
        """The longest phrase that comes next, and how many words it has."""
        words = [self.peek(index).word for index in range(phrases.longest)]
        for length in range(phrases.longest, 0, -1):
            if (meaning := phrases.meanings.get(" ".join(words[:length]))) is not None:
                return meaning, length
        return None, 0

    def take_phrase(self, phrases: Phrases[Meaning]) -> Meaning | None:
        meaning, length = self.match(phrases)
        self.position += length
        return meaning

    def more(self) -> bool:
        """Step over separators, and say whether anything follows."""
        while self.take(*_SEPARATORS):
            pass
        return not self.done

    def rest(self) -> str:
        text = self.text[self.peek().start :]
        self.position = len(self._tokens)
        return text

    def dice(self) -> str:
        """The rest of the line, which is its dice."""
        self.order = self.text[: self.peek().start].rstrip("= ")
        return self.rest()

    def end(self) -> None:
        if self.more():
            raise self.expected("the end of the line")

    def expected(self, what: str, hint: str = "") -> Refusal:
        if self.peek().word == '"':
            return Refusal('A quote is not closed. Put a name with spaces between two: "Big Bob".')
        found = "the line ends" if self.done else f"found `{self.peek().text[:40]}`"
        return Refusal(f"Expected {what}, but {found}.{hint or f' Try {self.usage}.'}")

    def digits(self) -> int:
        """How many digits the next word has, if it is a number."""
        word = self.peek().word
        return len(word) if _DIGITS.fullmatch(word) else 0

    def number(self, what: str) -> int:
        if not self.digits():
            raise self.expected(what)
        return int(self.advance().word)

    def at_hex(self) -> bool:
        return self.digits() in (3, 4)

    def hex(self) -> Hex:
        if not self.at_hex() or 0 in column_and_row(self.peek().word):
            raise self.expected("a hex", " A hex is a column and a row, each from 01, as in `0712`.")
        return self.advance().word.zfill(4)

    def hexes(self) -> list[Hex]:
        hexes = [self.hex()]
        while self.more() and self.digits():
            hexes.append(self.hex())
        return hexes

    def distance(self) -> int:
        if self.digits() not in (1, 2):
            raise self.expected("a distance of one or two digits")
        distance = self.number("a distance")
        self.take("hex", "hexes")
        return distance
