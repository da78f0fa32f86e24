"""Reading who shoots, and who holds fire."""

from fizzle.core.commands.missiles import (
    Battery,
    Everyone,
    Fire,
    FireEarly,
    Hold,
    Named,
    NewOgresWeapon,
    OfType,
    Shooters,
    Unlisted,
    Whereabouts,
)
from fizzle.core.errors import Refusal
from fizzle.core.language.phrases import (
    Counted,
    check_plural_has_a_count,
    one_of,
    read_counted,
    read_unit,
    take_count,
    take_counted,
    take_named_unit,
    take_unit,
)
from fizzle.core.language.reader import SEPARATORS, Reader
from fizzle.core.language.readers.dice import SHOTS, dice_after_equals
from fizzle.core.language.verbs import Group
from fizzle.core.language.words import OFF_THE_MAP, PART_WORDS, type_words
from fizzle.core.model.parts import AMMUNITION, BATTERIES
from fizzle.core.model.pieces import Unit

SHOOTING = Group("Shots")
_WEAPON_WORDS = ("all", *BATTERIES, *AMMUNITION)

Weapon = tuple[str, int | None]
"""One sort of an Ogre's weapons, and how many of them if the line says."""


@SHOOTING.verb(
    "fire",
    {
        "fire 2 gev 5 inf msl hwz": "Says who shoots, by count and type. Count infantry in squads.",
        "fire gev1 Thor": "Says who shoots, by name. An Ogre fires its main and secondary batteries.",
        "fire gev 0909": "Says who shoots, by type and hex.",
        "2 gev 5 inf": "While a missile flies, `fire` can be left out.",
        "f": "Whoever shot at the previous missile shoots again, if they can. Ogre missiles are not repeated.",
        "f + hwz": "The same, and these shooters too.",
        "fire all": "Every unit that still can shoots. `fire all gev` is only the GEVs.",
        "fire Thor 2 missile": "Fires only that weapon: `main`, `secondary`, `missile` or `rack`.",
        "fire main ogre-missile": "Fires Ogre weapons without adding their Ogre to the roster.",
        "fire 3 needs 11": "Adds three shots that hit on 11, for a unit that Fizzle does not know.",
        "fire hwz at 12": "Shoots when the missile is 12 hexes from its launch. A hex may be given instead.",
        "fire early": "On a route, has every gun shoot as soon as the missile is in its range.",
        "fire gev = 10": "Says who shoots and what they rolled, in one line.",
    },
    aliases=("f",),
    words=(*_WEAPON_WORDS, "at", "needs", "early"),
    completes=("types", "units"),
)
def read_shots(reader: Reader) -> Fire | FireEarly:
    if not reader.reach_of(take_named_unit) and not reader.reach_of(take_counted) and reader.take("early"):
        return FireEarly()
    if reader.done or reader.at("="):
        return Fire(again=True, dice=dice_after_equals(reader, SHOTS))
    again = bool(reader.take("+"))
    return Fire(read_batteries(reader), again, dice_after_equals(reader, SHOTS))


def read_batteries(reader: Reader) -> tuple[Battery, ...]:
    batteries = []
    while True:
        items = reader.list_of(_read_shooters, until=lambda: reader.at("at", "="))
        where = Whereabouts()
        if reader.take("at"):
            where = Whereabouts(hex=reader.hex()) if reader.at_hex() else Whereabouts(flown=reader.distance())
        batteries.append(Battery(tuple(shooter for item in items for shooter in item), where))
        if reader.done or reader.at("="):
            return tuple(batteries)
        reader.take_separator()


def _read_shooters(reader: Reader) -> list[Shooters]:
    if reader.at("all"):
        return [_read_everyone(reader)]
    unit = take_unit(reader, held_first=True)
    if unit:
        return [*_with_weapons(reader, unit)]
    if reader.reach_of(_take_unlisted):
        return [_read_unlisted(reader)]
    force = read_counted(reader, "a type or a unit's name")
    kind = reader.game.rules.types[force.code].kind
    if kind == "ogre" and reader.reach_of(_take_weapon):
        return _weapons_of_a_type(reader, force)
    check_plural_has_a_count(reader, force)
    if kind == "weapon" and reader.reach_of(take_unit):
        raise reader.loose("An Ogre's name goes before its weapon, as in `fire Thor main`. Or put a comma between.")
    return [OfType(force.code, force.number, off_the_map=bool(reader.take(OFF_THE_MAP)))]


