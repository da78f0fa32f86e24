"""Playing lines and reading the game through its public JSON."""

import json
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from fizzle.core.errors import Refusal
from fizzle.core.model.geometry.hexes import numbered_hex
from fizzle.core.playing import Ambiguous
from fizzle.core.views.snapshot import snapshot
from fizzle.saves.session import Session

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "docs" / "examples"
FIXTURES = ROOT / "tests" / "fixtures"
FIZZLE = str(Path(sysconfig.get_path("scripts")) / "fizzle")
WORKED_EXAMPLE = ["l 9", "f 2gev 5inf msl hwz", "10 11 9 10 5 3 10 8 4", "d", "6 9"]

# What to type after `detonate`, at fizzle number 3.
DICE_FOR = {"failure": "3 2", "second_stage": "3 6", "reduced": "3 9", "full": "12"}

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal or POSIX signals")


class Table:
    def __init__(self, *lines, session=None):
        self.session = session or Session(seed=1)
        self.said, self.unused = "", []
        self.play(*lines)

    def play(self, *lines):
        for line in lines:
            if answer := self.session.play(line):
                self.said, self.unused = "\n".join(map(str, answer.said)), list(answer.unused)
        return self

    def refuse(self, line):
        """The message, once it is seen that nothing changed."""
        game, entries = self.session.game, len(self.session.record.entries)
        with pytest.raises(Refusal) as refusal:
            self.session.play(line)
        assert (self.session.game, len(self.session.record.entries)) == (game, entries)
        return str(refusal.value)

    @property
    def json(self):
        return snapshot(self.session.game)

    @property
    def pending(self):
        return self.json["pending"]

    def missile(self, name="M1"):
        return next(missile for missile in self.json["missiles"] if missile["name"] == name)

    def unit(self, name):
        return next(unit for unit in self.json["units"] if unit["name"] == name)

    def hex(self, number):
        ground = self.json["hexes"].get(number, {"terrain": "clear", "damaged": False, "route": None})
        return ground["terrain"], ground["damaged"], ground["route"]

    def drain(self, kind, die, *fields):
        """Give that die to each waiting roll of a kind, and list those fields of each."""
        seen = []
        while self.pending and self.pending["kind"] == kind:
            values = tuple(self.pending[field] for field in fields)
            seen.append(values if len(values) > 1 else values[0])
            self.play(str(die))
        return seen

    def shots(self, *fields):
        return self.drain("intercept", 2, *(fields or ["subject"]))


def with_first_meanings(lines):
    """Those lines, played by a referee who answers `a` whenever one could mean two things."""
    table = Table()
    for line in lines:
        try:
            table.play(line)
        except Ambiguous as ambiguous:
            table.play(ambiguous.choices[0].line)
    return table


def hex_of(number):
    return numbered_hex(int(number[:2]), int(number[2:]))


def names(hexes):
    return [hex_.name for hex_ in hexes]


def blast(outcome, *setup, at="1010"):
    """A detonation among those units on the G.E.V. map, with nobody shooting."""
    return Table("map gev", *setup, "launch 9", f"detonate at {at}", DICE_FOR[outcome])


def fizzle(*arguments, stdin="", **options):
    data = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run([FIZZLE, *map(str, arguments)], input=data, capture_output=True, timeout=120, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


def replies(done):
    return [json.loads(line) for line in done.stdout.splitlines()]
