"""Stepping through the tokens of a line."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from fizzle.core.errors import Malformed, Refusal
from fizzle.core.language.tokens import Kind, Token, tokens_of
from fizzle.core.language.words import MARKS, Meaning, Phrases, spelling
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import Board, examples_for
from fizzle.core.model.geometry.hexes import Hex, numbered_hex
from fizzle.core.wording import listed

Item = TypeVar("Item")

SEPARATORS = (",", ";", "and")
_PLAINLY_FURTHER = 6


class Loose(Malformed):
    """The refusal of words that the grammar allows one by one, but that are too easily meant in another way."""


class Doubt(NamedTuple):
    """A point at which the grammar gives some words more than one meaning."""

    kind: str
    words: str
    meanings: tuple[str, ...]


class Reader:
    """A cursor over the tokens of one clean line. It looks at the game for names, and changes nothing.

    `answers` picks a meaning for each kind of doubt, by its index. `reading.py` tries every set of answers.
    """

    def __init__(self, text: str, tokens: Sequence[Token], game: Game, answers: Mapping[str, int] = {}) -> None:
        self.text = text
        self.tokens = [_as_a_keyword(token, game) for token in tokens]
        self.game = game
        self.position = 0
        self.usage = ""
        """Valid lines to show if this one cannot be read."""
        self.doubts: list[Doubt] = []
        self.mentioned: tuple[str, ...] = ()
        """The names of the units that the line has mentioned so far."""
        self.near: Sequence[Hex] | None = None
        """Where the line's next hexes are likely to be. If it is None, they are near the missile or blast in hand."""
        self.needs_boards_named = False
        self._answers = answers

    def choose(self, kind: str, start: int, *meanings: str) -> int:
        """Note that the words from token `start` to here have these meanings, and return the index of one to take."""
        self.doubts.append(Doubt(kind, self.since(start), meanings))
        return min(self._answers.get(kind, 0), len(meanings) - 1)

    @property
    def done(self) -> bool:
        """Whether nothing is left to read but, at most, a full stop."""
        left = len(self.tokens) - self.position
        return left <= 0 or (left == 1 and self.tokens[-1].word == ".")

    def peek(self, ahead: int = 0) -> Token:
        index = self.position + ahead
        if 0 <= index < len(self.tokens):
            return self.tokens[index]
        return Token(Kind.END, "", "", len(self.text))

    def advance(self) -> Token:
        token = self.peek()
        self.position += 1
        return token

    def at(self, *words: str) -> bool:
        return self.peek().word in words

    def take(self, *words: str) -> str | None:
        if self.peek().word in words:
            return self.advance().word
        return None

    def need(self, word: str, what: str = "") -> None:
        if not self.take(word):
            raise self.expected(what or f"`{word}`")

    @contextmanager
    def looking_ahead(self) -> Iterator[None]:
        position, mentioned, doubts = self.position, self.mentioned, len(self.doubts)
        try:
            yield
        finally:
            self.position, self.mentioned = position, mentioned
            del self.doubts[doubts:]

    def reach_of(self, take: Callable[["Reader"], object]) -> int:
        """Return how many tokens `take` would read from here, or 0 if it finds nothing. The reader does not move."""
        start = self.position
        with self.looking_ahead():
            try:
                if take(self):
                    return self.position - start
            except Malformed:
                pass
        return 0

    def match(self, phrases: Phrases[Meaning]) -> tuple[Meaning | None, int]:
        """Return the meaning of the longest phrase that comes next and its length in tokens, without moving."""
        if spelling([self.peek().word]).partition(" ")[0] in phrases.first_words:
            words = [token.word for token in self.tokens[self.position : self.position + phrases.longest]]
            for length in range(len(words), 0, -1):
                meaning = phrases.meanings.get(spelling(words[:length]))
                if meaning is not None:
                    return meaning, length
        return None, 0

    def take_phrase(self, phrases: Phrases[Meaning]) -> Meaning | None:
        meaning, length = self.match(phrases)
        self.position += length
        return meaning

    def take_separator(self) -> str | None:
        """Move past a comma, a semicolon or `and`, or one of the marks followed by `and`, and return the first."""
        separator = self.take(*SEPARATORS)
        if separator in (",", ";"):
            self.take("and")
        return separator

    def list_of(self, read: Callable[["Reader"], Item], *, until: Callable[[], bool] = lambda: False) -> list[Item]:
        items = [read(self)]
        while not (self.done or until()):
            self.take_separator()
            if until():
                break
            items.append(read(self))
        return items

    def since(self, position: int) -> str:
        return self.text[self.peek(position - self.position).start : self.peek(-1).end]

    def rest(self) -> str:
        start, self.position = self.position, len(self.tokens)
        return self.since(start)

    def free_text(self) -> str:
        """Read the rest of the line, in which a `#` is text like any other, and return it as it was typed."""
        text = self.text[self.peek(-1).end :].strip()
        self.position = len(self.tokens)
        return text

    def expected(self, what: str, hint: str = "") -> Malformed:
        """Return the error for a line that lacks `what` at this point. It ends with `hint`, or else with `usage`."""
        if self.at('"'):
            return Malformed('A quote is not closed. Put a name with spaces between two: "Big Bob".', self.position)
        found = "the line ends" if self.done else f"found `{self.peek().text[:40]}`"
        advice = examples_for(self.game.board, hint or f" Try {self.usage}.")
        return Malformed(f"Expected {what}, but {found}.", self.position, advice)

    def loose(self, problem: str) -> Loose:
        return Loose(problem, self.position)

    def at_number(self, ahead: int = 0) -> bool:
        return self.peek(ahead).kind is Kind.NUMBER

    def at_small_number(self) -> bool:
        return self.at_number() and len(self.peek().word) <= 2 and not self._is_joined_to_a_word()

    def _is_joined_to_a_word(self) -> bool:
        after = self.peek(1)
        return after.is_joined and after.kind is Kind.WORD and not after.word.startswith("/")

    def number(self, what: str) -> int:
        if not self.at_number():
            raise self.expected(what)
        return int(self.advance().word)

    def distance(self) -> int:
        if not self.at_small_number():
            raise self.expected("a distance of one or two digits")
        return int(self.advance().word)

    def at_hex(self) -> bool:
        token = self.peek()
        if token.kind is Kind.NUMBER:
            return len(token.word) in (3, 4) and not self._is_joined_to_a_word()
        return token.kind is Kind.BOARD_HEX

    def hex(self, occupied: Container[Hex] = ()) -> Hex:
        """Read a hex. On joined boards, a plain number is on the board that the line named last, if it named any.

        `occupied` has the hexes of the units that the line could mean by it.
        """
        column, row = 0, 0
        if self.at_hex():
            column, row = divmod(int(self.peek().word.rpartition("-")[2]), 100)
        if not (column and row):
            raise self.expected("a hex", " A hex is a column and a row, each from 01, as in `0712`.")
        self.advance()
        board = self.game.board
        if self.peek(-1).kind is Kind.BOARD_HEX or (board and board.layout):
            return self._on_its_board(column, row, occupied)
        return numbered_hex(column, row)

    def _on_its_board(self, column: int, row: int, occupied: Container[Hex]) -> Hex:
        """Return the hex with this printed number on the green board that the line means, or say why there is none."""
        board, number = self.game.board, numbered_hex(column, row)
        if board is None:
            raise Refusal(f"{self.peek(-1).text} needs a map with that board. Set one first, as in `map G1 S1`.")
        named = (each.word[:2] for each in reversed(self.tokens[: self.position]) if each.kind is Kind.BOARD_HEX)
        name = next(named, "")
        if not name and board.is_joined:
            hexes = {green.name: hex_ for green in board.layout if (hex_ := board.printed_hex(green, column, row))}
            if self.needs_boards_named:
                names = listed((f"{green.name}-{number}" for green in board.layout), most=4)
                raise Refusal(f"Say which board {number} is on: {names}.")
            if hexes:
                return self._likeliest(board, hexes, occupied)
        green = board.green_board(name or board.layout[0].name)
        if green is None:
            raise Refusal(f"{name.upper()} is not on this map, which is {board.name}.")
        hex_ = board.printed_hex(green, column, row)
        if hex_ is None:
            raise Refusal(f"{number} is off {green.name}, which runs from 0101 to 2323. Even columns end at row 22.")
        return hex_

    def _likeliest(self, board: Board, hexes: Mapping[str, Hex], occupied: Container[Hex]) -> Hex:
        """Return the one of these hexes, each under its board's name, that the number just read can mean, or ask."""
        start, kind = self.position - 1, "which board"
        with_units = {name: hex_ for name, hex_ in hexes.items() if hex_ in occupied}
        if with_units:
            hexes, kind = with_units, f"which board is meant by token {start}"
        if len(set(hexes.values())) == 1:
            return next(iter(hexes.values()))
        near = _in_hand(self.game) if self.near is None else self.near
        if near and not with_units and not any(doubt.kind == kind for doubt in self.doubts):
            away = sorted((min(board.distance(hex_, each) for each in near), hex_) for hex_ in hexes.values())
            (least, nearest), (next_least, _) = away[:2]
            if next_least >= max(2 * least, least + _PLAINLY_FURTHER):
                return nearest
        return list(hexes.values())[self.choose(kind, start, *(f"on {name}" for name in hexes))]

    def path(self) -> list[Hex]:
        hexes = [self.hex()]
        while self.take("-"):
            hexes.append(self.hex())
        return hexes

    def hexes(self) -> list[Hex]:
        hexes = [self.hex()]
        while self.reach_of(at_another_hex):
            self.take_separator()
            hexes.append(self.hex())
        return hexes


def reader_of(text: str, game: Game) -> Reader:
    """Return a reader for words that stand alone, such as a spreadsheet's cell, where a `#` starts no comment."""
    reader = Reader(text, tokens_of(text.replace("#", "%")), game)
    reader.needs_boards_named = True  # Nobody would be asked.
    return reader


def _in_hand(game: Game) -> Sequence[Hex]:
    """Return the hexes of the flying warhead, or else the hex of this turn's latest blast, as far as they are known."""
    if game.flying:
        return game.missile.route or [hex_ for hex_ in (game.flight.hex, game.missile.target) if hex_]
    return [game.detonation.hex] if game.detonation and game.detonation.hex else []


def at_another_hex(reader: Reader) -> bool:
    """Read a hex, after any separator, and say whether there was one. It is for `reach_of`."""
    reader.take_separator()
    return reader.at_hex() and bool(reader.advance())


def _as_a_keyword(token: Token, game: Game) -> Token:
    """Read `/early` as the word `early`. That is how a keyword is written when a unit has it as its name."""
    if token.word[:1] == "/" and token.word[1:] in game.units and not token.is_joined and token.word not in MARKS:
        return token._replace(word=token.word[1:])
    return token
