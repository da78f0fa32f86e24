"""The route with the best chance of arriving unhit, and of those a shortest."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.model.board import Board, straight_line
from fizzle.core.model.game import Game
from fizzle.core.model.hexes import Hex
from fizzle.core.rules.flight.routes import require_board
from fizzle.core.rules.flight.zones import zones
from fizzle.core.rules.forecast.exposure import CERTAIN_HIT, Budget, OutOfSteps, Problem, Threat, hexes_within
from fizzle.core.rules.forecast.route_search import Route, Search
from fizzle.core.rules.formulas import tracking_bonus
from fizzle.core.rules.interception.eligibility import shots_left, usual_guns, weapon_of, why_silent
from fizzle.core.rules.interception.sight import laser_obstacles

STEPS = 26_000_000
# Quick tries come first, so that a search that is cut short has a good route to give.
_WIDTHS = (1, 8, None)


class Safest(NamedTuple):
    route: tuple[Hex, ...]
    """Without the launch hex. An offboard missile's starts with its entry hex."""
    proven: bool


def safest_route(game: Game) -> Safest:
    """For the routed missile that has just taken off, against the shots that would be proposed."""
    return _solve(_problem(game), STEPS)


def waypoints(board: Board, start: Hex, route: Sequence[Hex]) -> list[Hex]:
    """A few `via` hexes whose straight lines, from `start` and on to the last hex, give exactly that route."""
    stops, rest = [], tuple(route)
    while rest:
        direct = [length for length, hex_ in enumerate(rest, 1) if board.distance(start, hex_) == length]
        leg = next(each for each in reversed(direct) if straight_line(board, start, rest[each - 1]) == rest[:each])
        start, rest = rest[leg - 1], rest[leg:]
        stops.append(start)
    return stops[:-1]


def _threats(game: Game) -> Iterator[Threat]:
    for hex_, unit in game.placed():
        for gun in [] if why_silent(game, unit) else usual_guns(game, unit):
            weapon = weapon_of(game, gun)
            yield Threat(weapon.needs, shots_left(game, gun), hex_, weapon.range, game.type_of(unit).laser == "ground")


def _problem(game: Game) -> Problem:
    board, missile, rules = require_board(game), game.missile, game.rules
    furthest = min(max(rules.tracking.from_hexes, default=0), limits.ROUTE_LENGTH)
    bonuses = [tracking_bonus(rules, missile, out) for out in range(furthest + 1)]
    while len(bonuses) > 1 and bonuses[-1] == bonuses[-2]:
        bonuses.pop()
    areas = {(blast.hex, blast.radius) for blast in zones(game) if blast.hex}
    barred = {
        board.hex_at(column, row)
        for centre, radius in areas
        for column, rows in hexes_within(board, centre, radius)
        for row in rows
    }
    return Problem(
        board,
        start=missile.origin or missile.route[0],
        offboard=missile.offboard,
        target=missile.target or missile.route[-1],
        threats=tuple(sorted(_threats(game))),
        obstacles=laser_obstacles(game),
        barred=frozenset(barred),
        bonuses=tuple(bonuses),
        by_distance=rules.readings.bonus_by_distance,
    )


def _plainest(problem: Problem, search: Search) -> Route:
    """The straight line, or else a shortest way round the zones."""
    straight = straight_line(problem.board, problem.start, problem.target)
    if problem.offboard:
        straight = (problem.start, *straight)
    if straight and problem.barred.isdisjoint(straight):
        return straight
    route = search.shortest()
    if route is None or len(route) > limits.ROUTE_LENGTH:
        raise Refusal(
            f"Fratricide zones leave no route from {problem.start} to {problem.target}. "
            "Aim elsewhere, or launch after `turn`."
        )
    return route


@lru_cache(maxsize=8)
def _solve(problem: Problem, steps: int) -> Safest:
    search = Search(problem, Budget(steps))
    best, proven = _plainest(problem, search), True
    try:
        # Routes that are certain to be hit are all alike, so none of them beats the plainest.
        least = min(search.exposure.cost(search.tolls_of(best)), CERTAIN_HIT - 1)
        for width in _WIDTHS:
            for paid in search.cheapest(least, width):
                route = search.shortest_paid_by(paid)
                if route is None or len(route) > limits.ROUTE_LENGTH:
                    proven = False
                    continue
                cost = search.exposure.cost(search.tolls_of(route))
                if (cost, len(route)) < (least, len(best)):
                    least, best = cost, route
            if width == _WIDTHS[0]:
                search.find_unavoidable()
    except OutOfSteps:
        proven = False
    return Safest(best, proven)
