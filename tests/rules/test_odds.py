from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fizzle.core.model.standard import STANDARD
from fizzle.core.referee import odds_for
from fizzle.core.rules.forecast.odds import odds_of_flight
from fizzle.core.views.advice.chart import bar, percent
from support import rulebook
from support.exact import icepool_odds
from support.play import Table


@pytest.mark.parametrize(
    ("shots", "expected"),
    [("", "0 1/1296 5/2592 7/3888 7741/7776"), ("hvy", "5/72 133/69984 539/139968 217/69984 43003/46656")],
)
def test_known_fractions(shots, expected):
    assert list(map(str, odds_for(STANDARD, shots, 9, offboard=False)[:5])) == expected.split()


def test_the_worked_examples_shots():
    odds = odds_for(STANDARD, "2 gev, 5 inf, msl, hwz", 9, offboard=False)
    assert [percent(chance, 3) for chance in odds[:5]] == ["40.495%", "0.910%", "1.478%", "0.965%", "56.152%"]


@settings(max_examples=25)
@given(st.lists(st.sampled_from(rulebook.ARMED), min_size=1, max_size=12), st.integers(1, 25), st.integers(0, 42))
def test_random_rosters_agree_with_icepool(codes, flown, raised):
    table = Table(f"launch {flown}", f"adjust +{raised} test", f"fire {', '.join(codes)}")
    targets = [
        rulebook.UNITS[code][1] - rulebook.bonus(flown) for code in codes for _ in range(rulebook.UNITS[code][0])
    ]
    assert odds_of_flight(table.session.game)._asdict() == icepool_odds(targets, 3 + raised)


def test_more_near_misses_than_can_matter_agree_with_icepool():
    assert odds_for(STANDARD, "45 gev", 1, offboard=False)._asdict() == icepool_odds([12] * 45)


@pytest.mark.parametrize("rule", ["start = 3", "near_miss = 0", "near_miss = 3", "early_from = 4", "modifier_step = 2"])
def test_the_odds_before_each_roll_are_the_mean_of_the_odds_after_it(rule):
    table = Table(f"rule fizzle.{rule}", "launch 9", "fire hvy gev")
    two_dice = [first + second for first in range(1, 7) for second in range(1, 7)]

    def chances():
        ending = table.missile()["outcome"] or table.missile()["status"]
        if table.session.game.flying:
            return list(odds_of_flight(table.session.game)[:5])
        return [ending == each for each in ("shot_down", "failure", "second_stage", "reduced", "full")]

    def after(total):
        table.play(str(total))
        result = chances()
        table.play("undo")
        return result

    three_dice = [total + face for total in two_dice for face in range(1, 7)]
    for totals, then in ((two_dice, 10), (two_dice, 12), (range(1, 7), 6), (three_dice, 3), (two_dice, 7)):
        assert chances() == [Fraction(sum(column), len(totals)) for column in zip(*map(after, totals), strict=True)]
        table.play(str(then))


def test_a_small_chance_is_never_shown_as_none_nor_a_large_one_as_certain():
    tiny = Fraction(1, 10**400)
    assert [percent(each) for each in (Fraction(0), tiny, 1 - tiny, Fraction(1))] == ["0%", "<0.1%", ">99.9%", "100%"]
    assert bar(tiny, 5) != bar(Fraction(0), 5)
