"""What each hex of the map shows. Every meaning has its own character; colour only repeats it."""

from collections.abc import Iterable
from typing import NamedTuple

from fizzle.core.model.board import Board, Hex
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Ground, Unit
from fizzle.core.rules.flight.zones import zone_over
from fizzle.core.rules.formulas import blast_reach
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.pending import pending, warhead_hex


class Symbol(NamedTuple):
    text: str
    meaning: str
    style: str = ""


class Cell(NamedTuple):
    units: Symbol | None
    mark: Symbol | None
    terrain: Symbol | None
    route: Symbol | None
    edges: Symbol | None
    """Two characters that replace the sides of the hex."""


MISSILE = Symbol("◆", "missile", "grave")
TARGET = Symbol("◎", "target", "grave")
FLIGHT = Symbol("●", "route", "notable")
ZONE = Symbol("×", "fratricide", "zone")
NEXT = Symbol("»«", "rolls now", "grave")
SHOOTER = Symbol("()", "will shoot", "notable strong")
CURSOR = Symbol("[]", "cursor", "banner")
_BLAST_MEANING = "hexes from blast"

_TERRAIN = {
    Ground("forest"): Symbol("♣", "forest", "forest"),
    Ground("forest", damaged=True): Symbol("♧", "damaged forest", "forest"),
    Ground("town"): Symbol("■", "town", "town"),
    Ground("town", damaged=True): Symbol("□", "damaged town", "town"),
    Ground("swamp"): Symbol('"', "swamp", "swamp"),
    Ground("water"): Symbol("≈", "water", "water"),
    Ground("rubble"): Symbol("%", "rubble", "rubble"),
    Ground("small-crater"): Symbol("o", "small crater", "crater"),
    Ground("crater"): Symbol("O", "crater", "crater"),
}
_ROADS = {"intact": Symbol("=", "road"), "cut": Symbol("≠", "cut road", "notable")}
_SIDE_COLOURS = ("red", "blue", "green", "yellow", "white")
_TYPE_LETTERS = {
    "shvy": "SH",
    "mhwz": "MH",
    "hwz": "HZ",
    "lad": "LD",
    "gev": "GV",
    "gevpc": "PC",
    "mcp": "MP",
    "tower": "TW",
    "train": "TN",
    "building": "BD",
    "mar": "N",
    "hwt": "W",
    "ce": "E",
    "main": "MB",
}


def centre_of_action(game: Game) -> Hex | None:
    waiting = pending(game)
    return (waiting.hex if waiting else None) or (game.detonation.hex if game.detonation else None)


class Scene:
    def __init__(self, game: Game, board: Board) -> None:
        self._game, self._board = game, board
        self._stacks = game.stacks()
        self._sides = _side_symbols(game.sides)
        self._marks = self._flight_marks()
        self._edges = self._roll_marks()
        self._blast = self._blast_in_play()

    def cell(self, hex_: Hex) -> Cell:
        ground = self._game.ground(hex_)
        return Cell(
            self._units(self._stacks[hex_]) if hex_ in self._stacks else None,
            self._mark(hex_),
            _TERRAIN.get(Ground(ground.terrain, ground.damaged)),
            _ROADS.get(ground.road or ""),
            self._edges.get(hex_),
        )

    def legend(self, cells: Iterable[Cell]) -> list[Symbol]:
        """The symbols in view: marks, then sides, ground and unit types."""
        columns = [dict.fromkeys(filter(None, column)) for column in zip(*cells, strict=True)] or [{}] * 5
        units, marks, terrain, routes, edges = columns
        types = [Symbol(each.text[1:], each.meaning) for each in units]
        symbols = [*marks, *edges, *self._sides.values(), *terrain, *routes, *types]
        return list({symbol.meaning: symbol for symbol in reversed(symbols)}.values())[::-1]

    def _flight_marks(self) -> dict[Hex, Symbol]:
        game = self._game
        if not game.flying:
            return {}
        marks = dict.fromkeys(game.missile.route, FLIGHT)
        if game.missile.target:
            marks[game.missile.target] = TARGET
        shots = queued_shots(game)
        if here := shots[0].hex if shots else warhead_hex(game):
            marks[here] = MISSILE
        return marks

    def _roll_marks(self) -> dict[Hex, Symbol]:
        game = self._game
        hexes = [game.unit(shot.gun.unit).hex if shot.gun else None for shot in queued_shots(game)]
        edges = dict.fromkeys(filter(None, hexes), SHOOTER)
        if first := game.attacks[0].hex if game.attacks else next(iter(hexes), None):
            edges[first] = NEXT
        return edges

    def _blast_in_play(self) -> tuple[Hex, int] | None:
        game = self._game
        if game.attacks and game.detonation and game.detonation.hex:
            return game.detonation.hex, blast_reach(game.rules, game.detonation.outcome)
        if game.flight.stage in ("detonating", "fizzling") and (hex_ := warhead_hex(game)):
            return hex_, blast_reach(game.rules, "full")
        return None

    def _mark(self, hex_: Hex) -> Symbol | None:
        mark = self._marks.get(hex_)
        if self._blast and mark is not MISSILE:
            centre, reach = self._blast
            if (distance := self._board.distance(centre, hex_)) <= reach:
                return Symbol(str(distance) if distance < 10 else "+", _BLAST_MEANING, "notable")
        return mark or (ZONE if zone_over(self._game, hex_) else None)

    def _units(self, units: list[Unit]) -> Symbol:
        first = units[0]
        one_side = all(unit.side == first.side for unit in units)
        side = self._sides.get(first.side or "", Symbol(" ", "")) if one_side else Symbol("*", "")
        if units[1:]:
            return Symbol(f"{side.text}+{min(len(units), 9)}", "stack", side.style)
        letters = (
            "OG" if self._game.type_of(first).kind == "ogre" else _TYPE_LETTERS.get(first.type, first.type.upper())
        )
        letters = f"{letters[0]}{min(first.strength['squads'], 9)}" if "squads" in first.strength else letters[:2]
        if first.state == "disabled":
            return Symbol(side.text + letters.lower(), "disabled", f"{side.style} faint")
        return Symbol(side.text + letters, "Ogre" if letters == "OG" else first.type, side.style)


def _side_symbols(sides: tuple[str, ...]) -> dict[str, Symbol]:
    initials = [side[0].lower() for side in sides]
    distinct = len(set(initials)) == len(sides) and all(letter.isascii() and letter.isalpha() for letter in initials)
    spare = [colour for colour in _SIDE_COLOURS if colour not in map(str.casefold, sides)] or ["white"]
    return {
        side: Symbol(
            initials[index] if distinct else chr(ord("a") + index % 26),
            side,
            side.casefold() if side.casefold() in _SIDE_COLOURS else spare[index % len(spare)],
        )
        for index, side in enumerate(sides)
    }
