"""How far a unit may have moved on the table."""

from fizzle.core.rules.board.positions import furthest_move

__all__ = ["furthest_move"]
