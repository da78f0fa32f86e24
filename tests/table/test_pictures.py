"""The board as a picture, on games that are hard to lay out."""

import re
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


def test_like_counters_are_drawn_as_one_and_the_rest_of_a_tall_stack_goes_on_a_tray():
    svg = picture("map gev", "unit 7 gev 1010", "unit 2 hvy 1111, lt 1111, msl 1111, 3 inf 1111")
    assert {text.text for text in texts(svg, "counter")} == {"×7", "GEV", "HVY×2", "LT", "MSL", "3 INF"}
    assert svg.count(">in 1111<") == 1 and ">in 1010<" not in svg


def test_a_board_with_no_free_hex_is_still_drawn():
    units = (f"unit hvy {hex_}, lt {hex_}, msl {hex_}, gev {hex_}" for hex_ in ("0101", "0102", "0201", "0202"))
    assert len(texts(picture("map 2x2 odd", *units), "counter")) == 16


def test_on_joined_boards_each_board_is_named_and_edge_numbers_stay_in_the_margins():
    svg = picture("map G1 S1 turned / S2 G2")
    numbers = texts(svg, "numbers")
    assert set(re.findall(r'class="board-name"[^>]*>(\w+)<', svg)) == {"G1", "S1", "S2", "G2"}
    left, top = (min(float(text.get(axis)) for text in numbers) for axis in "xy")
    edges = texts(svg, "edge")
    assert len(edges) == 45 + 45
    assert all(float(text.get("x")) < left - 20 or float(text.get("y")) < top - 10 for text in edges)


def test_a_png_has_its_text_on_a_computer_with_no_fonts(monkeypatch):
    monkeypatch.setattr(resvg_py, "svg_to_bytes", partial(resvg_py.svg_to_bytes, skip_system_fonts=True))
    record = Table("map ogre").session.record
    one, other = (file_contents("board", as_picture(name, record), "x.png") for name in ("one", "two"))
    assert one != other
