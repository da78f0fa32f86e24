import pytest

from fizzle.core.views.prompt import prompt
from support import rulebook
from support.play import Table


def board(*setup, launch="launch 0501 to 0520 by red"):
    return Table("map 70x30 even", "side red", "side blue", *setup, launch)


def test_a_route_leaves_out_the_launch_hex_but_not_the_entry_hex():
    assert board(launch="launch 0501 to 0503 by red").missile()["route"] == ["0502", "0503"]
    assert board(launch="launch offboard 0501 to 0502 by red").missile()["route"] == ["0501", "0502"]
    assert board(launch="launch 0501 to 0502 via 0503 by red").missile()["route"] == ["0502", "0503", "0502"]


@pytest.mark.parametrize("code", rulebook.ARMED)
def test_each_type_shoots_up_to_its_range(code):
    shots, _, reach, *_ = rulebook.UNITS[code]
    setup = [f"unit {code} {5 + reach:02}02 as Near", f"unit {code} {6 + reach:02}02 as Far"]
    assert board(*setup, launch="launch 0501 to 0502 by red").shots() == ["Near"] * shots


@pytest.mark.parametrize("part", rulebook.OGRE_WEAPONS)
def test_each_ogre_weapon_shoots_up_to_its_range(part):
    needs, reach = rulebook.OGRE_WEAPONS[part]
    table = board(f"unit ninja 05{10 + reach} as Thor", "unit hvy 0510")
    assert "range" in table.play("hold all").refuse(f"fire Thor 1 {part} at 0509")
    assert table.play(f"fire Thor 1 {part} at 0510").shots("part", "needs", "hex") == [(part, needs, "0510")]


def test_each_shot_is_proposed_at_the_first_hex_with_its_best_bonus():
    table = board("unit hwz 0510", "unit hvy 0505", "unit mk2 0512 as Thor")
    assert table.shots("subject", "part", "hex", "bonus") == [
        ("hvy1", None, "0503", 0),
        ("Thor", "main", "0512", 1),
        ("Thor", "secondary", "0512", 1),
        ("Thor", "secondary", "0512", 1),
        ("hwz1", None, "0517", 2),
    ]


@pytest.mark.parametrize("terrain", rulebook.TERRAINS)
def test_what_blocks_a_laser_but_not_a_tower(terrain):
    setup = [f"terrain {terrain} 0505", "terrain forest 0502 0508", "unit laser 0508, tower 0508"]
    blocked = rulebook.blocks_lasers(terrain, craters_block=True)
    assert board(*setup, launch="launch 0501 to 0502 by red").shots() == ["laser1", "tower1"][blocked:]


def test_only_marines_shoot_from_underwater():
    units = "unit inf 0505, mar 0505, shvy 0505, mk1 0505, gev 0505"
    assert board("terrain water 0505", units).shots() == ["gev1", "mar1"]
    assert len(board("terrain water 0505", "terrain bridge 0505", units).shots()) == 6


def test_changes_replan_and_keep_holds_and_legal_placements():
    table = board("unit hvy 0505, gev 0505, lt 0505", "unit msl 0505")
    table.play("hold gev1", "fire hvy1 msl1 at 0507", "move hvy1 0503, msl1 0506, lt1 0508", "unit lgev 0504")
    assert table.shots("subject", "hex") == [("lgev1", "0502"), ("hvy1", "0502"), ("lt1", "0506"), ("msl1", "0507")]


def test_nothing_is_replanned_behind_the_last_shot():
    table = board("unit hvy 0508, gev 0509").play("2", "move gev1 0502", "unit lt 0505")
    assert table.shots("subject", "hex") == [("lt1", "0506")]


def test_a_type_means_the_placed_units_and_never_adds_one():
    table = board("unit gev 0505, gev 0508, gev 2020").play("hold all")
    assert "Only 2 GEVs can shoot" in table.refuse("fire 3 gev")
    assert table.play("fire 2 gev", "fire lt").shots("subject", "hex") == [
        ("gev1", "0503"),
        ("gev2", "0506"),
        ("lt1", "0520"),
    ]


def test_via_keeps_what_is_flown():
    table = board("unit hvy 0505", launch="launch 0501 to 0506 by red").play("2", "via 0502")
    assert table.missile()["route"] == ["0502", "0503", "0502", "0503", "0504", "0505", "0506"]


