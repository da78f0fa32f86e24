r"""Drawing the part of the map that is in view. Each hex is two rows, and shares its sides:

/bHV\___/
\_♣=/ ● \
"""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len

from fizzle.core.model.board import Board, Hex, column_and_row, hex_at
from fizzle.tui.panes.map.symbols import Cell, Symbol
from fizzle.tui.rows import Row, Span

_PITCH = 4
_MARGIN = 3
_GRID = "line"


class Viewport:
    """Which columns and rows are in view."""

    def __init__(self, board: Board, width: int, height: int, corner: tuple[int, int]) -> None:
        self.board = board
        self.column_count = max(1, min(board.columns, (width - _MARGIN - 1) // _PITCH))
        self.row_count = max(1, min(board.rows, (height - 2) // 2))
        self.corner = corner

    @property
    def columns(self) -> range:
        return range(self.corner[0], self.corner[0] + self.column_count)

    @property
    def rows(self) -> range:
        return range(self.corner[1], self.corner[1] + self.row_count)

    def hexes(self) -> list[Hex]:
        return [hex_at(column, row) for column in self.columns for row in self.rows if self.board.holds(column, row)]


def draw_hexes(view: Viewport, cells: dict[Hex, Cell], cursor: Hex | None) -> list[Row]:
    width, height = view.column_count * _PITCH + 1, view.row_count * 2 + 1
    canvas = [[(" ", _GRID)] * width for _ in range(height)]

    def write(x: int, y: int, text: str, style: str) -> None:
        canvas[y][x : x + len(text)] = [(letter, style) for letter in text]

    def corner_of(hex_: Hex) -> tuple[int, int]:
        column, row = column_and_row(hex_)
        return (column - view.corner[0]) * _PITCH, (row - view.corner[1]) * 2 + view.board.is_lower(column)

    for hex_, cell in cells.items():
        x, y = corner_of(hex_)
        if y == 1:
            write(x + 1, 0, "___", _GRID)
        write(x, y, "/   \\", _GRID)
        write(x, y + 1, "\\___/", _GRID)
        if any(cell):
            tint = cell.terrain.style if cell.terrain else ""
            write(x + 1, y, "   ", f"{_GRID} {tint}")
            write(x + 1, y + 1, "___", f"{_GRID} {tint}")
            mark_at = (1, 1) if cell.units else (2, 0)
            for symbol, (across, down) in zip(cell, ((1, 0), mark_at, (2, 1), (3, 1)), strict=False):
                if symbol:
                    write(x + across, y + down, symbol.text, f"{symbol.style} {tint}")
    # Sides are shared, so marks on them go on last, and the cursor's last of all.
    for hex_ in sorted((hex_ for hex_, cell in cells.items() if cell.edges), key=lambda hex_: hex_ == cursor):
        x, y = corner_of(hex_)
        if edges := cells[hex_].edges:
            for down in (0, 1) if hex_ == cursor else (0,):
                write(x, y + down, edges.text[0], edges.style)
                write(x + _PITCH, y + down, edges.text[1], edges.style)
    return _with_numbers(view, [_joined(line) for line in canvas], cursor)


def _joined(line: list[tuple[str, str]]) -> Row:
    runs = (list(run) for _, run in groupby(line, key=itemgetter(1)))
    return [Span("".join(map(itemgetter(0), run)), run[0][1]) for run in runs]


def _with_numbers(view: Viewport, lines: list[Row], cursor: Hex | None) -> list[Row]:
    at_column, at_row = column_and_row(cursor) if cursor else (0, 0)

    def number(value: int, current: int) -> Span:
        return Span(f"{value:02}", "banner" if value == current else "quiet")

    top = [Span(" " * (_MARGIN - 1))]
    for column in view.columns:
        top += [Span("  "), number(column, at_column)]
    # A row's number stands on the line that its high and low hexes share.
    margins = [
        [number(view.corner[1] + y // 2, at_row), Span(" ")] if y % 2 else [Span(" " * _MARGIN)]
        for y in range(len(lines))
    ]
    return [top, *(margin + line for margin, line in zip(margins, lines, strict=True))]


def draw_legend(symbols: Sequence[Symbol], width: int) -> list[Row]:
    rows: list[Row] = [[]]
    used = 0
    for symbol in symbols:
        size = cell_len(symbol.text) + cell_len(symbol.meaning) + 1
        if used and used + size > width:
            rows.append([])
            used = 0
        rows[-1] += [Span(symbol.text, symbol.style), Span(f" {symbol.meaning}  ", "quiet")]
        used += size + 2
    return rows
