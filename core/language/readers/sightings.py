"""Reading a `see` line: counters, and the hexes that they stand in."""

from msgspec.structs import replace

from fizzle.core.commands.missiles import OfType, Troops
from fizzle.core.commands.table import See, Sighting
from fizzle.core.language.phrases import (
    check_plural_has_a_count,
    read_counted,
    read_name_or_type,
    read_side,
    take_counted,
    take_named_unit,
    take_side,
)
from fizzle.core.language.reader import Reader
from fizzle.core.language.words import OFF_THE_MAP, STATE_MARKS, type_words
from fizzle.core.model.pieces import UnitState

_STATES: dict[str, UnitState] = {"disabled": "disabled", "ready": "ready"}


def read_sightings(reader: Reader) -> See:
    """Read stacks such as `blue 2gev hvy/d 1310`. A side holds until a semicolon or another side."""
    sightings: list[Sighting] = []
    side = None
    while not (sightings and reader.done):
        if sightings and reader.take_separator() == ";":
            side = None
        if reader.take("side"):
            side = read_side(reader)
        elif not (reader.reach_of(take_named_unit) or reader.reach_of(take_counted)):
            side = take_side(reader) or side
        sightings += _read_stack(reader, side)
    return See(tuple(sightings))


def _read_stack(reader: Reader, side: str | None) -> list[Sighting]:
    stack = [_read_counters(reader)]
    while not (reader.done or reader.at_hex() or reader.at("in", "at")):
        reader.take("and")
        stack.append(_read_counters(reader))
    reader.take("in", "at")
    hexes = reader.hexes()
    who = stack[0].who
    if len(hexes) > 1 and (len(stack) > 1 or isinstance(who, str) or who.number > 1):
        raise reader.loose("That could be so many in each hex, or in all. Put the counters before each hex.")
    if reader.at(*_STATES) and not reader.reach_of(take_named_unit):
        if len(stack) > 1 or len(hexes) > 1 or stack[0].state:
            raise reader.loose("Say which counters that is meant for, with /d or /ok after each.")
        stack = [replace(stack[0], state=_STATES[reader.advance().word])]
    return [Sighting(each.who, hex_, side, each.state) for hex_ in hexes for each in stack]


def _read_counters(reader: Reader) -> Troops:
    unit = take_named_unit(reader)
    if not unit and reader.at("ogre") and not reader.match(type_words(reader.game.rules))[0]:
        unit = read_name_or_type(reader, "an Ogre")
    if unit:
        troops = Troops(unit.name)
    else:
        force = read_counted(reader, "a type or a unit's name")
        check_plural_has_a_count(reader, force)
        troops = Troops(OfType(force.code, force.number))
    if not troops.state and reader.at(*STATE_MARKS):
        troops = replace(troops, state=STATE_MARKS[reader.advance().word])
    if isinstance(troops.who, OfType) and reader.take(OFF_THE_MAP):
        troops = replace(troops, who=replace(troops.who, off_the_map=True))
    if reader.peek().word.startswith("/") and reader.peek().is_joined:
        raise reader.expected("a hex", " The map has each hex's cover, so the only marks here are /d and /ok.")
    return troops
