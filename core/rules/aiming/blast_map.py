"""What a detonation in each hex is worth to one side, which does not depend on how the missile got there.

The figures are floats, for speed. They serve as estimates and bounds, and no answer is made of them.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import count
from operator import mul

from fizzle.core.memo import remember_recent
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.model.tables import Rules
from fizzle.core.model.warheads import Outcome
from fizzle.core.rules.flight.routes import require_board
from fizzle.core.rules.forecast.endings import endings
from fizzle.core.rules.forecast.exposure import hexes_within
from fizzle.core.rules.forecast.odds import Odds, odds_of
from fizzle.core.rules.forecast.worth import scoring_towns, worth_of_town, worth_of_unit
from fizzle.core.rules.formulas import blast_reach
from fizzle.core.rules.points import is_own

_HARMFUL: tuple[Outcome, ...] = ("second_stage", "reduced", "full")
_SURE_HIT = (2, 0)
"""A shot that needs 2, with no bonus."""
Chances = tuple[float, ...]
"""The chance of each harmful outcome."""


class BlastMap:
    """The points that a side can expect from each harmful outcome in each hex. It starts empty."""

    def __init__(self, game: Game, side: str | None) -> None:
        self._game = game
        self._board = require_board(game)
        self._side = side
        self._points: dict[Hex, list[float]] = {}

    def fill(self) -> Iterator[None]:
        for hex_, unit in self._game.placed():
            self._add_unit(hex_, unit, 1)
            yield
        for hex_, ground in scoring_towns(self._game).items():
            self._add(hex_, partial(worth_of_town, self._game.rules, ground=ground), 1)
            yield

    def after_launch(self, hex_: Hex, loaded: Unit, empty: Unit) -> "BlastMap":
        """Return a copy of the blast map for after the crawler in `hex_` has launched, going from `loaded` to `empty`.

        Harm to that crawler then counts against the strike, even if it has no side.
        """
        changed = BlastMap(self._game, self._side)
        changed._points = {centre: points.copy() for centre, points in self._points.items()}
        changed._add_unit(hex_, loaded, -1)
        changed._add_unit(hex_, empty, 1 if is_own(self._side, empty) else -1)
        return changed

    def _add_unit(self, hex_: Hex, unit: Unit, sign: int) -> None:
        self._add(
            hex_, partial(worth_of_unit, self._game.rules, self._side, unit, ground=self._game.ground(hex_)), sign
        )

    def _add(self, hex_: Hex, worth: Callable[[Outcome, int], Fraction], sign: int) -> None:
        board = self._board
        distances = range(blast_reach(self._game.rules, "full") + 1)
        rings = [[sign * float(worth(outcome, distance)) for outcome in _HARMFUL] for distance in distances]
        reach = max((distance for distance in distances if any(rings[distance])), default=0)
        for column, rows in hexes_within(board, hex_, reach):
            for row in rows:
                if board.holds(column, row):
                    centre = board.hex_at(column, row)
                    totals = self._points.setdefault(centre, [0.0] * len(_HARMFUL))
                    for index, points in enumerate(rings[board.distance(centre, hex_)]):
                        totals[index] += points

    def worth(self, hex_: Hex, chances: Chances) -> float:
        return float(sum(map(mul, self._points.get(hex_, ()), chances)))

    def most(self, hex_: Hex, choices: Sequence[Chances]) -> float:
        """Return the most that a hex can be worth under any of these chances, and never less than 0."""
        if max(self._points.get(hex_, ()), default=0) <= 0:
            return 0.0
        second_stage, reduced, full = self._points[hex_]
        return max(0.0, *(one * second_stage + two * reduced + three * full for one, two, three in choices))

    def worth_of_flight(self, game: Game) -> float:
        """Return the points to expect from the flying missile, over every way in which its flight can end.

        Harm to an enemy still counts if that enemy would by then have destroyed itself by firing its last missile.
        """
        found, denominator = endings(game)
        total = 0.0
        for ending in found:
            total += self.worth(ending.hex, tuple(ending.throws[outcome] / denominator for outcome in _HARMFUL))
        return total


@remember_recent
def chances_of_outcomes(rules: Rules) -> tuple[list[Chances], list[Chances]]:
    """Return two lists of the chances of each harmful outcome: for a missile that arrives, and for one that is hit.

    Each list has an entry for each number of near misses that makes a difference, starting with none.
    """
    arriving: list[Chances] = []
    hit: list[Chances] = []
    for number in count(rules.fizzle.start, rules.fizzle.near_miss):
        arriving.append(_harmful(odds_of(rules, number, [])))
        hit.append(_harmful(odds_of(rules, number, [_SURE_HIT])))
        if not (rules.fizzle.near_miss and any(arriving[-1])):
            break
    return list(dict.fromkeys(arriving)), list(dict.fromkeys(hit))


def _harmful(odds: Odds) -> Chances:
    return tuple(float(getattr(odds, outcome)) for outcome in _HARMFUL)
