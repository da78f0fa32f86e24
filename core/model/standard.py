"""Every figure of the standard rules. docs/rules.md says how sure each one is."""

from msgspec.structs import replace

from fizzle.core.model.parts import Part
from fizzle.core.model.tables import (
    Cover,
    FizzleTable,
    Fratricide,
    Movement,
    OgreType,
    PointsTable,
    Readings,
    Rules,
    SecondStage,
    Sizes,
    Tracking,
    UnitType,
    Weapon,
)

# fmt: off
_COMBAT = {
    #        1  2  3  4  5  6
    "1-2": "NE NE NE NE D X",
    "1-1": "NE NE D D X X",
    "2-1": "NE D D X X X",
    "3-1": "D D X X X X",
    "4-1": "D X X X X X",
}

_BLAST = {
    # At 1, 2, 3... hexes. Beyond the end of a row there is no effect.
    "D0":              "X X 4-1 2-1 1-1",
    "D1":              "X X 2-1 1-1 1-2",
    "D2":              "X 4-1 2-1 1-1",
    "D3":              "4-1 2-1 1-1",
    "infantry":        "X 2-1 1-1",
    "terrain":         "X X X 4-1 2-1 1-1",
    "route":           "2-1 1-2",
    "ogre":            "2-1 1-2",
    "small_building":  "2-1 1-2",
    "medium_building": "1-1",
    "large_building":  "1-2",
}

_UNITS = {
    #                      name                     kind     shots needs range defence row
    "hvy":        UnitType("Heavy Tank",            "armour",   1, 11,  2, 3, "D3"),
    "msl":        UnitType("Missile Tank",          "armour",   1, 11,  4, 2, "D2"),
    "lt":         UnitType("Light Tank",            "armour",   1, 12,  2, 2, "D2"),
    "shvy":       UnitType("Superheavy Tank",       "armour",   2, 11,  3, 5, "D3", submerges=True),
    "hwz":        UnitType("Howitzer",              "armour",   1, 11,  8, 1, "D1"),
    "mhwz":       UnitType("Mobile Howitzer",       "armour",   1, 11,  6, 2, "D2"),
    "lad":        UnitType("Light Artillery Drone", "armour",   1, 12,  8, 1, "D1"),
    "gev":        UnitType("GEV",                   "armour",   1, 12,  2, 2, "D0"),
    "lgev":       UnitType("Light GEV",             "armour",   1, 12,  2, 1, "D0"),
    "gevpc":      UnitType("GEV Personnel Carrier", "armour",   1, 12,  2, 2, "D0"),
    "inf":        UnitType("Infantry",              "infantry", 1, 11,  1, 1, "infantry", submerges=True),
    "mar":        UnitType("Marines",               "infantry", 1, 11,  1, 1, "infantry", submerges=True,
                           fights_underwater=True),
    "hwt":        UnitType("Heavy Weapons Team",    "infantry", 1, 11,  1, 1, "infantry", submerges=True),
    "ce":         UnitType("Combat Engineers",      "infantry", 1, 11,  1, 1, "infantry", submerges=True),
    "mce":        UnitType("Marine Engineers",      "infantry", 1, 11,  1, 1, "infantry", submerges=True,
                           fights_underwater=True),
    "mhwt":       UnitType("Marine Heavy Weapons Team", "infantry", 1, 11, 1, 1, "infantry", submerges=True,
                           fights_underwater=True),
    "laser":      UnitType("Laser",                 "building", 1,  9, 30, sp=20, laser="ground"),
    "tower":      UnitType("Laser Tower",           "building", 1,  9, 60, sp=20, laser="tower"),
    "mcrl":       UnitType("Missile Crawler",       "armour",   defence=2, row="D2"),
    "crl":        UnitType("Empty Missile Crawler", "armour",   defence=2, row="D2"),
    "cp":         UnitType("Command Post",          "post",     defence=0, row="D0"),
    "mcp":        UnitType("Mobile Command Post",   "post",     defence=0, row="D0"),
    "truck":      UnitType("Truck",                 "truck",    defence=0, row="D0"),
    "hovertruck": UnitType("Hovertruck",            "truck",    defence=0, row="D0"),
    "train":      UnitType("Train",                 "train",    defence=3, row="D3"),
    "hdrone":     UnitType("Heavy Drone",           "armour",   defence=3, row="D3"),
    "building":   UnitType("Building",              "building", sp=20),
}

