"""Reading a count and a type of unit, such as `2gev`, `GEV x2` or `5 squads of inf`."""

import re
from typing import NamedTuple

from fizzle.core import limits
from fizzle.core.errors import Malformed, Outdated, Refusal
from fizzle.core.language.phrases.names import take_unit
from fizzle.core.language.phrases.number_words import NUMBER_WORDS
from fizzle.core.language.phrases.type_names import first_type_words, match_type, starts_a_type, unknown_type
from fizzle.core.language.phrases.vocabulary import PART_WORDS, TERRAIN_WORDS, with_plurals
from fizzle.core.language.tokens.reader import Phrases, Reader
from fizzle.core.language.tokens.token import Token
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.rules.board.roster import OfType

_JOINED = re.compile(r"([0-9]+)([x×]?)([^0-9].*)?")
_TIMES = re.compile(r"[x×]([0-9]+)|\([x×]?([0-9]{1,2})\)")
_COUNTER = re.compile(r"([1-9])/1")
_SQUADS = Phrases(
    dict.fromkeys(with_plurals(dict.fromkeys(("squad", "str", "strength", "strength point", "point"))), True)
)


class Force(NamedTuple):
    """So many units of one type, as a line gives them."""

    code: str
    number: int | None = None
    """Units, or squads of infantry."""
    counters: int = 1
    """How many counters of that size: the 2 of `2 3/1 INF`."""
    is_terse: bool = False
    """Whether it was written as digits and a type's code, such as `2 hvy`."""
    words: tuple[Token, ...] = ()
    """The tokens that name its type."""
    count_span: tuple[int, int] = (0, 0)
    """Where the count and the type together stand in the line."""

    @property
    def spelling(self) -> str:
        return " ".join(token.word for token in self.words)

    @property
    def span(self) -> tuple[int, int]:
        """Where the type stands in the line, without the count that `2gev` joins to it."""
        first = self.words[0]
        return max(first.start, first.end - len(first.text) - first.has_full_stop), self.words[-1].end

    @property
    def whole(self) -> OfType:
        return OfType(self.code, self.number and self.number * self.counters)


def read_count(reader: Reader, game: Game) -> int | None:
    """Read a count, if one comes next: `2`, `two`, `a dozen`, `2x`, `2 x`, or the 2 of `2gev`."""
    word = reader.peek().word
    if word in game.units:
        return None
    joined = _JOINED.fullmatch(word)
    in_words, length = reader.match(NUMBER_WORDS)
    words = [reader.peek(ahead).word for ahead in range(length)]
    if in_words and not any(each in game.units or starts_a_type(each, game.rules) for each in words):
        reader.join_next(length, str(in_words))
    elif joined and not word.isdigit():
        number, times, rest = joined.groups("")
        if _can_be_counted(times + rest, game):
            reader.split_next(number, times + rest)
        elif times and not rest:
            reader.split_next(number)
        elif times and _can_be_counted(rest, game):
            reader.split_next(number, rest)
    if not reader.at_number():
        return None
    token = reader.advance()
    zeros = len(token.word) - len(token.word.lstrip("0"))
    if zeros and int(token.word) and (len(token.word) < 4 or token.hex is None):
        raise Outdated(
            f"A count is wanted here, and `{token.word}` starts with a zero.",
            reader.edited((token.start, token.start + zeros, "")),
        )
    count = _checked_count(token.word)
    reader.take("x", "×")
    return count


def _can_be_counted(word: str, game: Game) -> bool:
    return (
        starts_a_type(word, game.rules)
        or word in PART_WORDS.first_words
        or word in _SQUADS.first_words
        or word in TERRAIN_WORDS.first_words
        or word in ("road", "roads")
    )


def _checked_count(digits: str) -> int:
    if int(digits) == 0:
        raise Refusal("A count is 1 or more. Leave out what there is none of.")
    if len(digits) == 4 or digits.startswith("0"):
        raise Malformed(f"A count is wanted here, and `{digits[:9]}` looks like a hex or starts with a zero.")
    advice = f"If that is a hex, write it `0{digits}`." if len(digits) == 3 else "Use a smaller one."
    limits.enforce(int(digits), limits.COUNT, "a count is", "of a kind", advice)
    return int(digits)


