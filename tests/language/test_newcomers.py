"""What a referee who has read nothing types, and what they must be told."""

import pytest

from fizzle.core.views.prompt import prompt
from support.play import Table

BOARD = ["map gev", "side red", "unit mcrl 0110", "side blue", "unit mk3 0514 as Loki", "unit cp 1010"]


def test_a_target_may_be_a_unit():
    assert Table(*BOARD, "launch mcrl1 to cp1").json == Table(*BOARD, "launch mcrl1 to 1010").json


def test_a_target_that_is_off_the_map_is_refused():
    assert "hvy1 is not on the map" in Table(*BOARD, "unit hvy").refuse("launch mcrl1 to hvy1")


@pytest.mark.parametrize(
    ("line", "way_out"),
    [
        ("end", "`turn`"),
        ("report", "`export`"),
        ("tv", "`share`"),
        ("danger", "`aim`"),
        ("fix Loki 6", "`find Loki`"),
        ("forest 0910", "`terrain forest 0910`"),
        ("cp1 moves to 0909", "`move cp1 to 0909`"),
    ],
)
def test_a_first_word_that_is_no_command_points_to_one(line, way_out):
    assert way_out in Table(*BOARD).refuse(line)


def test_help_on_an_everyday_word_points_to_its_command():
    assert "`share`" in Table("help tv").said


def test_a_new_map_asks_for_its_units():
    assert prompt(Table("map gev").session.game).examples[0] == "side red"


def test_the_referee_is_told_which_units_are_hidden():
    table = Table(*BOARD, "unit hvy 0210", "set hvy1 hidden")
    assert "0210" not in str(prompt(table.session.game))
    assert "It is hidden" in prompt(table.play("launch mcrl1 to 0510").session.game).text
    own = Table("map gev", "side red", "unit mcrl 0101, hvy 0610", "set hvy1 hidden", "launch mcrl1 to 0510")
    assert "hidden hvy1 in 0610" in own.play("odds").said


def test_ogre_missiles_in_reach_are_named_though_no_battery_is():
    table = Table(*BOARD, "plan mcrl1 to 1010")
    assert "Not counted" in table.said and "Loki missile ×2" in table.said
    assert "`fire Loki 2 missile`" in table.play("launch mcrl1 to 1010").said
    assert "`fire Loki 2 missile`" in table.refuse("fire Loki")
    assert "Not counted" not in table.play("fire Loki 2 missile", "odds").said


def test_too_many_dice_never_bring_the_advice_to_type_one_that_cannot_be():
    refusal = Table("launch 9 gev", "12").refuse("11 10 4")
    assert "1d6" in refusal and "`11`" not in refusal
