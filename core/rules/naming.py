"""Units as the players see them: by type and position, with the short name that a line takes beside it."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from math import ceil

from fizzle.core.model.game import Game
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import EMPTY_CRAWLER, LOADED_CRAWLER, Unit
from fizzle.core.model.tables import UnitType
from fizzle.core.model.warheads import Attack, Gun, Shot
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
    made_up_for = re.escape(unit.type)
    if unit.type == EMPTY_CRAWLER:  # It keeps the name that it had when it was loaded.
        made_up_for += f"|{LOADED_CRAWLER}"
    return not re.fullmatch(rf"({made_up_for})-?\d+", unit.name)


def unit_label(game: Game, unit: Unit, where: str = "", part: str = "") -> str:
    """Name a unit for a list or the start of a line: "Light Tank in 1009 (lt1)", or "Thor in 1009".

    `where` is used for a unit that has no hex, as in "GEV in forest at 3 (gev4)". `part` names one of its parts
    instead, as in "Thor's treads in 1009".
    """
    if unit.hex:
        where = f"in {unit.hex}"
    label = game.type_of(unit).name
    short_name = f"({unit.name})"
    if has_own_name(unit):
        label = unit.name
        short_name = ""
    if part:
        label += f"'s {part}"
    return " ".join(filter(None, [label, where, short_name]))


def the_unit(game: Game, unit: Unit, where: str = "") -> str:
    """Name a unit inside a sentence: "the Light Tank in 1009 (lt1)", or "Thor in 1009"."""
    return _article(unit) + unit_label(game, unit, where)


def _article(unit: Unit) -> str:
    if has_own_name(unit):
        return ""
    return "the "


def unit_labels(game: Game, units: Iterable[tuple[Unit, str]]) -> list[str]:
    """Return labels for units, with one for like units that stand together: "2 GEVs at 3 (gev1, gev2)".

    Each unit comes with words for where it stands, such as "at 3", which are used if it has no hex.
    """
    groups: dict[tuple[str, str], list[Unit]] = {}
    for unit, where in units:
        if unit.hex:
            where = f"in {unit.hex}"
        kind = unit.type
        if has_own_name(unit):
            kind = unit.name
        groups.setdefault((kind, where), []).append(unit)
    labels = []
    for (_, where), group in groups.items():
        if len(group) == 1:
            labels.append(unit_label(game, group[0], where))
        else:
            counters = f"{counts_by_type(game, group)} {where}".rstrip()
            labels.append(f"{counters} ({', '.join(unit.name for unit in group)})")
    return labels


def gun_label(game: Game, gun: Gun | None) -> str:
    """Name a shooter for the start of a line, as in "Thor's main battery in 1009". None is an extra shot."""
    if gun is None:
        return "Extra shot"
    return unit_label(game, game.unit(gun.unit), part=PART_NAMES.get(gun.part or "", ""))


def the_gun(game: Game, gun: Gun | None) -> str:
    """Name a shooter inside a sentence, as in "the Mark V's main battery in 1009 (mk5-1)"."""
    if gun is None:
        return "an extra shot"
    return _article(game.unit(gun.unit)) + gun_label(game, gun)


def place_in_blast(attack: Attack) -> str:
    if attack.unit and attack.ground.terrain != "clear":
        return f"in {spoken(attack.ground.terrain)} at {attack.distance}"
    return f"at {attack.distance}"


def target_label(game: Game, attack: Attack, *, placed: bool = True) -> str:
    """Name the target of an attack: "GEV in forest at 3 (gev4)", "Thor's treads in 1009" or "town in 0712".

    Without `placed`, a target with no hex is not given its distance, for a line whose working gives that.
    """
    where = ""
    if placed:
        where = place_in_blast(attack)
    if not attack.unit:
        if attack.hex:
            where = f"in {attack.hex}"
        return f"{attack.target.removesuffix(f' {attack.hex}')} {where}".rstrip()
    part = ""
    if attack.part == Part.TREADS:
        part = "treads"
    elif attack.part and attack.part != "sp":
        part = plural(PART_NAMES[attack.part])
    return unit_label(game, game.unit(attack.unit), where, part)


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
    return listed([*_counts(game, numbers), *named], most=40)


def shooters_by_type(game: Game, shots: Iterable[Shot]) -> str:
    """Count those who take these shots, in their order, as in "2 GEVs, Thor's missile ×2, 3 squads of Infantry"."""
    names = []
    for code, run in groupby(shots, key=lambda shot: _type_to_count(game, shot.gun)):
        guns = Counter(shot.gun for shot in run)
        if code is None:
            names += [gun_label(game, gun) + _times(n) if gun else counted(n, "extra shot") for gun, n in guns.items()]
            continue
        unit_type = game.rules.types[code]
        number = len(guns)
        if unit_type.kind == "infantry":
            number = ceil(guns.total() / unit_type.shots)
        names.append(count_of_type(unit_type, number))
    return listed(names, most=20)


def _type_to_count(game: Game, gun: Gun | None) -> str | None:
    if gun is None or gun.part or has_own_name(game.unit(gun.unit)):
        return None
    return game.unit(gun.unit).type


def _times(count: int) -> str:
    if count == 1:
        return ""
    return f" ×{count}"


def _counts(game: Game, numbers: Counter[str]) -> list[str]:
    return [count_of_type(game.rules.types[code], number) for code, number in numbers.items()]
