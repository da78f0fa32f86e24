"""What is carried over from one line to the next must equal what is worked out afresh."""

import random
from contextlib import suppress

import pytest

from fizzle.core.errors import Refusal
from fizzle.core.model.geometry.board import PRINTED_MAPS
from fizzle.core.previews import preview
from fizzle.core.rules.interception.eligibility import hexes_in_range
from fizzle.core.rules.interception.queue import queued_shots
from support import rulebook
from support.play import Table, hex_of

FORCES = ["map gev", "terrain forest 0506 0909", "unit mk5 0707", "unit laser 0305", "unit 3 inf 0405", "unit hwz 1010"]
LINES = [
    *["2", "2", "2", "2 3", "8", "hold", "undo", "note x", "at 4", "at 7", "at 0606", "via 0309", "move hwz1 0808"],
    *[
        "fire 2 needs 12",
        "fire 2 needs 12 at 11",
        "fire 2 needs 12 at 5",
        "fire needs 11",
        "fire needs 10 at 3",
        "fire needs 9 = 2",
        "fire all",
        "fire mk51 missile",
        "fire hvy = 2",
    ],
    *["terrain clear 0506", "terrain town 0406", "rule units.hwz.needs = 12", "set hwz1 disabled", "set hwz1 ready"],
]
NEW_TYPE = 'rule units.{} = {{name = "{}", kind = "armour", row = "D2"}}'


@pytest.mark.parametrize("launch", ["launch 9", "launch 0101 to 1515", "launch 0101 to 0404 via 1212"])
@pytest.mark.parametrize("seed", range(10))
def test_the_queue_is_always_what_a_fresh_plan_gives(launch, seed):
    chance, table = random.Random(seed), Table(*FORCES, launch)
    for line in chance.choices(LINES, k=60):
        with suppress(Refusal):
            table.play(line)
        assert queued_shots(table.session.game) == queued_shots.__wrapped__(table.session.game)
        if table.session.game.flight.stage != "flying":
            table.play("undo" if line != "undo" else "redo")


@pytest.mark.parametrize("position", ["0101", "0808", "1503", "2323"])
@pytest.mark.parametrize("reach", [0, 2, 8])
def test_no_hex_in_range_is_skipped(position, reach):
    route = tuple(Table("map gev", "launch 0101 to 0102 via 1515 1503").missile()["route"])
    near = {each for each in route if rulebook.walk(position, each, False) <= reach}
    assert hexes_in_range(PRINTED_MAPS["gev"], tuple(map(hex_of, route)), hex_of(position), reach) == set(
        map(hex_of, near)
    )


@pytest.mark.parametrize("more", [[], ["fire needs 12"]])
def test_a_unit_that_is_removed_and_put_back_shoots_last(more):
    table = Table("map gev", "unit hvy 0505 as Ann", "unit hvy 0505 as Bob", "launch 0501 to 0508")
    assert table.pending["subject"] == "Ann"
    assert table.play("remove Ann", "unit hvy 0505 as Ann", *more).pending["subject"] == "Bob"


def test_shots_with_their_dice_are_taken_after_their_preview():
    table = Table("launch 9")
    preview(table.session.record, "fire 2 gev = 2")
    assert table.play("fire 2 gev = 2").pending["subject"] == "gev2"


def test_a_laser_sees_the_terrain_as_it_is_now():
    table = Table("map gev", "unit laser 0101", "terrain forest 0102", "launch 0103 to 0108")
    assert table.pending["kind"] == "ready"
    assert table.play("terrain clear 0102").pending["kind"] == "intercept"
    assert table.play("terrain crater 0102").pending["kind"] == "ready"
    assert table.play("rule readings.craters_block_lasers = false").pending["kind"] == "intercept"


def test_each_waiting_missile_is_asked_about_once_for_each_blast():
    table = Table(*["launch 9"] * 4, "detonate", "12")
    assert table.drain("fratricide", "n", "missile") == ["M2", "M3", "M4"]
    assert table.play("launch 9").drain("fratricide", "n", "missile") == ["M5"]
    assert table.play("detonate", "12").drain("fratricide", "n", "missile") == ["M3", "M4", "M5"]


def test_an_added_type_takes_its_words_until_it_is_undone():
    table = Table(NEW_TYPE.format("aa", "Walker"), NEW_TYPE.format("bb", "Strider"), NEW_TYPE.format("cc", "Hopper"))
    assert "also means the type `aa`" in table.play(NEW_TYPE.format("dd", "walker")).said
    table.play("undo")
    assert "cannot be a new type" in table.refuse(NEW_TYPE.format("hoppers", "Other"))
    table.play("undo", NEW_TYPE.format("hoppers", "Other"), 'rule units.aa.name = "Runner"')
    table.play(NEW_TYPE.format("dd", "Walker"), "unit walker as Bob")
    assert table.unit("Bob")["type"] == "dd"
