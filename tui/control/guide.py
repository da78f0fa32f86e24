"""What the app asks beyond what the game waits for. Scripts are never asked.

It offers a walk through the units that may have moved, and asks for just what a fix has made new.
"""

import re

from fizzle.core.corrections.new_dice import count_new_rolls, first_thrown_twice
from fizzle.core.corrections.resume import can_resume
from fizzle.core.errors import Refusal
from fizzle.core.language.playing import play
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.model.record import Record
from fizzle.core.rules.board.moves import furthest_move
from fizzle.core.rules.board.positions import units_to_check
from fizzle.core.rules.pending import pending
from fizzle.core.views.changes import extent
from fizzle.core.views.prompt import Prompt, prompt
from fizzle.core.wording import counted, quoted

_ROLLS_IN_ALL = re.compile(r" [0-9]+ (dice in all|shots left)\.")


def _ask_during_mending(record: Record) -> Prompt:
    """Return the game's own prompt, cut down to the rolls that are new."""
    if can_resume(record):
        return Prompt(f"Enter finishes the fix, by playing {extent(record.set_aside)} again.", ("resume", "undo"))
    asked = prompt(record.game)
    text = asked.text
    new = count_new_rolls(record)
    if new:
        wanted = f"The fix needs {counted(new, 'new roll')}."
        text = _ROLLS_IN_ALL.sub("", text)
    else:
        wanted = "The fix needs your word."
    examples = [line for line in asked.examples if not _throws_again(record, line)]
    return Prompt(f"{wanted} {text} Fizzle does the rest.", (*examples, "undo"))


def _throws_again(record: Record, line: str) -> bool:
    """Whether the line would give a die that was thrown before the fix."""
    try:
        step = play(record.game, line, lambda: 1).step
    except Refusal:
        return True
    return first_thrown_twice(record, step) is not None


class Guide:
    def __init__(self) -> None:
        self._passed_over: int | None = None
        """The missile for which the referee wants no walk."""

    def prompt(self, record: Record) -> Prompt:
        """Return what the Dice pane asks for: the game's own prompt, with any question that the app adds."""
        game = record.game
        if record.awaits_resume:
            return _ask_during_mending(record)
        units = self._to_check(game)
        if not units:
            return prompt(game)
        question = f"Is {units[0].name} still in {units[0].hex}? Enter if so, or its hex."
        if len(units) > 1:
            question += f" {len(units) - 1} more; Esc or dice pass over them."
        else:
            question += " Esc passes over it."
        return prompt(game)._replace(question=question)

    def line_to_play(self, record: Record, typed: str) -> str:
        """Return the line that Enter would play. An empty line or a bare hex answers the guide's question."""
        game, answer = record.game, typed.strip()
        if record.awaits_resume:
            if not answer and can_resume(record):
                return "resume"
            return typed
        unit = self.unit_in_question(record)
        if unit is None:
            return typed
        if not answer:
            return f"confirm {quoted(unit.name)}"
        # These are commands, which must mean in the app what they mean in a script.
        if answer.casefold() in ("y", "yes", "n", "no"):
            raise Refusal(f"Press Enter alone if {unit.name} is still in {unit.hex}, or type the hex that it is in.")
        if not answer.isalnum():
            return typed
        reader = Reader(answer, game)
        if not reader.at_hex():
            return typed
        hex_ = reader.hex()
        line = f"move {quoted(unit.name)} {hex_}"
        # Two dice with no space between them look like a hex, so one that the unit cannot have reached is no answer.
        if game.board and unit.hex and game.board.distance(unit.hex, hex_) > furthest_move(game, unit):
            raise Refusal(f"{hex_} is a long way from {unit.hex}. If it is right, type `{line}`. Dice need spaces.")
        return line

    def unit_in_question(self, record: Record) -> Unit | None:
        """Return the unit whose hex the referee is being asked to confirm."""
        if record.awaits_resume:
            return None
        return next(iter(self._to_check(record.game)), None)

    def pass_over(self, game: Game) -> None:
        """Stop asking where units are, until the next missile."""
        self._passed_over = game.flight.missile

    def _to_check(self, game: Game) -> list[Unit]:
        waiting = pending(game)
        if (
            game.flight.is_under_fire
            or game.flight.missile == self._passed_over
            or not waiting
            or waiting.kind not in ("ready", "intercept", "fizzle")
        ):
            return []
        return list(units_to_check(game).values())
