"""What the screen leaves out, and what it must never hide."""

import re

import pytest

from support.pilot import app
from support.play import EXAMPLES

RIVER_LINE = (EXAMPLES / "river-line-setup.txt").read_text().splitlines()


async def test_the_odds_are_one_line_while_dice_are_wanted_and_in_full_with_the_focus():
    # One shot hits on 11+, which is 3 throws in 36. A 6 then sets the warhead off, and 1 to 5 shoot it down.
    async with app("launch 9", "fire hvy") as referee:
        assert "arrives 92%, early 1%, shot down 7%" in referee.text("missiles") and "█" not in referee.text()
        await referee.press("f2")
        assert "█" in referee.text("missiles") and "failure" in referee.text("missiles")


async def test_the_odds_say_how_old_their_positions_are():
    async with app(*RIVER_LINE, "turn", "turn", "l mcrl1 to 1708", size=(140, 40)) as referee:
        await referee.press("escape")
        assert "2 turns old" in referee.text("missiles")


async def test_a_large_screen_keeps_its_bars_but_not_those_under_one_in_a_hundred():
    async with app("launch 9", "fire gev", size=(140, 40)) as referee:
        assert "█" in referee.text("missiles") and "reduced" not in referee.text("missiles")


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_the_blast_table_goes_once_fizzle_is_told_what_was_caught(size):
    async with app("launch 9", size=size) as referee:
        await referee.enter("d 12")
        assert "True distance" in referee.text() and "3d6 = 12" in referee.text()
        await referee.enter("c 1: gev")
        await referee.type("c 2")
        assert "True distance" not in referee.text() and "Remove" in referee.text()


async def test_the_blast_table_gives_way_to_the_checklist_on_a_low_screen():
    async with app("launch 9", size=(80, 19)) as referee:
        await referee.enter("d 12")
        assert referee.text().count("→ ") == 2 and "`table` shows them all" in referee.text()


async def test_a_long_checklist_is_whole_though_the_next_missile_is_under_fire():
    launches = ["l mcrl1 to 1708", "l mcrl8 to 1519", "hold all", "d", "12"]
    async with app(*RIVER_LINE, *launches) as referee:
        await referee.enter("roll all")
        events = referee.controller.session.record.steps[-1].events
        chores = [str(each) for each in events if getattr(each, "tone", "") == "chore"]
        assert referee.json["pending"]["missile"] == "M2"
        assert len(chores) >= 4 and all(each in referee.prose("outcomes") for each in chores)


async def test_a_plan_leaves_the_route_and_small_chances_to_odds():
    async with app(*RIVER_LINE, size=(140, 60)) as referee:
        await referee.enter("plan mcrl1 to 1708", "")
        assert "May destroy" in referee.prose() and not re.search(r"Route:|\(0\.|\(<", referee.prose("outcomes"))
        await referee.enter("odds mcrl1 to 1708")
        assert "Route: 0" in referee.prose() and "(0." in referee.prose() and referee.json["missiles"] == []


async def test_a_units_old_roll_is_found_and_fixed():
    async with app("l 9 20gev", "5 " * 20, *["note later"] * 90) as referee:
        await referee.type("find gev2")
        assert "#2 " in referee.text("outcomes") and "gev20" not in referee.text("outcomes")
        await referee.keys("<enter><enter>6")
        assert referee.typed == "fix 2 6" and "find gev2: 1 roll" in referee.text()
        await referee.press("enter")
        assert referee.last_line == "fix 2 6" and "find gev2" not in referee.text()


async def test_the_arrows_stay_among_the_rolls_of_the_missile_that_was_found():
    async with app("l 9 gev", "5", "d 12", "turn", "l 9 gev", "6", "d 13", "turn", "l 9 gev", "7") as referee:
        await referee.keys("<f4><ctrl+f>m2<enter><up><up><up><enter>")
        assert referee.typed == "fix 3 "
        await referee.press("escape")
        assert "Rolls for" not in referee.text()


async def test_find_still_reaches_the_roster():
    async with app("l 9 2gev hvy", "5 5 5") as referee:
        await referee.enter("find gev")
        assert referee.focus == "interceptors" and "hvy1" not in referee.text("interceptors")
        await referee.keys("find gev2<enter><f3><ctrl+d>")
        assert referee.last_line == "set gev2 disabled"


async def test_the_first_screen_gives_lines_that_play_a_missile_and_no_key_that_is_of_no_use():
    async with app() as referee:
        assert referee.text().splitlines()[-1].strip() == "f1 what to type   ctrl+o games   ctrl+c quit"
        await referee.enter(*re.findall("`(.*?)`", referee.text("outcomes")))
        assert referee.json["missiles"][0]["outcome"] == "full"
        assert "ctrl+z undo" in referee.text() and "map" not in referee.text()


async def test_help_opens_on_ten_lines_that_can_be_played_in_turn():
    async with app() as referee:
        await referee.press("f1")
        lines = [row[1:22].strip() for row in referee.text("help").splitlines()[4:14]]
        await referee.press("escape")
        for line in lines:
            await referee.enter(line)
            assert referee.typed == "", line
        assert len(set(lines)) == 10 and referee.last_line == "fix 2 9"
