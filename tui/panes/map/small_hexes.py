"""Drawing hexes without outlines, so that more of the board fits. A hex is two or three characters wide.

Staggered, each is two rows high, and every other column starts a row lower, as on the printed board:

 ♣    ===    bHV
   ===    =■= ♣
"""

from fizzle.core.model.geometry.hexes import Hex
from fizzle.tui.panes.map.symbols import (
    EARLY,
    FLIGHT,
    MISSILE,
    SEAM_ACROSS,
    SEAM_CORNER,
    TARGET,
    Cell,
    Symbol,
    in_two_letters,
)
from fizzle.tui.panes.map.viewport import Viewport

GRID = "border"
Letters = list[tuple[str, str]]
"""A row of characters, each with its style."""

_BLANK = Symbol(" ", "", GRID)
_ROAD_SOUTH = Symbol("║", "road")
_EMPTY = Symbol("·", "", "quiet")
_EMPTY_AND_LOWER = Symbol(".", "", "quiet")


def staggered_rows(view: Viewport, cells: dict[Hex, Cell], cursor: Hex | None) -> list[Letters]:
    """Draw the hexes in view, without outlines and two rows high, with every other column a row lower.

    A hex's upper row has its units, or else its mark or ground, and its lower row has whatever those hide.
    """
    width = view.scale.across
    canvas = [[(" ", GRID)] * (len(view.columns) * width) for _ in range(len(view.rows) * 2 + 1)]
    for hex_, cell in cells.items():
        x = (hex_.column - view.columns.start) * width
        y = (hex_.row - view.rows.start) * 2 + view.board.is_lower(hex_.column)
        upper, lower = _ground(cell, width, _EMPTY), _plain(cell.footing or _BLANK, width, cell.tint)
        if cell.road and _has_road_to_south(view, cells, hex_):
            lower = _plain(_ROAD_SOUTH, width, cell.tint)
        if cell.units or cell.mark:
            hidden = [cell.terrain, cell.road and cell.road._replace(style="quiet")]
            if cell.units:
                upper, hidden = _name(cell, width), [cell.mark, *hidden]
            else:
                upper = _spread([cell.mark], width, cell.tint)
            if any(hidden):
                lower = _spread(hidden, width, cell.tint)
        if cell.worth:
            lower = _worth(cell.worth, width, cell.tint)
        if hex_ == cursor:
            upper = _as_cursor(upper)
            lower = [(text.replace(" ", "▀"), f"{style} notable") for text, style in lower]
        canvas[y][x : x + width], canvas[y + 1][x : x + width] = upper, lower
    return canvas


def _worth(worth: Symbol, width: int, tint: str) -> Letters:
    """Draw what a strike on the hex is worth. With no room for the sign, only the style marks an estimate."""
    return [(letter, f"{worth.style} {tint}") for letter in worth.text[-width:].ljust(width)]


def _has_road_to_south(view: Viewport, cells: dict[Hex, Cell], hex_: Hex) -> bool:
    if hex_.row + 1 not in view.rows or not view.board.holds(hex_.column, hex_.row + 1):
        return False
    return cells[view.board.hex_at(hex_.column, hex_.row + 1)].road is not None


def far_rows(view: Viewport, cells: dict[Hex, Cell], cursor: Hex | None) -> list[Letters]:
    """Draw one row of text for each row of hexes. An empty hex has a high or low dot, to show the stagger."""
    width, rows = view.scale.across, []
    for row in view.rows:
        letters: Letters = []
        for column in view.columns:
            if not view.board.holds(column, row):
                letters += _spread([], width, "")
                continue
            hex_ = view.board.hex_at(column, row)
            is_crowded = False
            if column + 1 in view.columns and view.board.holds(column + 1, row):
                is_crowded = bool(cells[view.board.hex_at(column + 1, row)].units)
            drawn = _far_hex(cells[hex_], width, is_lower=view.board.is_lower(column), is_crowded=is_crowded)
            if hex_ == cursor:
                drawn = _as_cursor(drawn)
            letters += drawn
        rows.append(letters)
    return rows


def _far_hex(cell: Cell, width: int, *, is_lower: bool, is_crowded: bool) -> Letters:
    """Draw a hex on one row. If it `is_crowded` by a unit to the east, its own unit leaves a space before that."""
    if cell.units:
        side, letter = _name(cell, 2)
        if cell.mark in (FLIGHT, EARLY, TARGET, MISSILE):
            side = _spread([cell.mark], 1, cell.tint)[0]
        space = (" ", cell.tint)
        if width == 2 and is_crowded:
            return [letter, space]
        return [side, letter, space][:width]
    if cell.mark:
        return _spread([cell.mark, cell.terrain], width, cell.tint)
    if cell.worth:
        return _worth(cell.worth, width, cell.tint)
    if is_lower:
        return _ground(cell, width, _EMPTY_AND_LOWER)
    return _ground(cell, width, _EMPTY)


def _name(cell: Cell, width: int) -> Letters:
    assert cell.units
    name = in_two_letters(cell.units) if width == 2 else cell.units.text
    styles = [cell.units.style] * (width - 1) + [cell.units.last_style or cell.units.style]
    extra = f"{cell.tint} marked" if cell.edges else cell.tint
    return [(text, f"{style} {extra}") for text, style in zip(name.ljust(width), styles, strict=False)]


def _ground(cell: Cell, width: int, empty: Symbol) -> Letters:
    """Draw a hex's terrain, or else its seam or `empty`. A road runs beside the terrain, so that roads join up."""
    if cell.road:
        symbols = [cell.road, cell.terrain or cell.road, cell.road]
        return _spread([*symbols[-width:]], width, cell.tint)
    return _plain(cell.terrain or cell.seam or empty, width, cell.tint)


def _plain(symbol: Symbol, width: int, tint: str) -> Letters:
    """Draw one symbol in the middle. A seam from west to east runs on to both sides of it."""
    filler = " "
    if symbol in (SEAM_ACROSS, SEAM_CORNER):
        filler = SEAM_ACROSS.text
    return [(letter, f"{symbol.style} {tint}") for letter in f"{symbol.text:{filler}^{width}}"]


def _spread(symbols: list[Symbol | None], width: int, tint: str) -> Letters:
    shown = [symbol for symbol in symbols if symbol]
    if len(shown) == 1 and width == 3:
        shown.insert(0, _BLANK)
    return [(symbol.text, f"{symbol.style} {tint}") for symbol in (shown + [_BLANK] * width)[:width]]


def _as_cursor(letters: Letters) -> Letters:
    return [(text, "banner") for text, _ in letters]
