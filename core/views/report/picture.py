"""The board in one turn as SVG, with a key to the marks that it uses."""

from html import escape
from itertools import product

from fizzle.core.model.board import Board
from fizzle.core.model.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.views.report import shapes
from fizzle.core.views.report.battle import Sortie, Turn
from fizzle.core.views.report.shapes import COLUMN, HALF_ROW, NEUTRAL, RADIUS, Point
from fizzle.core.wording import spoken

_MARGIN = 3
"""Hexes shown beyond the action."""
_FEWEST = 14
"""Columns or rows shown, where the map has them."""
_NAME_LENGTH, _TAG_LENGTH, _STACK = 7, 12, 3


def figure(turn: Turn) -> str:
    return _Drawing(turn, turn.last.board).figure() if turn.last.board else ""


def _span(wanted: list[int], size: int) -> range:
    if not wanted:
        return range(1, size + 1)
    count = min(size, max(_FEWEST, max(wanted) - min(wanted) + 1 + 2 * _MARGIN))
    first = max(1, min((min(wanted) + max(wanted) + 1 - count) // 2, size + 1 - count))
    return range(first, first + count)


def _cut_short(name: str, most: int) -> str:
    return escape(name if len(name) <= most else f"{name[: most - 1]}…")


class _Drawing:
    def __init__(self, turn: Turn, board: Board) -> None:
        self._turn, self._board, self._game = turn, board, turn.last
        self._colours = shapes.colours_of(self._game.sides)
        self._key: dict[str, str] = {}
        self._parts: list[str] = []
        action = [(hex_.column, hex_.row) for sortie in turn.sorties for hex_ in self._action(sortie)]
        self._columns = _span([column for column, _ in action], board.columns)
        self._rows = _span([row for _, row in action], board.rows)
        shown = (board.hex_at(*place) for place in product(self._columns, self._rows) if board.holds(*place))
        self._hexes = {hex_: self._game.ground(hex_) for hex_ in shown}

    def _action(self, sortie: Sortie) -> list[Hex]:
        missile = sortie.missile
        harmed = [self._game.units.get(name.casefold()) for name in sortie.toll]
        hexes = [missile.origin, *missile.route, missile.target, missile.hex, *(unit.hex for unit in harmed if unit)]
        return [hex_ for hex_ in hexes if hex_]

    def figure(self) -> str:
        sorties = self._turn.sorties
        self._terrain()
        self._roads()
        for sortie in sorties:
            self._blast(sortie)
        for hex_, ground in self._hexes.items():
            if ground.is_cratered:
                self._mark(hex_, shapes.CRATERS[ground.terrain], spoken(ground.terrain))
        for sortie in sorties:
            self._route(sortie)
        self._units()
        self._endings()
        left, top = self._columns[0] * COLUMN - RADIUS, (2 * self._rows[0] - 1) * HALF_ROW
        width, height = (len(self._columns) - 1) * COLUMN + 2 * RADIUS, (2 * len(self._rows) + 1) * HALF_ROW
        frame = f"{left:.0f} {top:.0f} {width:.0f} {height:.0f}"
        key = "".join(
            f'<span><svg viewBox="-21 -21 42 42" aria-hidden="true">{shape}</svg>{escape(meaning)}</span>'
            for meaning, shape in self._key.items()
        )
        # The inner picture trims whatever runs off the edge.
        return (
            f'<figure><svg class="board" role="img" aria-label="The board in turn {self._turn.number}" '
            f'viewBox="{left - 26:.0f} {top - 22:.0f} {width + 28:.0f} {height + 24:.0f}">{self._numbers(left, top)}'
            f'<svg x="{left:.0f}" y="{top:.0f}" width="{width:.0f}" height="{height:.0f}" viewBox="{frame}">'
            f"{''.join(self._parts)}</svg></svg><figcaption>{key}</figcaption></figure>"
        )

    def _numbers(self, left: float, top: float) -> str:
        places = [(column * COLUMN, top - 6, column) for column in self._columns]
        places += [(left - 13, 2 * row * HALF_ROW + 5, row) for row in self._rows]
        return "".join(f'<text class="edge" x="{x:.0f}" y="{y:.0f}">{number:02}</text>' for x, y, number in places)

    def _centre(self, hex_: Hex) -> Point:
        column, half_rows = self._board.centre(hex_)
        return column * COLUMN, half_rows * HALF_ROW

    def _from(self, hex_: Hex) -> str:
        return f"M{shapes.points([self._centre(hex_)])}"

    def _put(self, hex_: Hex, shape: str, colour: str = NEUTRAL, aside: float = 0) -> None:
        x, y = self._centre(hex_)
        self._parts.append(f'<g transform="translate({x + aside:.1f},{y:.1f})" color="{colour}">{shape}</g>')

    def _mark(self, hex_: Hex, shape: str, meaning: str, colour: str = NEUTRAL) -> None:
        self._put(hex_, shape, colour)
        self._key[meaning] = shape

    def _colour(self, side: str | None) -> str:
        return self._colours.get(side or "", NEUTRAL)

    def _terrain(self) -> None:
        self._parts.append(f'<path class="hex" d="{"".join(self._from(hex_) + shapes.HEX for hex_ in self._hexes)}"/>')
        for terrain, detail in shapes.DETAILS.items():
            if starts := [self._from(hex_) for hex_, ground in self._hexes.items() if ground.terrain == terrain]:
                self._parts.append(_patch(terrain, detail, starts))
                self._key[terrain] = _patch(terrain, detail, ["M0,0"])
        for hex_, ground in self._hexes.items():
            if ground.damaged:
                self._mark(hex_, shapes.DAMAGED, "damaged")

    def _roads(self) -> None:
        roads = [hex_ for hex_, ground in self._hexes.items() if ground.road]
        for hex_ in roads:
            joins = [each for each in self._board.neighbours(hex_) if self._game.ground(each).road]
            lines = "".join(f"{self._from(hex_)}L{shapes.points([self._centre(each)])}" for each in joins)
            lone = f"{self._from(hex_)}m-7,0h14"
            self._parts.append(f'<path class="road" d="{lines or lone}"/>')
            self._key["road or bridge"] = shapes.ROAD
        for hex_ in roads:
            if self._hexes[hex_].road == "cut":
                self._put(hex_, shapes.CUT)
                self._key["cut"] = shapes.ROAD + shapes.CUT

    def _blast(self, sortie: Sortie) -> None:
        missile = sortie.missile
        if missile.hex and sortie.reach is not None:
            self._put(missile.hex, shapes.blast(sortie.reach))
            self._key["reach of a blast"] = shapes.blast(0)
            self._mark(missile.hex, shapes.BURST, "explosion")
        elif missile.hex and missile.outcome in ("failure", "second_stage"):
            self._mark(missile.hex, shapes.DUD, "failed to explode")

    def _route(self, sortie: Sortie) -> None:
        missile, colour = sortie.missile, self._colour(sortie.missile.side)
        start = [missile.origin] if missile.origin else []
        path = [self._centre(hex_) for hex_ in (*start, *missile.route)]
        flown = len(start) + sortie.flown
        for style, corners, meaning, sample in (
            ("route", path[:flown], "route flown", shapes.ROUTE),
            ("unflown", path[max(flown - 1, 0) :], "not flown", shapes.UNFLOWN),
        ):
            if len(corners) > 1:
                self._parts.append(f'<polyline class="{style}" color="{colour}" points="{shapes.points(corners)}"/>')
                self._key[meaning] = sample
        if missile.target and missile.target != missile.hex:
            self._mark(missile.target, shapes.TARGET, "target not reached", colour)

    def _units(self) -> None:
        """Those that were wrecks before this turn's missiles are left out."""
        earlier, stacks = self._turn.first.units, dict[Hex, list[Unit]]()
        for unit in self._game.units.values():
            if unit.hex and unit.hex in self._hexes and (unit.alive or earlier.get(unit.key, unit).alive):
                stacks.setdefault(unit.hex, []).append(unit)
        for hex_, units in stacks.items():
            shown = units[:_STACK]
            title = f"<title>{hex_}: {escape(', '.join(f'{unit.name} ({unit.state})' for unit in units))}</title>"
            for index, unit in enumerate(shown):
                self._put(hex_, title + self._counter(unit), self._colour(unit.side), 8 * index - 4 * (len(shown) - 1))
            more = f"+{len(units) - 1}" if units[1:] else ""
            self._put(hex_, f'<text class="name" y="18">{_cut_short(units[0].name, _NAME_LENGTH)}{more}</text>')

    def _counter(self, unit: Unit) -> str:
        sides = self._game.sides
        number = sides.index(unit.side) if unit.side in sides else len(sides)
        sample = f'<g color="{self._colour(unit.side)}" transform="scale(1.5)">{shapes.counter(number)}</g>'
        self._key[f"{unit.side} unit" if unit.side else "unit"] = sample
        if unit.state == "ready":
            return shapes.counter(number)
        shape = shapes.counter(number, disabled=True) if unit.alive else shapes.WRECK
        self._key[unit.state] = f'<g transform="scale(1.5)">{shape}</g>'
        return shape

    def _endings(self) -> None:
        """Each missile is named where it ended, or else where it was aimed."""
        names: dict[Hex, list[str]] = {}
        for sortie in self._turn.sorties:
            missile = sortie.missile
            if sortie.hit and (where := sortie.hit.hex or missile.hex):
                self._mark(where, shapes.HIT, "missile hit")
            if where := missile.hex or missile.target:
                names.setdefault(where, []).append(missile.name)
        for hex_, here in names.items():
            column, row = (hex_.column, hex_.row)
            anchor = "middle"
            if column <= self._columns[0] + 1:
                anchor = "start"
            elif column >= self._columns[-1] - 1:
                anchor = "end"
            place = f'y="{42 if row <= self._rows[0] else -22}" style="text-anchor:{anchor}"'
            self._put(hex_, f'<text class="tag" {place}>{_cut_short(", ".join(here), _TAG_LENGTH)}</text>')


def _patch(terrain: str, detail: str, starts: list[str]) -> str:
    hexes, details = ("".join(start + shape for start in starts) for shape in (shapes.HEX, detail))
    return f'<path class="hex {terrain}" d="{hexes}"/><path class="detail" d="{details}"/>'
