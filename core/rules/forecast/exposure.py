"""What each hex exposes a missile to, in a form that a search can add up.

A toll is one gun at one level of tracking bonus, and a set of tolls is the bits of an int. A hex takes the tolls of
each gun that covers it, at every level up to the bonus there. A route pays a toll once, however many hexes take it.
"""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Context
from functools import cache
from itertools import groupby
from typing import NamedTuple

from fizzle.core.model.board import Board
from fizzle.core.model.hexes import Hex
from fizzle.core.rules.forecast.odds import shot_ways
from fizzle.core.rules.interception.sight import lines_of_sight

CERTAIN_HIT = 10**60
"""The cost of a chance of 0, which is more than any sum of other costs."""

_STEPS_TO_LOOK = 150


class Threat(NamedTuple):
    needs: int
    shots: int
    hex: Hex
    range: int
    needs_sight: bool


class Problem(NamedTuple):
    """All that the safest route depends on."""

    board: Board
    start: Hex
    offboard: bool
    target: Hex
    threats: tuple[Threat, ...]
    obstacles: frozenset[Hex]
    barred: frozenset[Hex]
    bonuses: tuple[int, ...]
    """By hexes out, from 0. The last holds from there on."""
    by_distance: bool


class OutOfSteps(Exception):
    pass


class Budget:
    """Work is counted and not timed, so that every machine finds the same route. A step is about one test of a set."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfSteps


@cache
def _logarithm(number: int) -> int:
    """To 40 places. It is summed over prime factors, so that equal products have exactly equal sums."""
    for factor in range(2, number):
        if number % factor == 0:
            return _logarithm(factor) + _logarithm(number // factor)
    context = Context(prec=50)
    return int(context.scaleb(context.ln(number), 40))


@cache
def _cost_of_shot(needs: int, bonus: int) -> int:
    misses = 36 - shot_ways(needs, bonus)[2]
    return _logarithm(36) - _logarithm(misses) if misses else CERTAIN_HIT


class Exposure:
    """The tolls of one problem. A cost is minus the logarithm of the chance of passing unhit."""

    def __init__(self, problem: Problem, budget: Budget) -> None:
        self._problem, self._budget = problem, budget
        self._in_range = _in_range(problem)
        self._lasers = sum(1 << gun for gun, threat in enumerate(problem.threats) if threat.needs_sight)
        self._covering: dict[Hex, int] = {}
        self._costs: dict[int, int] = {}
        # For each toll: its cost, and the lowest toll of the run that shares that cost.
        self._runs: list[tuple[int, int]] = []
        self._shifts: dict[int, list[int]] = {}
        self._worth_paying = 0
        below: dict[int, int] = {}
        shifts: list[int] = []
        for bonus in sorted(set(problem.bonuses)):
            costs = {needs: _cost_of_shot(needs, bonus) for needs in {threat.needs for threat in problem.threats}}
            if costs != below:
                shifts = [*shifts, len(self._runs)]
                for (needs, shots), alike in groupby(threat[:2] for threat in problem.threats):
                    self._add_run(shots * (costs[needs] - below.get(needs, 0)), len(list(alike)))
            self._shifts[bonus], below = shifts, costs
        self.effort = 1 + len(self._runs) // 1200
        """The steps that one test of a set counts for, since a long int is slower."""

    def _add_run(self, cost: int, length: int) -> None:
        first = len(self._runs)
        self._runs += [(cost, first)] * length
        if cost:
            self._worth_paying |= ((1 << length) - 1) << first

    def tolls(self, hex_: Hex, bonus: int) -> int:
        if hex_ not in self._covering:
            self._covering[hex_] = self._in_range[hex_] & ~self._blind_to(hex_)
        self._budget.spend((10 + 3 * len(self._shifts[bonus])) * self.effort)
        return sum(self._covering[hex_] << shift for shift in self._shifts[bonus]) & self._worth_paying

    def _blind_to(self, hex_: Hex) -> int:
        problem = self._problem
        blind, lasers = 0, self._in_range[hex_] & self._lasers
        while lasers and problem.obstacles:
            gun = lasers.bit_length() - 1
            lasers ^= 1 << gun
            position = problem.threats[gun].hex
            self._budget.spend(_STEPS_TO_LOOK + 8 * problem.board.distance(position, hex_))
            if lines_of_sight(problem.board, problem.obstacles)(position, hex_):
                blind |= 1 << gun
        return blind

    def cost(self, tolls: int) -> int:
        if tolls not in self._costs:
            total, rest, runs = 0, tolls, 0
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
    """Each column, with its rows."""
    x, y = board.centre(centre)
    for column in range(max(1, x - reach), min(board.columns, x + reach) + 1):
        level, half_rows = y - board.is_lower(column), 2 * reach - abs(column - x)
        yield column, range(max(1, (level - half_rows) // 2), min(board.rows, (level + half_rows) // 2) + 1)


def _in_range(problem: Problem) -> dict[Hex, int]:
    """The guns in range of each hex. Only the ends of a gun's stretch of each column are marked, and then filled in."""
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
