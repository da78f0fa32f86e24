import pytest
from hypothesis import assume, given

from fizzle.core.errors import Refusal
from fizzle.core.model.events.common import DICE_IN_A_ROLL
from support.games import TEMPLATES, random_game, randoms
from support.play import WORKED_EXAMPLE, Table, blast


def test_undo_and_redo_walk_the_whole_game():
    lines = ["launch 9", "fire hvy", "roll", "note why", *["unit gev"] * 140]
    table, states = Table(), []
    for line in lines:
        states.append(table.json)
        table.play(line)
    end = table.json
    assert [table.play("status", "undo").json for _ in lines] == states[::-1]
    assert "nothing to undo" in table.refuse("undo")
    assert table.play(*["redo"] * len(lines)).json == end
    assert "nothing to redo" in table.play("undo", "unit lt").refuse("redo")


def test_a_fix_plays_the_later_lines_again_and_says_what_changed():
    table = Table(*WORKED_EXAMPLE)
    before = table.json
    table.play("fix 2 5")
    assert [table.missile()[key] for key in ("fizzle_number", "fizzled", "outcome")] == [5, False, "full"]
    assert "now full blast, fizzle number 5; was reduced explosion, fizzle number 6" in table.said
    assert "[fixed, was 11]" in table.said
    assert table.play("undo").json == before
    assert table.play("redo").missile()["outcome"] == "full"


def test_a_fix_stops_before_a_line_that_no_longer_fits_and_lists_the_rest():
    table = Table(*WORKED_EXAMPLE, "rule fizzle.hit = 4", "fix 1 12")
    assert table.pending["kind"] == "premature"
    assert "`detonate`, `6 9`, `rule" in table.said


def test_a_die_is_never_handed_to_another_roll():
    table = Table("launch 9", "fire 2 hvy", "11", "4", "fix 1 5")
    assert table.pending["subject"] == "hvy2"
    table = blast(
        "full",
        "rule readings = false",
        'rule blast.terrain = "4-1"',
        "terrain town 1011",
        "terrain road 1011",
        "unit hvy 1012",
    )
    assert table.play("1 6 1", "fix 2 6").pending["subject"] == "hvy1"


def test_a_line_meant_for_the_next_missile_is_not_played_on_this_one():
    table = Table("launch 9", "launch 9", "fire hvy", "11", "1", "adjust +2 dent", "fix 2 6")
    assert [missile["fizzle_number"] for missile in table.json["missiles"]] == [8, 3]


def test_an_unused_die_comes_into_use():
    assert Table("launch 9", "d", "4 9", "fix 1 3").missile()["outcome"] == "reduced"


def test_marks_outlive_a_second_fix():
    said = Table("launch 9", "fire 3 needs 20", "roll all", "fix 2 2", "fix 2 3", "fix 1 4").said.splitlines()
    assert "app" not in said[0] and said[1].endswith(", then 2]") and "[app rolled" in said[2]


def test_a_bad_fix_is_refused():
    table = Table(*WORKED_EXAMPLE)
    assert "1 to 11" in table.refuse("fix 12 5")
    assert "3d6 cannot show 2" in table.refuse("fix 10 2")


def test_roll_all_keeps_to_one_kind_and_to_a_line_that_can_be_played_again():
    assert Table("launch 9", "adjust +20 test", "d", "roll all").pending["kind"] == "effect"
    table = Table("launch 9", "fire 200 needs 20, 200 needs 20, 200 needs 20", "roll all")
    assert Table(*(entry.text for entry in table.session.record.entries)).session.game == table.session.game


@given(randoms)
def test_a_fix_ends_as_if_that_die_had_been_typed_up_to_where_it_stops(random):
    # The steps are typed again as lines below, and under `auto` a line would roll the step after it by itself.
    # A fix plays a later correction of the map early, which test_late_news.py covers.
    left_out = ("fix", "rule", "auto", "move", "m ", "unit ", "u ", "set", "ready", "remove", "terrain", "t ")
    table = random_game(random, templates=[each for each in TEMPLATES if not each.startswith(left_out)])
    steps = list(table.session.record.steps)
    rolls = [(index, position, roll) for index, step in enumerate(steps) for position, roll in enumerate(step.rolls)]
    assume(rolls)
    index, position, roll = random.choice(rolls)
    total = sum(random.randint(1, 6) for _ in range(DICE_IN_A_ROLL[roll.kind]))
    lines = [step.text for step in steps]
    command, equals, dice = lines[index].rpartition("=")
    dice = dice.split()
    dice[position : position + 1] = [str(total)]
    assume(
        not roll.is_count
        and len(dice) == len(steps[index].dice)
        and dice[0][0].isdigit()
        and lines[index][0] not in "dx"
    )
    lines[index] = f"{command}{equals} {' '.join(dice)}"

    table.play(f"fix {roll.number} {total}")
    kept = len(table.session.record.steps)
    assert kept > index
    assert ("Set aside" in table.said) == (kept < len(steps))
    assert table.session.game == Table(*lines[:kept]).session.game


def test_a_count_and_dice_without_spaces_are_fixed_like_any_roll():
    table = Table("unit mk5 as Thor", "l 9", "d 12", "c 1: Thor", "x 1 1", "111111111111", "x 1 2")
    assert "0 to 6" in table.refuse("fix 3 7")
    thor = table.play("fix 3 4", "fix 5 6").unit("Thor")
    assert [thor[part] for part in ("main", "secondary", "ap", "missile", "treads")] == [1, 2, 11, 5, 50]


def test_a_count_is_not_carried_to_other_odds():
    table = Table("unit mk5 as Thor", "l 9", "d 3 12", "c 1: Thor", "x 1", "fix 2 9", "resume")
    assert (table.pending["odds"], table.pending["count"], table.unit("Thor")["main"]) == ("1-2", 2, 2)


def test_a_refused_batch_that_undid_lines_leaves_no_trace_in_later_undos():
    table = Table(*["turn"] * 200)
    with pytest.raises(Refusal), table.session.batch():
        table.play(*["undo"] * 200, *["note other"] * 200, "nonsense")
    for turn in range(200, 0, -1):
        assert table.play("undo").session.game.turn == turn
