"""A mending: a `fix`, with the new dice and the replays that follow from it. The app undoes and redoes it as one."""

from itertools import takewhile

from fizzle.core.model.events.common import fold
from fizzle.core.model.game import Game
from fizzle.core.model.record import Entry, Record
from fizzle.core.rules.pending import pending


def latest_mending(record: Record) -> list[Entry]:
    """Return the entries of the mending that the record ends with, its `fix` first. Return none if there is none."""
    entries = []
    for entry in record.standing_backwards():
        entries.append(entry)
        if entry.action == "fix":
            return entries[::-1]
        if not entry.follows_fix:
            break
    return []


def undone_mending(record: Record) -> list[Entry]:
    """Return the entries of the mending that is next to be redone, or none if some other line is."""
    undone = record.undone_in_order()
    first = next(undone, None)
    if first is None or not (first.action == "fix" or first.follows_fix):
        return []
    return [first, *takewhile(lambda entry: entry.follows_fix, undone)]


def game_before_mending(record: Record) -> Game:
    """Return the game as it stood before the mending that the record ends with."""
    entries = latest_mending(record)
    game = record.game_before(len(record.steps) - sum(len(entry.steps) for entry in entries))
    replaced = next(steps for entry, steps in reversed(record.corrections) if entry is entries[0])
    return fold(game, (event for step in replaced for event in step.events))


def is_mending(record: Record) -> bool:
    """Whether the latest `fix` has still to bring the game back to where the referee was."""
    if not latest_mending(record):
        return False
    if record.awaits_resume:
        return True
    return pending(record.game) is not None and pending(game_before_mending(record)) is None
