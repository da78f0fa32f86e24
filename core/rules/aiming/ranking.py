"""Finding the best targets for one missile, while planning only a few of the hexes.

A strike is worth what its arrival does at the target, plus what an early detonation does wherever it is shot at. What
a detonation in a hex is worth does not depend on the route, so `BlastMap` works that out once for the whole map.

1. One quick search outwards finds a good route to every hex, and so an estimate of each. The best-looking hexes are
   planned, which gives a first answer.
2. One exact search outwards finds the cheapest sets of tolls (see `safest_route`) for most hexes at once. It is stopped
   before it grows exponentially, and the cost that it had reached is then a least cost for all the others.
3. Each hex gets a bound on its worth, and the hex with the highest is looked at more closely, again and again:

   - At first the bound is the chance of arriving times the most that the target can yield, plus the chance of a hit
     times the most that an early detonation can yield anywhere. "The most" is over every number of near misses, which
     can raise the worth of a blast among one's own units, and is never below 0.
   - Next its cheapest sets of tolls are found, if move 2 missed them. Only the hexes that those pay for can be on its
     route, so only their early detonations count.
   - Next the shots are queued on each route that `safest` could choose, and the bound is the best of those flights.
   - Last it is planned by the very code of `plan … safest`, so the figures are exact and ties fall the same way.

   A planned hex that is still the highest beats all the others, and is the next target. Those near it drop out.

The blast map costs the units times the hexes of a blast. Moves 1 and 2 are in proportion to the size of the map. Move 3
runs one search for each well-guarded hex that might win, and plans few more hexes than it lists. A search can take
exponential time, so the work stops after a fixed number of steps. The best planned so far are then given, not proven.
"""

from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from enum import IntEnum
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from fizzle.core.commands.missiles import Launch
from fizzle.core.errors import Refusal
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.rules.aiming.blast_map import BlastMap, chances_of_outcomes
from fizzle.core.rules.aiming.routes import Routes
from fizzle.core.rules.aiming.targets import Target, flying_along, plan_strike
from fizzle.core.rules.forecast import safest_route
from fizzle.core.rules.forecast.exposure import Budget, Exposure, OutOfSteps, Problem, chance_of

APART = 3
"""The fewest hexes between two targets of one missile."""

_ROUNDING = 1e-9
"""The share of the greatest worth that is added to a bound, to cover the rounding of floats."""
_STEPS_TO_PLAN = 500_000
_STEPS_TO_FLY = 50_000
_HEXES_A_PAUSE = 200


class Worth(NamedTuple):
    points: float
    is_exact: bool


class _Look(IntEnum):
    COST = 0
    TOLLS = 1
    ROUTES = 2


