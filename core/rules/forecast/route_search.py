"""Finding the cheapest sets of tolls that get a missile to its target, and the shortest route that a set pays for.

`safest_route` explains the method, and `exposure` the tolls.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.rules.forecast.exposure import Budget, Exposure, Problem

Route = tuple[Hex, ...]
Visit = tuple[Hex, int]
"""A hex, and the hexes flown to it, counted only as far as they can change the bonus."""


class Reached(NamedTuple):
    """A partial route in the search: its risk as a cost, the hex it has got to, and the tolls it has paid, as bits."""

    cost: int
    hex: Hex
    paid: int


class Search:
    """Searches one map for a missile's safest routes, and raises `OutOfSteps` if its budget of work runs out.

    A route pays a toll for each gun that can shoot at it, so the safest is the one whose set of tolls costs least.
    """

    def __init__(self, problem: Problem, budget: Budget, exposure: Exposure | None = None) -> None:
        """Prepare a search. An `exposure` may be shared by searches with the same guns and the same budget."""
        self._problem = problem
        self._budget = budget
        self.exposure = exposure or Exposure(problem, budget)
        self._around = cache(self._open_neighbours)
        if problem.is_airborne:
            self._firsts = [hex_ for hex_ in [problem.start] if hex_ not in problem.barred]
        else:
            self._firsts = self._open_neighbours(problem.start)
        # How far the hexes flown need counting. It is 0 if the bonus does not depend on them.
        self._counted = 0
        if not problem.by_distance:
            self._counted = len(problem.bonuses) - 1
        self._sooner_is_safer = list(problem.bonuses[1:]) == sorted(problem.bonuses[1:])
        self._unavoidable: dict[Hex, int] = {}
        self._tolls = cache(self._tolls_at)
        self._owed = cache(self._owed_at)
        self._least_bonus = cache(self._least_bonus_from)
        self.least_tolls = cache(self._least_tolls)
        self.turn_to(problem.target)

    def turn_to(self, target: Hex) -> None:
        """Search for routes to this target from now on, keeping whatever is known that holds for every target."""
        self._problem = self._problem._replace(target=target)
        if self._counted:
            self._sources = self._firsts
            self._goals = [target]
            self._unavoidable = {}
            self._owed.cache_clear()
        else:
            # Search backwards: defenders crowd round the target, and costly choices prune best when made first.
            self._sources = [target]
            self._goals = self._firsts

    def _open_neighbours(self, hex_: Hex) -> list[Hex]:
        return [each for each in self._problem.board.neighbours(hex_) if each not in self._problem.barred]

    def _least_bonus_from(self, out: int) -> int:
        bonuses = self._problem.bonuses
        return min(bonuses[min(out, len(bonuses) - 1) :])

    def _tolls_at(self, hex_: Hex, flown: int) -> int:
        problem = self._problem
        out = flown
        if problem.by_distance:
            out = problem.board.distance(problem.origin, hex_)
        return self.exposure.tolls(hex_, problem.bonuses[min(out, len(problem.bonuses) - 1)])

    def _least_tolls(self, hex_: Hex) -> int:
        if not self._counted:
            return self._tolls(hex_, 0)
        return self.exposure.tolls(hex_, self._least_bonus(self._problem.board.distance(self._problem.start, hex_)))

    def _owed_at(self, hex_: Hex, flown: int) -> int:
        problem = self._problem
        owed = self._tolls(hex_, flown) | self._unavoidable.get(hex_, 0)
        if self._counted:
            soonest = flown + problem.board.distance(hex_, problem.target)
            owed |= self.exposure.tolls(problem.target, self._least_bonus(soonest))
        return owed

    def tolls_of(self, route: Sequence[Hex]) -> int:
        tolls = 0
        for flown, hex_ in enumerate(route, 1):
            tolls |= self._tolls(hex_, min(flown, self._counted))
        return tolls

    def find_unavoidable(self) -> None:
        """Work out which tolls every way on from each hex must pay, so that later passes charge them in advance.

        That shows sooner that a partial route costs too much, and lets more of them be dropped as beaten.
        """
        if self._unavoidable:
            return
        own = self.least_tolls
        unavoidable = {goal: own(goal) for goal in self._goals}
        changed = deque(self._goals)
        waiting = set(self._goals)
        while changed:
            self._budget.spend(30 + 15 * self.exposure.effort)
            here = changed.popleft()
            waiting.remove(here)
            for neighbour in self._around(here):
                tolls = unavoidable[here] | own(neighbour)
                if neighbour in unavoidable:
                    tolls &= unavoidable[neighbour]
                if tolls != unavoidable.get(neighbour):
                    unavoidable[neighbour] = tolls
                    if neighbour not in waiting:
                        waiting.add(neighbour)
                        changed.append(neighbour)
        self._unavoidable = unavoidable
        self._owed.cache_clear()

    def cheapest(self, ceiling: int, width: int | None) -> Iterator[int]:
        """Yield each cheapest set of tolls that gets the missile to its target, if it costs at most `ceiling`.

        A `width` limits the partial routes that are kept for each hex. That is quicker, but may miss the cheapest.
        """
        return (each.paid for each in self.towards_goal(ceiling, width) if self.is_whole(each))

    def towards_goal(self, ceiling: int, width: int | None) -> Iterator[Reached]:
        """Yield the partial routes between start and target, cheapest first, up to the cheapest that go all the way.

        None costs more than `ceiling`, and a `width` limits how many are kept for each hex.
        """
        return self._grow(self._sources, self._goals, self._owed, ceiling, width)

    def is_whole(self, reached: Reached) -> bool:
        return reached.hex in self._goals

    def outwards(self, ceiling: int, width: int | None) -> Iterator[Reached]:
        """Yield partial routes from the start to every hex, cheapest first, whatever the target.

        None costs more than `ceiling`, and a `width` limits how many are kept for each hex.
        """
        return self._grow(self._firsts, (), self._tolls, ceiling, width)

    def _grow(
        self,
        sources: Sequence[Hex],
        goals: Collection[Hex],
        owed: Callable[[Hex, int], int],
        ceiling: int,
        width: int | None,
    ) -> Iterator[Reached]:
        """Extend routes from `sources` a hex at a time, and yield them cheapest first, up to a cost of `ceiling`.

        `owed(hex, hexes flown)` gives the tolls charged in a hex. Reaching one of `goals` lowers the ceiling to that
        route's cost. A route is dropped if an earlier one to its hex paid no toll that it has not, or if that hex
        already has `width` routes.
        """
        cost_of = self.exposure.cost
        effort = self.exposure.effort
        settled: dict[Visit, list[int]] = defaultdict(list)
        queue: list[tuple[int, int, int, Hex, int]] = []
        tie_breaker = count()
        flown = min(1, self._counted)
        for hex_ in sources:
            tolls = owed(hex_, flown)
            heappush(queue, (cost_of(tolls), flown, next(tie_breaker), hex_, tolls))
        seen = set()
        while queue and queue[0][0] <= ceiling:
            cost, flown, _, here, paid = heappop(queue)
            rivals = settled[here, 0] if self._sooner_is_safer else settled[here, flown]
            self._budget.spend(25)
            if width and len(rivals) >= width:
                continue
            # Hexes flown are compared as if they were tolls.
            mark = (paid << self._counted) | ((1 << flown) - 1)
            if self._is_beaten(mark, rivals):
                continue
            rivals.append(mark)
            yield Reached(cost, here, paid)
            if here in goals:
                ceiling = cost
                continue
            self._budget.spend(70 + 30 * effort)
            flown = min(flown + 1, self._counted)
            for neighbour in self._around(here):
                tolls = paid | owed(neighbour, flown)
                if (neighbour, flown, tolls) in seen:
                    continue
                total = cost + cost_of(tolls ^ paid)
                if total <= ceiling:
                    seen.add((neighbour, flown, tolls))
                    heappush(queue, (total, flown, next(tie_breaker), neighbour, tolls))

    def _is_beaten(self, mark: int, rivals: list[int]) -> bool:
        """Whether any of `rivals`, the earlier routes to a hex, is at least as good as the route `mark`.

        Each route is given as bits for its tolls paid and hexes flown. A rival is as good if `mark` has all its bits.
        """
        for tried, rival in enumerate(reversed(rivals)):
            if rival | mark == mark:
                self._budget.spend(tried * self.exposure.effort)
                return True
        self._budget.spend(len(rivals) * self.exposure.effort)
        return False

    def shortest(self) -> Route | None:
        return self._shortest(lambda _hex, _flown: True, counted=0)

    def shortest_paid_by(self, paid: int) -> Route | None:

        def is_paid(hex_: Hex, flown: int) -> bool:
            self._budget.spend(30 + 2 * self.exposure.effort)
            return self._tolls(hex_, min(flown, self._counted)) | paid == paid

        if self._sooner_is_safer:
            return self._shortest(is_paid, counted=0)
        return self._shortest(is_paid, self._counted)

    def _shortest(self, allowed: Callable[[Hex, int], bool], counted: int) -> Route | None:
        """Search breadth first for a shortest route on which `allowed(hex, hexes flown)` holds at every hex.

        Until it has flown `counted` hexes, a route may come back to a hex, since the bonus there may have changed.
        """
        target = self._problem.target
        layers: list[set[Hex]] = []
        seen: set[Visit] = set()
        frontier = set(self._firsts)
        while frontier:
            flown = len(layers) + 1
            lap = min(flown, counted)
            layer = {hex_ for hex_ in sorted(frontier) if (hex_, lap) not in seen and allowed(hex_, flown)}
            if target in layer:
                route = [target]
                for earlier in reversed(layers):
                    ways_back = earlier.intersection(self._around(route[-1]))
                    route.append(min(ways_back, key=self._nearness_to_start))
                return tuple(reversed(route))
            layers.append(layer)
            seen.update((hex_, lap) for hex_ in layer)
            frontier = set()
            for hex_ in layer:
                frontier.update(self._around(hex_))
        return None

    def _nearness_to_start(self, hex_: Hex) -> tuple[int, Hex]:
        """Return a sort key that puts first the hexes nearest to the start, as the crow flies.

        Choosing by it keeps a route from wandering where several ways are equally good.
        """
        x, y = self._problem.board.centre(hex_)
        start_x, start_y = self._problem.board.centre(self._problem.start)
        return 3 * (x - start_x) ** 2 + (y - start_y) ** 2, hex_
