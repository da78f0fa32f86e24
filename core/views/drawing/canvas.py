"""A part of the board, drawn layer by layer.

No text covers other text, because a hex shows its number and at most one thing more. They get their hexes in this
order: the flying missile, counters, trays for the counters that found no room, missiles' names, the distances of a
blast's rings, and boards' names. A tray or a name takes the nearest free hex, and the last two may be left out.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import Board
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import Missile
from fizzle.core.views.drawing import boards, shapes
from fizzle.core.views.drawing.counters import MOST_IN_A_PILE, Counters
from fizzle.core.views.drawing.shapes import COLUMN, HALF_ROW, RADIUS, Point, placed
from fizzle.core.views.markup import element
from fizzle.core.wording import spoken

_BOARD_NAMES_APART = 4
"""A joined board has its name in one hex of every so many columns and rows, so that any view shows it."""


class Frame(NamedTuple):
    """A rectangle of the drawing. As text it is an SVG `viewBox`."""

    left: float
    top: float
    width: float
    height: float

    def __str__(self) -> str:
        return " ".join(f"{each:.0f}" for each in self)


class Trail(NamedTuple):
    missile: Missile
    flown: int
    """How many hexes of its route are behind it."""
    reach: int | None = None
    """How many hexes its blast reached, or None if it made no blast."""
    hit_in: Hex | None = None


class Canvas:
    def __init__(self, game: Game, board: Board, columns: range, rows: range) -> None:
        self.key: dict[str, Markup] = {}
        """The shape of each mark that has been drawn, by its meaning."""
        self.frame = Frame(
            columns[0] * COLUMN - RADIUS,
            (2 * rows[0] - 1) * HALF_ROW,
            (len(columns) - 1) * COLUMN + 2 * RADIUS,
            (2 * len(rows) + 1) * HALF_ROW,
        )
        self._game = game
        self._board = board
        self._columns = columns
        self._rows = rows
        self._counters = Counters(game)
        self._taken: set[Hex] = set()
        self._ties: list[Markup] = []
        """A line from each tray or name to the hex that it belongs to."""
        self._grounds = {hex_: ground for hex_, ground in sorted(game.hexes.items()) if self._shows(hex_)}

    def _shows(self, hex_: Hex) -> bool:
        return hex_.column in self._columns and hex_.row in self._rows and hex_ in self._board

    def centre(self, hex_: Hex) -> Point:
        return boards.centre(self._board, hex_)

    def at(self, hex_: Hex, shape: Markup, meaning: str = "", colour: str = "") -> Markup:
        """Return an SVG shape moved to the centre of a hex. Given a `meaning`, also add it to the picture's key."""
        if meaning:
            self.key[meaning] = shape
        return placed(self.centre(hex_), shape, colour)

    def trimmed(self, layers: Iterable[Markup]) -> Markup:
        left, top, width, height = str(self.frame).split()
        groups = (element("g", layer) for layer in layers)
        return element("svg", *groups, x=left, y=top, width=width, height=height, viewBox=self.frame)

    def ground(self) -> list[Markup]:
        grid = boards.grid(self._board, self._columns, self._rows)
        return [grid, self._terrain(), self._roads(), boards.seams(self._board)]

    def _move_to(self, hex_: Hex) -> str:
        return f"M{shapes.points([self.centre(hex_)])}"

    def _terrain(self) -> Markup:
        elements = []
        for terrain in shapes.DETAILS:
            starts = [self._move_to(hex_) for hex_, ground in self._grounds.items() if ground.terrain == terrain]
            if starts:
                elements.append(_terrain_paths(terrain, starts))
                self.key[terrain] = _terrain_paths(terrain, ["M0,0"])
        elements += [self.at(hex_, shapes.DAMAGED, "damaged") for hex_, each in self._grounds.items() if each.damaged]
        return Markup().join(elements)

    def _roads(self) -> Markup:
        lines = []
        cuts = []
        for hex_, ground in self._grounds.items():
            if not ground.road:
                continue
            self.key["road or bridge"] = shapes.ROAD
            joins = [each for each in self._board.neighbours(hex_) if self._game.ground(each).road]
            lines += [f"{self._move_to(hex_)}L{shapes.points([self.centre(each)])}" for each in joins]
            if not joins:
                lines.append(f"{self._move_to(hex_)}m-7,0h14")
            if ground.road == "cut":
                cuts.append(self.at(hex_, shapes.CUT))
                self.key["cut"] = shapes.ROAD + shapes.CUT
        if not lines:
            return Markup()
        return shapes.path("road", "".join(lines)) + Markup().join(cuts)

    def craters(self) -> Markup:
        cratered = ((hex_, ground.terrain) for hex_, ground in self._grounds.items() if ground.is_cratered)
        return Markup().join(self.at(hex_, shapes.CRATERS[terrain], spoken(terrain)) for hex_, terrain in cratered)

    def blast(self, trail: Trail, *, has_rings: bool = False) -> Markup:
        """Return the SVG for a missile's explosion and its outer edge, or with `has_rings` a ring for each distance.

        A missile that failed to explode gets a small mark, and any other nothing.
        """
        missile = trail.missile
        if missile.hex and trail.reach is not None:
            self.key["reach of a blast"] = shapes.reach_of_blast(0)
            area = shapes.reach_of_blast(trail.reach)
            if has_rings:
                area = shapes.rings(trail.reach)
            return self.at(missile.hex, area) + self.at(missile.hex, shapes.BURST, "explosion")
        if missile.hex and missile.outcome in ("failure", "second_stage"):
            return self.at(missile.hex, shapes.DUD, "failed to explode")
        return Markup()

    def route(self, trail: Trail) -> Markup:
        missile = trail.missile
        colour = self._counters.colour(missile.side)
        path = [self.centre(hex_) for hex_ in (missile.origin, *missile.route) if hex_]
        behind = bool(missile.origin) + trail.flown
        elements = []
        if behind > 1 and len(path) > 1:
            elements += [shapes.line(look, path[:behind]) for look in ("casing", "route")]
            self.key["route flown"] = shapes.ROUTE
        ahead = path[max(behind - 1, 0) :]
        if len(ahead) > 1:
            elements.append(shapes.line("unflown", ahead))
            self.key["not flown"] = shapes.UNFLOWN
        if missile.target and missile.target != missile.hex:
            elements.append(self.at(missile.target, shapes.TARGET, "target not reached"))
        return element("g", *elements, class_="trail", color=colour)

    def pieces(
        self, units: Iterable[Unit], names: Iterable[tuple[Hex, str]], rings: Trail | None = None
    ) -> list[Markup]:
        """Return the top layers, which have all the text: counters, missiles' names, and the distances of `rings`."""
        counters = self._units(units)
        words = [self.at(self._free_hex_near(hex_), shapes.tag(name)) for hex_, name in names if self._shows(hex_)]
        for hex_, look, text in (*self._distances(rings), *self._board_names()):
            if self._shows(hex_) and hex_ not in self._taken:
                words.append(self.take(hex_, shapes.label(look, text, 7)))
        numbers = boards.hex_numbers(self._board, self._columns, self._rows)
        return [Markup().join(self._ties), numbers, counters, Markup().join(words)]

    def take(self, hex_: Hex, shape: Markup) -> Markup:
        """Return a shape moved to a hex, which nothing else may then have."""
        self._taken.add(hex_)
        return self.at(hex_, shape)

    def _free_hex_near(self, hex_: Hex) -> Hex:
        """Take the nearest free hex, and tie it to this one. On a full board, return this one.

        It is clear ground for choice, and in another column, so that the tie crosses no hex's number.
        """
        reached = {hex_}
        ring = [hex_]
        while ring and self._taken.issuperset(ring):
            around = {each for inner in ring for each in self._board.neighbours(inner) if self._shows(each)}
            ring = sorted(around - reached, key=lambda each: (each in self._grounds, each.column == hex_.column, each))
            reached |= around
        free = next((each for each in ring if each not in self._taken), hex_)
        self._taken.add(free)
        self._ties.append(shapes.line("tie", [self.centre(hex_), self.centre(free)]))
        return free

    def _distances(self, trail: Trail | None) -> Iterator[tuple[Hex, str, object]]:
        if trail and trail.reach and (centre := trail.missile.hex):
            for away in range(-trail.reach, trail.reach + 1):
                if away and self._board.holds(centre.column, centre.row + away):
                    yield self._board.hex_at(centre.column, centre.row + away), "distance", abs(away)

    def _board_names(self) -> Iterator[tuple[Hex, str, object]]:
        for green in self._board.layout:
            for place in product(green.columns[1::_BOARD_NAMES_APART], green.rows[1::_BOARD_NAMES_APART]):
                yield self._board.hex_at(*place), "board-name", green.name

    def _units(self, units: Iterable[Unit]) -> Markup:
        stacks: dict[Hex, list[Unit]] = {}
        for unit in units:
            if unit.hex and self._shows(unit.hex):
                stacks.setdefault(unit.hex, []).append(unit)
                self._add_to_key(unit)
        under_the_missile = self._taken & stacks.keys()
        self._taken.update(stacks)
        return Markup().join(self._stack(hex_, stack, hex_ not in under_the_missile) for hex_, stack in stacks.items())

    def _stack(self, hex_: Hex, units: list[Unit], has_its_hex: bool) -> Markup:
        groups = self._counters.alike(units)
        count = ceil(len(groups) / MOST_IN_A_PILE)
        piles = [self._counters.pile(groups[first::count]) for first in range(count)]
        elements = [element("title", f"{hex_}: ", ", ".join(f"{unit.name} ({unit.state})" for unit in units))]
        if has_its_hex:
            elements.append(self.at(hex_, piles.pop(0)))
        tray = shapes.TRAY + shapes.label("caption", f"in {hex_.name[-4:]}", -10)
        return element("g", *elements, *(self.at(self._free_hex_near(hex_), tray + pile) for pile in piles))

    def _add_to_key(self, unit: Unit) -> None:
        meaning = f"{unit.side or ''} unit".lstrip()
        if meaning not in self.key:
            self.key[meaning] = self._counters.blank(unit.side)
        if unit.state != "ready":
            self.key[unit.state] = self._counters.blank(None, unit.state)

    def hits(self, trails: Sequence[Trail]) -> Markup:
        return Markup().join(self.at(trail.hit_in, shapes.HIT, "missile hit") for trail in trails if trail.hit_in)


def _terrain_paths(terrain: str, starts: list[str]) -> Markup:
    hexes = "".join(start + shapes.HEX for start in starts)
    details = "".join(start + shapes.DETAILS[terrain] for start in starts)
    return shapes.path(terrain, hexes) + shapes.path("detail", details)
