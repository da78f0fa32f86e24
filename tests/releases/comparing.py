"""Finding where this checkout answers a script otherwise than a release did."""

import json
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

OLD_READINGS = "rule readings = false"
FIRST_LINES = {"1.0": (OLD_READINGS,)}
"""The lines that make this checkout play by a release's rules."""
# The wording of an answer is no part of the promise.
NOT_PROMISED = ("said", "error", "line")


class Run(NamedTuple):
    status: object
    answers: list
    """The answer to each line, or None where it has none."""
    errors: str
    save: str | None = None

    @classmethod
    def of(cls, lines, reply):
        """Return the run that player.py reported for these lines."""
        answers = {answer["line"]: answer for answer in reply["answers"]}
        in_order = [answers.get(number) for number in range(1, len(lines) + 1)]
        return cls(reply["status"], in_order, reply["errors"], reply.get("save"))


class Player:
    """A process that plays scripts with the Fizzle that one Python has installed."""

    def __init__(self, name, python, environment):
        self.name = name
        command = [python, "-P", Path(__file__).with_name("player.py")]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment)

    def play(self, lines, save=None):
        print(json.dumps({"lines": lines, "save": save}), file=self._process.stdin, flush=True)
        return Run.of(lines, json.loads(self._process.stdout.readline()))

    def close(self):
        self._process.communicate()


class Difference(NamedTuple):
    script: list[str]
    """The lines up to the first that is answered otherwise."""
    field: str
    then: object
    now: object
    errors: str
    answer: str = ""
    """Today's whole answer to the last line, with its wording."""

    @property
    def kind(self):
        """What this has in common with other differences that probably have the same cause."""
        if self.field == "ok":
            return re.sub(r"`[^`]*`|\w*\d\w*", "_", str(self.now))[:40]
        return re.sub(r"\d+", "_", f"{self.script[-1].split()[0].lower()} {self.field}")

    def __str__(self):
        lines = [json.dumps(line, ensure_ascii=False)[1:-1].replace('\\"', '"') for line in self.script]
        return "\n".join([*(f"    {line}" for line in lines), f"  {self.field}: was {self.then}, is {self.now}"])


def accepted(release, lines):
    """Return the lines that the release accepts, and its answers to a script of just those."""
    while True:
        answers = release.play(lines).answers
        kept = [line for line, answer in zip(lines, answers, strict=True) if answer and answer["ok"]]
        if kept == lines:
            return lines, answers
        lines = kept


def first_difference(checkout, lines, answers, before=()):
    """Return the first difference from a release's answers, or None. The checkout plays the lines `before` first."""
    status, new_answers, errors, _ = checkout.play([*before, *lines])
    for count, (then, now) in enumerate(zip(answers, new_answers[len(before) :], strict=True), 1):
        if now is None:
            return Difference(lines[:count], "ok", "accepted", f"unanswered: {errors[-300:]}", errors)
        if not now["ok"]:
            return Difference(lines[:count], "ok", "accepted", f"refused: {now['error']}", errors)
        for field, old, new in changed_fields(promised(then), now):
            return Difference(lines[:count], field.lstrip("."), old, new, errors, json.dumps(now))
    if status != 0:
        return Difference(lines, "exit status", 0, status, errors)
    return None


def difference_in_save(release, checkout, lines):
    """Have the release save the script, open that save in both programs, and return their first difference, or None.

    Each undoes the whole game, a line at a time, and redoes it. That compares every state that the save holds.
    """
    lines, _ = accepted(release, lines)
    save = release.play(lines, save="").save
    walk = ["status", *["undo"] * len(lines), *["redo"] * len(lines)]
    theirs, ours = release.play(walk, save), checkout.play(walk, save)
    for count, (then, now) in enumerate(zip(theirs.answers, ours.answers, strict=True), 1):
        where = f"saved, and {count} lines on"
        if now is None:
            return Difference(lines, f"{where}, ok", "opened", ours.errors[-300:], ours.errors)
        for field, old, new in changed_fields(promised(then), now):
            return Difference(lines, f"{where}, {field.lstrip('.')}", old, new, ours.errors)
    return None


def promised(answer):
    return {field: value for field, value in answer.items() if field not in NOT_PROMISED}


def changed_fields(then, now, path=""):
    """Yield the path and both values of each field that the release had and that differs. New fields are no change."""
    if isinstance(then, dict) and isinstance(now, dict) and (path != ".hexes" or then.keys() == now.keys()):
        for key, value in then.items():
            yield from changed_fields(value, now.get(key, "missing"), f"{path}.{key}")
    elif isinstance(then, list) and isinstance(now, list):
        if len(then) != len(now):
            yield f"{path}.length", len(then), len(now)
        for index, (old, new) in enumerate(zip(then, now, strict=False)):
            yield from changed_fields(old, new, f"{path}.{index}")
    elif then != now:
        yield path, then, now


def shrunk(difference, compare):
    """Return a like difference in the shortest script that can be found. `compare` looks for one in a script."""
    size = len(difference.script)
    while size > 1:
        size = (size + 1) // 2
        for end in range(len(difference.script) - 1, 0, -size):
            script = difference.script
            shorter = compare(script[: max(end - size, 0)] + script[end:])
            if shorter and shorter.kind == difference.kind and len(shorter.script) < len(script):
                difference = shorter
    return difference
