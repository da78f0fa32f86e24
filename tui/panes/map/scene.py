"""What each hex of the map shows at one moment of a game, and which hexes should draw the eye."""

from bisect import bisect
from collections.abc import Collection, Mapping

from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import Board
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Ground
from fizzle.core.rules.flight.fratricide import zone_over
from fizzle.core.rules.formulas import blast_reach
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.pending import pending, warhead_hex
from fizzle.core.views.summary import describe_barring, describe_unit
from fizzle.core.wording import listed
from fizzle.tui.panes.map.boards import with_seam
from fizzle.tui.panes.map.symbols import (
    BLAST_EDGE,
    EARLY,
    FIRE,
    FLIGHT,
    FROM_BLAST,
    MISSILE,
    NEXT,
    ROAD_SYMBOLS,
    SHOOTER,
    TARGET,
    TERRAIN_SYMBOLS,
    ZONE,
    Cell,
    Symbol,
    in_two_letters,
    side_symbols,
    units_symbol,
)
from fizzle.tui.panes.map.viewport import CLOSE, Scale


def waiting_blast(game: Game) -> tuple[Hex, int] | None:
    detonation = game.detonation
    if detonation and detonation.hex and detonation.effects not in ("applied", "declined"):
        return detonation.hex, blast_reach(game.rules, detonation.outcome)
    return None


def centre_of_action(game: Game) -> Hex | None:
    waiting = pending(game)
    if waiting and waiting.hex and not waiting_blast(game):
        return waiting.hex
    if game.detonation:
        return game.detonation.hex
    return None


def ends_of_route(game: Game) -> list[Hex]:
    if game.flight.stage != "flying" or not game.missile.route:
        return []
    route = game.missile.route
    return [game.missile.origin or route[0], route[-1]]


def describe_hex(game: Game, hex_: Hex) -> str:
    stack = game.units_in(hex_)
    units = [describe_unit(game, unit) for unit in stack]
    if len(stack) > 1:
        units = [listed(unit.name for unit in stack)]
    return " · ".join([*units, f"{hex_}: {game.ground(hex_)}.{describe_barring(game, hex_)}"])


class Scene:
    """The symbols for each hex of the map. `fire` is how many shots cover each hex that is to be shaded."""

    def __init__(self, game: Game, board: Board, fire: Mapping[Hex, int]) -> None:
        self._game, self._board, self._fire = game, board, fire
        self._stacks = game.stacks()
        self._sides = side_symbols(game.sides)
        self._marks = self._flight_marks()
        self._edges = self._roll_marks()
        self._blast = waiting_blast(game) or self._blast_in_play()
        self._target: Hex | None = None
        if game.flight.stage == "flying" and game.missile.route:
            self._target = game.missile.route[-1]
        self._reach = blast_reach(game.rules, "full")

    def cell(self, hex_: Hex, wet_paint: Ground | None = None) -> Cell:
        """Return what a hex shows. `wet_paint` replaces its ground while the brush's stroke over it is unfinished."""
        ground = wet_paint or self._game.ground(hex_)
        terrain, (mark, tint) = TERRAIN_SYMBOLS.get((ground.terrain, ground.damaged)), self._mark(hex_)
        units = None
        if hex_ in self._stacks:
            units = units_symbol(self._game, self._sides, self._stacks[hex_])
        if terrain:
            tint = terrain.style
        if wet_paint:
            tint += " notable strong marked"
        cell = Cell(units, mark, terrain, ROAD_SYMBOLS.get(ground.road or ""), self._edges.get(hex_), tint)
        if self._board.is_joined:
            return with_seam(self._board, hex_, cell)
        return cell

    def legend(self, cells: Collection[Cell], scale: Scale) -> list[Symbol]:
        """Return the symbols in view, with those that are hardest to guess first."""
        marks = {cell.mark.meaning: cell.mark for cell in cells if cell.mark}
        first = [each for each in (*FIRE, MISSILE, FLIGHT, EARLY, TARGET) if each.meaning in marks]
        others = [*(cell.terrain for cell in cells), *(cell.road for cell in cells), *self._sides.values()]
        others += (cell.seam for cell in cells)
        if scale is CLOSE:
            others = [*(cell.edges for cell in cells), *others]
        elif scale.across == 2:
            others += _unit_letters(cells)
        symbols = (*first, *marks.values(), *filter(None, others))
        return list({symbol.meaning: symbol for symbol in symbols}.values())

    def _flight_marks(self) -> dict[Hex, Symbol]:
        game = self._game
        if not game.flying:
            return {}
        shots = queued_shots(game)
        marks = dict.fromkeys(game.missile.route, FLIGHT) | {shot.hex: EARLY for shot in shots if shot.hex}
        if game.missile.target:
            marks[game.missile.target] = TARGET
        here = shots[0].hex if shots else warhead_hex(game)
        if here and (game.flight.rolled or game.flight.stage != "flying"):
            marks[here] = MISSILE
        return marks

    def _roll_marks(self) -> dict[Hex, Symbol]:
        game = self._game
        hexes = [game.unit(shot.gun.unit).hex if shot.gun else None for shot in queued_shots(game)]
        edges = dict.fromkeys(filter(None, hexes), SHOOTER)
        first = next(iter(hexes), None)
        if game.attacks:
            first = game.attacks[0].hex
        if first:
            edges[first] = NEXT
        return edges

    def _blast_in_play(self) -> tuple[Hex, int] | None:
        game = self._game
        if game.attacks and game.detonation and game.detonation.hex:
            return game.detonation.hex, blast_reach(game.rules, game.detonation.outcome)
        if game.flight.stage in ("detonating", "fizzling") and (hex_ := warhead_hex(game)):
            return hex_, blast_reach(game.rules, "full")
        return None

    def _mark(self, hex_: Hex) -> tuple[Symbol | None, str]:
        """Return a hex's mark for a route, a blast, fire or fratricide, and the tint to use if its terrain has none."""
        mark, board = self._marks.get(hex_), self._board
        if self._blast and mark is not MISSILE and (distance := board.distance(self._blast[0], hex_)) <= self._blast[1]:
            return Symbol(str(distance) if distance < 10 else "+", FROM_BLAST, "notable"), ""
        shots = self._fire.get(hex_)
        if shots and not mark:
            mark = FIRE[bisect((3, 7), shots)]
        # A zone or a blast is tinted throughout, and marked only along its edge.
        if self._game.blasts and (blast := zone_over(self._game, hex_)):
            if board.distance(blast.hex or hex_, hex_) == blast.radius:
                mark = mark or ZONE
            return mark, "barred"
        if self._target:
            distance = board.distance(self._target, hex_)
            if distance == self._reach:
                mark = mark or BLAST_EDGE
            if distance <= self._reach:
                return mark, "blast"
        return mark, ""


def _unit_letters(cells: Collection[Cell]) -> list[Symbol]:
    types: dict[str, dict[str, None]] = {}
    for units in (cell.units for cell in cells):
        if units and units.meaning not in ("stack", "disabled"):
            types.setdefault(in_two_letters(units)[1], {})[units.meaning] = None
    return [Symbol(letter, "/".join(names)) for letter, names in sorted(types.items())]
