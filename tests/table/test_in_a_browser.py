"""The table's page and the card in Chromium. The saved game is played on by `fizzle run`, as by a referee."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from support.hard_games import HARD_GAMES, faults_of_layout
from support.play import fizzle
from support.sharing import CHROMIUM, PHONE, TELEVISION, chromium, served

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the browser tests need Chromium, on PATH or in FIZZLE_CHROMIUM")
both_sizes = pytest.mark.parametrize("device", [PHONE, TELEVISION], ids=["phone", "television"])
expect.set_options(timeout=20_000)

FIELD = ["map gev", "side red", "unit mcrl 0304", "side blue", "unit hvy 1004, gev 1105, lt 1306"]
NEW_TYPE = """
[units.gun{0}x]
name = "Heavy Rail Gun, Mark {0}"
kind = "armour"
shots = 1
needs = 10
range = 1{0}
defence = 2
row = "D2"
"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def watch(browser):
    """Opens an address. A page that breaks its own policy, throws, or reaches for another host fails the test."""
    contexts, faults = [], []

    def open_page(address, device=TELEVISION, **options):
        contexts.append(browser.new_context(**device, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def play(*lines):
    done = fizzle("run", "-", "--game", "club", "--seed", "1", stdin="\n".join(lines))
    assert done.returncode == 0, done.stderr


def sees(page, selector, *phrases):
    for phrase in phrases:
        expect(page.locator(selector)).to_contain_text(phrase)
    expect(page.locator(".call")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@both_sizes
def test_a_whole_missile_arrives_on_the_board(watch, device):
    play(*FIELD)
    with served("club") as address:
        page = watch(address, device)
        sees(page, ".call", "No missile")
        play("launch mcrl1 to 1105", "hold all", "fire hvy1, gev1")
        sees(page, ".call", "Blue rolls 2d6", "Heavy Tank in 1004", "11+")
        expect(page.locator("svg.board .missile")).to_be_in_viewport()
        expect(page.locator("svg.board .spot")).to_be_in_viewport()
        play("10")
        sees(page, ".call", "GEV in 1105", "12+", "Fizzle number 4")
        sees(page, ".rulings", "near miss")
        play("3", "detonate")
        sees(page, ".call", "Red rolls 3d6", "5+")
        play("12")
        sees(page, ".call", "Blue rolls 1 die", "Heavy Tank in 1004", "Odds 4-1")
        expect(page.locator("svg.board .ring").first).to_be_attached()
        play("6 6")
        sees(page, ".checklist", "Blue", "Remove", "1105", "1306", "Place crater")
        sees(page, ".score", "Blue 15")  # A Heavy Tank and a GEV are 6 each, and a Light Tank is 3.
        expect(page.locator("svg.board .marked")).to_have_count(3)


@both_sizes
def test_a_whole_missile_arrives_without_a_map(watch, device):
    play("launch 9 2gev")
    with served("club") as address:
        page = watch(address, device)
        sees(page, ".call", "GEV", "12+")
        play("11 3", "detonate 4")
        sees(page, ".call", "M1 fizzles", "reduced explosion")
        play("9", "caught 1: hvy")
        sees(page, ".call", "Heavy Tank at 1")
        expect(page.locator(".blast .unit")).to_have_count(1)
        play("6")
        sees(page, ".checklist", "Remove", "Heavy Tank")


def test_the_number_to_roll_can_be_read_across_a_room(watch):
    play("launch 9 2gev")
    with served("club") as address:
        assert watch(address).get_by_text("12+", exact=True).bounding_box()["height"] > 1080 / 8


def test_the_page_follows_undo_and_fix(watch):
    play("launch 9 2gev", "11")
    with served("club") as address:
        page = watch(address)
        sees(page, ".call", "Fizzle number 4")
        play("fix 1 5")
        sees(page, ".call", "Fizzle number 3", "gev2")
        play("undo", "undo")
        sees(page, ".call", "gev1")


def test_the_page_catches_up_after_the_server_restarts(watch):
    play("launch 9 2gev")
    with served("club") as address:
        page = watch(address, PHONE)
        sees(page, ".call", "gev1")
    expect(page.locator("#lost")).to_be_visible()
    play("11")
    with served("club", urlsplit(address).port) as again:
        assert again == address
        sees(page, ".call", "gev2")
        expect(page.locator("#lost")).to_be_hidden()


def test_the_page_is_complete_without_its_script_and_follows_the_devices_colours(watch):
    play(*FIELD, "launch mcrl1 to 1105")
    with served("club") as address:
        brightness = {}
        for scheme in ("light", "dark"):
            page = watch(address, java_script_enabled=False, color_scheme=scheme)
            expect(page.locator(".call")).to_contain_text("Blue rolls 2d6")
            expect(page.locator("svg.board .missile")).to_be_in_viewport()
            colour = page.evaluate("getComputedStyle(document.body).color")
            brightness[scheme] = sum(map(int, re.findall(r"\d+", colour)[:3]))
        assert brightness["light"] < 200 < 600 < brightness["dark"]


def test_a_phone_zooms_the_board_and_keeps_its_view_until_it_follows_again(watch):
    play(*FIELD, "launch mcrl1 to 1105")
    with served("club") as address:
        page = watch(address, PHONE, reduced_motion="reduce")
        board = page.locator("svg.board")
        followed = board.get_attribute("viewBox")
        page.get_by_label("Zoom in").tap()
        expect(board).not_to_have_attribute("viewBox", followed)
        zoomed = board.get_attribute("viewBox")
        assert float(zoomed.split()[2]) < float(followed.split()[2])
        play("10")
        sees(page, ".call", "Fizzle number 4")
        expect(board).to_have_attribute("viewBox", zoomed)
        page.get_by_text("Follow the action").tap()
        expect(board).not_to_have_attribute("viewBox", zoomed)


def test_a_name_that_looks_like_markup_is_shown_as_text(watch):
    name = "<img src=x onerror=alert(1)>&amp;"
    play("map gev", 'side "<b>x"', f'unit hvy 1004 as "{name}"', "side red", "launch 0304 to 1004 by red")
    with served("club") as address:
        page = watch(address)
        sees(page, ".call", name, "<b>x")
        play("10")
        sees(page, ".rulings", name)
        expect(page.locator("img")).to_have_count(0)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("new_types", [0, 12])
def test_the_card_prints_on_one_sheet(browser, paper, new_types):
    types = "".join(NEW_TYPE.format(number) for number in range(new_types))
    Path("club.toml").write_text(f"{types}[fizzle]\nstart = 4")
    page = browser.new_page()
    page.set_content(fizzle("card", "--rules", "club.toml").stdout)
    assert re.findall(rb"/Count (\d+)", page.pdf(format=paper)) == [b"1"]
    page.close()


SCREENS = {
    "television": ({"viewport": {"width": 1280, "height": 720}}, {"text": 15, "checklist": 18}),
    "phone": (PHONE, {"text": 11}),
    "sideways": (PHONE | {"viewport": {"width": 844, "height": 390}}, {"text": 11}),
}
ITEMS_IN_VIEW = "items => items.flatMap((item, index) => item.offsetHeight ? [index] : [])"


@pytest.mark.parametrize("game", HARD_GAMES)
def test_no_text_overlaps_is_clipped_or_is_too_small(watch, game):
    play(*HARD_GAMES[game])
    with served("club") as address:
        for screen, (device, least) in SCREENS.items():
            page = watch(address, device, reduced_motion="reduce")
            page.wait_for_selector("html[data-live]")
            items, seen = page.locator(".paged li"), set()
            for number in range(8):
                assert faults_of_layout(page, f"{game}-{screen}-{number}", **least) == [], screen
                seen.update(items.evaluate_all(ITEMS_IN_VIEW))
                if len(seen) == items.count():
                    break
                page.evaluate("turns += 1; fit()")
            assert len(seen) == items.count()
            if screen == "television":
                assert page.evaluate("document.documentElement.scrollHeight") == 720
            if screen == "sideways" and page.locator(".checklist").count():
                expect(page.locator(".checklist")).to_be_in_viewport()
            if game != "forces" and page.locator("svg.board").count():  # Only the view of all forces is far off.
                expect(page.locator("svg.board")).to_have_class("board")
            page.close()


def test_each_blast_has_its_list_and_stays_in_view_until_the_next_missiles_first_roll(watch):
    play(
        "order red blue",
        "turn 1 red",
        "launch 9",
        "adjust +1 wind",
        "d 12",
        "caught 0: 2inf",
        "turn 2 red",
        "launch 9 2gev",
    )
    with served("club") as address:
        page = watch(address)
        sees(page, ".checklist", "For M1", "Infantry, 1 squad at 0 ×2")
        expect(page.locator(".rulings li", has_text="adjust")).to_have_count(1)
        expect(page.locator(".blast")).to_be_visible()
        play("2")
        expect(page.locator("svg.flight")).to_be_visible()


def test_a_page_whose_script_fails_does_not_look_live(watch):
    play("launch 9")
    with served("club") as address:
        page = watch(address)
        page.route("**/page.js", lambda route: route.abort())
        page.reload()
        expect(page.locator("#lost")).to_be_visible()


def test_a_seventh_tab_loads_and_keeps_up_until_its_script_stops(watch):
    play("launch 9 2gev")
    with served("club") as address:
        context = watch(address, PHONE).context
        for _ in range(6):
            page = context.new_page()
            page.goto(address)
        play("11")
        sees(page, ".call", "gev2")
        expect(page.locator("#lost")).to_be_hidden()
        page.evaluate("ask = () => {}")
        expect(page.locator("#lost")).to_be_visible()
