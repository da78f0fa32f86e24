"""The search for the best targets, beside planning every hex, on seeded boards."""

import random
import time
from contextlib import closing, suppress
from statistics import median

from benchmark.games import save
from benchmark.safest import DEFENDERS, RARE
from benchmark.screen import settle, wait_for

from fizzle.core.errors import Refusal
from fizzle.core.playing import play
from fizzle.core.rules.aiming.search import AimSearch
from fizzle.core.rules.forecast import safest_route
from fizzle.core.rules.forecast.worth import expected_points
from fizzle.core.rules.interception.sight import lines_of_sight
from fizzle.core.views.advice.aim import advice
from support.play import FIZZLE, Table
from support.terminal import spawn

CRAWLERS = 12
SIZES = [("60", "map gev", 60, 6, 1), ("200 on four boards", "map G1 S1 / S2 G2", 200, 2, 13)]


def hexes_of(board):
    places = ((column, row) for column in range(1, board.columns + 1) for row in range(1, board.rows + 1))
    return [board.hex_at(*place) for place in places if board.holds(*place)]


def battle(layout, units, seed):
    """The lines of a set-up.

    Twelve crawlers are in the west. The defenders are all over the map or, for an odd seed, in its eastern half.
    """
    chance = random.Random(seed)
    table = Table(layout)
    board = table.session.game.board
    hexes = hexes_of(board)
    west = [hex_ for hex_ in hexes if hex_.column <= 4]
    held = [hex_ for hex_ in hexes if hex_.column >= board.columns // 2 or not seed % 2]
    for _ in range(len(hexes) // 500):
        table.play("terrain forest " + " ".join(map(str, chance.sample(hexes, 50))))
    rare = (RARE * units)[: units // 10]
    types = rare + chance.choices(DEFENDERS, k=units - len(rare) - CRAWLERS)
    table.play("side blue", *(f"unit {code} {chance.choice(held)}" for code in types))
    table.play("side red", *(f"unit mcrl {hex_}" for hex_ in chance.sample(west, CRAWLERS)))
    return [entry.text for entry in table.session.record.entries]


def _forget_earlier_searches():
    safest_route._solve.cache_clear()
    lines_of_sight.cache_clear()


def time_aim(game, line):
    """The time to the whole answer, and the search."""
    _forget_earlier_searches()
    began = time.process_time()
    search = AimSearch(game, *play(game, line, None).request)
    search.finish()
    list(advice(search))
    return time.process_time() - began, search


def time_every_hex(game, stride):
    """The time to plan every hex for the first crawler, judged from one in `stride`, and the best worth among those."""
    _forget_earlier_searches()
    began = time.process_time()
    worths = []
    for hex_ in hexes_of(game.board)[::stride]:
        with suppress(Refusal):
            worths.append(expected_points(play(game, f"plan mcrl1 to {hex_} safest", None).request.game).worth)
    return (time.process_time() - began) * stride, max(worths)


def time_on_screen(folder, name):
    """The times from Enter in the real app: to the first target of `aim mcrl1`, and to the end of `aim red`."""
    times = []
    for line, first_words in (("aim mcrl1", "arrives"), ("aim red", "Esc stops")):
        with closing(spawn([FIZZLE, "--saves", str(folder / "kept"), "--game", name], (140, 40))) as child:
            wait_for(child, "Resumed")
            child.send(line)
            settle(child)
            began = time.perf_counter()
            child.send("\r")
            wait_for(child, first_words)
            if line == "aim red":
                child.expect(" close", timeout=600)  # The footer says "stop" until the search ends.
            times.append(time.perf_counter() - began)
    return times


def _trial(folder, name, lines, stride):
    save(folder, name, lines)
    first, twelve = time_on_screen(folder, name)
    game = Table(*lines).session.game
    one, search = time_aim(game, "aim mcrl1")
    _, by_side = time_aim(game, "aim red")
    every, best = time_every_hex(game, stride)
    assert not search.is_proven or search.targets[0].points.worth >= best
    return first, one, every, every / one, twelve, search.is_proven, by_side.is_proven


def measure_aim(folder):
    print("\n| Units | First answer | One crawler | Planning every hex | Times quicker | Twelve crawlers | Proven |")
    print("|---|---|---|---|---|---|---|")
    for name, layout, units, boards, stride in SIZES:
        trials = [_trial(folder, f"aim-{units}-{seed}", battle(layout, units, seed), stride) for seed in range(boards)]
        first, one, every, gain, twelve, one_proven, twelve_proven = zip(*trials, strict=True)
        cells = [f"{median(times):.2f} s ({max(times):.2f})" for times in (first, one, every, twelve)]
        cells.insert(3, f"{median(gain):.0f} ({min(gain):.0f})")
        print(f"| {name} | {' | '.join(cells)} | {sum(one_proven)} and {sum(twelve_proven)} of {boards} |", flush=True)
