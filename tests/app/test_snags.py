"""Small things that a referee meets: the newest types, a salvo's advice, and words for the latest thing done."""

import pytest

from support.pilot import app
from support.play import Table, blast


@pytest.mark.parametrize(
    ("words", "code", "points"),
    [("marine engineers", "mce", 6), ("marine heavy weapons team", "mhwt", 6), ("heavy drone", "hdrone", 16)],
)
def test_marines_and_drones_are_types_of_their_own(words, code, points):
    table = blast("full", "side red", f"unit 1 {words} 1010")
    assert [unit["type"] for unit in table.json["units"]] == [code]
    assert f" {points}" in table.play("score").said


def test_a_vulcans_arm_is_worth_four_points():
    whole, maimed = (blast("full", "side red", f"unit vulcan 1010 with {arms} arms").play("score") for arms in (2, 1))
    assert "150" in whole.said and "146" in maimed.said


def test_a_salvos_later_rows_are_second_tries():
    said = Table("map gev", "side red", "u mcrl 0101 0201", "side blue", "u cp 1010 points 30", "aim red").said
    first, second = said.split("2. ")
    assert "second try" not in first and "lost to fratricide if row 1" in second


def test_fix_last_changes_the_latest_roll():
    assert Table("l 9", "f 2gev", "5 6", "fix last 11").missile()["fizzle_number"] == 4


def test_no_is_an_answer_to_whether_anything_else_is_near():
    assert "that is all" in Table("l 9", "d 12", "c 1: gev", "no").said


def test_a_building_has_no_whole_to_count_from():
    assert "of 20" not in Table("unit building sp 60 as Depot", "set Depot sp 15", "look Depot").said


async def test_an_ogre_with_only_missiles_has_no_guns_counted():
    async with app("unit mk3 as Thor with 0 main, 0 secondary") as referee:
        assert "2 missiles" in referee.text() and "0 guns" not in referee.text()


@pytest.mark.parametrize("lines", [["rename other"], ["new spare", "open first", "delete first", "y"]])
async def test_undo_takes_back_a_renaming_or_deletion_and_no_line_of_play(lines):
    async with app() as referee:
        for line in ("rename first", "l 9", *lines, "undo"):
            await referee.enter(line)
        assert " first · " in referee.text() and len(referee.game.missiles) == 1
