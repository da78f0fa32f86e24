"""The shape of the rule tables, and the values that each figure may take.

The docstrings of the sections head them in a printed house-rules file.
"""

from collections.abc import Set
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct, convert, to_builtins
from msgspec.structs import replace

from fizzle.core.model.parts import Part

Figure = Annotated[int, Meta(ge=0, le=99)]
Positive = Annotated[int, Meta(ge=1, le=99)]
Needs = Annotated[int, Meta(ge=2, le=20)]
LargeFigure = Annotated[int, Meta(ge=0, le=999)]
MOST_POINTS = 9999
Points = Annotated[int, Meta(ge=0, le=MOST_POINTS)]

Kind = Literal["armour", "infantry", "truck", "post", "train", "building", "ogre", "weapon"]
VULCAN = "vulcan"
LOOSE_MISSILE = "ogre-missile"
_LOOSE_WEAPONS = (
    (Part.MAIN.value, "Main Battery", Part.MAIN),
    (Part.SECONDARY.value, "Secondary Battery", Part.SECONDARY),
    (LOOSE_MISSILE, "Ogre Missile", Part.MISSILE),
)
"""The code, name and part of each weapon that can join the roster without its Ogre."""

Changes = dict[str, Any]
"""Part of a house-rules file: nested tables that hold only the figures to change."""

Row = TypeVar("Row")


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of every table in the rules: immutable, and refusing unknown keys."""


class Readings(Section, frozen=True):
    """Rules that some rulebooks have otherwise. `false` switches one off."""

    bonus_by_distance: bool
    craters_block_lasers: bool
    damage_cuts_routes: bool
    river_bridges: bool
    empty_racks_are_unarmed: bool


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
    laser_silent_at: LargeFigure
    small_building_up_to: LargeFigure
    medium_building_up_to: LargeFigure


class Movement(Section, frozen=True):
    """Movement points to enter rubble, what a small crater adds, and the hexes that a road adds. Never enforced."""

    infantry_and_ogres: Positive
    light: Positive
    heavy: Positive
    mishap_up_to: Annotated[int, Meta(ge=1, le=6)]
    small_crater_extra: Figure
    road_bonus: Figure = 1


class PointsTable(Section, frozen=True):
    """The victory points of a town hex, and of one of each part of an Ogre. Each type has its own `points`."""

    town: Points
    main: Points
    secondary: Points
    ap: Points
    missile: Points
    rack: Points
    internal: Points
    arm: Points
    treads: Points


class Weapon(Section, frozen=True):
    """One of an Ogre's weapons: the roll that it needs to hit a missile, and its range."""

    needs: Needs
    range: Figure


class UnitType(Section, frozen=True):
    """The figures that all units of one type share, for shooting at missiles, taking damage and moving."""

    name: str
    kind: Kind
    shots: Figure = 0
    needs: Needs = 12
    range: Figure = 0
    defence: Figure = 0
    row: str = ""
    sp: LargeFigure = 0
    submerges: bool = False
    fights_underwater: bool = False
    laser: Literal["", "ground", "tower"] = ""
    move: Figure = 3
    second_move: Figure = 0
    points: Points = 0


class OgreType(Section, frozen=True):
    """A model of Ogre, and how many of each part it starts with."""

    name: str
    main: Figure
    secondary: Figure
    ap: Figure
    missile: Figure
    rack: Figure
    internal: Figure
    treads: LargeFigure
    arm: Figure = 0
    move: Figure = 3
    points: Points = 0


class Rules(Section, frozen=True, dict=True):
    """All the tables that a game is played by, with any house rules applied."""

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
    points: PointsTable
    weapons: dict[str, Weapon]
    units: dict[str, UnitType]
    ogres: dict[str, OgreType]

    @cached_property
    def types(self) -> dict[str, UnitType]:
        types = dict(self.units)
        for code, ogre in self.ogres.items():
            types[code] = UnitType(ogre.name, "ogre", row="ogre", submerges=True, points=ogre.points)
        for code, name, part in _LOOSE_WEAPONS:
            weapon = self.weapons[part]
            points = getattr(self.points, part)
            types[code] = UnitType(name, "weapon", 1, weapon.needs, weapon.range, row="ogre", points=points)
        return types

    def as_tables(self) -> Changes:
        tables: Changes = to_builtins(self)
        return tables

    def only_types(self, codes: Set[str]) -> "Rules":
        """Return these rules with only the given unit and Ogre types.

        It keeps work on a few types from growing with the number of them all.
        """
        return replace(self, units=_only(self.units, codes), ogres=_only(self.ogres, codes))

    def added_since(self, old: "Rules") -> "Rules | None":
        units = _added(old.units, self.units)
        ogres = _added(old.ogres, self.ogres)
        if units is None or ogres is None:
            return None
        return replace(self, units=units, ogres=ogres)

    def with_changes(self, changes: Changes) -> "Rules":
        changed = convert(_merged(self.only_types(types_in(changes)).as_tables(), changes), Rules)
        ogres = self.ogres | changed.ogres
        if VULCAN not in changes.get("ogres", {}) and _vulcan_gives_way(ogres.get(VULCAN), changed):
            del ogres[VULCAN]
        return replace(changed, units=self.units | changed.units, ogres=ogres)


def types_in(changes: Changes) -> set[str]:
    codes: set[str] = set()
    for table in (changes.get("units"), changes.get("ogres")):
        if isinstance(table, dict):
            codes.update(table)
    return codes


def _only(table: dict[str, Row], codes: Set[str]) -> dict[str, Row]:
    if len(codes) <= 1:  # There is no order to keep, so a long table need not be walked.
        return {code: table[code] for code in codes if code in table}
    return {code: row for code, row in table.items() if code in codes}


def _added(old: dict[str, Row], new: dict[str, Row]) -> dict[str, Row] | None:
    codes = list(new)
    rows = list(new.values())
    if codes[: len(old)] != list(old) or rows[: len(old)] != list(old.values()):
        return None
    return {code: new[code] for code in codes[len(old) :]}


def _vulcan_gives_way(vulcan: OgreType | None, rules: Rules) -> bool:
    """Whether the standard Vulcan must be left out, because a house-ruled type has its name.

    Release 1.0 had no Vulcan and no arms, so its games were free to use the word.
    """
    if not (vulcan and vulcan.arm):
        return False
    names = (each.name.casefold() for code, each in rules.types.items() if code != VULCAN)
    return VULCAN in rules.units or VULCAN in names


def _merged(tables: Changes, changes: Changes) -> Changes:
    merged = dict(tables)
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(tables.get(key), dict):
            merged[key] = _merged(tables[key], value)
        else:
            merged[key] = value
    return merged
