"""`roll scenery`, `skip scenery`, `roll NAME` out of turn, and `auto`."""

import re
from contextlib import suppress
from random import Random

import pytest

from fizzle.core.errors import Refusal
from fizzle.core.previews import preview
from fizzle.core.scripts import as_script
from fizzle.core.views.log import passages, told_backwards
from fizzle.core.views.prompt import prompt
from fizzle.saves.gamefile import GameFile
from fizzle.saves.session import Session
from support import rulebook
from support.play import Table

# South of 1010, the hex 10NN is NN - 10 away.
SETUP = [
    "map gev",
    "terrain forest 1012 1013 1014 1015",
    "terrain town 1016 1006",
    "terrain road 1012 1008",
    "unit hvy 1012, lt 1013, lt 1007, gev 1005",
    "launch 9",
    "detonate at 1010",
]
UNITS = ["hvy1", "lt2", "lt1", "gev1"]
SCENERY = {"road 1008", "road 1012", "town 1006", "forest 1014", "forest 1015", "town 1016"}


def table_with(*lines, seed=1):
    return Table(*SETUP, *lines, session=Session(seed=seed))


def waiting(table):
    return [attack.target for attack in table.session.game.attacks]


def rolls(table):
    return [roll for step in table.session.record.steps for roll in step.rolls]


def damage_dice(table):
    return {roll.target: roll.total for roll in rolls(table) if roll.kind == "damage"}


def assert_replays(table):
    again = Table(*as_script("it", table.session.record).splitlines(), session=Session(seed=99))
    assert again.session.game == table.session.game
    assert rolls(again) == rolls(table)
    assert again.session.record.set_aside == table.session.record.set_aside


@pytest.mark.parametrize("line", ["roll scenery", "ROLL Scenery", "auto scenery"])
def test_the_app_rolls_the_scenery_and_the_units_wait_in_their_order(line):
    table = table_with("12")
    scenery = [target for target in waiting(table) if target not in UNITS]
    assert {"town 1006", "forest 1014", "forest 1015", "town 1016", "road 1008"} <= set(scenery) <= SCENERY
    table.play(line)
    assert waiting(table) == UNITS
    assert list(damage_dice(table)) == scenery
    assert all(roll.by_app for roll in rolls(table)[1:])
    for hex_, distance in {"1006": 4, "1014": 4, "1015": 5, "1016": 6}.items():
        (face,) = (total for target, total in damage_dice(table).items() if hex_ in target)
        result = rulebook.COMBAT[rulebook.cell("terrain", distance)][face - 1]
        terrain, damaged, _ = table.hex(hex_)
        assert (terrain == "rubble", damaged) == (result == "X", result == "D")
    assert_replays(table)


def test_skipped_scenery_is_on_the_checklist():
    table = table_with("12", "skip scenery")
    assert waiting(table) == UNITS
    assert "town, forest or road" in table.refuse("skip scenery")
    assert "town, forest or road" in table.refuse("roll scenery")
    assert "2-1 on the forest in 1015, 1-1 on the town in 1016." in table.play("1 1 1 1").said


def test_a_unit_rolls_out_of_turn():
    table = table_with("12")
    before = waiting(table)
    table.play("roll lt1")
    assert waiting(table) == [target for target in before if target != "lt1"]
    assert list(damage_dice(table)) == ["lt1"]
    assert_replays(table)
    assert table.play("fix 2 6").unit("lt1")["state"] == "destroyed"


def test_a_bridge_takes_its_units_down_only_after_their_own_rolls():
    table = Table("map gev", "terrain water 1011", "terrain road 1011", "unit hvy 1011", "l 9", "d at 1010 = 12")
    table.play("roll scenery = 6")
    assert (table.hex("1011")[2], waiting(table), table.unit("hvy1")["state"]) == ("cut", ["hvy1"], "ready")
    assert "Destroyed with the bridge" in table.play("1").said


def test_a_unit_named_scenery_keeps_its_name():
    table = table_with("unit hvy 1008 as scenery", "12", "roll scenery")
    assert list(damage_dice(table)) == ["scenery"]
    assert waiting(table.play("auto scenery")) == UNITS
    assert_replays(table)


@pytest.mark.parametrize(
    "lines",
    [
        [*SETUP, "12"],
        [*SETUP, "roll = 6+6+6"],
        [*SETUP[:-1], "d at 1010 = 3 9"],
        ["l 9", "d 12", "c 4: forest town 2: hvy"],
        [*SETUP[:-2], "nuke 1010", "d 12", "y"],
    ],
)
@pytest.mark.parametrize("auto", ["scenery", "damage"])
def test_auto_rolls_on_the_line_that_sets_off_the_blast(lines, auto, tmp_path):
    *before, last = lines
    table = Table(f"auto {auto}", *before, session=Session(GameFile(tmp_path / "it.json"), seed=1))
    game = table.session.game
    table.play(last)
    after = table.session.game
    assert damage_dice(table)
    assert all(auto == "scenery" and attack.unit for attack in after.attacks)
    assert_replays(table)
    assert table.play("undo").session.game == game
    assert table.play("redo").session.game == after
    table.session.close()
    reopened = Session(GameFile(tmp_path / "it.json"))
    assert reopened.game == after
    reopened.close()


