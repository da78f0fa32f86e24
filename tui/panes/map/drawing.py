r"""Drawing the part of the map that is in view. Close up, each hex is two rows, and shares its sides:

/bHV\___/
\_♣=/ ● \
"""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from fizzle.core.model.hexes import Hex
from fizzle.tui.drawing.rows import Row, Span, width_of
from fizzle.tui.panes.map.symbols import EARLY, FLIGHT, MISSILE, TAG, TARGET, Cell, Symbol, in_two_letters
from fizzle.tui.panes.map.viewport import CLOSE, MARGIN, Viewport

_PITCH = CLOSE.across
_GRID = "border"


def draw_hexes(view: Viewport, cells: dict[Hex, Cell], cursor: Hex | None) -> list[Row]:
    if view.scale is CLOSE:
        return _close_up(view, cells, cursor)
    return _overview(view, cells, cursor)


def _overview(view: Viewport, cells: dict[Hex, Cell], cursor: Hex | None) -> list[Row]:
    """Draw the map at two characters a hex. An empty hex has a high or low dot, to show the columns' stagger."""
    numbers = "".join(f"{column:02}  " for column in view.columns[::2])
    rows = [[Span(" " * MARGIN + numbers, "quiet")]]
    for row in view.rows:
        letters: list[tuple[str, str]] = []
        for column in view.columns:
            hex_, pair = view.board.hex_at(column, row), [("  ", "")]
            if hex_ in cells:
                pair = _pair(cells[hex_], view.board.is_lower(column))
            if hex_ == cursor:
                pair = [(text, "banner") for text, _ in pair]
            letters += pair
        rows.append([_number(row, has_cursor=cursor is not None and cursor.row == row), Span(" "), *_joined(letters)])
    return rows


def _pair(cell: Cell, is_lower: bool) -> list[tuple[str, str]]:
    """Return the two characters that stand for a hex in the overview, with their styles."""
    ground = cell.terrain or cell.road or Symbol("." if is_lower else "·", "", _GRID)
    is_on_route = cell.mark in (FLIGHT, EARLY, TARGET, MISSILE)
    if cell.tag:
        # The columns' tags differ in colour, so that neighbours do not run together.
        return [(cell.tag[:2], f"{TAG.style} {'good' if is_lower else ''}"), (" " * (2 - len(cell.tag)), "")]
    if cell.units:
        style = f"{cell.units.style} {cell.tint} {'marked' if cell.edges else ''}"
        name = in_two_letters(cell.units)
        if cell.mark and is_on_route:
            return [(cell.mark.text, f"{cell.mark.style} {cell.tint}"), (name[1], style)]
        return [(name, style)]
    first, second = ground, None
    if cell.mark:
        first, second = cell.mark, cell.terrain
    elif cell.terrain:
        second = cell.road
    return [(each.text, f"{each.style} {cell.tint}") for each in (first, second or Symbol(" ", "", _GRID))]


def _close_up(view: Viewport, cells: dict[Hex, Cell], cursor: Hex | None) -> list[Row]:
    width, height = len(view.columns) * _PITCH + 1, len(view.rows) * 2 + 1
    canvas = [[(" ", _GRID)] * width for _ in range(height)]

    def write(x: int, y: int, text: str, style: str) -> None:
        canvas[y][x : x + len(text)] = [(letter, style) for letter in text]

    def corner_of(hex_: Hex) -> tuple[int, int]:
        column, row = (hex_.column, hex_.row)
        return (column - view.columns.start) * _PITCH, (row - view.rows.start) * 2 + view.board.is_lower(column)

    for hex_, cell in cells.items():
        x, y = corner_of(hex_)
        if y == 1:
            write(x + 1, 0, "___", _GRID)
        write(x, y, "/   \\", _GRID)
        write(x, y + 1, "\\___/", _GRID)
        if any(cell):
            tint = cell.tint
            write(x + 1, y, "   ", f"{_GRID} {tint}")
            write(x + 1, y + 1, "___", f"{_GRID} {tint}")
            mark_at = (1, 1) if cell.units else (2, 0)
            for symbol, (across, down) in zip(cell[:4], ((1, 0), mark_at, (2, 1), (3, 1)), strict=False):
                if symbol:
                    write(x + across, y + down, symbol.text, f"{symbol.style} {tint}")
        if cell.tag:
            write(x + 1, y + 1, cell.tag[:3], TAG.style)
    # Sides are shared, so marks on them go on last, and the cursor's last of all.
    for hex_ in sorted((hex_ for hex_, cell in cells.items() if cell.edges), key=lambda hex_: hex_ == cursor):
        x, y = corner_of(hex_)
        edges = cells[hex_].edges
        if edges:
            for down in (0, 1) if hex_ == cursor else (0,):
                write(x, y + down, edges.text[0], edges.style)
                write(x + _PITCH, y + down, edges.text[1], edges.style)
    return _with_numbers(view, [_joined(letters) for letters in canvas], cursor)


def _joined(letters: list[tuple[str, str]]) -> Row:
    """Join neighbouring letters of the same style into spans."""
    runs = (list(run) for _, run in groupby(letters, key=itemgetter(1)))
    return [Span("".join(map(itemgetter(0), run)), run[0][1]) for run in runs]


def _number(value: int, *, has_cursor: bool) -> Span:
    if has_cursor:
        return Span(f"{value:02}", "banner")
    return Span(f"{value:02}", "quiet")


def _with_numbers(view: Viewport, drawn: list[Row], cursor: Hex | None) -> list[Row]:
    """Add the columns' numbers above a close-up, and the rows' numbers to its left."""
    top = [Span(" " * (MARGIN - 1))]
    for column in view.columns:
        top += [Span("  "), _number(column, has_cursor=cursor is not None and cursor.column == column)]
    numbered = [top]
    for y, spans in enumerate(drawn):
        margin, row = [Span(" " * MARGIN)], view.rows.start + y // 2
        if y % 2:  # A row's number stands where its high and low hexes overlap.
            margin = [_number(row, has_cursor=cursor is not None and cursor.row == row), Span(" ")]
        numbered.append(margin + spans)
    return numbered


def draw_legend(symbols: Sequence[Symbol], width: int) -> list[Row]:
    rows: list[Row] = [[]]
    for symbol in symbols:
        entry = [Span(symbol.text, symbol.style), Span(f" {symbol.meaning}  ", "quiet")]
        if width_of(rows[-1] + entry) - 2 > width:
            rows.append([])
        rows[-1] += entry
    return rows
