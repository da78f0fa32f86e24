"""Measures speed and memory against a bare Textual app: python tests/benchmark

It needs Linux or macOS. docs/speed.md has the method and the latest figures.
"""

import argparse
import compileall
import sys
import tempfile
from functools import partial
from importlib import import_module
from pathlib import Path

# Python puts this folder on the path, but `benchmark` and `support` are found from the one above.
sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmark.aim import measure_aim
from benchmark.app import measure_app
from benchmark.forecasts import measure_forecasts

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=13)
    parser.add_argument("--only", choices=["app", "forecasts", "aim"])
    arguments = parser.parse_args()
    for package in ("core", "saves", "tui"):
        # As `pip install` would have, even where Python is told not to write bytecode.
        compileall.compile_dir(import_module(f"fizzle.{package}").__path__[0], quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        parts = {
            "app": partial(measure_app, Path(scratch), arguments.repeats),
            "forecasts": partial(measure_forecasts, Path(scratch), min(arguments.repeats, 3)),
            "aim": partial(measure_aim, Path(scratch)),
        }
        for part in [arguments.only] if arguments.only else parts:
            parts[part]()
