"""The check: the app catches up with the table before it rules, or says that it has not."""

import re

import pytest
from textual import events

from fizzle.core.checks.check import TAG_LETTERS
from fizzle.core.language.catalogue import VERBS
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.scripts import as_script
from fizzle.tui.control.lines import checker
from support.pilot import app
from support.play import Table

# The route runs down column 01. In the list: a the crawler, e the tank in 0305, g the tank in 0505.
BOARD = ["map gev", "side red", "unit mcrl 0101", "side blue", "unit hvy 0305 0505, truck 0210, hvy 2222"]
LATER = [*BOARD, "turn 3 red"]
LAUNCH = "launch mcrl1 to 0109"
ARRIVED = [*LATER, "confirm mcrl1 hvy1 hvy2", LAUNCH, "hold all"]


def lines(referee, after):
    return [entry.text for entry in referee.controller.session.record.entries[len(after) :]]


def shooters(referee):
    return [shot.shooter for shot in queued_shots(referee.game)]


def listed(referee):
    return re.findall(r"\b[a-z]+[0-9]+\b", referee.prose("check").partition("━ Check")[2].partition("┗")[0])


async def paste(referee, text):
    referee.app.post_message(events.Paste(text))
    await referee.settle()


def test_no_tag_is_a_command():
    assert not [name for name in VERBS if set(name) <= set(TAG_LETTERS) and len(name) < 4]


async def test_a_launch_asks_about_the_crawler_and_the_possible_shooters_and_one_key_accepts():
    async with app(*LATER) as referee:
        await referee.enter(LAUNCH)
        assert listed(referee) == ["mcrl1", "hvy1", "hvy2"] and "0305 blue Heavy Tank hvy1" in referee.prose()
        assert "2d6" not in referee.prose() and referee.json["missiles"] == []
        await referee.press("enter")
        assert lines(referee, LATER) == ["confirm mcrl1, hvy1, hvy2", LAUNCH]
        assert referee.focus == "entry" and "M1" in referee.prose("outcomes") and "Not checked" not in referee.prose()


@pytest.mark.parametrize(
    "keys",
    [
        "g0306<enter>",
        "g 306<enter>",
        "0505 0306<enter>",
        "HVY2 to 0306<enter>",
        "move hvy2 0306<enter>",
        "0505<enter>0306<enter>",
        "<down><down><down>0306<enter>",
        "g<enter><right><left><left><down><enter>",
        "ex<enter><ctrl+z>g0306<enter>",
    ],
)
async def test_the_ways_to_move_a_unit(keys):
    async with app(*LATER) as referee:
        await referee.keys(f"{LAUNCH}<enter>{keys}<enter>")
        assert lines(referee, LATER) == ["move hvy2 to 0306", "confirm mcrl1, hvy1", LAUNCH]
        assert sorted(shooters(referee)) == ["hvy1", "hvy2"]


@pytest.mark.parametrize(("keys", "state"), [("ex", "destroyed"), ("e d", "disabled"), ("e<enter>x", "destroyed")])
async def test_a_unit_that_was_lost_on_the_table_does_not_shoot(keys, state):
    async with app(*LATER) as referee:
        await referee.keys(f"{LAUNCH}<enter>{keys}<enter><enter>")
        assert referee.game.unit("hvy1").state == state and shooters(referee) == []


async def test_a_plan_gives_no_figure_until_the_list_is_settled():
    async with app(*LATER) as referee:
        await referee.type("plan mcrl1 to 0109")
        assert "Positions are 2 turns old." in referee.prose()
        await referee.press("enter")
        assert "%" not in referee.prose() and "truck1" in listed(referee)
        await referee.keys("0305 x<enter><enter>")
        assert "Arrives 100%" in referee.prose() and "turns old" not in referee.prose()
        await referee.enter(LAUNCH)
        assert referee.last_line == LAUNCH


async def test_every_forecast_from_an_unsettled_list_gives_its_age():
    async with app(*LATER, size=(140, 40)) as referee:
        await referee.keys("<f5><ctrl+l><down><down><down>")
        assert "Positions are 2 turns old." in referee.prose()
        await referee.keys("<escape>plan mcrl1 to 0109<enter><escape>")
        assert "Positions are 2 turns old." in referee.prose("outcomes")
    for line in ("odds", "hold hvy1"):
        async with app(*LATER, LAUNCH, game=line, size=(140, 40)) as referee:
            await referee.keys(line + "<enter>" * (line == "odds"))
            assert "Positions are 2 turns old." in referee.prose()


