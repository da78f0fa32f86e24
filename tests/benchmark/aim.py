"""The search for the best targets on seeded boards."""

import random
import time
from contextlib import closing
from statistics import median

from benchmark.games import save
from benchmark.screen import settle, wait_for

from support.play import FIZZLE, Table
from support.terminal import spawn

CRAWLERS = 12
SIZES = [("60", "map gev", 60, 6), ("200 on four boards", "map G1 S1 / S2 G2", 200, 2)]
DEFENDERS = ["hvy", "hvy", "hvy", "msl", "msl", "gev", "gev", "gev", "lt", "lgev", "shvy", *["3 inf"] * 5]
RARE = ["hwz", "mk5", "laser", "hwz", "mhwz", "mk3"]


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


def measure_aim(folder):
    print("\n| Units | First answer | Twelve crawlers |\n|---|---|---|")
    for title, layout, units, boards in SIZES:
        trials = []
        for seed in range(boards):
            save(folder, f"aim-{units}-{seed}", battle(layout, units, seed))
            trials.append(time_on_screen(folder, f"aim-{units}-{seed}"))
        cells = [f"{median(times):.2f} s ({max(times):.2f})" for times in zip(*trials, strict=True)]
        print(f"| {title} | {' | '.join(cells)} |", flush=True)
