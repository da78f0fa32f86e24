"""Stepping through the tokens of a line."""

from collections.abc import Mapping
from copy import copy
from itertools import takewhile
from typing import Generic, TypeVar

from fizzle.core import limits
from fizzle.core.errors import Malformed, Refusal
from fizzle.core.language.tokens.board_names import why_no_such_hex
from fizzle.core.language.tokens.splicing import spliced, with_first_board_named
from fizzle.core.language.tokens.token import NUMBERS, Kind, Token
from fizzle.core.language.tokens.tokeniser import plain_token, tokens_of
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import examples_for
from fizzle.core.model.geometry.hexes import Hex

Meaning = TypeVar("Meaning")


class Phrases(Generic[Meaning]):
    """A table of phrases, each of one or more words, with what each means."""

    def __init__(self, meanings: Mapping[str, Meaning]) -> None:
        self.meanings = meanings
        self.longest = max(len(phrase.split()) for phrase in meanings)
        self.first_words = {phrase.split()[0] for phrase in meanings}


class Reader:
    """A cursor over the tokens of one clean line.

    A token such as `#2` ends the line as a comment would, unless a command takes it with `take_numbered`.
    """

    def __init__(self, text: str, game: Game) -> None:
        self.text = text
        self.board = game.board
        self.usage = ""
        """Valid lines to offer when this one cannot be read."""
        self.position = 0
        self.order: str | None = None
        """The words before the dice, once the dice have been read."""
        self._replacement: tuple[Token, str] | None = None
        self._short_hexes: tuple[Token, ...] = ()
        """The numbers of three digits that have been read as hexes."""
        self._tokens: list[Token] = []
        self._dropped = ""
        self._comment = tokens_of(text, game)
        self._read_up_to_comment()

    def _read_up_to_comment(self) -> None:
        tokens = list(takewhile(lambda token: token.kind is not Kind.NUMBER_SIGN, self._comment))
        self._tokens, self._comment = self._tokens + tokens, self._comment[len(tokens) :]

    def fork(self) -> "Reader":
        """Return a copy that can look ahead without moving this reader."""
        fork = copy(self)
        fork._tokens, fork._comment = list(self._tokens), list(self._comment)
        return fork

    @property
    def done(self) -> bool:
        return self.position >= len(self._tokens)

    def peek(self, ahead: int = 0) -> Token:
        """Return the next token, or one that many further on or back, without moving."""
        index = self.position + ahead
        if 0 <= index < len(self._tokens):
            return self._tokens[index]
        end = self._comment[0].start if self._comment else len(self.text)
        return Token(Kind.END, "", "", end, end)

    def advance(self) -> Token:
        """Return the next token, and move past it."""
        token = self.peek()
        self.position += 1
        return token

    def upcoming(self) -> list[Token]:
        """Return the tokens that have not been read, without moving."""
        return self._tokens[self.position :]

    def split_next(self, *words: str) -> None:
        """Replace the next token with tokens for those words, so that `2gev` can be read as `2 gev`."""
        old = self.peek()
        self._tokens[self.position : self.position + 1] = [
            plain_token(word, old.start, old.end)._replace(group=old.group) for word in words
        ]

    def join_next(self, length: int, word: str) -> None:
        """Replace that many of the next tokens with one token for the word, so that `a dozen` can be read as `12`."""
        first, last = self.peek(), self.peek(length - 1)
        joined = plain_token(word, first.start, last.end)._replace(group=first.group)
        self._tokens[self.position : self.position + length] = [joined]

    def open_brackets(self) -> bool:
        """Strip the brackets from words such as `(30 treads)` if they come next, and say whether they did."""
        # The line is looked at, because the token of `(120` has lost its bracket, as that of a hex does.
        typed = [self.text[token.start : token.end].rstrip(".") for token in self.upcoming()]
        closing = [index for index, text in enumerate(typed) if text.endswith(")")]
        if not (closing and typed[0].startswith("(")):
            return False
        for index in (self.position, self.position + closing[0]):
            old = self._tokens[index]
            self._tokens[index] = plain_token(old.text.strip("()"), old.start, old.end)._replace(group=old.group)
        return True

    def take(self, *words: str) -> str | None:
        """Move past the next token and return its word, if it is one of those."""
        if self.peek().word in words:
            return self.advance().word
        return None

    def numbered(self) -> int | None:
        """Return the 2 of a `#2` that comes next, without moving."""
        if not (self.done and self._comment):
            return None
        digits = self._comment[0].word.removeprefix("#")
        return int(digits) if digits.isascii() and digits.isdigit() else None

    def take_numbered(self) -> int | None:
        """Return the 2 of a `#2` that comes next, and read on past it instead of treating it as a comment."""
        number = self.numbered()
        if number is not None:
            del self._comment[0]
            self._read_up_to_comment()
        return number

    def match(self, phrases: Phrases[Meaning]) -> tuple[Meaning | None, int]:
        """Return the meaning of the longest phrase that comes next and its length in words, without moving."""
        if self.peek().word in phrases.first_words:
            words = [self.peek(index).word for index in range(phrases.longest)]
            for length in range(phrases.longest, 0, -1):
                meaning = phrases.meanings.get(" ".join(words[:length]))
                if meaning is not None:
                    return meaning, length
        return None, 0

    def take_phrase(self, phrases: Phrases[Meaning]) -> Meaning | None:
        """Move past the longest phrase that comes next, and return its meaning."""
        meaning, length = self.match(phrases)
        self.position += length
        return meaning

    @property
    def at_a_break(self) -> bool:
        """Whether the line ends here, or a separator comes next."""
        return self.peek().kind in (Kind.END, Kind.SEPARATOR)

    def more(self) -> bool:
        """Step over separators, and say whether anything follows."""
        while self.peek().kind is Kind.SEPARATOR:
            self.advance()
        return not self.done

    def since(self, position: int) -> str:
        """Return the text that has been read from that position on, as it was typed."""
        return self.text[self.peek(position - self.position).start : self.peek().start].strip(" ,;")

    def rewritten(self, position: int, words: str) -> str:
        """Return the whole line, with `words` in place of the text that has been read from that position on."""
        start = self.peek(position - self.position).start
        end = self.peek(-1).end if self.position > position else start
        return " ".join(f"{self.text[:start]} {words} {self._tail(self.text, end)}".split()).replace(" ,", ",")

    def _tail(self, text: str, start: int) -> str:
        """Return the text from `start` on. On a map of several boards, its first hex is written with its board."""
        if not (self.board and self.board.is_joined):
            return text[start:]
        hexes = (each for each in self._tokens if each.hex and (each.kind is Kind.HEX or each in self._short_hexes))
        return with_first_board_named(text, start, hexes)

    def edited(self, *edits: tuple[int, int, str]) -> str:
        """Return the whole line with some stretches replaced. Each edit is a start, an end and the new words."""
        tail, kept_to = "", len(self.text)
        for start, end, words in sorted(edits, reverse=True):
            kept = self._tail(self.text[:kept_to], end)
            tail = spliced(words, spliced(kept, tail))
            kept_to = start
        return spliced(self.text[:kept_to], tail).rstrip(",")

    def rest(self) -> str:
        """Read the rest of the line, up to any `#2`, and return it as it was typed."""
        start, self.position = self.position, len(self._tokens)
        return self.text[self.peek(start - self.position).start : self.peek().start].strip()

    def free_text(self) -> str:
        """Read the rest of the line, with any `#2` in it, and return it as it was typed."""
        text = self.text[self.peek().start :]
        self.position, self._comment = len(self._tokens), []
        return text

    def dice(self) -> str:
        """Read the rest of the line, and return it unparsed, as the text of some dice.

        The text before the dice is kept in `order`, and a `#2` after them is dropped as a comment.
        """
        self.order = self.text[: self.peek().start].rstrip("= ")
        dice = self.rest()
        self._dropped, self._comment = self.comment, []
        return dice

    @property
    def comment(self) -> str:
        """The end of the line from a `#2` that no command has taken, if there is one."""
        if self._comment:
            return self.text[self._comment[0].start :]
        return self._dropped

    def record_as(self, token: Token, words: str) -> None:
        """Have the line saved with `words` in place of a token, such as `safest`, that may replay otherwise.

        A line has one such replacement, so only the latest call counts.
        """
        self._replacement = token, words

    def as_recorded(self, text: str) -> str:
        """Return the line, or the start of it, with the words from `record_as` in place of their token.

        Refuse the line if those words take it past the limit on a line's length.
        """
        if not (text and self._replacement):
            return text
        token, words = self._replacement
        after = self._tail(text, token.start + len(token.text))
        recorded = " ".join(f"{text[: token.start]}{words}{after}".split())
        limits.enforce(len(recorded), limits.LINE_LENGTH, "a line holds", "characters", "Give a route with `via`.")
        return recorded

    def end(self) -> None:
        """Refuse the line if any of it is left unread."""
        if self.more():
            raise self.expected("the end of the line")

    def expected(self, what: str, hint: str = "") -> Malformed:
        """Return the error for a line that lacks `what` at this point. It ends with `hint`, or else with `usage`."""
        if self.peek().word == '"':
            return Malformed('A quote is not closed. Put a name with spaces between two: "Big Bob".')
        found = "the line ends" if self.done else f"found `{self.peek().text[:40]}`"
        advice = examples_for(self.board, hint or f" Try {self.usage}.")
        return Malformed(f"Expected {what}, but {found}.{advice}")

    def at_number(self, ahead: int = 0) -> bool:
        """Whether a token of nothing but digits comes next, or that many further on."""
        return self.peek(ahead).kind in NUMBERS

    def at_small_number(self) -> bool:
        """Whether a number of one or two digits comes next."""
        return self.peek().kind is Kind.SMALL_NUMBER

    def at_large_number(self, ahead: int = 0) -> bool:
        """Whether a number of three digits or more comes next, or that many tokens further on."""
        return self.at_number(ahead) and self.peek(ahead).kind is not Kind.SMALL_NUMBER

    def at_hex(self) -> bool:
        """Whether something shaped like a hex comes next, with or without the word `hex` before it."""
        ahead = int(self.peek().word in ("hex", "hexes"))
        return self.peek(ahead).kind in (Kind.HEX, Kind.NUMBER_OR_HEX)

    def number(self, what: str) -> int:
        """Read a whole number. `what` names it in the error if there is none."""
        if not self.at_number():
            raise self.expected(what)
        return int(self.advance().word)

    def hex(self) -> Hex:
        """Read a hex, or refuse the line."""
        if self.at_hex():
            self.take("hex", "hexes")
        token = self.peek()
        if token.hex is None:
            reason = why_no_such_hex(token, self.board)
            if reason and self.at_hex():
                raise Refusal(reason)
            hint = reason or "A hex is a column and a row, each from 01, as in `0712`."
            raise self.expected("a hex", f" {hint}")
        if token.kind is Kind.NUMBER_OR_HEX:
            self._short_hexes += (token,)
        self.advance()
        return token.hex

    def hexes(self) -> list[Hex]:
        """Read one hex or more."""
        hexes = [self.hex()]
        while self.more() and self.at_number():
            hexes.append(self.hex())
        return hexes

    def distance(self) -> int:
        """Read a distance in hexes, such as `9` or `9 hexes`."""
        if not self.at_small_number():
            raise self.expected("a distance of one or two digits")
        distance = self.number("a distance")
        self.take("hex", "hexes")
        return distance
