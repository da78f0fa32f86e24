"""The five corrected readings, each with its switch on and off."""

from contextlib import suppress

import pytest

from fizzle.core.errors import Refusal
from fizzle.core.language.house_rules import read_changes
from fizzle.core.model.record import Record
from fizzle.core.model.standard import STANDARD
from fizzle.core.old_readings import ReadingsWatch
from fizzle.core.rules.house_rules import has_house_rules
from fizzle.core.views.summary import old_readings_notice
from fizzle.saves.loading import read_game
from fizzle.saves.migrations import MIGRATIONS
from fizzle.saves.session import Session
from support import rulebook
from support.play import FIXTURES, Table, blast

on_and_off = pytest.mark.parametrize("on", [True, False])
ON_A_BRIDGE = ("terrain water 1011", "terrain bridge 1011", "unit hvy 1011", "unit mk1 1011 as Thor")


def switch(key, on):
    return f"rule readings.{key} = {on}"


@on_and_off
def test_the_bonus_on_a_winding_route(on):
    table = Table(switch("bonus_by_distance", on), "map ogre", "launch 0101 via 0113 to 0103", "fire 1 needs 11")
    assert table.pending["bonus"] == rulebook.bonus(2 if on else 22)


@on_and_off
def test_a_shot_is_placed_at_the_best_bonus_and_then_the_earliest(on):
    table = Table(switch("bonus_by_distance", on), "map ogre", "unit hwz 0108", "launch 0101 via 0113 to 0103")
    assert table.shots("hex", "bonus") == [("0112", 1) if on else ("0104", 3)]


def test_without_a_route_the_distance_can_fall_again():
    table = Table("launch 12", "fire hvy", "2", "at 5", "fire msl")
    assert table.shots("bonus") == [0]
    assert table.play("at 16", "fire hwz").shots("bonus") == [2]
    assert table.play("fire gev at 11").shots("bonus") == [1]
    assert "already come" in Table(switch("bonus_by_distance", False), "launch 12", "fire hvy", "2").refuse("at 5")


@on_and_off
@pytest.mark.parametrize("terrain", rulebook.TERRAINS)
def test_what_blocks_a_laser(on, terrain):
    setup = ("map ogre", f"terrain {terrain} 0109", "unit laser 0110", "unit tower 0110", "launch 0101 to 0103")
    shooters = Table(switch("craters_block_lasers", on), *setup).shots()
    assert shooters == (["tower1"] if rulebook.blocks_lasers(terrain, on) else ["laser1", "tower1"])


@on_and_off
@pytest.mark.parametrize("terrain", ["town", "forest"])
def test_damage_cuts_a_road(on, terrain):
    setup = (switch("damage_cuts_routes", on), f"terrain {terrain} 1012", "terrain road 1012")
    expected = (terrain, True, "cut" if on else "intact")
    assert blast("reduced", *setup).play("1").hex("1012") == expected
    assert Table(*setup, "terrain damaged 1012").hex("1012") == expected


@on_and_off
def test_a_bridge_in_a_second_stage_failure(on):
    table = blast("second_stage", switch("river_bridges", on), *ON_A_BRIDGE, at="1011").play("1")
    assert (table.pending["odds"], table.unit("hvy1")["state"]) == (rulebook.SECOND_STAGE_ON_A_BRIDGE[on], "ready")
    table.play("5")
    assert table.hex("1011") == ("water", False, "cut")
    assert (table.unit("hvy1")["state"], table.unit("Thor")["state"]) == ("destroyed" if on else "ready", "ready")
    assert ("as swamp" in table.said, "Roll for Thor" in table.said) == (on, on)


@on_and_off
def test_a_blast_drops_a_bridge_after_the_rolls_of_those_on_it(on):
    table = blast("full", switch("river_bridges", on), *ON_A_BRIDGE[:3]).play("1")
    assert table.unit("hvy1")["state"] == "disabled"
    assert table.play("6").unit("hvy1")["state"] == ("destroyed" if on else "disabled")


def test_a_bridge_that_is_cut_without_a_roll_waits_for_those_on_it():
    table = blast("full", 'rule blast.route = "X"', *ON_A_BRIDGE[:3])
    assert (table.pending["subject"], table.unit("hvy1")["state"]) == ("hvy1", "ready")
    assert table.play("1").unit("hvy1")["state"] == "destroyed"


def test_a_bridge_under_the_blast_itself_leaves_swamp():
    assert "Treat 1011 as swamp" in blast("full", *ON_A_BRIDGE, at="1011").said
    assert "Treat 1011 as swamp" in Table(*ON_A_BRIDGE[:2], "launch 9", "detonate at 1011", "12").said


def test_a_destroyed_train_cuts_the_rails():
    assert "Cut the rails under the Train in 1011" in blast("full", "unit train 1011").play("6").said
    assert "rails" not in blast("full", "unit train 1011").play("1").said


