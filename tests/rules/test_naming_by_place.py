"""A type and a hex in place of a name, plain numbers on joined boards, and what a launch's hex implies."""

import pytest

from support.play import Table

SET_UP = ("map gev", "side red", "u mcrl 0203, ce 0505", "side blue", "u gev 1515, 2 gev 0909, hvy 0909, hvy 0101")
JOINED = ("map G1 S1", "u hvy S1-0512, mcrl S1-0303, gev G1-0909, gev S1-0909")


def kept(table, line):
    return table.play(line).session.record.entries[-1].text


@pytest.mark.parametrize(
    ("line", "by_name"),
    [
        ("move gev 0909 to 1111", "move gev2 1111"),
        ("move gev 0909 1111", "move gev2 1111"),
        ("move gev 0909, hvy 0909 to 1111", "move gev2 hvy1 1111"),
        ("move gev 0909 to 1111, gev 0909 to 1212", "move gev2 1111, gev3 1212"),
        ("move ce 0909", "move ce1 0909"),
        ("move ce 0505", "move ce1 0505"),
        ("set gev 1515 disabled", "set gev1 disabled"),
        ("set ce 120 points", "set ce1 points 120"),
        ("remove hvy 0909", "remove hvy1"),
        ("remove gev2, gev 0909", "remove gev2 gev3"),
        ("confirm hvy 0101", "confirm hvy2"),
        ("launch mcrl 0203 to gev 1515", "launch mcrl1 to 1515"),
        ("nuke ce1", "nuke 0505 by red"),
        ("nuke ce 0505 by blue", "nuke 0505 by blue"),
    ],
)
def test_a_type_and_a_hex_do_what_the_name_does(line, by_name):
    assert kept(Table(*SET_UP), line) == kept(Table(*SET_UP), by_name)


def test_like_units_hold_and_fire_one_after_the_other():
    table = Table(*SET_UP, "launch mcrl1 to 0910")
    lines = ["hold gev 0909", "hold gev 0909", "fire gev 0909", "gev 0909"]
    assert [kept(table, line) for line in lines] == ["hold gev2", "hold gev3", "fire gev2", "fire gev3"]


def test_at_still_says_where_the_missile_is():
    assert kept(Table(*SET_UP, "launch mcrl1 to 0910"), "fire gev at 0910").endswith("gev at 0910")


def test_unlike_units_are_a_choice():
    table = Table(*SET_UP, "set gev3 disabled")
    refusal = table.refuse("remove gev 0909")
    assert "gev2 in 0909, ready" in refusal and "gev3 in 0909, disabled" in refusal


@pytest.mark.parametrize("line", ["look hvy 1212", "move hvy 1212 to 1213", "remove hvy 1212"])
def test_a_wrong_hex_says_where_they_are(line):
    assert Table(*SET_UP).refuse(line) == "No Heavy Tank is in 1212. The roster has hvy1 in 0909, hvy2 in 0101."


@pytest.mark.parametrize(
    ("line", "in_full"),
    [
        ("move hvy1 0511", "move hvy1 S1-0511"),
        ("move 0512 0511", "move S1-0512 S1-0511"),
        ("remove hvy 0512", "remove hvy1"),
        ("launch 0303 0808", "launch S1-0303 to S1-0808"),
    ],
)
def test_a_plain_number_is_taken_when_one_board_can_be_meant(line, in_full):
    assert kept(Table(*JOINED), line) == kept(Table(*JOINED), in_full)


def test_a_plain_number_is_near_the_missile_in_hand():
    assert "S1-0606" in kept(Table(*JOINED, "launch mcrl1 to S1-0808"), "via 0606")


@pytest.mark.parametrize("line", ["remove gev 0909", "terrain forest 0101 0505", "move hvy1 1612"])
def test_otherwise_the_board_is_a_choice(line):
    refusal = Table(*JOINED).refuse(line)
    assert "two things" in refusal and "on G1" in refusal and "on S1" in refusal


@pytest.mark.parametrize(
    ("line", "side", "crawler"),
    [
        ("launch 0203 to 1110", "red", "crl"),
        ("launch 0203 1110", "red", "crl"),
        ("launch 0203 to 1110 by blue", "blue", "mcrl"),
        ("launch 0204 to 1110", "blue", "mcrl"),
    ],
)
def test_a_launch_is_the_crawlers_or_else_the_playing_sides(line, side, crawler):
    table = Table(*SET_UP, "turn 1 blue", line)
    assert (table.session.game.missile.side, table.unit("mcrl1")["type"]) == (side, crawler)


def test_a_unit_found_disabled_has_only_a_latest_turn():
    table = Table(*SET_UP, "turn 1 red", "set hvy1 disabled", "turn blue")
    assert "by turn 2, blue at the latest: hvy1" in table.said and "until" not in table.said


@pytest.mark.parametrize(
    ("board", "shooter", "times"), [("ogre", "laser", 1), ("gev", "laser", 0), ("ogre", "tower", 0)]
)
def test_ridges_are_left_to_the_referee(board, shooter, times):
    assert Table(f"map {board}", f"u {shooter} 0505 0606", "launch 0101 to 0110").said.count("Ridges") == times


@pytest.mark.parametrize("line", ["plan mcrl1 to 0505", "aim mcrl1"])
@pytest.mark.parametrize(("far_away", "times"), [("inf", 1), ("hwz", 0)])
def test_advice_says_once_how_old_the_positions_of_what_can_move_are(line, far_away, times):
    table = Table("map gev", f"u mcrl 0101, hvy 0909, {far_away} 2322", "turn", "turn", "confirm mcrl1 hvy1", line)
    assert table.said.count("Positions are 2 turns old.") == times
