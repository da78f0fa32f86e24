"""The parts of a picture that play does not change: the hexes, their numbers and the seams between boards."""

from collections.abc import Iterator
from functools import lru_cache

from markupsafe import Markup

from fizzle.core.model.geometry.board import Board
from fizzle.core.model.geometry.green_boards import GreenBoard
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.views.drawing.shapes import COLUMN, HALF_ROW, HEX, RADIUS, Point, group, path, points
from fizzle.core.views.markup import element

_TEXT = Markup('<text x="{:.0f}" y="{:.1f}">{}</text>')


def centre(board: Board, hex_: Hex) -> Point:
    column, half_rows = board.centre(hex_)
    return column * COLUMN, half_rows * HALF_ROW


def _hexes(board: Board, column: int, rows: range) -> list[Hex]:
    return [board.hex_at(column, row) for row in rows if board.holds(column, row)]


@lru_cache(maxsize=1)
def grid(board: Board, columns: range, rows: range) -> Markup:
    paths = []
    for column in columns:
        outlines = (f"M{points([centre(board, hex_)])}{HEX}" for hex_ in _hexes(board, column, rows))
        paths.append(element("path", d="".join(outlines)))
    return group("clear", paths)


@lru_cache(maxsize=1)
def hex_numbers(board: Board, columns: range, rows: range) -> Markup:
    texts = []
    for column in columns:
        for hex_ in _hexes(board, column, rows):
            x, y = centre(board, hex_)
            texts.append(_TEXT.format(x, y - 9.7, hex_.name[-4:]))
    return group("numbers", texts)


def _parts_in_view(board: Board, columns: range, rows: range) -> Iterator[tuple[GreenBoard, range, range]]:
    """Yield each board of a map made of several, with those of its columns and rows that are in view.

    A board with only one column or row in view, such as the edge that it shares with the next, is left out.
    """
    for green in board.layout:
        across = range(max(columns.start, green.columns.start), min(columns.stop, green.columns.stop))
        down = range(max(rows.start, green.rows.start), min(rows.stop, green.rows.stop))
        if len(across) > 1 and len(down) > 1:
            yield green, across, down


def edge_numbers(board: Board, columns: range, rows: range) -> Markup:
    """Return the SVG for the column numbers in the top margin and the row numbers in the left one.

    They are those of the boards that touch the margin. A seam is numbered by the board before it.
    """
    across = {} if board.layout else {column: column for column in columns}
    down = {} if board.layout else {row: row for row in rows}
    for green, its_columns, its_rows in _parts_in_view(board, columns, rows):
        for column in its_columns:
            if number := green.number_at(column, green.rows[0]):
                across.setdefault(column, number[0])
        for row in its_rows:
            if number := green.number_at(green.columns[0], row):
                down.setdefault(row, number[1])
    labels = [(column * COLUMN, (2 * rows[0] - 1) * HALF_ROW - 6, each) for column, each in across.items()]
    labels += [(columns[0] * COLUMN - RADIUS - 13, 2 * row * HALF_ROW + 5, each) for row, each in down.items()]
    return group("edge", (_TEXT.format(x, y, f"{number:02}") for x, y, number in labels))


def seams(board: Board) -> Markup:
    lines = []
    for green in board.layout:
        west, north = green.columns[0] * COLUMN, 2 * green.rows[0] * HALF_ROW
        if green.across:
            lines.append(f"M{west:.0f},{north:.0f}V{2 * green.rows[-1] * HALF_ROW:.0f}")
        if green.down:
            lines.append(f"M{west:.0f},{north:.0f}H{green.columns[-1] * COLUMN:.0f}")
    return path("seam", "".join(lines))
