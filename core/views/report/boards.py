"""The parts of a picture that say where it is: the printed numbers, the seams, and the boards' names."""

from collections.abc import Iterator

from fizzle.core.model.board import Board
from fizzle.core.model.green_boards import GreenBoard
from fizzle.core.views.report.shapes import COLUMN, HALF_ROW, RADIUS


def _parts_in_view(board: Board, columns: range, rows: range) -> Iterator[tuple[GreenBoard, range, range]]:
    """Yield each board that shows more than a seam, with the columns and rows that it shows."""
    for green in board.layout:
        across = range(max(columns.start, green.columns.start), min(columns.stop, green.columns.stop))
        down = range(max(rows.start, green.rows.start), min(rows.stop, green.rows.stop))
        if len(across) > 1 and len(down) > 1:
            yield green, across, down


def numbers(board: Board, columns: range, rows: range) -> str:
    """Return the SVG for the column numbers along the top of each board in view, and the row numbers down its left."""
    top = (2 * rows[0] - 1) * HALF_ROW - 6
    left = columns[0] * COLUMN - RADIUS - 13
    labels: list[tuple[float, float, int]] = []
    if not board.layout:
        labels += [(column * COLUMN, top, column) for column in columns]
        labels += [(left, 2 * row * HALF_ROW + 5, row) for row in rows]
    for green, across, down in _parts_in_view(board, columns, rows):
        y, x = top, left
        # A seam is numbered by the board before it, and numbers that have no margin go just inside the seam.
        if across[0] > columns[0]:
            x = across[0] * COLUMN + 11
        if down[0] > rows[0]:
            y = 2 * down[0] * HALF_ROW + 15
        for column in across:
            number = green.number_at(column, green.rows[0])
            if number and (x == left or column > across[0]):
                labels.append((column * COLUMN, y, number[0]))
        for row in down:
            number = green.number_at(green.columns[0], row)
            if number and (y == top or row > down[0]):
                labels.append((x, 2 * row * HALF_ROW + 5, number[1]))
    return "".join(f'<text class="edge" x="{x:.0f}" y="{y:.0f}">{number:02}</text>' for x, y, number in labels)


def seams_and_names(board: Board, columns: range, rows: range) -> str:
    """Return the SVG for the lines on which boards meet, and for each board's name in the middle of what shows."""
    elements = []
    for green, across, down in _parts_in_view(board, columns, rows):
        west, north = green.columns[0] * COLUMN, 2 * green.rows[0] * HALF_ROW
        if green.across:
            elements.append(f'<path class="seam" d="M{west:.0f},{north:.0f}V{2 * green.rows[-1] * HALF_ROW:.0f}"/>')
        if green.down:
            elements.append(f'<path class="seam" d="M{west:.0f},{north:.0f}H{green.columns[-1] * COLUMN:.0f}"/>')
        x, y = (across[0] + across[-1]) / 2 * COLUMN, (down[0] + down[-1]) * HALF_ROW + 15
        size = min(48, 4 * len(across) + 2)
        elements.append(f'<text class="board-name" x="{x:.0f}" y="{y:.0f}" style="font-size:{size}px">{green}</text>')
    return "".join(elements)
