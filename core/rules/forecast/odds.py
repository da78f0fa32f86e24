"""The exact chance of each way that the flying warhead can end."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from math import ceil
from typing import NamedTuple

from fizzle.core.memo import remember_recent
from fizzle.core.model.game import Game
from fizzle.core.model.tables import Rules
from fizzle.core.model.warheads import OUTCOMES
from fizzle.core.rules.formulas import (
    CERTAIN_FIZZLE,
    FACES,
    detonates_early,
    fizzle_effect,
    fizzle_modifier,
    fizzles,
    shot_result,
)
from fizzle.core.rules.interception.queue import queued_shots

_CERTAIN_HIT = (2, 0)
_TWO_DICE = [sum(faces) for faces in product(FACES, repeat=2)]
_THREE_DICE = [sum(faces) for faces in product(FACES, repeat=3)]
ENDING_THROWS = 6**6
"""The 1d6, the 3d6 and the 2d6 together."""


class Odds(NamedTuple):
    """The first five sum to 1. `premature` overlaps the four outcomes."""

    shot_down: Fraction
    failure: Fraction
    second_stage: Fraction
    reduced: Fraction
    full: Fraction
    premature: Fraction

    @property
    def arrives(self) -> Fraction:
        """No shot hits."""
        return 1 - self.shot_down - self.premature


class _Warhead:
    """Counts the throws that lead to each outcome under one set of rules."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.early_faces = sum(detonates_early(rules, face) for face in FACES)
        self.ceiling = max(CERTAIN_FIZZLE, (12 - rules.fizzle.failure_up_to) * rules.fizzle.modifier_step)
        """From this fizzle number up, every detonation is a failure."""
        self.outcomes = cache(self._outcomes)

    def effects(self, modifier: int) -> list[int]:
        results = [fizzle_effect(self._rules, total - modifier) for total in _TWO_DICE]
        return [results.count(outcome) for outcome in OUTCOMES]

    def _outcomes(self, number: int) -> list[int]:
        fizzling = sum(fizzles(number, total) for total in _THREE_DICE)
        ways = [fizzling * each for each in self.effects(fizzle_modifier(self._rules, number))]
        ways[-1] += (len(_THREE_DICE) - fizzling) * len(_TWO_DICE)
        return ways


_warhead = remember_recent(_Warhead)


@lru_cache
def shot_ways(needs: int, bonus: int) -> tuple[int, int, int]:
    """Of the 36 throws: the misses, the near misses and the hits."""
    results = [shot_result(total, needs, bonus) for total in _TWO_DICE]
    return results.count("miss"), results.count("near miss"), results.count("hit")


class Throws:
    """Counts the throws of a run of shots, by how many near misses come before a hit or the end.

    It counts in whole numbers, divided once at the end, because fractions at every step are a hundred times slower.
    """

    def __init__(self, rules: Rules, number: int, shots: int) -> None:
        self._rules, self._number, self._warhead = rules, number, _warhead(rules)
        step = rules.fizzle.near_miss
        # Near misses beyond this many change nothing, and are counted with it.
        most = max(0, ceil((self._warhead.ceiling - number) / step)) if step else 0
        self._flying, self._hit = [1] + [0] * min(most, shots), [0] * (min(most, shots) + 1)
        self._taken = 0

    def shoot(self, needs: int, bonus: int) -> None:
        (misses, nears, hits), flying, hit = shot_ways(needs, bonus), self._flying, self._hit
        self._taken += 1
        carried = 0
        for count in range(min(self._taken + 1, len(flying))):
            ways = flying[count]
            hit[count] = hit[count] * 36 + ways * hits
            flying[count] = ways * misses + carried
            carried = ways * nears
        flying[-1] += carried

    def take_hits(self) -> tuple[int, list[int]]:
        """Of the hits since it was last asked: the throws that shoot it down, and those of each early outcome."""
        hit, self._hit, faces = self._hit, [0] * len(self._hit), self._warhead.early_faces
        return sum(hit) * (6 - faces) * ENDING_THROWS // 6, self._outcomes(self._rules.fizzle.hit, faces, hit)

    def arrivals(self) -> list[int]:
        """The throws of each outcome, with no hit."""
        return self._outcomes(0, 6, self._flying)

    def _outcomes(self, raised: int, faces: int, counts: Sequence[int]) -> list[int]:
        totals = [0] * len(OUTCOMES)
        for near_misses, count in enumerate(counts):
            ways = self._warhead.outcomes(self._number + raised + near_misses * self._rules.fizzle.near_miss)
            totals = [total + count * faces * each for total, each in zip(totals, ways, strict=True)]
        return totals


def odds_of(rules: Rules, number: int, shots: Sequence[tuple[int, int]]) -> Odds:
    """For a missile with that fizzle number that faces those (needs, bonus) shots in order."""
    throws, whole = Throws(rules, number, len(shots)), 36 ** len(shots) * ENDING_THROWS
    for shot in shots:
        throws.shoot(*shot)
    shot_down, early = throws.take_hits()
    outcomes = map(sum, zip(early, throws.arrivals(), strict=True))
    return Odds._make(Fraction(ways, whole) for ways in (shot_down, *outcomes, sum(early)))


@remember_recent
def odds_of_flight(game: Game) -> Odds:
    """From where the flying warhead is now, given the queued shots."""
    missile = game.missile
    rules, number, stage = game.rules, missile.fizzle_number, game.flight.stage
    if stage == "hit":
        return odds_of(rules, number - rules.fizzle.hit, [_CERTAIN_HIT])
    if stage == "flying":
        return odds_of(rules, number, [(shot.needs, shot.bonus) for shot in queued_shots(game)])
    early = Fraction(any(each.result == "hit" for each in game.flight.rolled))
    if stage == "detonating":
        return odds_of(rules, number, [])._replace(premature=early)
    effects = _warhead(rules).effects(missile.modifier or 0)
    return Odds._make((Fraction(0), *(Fraction(ways, len(_TWO_DICE)) for ways in effects), early))
