import re

import pytest

from support.pilot import app

BOARD = [
    "map gev",
    "terrain forest 0304",
    "terrain small-crater 0305",
    "side red",
    "side blue",
    "unit hvy 0304, gev 0304, lt 0606",
]


async def test_the_map_opens_on_a_key_when_narrow_and_stands_beside_when_wide():
    async with app(*BOARD) as referee:
        assert "Map" not in referee.text()
        await referee.press("f5")
        assert "Map" in referee.text() and "Outcomes" not in referee.text()
        await referee.press("escape")
        assert referee.focus == "entry" and "Outcomes" in referee.text()
        await referee.pilot.resize_terminal(140, 40)
        await referee.pilot.pause()
        assert all(title in referee.text() for title in ("Map", "Outcomes", "Missiles", "Interceptors", "Dice"))


async def test_without_a_map_the_key_says_how_to_get_one():
    async with app() as referee:
        await referee.press("f5")
        assert "`map gev`" in referee.prose() and referee.focus == "entry"


async def test_the_two_maps_are_staggered_opposite_ways():
    for name, higher, lower in (("ogre", "GV", "HV"), ("gev", "HV", "GV")):
        async with app(f"map {name}", "unit hvy 0101, gev 0201", game=name, size=(140, 40)) as referee:
            await referee.press("f5")
            rows = referee.text("map").splitlines()
            assert higher in rows[2] and lower in rows[3]


async def test_the_cursor_inspects_a_hex():
    async with app(*BOARD) as referee:
        await referee.press("f5", "down")
        assert "0305: small crater." in referee.prose() and "MP" not in referee.prose()
        await referee.press("shift+right", "shift+down", "left", "up", "shift+left", "shift+up")
        assert "0204: clear" in referee.prose()


async def test_units_are_lifted_and_dropped_by_stack_or_one_at_a_time():
    async with app(*BOARD) as referee:
        await referee.press("f5", "space", "right", "space")
        assert referee.last_line == "move hvy1 gev1 to 0404"
        await referee.press("ctrl+a", "ctrl+a", "down", "enter", "up")
        assert (referee.last_line, referee.focus) == ("move gev1 to 0405", "map")
        await referee.press("ctrl+z")
        assert [unit["hex"] for unit in referee.json["units"]] == ["0404", "0404", "0606"]


async def test_terrain_is_painted_and_units_are_placed_from_the_cursor():
    async with app(*BOARD) as referee:
        await referee.keys("<f5><ctrl+t>water<tab><right><tab>")
        assert "≈ water" in referee.text("map")
        await referee.keys("<enter><down><ctrl+u>3inf<tab><enter>")
        assert [referee.json["hexes"][hex_]["terrain"] for hex_ in ("0304", "0404")] == ["water"] * 2
        assert (referee.json["units"][-1]["hex"], referee.focus) == ("0405", "map")


async def test_it_follows_the_action_and_every_mark_is_in_the_legend():
    async with app(*BOARD, "unit hwz 2020, gev 2121", size=(140, 40)) as referee:
        pane = "map"
        await referee.enter("launch 1518 to 2020 by red", "")
        await referee.enter("show hexes", "show dice")
        assert all(mark in referee.text(pane) for mark in ("◎ target", "● route", "✶ shot here", "○ blast", "»bHZ«"))
        await referee.enter("hold all", "d")
        assert "from blast" in referee.text(pane)
        await referee.enter("12", "")
        # Only the edge of the zone is marked.
        assert (
            "× fratricide" in referee.text(pane)
            and "O crater" in referee.text(pane)
            and referee.text(pane).count("×") < 20
        )
        await referee.enter("show 0304")
        assert "[b+2]" in referee.text(pane) and "♣ forest" in referee.text(pane)


async def test_a_missile_is_aimed_from_the_cursor_and_the_forecast_follows():
    async with app("map gev", "side red", "u mcrl 0501", "side blue", "u hvy 0506", size=(140, 40)) as referee:
        await referee.keys("<f5><ctrl+l><shift+down><shift+down>")
        assert "To 0511, 10 hexes. Arrives 91.7%" in referee.prose() and referee.json["missiles"] == []
        await referee.keys("<ctrl+s>")
        assert "Arrives 100%" in referee.prose() and "safest route" in referee.prose("map")
        await referee.keys("<ctrl+r>")
        assert referee.text("map").count("░") > 10
        await referee.keys("<enter><enter>d<enter>")
        assert referee.json["pending"]["kind"] == "fizzle" and len(referee.json["missiles"][0]["route"]) > 10


async def test_the_whole_board_is_in_view_with_both_ends_of_a_route():
    async with app("map gev", "side red", "u mcrl 0101", "side blue", "u cp 2323", size=(140, 40)) as referee:
        assert all(mark in referee.text("map") for mark in ("rC", "C mcrl"))
        await referee.type("l mcrl1 to 2222")
        assert all(mark in referee.text("map") for mark in ("rC", "◎", "bP", "P cp"))


async def test_undoing_the_map_from_the_map_gives_the_focus_back():
    async with app("map gev") as referee:
        await referee.press("f5", "ctrl+z")
        assert referee.focus == "entry" and "Outcomes" in referee.text()


def position_of(text, rows):
    return next((row.index(text), y) for y, row in enumerate(rows) if text in row)


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_the_view_of_the_board_staggers_its_columns_and_keeps_neighbours_apart(size):
    async with app("map gev", "side blue", "u hvy 0302, gev 0402, lt 0502, cp 0303", size=size) as referee:
        await referee.enter("show board")
        rows = referee.text("map").splitlines()
        heavy, gev, light = (position_of(text, rows) for text in ("bH", "bG", "bL"))
        assert heavy[0] < gev[0] < light[0] and (gev[1], light[1]) == (heavy[1] + 1, heavy[1])
        assert rows[heavy[1]][1:3] == "02" and rows[heavy[1] + 2][heavy[0]] == "b"
        assert all(f"{column:02}" in rows[1] + rows[2] for column in range(1, 24))
        await referee.enter("show overview")
        assert not re.search("b[A-Z]b[A-Z]", referee.text("map"))


@pytest.mark.parametrize("zoom", ["hexes", "board"])
async def test_joined_boards_are_named_and_have_only_their_printed_numbers(zoom):
    async with app("map G1 S1 turned / S2 G2", "side blue", "u hvy S1-2202", size=(140, 40)) as referee:
        await referee.enter(f"show {zoom}")
        text = referee.text("map")
        rows = text.splitlines()
        x, y = position_of("bH", rows)
        assert "S1 turned" in rows[1] and "G1" in rows[1] and "[S1 turned] / G2" in rows[-1] and "┼" in text
        assert (
            rows[y][1:3] == "21"
            and rows[y][:-1].split()[-1] == "02"
            and "22" in (rows[2][x : x + 2], rows[3][x : x + 2])
        )
        assert "S1-2202" in text and max(map(int, re.findall(r"\b\d\d\b", text))) == 23
