"""The search for the route with the best chance of arriving unhit, and of those a shortest.

Each gun shoots once, at the best bonus that the route gives it, however long the missile stays in its range. So risk
does not add up hex by hex, and an ordinary shortest-path search would be wrong. Instead each gun charges a toll for
each level of bonus, and a route pays a toll only the first time (`exposure`). A toll costs minus the logarithm of the
chance of surviving it, so the safest route is the one whose set of tolls costs least.

1. Start with the straight line, or a shortest way round the fratricide zones. Its cost is the one to beat.
2. `Search.cheapest` grows partial routes a hex at a time, cheapest first, as Dijkstra's algorithm does. But it may
   keep many for one hex, since a dearer one may already have paid for guns that lie ahead. It drops one only if an
   earlier one to that hex paid no toll that this one has not, or if it costs more than the best route so far.
3. For each cheapest set of tolls, a breadth-first search finds a shortest route that pays no others.

Moves 2 and 3 run three times: with one partial route kept for each hex, then eight, then all. The quick passes lower
the cost to beat, and the last proves the answer. After the first pass, the tolls that cannot be avoided from each hex
on are charged in advance, which shows up hopeless routes sooner.

The quick passes take time in proportion to the size of the map. The last can take time exponential in the number of
guns, so the search stops after `STEPS` steps of work. It then gives the best route so far, marked as not proven.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import Board, straight_line
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.rules.flight.fratricide import zones
from fizzle.core.rules.flight.routes import flown_part, require_board
from fizzle.core.rules.forecast.exposure import CERTAIN_HIT, Budget, OutOfSteps, Problem, Threat, hexes_within
from fizzle.core.rules.forecast.route_search import Route, Search
from fizzle.core.rules.formulas import tracking_bonus
from fizzle.core.rules.interception.eligibility import shots_left, usual_guns, weapon_of, why_silent
from fizzle.core.rules.interception.sight import laser_obstacles

STEPS = 26_000_000
_WIDTHS = (1, 8, None)
"""How many partial routes each pass keeps for one hex. None is no limit."""


class Safest(NamedTuple):
    route: tuple[Hex, ...]
    """The hexes to fly, without the launch hex. If the missile is over the map, they start with the hex it is in."""
    proven: bool


def safest_route(game: Game) -> Safest:
    """Find the route that gives the flying missile its best chance of reaching its target unhit.

    The missile must have a route, of which only the part not yet flown is chosen. The shots that count are those that
    Fizzle would propose and those that were ordered, less any that were rolled or held.
    """
    return _solve(problem_of(game), STEPS)


def safest_stops(game: Game) -> tuple[list[Hex], bool]:
    route, proven = safest_route(game)
    start, flown = flown_part(game)
    if flown:
        route = route[1:]
    return waypoints(require_board(game), start, route), proven


def waypoints(board: Board, start: Hex, route: Sequence[Hex]) -> list[Hex]:
    """Return the `via` hexes that make a launch from `start` follow exactly this route, in straight legs."""
    stops = []
    rest = tuple(route)
    while rest:
        length = _longest_straight_leg(board, start, rest)
        start = rest[length - 1]
        rest = rest[length:]
        stops.append(start)
    return stops[:-1]


def _longest_straight_leg(board: Board, start: Hex, route: Route) -> int:
    for length in range(len(route), 1, -1):
        end = route[length - 1]
        if board.distance(start, end) == length and straight_line(board, start, end) == route[:length]:
            return length
    return 1


def _threats(game: Game) -> Iterator[Threat]:
    ordered = Counter(order.gun for order in game.flight.orders if order.gun)
    for hex_, unit in game.placed():
        if why_silent(game, unit):
            continue
        needs_sight = game.type_of(unit).laser == "ground"
        usual = usual_guns(game, unit)
        for gun in {*usual, *(gun for gun in ordered if gun.unit == unit.name)}:
            left = shots_left(game, gun)
            shots = min(ordered[gun], left)
            if gun in usual:
                shots = max(shots, left - game.flight.held.get(gun, 0))
            if shots:
                weapon = weapon_of(game, gun)
                yield Threat(weapon.needs, shots, hex_, weapon.range, needs_sight)


def _barred_hexes(game: Game, board: Board) -> frozenset[Hex]:
    areas = {(blast.hex, blast.radius) for blast in zones(game) if blast.hex}
    barred = set()
    for centre, radius in areas:
        for column, rows in hexes_within(board, centre, radius):
            for row in rows:
                barred.add(board.hex_at(column, row))
    return frozenset(barred)


def problem_of(game: Game) -> Problem:
    """Gather from the game everything that the flying missile's safest route depends on."""
    board = require_board(game)
    missile = game.missile
    rules = game.rules
    furthest = min(max(rules.tracking.from_hexes, default=0), limits.ROUTE_LENGTH)
    start, flown = flown_part(game)
    behind = 0
    if not rules.readings.bonus_by_distance:
        behind = len(flown[:-1])  # The search counts from `start`, so the hexes before it are added here.
    bonuses = [tracking_bonus(rules, missile, behind + out) for out in range(furthest + 1)]
    while len(bonuses) > 1 and bonuses[-1] == bonuses[-2]:
        bonuses.pop()
    return Problem(
        board,
        origin=missile.origin or missile.route[0],
        start=start,
        is_airborne=bool(flown),
        target=missile.target or missile.route[-1],
        threats=tuple(sorted(_threats(game))),
        obstacles=laser_obstacles(game),
        barred=_barred_hexes(game, board),
        bonuses=tuple(bonuses),
        by_distance=rules.readings.bonus_by_distance,
    )


def plainest(problem: Problem, search: Search) -> Route:
    """Return the straight line to the target, or a shortest way round if a fratricide zone blocks it.

    Refuse if the zones leave no route.
    """
    straight = straight_line(problem.board, problem.start, problem.target)
    if problem.is_airborne:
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
    """Search for the safest route, and settle for the best so far if that takes more than `steps` of work.

    Refuse if fratricide zones leave no route.
    """
    search = Search(problem, Budget(steps))
    best = plainest(problem, search)
    proven = True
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
                    least = cost
                    best = route
            if width == _WIDTHS[0]:
                search.find_unavoidable()
    except OutOfSteps:
        proven = False
    return Safest(best, proven)
