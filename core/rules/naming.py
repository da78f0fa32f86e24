"""Units as the players see them: by type and position, with the short name that a line takes beside it."""

import re
from collections import Counter
from collections.abc import Iterable

from fizzle.core.model.game import Game
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import Unit
from fizzle.core.model.tables import UnitType
from fizzle.core.model.warheads import Attack, Gun
from fizzle.core.wording import counted, listed, plural, spoken

PART_NAMES: dict[str, str] = {
    Part.MAIN: "main battery",
    Part.SECONDARY: "secondary battery",
    Part.AP: "AP gun",
    Part.MISSILE: "missile",
    Part.RACK: "missile rack",
    Part.INTERNAL: "internal missile",
    Part.ARM: "arm",
    Part.TREADS: "tread unit",
    "squads": "squad",
    "sp": "SP",
}


def has_own_name(unit: Unit) -> bool:
    """Whether the referee named the unit. Otherwise it has a short name that Fizzle made up, such as `gev4`."""
    return not re.fullmatch(rf"{re.escape(unit.type)}-?\d+", unit.name)


def unit_label(game: Game, unit: Unit, where: str = "") -> str:
    """Name a unit for a list or the start of a line: "Light Tank in 1009 (lt1)", or "Thor in 1009".

    `where` is used for a unit that has no hex, as in "GEV in forest at 3 (gev4)".
    """
    if unit.hex:
        where = f"in {unit.hex}"
    if has_own_name(unit):
        return f"{unit.name} {where}".rstrip()
    counter = f"{game.type_of(unit).name} {where}".rstrip()
    return f"{counter} ({unit.name})"


def the_unit(game: Game, unit: Unit, where: str = "") -> str:
    """Name a unit inside a sentence: "the Light Tank in 1009 (lt1)", or "Thor in 1009"."""
    return _article(unit) + unit_label(game, unit, where)


def _article(unit: Unit) -> str:
    if has_own_name(unit):
        return ""
    return "the "


def gun_label(game: Game, gun: Gun | None) -> str:
    """Name a shooter for the start of a line, as in "Thor in 1009, main battery". None is an extra shot."""
    if gun is None:
        return "Extra shot"
    label = unit_label(game, game.unit(gun.unit))
    if gun.part:
        return f"{label}, {PART_NAMES[gun.part]}"
    return label


def the_gun(game: Game, gun: Gun | None) -> str:
    """Name a shooter inside a sentence, as in "the Mark V in 1009 (mk5-1), main battery"."""
    if gun is None:
        return "an extra shot"
    return _article(game.unit(gun.unit)) + gun_label(game, gun)


def place_in_blast(attack: Attack) -> str:
    """Say where a target with no hex stands, as in "in forest at 3"."""
    if attack.unit and attack.ground.terrain != "clear":
        return f"in {spoken(attack.ground.terrain)} at {attack.distance}"
    return f"at {attack.distance}"


def target_label(game: Game, attack: Attack, *, placed: bool = True) -> str:
    """Name the target of an attack: "GEV in forest at 3 (gev4)", "Thor in 1009, treads" or "town in 0712".

    Without `placed`, a target with no hex is not given its distance, for a line whose working gives that.
    """
    where = ""
    if placed:
        where = place_in_blast(attack)
    if not attack.unit:
        if attack.hex:
            where = f"in {attack.hex}"
        return f"{attack.target.removesuffix(f' {attack.hex}')} {where}".rstrip()
    label = unit_label(game, game.unit(attack.unit), where)
    if attack.part == Part.TREADS:
        return f"{label}, treads"
    if attack.part and attack.part != "sp":
        return f"{label}, {plural(PART_NAMES[attack.part])}"
    return label


def the_target(game: Game, attack: Attack) -> str:
    """Name the target of an attack inside a sentence, as in "the GEV in forest at 3 (gev4)"."""
    if attack.unit:
        return _article(game.unit(attack.unit)) + target_label(game, attack)
    return f"the {target_label(game, attack)}"


def count_of_type(unit_type: UnitType, number: int) -> str:
    """Count units of one type, as in "5 GEVs". Infantry are counted in squads, as in "3 squads of Marines"."""
    if unit_type.kind == "infantry" and not unit_type.name.endswith("Team"):
        return f"{counted(number, 'squad')} of {unit_type.name}"
    return counted(number, unit_type.name)


def counts_by_type(game: Game, units: Iterable[Unit]) -> str:
    """Count units by their types, as in "5 GEVs, 1 Howitzer, Thor". A unit with a name of its own is named."""
    numbers: Counter[str] = Counter()
    named = []
    for unit in units:
        if has_own_name(unit):
            named.append(unit.name)
        else:
            numbers[unit.type] += unit.strength.get("squads") or 1
    return listed([*(count_of_type(game.rules.types[code], number) for code, number in numbers.items()), *named])
