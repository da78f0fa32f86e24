"""Deciding when the app asks which turn it is. Scripts and pastes are never asked."""

import time
from typing import NamedTuple

from fizzle.core.commands import Command
from fizzle.core.commands.missiles import Launch
from fizzle.core.commands.table import SetMap, Turn
from fizzle.core.model.events.common import Said
from fizzle.core.model.game import Game
from fizzle.core.model.record import Record
from fizzle.core.rules.board.recovery import may_have_recovered
from fizzle.core.rules.pending import pending
from fizzle.core.rules.turn_choice import (
    TurnChoice,
    follows_another_sides_blast,
    launching_side,
    likeliest_turn,
    turn_has_a_bearing,
)
from fizzle.core.wording import listed

LONG_PAUSE = 300
"""After this many seconds without a line, the table may have gone on to another turn."""


class _Vouched(NamedTuple):
    """The turn that the referee last agreed to, and the side that was then launching."""

    turn: int
    side: str | None


class TurnKeeper:
    def __init__(self) -> None:
        self._vouched: _Vouched | None = None
        self._last_line_at = time.monotonic()
        self._has_paused = False

    def note(self, game: Game, command: Command | None) -> None:
        now = time.monotonic()
        self._has_paused |= now - self._last_line_at > LONG_PAUSE and not pending(game)
        self._last_line_at = now
        if isinstance(command, Turn) and command.side:
            self._vouched, self._has_paused = None, False
        if isinstance(command, SetMap) and not game.board:
            self.vouch(game, None)  # A table that is being typed in is as it is typed, until there is a long pause.

    def vouch(self, game: Game, side: str | None) -> None:
        self._vouched, self._has_paused = _Vouched(game.turn, side), False

    def question_for(self, record: Record, launch: Launch) -> TurnChoice | None:
        """Return the turn to propose before this launch, or None if the turn is not in doubt or does not matter."""
        game = record.game
        side = launching_side(game, launch)
        if pending(game) or record.awaits_resume:
            return None
        # A route with no side is taken to be the playing side's, and an earlier missile may have been another's.
        is_anyones = launch.start and not side and len(game.sides) > 1 and game.missiles[game.first_of_turn :]
        if is_anyones or self._is_in_doubt(record, side):
            return likeliest_turn(game, side)
        return None

    def _is_in_doubt(self, record: Record, side: str | None) -> bool:
        game, vouched = record.game, self._vouched
        if follows_another_sides_blast(game, side) and vouched != (game.turn, side):
            return True
        if not (turn_has_a_bearing(game) or (self._has_paused and game.disabled_in)):
            return False
        if self._has_paused:
            return True
        if vouched and vouched.turn == game.turn:
            return bool(side and vouched.side and side != vouched.side)
        return not (_was_named_since_a_launch(record) and likeliest_turn(game, side).turn == game.turn)


def _was_named_since_a_launch(record: Record) -> bool:
    for step in reversed(record.steps):
        if step.text.startswith("turn "):
            return True
        if step.moves_on:
            return False
    return False


def still_disabled(game: Game) -> list[str]:
    return [game.units[key].name for key in game.disabled_in if may_have_recovered(game, game.units[key])]


def taken_for_granted(game: Game) -> list[Said]:
    """Return reminders for a launch whose turn is not asked: of units that may have recovered, or else of the turn."""
    if names := still_disabled(game):
        return [Said(f"Still counted as disabled: {listed(names)}. `ready all` if they have recovered.", "doubt")]
    may_be_forgotten = game.missiles[game.first_of_turn :] or not (game.missiles or game.rotas or game.turn > 1)
    if may_be_forgotten and (game.board or game.disabled_in):
        return [Said(f"This is still {game.turn_name()}. If the table has moved on, undo and type `turn`.", "hint")]
    return []
