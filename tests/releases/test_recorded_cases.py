"""This checkout against the scripts and saves that `python tests/releases --record` took from the releases."""

import gzip
import json
from pathlib import Path

import pytest
from comparing import SAVE_CHECKS, exports_its_script, is_answered_alike, opens_and_undoes, survives_a_fix
from recording import answers_in


def recorded(pattern):
    """Return the cases in those files, each named by its file and its seed."""
    cases = {}
    for file in sorted(Path(__file__).parent.glob(pattern)):
        text = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
        for seed, row in enumerate(text.splitlines()):
            cases[f"{file.name.partition('.jsonl')[0]}-{seed}"] = json.loads(row)
    return cases


SCRIPTS, SAVES = recorded("answers-*.jsonl"), recorded("saves-*.jsonl.gz")


def with_the_crawler_emptied(case, launch):
    """Return a case as it is now meant to be answered: a launch from a loaded crawler's hex is that crawler's."""
    answers, start = list(answers_in(case)), case["lines"].index(launch)
    emptied = json.loads(json.dumps(answers[start:]).replace('"type": "mcrl"', '"type": "crl"'))
    return case | {"changes": [*case["changes"][:start], *emptied]}


SCRIPTS["answers-1.2-0"] = with_the_crawler_emptied(SCRIPTS["answers-1.2-0"], "launch 0101 to 0503 by red")


def assert_passes(check, case):
    difference = check(case)
    assert difference is None, "\n".join([*case["lines"], str(difference)])


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_is_answered_as_the_release_answered_it(name):
    assert_passes(is_answered_alike, SCRIPTS[name])


@pytest.mark.parametrize("check", SAVE_CHECKS)
@pytest.mark.parametrize("name", SAVES)
def test_an_old_save_stays_whole(name, check):
    assert_passes(check, SAVES[name])


@pytest.mark.parametrize(
    ("line", "answer", "field"),
    [
        ("launch 9", {"pending": {"kind": "intercept"}}, "pending.kind"),
        ("launch 9", {"missiles": []}, "missiles.length"),
        ("launch 9", {"gone": 1}, "gone"),
        ("detonate", {"ok": True}, "refused"),
    ],
)
def test_a_changed_answer_is_found(line, answer, field):
    assert is_answered_alike({"lines": [line], "changes": [answer]}).field == field


@pytest.mark.parametrize("check", [opens_and_undoes, exports_its_script, survives_a_fix])
def test_a_save_that_ends_otherwise_is_found(check):
    case = next(case for name, case in SAVES.items() if name.startswith("saves-1.2") and case["fix"])
    last_state, *rest = case["changes"]
    assert check(case | {"changes": [last_state | {"turn": 99}, *rest]}).field == "turn"
