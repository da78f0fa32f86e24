"""`fizzle run`, on a script and on one ten times as long."""

import shutil
import subprocess
import timeit
from functools import partial
from statistics import median

from benchmark.games import evening

from support.play import FIZZLE


def measure_scripts(folder):
    def seconds(length, options):
        (folder / "script.txt").write_text("\n".join(["# A script.", *lines[:length]]))
        shutil.rmtree(folder / "scripts", ignore_errors=True)
        command = [FIZZLE, "run", folder / "script.txt", "--saves", folder / "scripts", *options]
        return timeit.timeit(partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL), number=1)

    lines = evening(40_000)
    print("\n| `fizzle run` | Empty | 4,000 lines | 40,000 lines | Ratio, less start-up |\n|---|---|---|---|---|")
    for name, options in (("unsaved", []), ("with `--game`", ["--game", "g"])):
        rounds = [[seconds(length, options) for length in (0, 4000, 40_000)] for _ in range(5)]
        empty, short, long = map(median, zip(*rounds, strict=True))
        print(f"| {name} | {empty:.2f} s | {short:.2f} s | {long:.2f} s | {(long - empty) / (short - empty):.1f} |")
