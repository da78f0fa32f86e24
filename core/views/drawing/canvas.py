"""A part of the board, drawn layer by layer."""

from collections.abc import Iterable, Sequence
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
        """The hexes that hold counters or a name."""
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
        view = self._board, self._columns, self._rows
        return [boards.grid(*view), self._terrain(), self._roads(), boards.hex_numbers(*view), boards.seams(*view)]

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

    def units(self, units: Iterable[Unit]) -> Markup:
        stacks: dict[Hex, list[Unit]] = {}
        for unit in units:
            if unit.hex and self._shows(unit.hex):
                stacks.setdefault(unit.hex, []).append(unit)
                self._add_to_key(unit)
        self._taken.update(stacks)
        return Markup().join(self._stack(hex_, stack) for hex_, stack in stacks.items())

    def _stack(self, hex_: Hex, units: list[Unit]) -> Markup:
        """Return a hex's counters. Those that it has no room for go on trays in empty hexes next to it."""
        free = [each for each in self._board.neighbours(hex_) if self._shows(each) and each not in self._taken]
        free.sort(key=lambda each: each in self._grounds)
        trays = free[: ceil(len(units) / MOST_IN_A_PILE) - 1]
        self._taken.update(trays)
        size = ceil(len(units) / (len(trays) + 1))
        elements = [shapes.line("tie", [self.centre(hex_), self.centre(tray)]) for tray in trays]
        for index, tray in enumerate(trays, 1):
            pile = placed((0, 3.5), self._counters.stack(units[index * size : (index + 1) * size], 27))
            elements.append(self.at(tray, shapes.TRAY + shapes.label("caption", f"in {hex_.name[-4:]}", -11) + pile))
        title = element("title", f"{hex_}: ", ", ".join(f"{unit.name} ({unit.state})" for unit in units))
        return element("g", title, *elements, self.at(hex_, self._counters.stack(units[:size])))

    def _add_to_key(self, unit: Unit) -> None:
        meaning = f"{unit.side or ''} unit".lstrip()
        if meaning not in self.key:
            self.key[meaning] = self._counters.blank(unit.side)
        if unit.state != "ready":
            self.key[unit.state] = self._counters.blank(None, unit.state)

    def hits(self, trails: Sequence[Trail]) -> Markup:
        return Markup().join(self.at(trail.hit_in, shapes.HIT, "missile hit") for trail in trails if trail.hit_in)

    def names(self, trails: Sequence[Trail]) -> Markup:
        """Write each missile's name where it ended, or else at its target. The counters must be drawn first."""
        names: dict[Hex, list[str]] = {}
        for trail in trails:
            named_in = trail.missile.hex or trail.missile.target
            if named_in:
                names.setdefault(named_in, []).append(trail.missile.name)
        return Markup().join(self.tag(hex_, ", ".join(here)) for hex_, here in names.items())

    def tag(self, hex_: Hex, text: str) -> Markup:
        anchor = "middle"
        if hex_.column <= self._columns[0] + 1:
            anchor = "start"
        elif hex_.column >= self._columns[-1] - 1:
            anchor = "end"
        neighbours = filter(self._shows, self._board.neighbours(hex_))
        beside = min(neighbours, key=lambda each: (each in self._taken, each.column != hex_.column), default=hex_)
        self._taken.add(beside)
        (x, y), (to_x, to_y) = self.centre(hex_), self.centre(beside)
        return placed((x + (to_x - x) * 0.85, y + (to_y - y) * 0.85), shapes.tag(text, anchor))


def _terrain_paths(terrain: str, starts: list[str]) -> Markup:
    hexes = "".join(start + shapes.HEX for start in starts)
    details = "".join(start + shapes.DETAILS[terrain] for start in starts)
    return shapes.path(terrain, hexes) + shapes.path("detail", details)
