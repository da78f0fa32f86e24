"""The checks of this checkout against a recorded case. Each returns its first `Difference`, or None."""

import re
from typing import NamedTuple

from player import export, play
from recording import ABSENT, answers_in, mending, walk


class Difference(NamedTuple):
    field: str
    detail: str

    @property
    def kind(self):
        """What this has in common with other differences that probably have the same cause."""
        return re.sub(r"\.\d+", "", self.field)

    def __str__(self):
        return f"{self.field}: {self.detail}"


def is_answered_alike(case):
    return _first_difference(case["lines"], answers_in(case), play(case["lines"]))


def opens_and_undoes(case):
    lines = walk(case["lines"])
    return _first_difference(lines, answers_in(case), play(lines, case["save"]))


def writes_its_report(case):
    status, report, errors = export(case["save"])
    if status != 0 or not report:
        return Difference("export", errors[-300:])
    return None


def exports_its_script(case):
    return _replayed(case, "--script", _last_state(case))


def exports_its_setup(case):
    return _replayed(case, "--setup", {})


def survives_a_fix(case):
    if not case["fix"]:
        return None
    lines = mending(case["fix"], case["lines"])
    expected = [{"ok": True}, *[{}] * (len(lines) - 2), _last_state(case)]
    return _first_difference(lines, expected, play(lines, case["save"]))


SCRIPT_CHECKS = [is_answered_alike]
SAVE_CHECKS = [opens_and_undoes, writes_its_report, exports_its_script, exports_its_setup, survives_a_fix]


def _last_state(case):
    return next(answers_in(case))


def _replayed(case, flag, state):
    """Check that the script which this flag exports is accepted whole, and ends in that state."""
    status, script, errors = export(case["save"], flag)
    if status != 0:
        return Difference("export", errors[-300:])
    lines = [*script.removesuffix("\n").split("\n"), "status"]
    expected = [{"ok": True} if line.strip() and not line.startswith("#") else None for line in lines[:-1]]
    # Another seed, so that the script must hold every die.
    return _first_difference(lines, [*expected, state], play(lines, seed=2))


def _first_difference(lines, expected, run):
    """Compare a run with the answers that were expected. A line for which None is expected may have no answer."""
    for number, (line, then, now) in enumerate(zip(lines, expected, run["answers"], strict=True), 1):
        where = f"at line {number}, `{line}`"
        if then is None:
            continue
        if now is None:
            return Difference("unanswered", f"{where}: {run['errors'][-300:]}")
        if then.get("ok") and not now["ok"]:
            return Difference("refused", f"{where}: {now['error']}")
        for field, old, new in _changed_fields(then, now):
            return Difference(field.lstrip("."), f"{where}: was {old}, is {new}")
    if run["status"] != (0 if all(answer["ok"] for answer in run["answers"] if answer) else 2):
        return Difference("exit status", f"{run['status']}: {run['errors'][-300:]}")
    return None


def _changed_fields(then, now, path=""):
    """Yield the path and both values of each field that the release had and that differs. New fields are no change."""
    if isinstance(then, dict) and isinstance(now, dict) and (path != ".hexes" or then.keys() == now.keys()):
        for key, value in then.items():
            yield from _changed_fields(value, now.get(key, ABSENT), f"{path}.{key}")
    elif isinstance(then, list) and isinstance(now, list):
        if len(then) != len(now):
            yield f"{path}.length", len(then), len(now)
        for index, (old, new) in enumerate(zip(then, now, strict=False)):
            yield from _changed_fields(old, new, f"{path}.{index}")
    elif then != now:
        yield path, then, now
