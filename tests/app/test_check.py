"""The check: the app shows its guess at each launch and before each blast, and asks the turn where that matters."""

import pytest
from textual import events

from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.scripts import as_script
from fizzle.tui.control.lines import turn_keeper
from support.pilot import app
from support.play import Table

BOARD = ["map gev", "side red", "u mcrl 0203, hvy 0510", "side blue", "u cp 1110"]
KNOWN = [*BOARD, "turn 2 red"]
GUARDED = [*BOARD, "u lt 1011, hwz 1310", "turn 2 red"]
LAUNCH = "l mcrl1 to 1110"
LONG_NAMES = ["map gev", 'side "North American Combine"', "u mcrl 0203", 'side "Paneuropean Federation"']
CROWD = [*KNOWN, *(f"u gev {c:02}{r:02}, 2 inf {c:02}{r:02}" for c in range(9, 14) for r in range(8, 13) if c != 11)]


def lines(referee):
    return [entry.text for entry in referee.controller.session.record.entries]


def shooters(referee):
    return sorted(shot.shooter for shot in queued_shots(referee.game))


def is_shown(referee):
    return "─ Check ─" in referee.text()


@pytest.mark.parametrize("before", [[], ["plan mcrl1 to 1110"]])
async def test_a_blast_waits_for_its_list_and_one_line_corrects_it(before):
    async with app(*KNOWN) as referee:
        await referee.enter(*before, LAUNCH, "d 10")
        assert "0510 red Heavy Tank, safe" in referee.prose("check") and referee.game.unit("cp1").alive
        await referee.enter("s hvy 0810")
        assert "at 3 0810 red Heavy Tank" in referee.prose("check") and "0510" not in referee.prose("check")
        await referee.enter("", "6")
        assert not (is_shown(referee) or referee.game.unit("hvy1").alive or referee.game.unit("cp1").alive)


@pytest.mark.parametrize("keys", ["<enter>", "<escape>", "2<enter>"])
async def test_one_key_or_the_first_die_puts_the_list_of_shooters_away(keys):
    async with app(*GUARDED) as referee:
        await referee.enter(LAUNCH)
        assert "1011 blue Light Tank" in referee.prose("check") and "Roll 2d6" in referee.prose()
        await referee.keys(keys)
        assert not is_shown(referee) and "hwz1" in shooters(referee)


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ([LAUNCH, "set lt 1011 disabled"], ["hwz1"]),
        ([LAUNCH, "g 1011"], ["hwz1"]),
        ([LAUNCH, "gone all"], ["hwz1"]),
        ([LAUNCH, "see blue gev 1111", "msl"], ["gev1", "hwz1", "msl1"]),
        ([f"{LAUNCH} 2gev"], ["gev1", "gev2", "hwz1"]),
    ],
)
async def test_the_shooters_are_corrected_or_replaced_at_once(typed, left):
    async with app(*GUARDED) as referee:
        await referee.enter(*typed)
        assert shooters(referee) == left and referee.game.unit("lt1").alive and "Held" not in referee.prose()


async def test_a_wrong_correction_is_refused_at_once():
    async with app(*KNOWN) as referee:
        await referee.enter(LAUNCH, "d 10", "set hvy1 treads 20")
        assert "Refused" in referee.prose() and referee.game.unchecked


async def test_each_correction_is_saved_and_the_blast_still_waits_when_the_game_is_reopened():
    async with app(*KNOWN) as referee:
        await referee.enter(LAUNCH, "d 10", "move hvy 0510 to 0810", "u gev 1313", "set gev 1313 disabled")
        left, shown = referee.json, referee.prose("check")
    async with app() as referee:
        assert (referee.json, referee.prose("check")) == (left, shown) and "GEV, DISABLED" in shown
        await referee.enter("")
        assert referee.json["pending"]["kind"] == "damage"


async def test_each_line_is_one_undo_and_one_redo_and_the_script_plays_the_same_game():
    async with app(*GUARDED) as referee:
        seen = [referee.json]
        for line in (LAUNCH, "g 1011", "2", "d 10", "c 3: hvy", "", "see blue msl 0810", "6 1", "gone msl1"):
            await referee.enter(line)
            assert referee.json != seen[-1], line
            seen.append(referee.json)
        for key, states in (("ctrl+z", seen[-2::-1]), ("ctrl+y", seen[1:])):
            for state in states:
                await referee.press(key)
                assert referee.json == state
        assert Table(*as_script("test", referee.controller.session.record).splitlines()).json == seen[-1]


