"""The true table of a seeded evening, and the rulings on it. It knows nothing of the product."""

from dataclasses import dataclass, field
from functools import cache
from random import Random

from support import rulebook

SIDES = ("red", "blue")
FORCE = "gev gev gev gev hvy hvy hvy msl msl lt lt inf inf inf inf hwz mcrl mcrl"
FORCES = {"red": f"{FORCE} mk3 mcrl", "blue": f"{FORCE} mk5 cp"}
FIXED = ("hwz", "cp")
HEXES = [f"{column:02}{row:02}" for column in range(1, 24) for row in range(1, 23 + column % 2)]
ON_THE_MAP = set(HEXES)
ZONES = {"full": 6, "reduced": 3}


@cache
def neighbours(hex_):
    return [each for each in rulebook.neighbours(hex_, False) if each in ON_THE_MAP]


@cache
def distances(start):
    steps, frontier = {start: 0}, [start]
    for here in frontier:
        for hex_ in neighbours(here):
            if hex_ not in steps:
                steps[hex_] = steps[here] + 1
                frontier.append(hex_)
    return steps


def straight_line(start, end):
    def centre(hex_):
        return int(hex_[:2]), 2 * int(hex_[2:]) + (int(hex_[:2]) + 1) % 2

    def off_the_line(hex_):
        (ax, ay), (bx, by), (x, y) = centre(start), centre(end), centre(hex_)
        return abs((bx - ax) * (y - ay) - (by - ay) * (x - ax)), hex_

    route, away = [start], distances(end)
    while route[-1] != end:
        route.append(min((each for each in neighbours(route[-1]) if away[each] < away[route[-1]]), key=off_the_line))
    return route[1:]


def new_parts(code):
    if code not in rulebook.OGRES:
        return {}
    return {part: number for part, number in zip(rulebook.OGRE_COLUMNS, rulebook.OGRES[code], strict=True) if number}


@dataclass
class Piece:
    number: int
    """Only for seeding its dice. The referee never types it."""
    side: str
    code: str
    hex: str
    squads: int = 1
    state: str = "ready"
    parts: dict = field(default_factory=dict)
    has_moved: bool = False


@dataclass
class Shot:
    piece: Piece
    part: str | None
    needs: int
    places: list
    """How far the missile may have flown: wherever it is in range with the best tracking bonus."""


@dataclass
class Attack:
    """One die, or one result that needs none. `what` is a piece's type, or town, forest or road."""

    what: str
    hex: str
    distance: int
    odds: str
    piece: Piece | None = None
    part: str | None = None
    index: int = 0
    face: int | None = None


def unit_odds(piece, outcome, distance, terrain):
    """The odds on a piece in that terrain, or "X", or None if it is safe."""
    if outcome == "second_stage":
        return None if distance or piece.parts else spillover(piece, terrain)
    if distance == 0:
        return "X"
    row = "hard" if piece.parts else rulebook.UNITS[piece.code][4]
    return rulebook.cell(row, distance * (2 if outcome == "reduced" else 1) + rulebook.cover(piece.code, terrain))


def spillover(piece, terrain):
    if piece.code == "cp":
        return "3-1" if terrain == "town" else "X"
    defence = rulebook.UNITS[piece.code][3] * (2 if terrain == "town" else 1)
    if piece.code == "inf":
        defence = piece.squads * {"clear": 1, "town": 3}.get(terrain, 2)
    return f"{3 // defence}-1" if defence <= 3 else "1-2" if defence <= 6 else None


