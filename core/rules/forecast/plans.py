"""A missile as it would fly, before it is launched or while it waits."""

from typing import NamedTuple

from msgspec.structs import replace

from fizzle.core.model.flight_events import TookOff
from fizzle.core.model.game import Game

_MOST_EARLIER = 12


class Plan(NamedTuple):
    game: Game
    """With that missile in flight."""
    proven: bool | None = None
    """Whether its route is known to be the safest, if that was asked for."""
    earlier: tuple[Game, ...] = ()
    """The game with each missile in flight that flies before it."""


def in_flight(game: Game, index: int) -> Game:
    """The game if that missile flew now, whatever it must in fact wait for."""
    if index == game.flight.missile:
        return game
    return TookOff(index).apply(replace(game, attacks=()))


def plan_of_latest(game: Game, proven: bool | None = None) -> Plan:
    latest = len(game.missiles) - 1
    earlier = [index for index in game.unsettled if index != latest and game.missiles[index].route]
    return Plan(in_flight(game, latest), proven, tuple(in_flight(game, index) for index in earlier[:_MOST_EARLIER]))
