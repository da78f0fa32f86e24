"""The app against a bare Textual app."""

import shutil
import sys
from functools import partial
from statistics import median

from benchmark.games import crowded_map, evening, save
from benchmark.screen import Run, drive

from support.play import FIZZLE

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
    ("10 11 9 10 5 3 10 8 4", "anyone else"),
    ("d", "Roll 3d6"),
    ("6 9", "True distance"),
    ("turn", "Launch a missile"),
]


def bare_app(folder, size):
    (folder / "bare.py").write_text(BARE_APP)
    lines = [(f"w{number}", f"Heard w{number}") for number in range(12)]
    return drive([sys.executable, str(folder / "bare.py")], "Ready", lines, size)


def measure_app(folder, repeats):
    for length in (500, 5000):
        save(folder, str(length), evening(length))
    save(folder, "blast", crowded_map())

    def fizzle(name, lines, size):
        shutil.rmtree(folder / "saves", ignore_errors=True)
        shutil.copytree(folder / "kept", folder / "saves")
        return drive([FIZZLE, "--saves", str(folder / "saves"), "--game", name], "Resumed", lines, size)

    for size in ((80, 24), (140, 40)):
        cases = {
            "bare app": partial(bare_app, folder, size),
            "500 lines": partial(fizzle, "500", MISSILE * 2, size),
            "5,000 lines": partial(fizzle, "5000", MISSILE * 2, size),
            "blast among 200": partial(fizzle, "blast", [("12", "Check"), ("confirm", "dice in all")], size),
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
