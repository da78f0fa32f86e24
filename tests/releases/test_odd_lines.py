"""Odd lines that release 1.0 accepted are still played in a script, with a warning."""

import pytest

from fizzle.saves.session import Session


def last_answer(*lines):
    session = Session(seed=1)
    return session, [session.play(line) for line in lines][-1]


@pytest.mark.parametrize(("line", "units"), [("unit 00105 msl", 105), ("unit 0003 hvy", 3)])
def test_a_count_may_be_padded_with_zeros(line, units):
    session, answer = last_answer(line)
    assert len(session.game.units) == units
    assert "starts with a zero" in answer.notices[0]


def test_a_comma_after_odds_does_not_start_a_plan():
    assert last_answer("launch 9", "odds,")[1].said == last_answer("launch 9", "odds")[1].said


def test_all_may_be_said_twice():
    _, answer = last_answer("launch 21", "fire 2 hvy", "hold all all")
    assert "Holding fire: 2 Heavy Tanks." in map(str, answer.said)
    assert "twice" in answer.notices[0]


def test_a_launch_that_passes_over_dice_which_a_fix_set_aside_is_warned():
    blast = ("unit inf", "launch 9", "d", "18", "caught inf1 at 2", "1")
    _, answer = last_answer(*blast, "turn", "launch 9", "d", "set inf1 squads 3", "15", "fix 2 6", "launch 9")
    assert "Put `resume` before this line" in answer.notices[0]
