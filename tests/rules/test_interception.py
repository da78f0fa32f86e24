import pytest

from support import rulebook
from support.play import Table


@pytest.mark.parametrize("code", rulebook.UNITS)
def test_each_type_has_its_shots_and_needs(code):
    shots, needs, *_ = rulebook.UNITS[code]
    table = Table("launch 9")
    if shots:
        assert table.play(f"fire {code}").shots("subject", "needs") == [(f"{code}1", needs)] * shots
    else:
        assert "no weapon" in table.refuse(f"fire {code}")


@pytest.mark.parametrize("code", rulebook.OGRES)
def test_each_ogre_has_its_columns_and_fires_only_its_batteries(code):
    table = Table(f"unit {code} as Thor", "launch 9", "fire Thor")
    assert [table.unit("Thor")[column] for column in rulebook.OGRE_COLUMNS] == rulebook.OGRES[code]
    main, secondary, *_ = rulebook.OGRES[code]
    assert table.shots("part", "needs") == [("main", 10)] * main + [("secondary", 10)] * secondary


@pytest.mark.parametrize("flown", [1, 10, 11, 15, 16, 20, 21, 99])
@pytest.mark.parametrize("total", range(2, 13))
def test_a_shot_is_judged_after_the_tracking_bonus(flown, total):
    short = 11 - total - rulebook.bonus(flown)
    table = Table(f"launch {flown}", "fire hvy", str(total))
    assert table.missile()["fizzle_number"] == (8 if short <= 0 else 4 if short == 1 else 3)


def test_shots_are_taken_where_the_missile_is():
    assert Table("launch", "fire hvy").pending["bonus"] == 0
    assert Table("launch offboard", "at 2", "fire hvy").pending["bonus"] == 3
    assert Table("launch 30", "fire hvy", "at 12").pending["bonus"] == 1


def test_by_the_old_reading_shots_go_by_place_and_never_behind_the_last_one_rolled():
    table = Table("rule readings = false", "launch 17", "fire hvy", "fire gev at 12, lt at 3", "fire hvy1 at 11")
    assert table.shots("subject", "bonus") == [("lt1", 0), ("hvy1", 1), ("gev1", 1)]
    assert "cannot go back" in table.refuse("fire msl at 11")
    assert "cannot go back" in table.refuse("at 5")


def test_the_first_hit_ends_the_shooting():
    table = Table("launch 9", "fire 3 hvy", "5 11 12")
    assert (table.pending["kind"], table.unused) == ("premature", [12])


def test_firing_with_dice_goes_ahead_of_other_shots_at_that_place_only():
    table = Table("launch 9", "fire hvy", "fire gev = 11")
    assert (table.missile()["fizzle_number"], table.pending["subject"]) == (4, "hvy1")
    table = Table("launch 9", "fire lt at 2")
    assert "(lt1) shoots first" in table.refuse("fire gev = 5")
    assert "2 numbers for 1 shot" in table.refuse("fire gev at 2 = 5 5")


def test_the_roster_builds_itself_and_is_reused():
    table = Table(
        "launch 9", "fire 2 gev", "2 2", "fire gev", "2", "scrub", "set gev1 disabled", "launch 9", "fire 3 gev"
    )
    assert table.shots() == ["gev2", "gev3", "gev4"]
    assert "already shot" in table.refuse("fire gev2")
    assert "disabled" in table.refuse("fire gev1")


def test_a_name_fired_twice_shoots_once():
    assert Table("unit hvy", "launch 9", "fire hvy1", "fire hvy1").shots() == ["hvy1"]


def test_holding_and_bringing_back():
    table = Table("launch 9", "fire hvy gev lt", "hold", "hold lt1")
    assert table.pending["subject"] == "gev1"
    assert "hold all" in table.refuse("detonate")
    assert table.play("hold all").pending["kind"] == "ready"
    assert table.play("fire lt1 hvy1").shots() == ["lt1", "hvy1"]


def test_fire_all_leaves_out_the_launching_side_and_the_unfit():
    table = Table("side red", "unit hvy", "side blue", "unit 2 gev, laser, cp", "set gev1 disabled", "set laser1 sp 10")
    assert table.play("launch 9 by red", "fire all").shots() == ["gev2"]


def test_shots_that_no_table_covers():
    table = Table("launch 12", "fire 2 needs 7")
    assert table.shots("needs", "bonus") == [(7, 1)] * 2
    assert table.json["units"] == []


def test_an_ogres_missile_is_spent_once_rolled_for():
    table = Table("unit mk3 as Thor", "launch 9", "fire Thor 2 missile")
    assert "only 0 shots" in table.refuse("fire Thor missile")
    assert table.play("12", "1").unit("Thor")["missile"] == 1


def test_a_rack_spends_an_internal_missile_and_fires_once_a_turn():
    table = Table("unit mk4 as Thor", "launch 9", "fire Thor 3 rack", "2 2 2", "scrub", "launch 9")
    assert (table.unit("Thor")["internal"], table.unit("Thor")["rack"]) == (12, 3)
    assert "no missile rack ready" in table.refuse("fire Thor rack")
    table.play("scrub", "turn", "set Thor internal 1", "launch 9")
    assert "only 1 shot" in table.refuse("fire Thor 2 rack")


def test_weapons_of_an_ogre_that_is_not_on_the_roster():
    table = Table("launch 9", "fire main secondary ogre-missile")
    assert table.shots("needs") == [10, 10, 9]
    assert table.play("scrub", "launch 9", "fire all").shots() == ["main1", "secondary1"]
    assert "`fire msl`" in table.refuse("fire missile")


def test_a_laser_that_shot_is_remembered_at_the_next_turn():
    assert "laser1" in Table("launch 9", "fire laser", "2", "scrub", "turn").said
