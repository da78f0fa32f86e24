"""The rules typed a second time, apart from the product, for the tests to check it against."""

from collections import deque

N = None
COMBAT = {
    "1-2": ["NE", "NE", "NE", "NE", "D", "X"],
    "1-1": ["NE", "NE", "D", "D", "X", "X"],
    "2-1": ["NE", "D", "D", "X", "X", "X"],
    "3-1": ["D", "D", "X", "X", "X", "X"],
    "4-1": ["D", "X", "X", "X", "X", "X"],
}
BLAST = {
    "D0": ["X", "X", "4-1", "2-1", "1-1", N],
    "D1": ["X", "X", "2-1", "1-1", "1-2", N],
    "D2": ["X", "4-1", "2-1", "1-1", N, N],
    "D3": ["4-1", "2-1", "1-1", N, N, N],
    "infantry": ["X", "2-1", "1-1", N, N, N],
    "terrain": ["X", "X", "X", "4-1", "2-1", "1-1"],
    "hard": ["2-1", "1-2", N, N, N, N],
    "21-50": ["1-1", N, N, N, N, N],
    "over 50": ["1-2", N, N, N, N, N],
}
# type: shots, needs, range, defence, blast row
UNITS = {
    "hvy": (1, 11, 2, 3, "D3"),
    "msl": (1, 11, 4, 2, "D2"),
    "lt": (1, 12, 2, 2, "D2"),
    "shvy": (2, 11, 3, 5, "D3"),
    "hwz": (1, 11, 8, 1, "D1"),
    "mhwz": (1, 11, 6, 2, "D2"),
    "lad": (1, 12, 8, 1, "D1"),
    "gev": (1, 12, 2, 2, "D0"),
    "lgev": (1, 12, 2, 1, "D0"),
    "gevpc": (1, 12, 2, 2, "D0"),
    **dict.fromkeys(["inf", "mar", "hwt", "ce", "mce", "mhwt"], (1, 11, 1, 1, "infantry")),
    "laser": (1, 9, 30, N, "hard"),
    "tower": (1, 9, 60, N, "hard"),
    **dict.fromkeys(["mcrl", "crl"], (0, N, N, 2, "D2")),
    "hdrone": (0, N, N, 3, "D3"),
    **dict.fromkeys(["cp", "mcp", "truck", "hovertruck"], (0, N, N, 0, "D0")),
    "train": (0, N, N, 3, "D3"),
    "building": (0, N, N, N, "hard"),
}
ARMED = [code for code, figures in UNITS.items() if figures[0]]
OGRE_COLUMNS = ["main", "secondary", "ap", "missile", "rack", "internal", "treads"]
OGRES = {
    "mk1": [1, 0, 4, 0, 0, 0, 18],
    "mk2": [1, 2, 6, 0, 0, 0, 30],
    "mk3": [1, 4, 8, 2, 0, 0, 45],
    "mk3b": [2, 4, 8, 4, 0, 0, 48],
    "mk4": [1, 2, 8, 0, 3, 15, 56],
    "mk5": [2, 6, 12, 6, 0, 0, 60],
    "mk6": [3, 6, 16, 6, 3, 12, 72],
    "fencer": [0, 2, 8, 0, 4, 20, 48],
    "fencerb": [2, 0, 8, 0, 4, 20, 48],
    "doppelsoldner": [2, 8, 12, 0, 6, 20, 60],
    "ninja": [1, 2, 8, 2, 1, 4, 40],
    "vulcan": [0, 2, 6, 0, 0, 0, 48],
}
ARMS = {"vulcan": 2}
READINGS = [
    "bonus_by_distance",
    "craters_block_lasers",
    "damage_cuts_routes",
    "river_bridges",
    "empty_racks_are_unarmed",
]
# By whether `river_bridges` is on: strength 6 against a defence of 8, or of 4.
SECOND_STAGE_ON_A_BRIDGE = {True: "1-2", False: "1-1"}
OGRE_WEAPONS = {"main": (10, 3), "secondary": (10, 2), "missile": (9, 5), "rack": (9, 5)}
TERRAINS = ["clear", "forest", "town", "swamp", "water", "rubble", "crater", "small-crater"]


def bonus(distance):
    return sum(distance > limit for limit in (10, 15, 20))


def blocks_lasers(terrain, craters_block):
    return terrain in ("forest", "swamp", "town", "rubble", "small-crater") or (terrain == "crater" and craters_block)


