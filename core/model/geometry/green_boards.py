"""The green boards of which a map is made: where each lies, and what is printed on its hexes."""

from collections.abc import Iterator

from fizzle.core.model.base import Frozen

SIDE = 23
"""A green board's columns, and the rows of its odd columns. Its even columns are one row short."""
PITCH = SIDE - 1
"""The columns or rows that each further board adds, since neighbours share a seam."""

Number = tuple[int, int]
"""The column and the row that are printed on a hex."""
Position = tuple[int, int]
"""A column and a row of the one large map."""


def _is_on_a_board(column: int, row: int) -> bool:
    return 1 <= column <= SIDE and 1 <= row <= PITCH + column % 2


def printed_numbers() -> Iterator[Number]:
    for column in range(1, SIDE + 1):
        for row in range(1, SIDE + 1):
            if _is_on_a_board(column, row):
                yield column, row


class GreenBoard(Frozen, frozen=True):
    """One printed map board, such as G1 or S1: where it lies among the others, and whether it is turned by 180°."""

    name: str
    across: int = 0
    """How many boards lie to its west."""
    down: int = 0
    """How many boards lie to its north."""
    turned: bool = False

    def __str__(self) -> str:
        if self.turned:
            return f"{self.name} turned"
        return self.name

    @property
    def columns(self) -> range:
        return range(self.across * PITCH + 1, self.across * PITCH + SIDE + 1)

    @property
    def rows(self) -> range:
        return range(self.down * PITCH + 1, self.down * PITCH + SIDE + 1)

    def position_of(self, column: int, row: int) -> Position | None:
        if not _is_on_a_board(column, row):
            return None
        column, row = self._as_it_lies(column, row)
        return column + self.across * PITCH, row + self.down * PITCH

    def number_at(self, column: int, row: int) -> Number | None:
        column, row = column - self.across * PITCH, row - self.down * PITCH
        if not _is_on_a_board(column, row):
            return None
        return self._as_it_lies(column, row)

    def _as_it_lies(self, column: int, row: int) -> tuple[int, int]:
        """Turn a hex through 180° if the board is turned. Doing so twice gives the first hex again."""
        if self.turned:
            return SIDE + 1 - column, SIDE + column % 2 - row
        return column, row
