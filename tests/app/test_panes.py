import random

import pytest

from fizzle.core.views.prompt import prompt
from fizzle.saves.loading import read_game
from fizzle.tui.games.tour import LESSONS
from support.games import SETUP, random_line
from support.pilot import app
from support.play import WORKED_EXAMPLE


async def test_missiles_show_their_number_what_raised_it_and_the_odds():
    async with app("launch 9") as referee:
        pane = "missiles"
        await referee.type("fire hvy")
        assert "0→6.9%" in referee.text(pane)
        await referee.press("enter")
        assert "shot down 7%" in referee.text(pane) and "→" not in referee.text(pane)
        await referee.enter("10")
        assert "M1 flying 9 hexes fizzle 4 = 3 +1 hvy1 arrives" in referee.prose(pane)


async def test_missiles_keys():
    async with app("launch 9", "launch 9", "launch 9") as referee:
        await referee.press("f2", "down", "down", "up", "delete")
        assert (referee.last_line, referee.focus) == ("scrub M2", "entry")


async def test_interceptors_show_who_is_next_and_what_each_rolled():
    async with app("launch 9", "fire gev hvy", "11") as referee:
        assert "gev1 GEV 12+ 11 NEAR ▶ hvy1 Heavy Tank 11+ to roll" in referee.prose("interceptors")


@pytest.mark.parametrize(
    ("keys", "label", "line"),
    [
        ("<ctrl+s>", "^s shoot/hold", 'fire "Big Bob"'),
        ("<up><ctrl+s>", "^s shoot/hold", "hold gev1"),
        ("<ctrl+d>", "^d disable", 'set "Big Bob" disabled'),
        ("<ctrl+d><f3><pagedown><ctrl+d>", "^d disable", 'set "Big Bob" ready'),
        ("<delete>", "del remove", 'remove "Big Bob"'),
    ],
)
async def test_interceptors_keys_are_in_the_footer_and_give_the_focus_back(keys, label, line):
    async with app("unit gev", 'unit hvy 0101 as "Big Bob"', "turn", "launch 9", "fire gev") as referee:
        await referee.press("f3", "pagedown")
        assert label in referee.text().splitlines()[-1].replace("ctrl+", "^")
        await referee.keys(keys)
        assert (referee.last_line, referee.focus) == (line, "entry")


async def test_a_long_roster_is_searched_as_you_type():
    async with app("unit 199 gev 0101", "unit hvy 0712", "map gev", "turn", "l 0701 to 0712") as referee:
        pane = "interceptors"
        await referee.press(*"find 0712")
        assert "hvy1" in referee.prose(pane) and "gev" not in referee.prose(pane)
        await referee.press(*["backspace"] * 4, *"gev15", "enter", "down", "down", "pageup", "down", "delete")
        assert referee.last_line == "remove gev150"


async def test_dice_typed_into_another_pane_reach_the_entry_line():
    async with app("launch 9", "fire gev") as referee:
        await referee.press("shift+tab", "1", "1", "enter")
        assert referee.last_line == "11"


async def test_a_roll_is_picked_and_mended_in_outcomes():
    async with app(*WORKED_EXAMPLE, *["note later"] * 70) as referee:
        await referee.press("f4", *["up"] * 10, "down")
        assert "#2 GEV (gev2) rolls 11" in referee.prose()
        await referee.press("enter", "5", "enter")
        assert referee.last_line == "fix 2 5" and "now full blast" in referee.prose()


async def test_an_undone_roll_stays_in_view():
    async with app("launch 9", "fire gev", "roll") as referee:
        await referee.press("ctrl+z")
        assert "withdrawn #1 GEV (gev1)" in referee.prose() and "app rolled" in referee.prose()


async def test_a_blast_table_fits_80_by_24_and_pages():
    async with app(*WORKED_EXAMPLE[:4]) as referee:
        await referee.enter("6 9")
        assert all(text in referee.prose() for text in ("3d6 = 6, at or under 6", "within 3 hexes", "D0"))
        await referee.press("pageup", "pageup")
        assert "M1 is declared" in referee.prose()
        await referee.press("pagedown", "pagedown")
        assert "Underwater" in referee.prose()
        await referee.press("f6")
        assert "Craters: M1's small crater" in referee.prose()


async def test_users_text_is_never_markup():
    lines = ['side "[red]x"', 'unit hvy 0101 as "[b]Zoë"', 'launch 9 as "[/]戦車"', "note [@click=app.quit]x[/]"]
    async with app("map gev", *lines, size=(140, 40), game="[i]g") as referee:
        await referee.enter("find [b]")
        assert all(
            text in referee.text()
            for text in ("[red]x", "[b]Zoë", "[/]戦車", "[@click=app.quit]x[/]", "[i]g", "find [b] ")
        )


async def test_the_demo_can_be_walked_with_enter_alone_and_saves_nothing(home):
    async with app(demo=True) as referee:
        await referee.enter("l 5")
        assert "rejoin" in referee.prose()
        await referee.press("ctrl+z")
        for number in range(1, len(LESSONS) + 1):
            assert f"{number}/{len(LESSONS)}" in referee.prose()
            await referee.press("enter")
            assert ("◎" in referee.text()) == LESSONS[number - 1].line.startswith("plan")
            if LESSONS[number - 1].line != "confirm":
                await referee.press("enter")
        assert "ends the tour" in referee.prose() and referee.json["pending"] is None
        await referee.press("ctrl+o")
        assert "has no saved games" in referee.prose()
    assert not home.exists()


@pytest.mark.parametrize("size", [(80, 24), (140, 40), (30, 8)])
async def test_any_keys_at_any_point_of_a_game_keep_screen_and_save_in_step(size, home):
    chance = random.Random(size[0])
    keys = [
        "f2",
        "f3",
        "f4",
        "f5",
        "up",
        "down",
        "left",
        "pageup",
        "space",
        "enter",
        "escape",
        "ctrl+z",
        "ctrl+d",
        "delete",
    ]
    async with app(*SETUP, size=size) as referee:
        for _ in range(25):
            referee.controller.play(random_line(referee.game, chance))
            await referee.press(*chance.choices(keys, k=2), "escape", "escape", "escape")
            saved = read_game(home / "test.json").record.game
            assert saved == referee.game
            if size[1] >= 24:
                assert saved.turn_name() in referee.text() and prompt(saved).text[:60] in referee.prose()
                assert not saved.flying or f"fizzle {saved.missile.fizzle_number}" in referee.text()
