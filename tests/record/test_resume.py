"""A correction keeps the dice that were thrown."""

from collections import Counter, defaultdict
from contextlib import closing

import pytest
from hypothesis import assume, given, settings
from msgspec.structs import replace

from fizzle.core.model.events.common import DICE_IN_A_ROLL
from fizzle.core.model.events.flight import Declared
from fizzle.core.previews import preview
from fizzle.core.scripts import as_script
from fizzle.saves.gamefile import GameFile
from fizzle.saves.session import Session
from support.games import TEMPLATES, random_game, randoms
from support.play import WORKED_EXAMPLE, Table, fizzle, replies

TWO_TURNS = [
    "map gev",
    "unit 3 inf 0505, mk5 1011 as Thor",
    *("l 9", "d at 0503", "12", "2 2 1", "turn"),
    *("l 0101 to 0504", "4", "d", "3 2", "turn"),
    *("l 9", "d at 1010", "12", " ".join("123456" * 6 + "12")),
]


def dice(table):
    return [(roll.missile, roll.target, roll.total) for step in table.session.record.steps for roll in step.rolls]


def test_a_die_fixed_in_turn_1_costs_only_the_roll_that_is_new():
    table = Table(*TWO_TURNS)
    thor, before = table.unit("Thor"), dice(table)
    foreseen = preview(table.session.record, "fix 2 1")
    assert foreseen.is_in_doubt and "ask for what is new" in foreseen.text and "squads 2" in foreseen.text
    assert table.play("fix 2 1").pending["subject"] == "inf1"
    assert "shots at M2 are waiting" in table.play("resume").said
    assert table.play("5", "resume").unit("Thor") == thor
    assert dice(table) == [before[0], ("M1", "inf1", 1), *before[2:5], ("M2", "inf1", 5), *before[5:]]
    assert "No line is set aside" in table.refuse("resume")


def test_what_is_set_aside_survives_reopening_undo_and_export(home):
    with closing(Session(GameFile(home / "g.json"))) as session:
        Table(*TWO_TURNS, "fix 2 1", "5", "resume", "undo", session=session)
    with closing(Session(GameFile(home / "g.json"))) as session:
        table = Table("resume", session=session)
    assert table.json["turn"] == 3 and table.pending is None
    assert Table(*as_script("g", session.record).splitlines()).json == table.json


def test_dice_whose_roll_is_gone_are_withdrawn_and_a_senseless_line_is_named():
    table = Table("l 9", "f 2 hvy", "5", "6", "d", "12", "caught gev at 4", "3", "turn", "fix 1 12", "2", "resume")
    assert "no longer needed: hvy2 6, M1 12, gev1 3." in table.said
    assert "Dropped `detonate`" in table.said and "Dropped `caught 4: gev`" in table.said
    assert table.json["turn"] == 2


def test_a_3d6_waits_for_a_missile_that_is_no_longer_hit():
    table = Table("l 9", "f hvy", "11", "6", "3 9", "fix 1 2", "resume")
    assert table.pending["kind"] == "ready"
    assert table.play("d", "resume").missile()["outcome"] == "reduced"


def test_dice_follow_their_missile_when_a_dropped_launch_renumbers_it():
    setup = ["map gev", "unit mcrl 0508, mcrl 0120", "l 9", "d at 0505", "12", "1", "turn"]
    table = Table(*setup, "l mcrl1 to 1508", "l mcrl2 to 1520", "d", "3 2", "d", "3 9", "fix 2 6", "resume")
    assert [(each["hex"], each["outcome"]) for each in table.json["missiles"][1:]] == [("1520", "reduced")]


def test_a_count_that_can_no_longer_settle_its_target_is_withdrawn():
    first, second = ["l 9", "d 12", "caught hvy1 at 3", "4", "turn"], ["l 9", "d 12", "caught hvy1 at 3", "x 1"]
    table = Table("unit hvy", *first, *second, "fix 2 1", "resume")
    assert "no longer needed: hvy1 1" in table.said and table.pending["subject"] == "hvy1"


def test_resume_drop_forgets_them():
    assert "No line" in Table(*WORKED_EXAMPLE, "fix 1 12", "resume drop").refuse("resume")


