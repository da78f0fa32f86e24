"""The green boards in view: their names, their seams, and the numbers that are printed on them."""

from collections.abc import Iterator

from fizzle.core.model.geometry.board import Board
from fizzle.core.model.geometry.green_boards import PITCH, GreenBoard
from fizzle.core.model.geometry.hexes import Hex
from fizzle.tui.panes.map.symbols import SEAM_ACROSS, SEAM_CORNER, SEAM_DOWN, Cell
from fizzle.tui.panes.map.viewport import Viewport, nearest_hex


def hex_named(board: Board, name: str, green: GreenBoard | None) -> Hex | None:
    prefix, _, number = name.rpartition("-")
    column, row = int(number[:2]), int(number[2:])
    if prefix:
        green = board.green_board(prefix)
    if green:
        return board.printed_hex(green, column, row)
    if board.holds(column, row) and not prefix:
        return board.hex_at(column, row)
    return None


def _within(number: int, span: range) -> int:
    return max(span[0], min(number, span[-1]))


class Numbering:
    """The column and row numbers for the map's axes, as they are printed on the boards.

    On a map of several boards, they come from those in line with the cursor's board.
    """

    def __init__(self, view: Viewport, cursor: Hex) -> None:
        self._layout, self._rows = view.board.layout, view.rows
        in_view = nearest_hex(view.board, _within(cursor.column, view.columns), _within(cursor.row, view.rows))
        self.home = next((green for green in self._layout if green.number_at(in_view.column, in_view.row)), None)
        """The cursor's board, or the nearest that is in view. It is None on a map with plain numbers."""

    def board_of_column(self, column: int) -> GreenBoard | None:
        return next((green for green in self._in_line() if column in green.columns), None)

    def column(self, column: int) -> int:
        green = self.board_of_column(column)
        number = green and green.number_at(column, green.rows.start)
        if number:
            return number[0]
        return column

    def row(self, row: int, beside: int, *, is_lower: bool) -> int | None:
        """Return the number printed on a map row's high or low hexes, or None if no board has them.

        It is read from the boards that cover the map's column `beside`.
        """
        near = self.board_of_column(beside)
        if near is None:
            return row
        column = near.columns.start + is_lower
        numbers = (green.number_at(column, row) for green in (near, *self._north_to_south(near)))
        return next((number[1] for number in numbers if number), None)

    def _in_line(self) -> Iterator[GreenBoard]:
        """Yield the cursor's board, and then those to its west and east."""
        if self.home:
            yield self.home
            yield from (green for green in self._layout if green.down == self.home.down)

    def _north_to_south(self, green: GreenBoard) -> list[GreenBoard]:
        return [each for each in self._layout if each.across == green.across]

    def heading(self, green: GreenBoard) -> str:
        """Name a board and any in view to its north or south. Brackets then mark the one that the axis numbers."""
        rows = self._rows
        in_view = [each for each in self._north_to_south(green) if each.rows[0] < rows[-1] and rows[0] < each.rows[-1]]
        if len(in_view) < 2:
            return str(green)
        return _listed(in_view, green)

    def caption(self) -> str:
        if self.home is None or len(self._north_to_south(self.home)) < 2:
            return ""
        return f"north {_listed(self._north_to_south(self.home), self.home)} south"


def _listed(boards: list[GreenBoard], marked: GreenBoard) -> str:
    return " / ".join(f"[{green}]" if green == marked else str(green) for green in boards)


def with_seam(board: Board, hex_: Hex, cell: Cell) -> Cell:
    """Return the cell with the marks of any seam between two boards that crosses its hex or runs along its south."""
    across, down = (hex_.column - 1) % PITCH, (hex_.row - 1) % PITCH
    is_lower = board.is_lower(hex_.column)
    runs_down = across == 0 and 1 < hex_.column < board.columns
    if is_lower and down == PITCH - 1 and hex_.row < board.rows - 1:
        return cell._replace(footing=SEAM_ACROSS)
    if not is_lower and down == 0 and 1 < hex_.row < board.rows:
        if runs_down:
            return cell._replace(seam=SEAM_CORNER, footing=SEAM_DOWN)
        return cell._replace(seam=SEAM_ACROSS)
    if runs_down:
        return cell._replace(seam=SEAM_DOWN, footing=SEAM_DOWN)
    return cell
