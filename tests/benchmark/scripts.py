"""`fizzle run`, on a script and on one ten times as long."""

import shutil
import subprocess
import sys
import timeit
from functools import partial
from statistics import median

from benchmark.games import evening

from support.play import FIZZLE

TURN = "l 9 2gev 3inf\n5 6 4 7 3\nd 3 2\nturn\n"
# A child's peak memory starts at its parent's, so a small program starts the one that is measured.
METER = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
unit = 2**20 if sys.platform == "darwin" else 2**10
print(f"{time.perf_counter() - began:.1f} s, {used.ru_maxrss / unit:.0f} MB, {used.ru_oublock / 2**11:.1f} MB written")
"""


def measure_saved_scripts(folder):
    def cost(length, arguments):
        script = (TURN * (length // 4)).encode()
        (folder / "FILE").write_bytes(script)
        shutil.rmtree(folder / "scripts", ignore_errors=True)
        command = [sys.executable, "-c", METER, FIZZLE, "run", *arguments.split(), "--saves", "scripts"]
        return subprocess.check_output(command, input=script, cwd=folder).decode().strip()

    print("\n| `fizzle run` | 500 lines | 5,000 lines |\n|---|---|---|")
    for arguments in ("FILE --game g", "FILE --game g --json", "- --game g"):
        print(f"| `{arguments}` | {cost(500, arguments)} | {cost(5000, arguments)} |")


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