def test_auto_off_gives_the_dice_back():
    assert waiting(table_with("auto damage", "auto off", "12")) == waiting(table_with("12"))


def test_a_preview_neither_shows_nor_uses_the_apps_dice():
    table = table_with("auto damage")
    assert preview(table.session.record, "12").text == "M1: 12 full blast"
    assert damage_dice(table.play("12")) == damage_dice(table_with("auto damage", "12"))


def test_fixing_one_of_the_apps_dice_keeps_the_others():
    table = table_with("auto scenery", "12", "1 1")
    before = damage_dice(table)
    number = next(roll.number for roll in rolls(table) if roll.target == "forest 1015")
    face = before["forest 1015"] % 6 + 1
    assert damage_dice(table.play(f"fix {number} {face}")) == before | {"forest 1015": face}
    assert_replays(table)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("auto", ["scenery", "damage"])
def test_a_fix_that_widens_the_blast_keeps_the_old_dice_and_rolls_the_new(auto, seed):
    table = table_with("terrain forest 0911", "terrain road 1011", f"auto {auto}", "3 9", seed=seed)
    before = damage_dice(table)
    table.play("fix 2 12")
    after = damage_dice(table)
    assert {"town 1016", "forest 1015"} <= set(after) - set(before)
    kept = set(before) & set(after)
    assert "road 1011" in kept
    assert all(before[target] == after[target] for target in kept)
    assert all(attack.unit for attack in table.session.game.attacks)
    assert_replays(table)


def test_in_the_app_a_fix_that_sets_off_a_blast_goes_on_by_itself_and_is_undone_whole():
    table = table_with("auto damage", "3 2", "turn", "l 9", "d 3 2")
    before = table.session.game
    table.session.play("fix 2 12", in_app=True)
    assert (table.session.record.set_aside, table.json["turn"], table.pending) == ((), 2, None)
    assert set(UNITS) <= set(damage_dice(table))
    assert_replays(table)
    table.session.play("undo", in_app=True)
    assert table.session.game == before


def test_a_note_may_end_like_a_line_with_the_apps_dice():
    assert Table("note so [app rolled 66]").said == "Note: so [app rolled 66]"


def test_more_dice_than_the_app_rolls_are_refused():
    assert "gives 2 dice" in Table("auto scenery", "l 9", "d 12").refuse("c 4: forest [app rolled 66]")


def test_the_log_sums_up_the_scenery_and_opens_to_each_die():
    table = Table("auto damage", "l 9", "d 12", "c 4: forest, gev 5: town 6: forest [app rolled 1611]")
    told = list(told_backwards(table.session.record, 1))[::-1]
    shown = [str(each.told.telling) for each in passages(told, None) if each.rolls]
    assert shown[-1] == "#3–5 Scenery, 3 dice: 1 rubble. [app rolled]"
    assert [each.rolls for each in passages(told, 4) if each.rolls][-3:] == [(3,), (4,), (5,)]


def test_auto_is_offered_at_the_first_blast_with_scenery_only():
    table = Table("l 9", "d 12", "c 2: hvy")

    def is_offered():
        return "auto scenery" in prompt(table.session.game).text

    assert not is_offered()
    table.play("1", "turn", "l 9", "d 12", "c 4: forest")
    assert is_offered()
    table.play("1", "turn", "l 9", "d 12", "c 4: forest")
    assert not is_offered()


@pytest.mark.parametrize(
    "lines",
    [
        ["d 12", "roll all"],
        ["unit truck 2020 as d", "auto damage", "d 12"],  # `d` could also be a shooter, but not in this line.
        ["d 12", "roll nobody", "roll all nonsense", "roll all"],
        ["d 12", "roll all #2", "roll all"],  # Whether `#2` is read as a comment or refused, one of the two is played.
    ],
    ids=["plain", "two readings", "refused first", "tried twice"],
)
def test_a_seed_gives_the_same_dice_however_often_a_line_is_tried(lines):
    table = Table("map gev", "unit hvy 1012 1008 1210", "launch 9", "at 1010", session=Session(seed=7))
    for line in lines:
        with suppress(Refusal):
            table.play(line)
    # Each tank is two hexes from a full blast, and takes the seed's next die.
    random = Random(7)
    assert re.findall(r"Rolls (\d)", table.said) == [str(random.randint(1, 6)) for _ in range(3)]
