"""Checks this checkout against random saves from each release, and against random scripts as 1.2 played them.

The exit status is 1 if any check fails.
"""

import gzip
import json
import os
import subprocess
import sys
import venv
from argparse import ArgumentParser
from collections import defaultdict
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from comparing import SAVE_CHECKS, SCRIPT_CHECKS
from recording import Release, save_case, script_case
from scripts import loose_script, plain_script

HERE = Path(__file__).parent
COMMITS = {"1.0": "5a208fe", "1.1": "36924fd", "1.2": "9617201"}
RELEASE_OF_THE_MANUAL = "1.2"
SAMPLE_SIZE = 12


def parse_arguments():
    parser = ArgumentParser(prog="python tests/releases", description=__doc__)
    parser.add_argument("release", nargs="?", choices=COMMITS, help="the release to compare with (default: each)")
    parser.add_argument("--python", help="a Python that has the release installed already")
    parser.add_argument("--scripts", type=int, default=300, help="how many scripts and saves to try (default: 300)")
    parser.add_argument("--seed", type=int, default=0, help="the first script's seed (default: 0)")
    parser.add_argument("--quick", action="store_true", help="do not cut down the scripts that fail")
    parser.add_argument("--record", action="store_true", help="renew the release's recorded cases instead")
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
    subprocess.run(
        ["git", "archive", "--prefix=release/", "--output", archive, commit], cwd=HERE.parents[1], check=True
    )
    subprocess.run([python, "-m", "pip", "install", "--quiet", archive], env=environment, check=True)
    return python


def shrunk(lines, difference, case_of, check):
    """Return the shortest script that can be found with a difference of the same kind, and that difference."""
    size = len(lines)
    while size > 1:
        size = (size + 1) // 2
        end = len(lines)
        while end > 0:
            start = max(end - size, 0)
            case = case_of(lines[:start] + lines[end:])
            found = check(case)
            if found and found.kind == difference.kind:
                lines, difference = case["lines"], found
            end = min(start, len(lines))
    return lines, difference


def report(what, script_of, case_of, checks, options):
    """Print each kind of failure with its count and its shortest script, and return whether there were none."""
    failures = defaultdict(list)
    for seed in range(options.seed, options.seed + options.scripts):
        case = case_of(script_of(seed))
        for check in checks:
            if difference := check(case):
                failures[check, difference.kind].append((seed, case["lines"], difference))
    for (check, kind), found in failures.items():
        seed, lines, difference = min(found, key=lambda failure: len(failure[1]))
        if not options.quick:
            lines, difference = shrunk(lines, difference, case_of, check)
        print(f"FAILED {check.__name__} ({kind}) {len(found)} times, such as in seed {seed}")
        print(*(f"    {line}" for line in lines), f"  {difference}", sep="\n", flush=True)
    print(f"{options.scripts} {what}, {sum(map(len, failures.values()))} failures.", flush=True)
    return not failures


def sample(script_of, case_of):
    cases = (case_of(script_of(seed)) for seed in range(SAMPLE_SIZE))
    return "".join(json.dumps(case, separators=(",", ":")) + "\n" for case in cases).encode()


def compare(name, release, options):
    """Check this checkout against one release, or record its cases, and return whether nothing failed."""
    saves, scripts = (loose_script, partial(save_case, release)), (plain_script, partial(script_case, release))
    if options.record:
        (HERE / f"saves-{name}.jsonl.gz").write_bytes(gzip.compress(sample(*saves), mtime=0))
        if name == RELEASE_OF_THE_MANUAL:
            (HERE / f"answers-{name}.jsonl").write_bytes(sample(*scripts))
        return True
    has_passed = report("saves", *saves, SAVE_CHECKS, options)
    if name == RELEASE_OF_THE_MANUAL:
        has_passed &= report("scripts", *scripts, SCRIPT_CHECKS, options)
    return has_passed


def main():
    options, has_passed = parse_arguments(), True
    for name in [options.release] if options.release else COMMITS:
        print(f"Release {name}", flush=True)
        with TemporaryDirectory() as folder:
            os.environ["FIZZLE_HOME"] = str(Path(folder) / "home")
            environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
            python = options.python or install(COMMITS[name], folder, environment)
            with closing(Release(python, environment)) as release:
                has_passed &= compare(name, release, options)
    return has_passed


sys.exit(not main())
