"""The numbers above and beside the hexes, and the names of joined boards."""

from itertools import groupby

from fizzle.core.model.geometry.hexes import Hex
from fizzle.tui.drawing.rows import Row, Span
from fizzle.tui.panes.map.boards import Numbering
from fizzle.tui.panes.map.symbols import SEAM_DOWN
from fizzle.tui.panes.map.viewport import CLOSE, MARGIN, Viewport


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
