"""How much fire covers each hex."""

from collections.abc import Iterable

from msgspec.structs import replace

from fizzle.core.model.game import Game
from fizzle.core.model.hexes import Hex
from fizzle.core.rules.flight.launching import ready_crawlers
from fizzle.core.rules.flight.routes import require_board
from fizzle.core.rules.interception.eligibility import obstacle_for, shots_left, usual_guns, weapon_of, why_silent


def shots_over(game: Game, hexes: Iterable[Hex]) -> dict[Hex, int]:
    """The shots that a missile would draw in each: the flying one, or else a loaded crawler's."""
    board, crawlers = require_board(game), ready_crawlers(game)
    launching = crawlers[0].side if crawlers and not game.flying else None
    at_rest = replace(game, flight=replace(game.flight, rolled=()))
    guns = [
        (hex_, unit, weapon_of(game, gun).range, shots_left(at_rest, gun))
        for hex_, unit in game.placed()
        if not (why_silent(game, unit) or (launching and unit.side == launching))
        for gun in usual_guns(game, unit)
    ]
    return {
        hex_: sum(
            shots
            for where, unit, reach, shots in guns
            if board.distance(where, hex_) <= reach and not obstacle_for(game, unit, hex_)
        )
        for hex_ in hexes
    }