async def test_late_news_keeps_the_dice_that_were_thrown():
    async with app(*KNOWN, "u msl 1410") as referee:
        await referee.enter(LAUNCH, "hold all", "d 10", "", "6", "see hvy1 0810")
        assert referee.json["pending"]["subject"] == "hvy1" and not referee.game.unit("msl1").alive


async def test_a_blast_that_a_fix_sets_off_finds_a_unit_where_it_was_seen_later():
    async with app(*KNOWN) as referee:
        await referee.enter(LAUNCH, "d 3 2", "l 0203 to 2020 by red", "see hvy 1010", "d 3 2", "fix 1 12")
        assert "1010 red Heavy Tank" in referee.prose("check")
        await referee.enter("", "6")
        assert not referee.game.unit("hvy1").alive


async def test_no_date_of_recovery_is_given_for_a_unit_that_is_found_disabled():
    async with app(*KNOWN) as referee:
        await referee.enter(LAUNCH, "see hvy/d 0810", "look hvy1")
        assert "disabled" in referee.prose() and "until turn" not in referee.prose()


async def test_a_second_stage_failure_asks_about_one_hex_and_a_dud_about_none():
    async with app(*GUARDED) as referee:
        await referee.enter("l mcrl1 to 1111", "hold all", "d 3 6")
        assert "Is this what stands in that hex? Nothing" in referee.prose("check")
        await referee.keys("<ctrl+z>d 3 2<enter>")
        assert not is_shown(referee) and referee.json["pending"] is None


async def test_weapons_squads_and_long_names_are_shown_whole():
    roster = ['u mk5 1109 as "Iron Mountain of the North", 2 inf 1310', "t town 1310", "turn"]
    async with app(*LONG_NAMES, *roster) as referee:
        await referee.enter(LAUNCH, "")
        ogre = "1109 Paneuropean Federation Mark V Iron Mountain of the North"
        assert ogre in referee.prose("check") and "…" not in referee.text("check")
        await referee.enter("hold all", "d 10")
        shown = referee.prose("check")
        assert f"{ogre}, 2 main, 6 secondary, 12 AP, 6 missile" in shown and "60 treads" in shown
        assert "1310 town Paneuropean Federation Infantry, 2 squads" in shown and "…" not in shown


async def test_enter_pages_through_a_long_list_before_it_accepts_it():
    async with app(*CROWD) as referee:
        await referee.enter(LAUNCH, "hold all", "d 10")
        pages = []
        while referee.game.unchecked:
            pages.append(referee.prose("check"))
            await referee.enter("")
        assert len(pages) > 1 and all(
            hex_.name in " ".join(pages) for hex_, _ in Table(*CROWD).session.game.placed() if hex_.name != "0203"
        )


async def test_the_map_gets_the_width_that_the_list_does_not_need():
    async with app(*KNOWN, size=(140, 40)) as referee:
        await referee.enter(LAUNCH, "d 10")
        assert referee.box("map")[2] > referee.box("check")[2] + 10


async def test_a_map_with_no_roster():
    async with app("map gev") as referee:
        await referee.enter("l 0203 to 1110 2gev", "2 2", "d 10")
        assert "no known hex: 2 GEVs" in referee.prose("check")
        await referee.enter("c 1: gev 3: hvy", "", "6")
        assert [unit["state"] for unit in referee.json["units"]] == ["destroyed", "ready", "destroyed"]


async def test_a_launch_from_a_crawlers_hex_is_its_launch_and_a_hex_needs_no_board_that_is_plain():
    async with app("map S1", "side red", "u mcrl S1-0203, hvy S1-0512", "turn 2 red") as referee:
        await referee.enter("l 0203 to 1110", "see hvy 0511")
        assert referee.game.unit("mcrl1").type == "crl" and "0511" in referee.game.unit("hvy1").hex.name


async def test_dice_typed_ahead_of_a_blasts_list_do_not_accept_it():
    async with app(*KNOWN, "u msl 1410") as referee:
        await referee.enter(LAUNCH, "hold all", "d 10", "6")
        assert referee.game.unchecked and "Refused" in referee.prose()


