"""`aim` and `safest` in the app: the list, its keys, and a screen that never waits for a search."""

import asyncio
from threading import Event

import pytest

from fizzle.core.rules.aiming.search import AimSearch
from fizzle.core.rules.forecast import safest_route
from support.pilot import app

# Nobody can shoot, so a strike on the trucks is worth less than one on the crawlers, which are 18 points each.
FIELD = ["map gev", "side red", "unit mcrl 0102", "side blue", "unit 3 mcrl 1202, 3 truck 1220", "turn 1 red"]


@pytest.fixture
def slow_aim(monkeypatch):
    """Holds the search still once it has a target, until the event is set."""
    gate, advance = Event(), AimSearch.advance
    monkeypatch.setattr(AimSearch, "advance", lambda search: (not search.targets or gate.wait(30)) and advance(search))
    yield gate
    gate.set()


@pytest.fixture
def slow_route(monkeypatch):
    """Holds every search for a safest route until the event is set."""
    gate, solve = Event(), safest_route._solve
    monkeypatch.setattr(safest_route, "_solve", lambda *problem: gate.wait(30) and solve(*problem))
    yield gate
    gate.set()


async def until(referee, words):
    async with asyncio.timeout(30):
        while words not in referee.prose():
            await asyncio.sleep(0.01)


async def test_enter_plans_the_picked_target_and_ctrl_l_launches_it():
    async with app(*FIELD, size=(140, 40)) as referee:
        lines = len(referee.controller.session.record.entries)
        await referee.enter("aim mcrl1")
        assert referee.focus == "aim" and "proven" in referee.prose("aim")
        assert "Missile Crawler in 1202" in referee.prose("aim") and "estimate" in referee.prose("map")
        second = referee.controller.dice.view.advice.search.targets[1].hex.name
        await referee.press("down", "enter")
        assert f"to {second}" in referee.prose("outcomes") and "estimate" not in referee.prose("map")
        assert len(referee.controller.session.record.entries) == lines
        await referee.press("tab", "ctrl+l")
        assert referee.json["missiles"][0]["route"][-1] == second
        assert referee.focus == "entry" and "Best targets" not in referee.prose()


async def test_the_maps_cursor_says_whether_a_worth_is_exact():
    async with app(*FIELD) as referee:
        await referee.enter("aim mcrl1")
        await referee.press("f5")
        assert "Worth about" not in referee.prose() and "Worth " in referee.prose()
        await referee.press("down")
        await referee.press("down")
        assert "by estimate" in referee.prose()


async def test_typing_goes_on_during_aim_and_esc_stops_it(slow_aim):
    async with app(*FIELD) as referee:
        referee.send(*"aim mcrl1", "enter")
        await until(referee, "arrives")
        assert "Esc stops" in referee.prose()
        referee.send(*"note hel")
        await until(referee, "note hel")
        await referee.press("escape", "tab", "escape")
        assert "Stopped" in referee.prose("aim") and "1. " in referee.prose("aim")
        await referee.press("escape")
        assert referee.focus == "entry" and "Best targets" not in referee.prose()


async def test_advice_goes_when_the_game_changes(slow_aim):
    async with app(*FIELD) as referee:
        await referee.enter("aim red", "move mcrl2 1203")
        assert referee.last_line == "move mcrl2 to 1203" and "Best targets" not in referee.prose()
        await referee.enter("show aim")
        assert "no advice" in referee.prose()


async def test_lines_typed_during_a_search_for_a_route_are_played_in_order(slow_route):
    async with app(*FIELD) as referee:
        referee.send(*"l mcrl1 to 1220 safest", "enter", *"d 12", "enter", *"note half")
        await until(referee, "note half")
        assert "Finding the safest route" in referee.prose() and not referee.json["missiles"]
        slow_route.set()
        await referee.settle()
        assert referee.json["missiles"][0]["outcome"] == "full" and referee.typed == "note half"


async def test_esc_stops_a_search_for_a_route_and_no_later_die_is_played(slow_route):
    async with app(*FIELD) as referee:
        referee.send(*"l mcrl1 to 1220 safest", "enter", *"d 12", "enter", "escape")
        await until(referee, "was not played")
        slow_route.set()
        await referee.settle()
        assert referee.typed == "l mcrl1 to 1220 safest" and not referee.json["missiles"]
        assert "Held: `d 12`" in referee.prose()


async def test_a_slow_line_that_is_refused_comes_back_and_holds_the_rest(slow_route):
    async with app(*FIELD) as referee:
        referee.send(*"l mcrl1 to 1220 safest fire mcrl2", "enter", *"d 12", "enter")
        await until(referee, "d 12")
        slow_route.set()
        await referee.settle()
        assert referee.typed.endswith("fire mcrl2") and "Held: `d 12`" in referee.prose()


async def test_a_line_is_offered_without_waiting_for_its_route(slow_route):
    async with app(*FIELD) as referee:
        referee.send(*"l mcrl1 to 1220 safest please", "enter")
        await until(referee, "Did you mean")
        assert "`launch mcrl1 to 1220 safest`" in referee.prose()
