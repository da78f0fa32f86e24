"""The phrases that commands share: names, units, terrain, and a count with a type."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from fizzle.core import limits
from fizzle.core.commands.table import HIDDEN
from fizzle.core.errors import Malformed, Refusal, did_you_mean
from fizzle.core.language.reader import Reader
from fizzle.core.language.tokens import Kind
from fizzle.core.language.words import (
    MARKS,
    NUMBER_WORDS,
    ONE_TYPE_IN_TWO_WORDS,
    STRENGTH_WORDS,
    TERRAIN_WORDS,
    TypeWords,
    is_reserved,
    spelling,
    type_words,
)
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.lookup import find_side, no_such_unit
from fizzle.core.model.pieces import TERRAINS, Terrain, Unit
from fizzle.core.wording import listed

_ENDS_A_NAME = (",", ";", "=", '"')
_KINDS_THAT_COME_SINGLY = ("ogre", "post", "building")
_LIKE_A_HEX_WITH_ITS_BOARD = re.compile(r"[gs][1-9][-–][0-9]{3,4}", re.IGNORECASE)


def _names_ahead(reader: Reader) -> Iterator[tuple[str, int]]:
    """Yield each stretch of the coming text that could be a name, with its length in tokens, longest first.

    A name is quoted, or has no space in it except before a number such as `#1`.
    """
    first = reader.peek()
    if first.kind is Kind.QUOTED:
        yield first.text[1:-1].strip(), 1
        return
    length = 0
    while (token := reader.peek(length)).kind not in (Kind.END, Kind.QUOTED) and token.word not in _ENDS_A_NAME:
        if length and not (token.is_joined or token.kind is Kind.NUMBERED):
            break
        length += 1
    for count in range(length, 0, -1):
        yield reader.text[first.start : reader.peek(count - 1).end], count


def _take_name_in(reader: Reader, keys: Container[str]) -> str | None:
    for text, length in _names_ahead(reader):
        key = text.casefold()
        for form in (key, key.removesuffix("."), re.sub(" ?#", "", key), re.sub(" ?#", "-", key)):
            if form in keys:
                reader.position += length
                return form
    return None


def read_any_name(reader: Reader, what: str) -> str:
    for name, length in _names_ahead(reader):
        if name:
            reader.position += length
            if reader.done and reader.peek(-1).kind is not Kind.QUOTED:
                return name.removesuffix(".") or name
            return name
    raise reader.expected(what)


def read_new_name(reader: Reader) -> str:
    start = reader.position
    if reader.peek().kind is Kind.MARK and reader.peek().word.isascii():
        raise reader.expected("a name", " Put one that starts with a mark in quotes.")
    name = read_any_name(reader, "a name")
    problem = why_not_a_name(reader.game, name)
    if name.casefold() == HIDDEN and reader.peek(-1).kind is not Kind.QUOTED:
        problem = "To hide a unit, leave out `as`. To call it that, put the name in quotes."
    if problem:
        raise Malformed(problem, start)
    return name


def why_not_a_name(game: Game, name: str) -> str | None:
    if len(name) > limits.NAME_LENGTH:
        return f"Over the limit: a name holds at most {limits.NAME_LENGTH} characters. Shorten it."
    if is_reserved(game.rules, name.casefold()) or name.casefold().endswith(MARKS):
        return f"`{name}` is a type, keyword or number, so it cannot be a name. Choose another."
    if game.board and game.board.layout and _LIKE_A_HEX_WITH_ITS_BOARD.fullmatch(name):
        return f"`{name}` is how a hex is written, so it cannot be a name. Choose another."
    if not name.isprintable() or '"' in name:
        return "A name cannot hold a double quote or an invisible character. Choose another."
    return None


def take_side(reader: Reader) -> str | None:
    sides = {side.casefold(): side for side in reader.game.sides}
    return sides.get(_take_name_in(reader, sides) or "")


def read_side(reader: Reader) -> str:
    side = take_side(reader)
    if side:
        return side
    start = reader.position
    name = read_any_name(reader, "a side")
    try:
        return find_side(reader.game, name)
    except Refusal as refusal:
        raise Malformed(str(refusal), start) from None


def take_named_unit(reader: Reader) -> Unit | None:
    """Read a unit's name if one comes next. A name wins over any one word, but not over a type of several words."""
    _, type_length = reader.match(type_words(reader.game.rules))
    start = reader.position
    if reader.peek().kind is Kind.MARK or (reader.at_number() and not reader.peek(1).is_joined):
        return None
    key = _take_name_in(reader, reader.game.units)
    if key is None or reader.position - start < type_length:
        reader.position = start
        return None
    return reader.game.units[key]


