"""The exact chance of each way that the flying warhead can end."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from math import ceil
from typing import NamedTuple

from fizzle.core.memo import remember_recent
from fizzle.core.model.events.common import FACES
from fizzle.core.model.game import Game
from fizzle.core.model.tables import Rules
from fizzle.core.model.warheads import OUTCOMES
from fizzle.core.rules.formulas import (
    CERTAIN_FIZZLE,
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
"""How many ways the dice that end a flight can fall: the 1d6 after a hit, the 3d6 for a fizzle, and its 2d6."""


class Odds(NamedTuple):
    """The chance of each way that a warhead can end: shot down, or detonating with one of four outcomes.

    Those five sum to 1. `premature` is the chance that a hit sets it off early, and is part of the four outcomes.
    """

    shot_down: Fraction
    failure: Fraction
    second_stage: Fraction
    reduced: Fraction
    full: Fraction
    premature: Fraction

    @property
    def arrives(self) -> Fraction:
        return 1 - self.shot_down - self.premature


class _Warhead:
    """Counts the throws that lead to each outcome of a detonation, under one set of rules."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.early_faces = sum(detonates_early(rules, face) for face in FACES)
        self.ceiling = max(CERTAIN_FIZZLE, (12 - rules.fizzle.failure_up_to) * rules.fizzle.modifier_step)
        """From this fizzle number up, every detonation is a failure."""
        self.outcomes = cache(self._outcomes)

    def effects(self, modifier: int) -> list[int]:
        """Count the throws of a fizzle's 2d6 that give each outcome with this modifier, in the order of `OUTCOMES`."""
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
    results = [shot_result(total, needs, bonus) for total in _TWO_DICE]
    return results.count("miss"), results.count("near miss"), results.count("hit")


class Throws:
    """A running count of the ways that the dice can fall, as shots are fired at a missile one after another.

    Throws that leave it flying and throws that hit it are counted apart, each by the number of near misses so far.
    It counts in whole numbers, divided once at the end, because fractions at every step are a hundred times slower.
    """

    def __init__(self, rules: Rules, number: int, shots: int) -> None:
        self._rules = rules
        self._number = number
        self._warhead = _warhead(rules)
        # Near misses beyond this many change nothing, and are counted with it.
        most = 0
        if rules.fizzle.near_miss:
            most = max(0, ceil((self._warhead.ceiling - number) / rules.fizzle.near_miss))
        most = min(most, shots)
        # Both lists hold a count of throws for each number of near misses.
        self._flying = [1] + [0] * most
        self._hit = [0] * (most + 1)
        self._taken = 0

    def shoot(self, needs: int, bonus: int) -> None:
        misses, nears, hits = shot_ways(needs, bonus)
        flying = self._flying
        hit = self._hit
        self._taken += 1
        carried = 0
        for count in range(min(self._taken + 1, len(flying))):
            ways = flying[count]
            hit[count] = hit[count] * 36 + ways * hits
            flying[count] = ways * misses + carried
            carried = ways * nears
        flying[-1] += carried

    def take_hits(self) -> tuple[int, list[int]]:
        """Return how many throws shoot the missile down, and how many set it off early with each outcome.

        Only the hits since the last call are counted.
        """
        hit = self._hit
        self._hit = [0] * len(hit)
        early_faces = self._warhead.early_faces
        shot_down = sum(hit) * (6 - early_faces) * ENDING_THROWS // 6
        return shot_down, self._outcomes(self._rules.fizzle.hit, early_faces, hit)

    def arrivals(self) -> list[int]:
        return self._outcomes(0, 6, self._flying)

    def _outcomes(self, raised: int, faces: int, counts: Sequence[int]) -> list[int]:
        """Return how many throws of all the dice end in each of `OUTCOMES`, in that order.

        `counts[n]` is how many throws of the shots give n near misses. `raised` is added to the fizzle number, and
        `faces` is how many faces of the 1d6 let the warhead detonate.
        """
        totals = [0] * len(OUTCOMES)
        for near_misses, count in enumerate(counts):
            ways = self._warhead.outcomes(self._number + raised + near_misses * self._rules.fizzle.near_miss)
            totals = [total + count * faces * each for total, each in zip(totals, ways, strict=True)]
        return totals


def odds_of(rules: Rules, number: int, shots: Sequence[tuple[int, int]]) -> Odds:
    throws = Throws(rules, number, len(shots))
    denominator = 36 ** len(shots) * ENDING_THROWS
    for needs, bonus in shots:
        throws.shoot(needs, bonus)
    shot_down, early = throws.take_hits()
    outcomes = map(sum, zip(early, throws.arrivals(), strict=True))
    return Odds._make(Fraction(ways, denominator) for ways in (shot_down, *outcomes, sum(early)))


@remember_recent
def odds_of_flight(game: Game) -> Odds:
    missile = game.missile
    rules = game.rules
    number = missile.fizzle_number
    stage = game.flight.stage
    if stage == "hit":
        return odds_of(rules, number - rules.fizzle.hit, [_CERTAIN_HIT])
    if stage == "flying":
        return odds_of(rules, number, [(shot.needs, shot.bonus) for shot in queued_shots(game)])
    early = Fraction(any(each.result == "hit" for each in game.flight.rolled))
    if stage == "detonating":
        return odds_of(rules, number, [])._replace(premature=early)
    effects = _warhead(rules).effects(missile.modifier or 0)
    chances = [Fraction(ways, len(_TWO_DICE)) for ways in effects]
    return Odds._make([Fraction(0), *chances, early])