class Ranking:
    """The search for one missile's best targets. It has an answer, which only improves, at each pause of `run`."""

    def __init__(self, game: Game, launch: Launch, problem: Problem, wanted: int, blasts: BlastMap) -> None:
        self._game = game
        self.launch = launch
        self._problem = problem
        self._wanted = wanted
        self._blasts = blasts
        self._arriving, self._hit = chances_of_outcomes(game.rules)
        self._planned: dict[Hex, Target] = {}
        self._most_on_arrival: dict[Hex, float] = {}
        self._most_if_hit: dict[Hex, float] = {}
        """The most that a hit in each hex can yield, the highest first."""
        self.worths: dict[Hex, Worth] = {}
        """The worth of each hex at which the missile can be aimed."""
        self.targets: list[Target] = []
        self.is_proven = False
        self.progress = 0.0

    def run(self, budget: Budget, exposure: Exposure) -> Iterator[None]:
        routes = Routes(self._problem, budget, exposure)
        with suppress(OutOfSteps):
            yield from routes.survey()
        yield from self._estimate(routes)
        by_estimate = sorted(self.worths, key=lambda hex_: -self.worths[hex_].points)
        for hex_ in self._spaced(hex_ for hex_ in by_estimate if self.worths[hex_].points > 0):
            self._plan(hex_)
            yield
        with suppress(OutOfSteps):
            budget.spend(0)
            yield from routes.spread()
            yield from self._weigh(routes)
            yield from self._prove(routes, budget)
            self.is_proven = all(target.plan.proven for target in self._planned.values())
        self.progress = 1.0

    def _estimate(self, routes: Routes) -> Iterator[None]:
        """Fill `worths` with a rough figure for a strike on each hex, by the route that `Routes.survey` found to it.

        It supposes that each gun fires as soon as it can, and that there are no near misses.
        """
        problem = self._problem
        unhit: dict[Hex, float] = {}
        early: dict[Hex, float] = {}
        for done, (hex_, cost) in enumerate(routes.good.items(), 1):
            before = (each for each in problem.board.neighbours(hex_) if each in unhit)
            previous = max(before, key=unhit.__getitem__, default=hex_)
            hit_here = unhit.get(previous, 1.0) - chance_of(cost)
            unhit[hex_] = chance_of(cost)
            early[hex_] = early.get(previous, 0.0) + hit_here * self._blasts.worth(hex_, self._hit[0])
            if hex_ != problem.start:
                on_arrival = unhit[hex_] * self._blasts.worth(hex_, self._arriving[0])
                self.worths[hex_] = Worth(on_arrival + early[hex_], is_exact=False)
            if not done % _HEXES_A_PAUSE:
                yield

    def _weigh(self, routes: Routes) -> Iterator[None]:
        if_hit = {}
        for done, hex_ in enumerate(routes.good, 1):
            self._most_on_arrival[hex_] = self._blasts.most(hex_, self._arriving)
            if_hit[hex_] = self._blasts.most(hex_, self._hit)
            if not done % _HEXES_A_PAUSE:
                yield
        self._most_if_hit = dict(sorted(if_hit.items(), key=lambda item: -item[1]))

    def _prove(self, routes: Routes, budget: Budget) -> Iterator[None]:
        """Settle the best targets, by refining the upper bound on the most promising hex until no hex can beat them."""
        anywhere = max(self._most_if_hit.values(), default=0.0)
        rounding = _ROUNDING * max(self._most_on_arrival.values(), default=0.0)
        queue = [(-self._bound(routes, hex_, anywhere), hex_, _Look.COST) for hex_ in self.worths]
        heapify(queue)
        while queue and queue[0][0] < 0:
            highest = rounding - queue[0][0]
            settled = [target.hex for target in self.targets if target.points.worth > highest]
            if len(settled) == self._wanted:
                return
            self.progress = max(self.progress, self._share_settled(highest))
            _, hex_, look = heappop(queue)
            if hex_ in self._planned or self._is_near(hex_, settled):
                continue
            if look is _Look.COST:
                yield from routes.solve(hex_)
                on_the_way = next(most for each, most in self._most_if_hit.items() if routes.may_cross(hex_, each))
                heappush(queue, (-self._bound(routes, hex_, on_the_way), hex_, _Look.TOLLS))
            elif look is _Look.TOLLS:
                bound = yield from self._fly(routes, hex_, budget)
                heappush(queue, (-bound, hex_, _Look.ROUTES))
            else:
                budget.spend(_STEPS_TO_PLAN)
                self._plan(hex_)
                if hex_ in self._planned and not self._planned[hex_].plan.proven:
                    budget.spend(safest_route.STEPS)
            yield

    def _share_settled(self, highest: float) -> float:
        """Return the progress, below 1: the worst chosen target's worth over `highest`, the best upper bound left."""
        if not self.targets:
            return 0.0
        return min(float(self.targets[-1].points.worth) / highest, 0.99)

    def _bound(self, routes: Routes, hex_: Hex, if_hit: float) -> float:
        """Return the most that a strike on a hex can be worth, if no hit on the way can yield more than `if_hit`."""
        chances = map(chance_of, routes.costs(hex_))
        return max(unhit * self._most_on_arrival[hex_] + (1 - unhit) * if_hit for unhit in chances)

    def _fly(self, routes: Routes, hex_: Hex, budget: Budget) -> Generator[None, None, float]:
        """Return the worth of the best flight that `safest` could choose to this hex, and keep it as the estimate."""
        worths = []
        with suppress(Refusal):  # The only way there is longer than a route may be.
            for route in routes.candidates(hex_):
                budget.spend(_STEPS_TO_FLY)
                flight = flying_along(self._game, self.launch, self._problem.start, route)
                worths.append(self._blasts.worth_of_flight(flight))
                yield
        self.worths[hex_] = Worth(max(worths, default=0.0), is_exact=False)
        return self.worths[hex_].points

    def _plan(self, hex_: Hex) -> None:
        with suppress(Refusal):  # The only way there is longer than a route may be.
            target = plan_strike(self._game, self.launch, self._problem.start, hex_)
            self._planned[hex_] = target
            self.worths[hex_] = Worth(float(target.points.worth), is_exact=True)
        best_first = sorted(self._planned.values(), key=lambda each: each.rank)
        chosen = self._spaced(each.hex for each in best_first if each.points.worth > 0)
        self.targets = [self._planned[each] for each in chosen]

    def _spaced(self, best_first: Iterable[Hex]) -> list[Hex]:
        """Return the first hexes, up to the number of targets wanted, that are at least `APART` from one another."""
        taken: list[Hex] = []
        for hex_ in best_first:
            if len(taken) < self._wanted and not self._is_near(hex_, taken):
                taken.append(hex_)
        return taken

    def _is_near(self, hex_: Hex, others: Iterable[Hex]) -> bool:
        return any(self._problem.board.distance(hex_, other) < APART for other in others)
