"""Which turn the table has most likely reached, when a missile is launched."""

from typing import NamedTuple

from fizzle.core.commands.missiles import Launch
from fizzle.core.commands.table import Turn
from fizzle.core.errors import Refusal
from fizzle.core.model.game import Game
from fizzle.core.model.lookup import known_side
from fizzle.core.model.pieces import LOADED_CRAWLER, Unit
from fizzle.core.model.rota import SidesTurn
from fizzle.core.rules.board.recovery import may_have_recovered
from fizzle.core.rules.board.recruiting import living
from fizzle.core.rules.board.sightings import nearest_first
from fizzle.core.rules.turns import rota_of

_TURNS_TO_RECOVER = 2
"""The fewest players' turns after which a disabled unit can be ready again."""
_CRAWLERS_REACH = 6
"""How far from its last known hex a crawler is still taken to be the one that launches. It moves one hex a turn."""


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
    def name(self) -> str:
        if not self.has_sides:
            return f"turn {self.turn}"
        round_, side = rota_of(self.game).at(self.turn)
        return f"turn {round_}, {side}"

    @property
    def commands(self) -> list[Turn]:
        if not self.has_sides:
            return [Turn()] * (self.turn - self.game.turn)
        if self.game.rotas and self.turn == self.game.turn:
            return []
        round_, side = rota_of(self.game).at(self.turn)
        return [Turn(side, round_)]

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

    def in_round(self, number: int) -> "TurnChoice":
        """Return the same side's turn in this game turn, or refuse one that is past."""
        turn = number
        if self.has_sides:
            rota = rota_of(self.game)
            turn = rota.number_of(SidesTurn(number, rota.at(self.turn).side))
        if turn < self.game.turn:
            raise Refusal(f"It is already {self.game.turn_name()}, and a game cannot go back.")
        return self._replace(turn=turn)

    @property
    def suits_the_side(self) -> bool:
        return not (self.side and self.has_sides) or rota_of(self.game).at(self.turn).side == self.side


def likeliest_turn(game: Game, side: str | None) -> TurnChoice:
    """Return the game's own turn, or the launching side's next if this one is another side's."""
    choice = TurnChoice(game, side, game.turn)
    if choice.suits_the_side:
        return choice
    return choice.later()


def launching_side(game: Game, launch: Launch) -> str | None:
    if launch.nuke:
        return None
    if launch.side:
        return known_side(game, launch.side)
    if launch.crawler:
        return game.unit(launch.crawler).side
    crawler = crawler_near(game, launch)
    return crawler.side if crawler else None


def crawler_near(game: Game, launch: Launch) -> Unit | None:
    board, start = game.board, launch.start
    if not (board and start) or launch.offboard:
        return None
    side = launch.side and known_side(game, launch.side)
    loaded = [unit for unit in living(game, LOADED_CRAWLER) if unit.state == "ready" and side in (None, unit.side)]
    for unit in sorted(nearest_first(game, loaded, start), key=lambda unit: unit.hex != start):
        last = unit.hex or game.last_seen_in.get(unit.key)
        if last and board.distance(last, start) <= _CRAWLERS_REACH:
            return unit
    return None


def turn_has_a_bearing(game: Game) -> bool:
    """Whether the turn decides anything on a map, or when a side's disabled units recover.

    With no sides, it does once enough turns have been counted for a disabled unit to recover.
    """
    if game.board and (game.blasts or any(game.placed())):
        return True
    for key, turn in game.disabled_in.items():
        unit = game.units[key]
        if unit.side and len(game.sides) > 1:
            return True
        if may_have_recovered(game, unit) and game.turn - turn >= _TURNS_TO_RECOVER:
            return True
    return False


def follows_another_sides_blast(game: Game, side: str | None) -> bool:
    """Whether this side's missile would meet the fratricide of another side's, which must be from an earlier turn."""
    others = (each.side for each in game.missiles[game.first_of_turn :] if not each.nuke and each.side != side)
    return bool(side and game.blasts and any(others))
