"""What each hex exposes a missile to, in a form that a search can add up.

A toll is one gun at one level of tracking bonus, and a set of tolls is the bits of an int. A hex takes the tolls of
each gun that covers it, at every level up to the bonus there. A route pays a toll once, however many hexes take it.
"""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Context
from functools import cache
from itertools import groupby
from math import exp
from typing import NamedTuple

from fizzle.core.model.geometry.board import Board
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.rules.forecast.odds import shot_ways
from fizzle.core.rules.interception.sight import lines_of_sight

CERTAIN_HIT = 10**60
"""The cost of a chance of 0, which is more than any sum of other costs."""

_DIGITS = 40
"""A cost is a whole number: a logarithm with this many digits after its point."""
_STEPS_TO_LOOK = 150


class Threat(NamedTuple):
    """A gun on the map, as the route search sees it: what it needs to hit, its shots, and where it can reach."""

    needs: int
    shots: int
    hex: Hex
    range: int
    needs_sight: bool


class Problem(NamedTuple):
    """Everything that the safest route depends on, as one value that can be a cache key."""

    board: Board
    origin: Hex
    start: Hex
    """The hex from which the way is still to be chosen."""
    is_airborne: bool
    """Whether the missile can be shot at in `start`, which is then the first hex of the route."""
    target: Hex
    threats: tuple[Threat, ...]
    obstacles: frozenset[Hex]
    barred: frozenset[Hex]
    bonuses: tuple[int, ...]
    """The tracking bonus at 0, 1, 2 and more hexes out. The last holds from there on."""
    by_distance: bool
    """Whether hexes out are measured straight from the origin, rather than along the route from the start."""


class OutOfSteps(Exception):
    """Raised when a search has used up its budget."""


class Budget:
    """The steps of work that a search has left. Spending more than that raises `OutOfSteps`.

    Work is counted and not timed, so that every machine finds the same route. A step is about one test of a set.
    """

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfSteps


@cache
def _logarithm(number: int) -> int:
    """Return the natural logarithm of a number, in the units of a cost.

    It is summed over prime factors, so that equal products have exactly equal sums.
    """
    for factor in range(2, number):
        if number % factor == 0:
            return _logarithm(factor) + _logarithm(number // factor)
    context = Context(prec=50)
    return int(context.scaleb(context.ln(number), _DIGITS))


def chance_of(cost: int) -> float:
    return exp(-cost / 10**_DIGITS)


@cache
def _cost_of_shot(needs: int, bonus: int) -> int:
    """Return minus the logarithm of the chance that one shot does not hit, or `CERTAIN_HIT` if it cannot miss."""
    misses = 36 - shot_ways(needs, bonus)[2]
    if not misses:
        return CERTAIN_HIT
    return _logarithm(36) - _logarithm(misses)


class Exposure:
    """Says which tolls a missile pays in each hex, and what a set of tolls costs.

    A toll is the risk from one gun at one level of tracking bonus, and a set of them is the bits of an int. A cost is
    minus the logarithm of the chance of passing unhit, so costs add where chances multiply.
    """

    def __init__(self, problem: Problem, budget: Budget) -> None:
        self._problem = problem
        self._budget = budget
        self._in_range = _guns_in_range(problem)
        self._lasers = sum(1 << gun for gun, threat in enumerate(problem.threats) if threat.needs_sight)
        self._covering: dict[Hex, int] = {}
        self._costs: dict[int, int] = {}
        # For each toll: its cost, and the lowest toll of the run that shares that cost.
        self._runs: list[tuple[int, int]] = []
        # For each bonus: the first bit of each level of tolls that is paid at that bonus.
        self._shifts: dict[int, list[int]] = {}
        self._worth_paying = 0
        below: dict[int, int] = {}
        shifts: list[int] = []
        for bonus in sorted(set(problem.bonuses)):
            costs = {threat.needs: _cost_of_shot(threat.needs, bonus) for threat in problem.threats}
            if costs != below:
                shifts = [*shifts, len(self._runs)]
                for (needs, shots), alike in groupby((threat.needs, threat.shots) for threat in problem.threats):
                    self._add_run(shots * (costs[needs] - below.get(needs, 0)), len(list(alike)))
            self._shifts[bonus] = shifts
            below = costs
        self.effort = 1 + len(self._runs) // 1200
        """The steps that one test of a set counts for, since a long int is slower."""

    def _add_run(self, cost: int, length: int) -> None:
        """Allot the next `length` bits of a set of tolls to guns that each add the same `cost` to a route."""
        first = len(self._runs)
        self._runs += [(cost, first)] * length
        if cost:
            self._worth_paying |= ((1 << length) - 1) << first

    def tolls(self, hex_: Hex, bonus: int) -> int:
        """Return the tolls paid in this hex: a bit for each gun covering it, at each level of bonus up to `bonus`."""
        if hex_ not in self._covering:
            self._covering[hex_] = self._in_range[hex_] & ~self._blind_to(hex_)
        self._budget.spend((10 + 3 * len(self._shifts[bonus])) * self.effort)
        return sum(self._covering[hex_] << shift for shift in self._shifts[bonus]) & self._worth_paying

    def _blind_to(self, hex_: Hex) -> int:
        """Return the lasers that have this hex in range but cannot see it, as one bit for each gun."""
        problem = self._problem
        blind = 0
        lasers = self._in_range[hex_] & self._lasers
        while lasers and problem.obstacles:
            gun = lasers.bit_length() - 1
            lasers ^= 1 << gun
            position = problem.threats[gun].hex
            self._budget.spend(_STEPS_TO_LOOK + 8 * problem.board.distance(position, hex_))
            if lines_of_sight(problem.board, problem.obstacles)(position, hex_):
                blind |= 1 << gun
        return blind

    def cost(self, tolls: int) -> int:
        """Return minus the logarithm of the chance of surviving a set of tolls, scaled to a whole number."""
        if tolls not in self._costs:
            total = 0
            runs = 0
            rest = tolls
            while rest:
                cost, first = self._runs[rest.bit_length() - 1]
                run = rest >> first
                total += cost * run.bit_count()
                rest ^= run << first
                runs += 1
            self._budget.spend(7 * runs * self.effort)
            self._costs[tolls] = total
        return self._costs[tolls]


def hexes_within(board: Board, centre: Hex, reach: int) -> Iterator[tuple[int, range]]:
    """Yield the hexes within `reach` of `centre`, as each column's number and a range of its rows."""
    x, y = board.centre(centre)
    for column in range(max(1, x - reach), min(board.columns, x + reach) + 1):
        level = y - board.is_lower(column)
        half_rows = 2 * reach - abs(column - x)
        first_row = max(1, (level - half_rows) // 2)
        last_row = min(board.rows, (level + half_rows) // 2)
        yield column, range(first_row, last_row + 1)


def _guns_in_range(problem: Problem) -> dict[Hex, int]:
    """Return, for each hex of the board, the guns that have it in range, as one bit for each gun.

    For speed, a gun marks only the two ends of its stretch of each column. One sweep down the column fills them in.
    """
    board = problem.board
    ends: dict[int, list[int]] = defaultdict(lambda: [0] * (board.rows + 2))
    for gun, threat in enumerate(problem.threats):
        bit = 1 << gun
        for column, rows in hexes_within(board, threat.hex, threat.range):
            ends[column][rows.start] ^= bit
            ends[column][rows.stop] ^= bit
    in_range = {}
    for column in range(1, board.columns + 1):
        guns = 0
        for row in range(1, board.rows_in(column) + 1):
            guns ^= ends[column][row]
            in_range[board.hex_at(column, row)] = guns
    return in_range
