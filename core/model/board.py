"""The map's shape: which hexes it has, how far apart they are, and the straight line between two."""

from collections.abc import Iterator

from fizzle.core.model.base import Frozen
from fizzle.core.model.hexes import Hex, numbered_hex

# In (column, half-row) space, where every neighbour is a whole step away. The lowest hex number comes first.
_STEPS = ((-1, -1), (-1, 1), (0, -2), (0, 2), (1, -1), (1, 1))


def _steps_apart(across: int, down: int) -> int:
    """Return the distance in hexes between two centres that are so many columns and half rows apart."""
    return max(abs(across), (abs(across) + abs(down)) // 2)


class Board(Frozen, frozen=True):
    """The shape of a hex map: its size, and which of its columns sit half a hex lower."""

    name: str
    columns: int
    rows: int
    odd_lower: bool
    lower_are_short: bool = False

    def is_lower(self, column: int) -> bool:
        """Whether this column sits half a hex lower than its neighbours."""
        return bool(column % 2) == self.odd_lower

    def rows_in(self, column: int) -> int:
        if self.lower_are_short and self.is_lower(column):
            return self.rows - 1
        return self.rows

    def holds(self, column: int, row: int) -> bool:
        """Whether the map has a hex at this column and row."""
        return 1 <= column <= self.columns and 1 <= row <= self.rows_in(column)

    def __contains__(self, hex_: Hex) -> bool:
        return self.holds(hex_.column, hex_.row)

    def hex_at(self, column: int, row: int) -> Hex:
        """Return the hex in that position, under the name that is printed on it."""
        return numbered_hex(column, row)

    def centre(self, hex_: Hex) -> tuple[int, int]:
        """Return a hex's centre as its column and its distance down the map in half rows."""
        return hex_.column, 2 * hex_.row + (hex_.column % 2 == self.odd_lower)

    def distance(self, start: Hex, end: Hex) -> int:
        x1, y1 = self.centre(start)
        x2, y2 = self.centre(end)
        return _steps_apart(x2 - x1, y2 - y1)

    def neighbours(self, hex_: Hex) -> Iterator[Hex]:
        x, y = self.centre(hex_)
        for across, down in _STEPS:
            column = x + across
            row = (y + down) // 2
            if self.holds(column, row):
                yield self.hex_at(column, row)


def straight_line(board: Board, start: Hex, end: Hex) -> tuple[Hex, ...]:
    """Return the hexes on the straight path from `start` to `end`, with `end` but without `start`."""
    return tuple(walk_straight(board, start, end))


def walk_straight(board: Board, start: Hex, end: Hex) -> Iterator[Hex]:
    """Yield the hexes on the straight path from `start` to `end`, with `end` but without `start`.

    Each step takes the hex whose centre is nearer to the line. A tie goes to the lower number.
    """
    x, y = board.centre(start)
    end_x, end_y = board.centre(end)
    across = end_x - x
    down = end_y - y
    length = _steps_apart(across, down)
    # Two directions lead nearer, or one along a row of hexes. A cross product measures in whole numbers how far each
    # strays from the line, so ties are exact.
    ways = [(dx, dy, across * dy - down * dx) for dx, dy in _STEPS if _steps_apart(across - dx, down - dy) < length]
    strayed = 0
    for _ in range(length):
        way = ways[0]
        other = ways[-1]
        if abs(strayed + other[2]) < abs(strayed + way[2]):
            way, other = other, way
        if not board.holds(x + way[0], (y + way[1]) // 2):
            way = other
        dx, dy, stray = way
        x += dx
        y += dy
        strayed += stray
        yield board.hex_at(x, y // 2)


PRINTED_MAPS = {
    "ogre": Board("ogre", columns=15, rows=22, odd_lower=True),
    "gev": Board("gev", columns=23, rows=23, odd_lower=False, lower_are_short=True),
}