def thrown(steps):
    """Each roll's dice, by the launch that it belongs to and what it was for."""
    launches, found, note = {}, defaultdict(list), ""
    for step in steps:
        if step.text.startswith("note"):
            note = step.text
        names = [event.missile.name for event in step.events if isinstance(event, Declared)]
        launches |= {name: (note, position) for position, name in enumerate(names)}
        for roll in step.rolls:
            found[
                launches[roll.missile], replace(roll.purpose, missile="", target=roll.target.replace(roll.missile, ""))
            ].append(roll)
    return found


@settings(max_examples=150)
@given(randoms)
def test_after_any_fix_resume_and_the_missing_rolls_every_surviving_roll_has_its_own_die(random):
    # After a fix, `hvy/d` may stand for another unit of the roster, whose die is then rightly a new one.
    templates = [each for each in TEMPLATES if not each.startswith(("fix", "undo", "redo")) and "/d" not in each]
    played = random_game(random, length=110, templates=templates).session.record.entries
    # A note before each launch tells them apart, however the missiles come to be numbered.
    table = Table()
    for number, entry in enumerate(played):
        if entry.text.startswith(("launch", "nuke")):
            table.play(f"note {number}")
        table.play(entry.text)
    record = table.session.record
    before = thrown(record.steps)
    assume(before and len({launch for launch, _ in before}) == len({rolls[0].missile for rolls in before.values()}))
    key, rolls = random.choice(list(before.items()))
    wrong = random.choice(rolls)
    total = sum(random.choice([1, 6]) for _ in range(DICE_IN_A_ROLL[wrong.kind]))
    total = random.randint(0, wrong.damage.counted) if wrong.is_count else total
    table.play(f"fix {wrong.number} {total}")
    by_hand = set()
    while record.set_aside:
        if table.session.play("resume").entry is None:
            start = record.game.rolls
            table.play(
                {"ready": "detonate", "route": "scrub", "blast": "y", "fratricide": "n"}.get(
                    table.pending["kind"], "roll"
                )
            )
            by_hand |= set(range(start + 1, record.game.rolls + 1))
    assume(not any("new short names" in said.text for entry in record.entries for said in entry.said))
    for key, rolls in thrown(record.steps).items():
        old = [total if roll is wrong else roll.total for roll in before.get(key, [])]
        now = [roll.total for roll in rolls[: len(old)]]
        # Nothing tells one of a gun's shots from another, and a changed `fire` line may queue them in another order.
        assert Counter(now) <= Counter(old) if key[1].kind == "intercept" else now == old[: len(now)], key
        assert not by_hand & {roll.number for roll in rolls[: len(old)]}


@pytest.mark.parametrize("launch", [["l9 2hvy", "3 4"], ["l9 2hvy = 3 4"], ["l9", "2hvy", "3 4"]])
def test_a_launch_with_its_shots_waits_for_a_question_that_is_new(launch):
    table = Table("l9 gev", "12", "2", *launch, "d 12", "fix 1 5", "d 12", "resume")
    assert table.pending["kind"] == "fratricide"
    table.play("n", "resume")
    assert dice(table)[2:] == [("M2", "hvy1", 3), ("M2", "hvy2", 4), ("M2", "M2", 12)]
    assert Table(*as_script("g", table.session.record).splitlines()).json == table.json


def test_lines_and_dice_follow_units_that_come_to_be_numbered_differently():
    first = ["l9", "d 12", "c 3: hvy", "6", "turn", "l9 hvy", "hold", "side red", "u hvy", "side blue", "u hvy"]
    table = Table(*first, "set hvy #3 destroyed", "remove hvy2", "f hvy4", "7", "fix 2 1", "resume")
    assert [(unit["name"], unit["side"], unit["state"]) for unit in table.json["units"]] == [
        ("hvy1", None, "ready"),
        ("hvy2", "red", "destroyed"),
        ("hvy3", "blue", "ready"),
    ]
    assert dice(table)[-1] == ("M2", "hvy3", 7)
    assert "hvy3 is now hvy2, hvy4 is now hvy3" in table.said and "Dropped `remove hvy2`" in table.said


def test_a_missile_that_now_ends_sooner_is_compared_with_how_it_ended():
    assert "was reduced" in Table("l9 gev", "11", "d 4", "9", "fix 2 12").said


def test_a_script_is_offered_lines_while_a_fix_is_unfinished():
    lines = ["launch 9 gev", "5", "d 12", "fix 1 12", "stauts"]
    assert replies(fizzle("run", "-", "--json", stdin="\n".join(lines)))[-1]["suggestions"] == ["status"]
