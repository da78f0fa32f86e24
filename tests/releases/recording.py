"""Asking a release what it makes of a script. Each case is plain JSON, so it can be kept and checked without git."""

import json
import re
import subprocess
from pathlib import Path

# The wording of an answer is no part of the promise.
NOT_PROMISED = ("said", "error", "line")
ABSENT = "(absent)"


class Release:
    """A process that plays scripts with the Fizzle that one Python has installed."""

    def __init__(self, python, environment):
        command = [python, "-P", Path(__file__).with_name("player.py")]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment)

    def play(self, lines, save=None):
        print(json.dumps([lines, save]), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def close(self):
        self._process.communicate()


def script_case(release, lines):
    """Return the `lines` that the release plays without a warning, and the `changes` in its answers to them."""
    lines, answers = _accepted(release, lines, allow_warnings=False)
    return {"lines": lines, "changes": _changes(answers)}


def save_case(release, lines):
    """Return the `lines` that the release accepts, its `save` of them, and the `changes` in its answers to `walk`.

    `fix` is the line that gives the first roll its present value, or None if that changes the game in the release.
    """
    lines, _ = _accepted(release, lines, allow_warnings=True)
    save = release.play(lines, "")["save"]
    answers = release.play(walk(lines), save)["answers"]
    case = {"lines": lines, "save": save, "changes": _changes(answers), "fix": None}
    # Any roll can be a 3, and the answer says what it was.
    said = " ".join(release.play(["fix 1 3"], save)["answers"][0]["said"])
    if was := re.search(r"Roll 1\b.*? it was (\d+)", said):
        fix = f"fix 1 {was[1]}"
        mended = release.play(mending(fix, lines), save)["answers"]
        if mended[0]["ok"] and _promised(mended[-1]) == _promised(answers[0]):
            case["fix"] = fix
    return case


def walk(lines):
    """Return a script that shows every state in a save of these lines, starting with the last."""
    return ["status", *["undo"] * len(lines), *["redo"] * len(lines)]


def mending(fix, lines):
    """Return a script that fixes a save of these lines, and resumes at least as often as it could need to."""
    return [fix, *["resume"] * len(lines), "status"]


def answers_in(case):
    answer = {}
    for change in case["changes"]:
        answer = {field: value for field, value in (answer | change).items() if value != ABSENT}
        yield answer


def _changes(answers):
    """Return each answer with only the fields that differ from the one before."""
    changes, last = [], {}
    for answer in map(_promised, answers):
        fields = dict.fromkeys(last, ABSENT) | answer
        changes.append({field: value for field, value in fields.items() if last.get(field, ABSENT) != value})
        last = answer
    return changes


def _promised(answer):
    return {field: value for field, value in answer.items() if field not in NOT_PROMISED}


def _accepted(release, lines, *, allow_warnings):
    """Return the lines that the release accepts, and its answers to a script of just those."""
    while True:
        run = release.play(lines)
        warned = set() if allow_warnings else _warned_lines(run["errors"])
        answered = zip(lines, run["answers"], strict=True)
        kept = [line for line, answer in answered if answer and answer["ok"] and answer["line"] not in warned]
        if kept == lines:
            return lines, run["answers"]
        lines = kept


def _warned_lines(errors):
    """Return the numbers of the lines that were warned of. That 1.0 ruled a line otherwise is no fault of the line."""
    warnings = re.findall(r"script\.txt, line (\d+): (.*)", errors)
    return {int(number) for number, text in warnings if "rule readings = false" not in text}
