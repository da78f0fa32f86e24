"""A place to send a missile, with its plan and its exact worth."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from fizzle.core.commands.missiles import Launch
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.rules.draft import Draft, no_dice
from fizzle.core.rules.flight.launching import declare
from fizzle.core.rules.flight.routes import require_board
from fizzle.core.rules.forecast.odds import odds_of_flight
from fizzle.core.rules.forecast.plans import Plan, in_flight, plan_of_latest
from fizzle.core.rules.forecast.route_search import Route
from fizzle.core.rules.forecast.safest_route import safest_stops, waypoints
from fizzle.core.rules.forecast.worth import ExpectedPoints, expected_points


class Target(NamedTuple):
    launch: Launch
    """The launch as it was asked about, with no target."""
    start: Hex
    hex: Hex
    plan: Plan
    arrives: Fraction
    points: ExpectedPoints

    @property
    def rank(self) -> tuple[Fraction, Hex]:
        """A sort key that puts the best first, and the lowest hex first among equals."""
        return -self.points.worth, self.hex

    @property
    def strike(self) -> Launch:
        return replace(self.launch, target=self.hex, safest=True)


def plan_strike(game: Game, launch: Launch, start: Hex, hex_: Hex) -> Target:
    via, proven = safest_stops(flying_to(game, launch, hex_))
    plan = plan_of_latest(_declared(game, replace(launch, target=hex_, via=tuple(via))), proven)
    return Target(launch, start, hex_, plan, odds_of_flight(plan.game).arrives, expected_points(plan.game))


def flying_to(game: Game, launch: Launch, hex_: Hex, via: tuple[Hex, ...] = ()) -> Game:
    return in_flight(_declared(game, replace(launch, target=hex_, via=via)), len(game.missiles))


def flying_along(game: Game, launch: Launch, start: Hex, route: Route) -> Game:
    return flying_to(game, launch, route[-1], tuple(waypoints(require_board(game), start, route)))


def _declared(game: Game, launch: Launch) -> Game:
    draft = Draft(game, no_dice)
    declare(draft, launch)
    return draft.game
