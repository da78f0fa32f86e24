"""The Vulcan's arms, a unit's own defence, and what it costs to enter a hex."""

import pytest

from fizzle.core.errors import Refusal
from fizzle.core.model.pieces import Ground
from fizzle.core.rules.blast.attacks import attacks_on_unit
from fizzle.core.rules.board.roster import set_defence
from fizzle.core.rules.draft import Draft
from fizzle.core.views.snapshot import snapshot
from support import rulebook
from support.play import Table, blast


def hardened(code, defence):
    game = Table(f"unit {code} 0101 as Alpha").session.game
    draft = Draft(game, lambda: 1)
    set_defence(draft, game.unit("Alpha"), defence)
    return draft.game


def test_only_an_ogre_with_arms_lists_them():
    for code in rulebook.OGRES:
        assert Table(f"unit {code} as Big").unit("Big").get("arm") == rulebook.ARMS.get(code)


def test_arms_are_rolled_after_racks():
    parts = blast("full", "rule ogres.vulcan.rack = 1", "unit vulcan 1011").drain("damage", 1, "part")
    assert parts == ["secondary"] * 2 + ["ap"] * 6 + ["rack"] + ["arm"] * 2 + ["treads"] * 10


@pytest.mark.parametrize(
    ("code", "defence", "row", "spillover"),
    [
        ("cp", 1, "D1", "3-1"),
        ("cp", 3, "D3", "1-1"),
        ("hvy", 2, "D2", "1-1"),
        ("lt", 6, "D3", "1-2"),
        ("gev", 3, "D0", "1-1"),
    ],
)
def test_a_defence_of_its_own(code, defence, row, spillover):
    game = hardened(code, defence)

    def odds(outcome, distance):
        return attacks_on_unit(game.rules, outcome, game.unit("Alpha"), distance, Ground())[0].odds

    assert [odds("full", distance) for distance in range(1, 7)] == [cell or "NE" for cell in rulebook.BLAST[row]]
    assert (odds("second_stage", 0), snapshot(game)["units"][0]["defence"]) == (spillover, defence)


@pytest.mark.parametrize(("code", "defence"), [("mk3", 3), ("inf", 3), ("laser", 3), ("cp", 100)])
def test_a_defence_that_cannot_apply_is_refused(code, defence):
    with pytest.raises(Refusal, match="defence"):
        hardened(code, defence)


@pytest.mark.parametrize(
    ("terrain", "words"),
    [
        ("clear", "most 1 MP; wheeled 4 MP."),
        ("forest", "heavy tracked 1 MP; GEV 2 MP, must stop, disabled on 1–2; light tracked 2 MP; no wheeled."),
        ("town", "infantry 1 MP; Ogre, shvy, tracked, wheeled 2 MP; GEV 2 MP, must stop."),
        (
            "swamp",
            "shvy, heavy tracked 2 MP, must stop, stuck on 1–2; GEV, light tracked 2 MP, must stop, disabled",
        ),
        ("water", "infantry, Ogre, shvy 2 MP; GEV 1 MP; Marines 1 MP; no tracked, wheeled."),
    ],
)
def test_look_gives_the_cost_to_enter(terrain, words):
    assert words in Table(f"terrain {terrain} 0101", "look 0101").said


def test_a_bridge_that_is_caught_is_a_river_bridge():
    assert Table("l 9", "d", "3 6", "caught bridge at 0").pending["odds"] == "1-2"
    assert Table("l 9", "d in water", "3 6", "caught road at 0").pending["odds"] == "1-2"
    assert Table("rule readings = false", "l 9", "d", "3 6", "caught bridge at 0").pending["odds"] == "1-1"
    assert "swamp" in Table("l 9", "d", "12", "caught bridge at 1", "6").said


def test_a_defence_is_set_by_a_line():
    assert (
        Table("unit cp as Alpha", "set Alpha defence 3", "l 9", "d", "12", "caught Alpha at 3").pending["odds"] == "1-1"
    )
