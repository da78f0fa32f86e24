"""The HTML report in Chromium, at the size of a small phone."""

import pytest

from fizzle.core.views.report import as_html_report
from support.play import FIXTURES, Table
from support.sharing import CHROMIUM, chromium

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the browser tests need Chromium, on PATH or in FIZZLE_CHROMIUM")

COMBINE, FEDERATION, THIRD = '"North American Combine"', '"Paneuropean Federation"', '"Nihon Empire Expedition"'
THREE_SIDES = [
    *(f"side {COMBINE}", "unit mcrl 0304 0320", f"side {FEDERATION}", "unit 3 inf 1107, mk5 1108, 4 hvy 1106"),
    *(f"side {THIRD}", "unit gev 1205, cp 2018 as Headquarters", "terrain town 1104", f"turn 1 {COMBINE}"),
    *("launch mcrl1 to 1105", "hold all", "note " + "x" * 90),
]
GAMES = {
    "river line": (FIXTURES / "river-line.txt").read_text(encoding="utf-8").splitlines(),
    "three sides": ["map gev", *THREE_SIDES],
    "no map": [
        *(f"side {COMBINE}", f"side {FEDERATION}", "unit 3 inf, 2 gev, mk5", f"turn 1 {FEDERATION}"),
        *(f"launch 9 by {COMBINE}", "fire gev1 = 10", "d 12", "caught 2: inf1, gev1, town 3: gev2 mk5-1", "roll all"),
    ],
}
FAULTS = """() => {
  const faults = [], boxes = [], wide = document.documentElement.clientWidth;
  if (document.documentElement.scrollWidth > wide) faults.push("the page scrolls sideways");
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode, parent = node.parentElement, range = document.createRange();
    range.selectNode(node);
    const rects = [...range.getClientRects()].filter(rect => rect.width > 1);
    if (!node.data.trim() || !rects.length) continue;
    const isDrawn = parent.closest("svg");
    const size = parseFloat(getComputedStyle(parent).fontSize) * (isDrawn ? parent.getScreenCTM().a : 1);
    if (size < (isDrawn ? 7 : 11.5)) faults.push(`${node.data} is ${size} px`);
    if (isDrawn) continue;
    for (const rect of rects) {
      if (rect.left < 0 || rect.right > wide) faults.push(`${node.data} is clipped`);
      for (const [text, other] of boxes) {
        const across = Math.min(rect.right, other.right) - Math.max(rect.left, other.left);
        const down = Math.min(rect.bottom, other.bottom) - Math.max(rect.top, other.top);
        if (across > 1 && down > 3) faults.push(`${node.data} overlaps ${text}`);
      }
      boxes.push([node.data, rect]);
    }
  }
  return boxes.length ? faults : ["no text"];
}"""


@pytest.fixture(scope="module")
def phone():
    with chromium() as browser:
        yield browser.new_page(viewport={"width": 360, "height": 740}, is_mobile=True)


@pytest.mark.parametrize("game", GAMES)
def test_the_report_fits_and_can_be_read(phone, game):
    table = Table(*GAMES[game])
    while table.pending:
        table.play("d 12" if table.pending["kind"] == "ready" else "roll all")
    phone.set_content(as_html_report("friday-night-at-the-club", table.session.record))
    assert phone.evaluate(FAULTS) == []


def test_a_wide_map_opens_at_the_blast(phone):
    table = Table("map gev", "side red", "unit mcrl 0104", "launch mcrl1 to 1505", "d 12")
    phone.set_content(as_html_report("g", table.session.record))
    phone.wait_for_function("document.getAnimations().length == 0")
    burst = phone.locator(".board .burst").bounding_box()
    assert 60 < burst["x"] < 300
