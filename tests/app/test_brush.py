from pathlib import Path

import pytest
from textual import events

from fizzle.core.views.snapshot import snapshot
from fizzle.saves.session import Session
from support.pilot import app

SCRIPT = (Path(__file__).parents[1] / "fixtures" / "terrain.txt").read_text().splitlines()
SIZES = [(80, 24), (140, 40)]


def ground_after(*lines):
    session = Session()
    for line in lines:
        session.play(line)
    return snapshot(session.game)["hexes"]


def lines_of(referee):
    return [entry.text for entry in referee.controller.session.record.entries]


class Mouse:
    """Finds hexes by the numbers on the screen's axes, as a person would."""

    def __init__(self, referee):
        self.referee, self.strokes = referee, 0

    def find(self, name):
        box, rows = self.referee.box("map"), self.referee.text("map").splitlines()
        x = next(row.index(f" {name[:2]}", 3) + 1 for row in rows[1:3] if f" {name[:2]}" in row[3:])
        y = next((y for y, row in enumerate(rows) if row[1:4] == f"{name[2:]} "), None)
        return y and (box.x + x, box.y + y + (int(name[:2]) % 2 == 0))

    async def send(self, kind, x, y):
        self.referee.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await self.referee.settle()

    async def wheel_to(self, name):
        box = self.referee.box("map")
        while not self.find(name):
            top = next(row[1:3] for row in self.referee.text("map").splitlines() if row[1:3].isdigit())
            await self.send(events.MouseScrollUp if name[2:] < top else events.MouseScrollDown, box.x + 9, box.y + 5)
            self.strokes += 1

    async def drag(self, names):
        first, *rest = names.split()
        for name in (*rest, first):
            await self.wheel_to(name)
        await self.send(events.MouseDown, *self.find(first))
        for name in rest:
            await self.send(events.MouseMove, *self.find(name))
        await self.send(events.MouseUp, *self.find((first, *rest)[-1]))
        self.strokes += 1

    async def choose(self, word):
        box, rows = self.referee.box("map"), self.referee.text("map").lower().splitlines()
        y = next(y for y, row in enumerate(rows) if word in row)
        await self.send(events.MouseDown, box.x + rows[y].index(word), box.y + y)
        await self.send(events.MouseUp, box.x + rows[y].index(word), box.y + y)
        self.strokes += 1


async def test_a_printed_boards_terrain_is_painted_in_250_keys():
    # Arrows alone, a typed hex to start each patch, and a dash for a long straight run.
    strokes = (
        "map gev⏎paint town⏎",
        "0403 ↓→↑1107↓→↑→1915↓→↑→0817↓↑→1603↘2208",
        "f0208 ↓↓↓0308↓↓↓↓0409↓0706↓→↑→1402↓↓↓→↑↑↑1411↓→↑↓↓→↑1808↓↓→↑↑0520↓→↑1219↓→↑2119↓↓",
        "w0114-0714↗→→↘→↘→↘→↘→↓←↓↓↓↓",
        "s0615 →↗→1617↓↙",
        "r0101-0403-1107-22081208-1214-0917-01221307-1915-23220106-2312⏎",
    )
    names = dict(
        zip("⏎↑↓←→↗↘↙ ", ["enter", "up", "down", "left", "right", "pageup", "pagedown", "end", "space"], strict=True)
    )
    keys = [names.get(key, key) for key in "".join(strokes)]
    async with app() as referee:
        await referee.press(*keys)
        assert referee.json["hexes"] == ground_after(*SCRIPT)
    assert len(keys) <= 250


async def test_the_same_terrain_is_painted_in_60_strokes_of_the_mouse():
    """Clicks on the palette and turns of the wheel count too. Each drag skips from corner to corner."""
    strokes = {
        "town": "0403 0404 0504 0503, 1107 1108 1208 1207 1307, 1603 1704, 2208, 1915 1916 2016 2015 2115, "
        "0818 0817 0917",
        "forest": "0520 0521 0621 0620, 1219 1220 1320 1319, 2119 2121, 0208 0211 0312 0308 0309 0409 0410, "
        "1411 1412 1512 1511 1513 1613 1612, 1808 1810 1910 1908, 0706 0707 0807 0806 0906, 1402 1405 1505 1502",
        "water": "0114 0714, 0813 0913 1013 1114 1214 1315 1415 1516 1616 1717 1817 1818 1718 1722",
        "swamp": "0615 0715 0814 0914, 1617 1618 1519",
        "road": "1214 0917 0122, 1915 2322, 1307 1915, 1208 1214, 0106 2312, 0101 0403 1107 2208",
    }
    async with app("map gev", size=(140, 40)) as referee:
        await referee.keys("<f5><ctrl+p>")
        mouse = Mouse(referee)
        for terrain, drags in strokes.items():
            await mouse.choose(terrain)
            for drag in drags.split(","):
                await mouse.drag(drag)
        assert referee.json["hexes"] == ground_after(*SCRIPT)
        assert mouse.strokes <= 60


