"""This checkout answers as each release did. `python tests/releases --record` wrote the releases' answers."""

import json
from pathlib import Path

import pytest
from comparing import FIRST_LINES, Run, first_difference
from corrections import correction_for
from player import play


class Checkout:
    """Plays scripts in this process."""

    def __init__(self, file):
        self._file = file

    def play(self, lines):
        return Run.of(lines, play(lines, self._file))


def recorded():
    for file in sorted(Path(__file__).parent.glob("answers-*.jsonl")):
        release = file.stem.removeprefix("answers-")
        for number, row in enumerate(map(json.loads, file.read_text(encoding="utf-8").splitlines()), 1):
            yield pytest.param(release, row["lines"], row["changes"], id=f"{release}-{number}")


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path / "script.txt")


@pytest.mark.parametrize(("release", "lines", "changes"), list(recorded()))
def test_a_script_is_answered_as_the_release_answered_it(checkout, release, lines, changes):
    answers = [{}]
    for change in changes:
        answers.append(answers[-1] | change)
    difference = first_difference(checkout, lines, answers[1:], FIRST_LINES.get(release, ()))
    assert difference is None or correction_for(release, difference), f"\n{difference}"


@pytest.mark.parametrize(
    ("line", "answer", "field"),
    [
        ("launch 9", {"pending": {"kind": "intercept"}}, "pending.kind"),
        ("launch 9", {"missiles": []}, "missiles.length"),
        ("launch 9", {"gone": 1}, "gone"),
        ("detonate", {}, "ok"),
    ],
)
def test_a_changed_answer_is_found_and_not_excused(checkout, line, answer, field):
    difference = first_difference(checkout, [line], [answer])
    assert (difference.field, correction_for("1.0", difference)) == (field, None)
