"""A forecast among many units, as the preview of one key in the app."""

import random
import time
from contextlib import closing
from statistics import median

from benchmark.app import bare_app
from benchmark.games import save
from benchmark.screen import settle, wait_for

from support.play import FIZZLE
from support.terminal import spawn

TYPES = ["hvy", "msl", "gev", "lt", "hwz", "3 inf", "lgev", "mhwz", "shvy", "gev"]


def defended_map(units):
    chance = random.Random(units)

    def hex_():
        return f"{chance.randint(10, 22):02}{chance.randint(1, 22):02}"

    terrain = [f"terrain {kind} {' '.join(hex_() for _ in range(20))}" for kind in ("forest", "town")]
    defenders = [f"unit {code} {hex_()}" for code in ["mk5", "laser", *chance.choices(TYPES, k=units - 3)]]
    return ["map gev", *terrain, "side red", "unit mcrl 0211", "side blue", *defenders]


def key_to_repaint(folder, name, size):
    """The last digit of each of nine targets, which turns an unfinished line into a forecast."""
    with closing(spawn([FIZZLE, "--saves", str(folder / "kept"), "--game", name], size)) as child:
        wait_for(child, "Resumed")
        times = []
        for digit in "123456789":
            child.send("launch mcrl1 to 180")
            settle(child)
            began = time.perf_counter()
            child.send(digit)
            wait_for(child, "Arrives")
            times.append(settle(child) - began)
            child.send("\x1b")
            settle(child)
    return median(times)


def measure_forecasts(folder, repeats):
    save(folder, "defended", defended_map(60))
    cells = []
    for size in ((80, 24), (140, 40)):
        rounds = [(key_to_repaint(folder, "defended", size), bare_app(folder, size).enter) for _ in range(repeats)]
        key, bare = map(median, zip(*rounds, strict=True))
        cells.append(f"{key * 1000:.0f} ms ({key / bare:.1f})")
    print(f"\n| Units | Key at 80×24 | Key at 140×40 |\n|---|---|---|\n| 60 | {' | '.join(cells)} |")
