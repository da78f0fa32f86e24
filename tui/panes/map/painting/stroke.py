"""Writing a stroke of the brush as `terrain` lines."""

from collections.abc import Iterator, Sequence

from fizzle.core import limits
from fizzle.core.model.geometry.board import Board, straight_line
from fizzle.core.model.geometry.hexes import Hex

_SHORTEST_RUN = 3


def stroke_lines(board: Board, words: str, path: Sequence[Hex]) -> list[str]:
    """Return the `terrain` line that paints the path's hexes, or several lines if one would be too long.

    `words` says what to paint, such as `forest` or `clear no-road`.
    """
    as_drawn, by_column = list(_runs(board, path)), list(_runs(board, sorted(path)))
    lines = [f"terrain {words}"]
    for run in min(as_drawn, by_column, key=lambda runs: len(" ".join(runs))):
        if len(f"{lines[-1]} {run}") > limits.LINE_LENGTH:
            lines.append(f"terrain {words}")
        lines[-1] += f" {run}"
    return lines


def _runs(board: Board, hexes: Sequence[Hex]) -> Iterator[str]:
    """Yield the hexes as text, with each straight run shortened to its ends."""
    first = 0
    while first < len(hexes):
        start, last = hexes[first], _end_of_run(board, hexes, first)
        if last == first:
            yield start.name
        elif start.name.isdigit():
            yield f"{start}-{hexes[last]}"
        else:
            yield f"{start} to {hexes[last]}"
        first = last + 1


def _end_of_run(board: Board, hexes: Sequence[Hex], first: int) -> int:
    """Return the index of the hex that ends the longest straight run from `first`, or `first` if none starts there."""
    farthest = first
    while farthest + 1 < len(hexes) and board.distance(hexes[first], hexes[farthest + 1]) == farthest + 1 - first:
        farthest += 1
    for last in range(farthest, first + _SHORTEST_RUN - 2, -1):
        if straight_line(board, hexes[first], hexes[last]) == tuple(hexes[first + 1 : last + 1]):
            return last
    return first
