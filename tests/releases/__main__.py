"""Plays random scripts on an earlier release and on this checkout, opens their saves, and lists the differences.

The exit status is 1 if any difference is not a known correction.
"""

import json
import os
import subprocess
import sys
import venv
from argparse import ArgumentParser
from collections import defaultdict
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from comparing import (
    FIRST_LINES,
    OLD_READINGS,
    Player,
    accepted,
    difference_in_save,
    first_difference,
    promised,
    shrunk,
)
from corrections import correction_for, earlier_correction_for
from scripts import random_script

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
COMMITS = {"1.0": "5a208fe", "1.1": "36924fd"}
READINGS = "one of the five readings, of which the script was told"
SAMPLE_SIZE = 10


def parse_arguments():
    parser = ArgumentParser(prog="python tests/releases", description=__doc__)
    parser.add_argument("release", nargs="?", choices=COMMITS, help="the release to compare with (default: each)")
    parser.add_argument("--python", help="a Python that has the release installed already")
    parser.add_argument("--scripts", type=int, default=300, help="how many scripts to play (default: 300)")
    parser.add_argument("--seed", type=int, default=0, help="the first script's seed (default: 0)")
    parser.add_argument("--record", action="store_true", help="renew the release's recorded answers instead")
    options = parser.parse_args()
    if options.python and not options.release:
        parser.error("--python needs the name of its release")
    return options


def install(commit, folder, environment):
    """Install that commit of this repository into a new environment, and return its Python."""
    folder = Path(folder) / "environment"
    builder = venv.EnvBuilder(with_pip=True)
    builder.create(folder)
    python = builder.ensure_directories(folder).env_exe
    archive = folder / "release.tar.gz"
    subprocess.run(["git", "archive", "--prefix=release/", "--output", archive, commit], cwd=ROOT, check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", archive], env=environment, check=True)
    return python


def compare(release, checkout, lines, before=()):
    return first_difference(checkout, *accepted(release, lines), before)


def differences_in(release, checkout, lines):
    """Yield each difference in a script, with the name of its correction or None, and the lines played first."""
    before = FIRST_LINES.get(release.name, ())
    lines, answers = accepted(release, lines)
    difference = first_difference(checkout, lines, answers)
    if difference and before:
        remaining = first_difference(checkout, lines, answers, before)
        if not remaining or len(remaining.script) > len(difference.script):
            # A reading counts as a correction only if the script was told of it.
            if OLD_READINGS in difference.errors:
                yield difference, READINGS, ()
            else:
                yield difference, None, ()
        difference = remaining
    while difference:
        correction = correction_for(release.name, difference)
        if not correction:
            shortest = shrunk(difference, partial(compare, release, checkout, before=before))
            correction = earlier_correction_for(release.name, shortest)
        yield difference, correction, before
        # Without the line that differed, the rest of the script can be compared too.
        index = len(difference.script) - 1
        lines, answers = accepted(release, lines[:index] + lines[index + 1 :])
        difference = first_difference(checkout, lines, answers, before)


def report(release, checkout, seeds):
    """Print the corrections and the breaks that were met, and return whether there were no breaks."""
    found = defaultdict(list)
    for seed in seeds:
        for difference, correction, first in differences_in(release, checkout, random_script(seed)):
            found[correction is None, correction or difference.kind, first].append((seed, difference))
    breaks = 0
    for (is_break, name, first), cases in sorted(found.items()):
        seed, difference = min(cases, key=lambda case: len(case[1].script))
        if is_break:
            breaks += len(cases)
            print(f"BREAK {len(cases)} times, such as in seed {seed}")
        else:
            print(f"Correction {len(cases)} times, such as in seed {seed}: {name}")
        print(shrunk(difference, partial(compare, release, checkout, before=first)), flush=True)
    print(f"{len(seeds)} scripts, {breaks} breaks.")
    return not breaks


def report_on_saves(release, checkout, seeds):
    """Print the shortest save that opens otherwise than in its release, and return whether there was none."""
    compare_save = partial(difference_in_save, release, checkout)
    breaks = [difference for seed in seeds if (difference := compare_save(random_script(seed)))]
    if breaks:
        print("BREAK in a save of this script")
        print(shrunk(min(breaks, key=lambda difference: len(difference.script)), compare_save))
    print(f"{len(seeds)} saves, {len(breaks)} breaks.")
    return not breaks


def record(release):
    """Write the release's answers to a few scripts. Each answer holds only the fields that changed."""
    chosen = (HERE / "chosen.txt").read_text(encoding="utf-8").strip().split("\n\n")
    rows = []
    for script in [*(each.split("\n") for each in chosen), *map(random_script, range(SAMPLE_SIZE))]:
        lines, answers = accepted(release, script)
        changes, last = [], {}
        for answer in map(promised, answers):
            changes.append({field: value for field, value in answer.items() if last.get(field, ...) != value})
            last = answer
        rows.append(json.dumps({"lines": lines, "changes": changes}, separators=(",", ":")) + "\n")
    (HERE / f"answers-{release.name}.jsonl").write_text("".join(rows), encoding="utf-8")


def check(name, options):
    """Compare this checkout with one release, or record its answers, and return whether there were no breaks."""
    print(f"Release {name}", flush=True)
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        ours = os.environ | {"FIZZLE_HOME": str(Path(folder) / "home")}
        theirs = {name: value for name, value in ours.items() if name != "PYTHONPATH"}
        python = options.python or install(COMMITS[name], folder, theirs)
        release = stack.enter_context(closing(Player(name, python, theirs)))
        if options.record:
            record(release)
            return True
        checkout = stack.enter_context(closing(Player("this checkout", sys.executable, ours)))
        seeds = range(options.seed, options.seed + options.scripts)
        return all([report(release, checkout, seeds), report_on_saves(release, checkout, seeds)])


def main():
    options = parse_arguments()
    results = [check(name, options) for name in COMMITS if options.release in (name, None)]
    return all(results)


sys.exit(not main())
