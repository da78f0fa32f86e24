"""A missile as it would fly, before it is launched or while it waits."""

from typing import NamedTuple

from msgspec.structs import replace

from fizzle.core.model.events.board import UnitRemoved
from fizzle.core.model.events.common import fold
from fizzle.core.model.events.flight import TookOff
from fizzle.core.model.game import Game
from fizzle.core.rules.points import is_own

_MOST_EARLIER = 12


class Plan(NamedTuple):
    """A missile imagined in flight, so that it can be forecast before it really flies."""

    game: Game
    proven: bool | None = None
    earlier: tuple[Game, ...] = ()
    """For each routed missile that flies before it, the game with that one in flight."""
    in_detail: bool = False
    """Whether its forecast should include the route and the smallest chances."""


def known_to(game: Game, side: str | None, *crawlers: str | None) -> Game:
    """Return the game that a side is advised on. It has no hidden units but its own, and the crawlers that launch."""
    unknown = (unit for unit in game.units.values() if unit.hidden and not is_own(side, unit))
    return fold(game, (UnitRemoved(unit.name) for unit in unknown if unit.name not in crawlers))


def known_to_the_launcher(game: Game) -> Game:
    return known_to(game, game.missile.side)


def in_flight(game: Game, index: int) -> Game:
    if index == game.flight.missile:
        return game
    return TookOff(index).apply(replace(game, attacks=()))


def plan_of_latest(game: Game, proven: bool | None = None) -> Plan:
    """Return a plan for the missile that was declared last, along with the first few routed ones that fly before it.

    `proven` says whether its route is known to be the safest, and is None if no search was made.
    """
    latest = len(game.missiles) - 1
    game = known_to(game, game.missiles[latest].side, game.missiles[latest].crawler)
    earlier = [index for index in game.unsettled if index != latest and game.missiles[index].route]
    earlier_flights = tuple(in_flight(game, index) for index in earlier[:_MOST_EARLIER])
    return Plan(in_flight(game, latest), proven, earlier_flights)
