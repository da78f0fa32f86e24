r"""Drawing the part of the map that is in view. Close up, each hex is two rows, and shares its sides:

/bHV\___/
\_♣=/ ● \
"""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from fizzle.core.model.geometry.hexes import Hex
from fizzle.tui.drawing.rows import Row, Span, width_of
from fizzle.tui.panes.map.boards import Numbering
from fizzle.tui.panes.map.small_hexes import GRID, Letters, far_rows, staggered_rows
from fizzle.tui.panes.map.symbols import SEAM_ACROSS, SEAM_DOWN, Cell, Symbol
from fizzle.tui.panes.map.viewport import CLOSE, MARGIN, Viewport

_PITCH = CLOSE.across


def draw_hexes(view: Viewport, cells: dict[Hex, Cell], numbering: Numbering, cursor: Hex | None) -> list[Row]:
    if view.scale is CLOSE:
        rows = _close_up(view, cells, cursor)
    elif view.scale.down == 2:
        rows = staggered_rows(view, cells, cursor)
    else:
        rows = far_rows(view, cells, cursor)
    return with_axes(view, [_joined(letters) for letters in rows], numbering, cursor)


def _close_up(view: Viewport, cells: dict[Hex, Cell], cursor: Hex | None) -> list[Letters]:
    """Draw each hex on two rows. Neighbours share their sides, so all are written on one canvas."""
    width, height = len(view.columns) * _PITCH + 1, len(view.rows) * 2 + 1
    canvas = [[(" ", GRID)] * width for _ in range(height)]

    def write(x: int, y: int, text: str, style: str) -> None:
        canvas[y][x : x + len(text)] = [(letter, style) for letter in text]

    def corner_of(hex_: Hex) -> tuple[int, int]:
        column, row = (hex_.column, hex_.row)
        return (column - view.columns.start) * _PITCH, (row - view.rows.start) * 2 + view.board.is_lower(column)

    for hex_, cell in cells.items():
        x, y = corner_of(hex_)
        if y == 1:
            write(x + 1, 0, "___", GRID)
        write(x, y, "/   \\", GRID)
        write(x, y + 1, "\\___/", GRID)
        if any(cell):
            tint = cell.tint
            write(x + 1, y, "   ", f"{GRID} {tint}")
            write(x + 1, y + 1, "___", f"{GRID} {tint}")
            if cell.seam:
                write(x + 2, y, cell.seam.text, f"{cell.seam.style} {tint}")
            if cell.footing == SEAM_ACROSS:
                write(x + 1, y + 1, SEAM_ACROSS.text * 3, f"{SEAM_ACROSS.style} {tint}")
            mark_at = (1, 1) if cell.units else (2, 0)
            for symbol, (across, down) in zip(cell[:4], ((1, 0), mark_at, (2, 1), (3, 1)), strict=False):
                if symbol:
                    write(x + across, y + down, symbol.text, f"{symbol.style} {tint}")
        if cell.units and cell.units.last_style:
            write(x + 3, y, cell.units.text[-1], f"{cell.units.last_style} {cell.tint}")
        if cell.worth:
            write(x + 1, y + 1, cell.worth.text, f"{cell.worth.style} {cell.tint}")
    # Sides are shared, so marks on them go on last, and the cursor's last of all.
    for hex_ in sorted((hex_ for hex_, cell in cells.items() if cell.edges), key=lambda hex_: hex_ == cursor):
        x, y = corner_of(hex_)
        edges = cells[hex_].edges
        if edges:
            for down in (0, 1) if hex_ == cursor else (0,):
                write(x, y + down, edges.text[0], edges.style)
                write(x + _PITCH, y + down, edges.text[1], edges.style)
    return canvas


def _joined(letters: Letters) -> Row:
    runs = (list(run) for _, run in groupby(letters, key=itemgetter(1)))
    return [Span("".join(map(itemgetter(0), run)), run[0][1]) for run in runs]


def draw_legend(symbols: Sequence[Symbol], width: int) -> list[Row]:
    rows: list[Row] = [[]]
    for symbol in symbols:
        entry = [Span(symbol.text, symbol.style), Span(f" {symbol.meaning}  ", "quiet")]
        if width_of(rows[-1] + entry) - 2 > width:
            rows.append([])
        rows[-1] += entry
    return rows


def with_axes(view: Viewport, drawn: list[Row], numbering: Numbering, cursor: Hex | None) -> list[Row]:
    rows = _column_numbers(view, numbering, cursor)
    if view.board.layout:
        rows.insert(0, _board_names(view, numbering))
    for y, spans in enumerate(drawn):
        row = [_row_number(view, y, view.columns[0], numbering, cursor), Span(" "), *spans]
        if view.board.is_joined:  # The board on the right may lie the other way up.
            row += [Span(" "), _row_number(view, y, view.columns[-1], numbering, cursor)]
        rows.append(row)
    return rows


def _board_names(view: Viewport, numbering: Numbering) -> Row:
    row = [Span(" " * (MARGIN + view.scale.extra))]
    for green, columns in groupby(view.columns, key=numbering.board_of_column):
        width = len(list(columns)) * view.scale.across
        style = SEAM_DOWN.style
        if green == numbering.home:
            style += " strong"
        assert green  # The boards fill a rectangle.
        names = [f" {numbering.heading(green)} ", f" {green} ", green.name]
        name = next((name for name in names if len(name) <= width - 2), "")
        row.append(Span(f"┌{name:─^{width - 2}}┐", style))
    return row


def _column_numbers(view: Viewport, numbering: Numbering, cursor: Hex | None) -> list[Row]:
    """Number every column. Where two digits would leave no gap, the lower columns' numbers go on a second row."""
    scale = view.scale
    rows = [[Span(" " * (MARGIN + scale.extra))] for _ in range(scale.heading)]
    for column in view.columns:
        own_row = rows[-view.board.is_lower(column)]
        number = _number(numbering.column(column), has_cursor=cursor is not None and cursor.column == column)
        for row in rows:
            if row is own_row:
                row += [number, Span(" " * (scale.across - 2))]
            else:
                row.append(Span(" " * scale.across))
    return rows


def _row_number(view: Viewport, y: int, beside: int, numbering: Numbering, cursor: Hex | None) -> Span:
    row, half = divmod(y, view.scale.down)
    row += view.rows.start
    has_cursor = cursor is not None and cursor.row == row
    is_cursor_lower = cursor is not None and view.board.is_lower(cursor.column)
    if row not in view.rows:
        return _number(None)
    if view.scale.down == 1:
        return _number(numbering.row(row, beside, is_lower=has_cursor and is_cursor_lower), has_cursor=has_cursor)
    # On a turned board, and at a seam, a row's high and low hexes have different numbers.
    if view.board.layout:
        return _number(
            numbering.row(row, beside, is_lower=bool(half)), has_cursor=has_cursor and half == is_cursor_lower
        )
    # Close up, the number stands where a row's high and low hexes overlap.
    if half == (view.scale is CLOSE):
        return _number(row, has_cursor=has_cursor)
    return _number(None)


def _number(value: int | None, *, has_cursor: bool = False) -> Span:
    if value is None:
        return Span("  ")
    if has_cursor:
        return Span(f"{value:02}", "banner")
    return Span(f"{value:02}", "quiet")