def read_force(reader: Reader, game: Game, count: int | None, what: str = "a type") -> Force:
    """Read a type of unit, with any count that follows it, or refuse the line.

    `count` is the count that was read before it, if any. `what` names what was expected, in the error.
    """
    start, counters = reader.position, 1
    first = reader.peek()
    if count is not None:
        first = reader.peek(-2 if reader.peek(-1).word in ("x", "×") else -1)
    counted_in_digits = reader.peek(-1).start < len(reader.text) and reader.text[reader.peek(-1).start].isdigit()
    counter = _COUNTER.fullmatch(reader.peek().word)
    if counter:
        reader.advance()
        count, counters = int(counter[1]), count or 1
    in_squads = bool(counter) or (count is not None and _take_squads(reader, game))
    if count is None and reader.peek().word in ("a", "an", "the") and reader.peek(1).word:
        reader.advance()
    code, length = match_type(reader, game)
    if code is None:
        raise unknown_type(reader, game, what)
    is_terse = reader.peek().word == code and counted_in_digits
    words = tuple(reader.advance() for _ in range(length))
    is_infantry = game.rules.types[code].kind == "infantry"
    if in_squads and not is_infantry:
        unclear = (
            f"Only infantry count in squads, so `{reader.since(start)}` is unclear. Give a count, as in `2 {code}`."
        )
        squads = reader.peek(start - reader.position)
        if squads.word in ("squad", "squads"):  # Release 1.0 passed over the word.
            raise Outdated(unclear, reader.edited((squads.start, words[0].start, "")))
        raise Refusal(unclear)
    if reader.peek().word not in game.units:
        nouns = ["unit", "units"]
        if is_infantry:
            nouns += ["squad", "squads"]
        reader.take(*nouns)
    after = _read_count_after(reader, game, is_infantry)
    force = Force(code, count, counters, False, words, (first.start, reader.peek(-1).end))
    if after is None:
        return force._replace(is_terse=is_terse)
    if counter and counters == 1:
        return force._replace(counters=after)
    if count is not None:
        raise Refusal(f"The {code} has two counts, {count} and {after}. Give one.")
    return force._replace(number=after)


def type_ahead(reader: Reader, game: Game) -> str | None:
    """Return the code of the type that comes next, after any count, without moving."""
    ahead = reader.fork()
    try:
        return read_force(ahead, game, read_count(ahead, game)).code
    except Outdated:
        raise  # The words were a type to an earlier release, so they must not be read as anything else.
    except Refusal:
        return None


def _take_squads(reader: Reader, game: Game) -> bool:
    """Move past the `squads of` in `5 squads of inf`, and say whether it was there.

    With no type after it, `squads` is itself the type and is left unread.
    """
    start = reader.position
    if reader.peek().word not in game.units and reader.take_phrase(_SQUADS):
        reader.take("of")
        if match_type(reader, game)[0]:
            return True
    reader.position = start
    return False


def _read_count_after(reader: Reader, game: Game, is_infantry: bool) -> int | None:
    """Read a count that follows its type: `x4`, `x 4`, `(4)` or `3 squads`.

    Return None, and read nothing, if no count follows.
    """
    word, start = reader.peek().word, reader.position
    if word in game.units:
        return None
    times = _TIMES.fullmatch(word)
    if times:
        reader.advance()
        return _checked_count(times[1] or times[2])
    if word in ("x", "×") and reader.at_number(1):
        reader.advance()
        return _checked_count(reader.advance().word)
    if is_infantry and reader.at_small_number() and reader.peek(1).word in ("squad", "squads"):
        reader.position += 2
        if reader.peek().word != "of" and not match_type(reader, game)[0]:
            return _checked_count(word)
    reader.position = start
    return None


def read_force_or_unit(reader: Reader, game: Game, count: int | None) -> Force | Unit:
    """Read a unit's name, or else a type. A name wins, except over a type that is spelt in several words."""
    _, type_length = reader.match(first_type_words(game.rules))
    if type_length < 2:
        unit = take_unit(reader, game)
        if unit and count is not None:
            raise Refusal(f"A count goes before a type, and {unit.name} is a name. Leave out the {count}.")
        if unit:
            return unit
    return read_force(reader, game, count, "a type or a unit's name")
