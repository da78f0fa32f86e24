"""`see` and `gone`: which units of the roster they mean."""

import pytest

from fizzle.core.playing import Ambiguous
from support.play import Table


def field(*lines):
    return Table("map 20x20 odd", "side red", *lines)


def hexes(table):
    return {unit["name"]: unit["hex"] for unit in table.json["units"]}


def test_see_places_counters_by_type_number_and_name():
    table = field("unit mk3 0101 as Thor", "see 2gev 1310, hvy 0810, Thor 0912")
    assert hexes(table) == {"Thor": "0912", "gev1": "1310", "gev2": "1310", "hvy1": "0810"}


def test_see_takes_the_unit_that_is_in_the_hex_already():
    table = field("unit hvy 0505, hvy 0506", "see hvy 0507, hvy 0506")
    assert hexes(table) == {"hvy1": "0507", "hvy2": "0506"}


@pytest.mark.parametrize("lost", [[], ["gone hvy1 hvy2 hvy3"]])
def test_see_takes_the_unit_that_was_last_seen_nearest(lost):
    table = field("unit hvy 0101, hvy 0909, hvy 1818", *lost, "see hvy 0911")
    assert [name for name, hex_ in hexes(table).items() if hex_ == "0911"] == ["hvy2"]
    assert len(hexes(table)) == 3


def test_see_adds_a_unit_if_none_is_left():
    table = field("unit hvy 0505", "set hvy1 destroyed", "see hvy 0505")
    assert (table.unit("hvy2")["hex"], table.unit("hvy2")["side"]) == ("0505", "red")
    assert "new to the roster" in table.said


def test_see_never_takes_a_unit_that_it_placed_for_the_same_missile():
    table = field("unit hvy 0505", "see hvy 0506", "launch 2020 to 2012 by red", "see hvy 0507")
    assert hexes(table) == {"hvy1": "0506", "hvy2": "0507"}
    table.play("scrub", "launch 2020 to 2012 by red", "see hvy 0508")
    assert hexes(table) == {"hvy1": "0506", "hvy2": "0508"}


def test_see_takes_only_the_units_of_the_side_that_it_names():
    table = field("unit 3 inf 1504", "side blue", "unit 3 inf 0101", "see blue 3inf 1505")
    assert hexes(table) == {"inf1": "1504", "inf2": "1505"}


def test_see_has_two_meanings_if_the_side_could_be_either():
    table = field("unit hvy 0505, gev 0101", "side blue", "unit hvy 0909")
    with pytest.raises(Ambiguous) as asked:
        table.play("see hvy 0707")
    assert [choice.line for choice in asked.value.choices] == ["see red hvy 0707", "see blue hvy 0707"]
    assert hexes(table.play("see gev 0707"))["gev1"] == "0707"


def test_a_unit_that_is_gone_stays_on_the_roster_with_no_hex():
    table = field("unit hvy 0510", "gone hvy1")
    assert (table.unit("hvy1")["hex"], table.unit("hvy1")["state"]) == (None, "ready")


def test_gone_with_a_hex_leaves_what_cannot_move():
    table = field("unit hvy 0510, gev 0510, hwz 0510, cp 0510", "gone 0510")
    assert hexes(table) == {"hvy1": None, "gev1": None, "hwz1": "0510", "cp1": "0510"}


@pytest.mark.parametrize("confirm", ["confirm all", "confirm red", "confirm hvy1"])
def test_in_a_script_positions_stand_and_confirm_keeps_working(confirm):
    table = field("unit hvy 1110", "turn")
    assert table.session.game.is_unconfirmed(table.session.game.unit("hvy1"))
    assert not table.play(confirm).session.game.is_unconfirmed(table.session.game.unit("hvy1"))
    table.play("turn", "launch 1119 to 1110 by red", "detonate 12")
    assert (table.unit("hvy1")["state"], table.pending) == ("destroyed", None)