async def test_moving_the_crawler_moves_the_route_and_lists_who_can_reach_the_new_one():
    async with app(*LATER, "unit hwz 1001", "turn 4 red") as referee:
        await referee.enter(LAUNCH)
        assert "hwz1" not in listed(referee)
        await referee.enter("a0301")
        assert "hwz1" in listed(referee)
        await referee.press("enter")
        assert referee.game.missile.origin.name == "0301" and "hwz1" in shooters(referee)


async def test_a_forgotten_turn_is_asked_for_and_a_disabled_unit_recovers_and_shoots():
    before = [*BOARD, "set hvy1 disabled"]
    async with app(*before) as referee:
        await referee.keys(f"{LAUNCH}<enter><right>")
        assert "turn 2, red" in referee.prose() and "hvy1 disabled" in referee.prose()
        await referee.press("right")
        assert "hvy1 recovered" in referee.prose()
        await referee.press("enter")
        assert lines(referee, before)[0] == "turn 3 red" and shooters(referee) == ["hvy1"]


@pytest.mark.parametrize(
    ("reply", "turn"), [("turn 4", 7), ("turn 2 red", 3), ("turn", 3), ("order blue red", 2), ("turn 0", 1)]
)
async def test_the_turn_can_be_typed(reply, turn):
    async with app(*BOARD) as referee:
        await referee.enter(LAUNCH, reply)
        if referee.typed:
            await referee.press("escape")
        await referee.press("enter")
        assert (referee.json["turn"], referee.json["side"], referee.last_line) == (turn, "red", LAUNCH)


async def test_a_disabled_crawler_launches_once_the_turn_is_known():
    async with app(*BOARD, "set mcrl1 disabled") as referee:
        await referee.keys(f"{LAUNCH}<enter><right><enter>")
        assert referee.last_line == LAUNCH
    async with app(*BOARD, "set mcrl1 disabled", game="same turn") as referee:
        await referee.keys(f"{LAUNCH}<enter><enter>")
        assert "mcrl1 is disabled" in referee.prose() and referee.typed == LAUNCH


async def test_a_disabled_unit_is_asked_about_since_it_may_have_moved_first():
    async with app(*BOARD, "turn 1 blue", "set hvy2 disabled", "turn 2 red") as referee:
        await referee.enter(LAUNCH)
        assert "hvy2 disabled" in referee.prose()


async def test_with_no_map_a_unit_that_may_have_recovered_is_not_killed_as_disabled_again():
    before = ["unit hvy", "set hvy1 disabled", "turn", "turn"]
    async with app(*before) as referee:
        await referee.enter("l 9")
        assert "Heavy Tank hvy1 disabled" in referee.prose()
        await referee.enter("ar", "", "d 12", "c 3: hvy1", "4")
        assert lines(referee, before)[:2] == ["set hvy1 ready", "launch 9"] and referee.game.unit("hvy1").alive


async def test_with_no_map_and_one_turn_gone_the_launch_only_says_who_is_still_disabled():
    async with app("unit hvy", "set hvy1 disabled", "turn") as referee:
        await referee.enter("l 9")
        assert referee.last_line == "launch 9" and "Still counted as disabled: hvy1" in referee.prose()


async def test_passing_over_says_so_and_undoing_the_launch_asks_again():
    async with app(*LATER) as referee:
        await referee.keys(f"{LAUNCH}<enter><escape>")
        assert lines(referee, LATER) == [LAUNCH] and "3 units, with positions 2 turns old" in referee.prose()
        await referee.keys(f"<ctrl+z>{LAUNCH}<enter>")
        assert listed(referee) == ["mcrl1", "hvy1", "hvy2"]
        await referee.press("ctrl+z")
        assert (referee.typed, referee.focus, lines(referee, LATER)) == (LAUNCH, "entry", [LAUNCH, "undo"])


async def test_a_settled_list_is_one_undo_and_is_exported_and_reopened():
    async with app(*BOARD) as referee:
        start = referee.json
        await referee.keys(f"{LAUNCH}<enter><right>g0405<enter>ex<enter><enter>")
        settled = referee.json
    async with app() as referee:
        await referee.keys("<ctrl+z><ctrl+z>")
        assert referee.json == start
        await referee.keys("<ctrl+y><ctrl+y>")
        assert referee.json == settled
        assert Table(*as_script("test", referee.controller.session.record).splitlines()).json == settled


