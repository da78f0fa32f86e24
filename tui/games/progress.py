"""How far a saved game has got, for the Games page and `fizzle games`."""

from pathlib import Path
from typing import NamedTuple

from fizzle.core.wording import counted
from fizzle.saves.errors import SaveError
from fizzle.saves.loading import read_game


class Progress(NamedTuple):
    summary: str
    turn: int | None = None
    missiles: int | None = None
    lines: int | None = None
    problem: str | None = None


def progress_of(path: Path) -> Progress:
    try:
        saved = read_game(path)
    except SaveError as error:
        return Progress(str(error), problem=str(error))
    game, lines, problem = saved.record.game, len(saved.entries), None
    if saved.damage:
        problem = f"Damaged ({saved.damage}). Opening it restores it from its backup."
    summary = problem or f"{game.turn_name()}, {counted(len(game.missiles), 'missile')}, {counted(lines, 'line')}"
    return Progress(summary, game.turn, len(game.missiles), lines, problem)
