"""Saying how old the positions are that a figure rests on."""

from math import ceil

from fizzle.core.model.game import Game
from fizzle.core.rules.board.guess import can_move
from fizzle.core.wording import counted


def age_of_positions(game: Game) -> str:
    """Return a warning if any unit that can move was last seen in an earlier turn, or else "".

    It counts whole game turns if the order of play is known, and otherwise each player's turn.
    """
    old = [unit for unit in game.units.values() if game.is_unconfirmed(unit) and can_move(game, unit)]
    if not old:
        return ""
    turns = game.turn - min(unit.confirmed_turn for unit in old)
    if game.rotas:
        turns = ceil(turns / len(game.rotas[-1].order))
    return f"Positions are {counted(turns, 'turn')} old."


def age_of_forecast(game: Game) -> str:
    return age_of_positions(game) if game.flying and game.missile.route else ""