def take_unit(reader: Reader, *, held_first: bool = False) -> Unit | None:
    """Read a unit's name, a type and a hex, or `ogre`, if one of those comes next, and return the unit.

    Of like units in a hex it takes one with a roll to come, or with `held_first` one that is holding its fire.
    """
    unit = take_named_unit(reader) or _take_unit_in_a_hex(reader, held_first) or _take_ogre(reader)
    if unit:
        reader.mentioned += (unit.name,)
    return unit


def take_type_and_hex(reader: Reader) -> tuple[str, Hex, list[Unit]] | None:
    """Read a type and a hex if they come next. Return the type's name, the hex and all the living units of the type."""
    start, game = reader.position, reader.game
    code = reader.take_phrase(type_words(game.rules))
    if not (code or reader.take("ogre")) or not reader.at_hex() or reader.reach_of(_take_large_figure):
        reader.position = start
        return None
    living = (unit for unit in game.units.values() if unit.alive)
    units = [unit for unit in living if (unit.type == code if code else game.type_of(unit).kind == "ogre")]
    hex_ = reader.hex({unit.hex for unit in units if unit.hex})
    return game.rules.types[code].name if code else "Ogre", hex_, units


def _take_large_figure(reader: Reader) -> bool:
    """Read a number that only looks like a hex, as in `120 points` or `105 gev`, and say whether there was one."""
    if take_counted(reader):
        return True
    digits = reader.advance().word
    is_before_a_noun = reader.at("points", "point", "pts", "vp", "needs") or reader.match(STRENGTH_WORDS)[0]
    return bool(is_before_a_noun) and (len(digits) == 3 or digits.endswith("00"))


def _take_unit_in_a_hex(reader: Reader, held_first: bool) -> Unit | None:
    start, game = reader.position, reader.game
    found = take_type_and_hex(reader)
    if not found:
        return None
    type_name, hex_, units = found
    there = [unit for unit in units if unit.hex == hex_]
    if not there:
        places = listed((f"{unit.name} in {unit.hex or 'no hex'}" for unit in units), most=12)
        raise Refusal(f"No {type_name} is in {hex_}. The roster has {places or 'none'}.")
    words = spelling(token.word for token in reader.tokens[start : reader.position - 1])
    if there[1:] and words in type_words(game.rules).plurals:
        raise reader.loose(f"A type and a hex name one unit. Give `{there[0].type} {hex_}` once for each.")
    there = [unit for unit in there if unit.name not in reader.mentioned] or there
    unlike: dict[str, Unit] = {}
    for unit in sorted(there, key=lambda unit: _lateness(game, unit, held_first)):
        unlike.setdefault(repr(replace(unit, name="", confirmed_turn=0)), unit)
    return one_of(reader, start, list(unlike.values()))


def _lateness(game: Game, unit: Unit, held_first: bool) -> tuple[bool, ...]:
    if not game.flying:
        return (all(attack.unit != unit.name for attack in game.attacks),)
    has_shot = any(each.shot.gun and each.shot.gun.unit == unit.name for each in game.flight.rolled)
    is_held = any(gun.unit == unit.name and count for gun, count in game.flight.held.items())
    return has_shot, is_held != held_first


