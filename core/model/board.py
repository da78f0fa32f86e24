"""Hex geometry. A hex is its four-digit number, column then row."""

from collections.abc import Iterator
from functools import lru_cache

from fizzle.core.model.base import Frozen

Hex = str

# In (column, half-row) space, where every neighbour is a whole step away.
_STEPS = ((-1, -1), (-1, 1), (0, -2), (0, 2), (1, -1), (1, 1))


def hex_at(column: int, row: int) -> Hex:
    return f"{column:02}{row:02}"


def column_and_row(hex_: Hex) -> tuple[int, int]:
    return divmod(int(hex_), 100)


class Board(Frozen, frozen=True):
    name: str
    columns: int
    rows: int
    odd_lower: bool
    lower_are_short: bool = False

    def is_lower(self, column: int) -> bool:
        return bool(column % 2) == self.odd_lower

    def rows_in(self, column: int) -> int:
        return self.rows - 1 if self.lower_are_short and self.is_lower(column) else self.rows

    def holds(self, column: int, row: int) -> bool:
        return 1 <= column <= self.columns and 1 <= row <= self.rows_in(column)

    def __contains__(self, hex_: Hex) -> bool:
        return self.holds(*column_and_row(hex_))

    def centre(self, hex_: Hex) -> tuple[int, int]:
        """The column, and the height in half rows."""
        column, row = column_and_row(hex_)
        return column, 2 * row + self.is_lower(column)

    def distance(self, start: Hex, end: Hex) -> int:
        (x1, y1), (x2, y2) = self.centre(start), self.centre(end)
        across = abs(x1 - x2)
        return across + max(0, (abs(y1 - y2) - across) // 2)

    def neighbours(self, hex_: Hex) -> Iterator[Hex]:
        x, y = self.centre(hex_)
        for across, down in _STEPS:
            column, row = x + across, (y + down) // 2
            if self.holds(column, row):
                yield hex_at(column, row)


@lru_cache(maxsize=4096)
def straight_line(board: Board, start: Hex, end: Hex) -> tuple[Hex, ...]:
    """The hexes after `start`, up to and including `end`."""
    (x1, y1), (x2, y2) = board.centre(start), board.centre(end)

    def preference(hex_: Hex) -> tuple[int, int, Hex]:
        x, y = board.centre(hex_)
        # A cross product ranks distances from the line in whole numbers, so ties are exact.
        return board.distance(hex_, end), abs((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)), hex_

    line = [start]
    while line[-1] != end:
        line.append(min(board.neighbours(line[-1]), key=preference))
    return tuple(line[1:])


PRINTED_MAPS = {
    "ogre": Board("ogre", columns=15, rows=22, odd_lower=True),
    "gev": Board("gev", columns=23, rows=23, odd_lower=False, lower_are_short=True),
}
