"""The exact chance of each way that the flying warhead can end."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from fizzle.core.memo import remember_recent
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

_FACES = range(1, 7)
_TWO_DICE = [sum(faces) for faces in product(_FACES, repeat=2)]
_THREE_DICE = [sum(faces) for faces in product(_FACES, repeat=3)]
_FIVE_DICE = 6**5


class Odds(NamedTuple):
    """The first five sum to 1. `premature` overlaps the four outcomes."""

    shot_down: Fraction
    failure: Fraction
    second_stage: Fraction
    reduced: Fraction
    full: Fraction
    premature: Fraction


class _Warhead:
    """Counts the throws that lead to each outcome under one set of rules."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.early_faces = sum(detonates_early(rules, face) for face in _FACES)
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
def _shot_ways(needs: int, bonus: int) -> tuple[int, int, int]:
    results = [shot_result(total, needs, bonus) for total in _TWO_DICE]
    return results.count("miss"), results.count("near miss"), results.count("hit")


def odds_of(rules: Rules, number: int, shots: Sequence[tuple[int, int]]) -> Odds:
    """For a missile with that fizzle number that faces those (needs, bonus) shots in order.

    It counts throws in whole numbers and divides once at the end, because fractions at every step are a
    hundred times slower.
    """
    warhead, step = _warhead(rules), rules.fizzle.near_miss
    most = max(0, -((number - warhead.ceiling) // step)) if step else 0
    # By number of near misses so far. Those beyond `most` change nothing, and are counted with it.
    size = min(most, len(shots)) + 1
    flying, hit = [1] + [0] * (size - 1), [0] * size
    for index, shot in enumerate(shots):
        misses, nears, hits = _shot_ways(*shot)
        carried = 0
        for count in range(min(index + 2, size)):
            ways = flying[count]
            hit[count] = hit[count] * 36 + ways * hits
            flying[count] = ways * misses + carried
            carried = ways * nears
        flying[-1] += carried
    return _finish(rules, number, flying, hit, 36 ** len(shots))


def _finish(rules: Rules, number: int, flying: Sequence[int], hit: Sequence[int], throws: int) -> Odds:
    warhead, figures = _warhead(rules), rules.fizzle
    failure = second_stage = reduced = full = 0
    for raised, faces, counts in ((number, 6, flying), (number + figures.hit, warhead.early_faces, hit)):
        for near_misses, count in enumerate(counts):
            ways = warhead.outcomes(raised + near_misses * figures.near_miss)
            weight = count * faces
            failure += weight * ways[0]
            second_stage += weight * ways[1]
            reduced += weight * ways[2]
            full += weight * ways[3]
    hits, whole = sum(hit), throws * 6
    outcomes = (Fraction(ways, whole * _FIVE_DICE) for ways in (failure, second_stage, reduced, full))
    shot_down, early = (Fraction(hits * (6 - warhead.early_faces), whole), Fraction(hits * warhead.early_faces, whole))
    return Odds._make((shot_down, *outcomes, early))


@remember_recent
def odds_of_flight(game: Game) -> Odds:
    """From where the flying warhead is now, given the queued shots."""
    missile = game.missile
    rules, number, stage = game.rules, missile.fizzle_number, game.flight.stage
    if stage == "hit":
        return _finish(rules, number - rules.fizzle.hit, [0], [1], 1)
    if stage == "flying":
        return odds_of(rules, number, [(shot.needs, shot.bonus) for shot in queued_shots(game)])
    early = Fraction(any(each.result == "hit" for each in game.flight.rolled))
    if stage == "detonating":
        return odds_of(rules, number, [])._replace(premature=early)
    effects = _warhead(rules).effects(missile.modifier or 0)
    return Odds._make((Fraction(0), *(Fraction(ways, len(_TWO_DICE)) for ways in effects), early))
