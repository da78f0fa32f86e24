"""A mending: a `fix`, with the new dice and the replays that follow from it. The app undoes and redoes it as one."""

from itertools import takewhile

from fizzle.core.model.events.common import fold
from fizzle.core.model.game import Game
from fizzle.core.model.record import Entry, Record
from fizzle.core.rules.pending import pending


def latest_mending(record: Record) -> list[Entry]:
    """Return the latest `fix` and the entries that followed from it, in order, or [] if other play has come since."""
    entries = []
    for entry in record.standing_backwards():
        entries.append(entry)
        if entry.action == "fix":
            return entries[::-1]
        if not entry.follows_fix:
            break
    return []


def undone_mending(record: Record) -> list[Entry]:
    """Return the undone `fix` and the entries that followed from it, if they are next to be redone, or else []."""
    undone = record.undone_in_order()
    first = next(undone, None)
    if first is None or not (first.action == "fix" or first.follows_fix):
        return []
    return [first, *takewhile(lambda entry: entry.follows_fix, undone)]


def game_before_mending(record: Record) -> Game:
    """Return the game as it stood just before the latest `fix` was typed, with the old roll and all that came after.

    The record must end with that fix, or with entries that followed from it.
    """
    entries = latest_mending(record)
    game = record.game_before(len(record.steps) - sum(len(entry.steps) for entry in entries))
    replaced = next(steps for entry, steps in reversed(record.corrections) if entry is entries[0])
    return fold(game, (event for step in replaced for event in step.events))


def is_mending(record: Record) -> bool:
    """Whether the latest `fix` is unfinished: lines wait to be replayed, or it has left a new roll or question open."""
    if not latest_mending(record):
        return False
    if record.awaits_resume:
        return True
    return pending(record.game) is not None and pending(game_before_mending(record)) is None
