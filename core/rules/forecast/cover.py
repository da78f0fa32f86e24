"""How much fire covers each hex."""

from collections.abc import Iterable

from msgspec.structs import replace

from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.rules.flight.launching import ready_crawlers
from fizzle.core.rules.flight.routes import require_board
from fizzle.core.rules.interception.eligibility import obstacle_for, shots_left, usual_guns, weapon_of, why_silent


def shots_over(game: Game, hexes: Iterable[Hex]) -> dict[Hex, int]:
    """Count the shots that could be fired at a missile in each of these hexes.

    The launching side holds its fire. If no missile is flying, that is the side of the first crawler ready to launch.
    """
    board = require_board(game)
    crawlers = ready_crawlers(game)
    launching_side = crawlers[0].side if crawlers and not game.flying else None
    before_any_shot = replace(game, flight=replace(game.flight, rolled=()))

    guns = []
    for position, unit in game.placed():
        if why_silent(game, unit) or (launching_side and unit.side == launching_side):
            continue
        for gun in usual_guns(game, unit):
            guns.append((position, unit, weapon_of(game, gun).range, shots_left(before_any_shot, gun)))

    counts = {}
    for hex_ in hexes:
        count = 0
        for position, unit, reach, shots in guns:
            if board.distance(position, hex_) <= reach and not obstacle_for(game, unit, hex_):
                count += shots
        counts[hex_] = count
    return counts
