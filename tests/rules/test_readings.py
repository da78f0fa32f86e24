"""The five corrected readings, each with its switch on and off."""

import pytest

from fizzle.core.language.house_rules import read_changes
from fizzle.core.model.record import Record
from fizzle.core.model.standard import STANDARD
from fizzle.core.rules.house_rules import has_house_rules
from fizzle.saves.loading import read_game
from fizzle.saves.migrations import MIGRATIONS
from fizzle.saves.session import Session
from support import rulebook
from support.play import FIXTURES, Table, blast

on_and_off = pytest.mark.parametrize("on", [True, False])
ON_A_BRIDGE = ("terrain water 1011", "terrain bridge 1011", "unit hvy 1011", "unit mk1 1011 as Thor")


def switched_off(rules):
    return [key for key, is_on in rules.as_tables()["readings"].items() if not is_on]


def switch(key, on):
    return f"rule readings.{key} = {on}"


@on_and_off
def test_the_bonus_on_a_winding_route(on):
    table = Table(switch("bonus_by_distance", on), "map ogre", "launch 0101 to 0103 via 0113", "fire 1 needs 11")
    assert table.pending["bonus"] == rulebook.bonus(2 if on else 22)


@on_and_off
def test_a_shot_is_placed_at_the_best_bonus_and_then_the_earliest(on):
    table = Table(switch("bonus_by_distance", on), "map ogre", "unit hwz 0108", "launch 0101 to 0103 via 0113")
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
    # At 1-2 a 5 is a D, which a river bridge withstands. As a road, at 1-1, it is an X.
    assert table.play("5").hex("1011") == ("water", False, "intact" if on else "cut")
    table.play("undo", "6")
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


def test_the_checklist_recalls_the_other_counter_of_a_destroyed_train():
    assert "remove the other counter" in blast("full", "unit train 1011").play("6").said
    assert "other counter" not in blast("full", "unit train 1011").play("1").said


@on_and_off
def test_empty_racks(on):
    stripped = [f"set F {part} 0" for part in ("secondary", "ap", "treads")]
    setup = (switch("empty_racks_are_unarmed", on), "unit fencer 1011 as F", *stripped, "set F internal 1")
    fate = "destroyed" if on else "ready"
    assert Table(*setup, "set F internal 0").unit("F")["state"] == fate
    assert Table(*setup, "launch 9", "fire F rack", "2").unit("F")["state"] == fate
    table = blast("full", *setup).play("6")
    assert (table.unit("F")["state"], len(table.drain("damage", 1, "part"))) == (fate, 0 if on else 3)


def test_one_line_sets_every_reading_as_a_house_rule():
    table = Table("rule readings = false", "rules")
    rules = table.session.game.rules
    assert switched_off(rules) == rulebook.READINGS
    assert "river_bridges" in table.said and has_house_rules(rules)
    assert table.play("rule readings = true").session.game.rules == STANDARD


def test_a_file_leaves_an_old_game_its_readings_unless_it_names_them():
    session = Session()
    session.record = Record(rules=read_game(FIXTURES / "format-1-no-map.json").record.first_rules)
    session.adopt(read_changes("fizzle.start = 5"))
    assert (switched_off(session.game.rules), session.game.rules.fizzle.start) == (rulebook.READINGS, 5)
    session.adopt(read_changes("readings = true"))
    session.adopt(read_changes("fizzle.hit = 4"))
    assert (switched_off(session.game.rules), session.game.rules.fizzle.start) == ([], 3)


def test_old_rolls_against_roads_take_the_names_that_fix_expects():
    attacks = [{"part": "route", "hex": "0101"}, {"part": "route", "hex": "0102", "ground": {"terrain": "water"}}]
    targets = ("route 0101", "route 0102", "route main")
    rolls = [{"is": "Rolled", "kind": "damage", "target": each, "text": f"{each} at 1: 1-1."} for each in targets]
    step = {"text": "1 1 1", "events": [{"is": "AttacksSet", "attacks": attacks}, *rolls]}
    MIGRATIONS[1]({"lines": {"1": {"steps": [step]}}})
    assert [roll["target"] for roll in step["events"][1:]] == ["road 0101", "bridge 0102", "route main"]
