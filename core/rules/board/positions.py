"""Which positions are worth checking: those that may be out of date and could matter to the flying warhead."""

from math import inf

from fizzle.core.memo import remember_recent
from fizzle.core.model.board import Board
from fizzle.core.model.game import Game
from fizzle.core.model.hexes import Hex
from fizzle.core.model.pieces import CLEAR, EMPTY_CRAWLER, Unit
from fizzle.core.rules.blast.attacks import attacks_on_unit
from fizzle.core.rules.board.moves import furthest_move
from fizzle.core.rules.formulas import blast_reach
from fizzle.core.rules.interception.eligibility import usual_guns, weapon_of, why_silent
from fizzle.core.rules.pending import warhead_hex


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
