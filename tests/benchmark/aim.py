"""The search for the best targets, beside planning every hex, on seeded boards."""

import random
import time
from contextlib import suppress
from statistics import median

from benchmark.safest import DEFENDERS, RARE

from fizzle.core.errors import Refusal
from fizzle.core.language.playing import play
from fizzle.core.rules.aiming.search import AimSearch
from fizzle.core.rules.forecast import safest_route
from fizzle.core.rules.forecast.worth import expected_points
from fizzle.core.rules.interception.sight import lines_of_sight
from fizzle.core.views.aim import advice
from support.play import Table

CRAWLERS = 12
SIZES = [("60", "map gev", 60, 6, 1), ("200 on four boards", "map G1 S1 / S2 G2", 200, 2, 13)]


def hexes_of(board):
    places = ((column, row) for column in range(1, board.columns + 1) for row in range(1, board.rows + 1))
    return [board.hex_at(*place) for place in places if board.holds(*place)]


def battle(layout, units, seed):
    """Twelve crawlers in the west. The defenders are all over the map or, for an odd seed, in its eastern half."""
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
    return table.session.game


def _forget_earlier_searches():
    safest_route._solve.cache_clear()
    lines_of_sight.cache_clear()


def time_aim(game, line):
    """The time to the first target in words, the time to the whole answer, and the search."""
    _forget_earlier_searches()
    began = time.process_time()
    search = AimSearch(game, *play(game, line, None).request)
    while search.advance() and not search.targets:
        pass
    list(advice(search))
    first = time.process_time() - began
    search.finish()
    list(advice(search))
    return first, time.process_time() - began, search


def time_every_hex(game, stride):
    """The time to plan every hex for the first crawler, judged from one in `stride`, and the best worth among those."""
    _forget_earlier_searches()
    began = time.process_time()
    worths = []
    for hex_ in hexes_of(game.board)[::stride]:
        with suppress(Refusal):
            worths.append(expected_points(play(game, f"plan mcrl1 to {hex_} safest", None).request.game).worth)
    return (time.process_time() - began) * stride, max(worths)


def _trial(game, stride):
    first, one, search = time_aim(game, "aim mcrl1")
    _, twelve, by_side = time_aim(game, "aim red")
    every, best = time_every_hex(game, stride)
    assert not search.is_proven or search.targets[0].points.worth >= best
    return first, one, every, every / one, twelve, search.is_proven, by_side.is_proven


def measure_aim():
    print("\n| Units | First answer | One crawler | Planning every hex | Times quicker | Twelve crawlers | Proven |")
    print("|---|---|---|---|---|---|---|")
    for name, layout, units, boards, stride in SIZES:
        trials = [_trial(battle(layout, units, seed), stride) for seed in range(boards)]
        first, one, every, gain, twelve, one_proven, twelve_proven = zip(*trials, strict=True)
        cells = [f"{median(times):.2f} s ({max(times):.2f})" for times in (first, one, every, twelve)]
        cells.insert(3, f"{median(gain):.0f} ({min(gain):.0f})")
        print(f"| {name} | {' | '.join(cells)} | {sum(one_proven)} and {sum(twelve_proven)} of {boards} |", flush=True)
