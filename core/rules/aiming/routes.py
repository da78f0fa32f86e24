"""The safest routes from one launch hex to every target, found by searches that share their work."""

from collections.abc import Iterator
from itertools import islice

from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.rules.forecast.exposure import CERTAIN_HIT, Budget, Exposure, Problem
from fizzle.core.rules.forecast.route_search import Reached, Route, Search
from fizzle.core.rules.forecast.safest_route import plainest

_NO_CEILING = CERTAIN_HIT**2
_ROUTES_A_HEX = 6
"""The exact search outwards stops after this many partial routes for each hex of the map. By then it has nearly all
the hexes that it finds cheaply, and the rest are quicker to search for one at a time."""
_ROUTES_A_PAUSE = 200


class Routes:
    """What is known so far about the safest route to each hex. Each search is a generator that pauses often."""

    def __init__(self, problem: Problem, budget: Budget, exposure: Exposure) -> None:
        self._problem = problem
        self._search = Search(problem, budget, exposure)
        self.good: dict[Hex, int] = {}
        """The cost of some good route to each hex that can be reached, cheapest first. The safest costs no more."""
        self._least: dict[Hex, int] = {}
        self._cheapest: dict[Hex, set[int]] = {}
        self._frontier = 0

    def survey(self) -> Iterator[None]:
        """Fill `good` with the cost of a fairly safe route to every hex that can be reached, by a quick search."""
        for tried, reached in enumerate(self._search.outwards(_NO_CEILING, width=1)):
            self.good.setdefault(reached.hex, reached.cost)
            if not tried % _ROUTES_A_PAUSE:
                yield

    def spread(self) -> Iterator[None]:
        """Search outwards from the start for the safest routes to many hexes at once, and record their costs and tolls.

        It stops after a fixed amount of work. The cost that it has reached is then a lower bound for the other hexes.
        """
        found: list[Reached] = []
        outwards = self._search.outwards(CERTAIN_HIT - 1, width=None)
        for tried, reached in enumerate(islice(outwards, _ROUTES_A_HEX * len(self.good))):
            self._frontier = reached.cost
            if self._least.setdefault(reached.hex, reached.cost) == reached.cost:
                found.append(reached)
            if not tried % _ROUTES_A_PAUSE:
                yield
        # A hex at the very frontier may have other sets of the same cost, which have not come up yet.
        is_cut_short = next(outwards, None) is not None
        for cost, hex_, paid in found:
            if cost < self._frontier or not is_cut_short:
                self._cheapest.setdefault(hex_, set()).add(paid)

    def solve(self, target: Hex) -> Iterator[None]:
        """Find and record the sets of tolls, or guns faced, of the safest routes to one target, unless they are known.

        No set is recorded if every route is certain to be hit.
        """
        if target in self._cheapest:
            return
        search = self._search
        search.turn_to(target)
        search.find_unavoidable()
        cheapest = set()
        ceiling = min(self.good[target], CERTAIN_HIT - 1)
        for tried, reached in enumerate(search.towards_goal(ceiling, width=None), 1):
            if search.is_whole(reached):
                self._least[target] = reached.cost
                cheapest.add(reached.paid)
            if not tried % _ROUTES_A_PAUSE:
                yield
        self._cheapest[target] = cheapest

    def costs(self, target: Hex) -> tuple[int, int]:
        if target in self._least:
            return self._least[target], self._least[target]
        return self._frontier, self.good[target]

    def may_cross(self, target: Hex, hex_: Hex) -> bool:
        cheapest = self._cheapest[target]
        tolls = self._search.least_tolls(hex_)
        return not cheapest or any(tolls | paid == paid for paid in cheapest)

    def candidates(self, target: Hex) -> Iterator[Route]:
        """Yield the shortest of the safest routes to a target, of which `plan … safest` would choose one.

        There is usually just one. `solve` must have been run for the target.
        """
        search = self._search
        search.turn_to(target)
        plain = plainest(self._problem._replace(target=target), search)
        cheapest = self._cheapest[target]
        if not cheapest or search.tolls_of(plain) in cheapest:
            yield plain
            return
        routes = {route for route in map(search.shortest_paid_by, cheapest) if route}
        shortest = min(map(len, routes))
        yield from sorted(route for route in routes if len(route) == shortest)
