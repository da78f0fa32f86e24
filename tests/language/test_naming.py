"""Prompts, rulings and reports name what is on the table, give one number to hit, and say why a shot is refused."""

import pytest

from fizzle.core.views.prompt import prompt
from fizzle.core.views.report import as_report
from fizzle.core.views.units.roster import interceptors, needs
from fizzle.core.wording import counted
from support.play import Table

# The missile flies down column 10. It gains +1 at 11 hexes, which is in 1012.
FLIGHT = "launch 1001 to 1012 by red"


def on_the_map(*lines):
    return Table("map gev", "side red", "unit hvy 1011 as Friend", "side blue", *lines, FLIGHT)


def asked(table):
    return prompt(table.session.game).text


def test_a_prompt_gives_the_shooters_hex_and_labels_the_missiles():
    assert asked(on_the_map("unit lt 1014")) == (
        "Roll 2d6 for the Light Tank in 1014 (lt1): 11+ hits (12 − 1 tracking), 10 near miss. M1 is at 1012."
    )


def test_a_prompt_with_nothing_to_tell_units_apart_by_is_short():
    assert asked(Table("l 9 2gev")) == "Roll 2d6 for the GEV (gev1): 12+ hits, 11 near miss. 2 shots left."


def test_a_unit_keeps_a_name_of_its_own():
    table = on_the_map("unit mk1 1014 as Thor")
    assert asked(table).startswith("Roll 2d6 for Thor's main battery in 1014:")
    assert table.play("2").said.startswith("#1 Thor's main battery in 1014 rolls 2")


def test_without_a_map_a_unit_is_known_by_its_cover_and_distance():
    table = Table("l 9", "d 12", "c 1: 2gev 3: gev/f")
    assert asked(table).startswith("Roll 1 die for the GEV in forest at 3 (gev3): odds 2-1")
    said = table.play("2").said
    assert "Remove: 2 GEVs at 1 (gev1, gev2)." in said
    assert "Flip to disabled: GEV in forest at 3 (gev3)." in said


def test_the_record_and_the_json_keep_the_short_name():
    table = on_the_map("unit lt 1014")
    assert (table.pending["subject"], table.pending["needs"], table.pending["bonus"]) == ("lt1", 12, 1)
    assert table.play("5").session.record.steps[-1].rolls[0].target == "lt1"


@pytest.mark.parametrize(("hexes", "number"), [(9, 11), (11, 10), (16, 9), (21, 8)])
def test_one_gun_has_one_number_to_hit(hexes, number):
    table = Table("unit 2 hvy", f"l {hexes}", "f hvy1")
    game = table.session.game
    assert f": {number}+ hits" in asked(table)
    assert [needs(game, row) for row in interceptors(game)] == [f"{number}+"] * 2
    assert f"needs {number}" in table.play("look hvy2").said
    said = table.play(str(number)).said
    assert f"rolls {number}, needs {number}" in said and ": hit." in said


@pytest.mark.parametrize(
    ("setup", "name", "reason"),
    [
        (["unit lt 1016"], "lt1", "is out of range by 2 hexes: 1012 is 4 away, and its range is 2"),
        (["unit laser 1016", "t forest 1014"], "laser1", "cannot see 1012 through the forest in 1014"),
        (["unit lt 1013", "set lt1 disabled"], "lt1", "is disabled"),
        (["unit inf 1013", "t water 1013"], "inf1", "is underwater"),
        (["unit laser 1016 sp 10"], "laser1", "is down to 10 SP, and a laser needs 11 to fire"),
        (["unit truck 1013"], "truck1", "has no weapon"),
        ([], "Friend", "is on the launching side"),
    ],
)
def test_a_refused_shot_says_why_and_so_does_look(setup, name, reason):
    table = on_the_map(*setup)
    assert reason in table.refuse(f"fire {name}")
    said = table.play(f"look {name}").said
    assert "It cannot shoot at M1." in said and reason in said


def test_look_follows_a_gun_through_the_flight():
    table = on_the_map("unit lt 1014")
    assert "It can shoot at M1." in table.play("look lt1").said
    assert "hold its fire" in table.play("hold lt1", "look lt1").said
    assert "has already shot at this missile" in table.play("fire lt1 = 3", "look lt1").said
    assert "shoot" not in table.play("scrub", "look lt1").said


def test_the_report_counts_by_type():
    table = Table("l 9", "d 12", "c 1: 5gev hwz 3inf")
    report = as_report("evening", table.session.record, "14 March 2026")
    assert "Destroyed: 5 GEVs, 1 Howitzer, 3 squads of Infantry." in report
    assert "5 GEVs (gev1, gev2, gev3, gev4, gev5); 1 Howitzer (hwz1); 3 squads of Infantry (inf1, inf2, inf3)" in report


@pytest.mark.parametrize(
    ("noun", "several"),
    [("Main Battery", "Main Batteries"), ("hex", "hexes"), ("near miss", "near misses"), ("SP", "SP"), ("die", "dice")],
)
def test_plurals(noun, several):
    assert (counted(1, noun), counted(2, noun)) == (f"1 {noun}", f"2 {several}")
