"""Reading what a blast caught, or might catch."""

from msgspec.structs import replace

from fizzle.core import limits
from fizzle.core.commands.missiles import Caught, OfType, Ring, Scenery, Troops, Victims
from fizzle.core.commands.requests import AskDamage
from fizzle.core.errors import Refusal
from fizzle.core.language.phrases import (
    check_plural_has_a_count,
    read_counted,
    read_terrain,
    take_count,
    take_counted,
    take_named_unit,
    take_unit,
    unknown_type,
)
from fizzle.core.language.reader import SEPARATORS, Reader
from fizzle.core.language.readers.dice import DICE
from fizzle.core.language.words import (
    COVER_MARKS,
    GROUND_WORDS,
    OFF_THE_MAP,
    PART_WORDS,
    STATE_MARKS,
    TERRAIN_WORDS,
    type_words,
)
from fizzle.core.model.pieces import Ground, Terrain
from fizzle.core.wording import spoken


@DICE.verb(
    "caught",
    {
        "caught 2 hvy at 2 in forest": "Works out the damage to units that far from the latest blast. It needs no map.",
        "caught gev1 at 1, town at 4": "Does the same for a named unit, a `town`, a `forest` or a `road`.",
        "c 2: hvy/f 3inf/t town 3: 2gev": "Lists what is at each distance. `/f` is in forest and `/t` in town.",
        "c 2: inf/s inf/w inf/r": "`/s` is in swamp, `/w` in water and `/r` in rubble.",
        "c 3: hvy/d gev/f/ok": "`/d` is a unit that is already disabled, and `/ok` one that is not.",
    },
    aliases=("c",),
    words=("at", "in", "road", "damaged"),
    completes=("types", "units", "terrain"),
)
def _caught(reader: Reader) -> Caught:
    return Caught(tuple(reader.list_of(_read_ring if _at_a_ring(reader) else _read_clause)))


def _at_a_ring(reader: Reader) -> bool:
    return reader.at_number() and reader.peek(1).word == ":"


def _read_ring(reader: Reader) -> Ring:
    """Read a distance and what stands there, such as `2: hvy/f 3inf in town`."""
    distance = reader.distance()
    reader.need(":")
    start = reader.position
    victims: list[Victims] = []
    while not (victims and (reader.done or _at_a_ring(reader))):
        victims += _read_victims(reader, is_first=not victims)
        if reader.at("in") and _lacks_cover(victims[-1]):
            victims = _with_cover_in_words(reader, start, victims)
        if reader.peek(1).text:
            reader.take_separator()
    return Ring(distance, tuple(victims))


def _lacks_cover(victims: Victims) -> bool:
    return isinstance(victims, Troops) and victims.cover is None


def _with_cover_in_words(reader: Reader, start: int, victims: list[Victims]) -> list[Victims]:
    """Read `in forest`, and give that cover to the last of the victims, or to all that have none."""
    reader.advance()
    cover = read_terrain(reader)
    meanings = f"only the last in {spoken(cover)}", f"all of them in {spoken(cover)}"
    if any(map(_lacks_cover, victims[:-1])) and reader.choose("cover for one or all", start, *meanings):
        return [_covered(each, cover) for each in victims]
    return [*victims[:-1], _covered(victims[-1], cover)]


def _covered(victims: Victims, cover: Terrain) -> Victims:
    if _lacks_cover(victims):
        return replace(victims, cover=cover)
    return victims


def _read_clause(reader: Reader) -> Ring:
    """Read a clause such as `2 hvy, town at 3 in forest`."""
    victims = _read_victims(reader, is_first=True)
    while not (reader.done or reader.at("at")):
        reader.take_separator()
        victims += _read_victims(reader, is_first=False)
    reader.need("at", "`at` and the true distance")
    distance = reader.distance()
    if reader.take("in"):
        if not any(map(_lacks_cover, victims)):
            raise reader.loose("That gives cover twice, or to no unit. Give each unit one cover.")
        cover = read_terrain(reader)
        troops = [_covered(each, cover) for each in victims if isinstance(each, Troops)]
        victims = troops + [each for each in victims if isinstance(each, Scenery)]
    elif reader.match(TERRAIN_WORDS)[0]:
        raise reader.loose("Put `in` before a unit's cover, or a comma before a hex that was caught.")
    return Ring(distance, tuple(victims))


