"""The board in one turn as SVG, with a key to the marks that it uses."""

from html import escape
from itertools import product

from fizzle.core.model.board import Board
from fizzle.core.model.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.views.report import boards, shapes
from fizzle.core.views.report.battle import Sortie, Turn
from fizzle.core.views.report.shapes import COLUMN, HALF_ROW, NEUTRAL, RADIUS, Point
from fizzle.core.wording import spoken

_MARGIN = 3
"""How many hexes are shown beyond the routes, blasts and casualties."""
_FEWEST = 14
"""The fewest columns or rows that are shown, if the map has that many."""
_NAME_LENGTH = 7
_TAG_LENGTH = 12
_MOST_IN_A_STACK = 3


def figure(turn: Turn) -> str:
    """Return an HTML figure of the board after a turn's missiles, or nothing if the game has no map."""
    if not turn.last.board:
        return ""
    return _Drawing(turn, turn.last.board).figure()


def _range_to_show(wanted: list[int], size: int) -> range:
    """Choose which of a map's `size` columns or rows to draw: the wanted ones with a margin, or else all."""
    if not wanted:
        return range(1, size + 1)
    count = min(size, max(_FEWEST, max(wanted) - min(wanted) + 1 + 2 * _MARGIN))
    first = max(1, min((min(wanted) + max(wanted) + 1 - count) // 2, size + 1 - count))
    return range(first, first + count)


def _cut_short(name: str, most: int) -> str:
    """Shorten a name to at most `most` characters, and escape it for HTML."""
    if len(name) > most:
        name = f"{name[: most - 1]}…"
    return escape(name)


class _Drawing:
    """One turn's picture while it is drawn, layer by layer, with the key to the marks used so far."""

    def __init__(self, turn: Turn, board: Board) -> None:
        self._turn = turn
        self._board = board
        self._game = turn.last
        self._colours = shapes.colours_of(self._game.sides)
        self._key: dict[str, str] = {}
        self._elements: list[str] = []
        involved = [hex_ for sortie in turn.sorties for hex_ in self._hexes_involved(sortie)]
        self._columns = _range_to_show([hex_.column for hex_ in involved], board.columns)
        self._rows = _range_to_show([hex_.row for hex_ in involved], board.rows)
        grid = product(self._columns, self._rows)
        shown = [board.hex_at(column, row) for column, row in grid if board.holds(column, row)]
        self._hexes = {hex_: self._game.ground(hex_) for hex_ in shown}

    def _hexes_involved(self, sortie: Sortie) -> list[Hex]:
        """Return the hexes of a missile's flight and of the units that it harmed."""
        missile = sortie.missile
        harmed = [self._game.units.get(name.casefold()) for name in sortie.toll]
        hexes = [missile.origin, *missile.route, missile.target, missile.hex, *(unit.hex for unit in harmed if unit)]
        return [hex_ for hex_ in hexes if hex_]

    def figure(self) -> str:
        """Draw every layer, and return the picture and its key as an HTML figure."""
        sorties = self._turn.sorties
        self._draw_terrain()
        self._elements.append(boards.seams_and_names(self._board, self._columns, self._rows))
        self._draw_roads()
        for sortie in sorties:
            self._draw_blast(sortie)
        for hex_, ground in self._hexes.items():
            if ground.is_cratered:
                self._draw_with_key(hex_, shapes.CRATERS[ground.terrain], spoken(ground.terrain))
        for sortie in sorties:
            self._draw_route(sortie)
        self._draw_units()
        self._draw_hits_and_names()
        left = self._columns[0] * COLUMN - RADIUS
        top = (2 * self._rows[0] - 1) * HALF_ROW
        width = (len(self._columns) - 1) * COLUMN + 2 * RADIUS
        height = (2 * len(self._rows) + 1) * HALF_ROW
        frame = f"{left:.0f} {top:.0f} {width:.0f} {height:.0f}"
        key = "".join(
            f'<span><svg viewBox="-21 -21 42 42" aria-hidden="true">{shape}</svg>{escape(meaning)}</span>'
            for meaning, shape in self._key.items()
        )
        # The inner picture trims whatever runs off the edge.
        return (
            f'<figure><svg class="board" role="img" aria-label="The board in {escape(self._game.turn_name())}" '
            f'viewBox="{left - 26:.0f} {top - 22:.0f} {width + 28:.0f} {height + 24:.0f}">'
            f'<svg x="{left:.0f}" y="{top:.0f}" width="{width:.0f}" height="{height:.0f}" viewBox="{frame}">'
            f"{''.join(self._elements)}</svg>{boards.numbers(self._board, self._columns, self._rows)}</svg>"
            f"<figcaption>{key}</figcaption></figure>"
        )

    def _centre(self, hex_: Hex) -> Point:
        column, half_rows = self._board.centre(hex_)
        return column * COLUMN, half_rows * HALF_ROW

    def _move_to(self, hex_: Hex) -> str:
        """Return the SVG path command that moves the pen to the centre of a hex."""
        return f"M{shapes.points([self._centre(hex_)])}"

    def _draw(self, hex_: Hex, shape: str, colour: str = NEUTRAL, aside: float = 0) -> None:
        """Draw a shape at the centre of a hex, or `aside` units to the right of it."""
        x, y = self._centre(hex_)
        self._elements.append(f'<g transform="translate({x + aside:.1f},{y:.1f})" color="{colour}">{shape}</g>')

    def _draw_with_key(self, hex_: Hex, shape: str, meaning: str, colour: str = NEUTRAL) -> None:
        """Draw a shape in a hex, and add it to the key with its meaning."""
        self._draw(hex_, shape, colour)
        self._key[meaning] = shape

    def _colour(self, side: str | None) -> str:
        return self._colours.get(side or "", NEUTRAL)

    def _draw_terrain(self) -> None:
        self._elements.append(
            f'<path class="hex" d="{"".join(self._move_to(hex_) + shapes.HEX for hex_ in self._hexes)}"/>'
        )
        for terrain, detail in shapes.DETAILS.items():
            starts = [self._move_to(hex_) for hex_, ground in self._hexes.items() if ground.terrain == terrain]
            if starts:
                self._elements.append(_terrain_paths(terrain, detail, starts))
                self._key[terrain] = _terrain_paths(terrain, detail, ["M0,0"])
        for hex_, ground in self._hexes.items():
            if ground.damaged:
                self._draw_with_key(hex_, shapes.DAMAGED, "damaged")

    def _draw_roads(self) -> None:
        roads = [hex_ for hex_, ground in self._hexes.items() if ground.road]
        for hex_ in roads:
            joins = [each for each in self._board.neighbours(hex_) if self._game.ground(each).road]
            lines = "".join(f"{self._move_to(hex_)}L{shapes.points([self._centre(each)])}" for each in joins)
            lone = f"{self._move_to(hex_)}m-7,0h14"
            self._elements.append(f'<path class="road" d="{lines or lone}"/>')
            self._key["road or bridge"] = shapes.ROAD
        for hex_ in roads:
            if self._hexes[hex_].road == "cut":
                self._draw(hex_, shapes.CUT)
                self._key["cut"] = shapes.ROAD + shapes.CUT

    def _draw_blast(self, sortie: Sortie) -> None:
        missile = sortie.missile
        if missile.hex and sortie.reach is not None:
            self._draw(missile.hex, shapes.blast(sortie.reach))
            self._key["reach of a blast"] = shapes.blast(0)
            self._draw_with_key(missile.hex, shapes.BURST, "explosion")
        elif missile.hex and missile.outcome in ("failure", "second_stage"):
            self._draw_with_key(missile.hex, shapes.DUD, "failed to explode")

    def _draw_route(self, sortie: Sortie) -> None:
        missile = sortie.missile
        colour = self._colour(missile.side)
        start = [missile.origin] if missile.origin else []
        path = [self._centre(hex_) for hex_ in (*start, *missile.route)]
        flown = len(start) + sortie.flown
        for style, corners, meaning, sample in (
            ("route", path[:flown], "route flown", shapes.ROUTE),
            ("unflown", path[max(flown - 1, 0) :], "not flown", shapes.UNFLOWN),
        ):
            if len(corners) > 1:
                self._elements.append(f'<polyline class="{style}" color="{colour}" points="{shapes.points(corners)}"/>')
                self._key[meaning] = sample
        if missile.target and missile.target != missile.hex:
            self._draw_with_key(missile.target, shapes.TARGET, "target not reached", colour)

    def _draw_units(self) -> None:
        """Draw the units in view, except those that were already wrecks before this turn's missiles."""
        earlier = self._turn.first.units
        stacks: dict[Hex, list[Unit]] = {}
        for unit in self._game.units.values():
            if unit.hex and unit.hex in self._hexes and (unit.alive or earlier.get(unit.key, unit).alive):
                stacks.setdefault(unit.hex, []).append(unit)
        for hex_, units in stacks.items():
            shown = units[:_MOST_IN_A_STACK]
            title = f"<title>{hex_}: {escape(', '.join(f'{unit.name} ({unit.state})' for unit in units))}</title>"
            for index, unit in enumerate(shown):
                self._draw(hex_, title + self._counter(unit), self._colour(unit.side), 8 * index - 4 * (len(shown) - 1))
            label = _cut_short(units[0].name, _NAME_LENGTH)
            if len(units) > 1:
                label += f"+{len(units) - 1}"
            self._draw(hex_, f'<text class="name" y="18">{label}</text>')

    def _counter(self, unit: Unit) -> str:
        """Return the shape that stands for a unit, and add its side and state to the key."""
        sides = self._game.sides
        number = sides.index(unit.side) if unit.side in sides else len(sides)
        sample = f'<g color="{self._colour(unit.side)}" transform="scale(1.5)">{shapes.counter(number)}</g>'
        self._key[f"{unit.side} unit" if unit.side else "unit"] = sample
        if unit.state == "ready":
            return shapes.counter(number)
        shape = shapes.counter(number, disabled=True) if unit.alive else shapes.WRECK
        self._key[unit.state] = f'<g transform="scale(1.5)">{shape}</g>'
        return shape

    def _draw_hits_and_names(self) -> None:
        """Mark where missiles were hit, and write each one's name where it ended, or else at its target."""
        names: dict[Hex, list[str]] = {}
        for sortie in self._turn.sorties:
            missile = sortie.missile
            if sortie.hit:
                hit_in = sortie.hit.hex or missile.hex
                if hit_in:
                    self._draw_with_key(hit_in, shapes.HIT, "missile hit")
            named_in = missile.hex or missile.target
            if named_in:
                names.setdefault(named_in, []).append(missile.name)
        for hex_, here in names.items():
            anchor = "middle"
            if hex_.column <= self._columns[0] + 1:
                anchor = "start"
            elif hex_.column >= self._columns[-1] - 1:
                anchor = "end"
            y = -22
            if hex_.row <= self._rows[0]:  # There is no room above the top row.
                y = 42
            attributes = f'y="{y}" style="text-anchor:{anchor}"'
            self._draw(hex_, f'<text class="tag" {attributes}>{_cut_short(", ".join(here), _TAG_LENGTH)}</text>')


def _terrain_paths(terrain: str, detail: str, starts: list[str]) -> str:
    """Return the SVG for hexes of one terrain and their pattern. `starts` move the pen to each centre."""
    hexes = "".join(start + shapes.HEX for start in starts)
    details = "".join(start + detail for start in starts)
    return f'<path class="hex {terrain}" d="{hexes}"/><path class="detail" d="{details}"/>'
