"""The board as a picture, on games that are hard to lay out."""

from functools import partial
from xml.etree import ElementTree

import pytest
import resvg_py

from fizzle.core.views.report.board_picture import as_picture
from fizzle.tui.games.exports import file_contents
from support.play import Table


def picture(*lines):
    return as_picture("g", Table(*lines).session.record)


def texts(svg, look):
    groups = ElementTree.fromstring(svg).iterfind(f".//*[@class='{look}']")
    return [text for group in groups for text in group.iterfind(".//{*}text")]


@pytest.mark.parametrize(
    "names",
    [
        ["Panzer 1", "Panzer 2", "Panzer 3", "Panzer 11", "Panther 1"],
        ["First Alpha Company", "First Bravo Company", "First Alpha Company B", "<Tom & Jerry>"],
    ],
)
def test_long_names_get_labels_that_differ(names):
    svg = picture("map gev", *(f'unit hvy 100{row} "{name}"' for row, name in enumerate(names, 1)))
    assert len({text.text for text in texts(svg, "counter")}) == len(names)


def test_a_stack_of_seven_is_lettered_almost_as_large_as_the_hexes():
    svg = picture("map gev", "unit 7 gev 1010")
    sizes = [float(text.get("font-size")) for text in texts(svg, "counter")]
    assert len(sizes) == 7 and min(sizes) >= 6 and "scale(0" not in svg and ">in 1010<" in svg


def test_on_joined_boards_each_hex_names_its_board_and_edge_numbers_stay_in_the_margins():
    svg = picture("map G1 S1 turned / S2 G2")
    numbers = texts(svg, "numbers")
    assert {text.text[:3] for text in numbers} == {"G1-", "S1-", "S2-", "G2-"}
    left, top = (min(float(text.get(axis)) for text in numbers) for axis in "xy")
    edges = texts(svg, "edge")
    assert len(edges) == 45 + 45
    assert all(float(text.get("x")) < left - 20 or float(text.get("y")) < top - 10 for text in edges)


def test_a_png_has_its_text_on_a_computer_with_no_fonts(monkeypatch):
    monkeypatch.setattr(resvg_py, "svg_to_bytes", partial(resvg_py.svg_to_bytes, skip_system_fonts=True))
    record = Table("map ogre").session.record
    one, other = (file_contents("board", as_picture(name, record), "x.png") for name in ("one", "two"))
    assert one != other
