"""The printed numbers of the hexes in view."""

from fizzle.core.model.board import Board
from fizzle.core.model.hexes import Hex


def hex_named(board: Board, name: str, *, near: Hex) -> Hex | None:
    """Return the hex with this printed name, if the map has it."""
    if name.isdigit() and board.holds(int(name[:2]), int(name[2:])):
        return board.hex_at(int(name[:2]), int(name[2:]))
    return None