@pytest.mark.parametrize("dice", ["1011", "8", "10 11", "d", "d 6 9", "x", "f", "108 109"])
async def test_what_is_typed_ahead_is_held_and_changes_no_unit(dice):
    async with app(*LATER) as referee:
        await referee.enter(LAUNCH, dice, "")
        assert lines(referee, LATER) == ["confirm mcrl1, hvy1, hvy2", LAUNCH] and f"Held: `{dice}`" in referee.prose()


@pytest.mark.parametrize("played", [["detonate 12"], ["d", "12"], ["detonate 3 12"], ["d", "3", "12"]])
async def test_the_rest_are_asked_about_before_a_blast_is_fixed(played):
    async with app(*ARRIVED) as referee:
        await referee.enter(*played)
        assert listed(referee) == ["truck1"] and referee.game.detonation is None
        await referee.enter("a0820", "")
        assert lines(referee, ARRIVED)[-2:] == ["move truck1 to 0820", played[-1]]
        assert referee.game.unit("truck1").alive


async def test_a_reduced_blast_is_ruled_on_where_the_units_are_now():
    async with app(*ARRIVED) as referee:
        await referee.enter("d 3 9")
        assert listed(referee) == ["truck1"] and referee.json["missiles"][0]["outcome"] is None
        await referee.enter("move truck1 0109", "")
        assert referee.json["missiles"][0]["outcome"] == "reduced"
        # In the blast's own hex it is destroyed with no die. In its old hex it would have had one.
        assert referee.game.unit("truck1").state == "destroyed"


async def test_a_warhead_that_fails_asks_about_nobody():
    async with app(*ARRIVED) as referee:
        await referee.enter("d 3 2")
        assert referee.json["missiles"][0]["outcome"] == "failure"


async def test_an_early_detonation_asks_about_the_units_near_it():
    before = [*BOARD, "unit cp 0103", "turn 3 red", "confirm mcrl1 hvy1 hvy2", LAUNCH]
    async with app(*before) as referee:
        await referee.enter("12", "6", "12")
        assert "cp1" in listed(referee) and referee.game.unit("cp1").alive
        await referee.press("enter")
        assert not referee.game.unit("cp1").alive


async def test_the_apps_own_dice_are_the_same_after_the_list_as_without_it():
    async with app(*ARRIVED, "d") as referee:
        await referee.enter("roll", "")
        asked = referee.json["missiles"]
    async with app(*ARRIVED, "confirm all", "d", game="unasked") as referee:
        await referee.enter("roll")
        assert referee.json["missiles"] == asked and asked[0]["outcome"] == "full"


async def test_a_paste_stops_at_the_list_and_goes_on_after_it():
    async with app(*LATER) as referee:
        await paste(referee, f"note a\n{LAUNCH}\n2\nd 12\nnote b\n")
        await referee.press("enter")
        assert lines(referee, LATER) == ["note a"] and "Held until the list is settled" in referee.prose()
        await referee.press("enter", "enter")
        assert referee.last_line == "2" and listed(referee) == ["truck1"]
        await referee.press("enter", "enter")
        assert lines(referee, LATER)[-3:] == ["confirm truck1", "detonate 12", "note b"]


async def test_a_second_launch_asks_the_turn_only_after_a_long_pause_or_for_another_side(monkeypatch):
    async with app(*LATER) as referee:
        await referee.enter(LAUNCH, "", "scrub", "l 0101 to 0109 by red")
        assert referee.game.flying and "This is still turn 3, red" in referee.prose()
        await referee.enter("scrub", "l 0101 to 0109 by blue")
        assert "◂ turn 3, blue ▸" in referee.prose()
        monkeypatch.setattr(checker, "LONG_PAUSE", -1)
        await referee.keys("<ctrl+z><escape>l 0101 to 0109 by red<enter>")
        assert "◂ turn 3, red ▸" in referee.prose()


async def test_a_table_that_has_just_been_typed_in_is_not_asked_about():
    async with app() as referee:
        await referee.enter(*BOARD, LAUNCH)
        assert referee.last_line == LAUNCH and "This is still turn 1" in referee.prose()


async def test_dice_in_the_waiting_line_are_given_back_if_the_list_puts_another_shooter_first():
    async with app(*LATER) as referee:
        await referee.enter(f"{LAUNCH} hvy1 = 9", "g0202", "")
        assert referee.json["missiles"] == [] and referee.typed == f"{LAUNCH} hvy1 = 9"
        assert referee.game.unit("hvy2").hex.name == "0202" and "shoots first" in referee.prose()


async def test_the_list_is_marked_on_the_map():
    async with app(*LATER, size=(140, 40)) as referee:
        await referee.enter(LAUNCH)
        assert all(f"\\{tag}_" in referee.text("map") for tag in "aeg")
