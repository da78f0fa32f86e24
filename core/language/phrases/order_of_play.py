"""Reading the sides of an `order` line, and the words that put them in order."""

from fizzle.core.errors import Refusal
from fizzle.core.language.phrases.names import read_new_name, read_side
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.language.tokens.token import Kind
from fizzle.core.model.game import Game
from fizzle.core.rules.board.lookup import known_side

_VERBS = ("is", "goes", "plays", "moves")
_PLACES = ("first", "second", "third", "fourth")
_OTHER_WORDS = ("then", "before", "after", "last", "next", "starts")
_WAY_OUT = "Name the sides in their order of play, as in `order blue red`."


def read_order(reader: Reader, game: Game) -> list[str]:
    """Read the rest of an `order` line, and return the sides that it names, from the first to play to the last."""
    names: list[str] = []
    while not names or reader.more():
        if names:
            _take(reader, game, "then", "before")
        names.append(_read_name(reader, game))
        _take(reader, game, *_VERBS)
        _take(reader, game, *_PLACES[len(names) - 1 : len(names)])
        if len(names) == 1 and _take(reader, game, "after"):
            names.insert(0, _read_name(reader, game))
            reader.end()
    return names


def _take(reader: Reader, game: Game, *words: str) -> bool:
    """Move past one of those words, unless a side has it as its name."""
    return not known_side(game, reader.peek().text) and reader.take(*words) is not None


def _read_name(reader: Reader, game: Game) -> str:
    if known_side(game, read_side(reader.fork(), game)):
        return read_side(reader, game)
    token = reader.peek()
    if token.kind is not Kind.QUOTED and token.word in (*_VERBS, *_PLACES, *_OTHER_WORDS):
        raise Refusal(f"`{token.text}` makes the order unclear. {_WAY_OUT}")
    return read_new_name(reader, game.rules)
