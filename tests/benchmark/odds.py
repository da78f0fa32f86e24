"""Exact odds against icepool."""

import timeit
from functools import partial
from statistics import median

from fizzle.core.model.standard import STANDARD
from fizzle.core.rules.forecast.odds import odds_of
from support.exact import icepool_odds


def measure_odds():
    print("\n| Shots | Fizzle | icepool | Times faster |\n|---|---|---|---|")
    for count in (9, 40, 200):
        targets = ([12, 12] + [11] * 7) * 23
        ours = partial(odds_of, STANDARD, 3, [(needs, 0) for needs in targets[:count]])
        theirs = partial(icepool_odds, targets[:count])
        assert ours()._asdict() == theirs()
        mine, other = median(timeit.repeat(ours, number=20, repeat=7)) / 20, median(timeit.repeat(theirs, number=1))
        print(f"| {count} | {mine * 1000:.3f} ms | {other * 1000:.0f} ms | {other / mine:.0f} |")