def _read_victims(reader: Reader, *, is_first: bool) -> list[Victims]:
    """Read one item. A terrain that stands right beside a unit could be its cover, so the two are read together."""
    start = reader.position
    stands_apart = is_first or reader.peek(-1).word in SEPARATORS
    first = _read_item(reader)
    if _lacks_cover(first) and reader.reach_of(_take_possible_cover):
        second = _read_item(reader)
        troops, scenery = first, second
    elif stands_apart and _could_be_cover(first) and reader.reach_of(_take_uncovered_troops):
        second = _read_item(reader)
        troops, scenery = second, first
    else:
        return [first]
    assert isinstance(scenery, Scenery)
    terrain = scenery.ground.terrain
    if reader.choose("hex or cover", start, f"in the open, and a {terrain} hex", f"in the {terrain}"):
        return [_covered(troops, terrain)]
    return [first, second]


def _could_be_cover(victims: Victims) -> bool:
    return isinstance(victims, Scenery) and victims.number == 1 and victims.ground.burns


def _take_possible_cover(reader: Reader) -> bool:
    return not reader.at_number() and _could_be_cover(_read_item(reader))


def _take_uncovered_troops(reader: Reader) -> bool:
    return not _at_a_ring(reader) and _lacks_cover(_read_item(reader)) and not reader.at("in")


def _read_item(reader: Reader) -> Victims:
    start, types = reader.position, reader.game.rules.types
    who: str | OfType
    unit = take_unit(reader)
    if unit:
        who, code = unit.name, unit.type
    else:
        count = take_count(reader) or 1
        ground = _take_ground(reader)
        if ground:
            limits.enforce(count, limits.COUNT, "a count is", "of a kind", "Use a smaller one.")
            return Scenery(ground, count)
        reader.position = start
        force = read_counted(reader, "a type, a unit's name or some scenery")
        check_plural_has_a_count(reader, force)
        who, code = OfType(force.code, force.number), force.code
    names_a_part = reader.match(PART_WORDS)[1] >= max(reader.match(type_words(reader.game.rules))[1], 1)
    if types[code].kind == "ogre" and names_a_part and not reader.reach_of(take_named_unit):
        raise reader.loose("A blast catches a whole Ogre, and Fizzle asks for each part's dice. Leave out the part.")
    return _with_marks(reader, Troops(who))


def _take_ground(reader: Reader) -> Ground | None:
    ground = reader.take_phrase(GROUND_WORDS)
    if ground and ground.terrain == "water" and not reader.game.rules.readings.river_bridges:
        return Ground(road="intact")
    return ground


def _with_marks(reader: Reader, troops: Troops) -> Troops:
    while (mark := reader.peek().word).startswith("/"):
        if mark in COVER_MARKS and not troops.cover:
            troops = replace(troops, cover=COVER_MARKS[mark])
        elif mark in STATE_MARKS and not troops.state:
            troops = replace(troops, state=STATE_MARKS[mark])
        elif mark == OFF_THE_MAP and isinstance(troops.who, OfType) and not troops.who.off_the_map:
            troops = replace(troops, who=replace(troops.who, off_the_map=True))
        else:
            hint = " Give one cover: /f, /t, /s, /w or /r. /d is already disabled, and /ok is not."
            raise reader.expected("a mark", hint)
        reader.advance()
    return troops


def read_damage_question(reader: Reader) -> AskDamage:
    """Read the rest of a `table` line, such as `hvy 3 forest`, `town 4` or `building 30 sp 1`."""
    is_disabled = reader.take("disabled")
    who: str | OfType
    if unit := take_unit(reader):
        who = unit.name
    elif not is_disabled and (ground := _take_ground(reader)):
        reader.take("at")
        return AskDamage(ground, reader.distance())
    elif force := take_counted(reader):
        who = OfType(force.code, force.given or 0)
    else:
        raise unknown_type(reader, "a unit, a type, a town, a forest or a road")
    troops = _with_marks(reader, Troops(who, state="disabled" if is_disabled else None))
    sp = None
    if reader.peek(1).word == "sp":
        sp = reader.number("a number of SP")
        reader.advance()
    reader.take("at")
    if reader.done:
        raise Refusal("Say how many hexes the target is from the blast, as in `table hvy 3 forest`.")
    distance = reader.distance()
    if not (reader.done or troops.cover):
        reader.take("in")
        troops = replace(troops, cover=read_terrain(reader))
    return AskDamage(troops, distance, sp)
