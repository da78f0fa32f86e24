"""A forecast and a launch among 200 units on four joined boards, beside the same on one board."""

import random
import time
from statistics import median

from benchmark.app import bare_app
from benchmark.forecasts import TYPES, defended_map, key_to_repaint
from benchmark.games import save

from fizzle.core.previews import preview
from support.play import Table


def four_boards(units):
    """The crawler is in the north-west, and the defenders crowd round the corner where all four boards meet."""
    chance = random.Random(units)
    board = Table("map G1 S1 turned / S2 G2").session.game.board

    def hex_():
        return board.hex_at(chance.randint(16, 34), chance.randint(16, 34)).name

    terrain = [f"terrain {kind} {' '.join(hex_() for _ in range(80))}" for kind in ("forest", "town")]
    defenders = [f"unit {code} {hex_()}" for code in ["mk5", "laser", *chance.choices(TYPES, k=units - 3)]]
    return [f"map {board.name}", *terrain, "side red", "unit mcrl G1-0211", "side blue", *defenders]


def timed(action, *arguments):
    began = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - began


def measure_boards(folder, repeats):
    print("\n| 200 units | Forecast alone | Launch alone | Key at 80×24 | Key at 140×40 |\n|---|---|---|---|---|")
    for name, lines, column in (("one board", defended_map(200), "18"), ("four boards", four_boards(200), "G2-08")):
        save(folder, name, lines)
        table, forecasts, launches = Table(*lines), [], []
        for row in range(1, 22):
            forecasts.append(timed(preview, table.session.record, f"plan mcrl1 to {column}{row:02}"))
        for row in range(1, 22):
            launches.append(timed(table.play, f"launch mcrl1 to {column}{row:02}"))
            table.play("undo")
        cells = [f"{median(times) * 1000:.1f} ms" for times in (forecasts, launches)]
        for size in ((80, 24), (140, 40)):
            rounds = [
                (key_to_repaint(folder, name, size, column), bare_app(folder, size).enter) for _ in range(repeats)
            ]
            key, bare = map(median, zip(*rounds, strict=True))
            cells.append(f"{key * 1000:.0f} ms ({key / bare:.1f})")
        print(f"| {name} | {' | '.join(cells)} |")
