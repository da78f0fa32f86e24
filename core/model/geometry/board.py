"""The map's shape: which hexes it has, how far apart they are, and the straight line between two."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from fizzle.core.model.base import Frozen
from fizzle.core.model.geometry.green_boards import GreenBoard, printed_numbers
from fizzle.core.model.geometry.hexes import Hex, numbered_hex

# In (column, half-row) space, where every neighbour is a whole step away. The lowest hex number comes first.
_STEPS = ((-1, -1), (-1, 1), (0, -2), (0, 2), (1, -1), (1, 1))
_FIRST_PLAIN_HEX = re.compile(r"^((?:(?![0-9]{4}).)* |)([0-9]{4})\b")


def _steps_apart(across: int, down: int) -> int:
    """Return the distance in hexes between two centres that are so many columns and half rows apart."""
    return max(abs(across), (abs(across) + abs(down)) // 2)


class Board(Frozen, frozen=True, cache_hash=True):
    """A hex map: its size, which of its columns sit half a hex lower, and the green boards that name its hexes."""

    name: str
    columns: int
    rows: int
    odd_lower: bool
    lower_are_short: bool = False
    layout: tuple[GreenBoard, ...] = ()
    """The green boards, in the order of the `map` line. It is empty for `gev`, so read `green_boards`."""

    @property
    def green_boards(self) -> tuple[GreenBoard, ...]:
        """The boards such as G1 and S1 that make up the map, in the order of the `map` line. `gev` is G1 alone."""
        if self.name == "gev":
            return (GreenBoard("G1"),)
        return self.layout

    @property
    def is_joined(self) -> bool:
        return len(self.layout) > 1

    def green_board(self, name: str) -> GreenBoard | None:
        return next((green for green in self.green_boards if green.name == name.upper()), None)

    def boards_at(self, hex_: Hex) -> list[GreenBoard]:
        """Return the boards that have this hex: two on a seam and four at a corner. It is named after the first."""
        return [green for green in self.green_boards if green.number_at(hex_.column, hex_.row)]

    def printed_hex(self, green: GreenBoard, column: int, row: int) -> Hex | None:
        position = green.position_of(column, row)
        if position is None:
            return None
        return self.hex_at(*position)

    def hexes_of(self, green: GreenBoard) -> dict[str, Hex]:
        hexes = {numbered_hex(*number).name: self.printed_hex(green, *number) for number in printed_numbers()}
        return {number: hex_ for number, hex_ in hexes.items() if hex_}

    def is_lower(self, column: int) -> bool:
        """Whether this column sits half a hex lower than its neighbours."""
        return bool(column % 2) == self.odd_lower

    def rows_in(self, column: int) -> int:
        if self.lower_are_short and self.is_lower(column):
            return self.rows - 1
        return self.rows

    def holds(self, column: int, row: int) -> bool:
        return 1 <= column <= self.columns and 1 <= row <= self.rows_in(column)

    def __contains__(self, hex_: Hex) -> bool:
        return self.holds(hex_.column, hex_.row)

    def hex_at(self, column: int, row: int) -> Hex:
        if self.layout:
            return _hex_of_green_boards(self, column, row)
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


@lru_cache(maxsize=8192)  # The largest map has 7,877 hexes.
def _hex_of_green_boards(board: Board, column: int, row: int) -> Hex:
    for green in board.layout:
        number = green.number_at(column, row)
        if number:
            name = f"{number[0]:02}{number[1]:02}"
            if board.is_joined:
                name = f"{green.name}-{name}"
            return Hex(column, row, name)
    return numbered_hex(column, row)


def examples_for(board: Board | None, message: str) -> str:
    """Return the message with its example commands made valid for the map.

    On a map of several boards, the first hex of each example in backticks gets a board's name, as in `G1-0712`.
    """
    if not (board and board.is_joined):
        return message
    pieces = message.split("`")
    pieces[1::2] = (_FIRST_PLAIN_HEX.sub(rf"\1{board.layout[0].name}-\2", piece) for piece in pieces[1::2])
    return "`".join(pieces)


def map_of(layout: Sequence[GreenBoard]) -> Board:
    if list(layout) == [GreenBoard("G1")]:
        return PRINTED_MAPS["gev"]
    last = layout[-1]
    name = " / ".join(" ".join(str(green) for green in layout if green.down == down) for down in range(last.down + 1))
    return Board(name, last.columns[-1], last.rows[-1], odd_lower=False, lower_are_short=True, layout=tuple(layout))


def straight_line(board: Board, start: Hex, end: Hex) -> tuple[Hex, ...]:
    """Return the hexes on the straight path from `start` to `end`, with `end` but without `start`."""
    return tuple(walk_straight(board, start, end))


def walk_straight(board: Board, start: Hex, end: Hex) -> Iterator[Hex]:
    """Yield the hexes on the straight path from `start` to `end`, with `end` but without `start`.

    Each step takes the hex whose centre is nearer to the line. A tie goes to the west, and then to the north.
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
