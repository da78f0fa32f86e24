"""This checkout answers as each release did. `python tests/releases --record` wrote the releases' answers."""

import json
from pathlib import Path

import pytest
from comparing import OLD_READINGS, Run, first_difference
from corrections import correction_for
from player import play


class Checkout:
    """Plays scripts in this process."""

    def __init__(self, file):
        self._file = file

    def play(self, lines):
        return Run.of(lines, play(lines, self._file))


def recorded(release, before):
    rows = Path(__file__).with_name(f"answers-{release}.jsonl").read_text(encoding="utf-8").splitlines()
    for number, row in enumerate(map(json.loads, rows), 1):
        yield pytest.param(row["lines"], row["changes"], before, id=f"{release}-{number}")


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path / "script.txt")


@pytest.mark.parametrize(("lines", "changes", "before"), [*recorded("1.0", [OLD_READINGS]), *recorded("1.1", [])])
def test_a_script_is_answered_as_the_release_answered_it(checkout, lines, changes, before):
    answers = [{}]
    for change in changes:
        answers.append(answers[-1] | change)
    difference = first_difference(checkout, lines, answers[1:], before)
    assert difference is None or correction_for(difference), f"\n{difference}"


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
    assert (difference.field, correction_for(difference)) == (field, None)
