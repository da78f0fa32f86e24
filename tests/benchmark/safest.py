"""The search for the safest route, on seeded boards."""

import random
import time
from math import prod
from statistics import median

from fizzle.core.rules.forecast.safest_route import safest_route, waypoints
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.saves.session import Session
from support.play import hex_of, names

DEFENDERS = ["hvy", "hvy", "hvy", "msl", "msl", "gev", "gev", "gev", "lt", "lgev", "shvy", *["3 inf"] * 5]
RARE = ["hwz", "mk5", "laser", "hwz", "mhwz", "mk3"]


def defended(units, seed):
    """Defenders all over the G.E.V. map or, for an odd seed, in its eastern half; and a flight from west to east."""
    chance = random.Random(seed)

    def hex_(west, east):
        return f"{chance.randint(west, east):02}{chance.randint(1, 22):02}"

    rare = (RARE * units)[: units // 10]
    types = rare + chance.choices(DEFENDERS, k=units - len(rare))
    lines = ["map gev", "terrain forest " + " ".join(sorted({hex_(1, 23) for _ in range(50)})), "side blue"]
    lines += [f"unit {code} {hex_(11 if seed % 2 else 1, 23)}" for code in types]
    session = Session(seed=1)
    for line in [*lines, "side red"]:
        session.play(line)
    return session, hex_(1, 4), hex_(17, 23)


def _arrives(game):
    def misses(shot):
        return sum(one + other + shot.bonus < shot.needs for one in range(1, 7) for other in range(1, 7))

    return prod(misses(shot) / 36 for shot in queued_shots(game))


def _trial(units, seed):
    session, start, target = defended(units, seed)
    session.play(f"launch {start} to {target} by red")
    game, began = session.game, time.perf_counter()
    found = safest_route(game)
    took = time.perf_counter() - began
    via = names(waypoints(game.board, hex_of(start), found.route)) or [target]
    session.play("undo")
    session.play(f"launch {start} to {target} via {' '.join(via)} by red")
    return took, found.proven, _arrives(session.game) / _arrives(game)


def measure_safest(boards=20):
    print("\n| Defenders | Median | Worst | Proven | Median gain over straight |\n|---|---|---|---|---|")
    for units in (60, 200):
        times, proven, gains = zip(*(_trial(units, seed) for seed in range(boards)), strict=True)
        timing = f"{median(times):.2f} s | {max(times):.2f} s"
        print(f"| {units} | {timing} | {sum(proven)} of {boards} | ×{median(gains):.1f} |")
