"""How close the map is shown, and which of its columns and rows are in view."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from fizzle.core.model.geometry.board import Board
from fizzle.core.model.geometry.hexes import Hex
from fizzle.tui.panes.base.list_pane import scrolled_to

MARGIN = 3
_ROOM = 2


class Scale(NamedTuple):
    """How large the map is drawn: each hex is `across` characters wide and `down` rows high.

    The outline adds `extra` to the whole drawing's width and height, and the column numbers take `heading` rows.
    """

    across: int
    down: int
    extra: int = 0
    heading: int = 1


CLOSE = Scale(4, 2, extra=1)
WHOLE, WHOLE_NARROW = Scale(3, 2), Scale(2, 2, heading=2)
"""The board with its columns staggered, and no outlines."""
FAR, FAR_NARROW = Scale(3, 1), Scale(2, 1, heading=2)
"""One row of text for each row of hexes, for what will not fit otherwise."""

Zoom = Literal["hexes", "board", "overview"]
ZOOMS: tuple[Zoom, ...] = ("hexes", "board", "overview")


def scale_for(zoom: Zoom, board: Board, width: int) -> Scale:
    """Return a zoom's scale. Hexes are narrowed if the wider ones would leave some columns out."""
    if zoom == "hexes":
        return CLOSE
    wide, narrow = WHOLE, WHOLE_NARROW
    if zoom == "overview":
        wide, narrow = FAR, FAR_NARROW
    if MARGIN + board.columns * wide.across <= width:
        return wide
    return narrow


class Viewport(NamedTuple):
    board: Board
    scale: Scale
    columns: range
    rows: range

    def hexes(self) -> list[Hex]:
        return [
            self.board.hex_at(column, row)
            for column in self.columns
            for row in self.rows
            if self.board.holds(column, row)
        ]

    def shows(self, hexes: Iterable[Hex]) -> bool:
        return all(hex_.column in self.columns and hex_.row in self.rows for hex_ in hexes)

    @property
    def is_whole(self) -> bool:
        return (len(self.columns), len(self.rows)) == (self.board.columns, self.board.rows)

    def position_under(self, x: int, y: int) -> tuple[int, int]:
        """Return the column and row at a point of the pane, which may be out of view or off the map."""
        column = self.columns.start + (x - MARGIN) // self.scale.across
        y -= self.heading
        if self.scale.down == 2 and self.board.is_lower(column):
            y -= 1
        return column, self.rows.start + y // self.scale.down

    def hex_under(self, x: int, y: int) -> Hex | None:
        column, row = self.position_under(x, y)
        if column in self.columns and row in self.rows and self.board.holds(column, row):
            return self.board.hex_at(column, row)
        return None

    def hex_towards(self, x: int, y: int) -> Hex:
        """Return the hex under a point, or for a point past the edge the next hex out of view on that side."""
        column, row = self.position_under(x, y)
        column = max(self.columns.start - 1, min(column, self.columns.stop))
        return nearest_hex(self.board, column, max(self.rows.start - 1, min(row, self.rows.stop)))

    def around(self, hex_: Hex) -> "Viewport":
        """Return a view of the same size with this hex as near to its middle as the map's edges allow."""
        columns = _centred(hex_.column, len(self.columns), self.board.columns)
        return Viewport(self.board, self.scale, columns, _centred(hex_.row, len(self.rows), self.board.rows))

    @property
    def heading(self) -> int:
        return _heading(self.board, self.scale)


def _centred(middle: int, length: int, last: int) -> range:
    first = max(1, min(middle - length // 2, last - length + 1))
    return range(first, first + length)


def _heading(board: Board, scale: Scale) -> int:
    if board.layout:  # A row for the boards' names.
        return scale.heading + 1
    return scale.heading


def nearest_hex(board: Board, column: int, row: int) -> Hex:
    column = max(1, min(column, board.columns))
    return board.hex_at(column, max(1, min(row, board.rows_in(column))))


def viewport(
    board: Board, scale: Scale, size: tuple[int, int], wanted: Sequence[Hex], last: Viewport | None, room: int
) -> Viewport:
    """Return the part of the map that fits in `size` characters, moved from `last` just enough to show `wanted`.

    Each wanted hex gets a margin of `room` hexes where possible. If they do not all fit, later ones win.
    """
    margins = MARGIN
    if board.is_joined:
        margins += MARGIN
    width = max(1, min(board.columns, (size[0] - margins - scale.extra) // scale.across))
    height = max(1, min(board.rows, (size[1] - _heading(board, scale) - scale.extra) // scale.down))
    left, top = 0, 0
    if last:
        left, top = last.columns.start - 1, last.rows.start - 1
    elif len(wanted) == 1:
        room = 6
    # Each hex is given `room` around it if there is any, and is at least in view.
    for margin in (room, 0):
        for hex_ in wanted:
            left = scrolled_to(left, hex_.column - 1, width, board.columns, margin)
            top = scrolled_to(top, hex_.row - 1, height, board.rows, margin)
    return Viewport(board, scale, range(left + 1, left + width + 1), range(top + 1, top + height + 1))


class Framing:
    def __init__(self) -> None:
        self.view: Viewport | None = None
        self.asked: Zoom | None = None
        """The zoom that the referee has asked for, if any."""
        self.holds_still = False
        """Whether the view moves only when it must, so that it does not slide from under the mouse."""
        self._shown = ZOOMS[0]

    def next_zoom(self) -> None:
        self.asked = self._shown = ZOOMS[(ZOOMS.index(self._shown) + 1) % len(ZOOMS)]

    def fit(self, board: Board, size: tuple[int, int], wanted: Sequence[Hex], *, prefers_close: bool) -> None:
        """Set `view` to show the wanted hexes, at the zoom that was asked for or else the closest that holds them.

        The close-up is chosen unasked only with `prefers_close`, or if it shows the whole map.
        """
        room = _ROOM
        if self.holds_still:
            room = 0
        views = {
            zoom: viewport(board, scale_for(zoom, board, size[0]), size, wanted, self.view, room) for zoom in ZOOMS
        }
        if self.asked:
            self._shown = self.asked
        elif views["hexes"].is_whole or (prefers_close and views["hexes"].shows(wanted)):
            self._shown = "hexes"
        elif views["board"].shows(wanted):
            self._shown = "board"
        else:
            self._shown = "overview"
        self.view = views[self._shown]