async def test_a_paste_is_played_like_a_script():
    async with app(*BOARD) as referee:
        referee.app.post_message(events.Paste(f"{LAUNCH}\nd 10\n"))
        await referee.settle()
        await referee.enter("")
        assert referee.json == Table(*BOARD, LAUNCH, "d 10").json


@pytest.mark.parametrize(
    ("keys", "round_"),
    [("", 1), ("<right><right><left>", 2), ("<left>", 1), ("turn", 2), ("turn 4", 4), ("turn 3 red", 3)],
)
async def test_the_ways_to_say_which_turn_it_is(keys, round_):
    async with app(*BOARD) as referee:
        await referee.enter(LAUNCH)
        assert "Which turn is it? ◂ turn 1, red ▸" in referee.prose() and LAUNCH in referee.prose().replace(
            "launch", "l"
        )
        await referee.keys(f"{keys}<enter>")
        assert referee.game.flying and referee.game.turn_name() == f"turn {round_}, red"


async def test_esc_gives_the_launch_back_and_dice_typed_ahead_are_held():
    async with app(*GUARDED[:-1]) as referee:
        await referee.keys(f"{LAUNCH}<enter><escape>")
        assert (referee.typed, referee.json["missiles"]) == (LAUNCH, [])
        await referee.enter("", "2 3")
        assert "Which turn is it?" in referee.prose() and "Held: `2 3`" in referee.prose()
        await referee.enter("")
        assert is_shown(referee) and not referee.game.flight.rolled
        await referee.enter("")
        assert referee.last_line == "2 3"


async def test_the_turn_is_asked_before_another_side_is_refused_for_fratricide():
    async with app(*KNOWN, "u mcrl 1510") as referee:
        await referee.enter(LAUNCH, "d 10", "", "skip all", "l mcrl2 to 0910")
        assert "◂ turn 2, blue ▸" in referee.prose()
        await referee.enter("")
        assert referee.json["pending"]["missile"] == "M2" and referee.json["zones"] == []


async def test_a_second_launch_asks_the_turn_only_after_a_long_pause(monkeypatch):
    async with app(*KNOWN) as referee:
        await referee.enter(LAUNCH, "scrub", "l 0203 to 1110 by red")
        assert referee.game.flying and "This is still turn 2, red" in referee.prose()
        monkeypatch.setattr(turn_keeper, "LONG_PAUSE", -1)
        await referee.enter("scrub", "l 0203 to 1110 by red")
        assert "◂ turn 2, red ▸" in referee.prose()


async def test_a_table_that_has_just_been_typed_in_is_not_asked_about():
    async with app() as referee:
        await referee.enter(*BOARD, LAUNCH)
        assert referee.game.flying


async def test_a_disabled_crawler_launches_once_the_turn_is_known():
    async with app(*BOARD, "set mcrl1 disabled") as referee:
        await referee.keys(f"{LAUNCH}<enter><enter>")
        assert "mcrl1 is disabled" in referee.prose() and referee.typed == LAUNCH
        await referee.keys("<escape>turn 2 red<enter>")
        await referee.enter(LAUNCH)
        assert referee.game.flying


@pytest.mark.parametrize(("keys", "state"), [("<enter>", "disabled"), ("r<enter><enter>", "ready")])
async def test_with_no_map_the_turn_is_asked_once_a_unit_may_have_recovered(keys, state):
    """Release 1.2 took as many keys to go on, and one more to mark the unit."""
    async with app("unit hvy", "set hvy1 disabled", "turn", "turn") as referee:
        await referee.enter("l 9")
        assert "Disabled: hvy1. `r` if all have recovered." in referee.prose()
        await referee.keys(keys)
        assert (referee.game.unit("hvy1").state, referee.last_line) == (state, "launch 9")


async def test_with_no_map_and_one_turn_gone_nothing_is_asked():
    async with app("unit hvy", "set hvy1 disabled", "turn") as referee:
        await referee.enter("l 9")
        assert "Still counted as disabled: hvy1" in referee.prose()
        await referee.enter("d 12", "c 3: gev")
        assert not {"check", "confirm"} & set(lines(referee)) and not referee.game.unchecked
