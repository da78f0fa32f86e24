"""Choosing the one turn that a report or a picture is kept to."""

from typing import Literal

from fizzle.core.errors import Refusal
from fizzle.core.model.events.board import TurnBegun
from fizzle.core.model.events.flight import Declared
from fizzle.core.model.record import Record


def chosen_turn(record: Record, choice: int | Literal["last"]) -> int:
    """Return the number of a player's turn that has been played, or refuse. `last` is the latest with a launch."""
    latest = record.game.turn
    if choice == "last":
        return _latest_with_a_launch(record)
    if not 1 <= choice <= latest:
        raise Refusal(f"The game has no turn {choice}. Counting each player's turn, it is in turn {latest}.")
    return choice


def _latest_with_a_launch(record: Record) -> int:
    if not record.game.missiles:
        raise Refusal("No missile has been launched yet, so there is no last turn. Leave the turn out.")
    turn = latest = 1
    for step in record.steps:
        for event in step.events:
            if isinstance(event, TurnBegun):
                turn = event.turn
            elif isinstance(event, Declared):
                latest = turn
    return latest
