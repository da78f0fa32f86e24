"""The numbers above and beside the hexes."""

from fizzle.core.model.hexes import Hex
from fizzle.tui.drawing.rows import Row, Span
from fizzle.tui.panes.map.viewport import CLOSE, MARGIN, Viewport


def with_axes(view: Viewport, drawn: list[Row], cursor: Hex | None) -> list[Row]:
    """Add the columns' numbers above the hexes, and the rows' numbers to their left."""
    rows = _column_numbers(view, cursor)
    for y, spans in enumerate(drawn):
        rows.append([_row_number(view, y, cursor), Span(" "), *spans])
    return rows


def _column_numbers(view: Viewport, cursor: Hex | None) -> list[Row]:
    """Number every column. Where two digits would leave no gap, the lower columns' numbers go on a second row."""
    scale = view.scale
    rows = [[Span(" " * (MARGIN + scale.extra))] for _ in range(scale.heading)]
    for column in view.columns:
        own_row = rows[-view.board.is_lower(column)]
        number = _number(column, has_cursor=cursor is not None and cursor.column == column)
        for row in rows:
            if row is own_row:
                row += [number, Span(" " * (scale.across - 2))]
            else:
                row.append(Span(" " * scale.across))
    return rows


def _row_number(view: Viewport, y: int, cursor: Hex | None) -> Span:
    row, half = divmod(y, view.scale.down)
    row += view.rows.start
    # Close up, the number stands where a row's high and low hexes overlap.
    if half != (view.scale is CLOSE):
        return Span("  ")
    return _number(row, has_cursor=cursor is not None and cursor.row == row)


def _number(value: int, *, has_cursor: bool) -> Span:
    if has_cursor:
        return Span(f"{value:02}", "banner")
    return Span(f"{value:02}", "quiet")
