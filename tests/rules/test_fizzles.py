import pytest

from support import rulebook
from support.play import DICE_FOR, Table


@pytest.mark.parametrize("number", range(3, 46))
def test_every_3d6_and_2d6_at_each_fizzle_number(number):
    table = Table("launch 9", f"adjust +{number - 3} test", "detonate")
    for three in range(3, 19):
        for two in range(2, 13):
            missile = table.play(f"{three} {two}").missile()
            fizzled = three <= number
            assert (missile["outcome"], missile["fizzled"]) == (rulebook.outcome(number, three, two), fizzled)
            assert missile["modifier"] == (number // 5 if fizzled else None)
            assert table.unused == ([] if fizzled else [two])
            table.play("undo")


def test_a_certain_fizzle_is_announced_and_still_takes_the_3d6():
    table = Table("launch 9", "adjust +15 test", "detonate")
    assert "certain" in table.said
    assert table.pending["kind"] == "fizzle"


def test_the_modifier_is_set_by_the_3d6_and_the_outcome_waits_for_the_2d6():
    table = Table("launch 9", "adjust +8 test", "detonate", "3")
    assert table.pending["kind"] == "effect"
    assert [table.missile()[key] for key in ("status", "modifier", "outcome")] == ["flying", 2, None]
    assert "2d6" in table.refuse("adjust +1 late")


@pytest.mark.parametrize("face", range(1, 7))
def test_a_hit_missile_detonates_only_on_a_six(face):
    table = Table("launch 9", "fire hvy", "11", str(face))
    assert table.missile()["fizzle_number"] == 8
    assert table.missile()["status"] == ("flying" if face == 6 else "shot_down")
    assert (table.pending or {}).get("kind") == ("fizzle" if face == 6 else None)


def test_adjust_needs_a_reason_and_stops_at_zero():
    table = Table("launch 9", "adjust -3 new warhead")
    assert table.missile()["fizzle_number"] == 0
    assert "below 0" in table.refuse("adjust -1 more")
    assert "reason" in table.refuse("adjust +1")


@pytest.mark.parametrize("terrain", rulebook.TERRAINS)
@pytest.mark.parametrize("outcome", DICE_FOR)
@pytest.mark.parametrize("board", ["note no map", "map gev"])
def test_each_outcome_on_each_terrain(board, outcome, terrain):
    table = Table(board, f"terrain {terrain} 0712", "terrain road 0712", "launch 9", "d at 0712", DICE_FOR[outcome])
    if outcome in ("failure", "second_stage") or terrain == "water":
        expected = terrain
    else:
        expected = "crater" if outcome == "full" or "crater" in terrain else "small-crater"
    assert table.hex("0712") == (expected, False, "cut" if outcome in ("reduced", "full") else "intact")
    assert table.missile()["hex"] == "0712"


def test_a_second_small_crater_in_a_later_turn_makes_a_crater():
    table = Table("launch 9", "d at 712", "3 9", "turn", "launch 4", "at 0712", "d", "3 9")
    assert table.hex("0712")[0] == "crater"
    assert "0712 crater" in table.play("craters").said


def test_water_said_at_the_last_moment_leaves_no_crater():
    table = Table("launch 9", "d", "3", "in water", "9")
    assert "No crater" in table.said
    assert table.play("craters").said == "No craters yet."


def test_a_hex_given_earlier_in_the_flight_does_not_get_the_crater():
    assert Table("launch 20", "at 5 0712", "at 20", "d", "12").missile()["hex"] is None
    assert Table("launch 20", "at 0712", "at 20", "d", "12").missile()["hex"] == "0712"


def test_a_crater_with_no_hex_is_still_listed():
    assert "M1's small crater" in Table("launch 9", "d", "3 9", "craters").said


def test_a_reduced_blast_says_what_to_do_in_true_distances():
    said = Table("launch 9", "d", "3 9").said
    assert "small crater" in said and "MP" not in said and "within 3 hexes" in said
    row = next(line for line in said.splitlines() if line.startswith("D1"))
    # D1 at 2 and 4; then at 3 and 5 in forest; then at 4 in a town.
    assert [block.split() for block in row.split("│")[1:]] == [["X", "1-1", "·"], ["2-1", "1-2"], ["1-1"]]


def test_a_second_stage_failure_gives_the_spillover_odds():
    said = Table("launch 9", "d", "3 6").said
    assert "Def 2: msl lt mhwz gev 1-1 1-1 1-2" in " ".join(said.split())


@pytest.mark.parametrize(("answer", "terrain"), [("y", "crater"), ("n", "clear")])
def test_a_nuke_asks_before_it_takes_effect(answer, terrain):
    table = Table("nuke 0712")
    assert "cannot be intercepted" in table.refuse("fire hvy")
    assert table.play("d", "12").pending["kind"] == "blast"
    assert table.play(answer).hex("0712")[0] == terrain
    assert table.pending is None


def test_a_nuke_that_fails_asks_nothing():
    assert Table("nuke", "d", "3 2").pending is None