def _take_ogre(reader: Reader) -> Unit | None:
    game = reader.game
    if not reader.at("ogre") or reader.match(type_words(game.rules))[0]:
        return None
    ogres = [unit for unit in game.units.values() if game.type_of(unit).kind == "ogre" and unit.alive]
    if not ogres:
        raise reader.expected("a mark of Ogre", " Type it in place of `ogre`, as in `mk3` or `mk5`.")
    reader.advance()
    return one_of(reader, reader.position - 1, ogres)


def read_unit(reader: Reader, what: str = "a unit's name") -> Unit:
    return take_unit(reader) or read_name_or_type(reader, what)


def read_name_or_type(reader: Reader, what: str) -> Unit:
    """Read a unit as `read_unit` does, but leave any hex after it unread."""
    unit, start = take_named_unit(reader) or _take_ogre(reader), reader.position
    if unit:
        return unit
    code = reader.take_phrase(type_words(reader.game.rules))
    alike = [unit for unit in reader.game.units.values() if unit.type == code and unit.alive]
    if alike:
        return one_of(reader, start, alike)
    reader.position = start
    if reader.peek().kind in (Kind.WORD, Kind.QUOTED):
        raise Malformed(no_such_unit(reader.game, reader.peek().text.strip('"')), start)
    raise reader.expected(what)


def one_of(reader: Reader, start: int, units: list[Unit]) -> Unit:
    """Return the unit that the words from token `start` mean. If several would do, each is a meaning of the line."""
    if len(units) == 1:
        return units[0]
    labels = (_told_apart(unit, units) for unit in units)
    return units[reader.choose(f"which unit is meant by token {start}", start, *labels)]


def _told_apart(unit: Unit, units: list[Unit]) -> str:
    if not unit.hex:
        return unit.name
    beside = [each for each in units if each.hex == unit.hex]
    facts = [f"{unit.name} in {unit.hex}"]
    if any(each.side != unit.side for each in beside):
        facts.append(unit.side or "no side")
    if any(each.state != unit.state for each in beside):
        facts.append(unit.state)
    for part, left in unit.strength.items():
        if any(each.strength.get(part) != left for each in beside):
            facts.append(f"{part} {left}")
    return ", ".join(facts)


def read_terrain(reader: Reader) -> Terrain:
    terrain = reader.take_phrase(TERRAIN_WORDS)
    if terrain is None:
        raise unknown_terrain(reader)
    return terrain


def unknown_terrain(reader: Reader) -> Refusal:
    if reader.peek().word.rstrip("s") in ("ridge", "ridgeline", "stream"):
        return Refusal("Ridges and streams run between hexes, and Fizzle leaves them to you. Leave them out.")
    return reader.expected("a terrain", f" Use {listed(TERRAINS)}.")


def take_count(reader: Reader) -> int | None:
    """Read a count if one comes next: `2`, `2x`, `two` or `a dozen`."""
    digits = reader.peek().word
    if not reader.at_number():
        return reader.take_phrase(NUMBER_WORDS)
    if digits.startswith("0") or len(digits) > 3:
        return None
    reader.advance()
    reader.take("x", "×")
    return int(digits)


class Counted(NamedTuple):
    code: str
    given: int | None
    """The count of units, or of squads of infantry, if one is given."""
    counters: int
    """How many counters of that size: the 2 of `2 3/1 INF`."""
    start: int
    is_joined: bool
    """Whether the count touches the type, as in `2gev`."""
    is_short: bool
    is_plural: bool

    @property
    def number(self) -> int:
        return (self.given or 1) * self.counters


