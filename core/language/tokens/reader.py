"""Reading a line word by word."""

import re
from collections.abc import Mapping
from copy import copy
from itertools import takewhile
from typing import Generic, TypeVar

from fizzle.core import limits
from fizzle.core.errors import Malformed
from fizzle.core.language.tokens.tokeniser import Token, tokens_of
from fizzle.core.model.game import Game
from fizzle.core.model.hexes import Hex, numbered_hex

Meaning = TypeVar("Meaning")

_DIGITS = re.compile(r"[0-9]+")
_NUMBERED = re.compile(r"#([0-9]+)")
_SEPARATORS = (",", ";", "and")


class Phrases(Generic[Meaning]):
    """Things that answer to one or more words."""

    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        self.meanings = meanings
        self.longest = max(len(phrase.split()) for phrase in meanings)
        self.first_words = {phrase.split()[0] for phrase in meanings}


class Reader:
    """A cursor over the words of one clean line. A word such as `#2` starts a comment, unless a command takes it."""

    def __init__(self, text: str, game: Game) -> None:
        self.text = text
        self.usage = ""
        """Valid lines to offer when this one cannot be read."""
        self.position = 0
        self.order: str | None = None
        """The words before the dice, once those are read."""
        self.placeholder: Token | None = None
        """A word that the record must not keep, because it may not mean the same when the line is played again."""
        self._filling = ""
        self._tokens: list[Token] = []
        self._comment = tokens_of(text, game)
        self._read_up_to_comment()

    def _read_up_to_comment(self) -> None:
        words = list(takewhile(lambda token: not token.word.startswith("#"), self._comment))
        self._tokens, self._comment = self._tokens + words, self._comment[len(words) :]

    def fork(self) -> "Reader":
        """A reader that can look ahead without moving this one."""
        fork = copy(self)
        fork._tokens, fork._comment = list(self._tokens), list(self._comment)
        return fork

    @property
    def done(self) -> bool:
        return self.position >= len(self._tokens)

    def peek(self, ahead: int = 0) -> Token:
        index = self.position + ahead
        if 0 <= index < len(self._tokens):
            return self._tokens[index]
        return Token("", "", self._comment[0].start if self._comment else len(self.text))

    def advance(self) -> Token:
        token = self.peek()
        self.position += 1
        return token

    def split_next(self, *words: str) -> None:
        """Read the next word as several, such as `2gev` as two."""
        start = self.peek().start
        self._tokens[self.position : self.position + 1] = [Token(each, each.casefold(), start) for each in words]

    def take(self, *words: str) -> str | None:
        return self.advance().word if self.peek().word in words else None

    def numbered(self) -> int | None:
        """The 2 of a `#2` that comes next."""
        match = _NUMBERED.fullmatch(self._comment[0].word) if self.done and self._comment else None
        return int(match[1]) if match else None

    def take_numbered(self) -> int | None:
        if (number := self.numbered()) is not None:
            del self._comment[0]
            self._read_up_to_comment()
        return number

    def match(self, phrases: Phrases[Meaning]) -> tuple[Meaning | None, int]:
        """The longest phrase that comes next, and how many words it has."""
        if self.peek().word in phrases.first_words:
            words = [self.peek(index).word for index in range(phrases.longest)]
            for length in range(phrases.longest, 0, -1):
                if (meaning := phrases.meanings.get(" ".join(words[:length]))) is not None:
                    return meaning, length
        return None, 0

    def take_phrase(self, phrases: Phrases[Meaning]) -> Meaning | None:
        meaning, length = self.match(phrases)
        self.position += length
        return meaning

    @property
    def at_a_break(self) -> bool:
        """Whether the line ends here, or a separator comes next."""
        return self.done or self.peek().word in _SEPARATORS

    def more(self) -> bool:
        """Step over separators, and say whether anything follows."""
        while self.take(*_SEPARATORS):
            pass
        return not self.done

    def since(self, position: int) -> str:
        """The words that have been read from there on, as they were typed."""
        return self.text[self.peek(position - self.position).start : self.peek().start].strip(" ,;")

    def rest(self) -> str:
        start, self.position = self.position, len(self._tokens)
        return self.text[self.peek(start - self.position).start : self.peek().start].strip()

    def free_text(self) -> str:
        """The rest of the line, with any `#2` in it."""
        text = self.text[self.peek().start :]
        self.position, self._comment = len(self._tokens), []
        return text

    def dice(self) -> str:
        """The rest of the line, which is its dice."""
        self.order = self.text[: self.peek().start].rstrip("= ")
        dice = self.rest()
        self._comment = []
        return dice

    def fill_in(self, words: str) -> None:
        self._filling = words

    def as_recorded(self, text: str) -> str:
        """The line, or its start, with the placeholder filled in."""
        if not (text and self.placeholder):
            return text
        start, end = self.placeholder.start, self.placeholder.start + len(self.placeholder.text)
        recorded = " ".join(f"{text[:start]}{self._filling}{text[end:]}".split())
        limits.enforce(len(recorded), limits.LINE_LENGTH, "a line holds", "characters", "Give a route with `via`.")
        return recorded

    def end(self) -> None:
        if self.more():
            raise self.expected("the end of the line")

    def expected(self, what: str, hint: str = "") -> Malformed:
        if self.peek().word == '"':
            return Malformed('A quote is not closed. Put a name with spaces between two: "Big Bob".')
        found = "the line ends" if self.done else f"found `{self.peek().text[:40]}`"
        return Malformed(f"Expected {what}, but {found}.{hint or f' Try {self.usage}.'}")

    def digits(self, ahead: int = 0) -> int:
        """How many digits a coming word has, if it is a number."""
        word = self.peek(ahead).word
        return len(word) if _DIGITS.fullmatch(word) else 0

    def number(self, what: str) -> int:
        if not self.digits():
            raise self.expected(what)
        return int(self.advance().word)

    def at_hex(self) -> bool:
        return self.digits(1 if self.peek().word in ("hex", "hexes") else 0) in (3, 4)

    def hex(self) -> Hex:
        if self.at_hex():
            self.take("hex", "hexes")
        if not self.at_hex() or 0 in divmod(int(self.peek().word), 100):
            raise self.expected("a hex", " A hex is a column and a row, each from 01, as in `0712`.")
        return numbered_hex(*divmod(int(self.advance().word), 100))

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