def _read_everyone(reader: Reader) -> Everyone:
    """Read `all`, or `all gev`. It stands apart from the items on either side, which it could be taken to cover."""
    if reader.peek(-1).word not in ("", "f", "fire", "hold", "+", *SEPARATORS) and not reader.at_number(-1):
        raise reader.loose("`all` could go with the shooter before it. Put it first, or after a comma.")
    reader.advance()
    code = reader.take_phrase(type_words(reader.game.rules))
    if not (reader.done or reader.at("at", "=", *SEPARATORS)):
        raise reader.loose("`all` takes one type, or none. Put a comma after that.")
    return Everyone(code)


def _take_unlisted(reader: Reader) -> bool:
    take_count(reader)
    return bool(reader.take("needs"))


def _read_unlisted(reader: Reader) -> Unlisted:
    follows_a_shooter = reader.peek(-1).word not in ("", "f", "fire", "+", *SEPARATORS)
    count = take_count(reader)
    if count is None and follows_a_shooter:
        raise reader.loose("`needs` is for extra shots, and takes their count, as in `fire 3 needs 11`.")
    reader.advance()
    return Unlisted(reader.number("the total that it needs"), count or 1)


def _take_weapon(reader: Reader) -> Weapon | None:
    """Read one sort of an Ogre's weapons if it comes next, such as `2 missile`. `missile tank` is not one."""
    start = reader.position
    count = take_count(reader)
    part, length = reader.match(PART_WORDS)
    if not part or length < reader.match(type_words(reader.game.rules))[1] or reader.reach_of(take_named_unit):
        reader.position = start
        return None
    if part not in reader.game.rules.weapons:
        raise Refusal(f"An Ogre's {part} cannot intercept. Use main, secondary, missile or rack.")
    reader.position += length
    return str(part), count


def _read_weapons(reader: Reader, ogre: str) -> list[Weapon]:
    weapons: list[Weapon] = []
    while True:
        start = reader.position
        is_apart = reader.take_separator()
        is_also_a_type = reader.reach_of(take_counted)
        weapon = _take_weapon(reader)
        is_in_doubt = weapon and is_apart and is_also_a_type and not weapons
        meanings = f"{ogre}, and another Ogre's weapon", f"{ogre}'s weapon"
        if is_in_doubt and not reader.choose("whose weapon", start - 1, *meanings):
            weapon = None
        if weapon is None:
            reader.position = start
            return weapons
        weapons.append(weapon)


def _with_weapons(reader: Reader, unit: Unit) -> list[Named]:
    if reader.game.type_of(unit).kind != "ogre":
        return [Named(unit.name)]
    return [Named(unit.name, *weapon) for weapon in _read_weapons(reader, unit.name)] or [Named(unit.name)]


def _weapons_of_a_type(reader: Reader, force: Counted) -> list[Shooters]:
    if force.number > 1:
        raise reader.loose(f"Weapons are fired one Ogre at a time. Name each, as in `fire {force.code}-1 main`.")
    ogres = [unit for unit in reader.game.units.values() if unit.type == force.code and unit.alive]
    if ogres:
        return [*_with_weapons(reader, one_of(reader, force.start, ogres))]
    return [NewOgresWeapon(force.code, *weapon) for weapon in _read_weapons(reader, force.code)]


@SHOOTING.verb(
    "hold",
    {
        "hold": "Drops the next shot.",
        "hold gev1": "Drops that unit's shots. `fire gev1` brings them back.",
        "hold all": "Drops every queued shot. `hold all gev` drops only those of GEVs.",
    },
    words=_WEAPON_WORDS,
    completes=("units",),
)
def _hold(reader: Reader) -> Hold:
    if reader.done:
        return Hold()
    return Hold(tuple(holder for item in reader.list_of(_read_holders) for holder in item))


def _read_holders(reader: Reader) -> list[Named | Everyone]:
    if reader.at("all"):
        return [_read_everyone(reader)]
    return [*_with_weapons(reader, read_unit(reader))]
