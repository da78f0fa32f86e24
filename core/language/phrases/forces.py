"""Reading so many of a type, however the count is written."""

import re
from typing import NamedTuple

from fizzle.core import limits
from fizzle.core.errors import Malformed, Refusal
from fizzle.core.language.phrases.names import take_unit
from fizzle.core.language.phrases.type_names import first_type_words, match_type, starts_a_type, unknown_type
from fizzle.core.language.phrases.vocabulary import PART_WORDS, TERRAIN_WORDS, with_plurals
from fizzle.core.language.tokens.reader import Phrases, Reader
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.rules.board.roster import OfType

_NUMBER_WORDS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen twenty"""
_NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS.split(), 1)}
_JOINED = re.compile(r"([0-9]+)([x×]?)([^0-9].*)?")
_TIMES = re.compile(r"[x×]([0-9]+)|\([x×]?([0-9]{1,2})\)")
_COUNTER = re.compile(r"([1-9])/1")
_SQUADS = Phrases(
    dict.fromkeys(with_plurals(dict.fromkeys(("squad", "str", "strength", "strength point", "point"))), True)
)


class Force(NamedTuple):
    code: str
    number: int | None = None
    """Units, or squads of infantry."""
    counters: int = 1
    """How many times over, as in `2 3/1 INF`."""
    is_terse: bool = False
    """Written in Fizzle's own way, such as `2 hvy`."""

    @property
    def whole(self) -> OfType:
        return OfType(self.code, self.number and self.number * self.counters)


def read_count(reader: Reader, game: Game) -> int | None:
    """`2`, `two`, `2x`, `2 x`, or the 2 of `2gev`."""
    word = reader.peek().word
    if word in game.units:
        return None
    if word in _NUMBERS and not starts_a_type(word, game.rules):
        reader.split_next(str(_NUMBERS[word]))
    elif not word.isdigit() and (joined := _JOINED.fullmatch(word)):
        number, times, rest = joined.groups("")
        if _can_be_counted(times + rest, game):
            reader.split_next(number, times + rest)
        elif times and (not rest or _can_be_counted(rest, game)):
            reader.split_next(number, *([rest] if rest else []))
    if not reader.digits():
        return None
    count = _checked_count(reader.advance().word)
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
        raise Malformed(
            f"`{digits[:9]}` stands where a count would, and a count has no leading zero and is never a hex."
        )
    advice = f"If that is a hex, write it `0{digits}`." if len(digits) == 3 else "Use a smaller one."
    limits.enforce(int(digits), limits.COUNT, "a count is", "of a kind", advice)
    return int(digits)


def read_force(reader: Reader, game: Game, count: int | None, what: str = "a type") -> Force:
    """What follows a count, or stands with none."""
    start, counters = reader.position, 1
    counted_in_digits = reader.peek(-1).start < len(reader.text) and reader.text[reader.peek(-1).start].isdigit()
    if counter := _COUNTER.fullmatch(reader.peek().word):
        reader.advance()
        count, counters = int(counter[1]), count or 1
    in_squads = bool(counter) or (count is not None and _take_squads(reader, game))
    if count is None and reader.peek().word in ("a", "an", "the") and reader.peek(1).word:
        reader.advance()
    code, length = match_type(reader, game)
    if code is None:
        raise unknown_type(reader, game, what)
    is_terse = reader.peek().word == code and counted_in_digits
    reader.position += length
    is_infantry = game.rules.types[code].kind == "infantry"
    if in_squads and not is_infantry:
        raise Refusal(
            f"Only infantry count in squads, so `{reader.since(start)}` is unclear. Give a count, as in `2 {code}`."
        )
    if reader.peek().word not in game.units:
        reader.take("unit", "units", *(("squad", "squads") if is_infantry else ()))
    if (after := _read_count_after(reader, game, is_infantry)) is None:
        return Force(code, count, counters, is_terse)
    if counter and counters == 1:
        return Force(code, count, after)
    if count is not None:
        raise Refusal(f"The {code} has two counts, {count} and {after}. Give one.")
    return Force(code, after)


def _take_squads(reader: Reader, game: Game) -> bool:
    """The `squads of` of `5 squads of inf`. With no type after it, `squads` is the type."""
    start = reader.position
    if reader.peek().word not in game.units and reader.take_phrase(_SQUADS):
        reader.take("of")
        if match_type(reader, game)[0]:
            return True
    reader.position = start
    return False


def _read_count_after(reader: Reader, game: Game, is_infantry: bool) -> int | None:
    """`x4`, `x 4`, `(4)`, or `3 squads` with no type after it."""
    word, start = reader.peek().word, reader.position
    if word in game.units:
        return None
    if times := _TIMES.fullmatch(word):
        reader.advance()
        return _checked_count(times[1] or times[2])
    if word in ("x", "×") and reader.digits(1):
        reader.advance()
        return _checked_count(reader.advance().word)
    if is_infantry and reader.digits() in (1, 2) and reader.peek(1).word in ("squad", "squads"):
        reader.position += 2
        if reader.peek().word != "of" and not match_type(reader, game)[0]:
            return _checked_count(word)
    reader.position = start
    return None


def read_force_or_unit(reader: Reader, game: Game, count: int | None) -> Force | Unit:
    # A name wins, except over a phrase of several words that never could be one.
    if reader.match(first_type_words(game.rules))[1] < 2 and (unit := take_unit(reader, game)):
        if count is not None:
            raise Refusal(f"A count goes before a type, and {unit.name} is a name. Leave out the {count}.")
        return unit
    return read_force(reader, game, count, "a type or a unit's name")
