"""Marking units as hidden from the table, and ending that. A hidden unit shoots and is harmed like any other."""

from msgspec.structs import replace

from fizzle.core.model.events.board import UnitRevealed, UnitsSet
from fizzle.core.model.pieces import Unit
from fizzle.core.model.record import Record
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.pending import require_no_damage_rolls


def set_hidden(draft: Draft, unit: Unit, *, hidden: bool) -> None:
    require_no_damage_rolls(draft.game, "set")
    draft.add(UnitsSet((replace(unit, hidden=hidden),)))
    if hidden:
        draft.say(f"{unit.name} is hidden from the table, until it shoots or a blast harms it.")
    else:
        draft.say(f"{unit.name} is seen by the table.")


def reveal(draft: Draft, name: str) -> None:
    """Stop hiding the named unit from the players, and say so. Do nothing if it is not hidden.

    Call this before adding the events of its shot or its harm.
    """
    unit = draft.game.unit(name)
    if unit.hidden:
        draft.add(UnitRevealed(unit.name))
        draft.say(f"{unit.name} is no longer hidden.", "notable")


def ever_hidden(record: Record) -> set[str]:
    """Return the key of every unit that any line has hidden, even a line that was undone."""
    events = (event for entry in record.entries for step in entry.steps for event in step.events)
    return {unit.key for event in events if isinstance(event, UnitsSet) for unit in event.units if unit.hidden}