async def test_a_stroke_shows_at_once_and_is_one_line_and_one_undo():
    async with app("map gev") as referee:
        await referee.keys("paint river<enter><space><down><down><down>")
        assert referee.text("map").count("≈") == 4 + 1 and referee.json["hexes"] == {}
        await referee.keys("<space><right><right><enter>")
        assert lines_of(referee)[1:] == ["terrain water 0101-0104", "terrain water 0304"]
        await referee.keys("<ctrl+z><ctrl+z>")
        assert referee.json["hexes"] == {} and "WATER" in referee.text("map")


@pytest.mark.parametrize(
    "keys", ["<escape>", "<ctrl+q>", "<tab>", "<f1>", "<ctrl+p>", "<ctrl+z><ctrl+y>", "side red<enter>", "units<enter>"]
)
async def test_a_stroke_is_never_lost(keys):
    async with app("map gev") as referee:
        await referee.keys("paint forest<enter><space><down>")
        if keys == "<ctrl+q>":  # The pilot cannot wait for an app that has ended.
            referee.controller.press("ctrl+q", None)
        else:
            await referee.keys(keys)
        assert referee.json["hexes"] == ground_after("map gev", "t forest 0101 0102")


@pytest.mark.parametrize(
    "line", ["side red", "t water 0505", "terrain town 0505", "set hvy1 disabled", "note five", "u hvy 0505"]
)
async def test_a_line_can_be_typed_with_the_brush_in_hand_although_it_starts_like_the_palette(line):
    async with app("map gev", "u hvy") as referee:
        await referee.enter("paint forest", line)
        assert lines_of(referee)[2:] == [line.replace("t water", "terrain water").replace("u hvy", "unit hvy")]


async def test_all_six_neighbours_are_one_key_away():
    ways = {"up": "0504", "down": "0506", "home": "0404", "end": "0405", "pageup": "0604", "pagedown": "0605"}
    async with app("map gev") as referee:
        await referee.enter("paint road")
        for key, name in ways.items():
            await referee.keys(f"0505<{key}><enter>")
            assert referee.last_line == f"terrain road {name}"


async def test_clear_erases_terrain_and_road_and_no_road_only_the_road():
    async with app("map gev", "t town road 0101 0102") as referee:
        await referee.keys("paint clear<enter><enter><down>n<enter><down><enter>")
        assert lines_of(referee)[2:] == ["terrain clear no-road 0101", "terrain no-road 0102"]
        assert str(referee.game.ground(referee.game.board.hex_at(1, 1))) == "clear"


async def test_a_stroke_too_long_for_one_line_is_still_one_undo():
    async with app("map 99x99") as referee:
        await referee.keys("paint forest<enter><space>")
        for _ in range(12):  # To and fro, wavering so that few hexes lie in a straight line.
            await referee.press(*["right", "down", "right", "up"] * 45, *["down"] * 4, *["shift+left"] * 18, "down")
        count = len(referee.controller.focus.active.painter.brush.stroke)
        await referee.press("space")
        assert len(lines_of(referee)) > 2 and len(referee.json["hexes"]) == count
        await referee.press("ctrl+z")
        assert referee.json["hexes"] == {}


@pytest.mark.parametrize("size", SIZES)
async def test_a_drag_past_the_edge_scrolls_on_without_gaps(size):
    async with app("map gev", size=size) as referee:
        await referee.enter("paint road")
        mouse = Mouse(referee)
        x, y = mouse.find("0301")
        await mouse.send(events.MouseDown, x, y)
        for _ in range(23):
            await mouse.send(events.MouseMove, x, size[1] - 1)
        await mouse.send(events.MouseUp, x, size[1] - 1)
        assert lines_of(referee)[1:] == ["terrain road 0301-0323"]


async def test_paint_says_what_it_cannot_do():
    async with app() as referee:
        await referee.enter("paint forest")
        assert "`map gev`" in referee.prose()
        await referee.enter("map gev", "paint forest 0505")
        assert "`paint forest` without `0505`" in referee.prose()
        await referee.keys("paint<enter>9999")
        assert "9999 is not on the map" in referee.prose()


async def test_a_stroke_crosses_a_seam_and_typed_hexes_are_on_the_cursors_board():
    async with app("map G1 S1 turned") as referee:
        await referee.keys("paint road<enter>2105<space><right><right><right><right><space>w0712<enter>")
        await referee.keys("g1-0101<enter>s1-0101<enter>")
        # A turned board's column 23 is the seam. Its row 19 lies beside the other's row 05.
        roads = ["G1-2105", "G1-2205", "G1-2305", "S1-2218", "S1-2119"]
        hexes = referee.json["hexes"]
        assert [name for name, ground in hexes.items() if ground["route"]] == roads
        assert {name for name in hexes if hexes[name]["terrain"] == "water"} == {"S1-0712", "G1-0101", "S1-0101"}
        assert len(lines_of(referee)) == 5


async def test_a_visit_to_a_seam_does_not_change_the_board_of_plain_numbers():
    async with app("map G1 S1") as referee:
        await referee.keys("paint town<enter>s1-0105<enter>0305<enter>0107<enter>0307<enter>")
        assert [line.split()[-1] for line in lines_of(referee)[1:]] == ["G1-2305", "S1-0305", "G1-2307", "S1-0307"]
