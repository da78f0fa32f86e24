"""The HTML report in Chromium, at the size of a small phone."""

import pytest

from fizzle.core.views.report import as_html_report
from support.hard_games import HARD_GAMES, faults_of_layout
from support.play import FIXTURES, Table
from support.sharing import CHROMIUM, chromium

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the browser tests need Chromium, on PATH or in FIZZLE_CHROMIUM")

GAMES = HARD_GAMES | {"evening": (FIXTURES / "river-line.txt").read_text(encoding="utf-8").splitlines()}


@pytest.fixture(scope="module")
def phone():
    with chromium() as browser:
        yield browser.new_page(viewport={"width": 360, "height": 740}, is_mobile=True)


@pytest.mark.parametrize("game", GAMES)
def test_the_report_fits_and_can_be_read(phone, game):
    table = Table(*GAMES[game])
    while table.pending:
        table.play({"ready": "d 12", "route": "scrub"}.get(table.pending["kind"], "roll all"))
    phone.set_content(as_html_report("friday-night-at-the-club", table.session.record))
    assert faults_of_layout(phone, f"{game}-report", text=11.5) == []


def test_a_wide_map_opens_at_the_blast(phone):
    table = Table("map gev", "side red", "unit mcrl 0104", "launch mcrl1 to 1505", "d 12")
    phone.set_content(as_html_report("g", table.session.record))
    phone.wait_for_function("document.getAnimations().length == 0")
    burst = phone.locator(".board .burst").bounding_box()
    assert 60 < burst["x"] < 300


def test_the_check_of_a_layout_finds_each_kind_of_fault(phone):
    phone.set_content("""<meta name="viewport" content="width=device-width">
        <p style="font-size: 8px">tiny</p><p style="width: 2em; overflow-wrap: anywhere">Federation</p>
        <p style="width: 2em; overflow: hidden">Combine</p>
        <svg><text y="20">one</text><text y="24">two</text><text y="60">under</text>
        <rect class="unit" y="45" width="20" height="20"/></svg>""")
    found = faults_of_layout(phone, "faults", text=11)
    assert found == [
        "8.0 px: tiny",
        "broken: Federation",
        "clipped: Combine",
        "overlap: two and one",
        "across a counter: under",
    ]
