"""The brush, blocked lasers, and what the map shows of sides and of a blast that waits."""

import pytest
from msgspec.structs import replace

from fizzle.core.model.warheads import Detonation
from fizzle.tui.drawing.sides import side_style
from fizzle.tui.drawing.styles import style_of
from fizzle.tui.panes.map.scene import Scene
from support.pilot import app
from support.play import Table, hex_of


@pytest.mark.parametrize(
    ("keys", "painted"),
    [(" 0505<down> ", {"0505", "0506"}), ("0303 0505 ", {"0303", "0505"}), (" <down> ", {"0101", "0102"})],
)
async def test_the_brush_paints_no_stray_hex(keys, painted):
    async with app("map gev") as referee:
        await referee.keys(f"paint forest<enter>{keys}")
        assert set(referee.json["hexes"]) == painted


async def test_what_blocks_a_laser_is_named():
    lines = "map gev", "t forest 0503", "u laser 0501", "launch 0510 to 0505"
    assert "forest in 0503" in Table(*lines, "look laser1").said
    async with app(*lines, size=(140, 40)) as referee:
        await referee.press("f3")
        assert "behind forest 0503" in referee.prose("interceptors")


async def test_each_side_has_its_colour_on_the_map():
    lines = "map gev", "side red", "u 2 hvy 0303, gev 0707", "side Combine", "u 3 gev 0505, hvy 0707"
    async with app(*lines, size=(140, 40)) as referee:
        x, y, width, height = referee.box("map")
        strips = referee.app.screen._compositor.render_strips()[y : y + height]
        drawn = {(span.text.strip(), span.style.color) for strip in strips for span in strip.crop(x, x + width)}
        red, other = (style_of("dark", side_style(referee.game.sides, side)).color for side in referee.game.sides)
        assert red != other and {("r2", red), ("c3", other), ("r", red), ("+", other)} <= drawn


async def test_the_map_centres_on_a_blast_that_waits(monkeypatch):
    async with app("map 40x40", "u hvy 0101", size=(140, 40)) as referee:
        waiting = Detonation("M1", "full", hex_of("2525"), effects="asked")
        game = replace(referee.game, detonation=waiting)
        pane = next(pane for pane in referee.app.frame.boxes if pane.name == "map")
        monkeypatch.setattr(type(pane), "game", game)
        monkeypatch.setattr(type(pane), "outlook", game)
        pane.update(pane.view)
        pane.fit(70, 30)
        view = pane._framing.view
        assert (view.columns[len(view.columns) // 2], view.rows[len(view.rows) // 2]) == (25, 25)
        assert Scene(game, game.board, {}).cell(hex_of("2522")).mark.text == "3"


async def test_a_second_launch_that_names_no_side_asks_the_turn():
    async with app("map gev", "order red blue") as referee:
        for line in ("turn 1 red", "l 0101 0105", "d 3 2", "l 1010 1015"):
            await referee.enter(line)
        assert "Which turn is it?" in referee.prose()
        await referee.press("right", "enter")
        assert referee.game.missile.side == "blue"


async def test_a_shooter_seen_after_the_missile_has_passed_it_gets_its_shot():
    async with app("map gev", "side red", "side blue", "u 2 hvy 0513", "turn 1 red") as referee:
        for line in ("l 0501 0512", "5", "see blue gev 0604"):
            await referee.enter(line)
        assert referee.json["pending"]["subject"] == "gev1"
        await referee.enter("6")
        assert [(each.shot.shooter, each.total) for each in referee.game.flight.rolled] == [("gev1", 6), ("hvy1", 5)]


async def test_a_launch_from_a_hex_is_that_of_the_crawler_last_seen_near_it():
    async with app("map gev", "side red", "u mcrl 0304", "side blue", "u mcrl 2005", "turn 1 red") as referee:
        for line in ("l 2006 1510", ""):
            await referee.enter(line)
        crawler = referee.game.unit("mcrl2")
        assert (crawler.type, crawler.hex.name, referee.game.turn_name()) == ("crl", "2006", "turn 1, blue")


async def test_a_line_never_overtakes_those_held_behind_a_question():
    async with app("side blue") as referee:
        for line in ("unit 6 LT GEV", "side red", "unit hvy"):
            await referee.enter(line)
        assert not referee.game.units