class TrueTable:
    def __init__(self, seed):
        self.random = random = Random(seed)
        self.turns, self.pieces, self.zones = rulebook.Counters(SIDES), [], []
        self.terrain, self.damaged = dict.fromkeys(HEXES, "clear"), set()
        for kind, patches in (("forest", 7), ("swamp", 3), ("town", 4)):
            for centre in random.sample(HEXES, patches):
                self.terrain |= dict.fromkeys([centre, *random.sample(neighbours(centre), 2)], kind)
        self.roads = set(straight_line(f"03{random.randint(6, 17):02}", f"21{random.randint(6, 17):02}"))
        for side in SIDES:
            for code in FORCES[side].split():
                self.arrive(side, code, range(1, 5) if code in ("mcrl", "cp") else range(4, 11))

    @property
    def living(self):
        return [piece for piece in self.pieces if piece.state != "destroyed"]

    def is_open(self, hex_, side, code):
        """Enemies never share a hex, and nor do two infantry counters, or two counters that cannot move."""
        alone = ("inf", *FIXED, "mcrl")
        there = (piece for piece in self.living if piece.hex == hex_)
        return self.terrain[hex_] != "crater" and all(x.side == side and not x.code == code in alone for x in there)

    def arrive(self, side, code, columns):
        while True:
            column = self.random.choice(columns)
            hex_ = f"{column if side == 'red' else 24 - column:02}{self.random.randint(3, 20):02}"
            if self.is_open(hex_, side, code):
                squads = self.random.randint(1, 3) if code == "inf" else 1
                self.pieces.append(Piece(len(self.pieces), side, code, hex_, squads, parts=new_parts(code)))
                return self.pieces[-1]

    def move(self, piece):
        reach = sum(rulebook.MOVES.get(piece.code, (3,)))
        near = [hex_ for hex_, away in distances(piece.hex).items() if 0 < away <= reach]
        near = [
            hex_ for hex_ in self.random.sample(near, min(len(near), 3)) if self.is_open(hex_, piece.side, piece.code)
        ]
        if near and piece.state == "ready":
            piece.hex, piece.has_moved = min(near[:2], key=distances("1212").get), True

    def hurt(self, piece, result):
        if piece.code == "inf":
            piece.squads -= 1
            piece.state = "ready" if piece.squads else "destroyed"
        elif result == "X" or piece.state != "ready":
            piece.state = "destroyed"
        else:
            piece.state = "disabled"
            self.turns.disable(piece.number, piece.side)

    def skirmish(self, moves, attacks):
        """The side whose turn it is moves each counter with that chance, and makes so many attacks."""
        for piece in self.living:
            if piece.side == self.turns.side and self.random.random() < moves * (0.3 if piece.code == "mcrl" else 1):
                self.move(piece)
        enemies = [piece for piece in self.living if piece.side != self.turns.side]
        for piece in self.random.sample(enemies, min(attacks, len(enemies))):
            if piece.parts:
                part = self.random.choice(["main", "secondary", "secondary", "missile"])
                piece.parts[part] = max(piece.parts[part] - 1, 0)
            else:
                self.hurt(piece, self.random.choice("DX"))

    def next_turn(self):
        self.turns.pass_the_turn()
        self.zones = []
        for piece in self.living:
            if piece.state == "disabled" and piece.number not in self.turns.face_down:
                piece.state = "ready"
        if self.random.random() < 0.5:
            self.arrive(self.turns.side, self.random.choice(["gev", "hvy", "lt", "inf"]), range(1, 8))
        self.skirmish(moves=0.7, attacks=2)

    def pick_a_flight(self):
        """A crawler and a route to an enemy that keeps clear of this turn's blasts, or None."""
        side = self.turns.side
        crawlers = [x for x in self.living if (x.side, x.code, x.state) == (side, "mcrl", "ready")]
        crawler = self.random.choice(crawlers or [self.arrive(side, "mcrl", range(1, 3))])
        crawler.has_moved |= not crawlers
        targets = [piece.hex for piece in self.living if piece.side != side]
        for target in self.random.sample(targets, len(targets)):
            route = straight_line(crawler.hex, target)
            if all(distances(centre)[hex_] > radius for centre, radius in self.zones for hex_ in [crawler.hex, *route]):
                return crawler, route
        return None

    def shots(self, route):
        shots = []
        for piece in self.living:
            if piece.side == self.turns.side or piece.state != "ready":
                continue
            if piece.parts:
                guns = [(part, piece.parts[part], *rulebook.OGRE_WEAPONS[part]) for part in ("main", "secondary")]
            else:
                guns = [(None, rulebook.UNITS[piece.code][0] * piece.squads, *rulebook.UNITS[piece.code][1:3])]
            for part, number, needs, reach in guns:
                places = [n for n, hex_ in enumerate(route, 1) if number and distances(piece.hex)[hex_] <= reach]
                if places:
                    best = rulebook.bonus(places[-1])
                    places = [place for place in places if rulebook.bonus(place) == best]
                    shots += [Shot(piece, part, needs - best, places) for _ in range(number)]
        return shots

    def attacks(self, centre, outcome):
        attacks, away = [], distances(centre)
        for piece in self.living:
            if odds := unit_odds(piece, outcome, away[piece.hex], self.terrain[piece.hex]):
                rolls = {None: 1 if outcome == "second_stage" else piece.squads}
                if piece.parts and odds != "X":
                    rolls = piece.parts | {"treads": -(-piece.parts["treads"] // 5)}
                for part, number in rolls.items():
                    attacks += [
                        Attack(piece.code, piece.hex, away[piece.hex], odds, piece, part, n) for n in range(number)
                    ]
        for hex_, terrain in self.terrain.items():
            things = [terrain] * (terrain in ("town", "forest")) + ["road"] * (hex_ in self.roads)
            if outcome == "second_stage":
                attacks += [Attack(what, hex_, 0, "1-1") for what in things[:1] if hex_ == centre]
            elif hex_ != centre:
                far = away[hex_] * (2 if outcome == "reduced" else 1)
                cells = {what: rulebook.cell("hard" if what == "road" else "terrain", far) for what in things}
                if cells.get(terrain) == "X":
                    cells.pop("road", None)  # Rubble cuts it, whatever its die would show.
                attacks += [Attack(what, hex_, away[hex_], odds) for what, odds in cells.items() if odds]
        return attacks

    def apply(self, centre, outcome, attacks):
        for attack in attacks:
            result = "X" if attack.odds == "X" else rulebook.COMBAT[attack.odds][attack.face - 1]
            piece = attack.piece
            if piece and outcome == "second_stage" and attack.odds != "X":
                result = "D" if result == "X" else "NE"
            if result == "NE":
                continue
            if attack.part:
                if result == "X":
                    piece.parts[attack.part] = max(piece.parts[attack.part] - (5 if attack.part == "treads" else 1), 0)
                piece.state = "ready" if any(piece.parts.values()) else "destroyed"
            elif piece:
                self.hurt(piece, result)
            elif attack.what != "road" or result == "X" or outcome == "second_stage":
                self.roads.discard(attack.hex)
                if attack.what != "road":
                    if result == "X" or attack.hex in self.damaged:
                        self.terrain[attack.hex] = "rubble"
                    self.damaged.add(attack.hex)
        if outcome in ZONES:
            is_small = outcome == "reduced" and "crater" not in self.terrain[centre]
            self.terrain[centre] = "small-crater" if is_small else "crater"
            self.roads.discard(centre)
            self.zones.append((centre, ZONES[outcome]))
