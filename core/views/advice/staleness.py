"""Saying how old the positions are that a figure rests on."""

from collections.abc import Sequence
from math import ceil

from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.rules.board.positions import possible_shooters, units_in_forecast
from fizzle.core.wording import counted


def age_of(game: Game, units: Sequence[Unit]) -> str:
    """Say how long ago the stalest of these units' hexes was given or confirmed, such as "2 turns old".

    It counts whole game turns if the order of play is known, and otherwise each player's turn.
    """
    turns = game.turn - min(unit.confirmed_turn for unit in units)
    if game.rotas:
        turns = ceil(turns / len(game.rotas[-1].order))
    return f"{counted(turns, 'turn')} old"


def age_of_forecast(game: Game) -> str:
    """Return a warning that the flying missile's forecast rests on units' hexes from an earlier turn, or else ""."""
    if not (game.flying and game.missile.route):
        return ""
    doubtful = list(possible_shooters(game))
    crawler = game.units.get((game.missile.crawler or "").casefold())
    if crawler and game.is_unconfirmed(crawler):
        doubtful.append(crawler)
    if doubtful:
        return f"Positions are {age_of(game, doubtful)}."
    victims = units_in_forecast(game)
    if victims:
        return f"Losses are from positions {age_of(game, victims)}."
    return ""
