"""Deciding when the app checks its picture of the table, and recording what the referee answers."""

import re
import time
from collections.abc import Sequence
from typing import NamedTuple

from fizzle.core.checks.check import Check
from fizzle.core.checks.occasions import Occasion, Purpose, occasion_of, turn_has_a_bearing, units_in_doubt
from fizzle.core.checks.turn_choice import likeliest_turn
from fizzle.core.errors import Refusal
from fizzle.core.language.tokens import clean
from fizzle.core.model.events.common import Said
from fizzle.core.model.game import Game
from fizzle.core.playing import searches
from fizzle.core.rules.board.recovery import may_have_recovered
from fizzle.core.rules.pending import pending
from fizzle.core.wording import listed
from fizzle.tui.games.workspace import Workspace

LONG_PAUSE = 300
"""After this many seconds without a line, the table may have gone on to another turn."""

_NAMES_A_TURN = re.compile(r"turn\s+\S", re.IGNORECASE)
_SETS_THE_MAP = re.compile(r"map\s", re.IGNORECASE)


class _Vouched(NamedTuple):
    """The turn that the referee last agreed to, and the side that was then launching."""

    turn: int
    side: str | None


class Checker:
    """Decides when the referee must confirm the turn or some units before a line is played, and saves the answers.

    The list to be confirmed is called a check. Each game needs a Checker of its own.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.check: Check | None = None
        self._vouched: _Vouched | None = None
        self._last_line_at = time.monotonic()
        self._has_paused = False
        self.reminder: Sequence[Said] = ()
        """What the latest line takes for granted, if it was played without a check."""

    def opens_for(self, line: str, *, is_pasted: bool = False) -> bool:
        """Open a check if the turn or some units must be confirmed before the line is played, and return True if so.

        A pasted line is stopped only for doubtful units, never for the turn. Without a check, `reminder` may be set.
        """
        session, now = self._workspace.session, time.monotonic()
        self._has_paused |= now - self._last_line_at > LONG_PAUSE and not pending(session.game)
        self._last_line_at, self.reminder = now, ()
        try:
            game, line = session.game, clean(line)
        except Refusal:
            return False
        if _NAMES_A_TURN.match(line):
            self._vouched, self._has_paused = None, False
        if _SETS_THE_MAP.match(line) and not (is_pasted or game.board):
            # A table that is being typed in is as it is typed, until there is a long pause.
            self._vouched, self._has_paused = _Vouched(game.turn, None), False
        if self._workspace.tour or session.record.awaits_resume or not line:
            return False
        occasion = occasion_of(game, line, session.dice_to_come)
        if occasion is None:
            return False
        starts_afresh = occasion.purpose in (Purpose.LAUNCH, Purpose.PLAN) and not pending(game)
        doubts_the_turn = starts_afresh and not is_pasted and self._doubts_the_turn(game, occasion)
        if doubts_the_turn or (not occasion.needs_later_turn and units_in_doubt(game, occasion)):
            turn = None
            if starts_afresh:
                turn = likeliest_turn(game, occasion.side)
            self.check = Check(game, line, occasion, turn, session.dice_to_come)
        elif starts_afresh:
            self.reminder = _taken_for_granted(game)
            self._vouched = _Vouched(game.turn, occasion.side)
        return self.check is not None

    def reopens_for(self, check: Check) -> bool:
        """Open another check if this one's corrections send its line's route near other doubtful units.

        Return whether one was opened. Only a line whose route the app searches for can need it.
        """
        return bool(check.answers.lines) and searches(check.game, check.line) and self.opens_for(check.line)

    def _doubts_the_turn(self, game: Game, occasion: Occasion) -> bool:
        if not (turn_has_a_bearing(game) or (self._has_paused and game.disabled_in)):
            return False
        if self._has_paused:
            return True
        if self._vouched and self._vouched.turn == game.turn:
            return bool(occasion.side and self._vouched.side and occasion.side != self._vouched.side)
        return not (self._was_named_since_a_launch() and likeliest_turn(game, occasion.side).turn == game.turn)

    def _was_named_since_a_launch(self) -> bool:
        """Whether the referee has named the turn, as in `turn 4 red`, with no missile or other turn started since."""
        for step in reversed(self._workspace.session.record.steps):
            if _NAMES_A_TURN.match(step.text):
                return True
            if step.moves_on:
                return False
        return False

    def close(self, *, accepts: bool) -> None:
        """Close the open check, and play the referee's corrections as ordinary lines, which one undo takes back.

        With `accepts`, the listed units that were not corrected are confirmed too. Without, they stay in doubt.
        """
        check = self.check
        assert check
        lines = []
        if accepts:
            lines = [*check.answers.lines, *check.confirmations()]
        elif check.is_touched:
            lines = check.answers.lines
        self._workspace.session.play_as_one(lines)
        self.check, self._last_line_at = None, time.monotonic()
        if accepts and check.answers.turn:
            self._vouched, self._has_paused = _Vouched(check.game.turn, check.occasion.side), False


def _taken_for_granted(game: Game) -> list[Said]:
    """Return reminders for a launch that is not checked: of units that may have recovered, or else of the turn."""
    names = [game.units[key].name for key in game.disabled_in if may_have_recovered(game, game.units[key])]
    if names:
        return [Said(f"Still counted as disabled: {listed(names)}. `ready all` if they have recovered.", "doubt")]
    may_be_forgotten = game.missiles[game.first_of_turn :] or not (game.missiles or game.rotas or game.turn > 1)
    if may_be_forgotten and (game.board or game.disabled_in):
        return [Said(f"This is still {game.turn_name()}. If the table has moved on, undo and type `turn`.", "hint")]
    return []