def outcome(number, three_dice, two_dice):
    result = two_dice - number // 5
    if three_dice > number or result == 12:
        return "full"
    return "failure" if result <= 4 else "second_stage" if result <= 7 else "reduced"


def cell(row, distance):
    return "X" if distance == 0 else BLAST[row][distance - 1] if distance <= 6 else None


def cover(code, terrain, bridge=False):
    infantry = code in UNITS and UNITS[code][4] == "infantry"
    if terrain == "water":
        return 2 if (infantry or code == "shvy" or code in OGRES) and not bridge else 0
    if terrain in ("rubble", "small-crater"):
        return 2 if infantry else 0
    return {"forest": 1, "swamp": 1, "town": 2}.get(terrain, 0)


def neighbours(hex_, odd_lower):
    column, row = int(hex_[:2]), int(hex_[2:])
    beside = (row, row + 1) if (column % 2 == 1) == odd_lower else (row - 1, row)
    cells = [(column, row - 1), (column, row + 1), *((column + side, each) for side in (-1, 1) for each in beside)]
    return [f"{c:02}{r:02}" for c, r in cells if 0 < c < 100 and 0 < r < 100]


def walk(start, end, odd_lower):
    """The distance, found by stepping from hex to hex."""
    steps, frontier = {start: 0}, deque([start])
    while end not in steps:
        here = frontier.popleft()
        for hex_ in neighbours(here, odd_lower):
            if hex_ not in steps:
                steps[hex_] = steps[here] + 1
                frontier.append(hex_)
    return steps[end]


# type: the hexes of each of its moves in a turn
MOVES = {
    **dict.fromkeys(["hwz", "lad", "cp", "laser", "tower", "building"], ()),
    **dict.fromkeys(["mhwz", "mcrl", "crl", "mcp"], (1,)),
    **dict.fromkeys(["msl", "inf", "mar", "hwt", "ce", "mce", "mhwt"], (2,)),
    "hdrone": (3,),
    **dict.fromkeys(["hvy", "lt", "shvy"], (3,)),
    **dict.fromkeys(["gev", "lgev", "hovertruck"], (4, 3)),
    "gevpc": (3, 2),
    "truck": (4,),
}
FAST_OGRES = ("mk4", "ninja", "vulcan")


class Counters:
    """Recovery as it is done at the table, one turn at a time and with no arithmetic.

    A disabled counter lies face down. As its side's turn ends it gets a marker, and as that side's next turn begins,
    each marked counter is turned up.
    """

    def __init__(self, order):
        self.order, self.to_play = list(order), list(order[1:])
        self.turn, self.round, self.side = 1, 1, order[0]
        self.face_down, self.marked = {}, set()

    def disable(self, name, side):
        self.face_down[name] = side

    def pass_the_turn(self):
        self.marked |= {name for name, side in self.face_down.items() if side == self.side}
        if not self.to_play:
            self.to_play, self.round = list(self.order), self.round + 1
        self.side, self.turn = self.to_play.pop(0), self.turn + 1
        for name in [name for name in self.marked if self.face_down[name] == self.side]:
            self.marked.remove(name)
            del self.face_down[name]

    def join(self, side):
        self.order.append(side)
        self.to_play.append(side)


# Infantry's are for a squad. Any other type's are by scenario.
POINTS = {
    "hvy": 6,
    "msl": 6,
    "lt": 3,
    "shvy": 12,
    "hwz": 12,
    "mhwz": 12,
    "lad": 6,
    "gev": 6,
    "lgev": 3,
    "gevpc": 6,
    "mcrl": 18,
    "crl": 6,
    "inf": 2,
    "mar": 4,
    "hwt": 4,
    "ce": 4,
    "truck": 1,
    "hovertruck": 2,
    "hdrone": 16,
    "mce": 6,
    "mhwt": 6,
    "mk1": 25,
    "mk2": 50,
    "mk3": 100,
    "mk3b": 120,
    "fencer": 130,
    "fencerb": 140,
    "mk4": 150,
    "mk5": 150,
    "ninja": 150,
    "vulcan": 150,
    "mk6": 240,
    "doppelsoldner": 240,
}
PART_POINTS = {"main": 8, "secondary": 4, "ap": 1, "missile": 1, "internal": 1, "rack": 4, "arm": 4, "treads": 1}
