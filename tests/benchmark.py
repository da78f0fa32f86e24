"""Measures speed and memory against a bare Textual app and icepool: python tests/benchmark.py

It needs Linux or macOS. docs/speed.md has the method and the latest figures.
"""

import argparse
import compileall
import random
import shutil
import subprocess
import sys
import tempfile
import time
import timeit
from contextlib import closing, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from statistics import median
from typing import NamedTuple

import pexpect

from fizzle.core.errors import Refusal
from fizzle.core.model.standard import STANDARD
from fizzle.core.rules.forecast.odds import odds_of
from fizzle.core.rules.pending import pending
from fizzle.saves.gamefile import GameFile
from fizzle.saves.session import Session
from support.exact import icepool_odds
from support.play import FIZZLE
from support.terminal import spawn

BARE_APP = """
from textual.app import App
from textual.widgets import Input, Label

class Bare(App):
    def compose(self):
        yield Label("Ready")
        yield Input()

    def on_mount(self):
        self.query_one(Input).cursor_blink = False  # A blink would be timed as part of a repaint.

    def on_input_submitted(self, event):
        self.query_one(Label).update(f"Heard {event.value}")
        event.input.clear()

Bare().run()
"""
# Each line, and words that only its answer puts on the screen.
MISSILE = [
    ("l 9", "Who shoots"),
    ("f 2gev 5inf msl hwz", "9 shots left"),
    ("10 11 9 10 5 3 10 8 4", "Anyone else"),
    ("d", "Roll 3d6"),
    ("6 9", "True distance"),
    ("turn", "Launch a missile"),
]
QUIET = 0.12


class Run(NamedTuple):
    start: float
    enter: float
    memory: float


def settle(child):
    """Read until the screen is still. Returns when the last byte came."""
    last = time.perf_counter()
    with suppress(pexpect.TIMEOUT):
        while child.read_nonblocking(1 << 16, QUIET):
            last = time.perf_counter()
    return last


def wait_for(child, words):
    seen = b""
    while words.encode() not in seen:
        seen += child.read_nonblocking(1 << 16, 10)


def drive(command, first_words, lines, size):
    began = time.perf_counter()
    with closing(spawn(command, size)) as child:
        wait_for(child, first_words)
        child.send("zq")
        wait_for(child, "zq")
        start = time.perf_counter() - began
        child.send("\x7f\x7f")
        settle(child)
        enters = []
        for line, answer in lines:
            child.send(line)
            settle(child)
            began = time.perf_counter()
            child.send("\r")
            wait_for(child, answer)
            enters.append(settle(child) - began)
        kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(child.pid)])
    return Run(start, median(enters), int(kilobytes) / 1024)


def evening(length):
    """Whole missiles without a map, with seeded dice, a note or a blast resolved now and then, and a new turn."""
    session, chance, lines = Session(seed=1), random.Random(1), []

    def play(line):
        with suppress(Refusal):
            session.play(line)
            lines.append(session.record.entries[-1].text)

    while len(lines) < length - 16:
        play(f"launch {chance.randint(3, 22)}")
        play("fire 2 gev 5 inf msl hwz")
        while waiting := pending(session.game):
            play("roll all" if waiting.dice else "detonate")
        play("caught 2 hvy at 3")
        play("roll all")
        play("set hvy1 ready")
        play("set hvy2 ready")
        play("turn")
    return lines + ["note filler"] * (length - len(lines))


def crowded_map():
    chance = random.Random(1)
    types = ["hvy", "msl", "gev", "lt", "hwz", "3 inf"] * 33 + ["mk5", "mk3"]

    def hex_():
        return f"{chance.randint(5, 19):02}{chance.randint(5, 19):02}"

    terrain = [f"terrain {kind} {' '.join(hex_() for _ in range(25))}" for kind in ("forest", "town", "road")]
    return ["map gev", *terrain, *(f"unit {code} {hex_()}" for code in types), "launch 9", "detonate at 1212"]


def save(folder, name, lines):
    with closing(Session(GameFile(folder / "kept" / f"{name}.json"))) as session, session.batch():
        for line in lines:
            session.play(line)


def measure_app(folder, repeats):
    for length in (500, 5000):
        save(folder, str(length), evening(length))
    save(folder, "blast", crowded_map())
    (folder / "bare.py").write_text(BARE_APP)

    def fizzle(name, lines, size):
        shutil.copytree(folder / "kept", folder / "saves", dirs_exist_ok=True)
        return drive([FIZZLE, "--saves", str(folder / "saves"), "--game", name], "Resumed", lines, size)

    for size in ((80, 24), (140, 40)):
        bare_lines = [(f"w{number}", f"Heard w{number}") for number in range(12)]
        cases = {
            "bare app": partial(drive, [sys.executable, str(folder / "bare.py")], "Ready", bare_lines, size),
            "500 lines": partial(fizzle, "500", MISSILE * 2, size),
            "5,000 lines": partial(fizzle, "5000", MISSILE * 2, size),
            "blast among 200": partial(fizzle, "blast", [("12", "dice in all")], size),
        }
        # In turn, so that a slow spell of the machine falls on every case alike.
        rounds = [[case() for case in cases.values()] for _ in range(repeats)]
        medians = [Run(*map(median, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True)]
        print(f"\n| {size[0]}×{size[1]} | Start | Enter | Memory |\n|---|---|---|---|")
        for name, run in zip(cases, medians, strict=True):
            ratio = Run(*(figure / bare for figure, bare in zip(run, medians[0], strict=True)))
            print(
                f"| {name} | {run.start * 1000:.0f} ms ({ratio.start:.2f}) | {run.enter * 1000:.1f} ms "
                f"({ratio.enter:.1f}) | {run.memory:.0f} MB ({ratio.memory:.2f}) |"
            )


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


def measure_odds():
    print("\n| Shots | Fizzle | icepool | Times faster |\n|---|---|---|---|")
    for count in (9, 40, 200):
        targets = ([12, 12] + [11] * 7) * 23
        ours = partial(odds_of, STANDARD, 3, [(needs, 0) for needs in targets[:count]])
        theirs = partial(icepool_odds, targets[:count])
        assert ours()._asdict() == theirs()
        mine, other = median(timeit.repeat(ours, number=20, repeat=7)) / 20, median(timeit.repeat(theirs, number=1))
        print(f"| {count} | {mine * 1000:.3f} ms | {other * 1000:.0f} ms | {other / mine:.0f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=7)
    parser.add_argument("--only", choices=["app", "scripts", "odds"])
    arguments = parser.parse_args()
    for package in ("core", "saves", "tui"):
        # As `pip install` would have, even where Python is told not to write bytecode.
        compileall.compile_dir(import_module(f"fizzle.{package}").__path__[0], quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        parts = {
            "app": partial(measure_app, Path(scratch), arguments.repeats),
            "scripts": partial(measure_scripts, Path(scratch)),
            "odds": measure_odds,
        }
        for part in [arguments.only] if arguments.only else parts:
            parts[part]()
