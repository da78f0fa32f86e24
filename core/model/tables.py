"""The shape of the rule tables, and the values that each figure may take.

The docstrings of the sections head them in a printed house-rules file.
"""

from collections.abc import Set
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct, convert, to_builtins
from msgspec.structs import replace

Figure = Annotated[int, Meta(ge=0, le=99)]
Positive = Annotated[int, Meta(ge=1, le=99)]
Needs = Annotated[int, Meta(ge=2, le=20)]
Points = Annotated[int, Meta(ge=0, le=999)]

Kind = Literal["armour", "infantry", "truck", "post", "train", "building", "ogre", "weapon"]
VULCAN = "vulcan"
LOOSE_MISSILE = "ogre-missile"

Changes = dict[str, Any]
"""Part of a house-rules file: nested tables that hold only the figures to change."""

Row = TypeVar("Row")


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Readings(Section, frozen=True):
    """Rules that release 1.0 read otherwise. `false` gives its reading."""

    bonus_by_distance: bool
    craters_block_lasers: bool
    damage_cuts_routes: bool
    river_bridges: bool
    empty_racks_are_unarmed: bool

    @property
    def switched_off(self) -> list[str]:
        return [name for name in self.__struct_fields__ if not getattr(self, name)]


class FizzleTable(Section, frozen=True):
    """The fizzle number and what raises it; the 1d6 that detonates a hit missile; the 2d6 effects."""

    start: Figure
    near_miss: Figure
    hit: Figure
    early_from: Annotated[int, Meta(ge=1, le=7)]
    modifier_step: Positive
    failure_up_to: Figure
    second_stage_up_to: Figure
    reduced_up_to: Figure
    reduced_distance_factor: Positive


class Fratricide(Section, frozen=True):
    """The fratricide radius of each blast, in hexes."""

    reduced: Figure
    full: Figure


class Tracking(Section, frozen=True):
    """The tracking bonus, and the distance from the launch hex at which each one applies."""

    from_hexes: tuple[Positive, ...]
    bonus: tuple[Figure, ...]
    offboard: Figure


class Cover(Section, frozen=True):
    """Hexes added to the distance from a blast."""

    forest: Figure
    swamp: Figure
    town: Figure
    underwater: Figure
    infantry_in_rubble: Figure


class SecondStage(Section, frozen=True):
    """The attack on the hex, the spillover on units in it, and what multiplies their defence."""

    strength: Positive
    hex_defence: Positive
    bridge_defence: Positive
    spillover: Positive
    truck_defence: Positive
    post_defence_in_town: Positive
    town: Positive
    infantry_in_town: Positive
    infantry_in_rough: Positive
    marines_underwater: Positive


class Sizes(Section, frozen=True):
    """Squads in a counter, treads or SP at stake in a roll, and the SP that decide a building's row."""

    squads_in_counter: Positive
    points_a_roll: Positive
    laser_silent_at: Points
    small_building_up_to: Points
    medium_building_up_to: Points


class Movement(Section, frozen=True):
    """Movement points to enter rubble, and what a small crater adds. Shown, never enforced."""

    infantry_and_ogres: Positive
    light: Positive
    heavy: Positive
    mishap_up_to: Annotated[int, Meta(ge=1, le=6)]
    small_crater_extra: Figure


class Weapon(Section, frozen=True):
    needs: Needs
    range: Figure


class UnitType(Section, frozen=True):
    name: str
    kind: Kind
    shots: Figure = 0
    needs: Needs = 12
    range: Figure = 0
    defence: Figure = 0
    row: str = ""
    sp: Points = 0
    submerges: bool = False
    fights_underwater: bool = False
    laser: Literal["", "ground", "tower"] = ""


class OgreType(Section, frozen=True):
    name: str
    main: Figure
    secondary: Figure
    ap: Figure
    missile: Figure
    rack: Figure
    internal: Figure
    treads: Points
    arm: Figure = 0


class Rules(Section, frozen=True, dict=True):
    readings: Readings
    fizzle: FizzleTable
    fratricide: Fratricide
    tracking: Tracking
    combat: dict[str, str]
    blast: dict[str, str]
    cover: Cover
    second_stage: SecondStage
    sizes: Sizes
    movement: Movement
    weapons: dict[str, Weapon]
    units: dict[str, UnitType]
    ogres: dict[str, OgreType]

    @cached_property
    def types(self) -> dict[str, UnitType]:
        """Everything that a roster row can be: units, Ogres, and weapons of an Ogre that is not listed."""
        ogres = {code: UnitType(ogre.name, "ogre", row="ogre", submerges=True) for code, ogre in self.ogres.items()}
        loose = {
            code: UnitType(name, "weapon", 1, self.weapons[part].needs, self.weapons[part].range, row="ogre")
            for code, name, part in (
                ("main", "Main Battery", "main"),
                ("secondary", "Secondary Battery", "secondary"),
                (LOOSE_MISSILE, "Ogre Missile", "missile"),
            )
        }
        return self.units | ogres | loose

    def as_tables(self) -> Changes:
        tables: Changes = to_builtins(self)
        return tables

    def only_types(self, codes: Set[str]) -> "Rules":
        """Without the other units and Ogres, so that work on a few does not grow with the number of them all."""
        return replace(self, units=_only(self.units, codes), ogres=_only(self.ogres, codes))

    def added_since(self, old: "Rules") -> "Rules | None":
        """With only the new types, provided that the old ones are all as they were."""
        units, ogres = _added(old.units, self.units), _added(old.ogres, self.ogres)
        return None if units is None or ogres is None else replace(self, units=units, ogres=ogres)

    def with_changes(self, changes: Changes) -> "Rules":
        changed = convert(_merged(self.only_types(types_in(changes)).as_tables(), changes), Rules)
        ogres = self.ogres | changed.ogres
        if VULCAN not in changes.get("ogres", {}) and _vulcan_gives_way(ogres.get(VULCAN), changed):
            del ogres[VULCAN]
        return replace(changed, units=self.units | changed.units, ogres=ogres)


def types_in(changes: Changes) -> set[str]:
    tables = (changes.get("units"), changes.get("ogres"))
    return {code for table in tables if isinstance(table, dict) for code in table}


def _only(table: dict[str, Row], codes: Set[str]) -> dict[str, Row]:
    in_order = table if len(codes) > 1 else codes
    return {code: table[code] for code in in_order if code in codes and code in table}


def _added(old: dict[str, Row], new: dict[str, Row]) -> dict[str, Row] | None:
    codes, rows = list(new), list(new.values())
    if codes[: len(old)] != list(old) or rows[: len(old)] != list(old.values()):
        return None
    return {code: new[code] for code in codes[len(old) :]}


def _vulcan_gives_way(vulcan: OgreType | None, rules: Rules) -> bool:
    """Release 1.0 had no Vulcan and no arms, so a house-ruled type that is called so keeps the word."""
    if not (vulcan and vulcan.arm):
        return False
    names = (each.name.casefold() for code, each in rules.types.items() if code != VULCAN)
    return VULCAN in rules.units or VULCAN in names


def _merged(tables: Changes, changes: Changes) -> Changes:
    merged = dict(tables)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(tables.get(key), dict)
        merged[key] = _merged(tables[key], value) if both_tables else value
    return merged
