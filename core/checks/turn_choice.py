"""The check's answer to which turn it is."""

from typing import NamedTuple

from fizzle.core.model.game import Game
from fizzle.core.rules.turns import rota_of
from fizzle.core.wording import quoted


class TurnChoice(NamedTuple):
    """The turn that is proposed to the referee as the one now being played. It is the game's own, or a later one."""

    game: Game
    side: str | None
    """The side that launches, if that is known."""
    turn: int

    @property
    def has_sides(self) -> bool:
        return bool(self.game.rotas) or len(self.game.sides) > 1

    @property
    def lines(self) -> list[str]:
        """The lines that bring the game to this turn."""
        if not self.has_sides:
            return ["turn"] * (self.turn - self.game.turn)
        if self.game.rotas and self.turn == self.game.turn:
            return []
        round_, side = rota_of(self.game).at(self.turn)
        return [f"turn {round_} {quoted(side)}"]

    def later(self) -> "TurnChoice":
        """Return the launching side's next turn, or simply the next if that side is not known."""
        choice = self._replace(turn=self.turn + 1)
        while not choice.suits_the_side:
            choice = choice._replace(turn=choice.turn + 1)
        return choice

    def earlier(self) -> "TurnChoice":
        """Return the launching side's previous turn, but none before the game's own."""
        choice = self._replace(turn=max(self.turn - 1, self.game.turn))
        while choice.turn > self.game.turn and not choice.suits_the_side:
            choice = choice._replace(turn=choice.turn - 1)
        return choice

    @property
    def suits_the_side(self) -> bool:
        return not (self.side and self.has_sides) or rota_of(self.game).at(self.turn).side == self.side


def likeliest_turn(game: Game, side: str | None) -> TurnChoice:
    """Return the game's own turn, or the launching side's next if this one is another side's."""
    choice = TurnChoice(game, side, game.turn)
    if choice.suits_the_side:
        return choice
    return choice.later()
