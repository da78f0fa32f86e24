"""Which game turn, and whose, each player's turn is."""

from typing import NamedTuple

from fizzle.core.model.base import Frozen


class SidesTurn(NamedTuple):
    """One side's turn in one game turn."""

    round: int
    """The game turn, counted from 1."""
    side: str


class Rota(Frozen, frozen=True):
    """The order in which the sides play from one turn onwards, which tells whose turn any later one is.

    A player's turn is numbered as in `Game.turn`, which goes up each time that a side begins to play.
    """

    order: tuple[str, ...]
    since: int
    """The first player's turn that follows this order."""
    round: int
    """The game turn at `since`."""
    side: str
    """The side that plays at `since`."""

    def at(self, turn: int) -> SidesTurn:
        rounds, place = divmod(self.order.index(self.side) + turn - self.since, len(self.order))
        return SidesTurn(self.round + rounds, self.order[place])

    def number_of(self, turn: SidesTurn) -> int:
        """Return the number that `Game.turn` has during this side's turn of this game turn. It reverses `at`."""
        places = self.order.index(turn.side) - self.order.index(self.side)
        return self.since + (turn.round - self.round) * len(self.order) + places


def from_the_start(order: tuple[str, ...]) -> Rota:
    return Rota(order, since=1, round=1, side=order[0])
