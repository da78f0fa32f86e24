"""Seeded evenings through the real app at 80×24, against an independent picture of the table.

Each is played with a map, and then the same missiles are ruled without one. Every fourth has a map but no roster. The
dice are loaded, so that most missiles go off and every outcome is common.

Keys are all that is pressed after the set-up, with Enter, arrows and PgDn. Dice count as if each run of them were typed
on one line, and `plan` is left out, as it has no match without a map. Both referees use the shortest forms, leave out
marks that make no difference, and give turns and an Ogre's losses. With no map, a shot's distance is given only if its
tracking bonus differs, and the scenery is listed. Only the referee with a map makes slips, and pays for them.

For more evenings: `PYTHONPATH=tests python tests/app/test_simulated_table.py 100`.
"""

import asyncio
import os
import sys
import tempfile
from collections import Counter

import pytest

from support.pilot import app
from support.scripted_referee import WithAMap, WithNoMap

SEEDS = (1, 3, 4, 7, 30)


async def played(referee, screen):
    try:
        await referee.play()
    except AssertionError as error:
        error.add_note(" | ".join(entry.text for entry in screen.controller.session.record.entries[-25:]))
        error.add_note(screen.text())
        raise
    return referee


async def with_a_map(seed, *, careless=False):
    roster = seed % 4 != 3
    async with app(*WithAMap.set_up(seed, roster=roster), game=f"map {seed}") as screen:
        referee = WithAMap(screen, seed, roster=roster)
        referee.careless = careless
        return await played(referee, screen)


async def evening(seed):
    """The tallies with a map and without."""
    mapped = await with_a_map(seed)
    async with app(game=f"no map {seed}") as screen:
        mapless = WithNoMap(screen, seed)
        mapless.script = mapped.flights
        await played(mapless, screen)
    assert mapless.table.pieces == mapped.table.pieces
    return mapped.tally, mapless.tally


def keys(tally):
    return tally["keys"] + tally["dice keys"]


async def test_every_ruling_agrees_with_the_table_and_a_map_costs_few_more_keys():
    tallies = [await evening(seed) for seed in SEEDS]
    mapped, mapless = (sum(each, Counter()) for each in zip(*tallies, strict=True))
    events = ["full", "reduced", "second_stage", "failure", "premature", "shot down", "second in a turn", "plans"]
    assert not [each for each in [*events, "accepted", "corrected", "replaced", "late news"] if not mapped[each]]
    assert keys(mapped) <= 1.3 * keys(mapless)


async def test_a_referee_who_corrects_nothing_is_found_out():
    with pytest.raises(AssertionError, match=r"the shots should be|no such dice|were not asked for"):
        await with_a_map(SEEDS[0], careless=True)


async def main(seeds):
    mapped, mapless, ratios, failures = Counter(), Counter(), {}, 0
    for seed in seeds:
        try:
            one, other = await evening(seed)
        except AssertionError as error:
            failures += 1
            print(f"Evening {seed} disagrees: {error!r}", *getattr(error, "__notes__", ()), sep="\n", flush=True)
            continue
        mapped, mapless, ratios[seed] = mapped + one, mapless + other, keys(one) / keys(other)
        print(f"Evening {seed}: {keys(one)} keys against {keys(other)}.", flush=True)
    worst = max(ratios, key=ratios.get)
    print(f"{len(ratios)} evenings agree and {failures} do not.\nWith a map: {dict(mapped)}\nWithout: {dict(mapless)}")
    print(f"{keys(mapped)} keys against {keys(mapless)}: {keys(mapped) / keys(mapless):.2f} times.")
    print(f"Dice aside, {mapped['keys'] / mapless['keys']:.2f}. The worst evening is {worst}, at {ratios[worst]:.2f}.")
    return failures


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FIZZLE_HOME"] = folder
        sys.exit(bool(asyncio.run(main(range(*map(int, sys.argv[1:]))))))
