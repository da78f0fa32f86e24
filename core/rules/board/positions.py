"""Which positions are worth checking: those that may be out of date and could matter to the flying warhead."""

from collections.abc import Sequence
from math import inf

from fizzle.core.memo import remember_recent
from fizzle.core.model.board import Board
from fizzle.core.model.game import Game
from fizzle.core.model.hexes import Hex
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import CLEAR, EMPTY_CRAWLER, Unit
from fizzle.core.rules.blast.attacks import attacks_on_unit
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.formulas import blast_reach
from fizzle.core.rules.interception.eligibility import usual_guns, weapon_of, why_silent
from fizzle.core.rules.pending import warhead_hex

# Hexes that a unit can cover in one of its turns. They are generous guesses, because they only decide who is asked.
_HEXES_PER_TURN = {
    "gev": 9,
    "lgev": 9,
    "gevpc": 7,
    "hovertruck": 7,
    "train": 8,
    "mhwz": 2,
    "mcrl": 2,
    "crl": 2,
    "mcp": 2,
}
_INFANTRY_HEXES = 3
_USUAL_HEXES = 4
_FIXED = ("hwz", "lad", "cp")


def furthest_move(game: Game, unit: Unit) -> int:
    """Return how many hexes the unit could have moved since its position was last given or confirmed."""
    is_fixed = unit.type in _FIXED or game.type_of(unit).kind == "building"
    if unit.state != "ready" or is_fixed or unit.strength.get(Part.TREADS) == 0:
        return 0
    # A turn is one player's, so a unit moves in every other one.
    return _hexes_per_turn(game, unit) * ((game.turn - unit.confirmed_turn + 1) // 2)


def _hexes_per_turn(game: Game, unit: Unit) -> int:
    """Return a generous guess at how many hexes the unit can move in one of its turns."""
    if unit.type in _HEXES_PER_TURN:
        return _HEXES_PER_TURN[unit.type]
    if game.type_of(unit).kind == "infantry":
        return _INFANTRY_HEXES
    return _USUAL_HEXES


def question_long_moves(draft: Draft, moves: Sequence[tuple[Sequence[Unit], Hex]]) -> None:
    """Warn of each move that is further than the unit could have gone, as its hex may be mistyped.

    There is no warning while the game is being set up.
    """
    game = draft.start
    has_begun = game.missiles or game.turn > 1
    if not (has_begun and game.board):
        return
    for units, hex_ in moves:
        for unit in units:
            if not unit.hex:
                continue
            distance = game.board.distance(unit.hex, hex_)
            if distance > max(furthest_move(game, unit), _hexes_per_turn(game, unit)):
                draft.warn(f"{hex_} is {distance} hexes from {unit.hex}, which is a long way for {unit.name}.")
                break


@remember_recent
def units_to_check(game: Game) -> dict[str, Unit]:
    """Return the units that may have moved near enough to shoot at the flying warhead or be caught by it.

    They are keyed as in the roster, with the likeliest first. There are none unless a warhead is in flight on the map.
    """
    if not (game.board and game.flying) or game.flight.stage in ("hit", "fizzling"):
        return {}
    near = []
    for hex_, unit in game.placed():
        furthest = furthest_move(game, unit)
        if furthest:
            margin = _hexes_from_mattering(game, game.board, hex_, unit)
            if margin <= furthest:
                near.append((margin, unit))
    near.sort(key=lambda each: each[0])
    return {unit.key: unit for _, unit in near}


def _hexes_from_mattering(game: Game, board: Board, hex_: Hex, unit: Unit) -> float:
    """Return how many hexes the unit would have to move to shoot at the warhead, or to be caught by it."""
    missile = game.missile
    if unit.type == EMPTY_CRAWLER and hex_ == missile.origin:
        return inf
    margins = [inf]
    centre = warhead_hex(game)
    if centre:
        margins.append(board.distance(hex_, centre) - _blast_radius(game, unit))
    if game.flight.stage == "flying" and missile.route and not why_silent(game, unit):
        nearest = min(board.distance(hex_, each) for each in missile.route)
        margins += [nearest - weapon_of(game, gun).range for gun in usual_guns(game, unit)]
    return min(margins)


def _blast_radius(game: Game, unit: Unit) -> int:
    """Return the greatest distance at which a full blast can harm this unit in clear terrain."""
    for distance in range(blast_reach(game.rules, "full"), 0, -1):
        if attacks_on_unit(game.rules, "full", unit, distance, CLEAR)[0].odds != "NE":
            return distance
    return 0


def stale_mark(game: Game, unit: Unit) -> str:
    """Return `?` if the unit's position is worth checking, and otherwise an empty string."""
    if unit.key in units_to_check(game):
        return "?"
    return ""
