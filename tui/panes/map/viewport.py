"""Which columns and rows of the map are in view."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fizzle.core.model.board import Board
from fizzle.core.model.hexes import Hex
from fizzle.tui.panes.base.list_pane import scrolled_to

MARGIN = 3


class Scale(NamedTuple):
    """The characters that a hex takes, and those that the edge of the drawing adds."""

    across: int
    down: int
    extra: int


CLOSE, WHOLE = Scale(4, 2, 1), Scale(2, 1, 0)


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

    def hex_under(self, x: int, y: int) -> Hex | None:
        """Return the hex that is drawn at a point of the pane. `y` counts from the row of column numbers."""
        column = self.columns.start + (x - MARGIN) // self.scale.across
        if self.scale is CLOSE and self.board.is_lower(column):
            y -= 1
        row = self.rows.start + (y - 1) // self.scale.down
        if column in self.columns and row in self.rows and self.board.holds(column, row):
            return self.board.hex_at(column, row)
        return None


def viewport(
    board: Board, scale: Scale, size: tuple[int, int], wanted: Sequence[Hex], last: Viewport | None
) -> Viewport:
    """Return a viewport that shows the wanted hexes, moved as little as possible. Later hexes matter more."""
    width = max(1, min(board.columns, (size[0] - MARGIN - scale.extra) // scale.across))
    height = max(1, min(board.rows, (size[1] - 1 - scale.extra) // scale.down))
    left, top, room = 0, 0, 2
    if last:
        left, top = last.columns.start - 1, last.rows.start - 1
    elif len(wanted) == 1:
        room = 6
    # Each hex is given room around it if there is any, and is at least in view.
    for margin in (room, 0):
        for hex_ in wanted:
            left = scrolled_to(left, hex_.column - 1, width, board.columns, margin)
            top = scrolled_to(top, hex_.row - 1, height, board.rows, margin)
    return Viewport(board, scale, range(left + 1, left + width + 1), range(top + 1, top + height + 1))
