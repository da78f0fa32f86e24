"""Turning a stroke of the brush into commands."""

from collections.abc import Iterator, Sequence

from fizzle.core import limits
from fizzle.core.commands.table import Lay, Layer, Patch
from fizzle.core.model.geometry.board import Board, straight_line
from fizzle.core.model.geometry.hexes import Hex

_SHORTEST_RUN = 3
_RUNS_IN_A_LINE = (limits.LINE_LENGTH - len("terrain small-crater")) // len(" G1-0101-G1-0105")


def stroke_commands(board: Board, layers: tuple[Layer, ...], path: Sequence[Hex]) -> list[Lay]:
    """Return the command that paints the path's hexes, or several if one would be too long for a line."""
    as_drawn, by_column = list(_runs(board, path)), list(_runs(board, sorted(path)))
    runs = min(as_drawn, by_column, key=lambda runs: sum(map(len, runs)))
    starts = range(0, len(runs), _RUNS_IN_A_LINE)
    return [Lay((Patch(layers, tuple(runs[start : start + _RUNS_IN_A_LINE])),)) for start in starts]


def _runs(board: Board, hexes: Sequence[Hex]) -> Iterator[tuple[Hex, ...]]:
    first = 0
    while first < len(hexes):
        last = _end_of_run(board, hexes, first)
        yield (hexes[first],) if last == first else (hexes[first], hexes[last])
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
