from itertools import pairwise
from math import hypot, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fizzle.core.model.geometry.board import PRINTED_MAPS, Board, straight_line
from support import rulebook
from support.play import Table, hex_of, names


@st.composite
def board_and_hexes(draw):
    custom = st.builds(Board, st.just("custom"), st.integers(1, 30), st.integers(1, 30), st.booleans())
    board = draw(st.sampled_from(list(PRINTED_MAPS.values())) | custom)
    columns = [draw(st.integers(1, board.columns)) for _ in range(2)]
    return board, *(f"{column:02}{draw(st.integers(1, board.rows_in(column))):02}" for column in columns)


@pytest.mark.parametrize(
    "name_and_pair", ["ogre 0215 0314", "ogre 1117 1218", "gev 0304 0403", "gev 0304 0404", "gev 0510 0409"]
)
def test_the_neighbours_of_the_printed_maps(name_and_pair):
    name, start, end = name_and_pair.split()
    assert Table(f"map {name}", f"launch {start} to {end}").missile()["route"] == [end]


@pytest.mark.parametrize(
    ("name", "on", "off"), [("ogre", "1522", "1601"), ("ogre", "1422", "0123"), ("gev", "2323", "2223")]
)
def test_the_edges_of_the_printed_maps(name, on, off):
    assert "off the map" in Table(f"map {name}", f"unit hvy {on}").refuse(f"unit hvy {off}")


@given(board_and_hexes())
def test_distance_is_the_shortest_walk(case):
    board, start, end = case
    steps = rulebook.walk(start, end, board.odd_lower)
    assert board.distance(hex_of(start), hex_of(end)) == board.distance(hex_of(end), hex_of(start)) == steps
    assert set(names(board.neighbours(hex_of(start)))) == {
        each for each in rulebook.neighbours(start, board.odd_lower) if hex_of(each) in board
    }


@given(board_and_hexes())
def test_a_straight_line_takes_the_nearer_centre_and_then_the_lower_number(case):
    board, start, end = case

    def centre(hex_):
        column, row = int(hex_[:2]), int(hex_[2:])
        return column * sqrt(3) / 2, row + ((column % 2 == 1) == board.odd_lower) / 2

    def offset(hex_):
        (x1, y1), (x2, y2), (x, y) = centre(start), centre(end), centre(hex_)
        return round(abs((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) / hypot(x2 - x1, y2 - y1), 9)

    line = [start, *names(straight_line(board, hex_of(start), hex_of(end)))]
    assert len(line) - 1 == rulebook.walk(start, end, board.odd_lower)
    for here, step in pairwise(line):
        around = [each for each in rulebook.neighbours(here, board.odd_lower) if hex_of(each) in board]
        left = board.distance(hex_of(here), hex_of(end))
        nearer = [each for each in around if board.distance(hex_of(each), hex_of(end)) < left]
        assert step == min(nearer, key=lambda each: (offset(each), each))
