"""Finding the cheapest sets of tolls that get a missile to its target, and the shortest route that a set pays for."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import count

from fizzle.core.model.hexes import Hex
from fizzle.core.rules.forecast.exposure import Budget, Exposure, Problem

Route = tuple[Hex, ...]
Stage = tuple[Hex, int]
"""A hex, and the hexes flown to it, counted only as far as they can change the bonus."""


class Search:
    def __init__(self, problem: Problem, budget: Budget) -> None:
        board = problem.board
        self._problem, self._budget = problem, budget
        self.exposure = Exposure(problem, budget)
        self._around = cache(lambda hex_: [each for each in board.neighbours(hex_) if each not in problem.barred])
        firsts = [problem.start] if problem.offboard else board.neighbours(problem.start)
        self._firsts = [hex_ for hex_ in firsts if hex_ not in problem.barred]
        self._counted = 0 if problem.by_distance else len(problem.bonuses) - 1
        self._sooner_is_safer = list(problem.bonuses[1:]) == sorted(problem.bonuses[1:])
        # Defenders crowd round the target, and choices that cost much prune best when they are made first.
        self._sources, self._goals = [problem.target], self._firsts
        if self._counted:
            self._sources, self._goals = self._goals, self._sources
        self._unavoidable: dict[Hex, int] = {}
        self._tolls = cache(self._tolls_at)
        self._owed = cache(self._owed_at)
        self._least_bonus = cache(lambda out: min(problem.bonuses[min(out, len(problem.bonuses) - 1) :]))

    def _tolls_at(self, hex_: Hex, flown: int) -> int:
        problem = self._problem
        out = problem.board.distance(problem.start, hex_) if problem.by_distance else flown
        return self.exposure.tolls(hex_, problem.bonuses[min(out, len(problem.bonuses) - 1)])

    def _least_tolls(self, hex_: Hex) -> int:
        if not self._counted:
            return self._tolls(hex_, 0)
        return self.exposure.tolls(hex_, self._least_bonus(self._problem.board.distance(self._problem.start, hex_)))

    def _owed_at(self, hex_: Hex, flown: int) -> int:
        """The tolls of this hex, and those that no way on from it escapes."""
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
        """Charging these in advance is a lower bound, and also makes more routes comparable."""
        own = cache(self._least_tolls)
        unavoidable = {goal: own(goal) for goal in self._goals}
        changed, waiting = deque(self._goals), set(self._goals)
        while changed:
            self._budget.spend(30 + 15 * self.exposure.effort)
            here = changed.popleft()
            waiting.remove(here)
            for step in self._around(here):
                tolls = unavoidable[here] | own(step)
                if step in unavoidable:
                    tolls &= unavoidable[step]
                if tolls != unavoidable.get(step):
                    unavoidable[step] = tolls
                    if step not in waiting:
                        waiting.add(step)
                        changed.append(step)
        self._unavoidable = unavoidable
        self._owed.cache_clear()

    def cheapest(self, ceiling: int, width: int | None) -> Iterator[int]:
        """Every cheapest set of tolls, if they cost at most `ceiling`. With a `width`, it is only a quick try.

        A way to a hex is dropped if an earlier one paid no toll that it does not. `width` limits the ways to a hex.
        """
        cost_of, owed, effort = self.exposure.cost, self._owed, self.exposure.effort
        settled: dict[Stage, list[int]] = defaultdict(list)
        queue: list[tuple[int, int, int, Hex, int]] = []
        order, first = count(), min(1, self._counted)
        for hex_ in self._sources:
            heappush(queue, (cost_of(owed(hex_, first)), first, next(order), hex_, owed(hex_, first)))
        seen = set()
        while queue and queue[0][0] <= ceiling:
            cost, flown, _, here, paid = heappop(queue)
            rivals = settled[here, 0 if self._sooner_is_safer else flown]
            self._budget.spend(25)
            if width and len(rivals) >= width:
                continue
            # Hexes flown are compared as if they were tolls.
            mark = (paid << self._counted) | ((1 << flown) - 1)
            if self._is_beaten(mark, rivals):
                continue
            rivals.append(mark)
            if here in self._goals:
                ceiling = cost
                yield paid
                continue
            self._budget.spend(70 + 30 * effort)
            flown = min(flown + 1, self._counted)
            for step in self._around(here):
                tolls = paid | owed(step, flown)
                if (step, flown, tolls) not in seen and (total := cost + cost_of(tolls ^ paid)) <= ceiling:
                    seen.add((step, flown, tolls))
                    heappush(queue, (total, flown, next(order), step, tolls))

    def _is_beaten(self, mark: int, rivals: list[int]) -> bool:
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

        return self._shortest(is_paid, 0 if self._sooner_is_safer else self._counted)

    def _shortest(self, allowed: Callable[[Hex, int], bool], counted: int) -> Route | None:
        target = self._problem.target
        layers: list[set[Hex]] = []
        seen: set[Stage] = set()
        steps = set(self._firsts)
        while steps:
            flown = len(layers) + 1
            lap = min(flown, counted)
            layer = {hex_ for hex_ in sorted(steps) if (hex_, lap) not in seen and allowed(hex_, flown)}
            if target in layer:
                route = [target]
                for earlier in reversed(layers):
                    route.append(min(earlier.intersection(self._around(route[-1])), key=self._nearness_to_start))
                return tuple(reversed(route))
            layers.append(layer)
            seen.update((hex_, lap) for hex_ in layer)
            steps = {step for hex_ in layer for step in self._around(hex_)}
        return None

    def _nearness_to_start(self, hex_: Hex) -> tuple[int, Hex]:
        """As the crow flies, which keeps a route from wandering where it is free to."""
        (x, y), (start_x, start_y) = map(self._problem.board.centre, (hex_, self._problem.start))
        return 3 * (x - start_x) ** 2 + (y - start_y) ** 2, hex_
