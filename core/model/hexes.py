"""A hex: where it lies, and what is printed on it."""

from functools import cache


class Hex(int):
    """A position on the map, which carries its printed name for showing.

    Geometry reads `column` and `row`, and people read `name`. The int is the position alone, so hexes compare and
    hash quickly, and sort from west to east and then from north to south. Get one from `Board.hex_at`.
    """

    column: int
    row: int
    name: str

    def __new__(cls, column: int, row: int, name: str) -> "Hex":
        hex_ = super().__new__(cls, 100 * column + row)
        hex_.column, hex_.row, hex_.name = column, row, name
        return hex_

    def __getnewargs__(self) -> tuple[int, int, str]:  # type: ignore[override]
        """Return the arguments from which `copy` and `pickle` build this hex again."""
        return self.column, self.row, self.name

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Hex({self.column}, {self.row}, {self.name!r})"


@cache
def numbered_hex(column: int, row: int) -> Hex:
    """Return the hex that is named by its own column and row, as on a single board or with no map."""
    return Hex(column, row, f"{column:02}{row:02}")


def hex_to_stored(hex_: Hex) -> str:
    """Return the text that stands for a hex in a save: its column and its row, two digits each."""
    return f"{hex_.column:02}{hex_.row:02}"


@cache
def hex_from_stored(text: str) -> Hex:
    """Return the hex that `hex_to_stored` wrote."""
    column, row = divmod(int(text), 100)
    return numbered_hex(column, row)