_OGRES = {
    #                         name          main sec  ap msl rack int treads
    "mk1":           OgreType("Mark I",        1,  0,  4,  0,  0,  0, 18),
    "mk2":           OgreType("Mark II",       1,  2,  6,  0,  0,  0, 30),
    "mk3":           OgreType("Mark III",      1,  4,  8,  2,  0,  0, 45),
    "mk3b":          OgreType("Mark III-B",    2,  4,  8,  4,  0,  0, 48),
    "mk4":           OgreType("Mark IV",       1,  2,  8,  0,  3, 15, 56, move=4),
    "mk5":           OgreType("Mark V",        2,  6, 12,  6,  0,  0, 60),
    "mk6":           OgreType("Mark VI",       3,  6, 16,  6,  3, 12, 72),
    "fencer":        OgreType("Fencer",        0,  2,  8,  0,  4, 20, 48),
    "fencerb":       OgreType("Fencer-B",      2,  0,  8,  0,  4, 20, 48),
    "doppelsoldner": OgreType("Doppelsöldner", 2,  8, 12,  0,  6, 20, 60),
    "ninja":         OgreType("Ninja",         1,  2,  8,  2,  1,  4, 40, move=4),
    "vulcan":        OgreType("Vulcan",        0,  2,  6,  0,  0,  0, 48, arm=2, move=4),
}

_MOVES = {
    # Hexes a turn. A GEV has a second move.
    "hvy": (3, 0),   "msl": (2, 0),    "lt": (3, 0),    "shvy": (3, 0),  "hwz": (0, 0),   "mhwz": (1, 0),
    "lad": (0, 0),   "gev": (4, 3),    "lgev": (4, 3),  "gevpc": (3, 2), "inf": (2, 0),   "mar": (2, 0),
    "hwt": (2, 0),   "ce": (2, 0),     "laser": (0, 0), "tower": (0, 0), "mcrl": (1, 0),  "crl": (1, 0),
    "cp": (0, 0),    "mcp": (1, 0),    "truck": (4, 0), "train": (7, 0), "building": (0, 0),
    "hovertruck": (4, 3), "hdrone": (3, 0), "mce": (2, 0), "mhwt": (2, 0),
}

_POINTS = {
    # For infantry, the points of one squad. A type that is left out has its points set by the scenario.
    "hvy": 6,    "msl": 6,    "lt": 3,     "shvy": 12,  "hwz": 12,   "mhwz": 12,  "lad": 6,    "gev": 6,
    "lgev": 3,   "gevpc": 6,  "inf": 2,    "mar": 4,    "hwt": 4,    "ce": 4,     "mcrl": 18,  "crl": 6,
    "truck": 1,  "hovertruck": 2, "hdrone": 16, "mce": 6, "mhwt": 6,
    "mk1": 25,   "mk2": 50,   "mk3": 100,  "mk3b": 120, "mk4": 150,  "mk5": 150,  "mk6": 240,  "fencer": 130,
    "fencerb": 140, "doppelsoldner": 240, "ninja": 150, "vulcan": 150,
}
# fmt: on

STANDARD = Rules(
    readings=Readings(
        bonus_by_distance=True,
        craters_block_lasers=True,
        damage_cuts_routes=True,
        river_bridges=True,
        empty_racks_are_unarmed=True,
    ),
    fizzle=FizzleTable(
        start=3,
        near_miss=1,
        hit=5,
        early_from=6,
        modifier_step=5,
        failure_up_to=4,
        second_stage_up_to=7,
        reduced_up_to=11,
        reduced_distance_factor=2,
    ),
    fratricide=Fratricide(reduced=3, full=6),
    tracking=Tracking(from_hexes=(11, 16, 21), bonus=(1, 2, 3), offboard=3),
    combat=_COMBAT,
    blast=_BLAST,
    cover=Cover(forest=1, swamp=1, town=2, underwater=2, infantry_in_rubble=2),
    second_stage=SecondStage(
        strength=6,
        hex_defence=4,
        bridge_defence=8,
        spillover=3,
        truck_defence=1,
        post_defence_in_town=1,
        town=2,
        infantry_in_town=3,
        infantry_in_rough=2,
        marines_underwater=2,
    ),
    sizes=Sizes(
        squads_in_counter=3, points_a_roll=5, laser_silent_at=10, small_building_up_to=20, medium_building_up_to=50
    ),
    movement=Movement(infantry_and_ogres=1, light=2, heavy=2, mishap_up_to=2, small_crater_extra=1, road_bonus=1),
    weapons={
        Part.MAIN: Weapon(needs=10, range=3),
        Part.SECONDARY: Weapon(needs=10, range=2),
        Part.MISSILE: Weapon(needs=9, range=5),
        Part.RACK: Weapon(needs=9, range=5),
    },
    units={
        code: replace(unit, move=_MOVES[code][0], second_move=_MOVES[code][1], points=_POINTS.get(code, 0))
        for code, unit in _UNITS.items()
    },
    ogres={code: replace(ogre, points=_POINTS[code]) for code, ogre in _OGRES.items()},
    points=PointsTable(town=0, main=8, secondary=4, ap=1, missile=1, rack=4, internal=1, arm=4, treads=1),
)
"""The rules that a new game starts with."""