@on_and_off
def test_empty_racks(on):
    stripped = [f"set F {part} 0" for part in ("secondary", "ap", "treads")]
    setup = (switch("empty_racks_are_unarmed", on), "unit fencer 1011 as F", *stripped, "set F internal 1")
    fate = "destroyed" if on else "ready"
    assert Table(*setup, "set F internal 0").unit("F")["state"] == fate
    assert Table(*setup, "launch 9", "fire F rack", "2").unit("F")["state"] == fate
    table = blast("full", *setup).play("6")
    assert (table.unit("F")["state"], len(table.drain("damage", 1, "part"))) == (fate, 0 if on else 3)


def test_one_line_sets_every_reading_and_is_no_house_rule():
    table = Table("rule readings = false", "status")
    rules = table.session.game.rules
    assert rules.readings.switched_off == rulebook.READINGS
    assert "river_bridges" in table.said and not has_house_rules(rules)
    assert "`rule readings = true`" in old_readings_notice(rules)
    assert table.play("rule readings = true").session.game.rules == STANDARD
    assert old_readings_notice(STANDARD) is None


def test_a_file_leaves_an_old_game_its_readings_unless_it_names_them():
    session = Session()
    session.record = Record(rules=read_game(FIXTURES / "format-1-no-map.json").record.first_rules)
    assert not has_house_rules(session.game.rules)
    session.adopt(read_changes("fizzle.start = 5"))
    assert (session.game.rules.readings.switched_off, session.game.rules.fizzle.start) == (rulebook.READINGS, 5)
    session.adopt(read_changes("readings = true"))
    session.adopt(read_changes("fizzle.hit = 4"))
    assert (session.game.rules.readings.switched_off, session.game.rules.fizzle.start) == ([], 3)


def test_old_rolls_against_roads_take_the_names_that_fix_expects():
    attacks = [{"part": "route", "hex": "0101"}, {"part": "route", "hex": "0102", "ground": {"terrain": "water"}}]
    targets = ("route 0101", "route 0102", "route main")
    rolls = [{"is": "Rolled", "kind": "damage", "target": each, "text": f"{each} at 1: 1-1."} for each in targets]
    step = {"text": "1 1 1", "events": [{"is": "AttacksSet", "attacks": attacks}, *rolls]}
    MIGRATIONS[1]({"lines": {"1": {"steps": [step]}}})
    assert [roll["target"] for roll in step["events"][1:]] == ["road 0101", "bridge 0102", "route main"]


def notices(*lines, rules_file=None):
    """The notices about release 1.0 that a script gets, by line number."""
    session, watch, found = Session(seed=1), ReadingsWatch(rules_file), {}
    for number, line in enumerate(lines, 1):
        before, answer = session.game, None
        with suppress(Refusal):
            answer = session.play(line)
        found[number] = watch.notice(before, line, session.record, answer)
    return {number: notice for number, notice in found.items() if notice}


WINDING = ("map ogre", "launch 0101 via 0113 to 0103", "fire hvy")
DAMAGED_ROAD = ("map gev", "terrain town 1012", "terrain road 1012", "launch 9", "detonate at 1010", "3 9")


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (WINDING, "tracking bonus"),
        ((*WINDING[:2], "fire hvy = 9"), "tracking bonus"),
        (("map ogre", "terrain crater 0109", "unit laser 0110", "launch 0101 to 0103"), "crater"),
        ((*DAMAGED_ROAD, "1"), "road open"),
        (("map gev", *ON_A_BRIDGE[:2], "launch 9", "detonate at 1011", "3 6"), "river bridge"),
        (("launch 9", "detonate", "3 6", "caught bridge at 0"), "river bridge"),
        (("map gev", *ON_A_BRIDGE[:3], "launch 9", "detonate at 1010", "12", "1", "6"), "river bridge"),
        (("unit fencer as F", "set F secondary 0 ap 0 treads 0", "set F internal 0"), "empty rack"),
    ],
)
def test_a_script_is_told_at_the_line_that_release_1_0_ruled_otherwise(lines, words):
    found = notices(*lines)
    assert list(found) == [len(lines)]
    assert words in found[len(lines)] and "`rule readings = false`" in found[len(lines)]


def test_a_ruling_that_a_fix_brings_about_is_told_too():
    assert list(notices(*DAMAGED_ROAD, "6", "fix 3 1")) == [8]


def test_a_script_is_told_only_once():
    assert list(notices(*WINDING, "2", "fire gev", "2", "scrub", *DAMAGED_ROAD[1:], "1")) == [3]


@pytest.mark.parametrize("line", ["rule readings = true", "RULE Readings = false", switch("river_bridges", True)])
def test_a_script_that_sets_readings_is_not_told(line):
    assert notices(line, *WINDING) == {}
    assert notices(*WINDING, rules_file=read_changes(line[5:])) == {}


def test_a_reading_that_changes_nothing_is_not_mentioned():
    assert notices("map ogre", "launch 0101 via 0103 to 0102", "fire hvy", "2", "fix 9 9") == {}
    assert notices("map ogre", "terrain crater 1009", "unit laser 0110", "launch 0101 to 0103", "2") == {}
    assert notices(*DAMAGED_ROAD, "6") == {}