def test_a_missile_falls_where_it_is_hit():
    assert board("unit hvy 0505").play("12", "1").missile()["hex"] == "0503"
    assert board("unit hvy 0505").play("12", "6", "18").hex("0503")[0] == "crater"


def test_a_crawler_launches_once_for_its_side_and_stays_empty_when_scrubbed():
    table = board("unit mcrl 0501, hvy 0505", launch="launch mcrl1 to 0510")
    assert table.pending["kind"] == "ready"
    assert table.play("scrub").unit("mcrl1")["type"] == "crl"
    assert "mcrl1 stays empty" in table.said
    assert "empty" in table.refuse("launch mcrl1 to 0510")


def test_a_sighting_says_that_the_unit_has_left_the_missiles_target():
    table = board("unit mcrl 0501, hvy 0510", launch="launch mcrl1 to 0510").play("see hvy 0710")
    assert "no longer in 0510, where M1 is aimed" in table.said


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("launch 0501 to 0531 by red", "off the map"),
        ("launch 0501 to 0510 by green", "No side"),
        ("launch 0501 to 0510", "whose"),
        ("launch 0501 to 0501 by red", "launch hex"),
        ("launch hvy1 to 0510", "not a missile crawler"),
        ("launch mcrl1 to 0510", "disabled"),
        ("fire hvy1 at 0510", "range is 2"),
        ("fire hvy1 at 0605", "route is not at"),
        ("at 40", "route ends"),
        ("map 5x5 even", "would fall off"),
        ("map 70x30 odd", "does not join up"),
    ],
)
def test_bad_input_on_a_map(line, cause):
    table = board("unit hvy 0505, mcrl 0101", "set mcrl1 disabled").play("launch 0101 to 0904 by red")
    assert cause in table.refuse(line)


@pytest.mark.parametrize(("dice", "radius"), [("3 9", 3), ("12", 6)])
def test_fratricide_reaches_its_radius_and_no_further(dice, radius):
    table = board(launch="launch 0501 to 0510 by red")
    table.play(
        f"launch 0530 to 05{10 + radius} by red", f"launch 0530 to 05{11 + radius} by red", "nuke 0510", "d", dice
    )
    assert [missile["status"] for missile in table.json["missiles"]] == ["detonated", "fratricide", "flying", "waiting"]
    assert table.json["zones"] == [{"hex": "0510", "radius": radius}]
    assert "fratricide" in table.refuse(f"launch 0530 to 05{10 + radius} by red")
    assert table.play("scrub", "scrub", "turn").json["zones"] == []


@pytest.mark.parametrize("dice", ["3 2", "3 6"])
def test_a_failure_causes_no_fratricide(dice):
    assert Table("launch 9", "launch 9", "d", dice).pending["kind"] == "ready"


def test_a_barred_route_waits_for_a_way_round():
    table = board(launch="launch 0501 to 0510 by red").play("launch 0501 to 0520 by red", "d", "3 9")
    assert (table.pending["kind"], table.pending["missile"]) == ("route", "M2")
    assert "fratricide" in table.refuse("via 0609")
    assert "via" in table.refuse("detonate")
    route = table.play(prompt(table.session.game).examples[0]).missile("M2")["route"]
    assert min(rulebook.walk(hex_, "0510", odd_lower=False) for hex_ in route) == 4


def test_without_hexes_it_asks_once_a_blast_about_each_missile():
    table = Table("launch 9", "launch 9", "launch 9", "d", "12")
    assert table.drain("fratricide", "n", "missile") == ["M2", "M3"]
    assert table.play("d", "12").drain("fratricide", "y", "missile") == ["M3"]
    assert table.play("launch 4").drain("fratricide", "n", "missile") == ["M4", "M4"]
    assert table.play("scrub", "turn", "launch 4").pending["kind"] == "ready"


@pytest.mark.parametrize("launch", ["launch 9", "launch 0501 to 0510 by red"])
@pytest.mark.parametrize("line", ["detonate at 0", "at 0", "fire hvy at 0"])
def test_a_place_of_zero_is_refused_and_never_read_as_no_place(launch, line):
    assert "starts at 1" in board(launch=launch).refuse(line)


def test_a_type_means_units_that_are_not_yet_queued_before_those_that_are():
    table = board("unit gev 0505, gev 0508").play("hold gev2", "fire gev")
    assert table.shots() == ["gev1", "gev2"]