def take_counted(reader: Reader) -> Counted | None:
    """Read a type, and any count before it, if they come next: `gev`, `2gev`, `5 squads of inf` or `3/1 INF`."""
    start, rules = reader.position, reader.game.rules
    types = type_words(rules)
    count, counters, in_squads = None, 1, False
    if reader.peek(1).word != "/":
        count = take_count(reader)
    is_joined = count is not None and reader.peek().is_joined
    if [reader.peek(ahead).word for ahead in (1, 2)] == ["/", "1"] and reader.at("1", "2", "3"):
        count, counters, in_squads = int(reader.peek().word), count or 1, True
        reader.position += 3
    elif count and reader.reach_of(_take_squads_of_a_type):
        reader.advance()
        reader.take("of")
        in_squads = True
    is_loose = not reader.match(types)[0] and reader.take("loose")
    first = reader.position
    code = reader.take_phrase(types)
    kind = rules.types[code].kind if code else None
    if not code or (in_squads and kind != "infantry") or (is_loose and kind != "weapon"):
        reader.position = start
        return None
    words = spelling(token.word for token in reader.tokens[first : reader.position])
    return Counted(code, count, counters, start, is_joined, words == spelling([code]), words in types.plurals)


def _take_squads_of_a_type(reader: Reader) -> bool:
    if not reader.take("squad", "squads"):
        return False
    return bool(reader.take("of") or reader.take_phrase(type_words(reader.game.rules)))


def read_counted(reader: Reader, what: str = "a type", *, is_a_roster: bool = False) -> Counted:
    """Read a count and a type, and make sure that any type straight after them starts another item.

    With `is_a_roster`, the line lists a player's forces, where a type with no count may well be written as two words.
    """
    first = take_counted(reader)
    if first is None:
        raise unknown_type(reader, what)
    limits.enforce(first.number, limits.COUNT, "a count is", "of a kind", "Use a smaller one.")
    with reader.looking_ahead():
        second = None if reader.reach_of(take_named_unit) else take_counted(reader)
    types = reader.game.rules.types
    if second is None or (types[first.code].kind, types[second.code].kind) == ("ogre", "weapon"):
        return first
    is_uncounted_infantry = types[first.code].kind == "infantry" and first.given is None
    if is_a_roster and is_uncounted_infantry and reader.peek(1).word in ("squad", "squads"):
        return first  # As in `Marines 2 squads`, which is a figure.
    whole = ONE_TYPE_IN_TWO_WORDS.get((first.code, second.code))
    if whole in types and whole and not (second.given or first.is_joined) and (first.given or is_a_roster):
        return _one_type_or_two(reader, first, whole)
    are_counted = first.given and (second.given or (first.is_plural and second.is_short))
    if is_a_roster and not first.given and second.number > 1 and not second.is_joined:
        comes_singly = [types[each.code].kind in _KINDS_THAT_COME_SINGLY for each in (first, second)]
        if comes_singly == [False, True]:
            raise reader.loose(f"{second.number} could count either type. Put a comma between two units.")
    if not (are_counted or second.is_joined or (first.is_short and second.is_short)):
        raise reader.loose(f"`{reader.since(first.start)}` runs into another type. Put a comma between two units.")
    return first


def _one_type_or_two(reader: Reader, first: Counted, whole: str) -> Counted:
    """Return `first` as it is, or as the one type that it and the next type spell together."""
    end = reader.position
    second = take_counted(reader)
    assert second
    types = reader.game.rules.types
    two = f"{types[first.code].name}, and {types[second.code].name} besides"
    if reader.choose("one type or two", first.start, two, f"{types[whole].name} alone"):
        return first._replace(code=whole, is_plural=False)
    reader.position = end
    return first


def unknown_type(reader: Reader, what: str) -> Malformed:
    """Return the error for a missing type. It points past any count, at the word that is not known."""
    take_count(reader)
    if reader.done:
        return reader.expected(what)
    near = reader.peek().kind is Kind.WORD and _type_like(reader.peek().text, type_words(reader.game.rules))
    return reader.expected(what, near or " `help types` lists the types.")


@lru_cache(maxsize=256)  # A search for repairs meets the same unknown word hundreds of times.
def _type_like(word: str, types: TypeWords) -> str:
    return did_you_mean(word, types.meanings)


def check_plural_has_a_count(reader: Reader, force: Counted) -> None:
    if force.is_plural and force.given is None:
        problem = f"Say how many, as in `2 {force.code}`. A plural needs its count before it."
        raise reader.loose(problem)
