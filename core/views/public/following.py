"""Keeping the table's record in step with the referee's."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from fizzle.core.model.events.blast import UnitHarmed
from fizzle.core.model.events.board import UnitRemoved, UnitsSet
from fizzle.core.model.events.flight import ShotRolled
from fizzle.core.model.pieces import Unit
from fizzle.core.model.record import Entry, Record, Step
from fizzle.core.views.public.free_text import Secrets
from fizzle.core.views.public.sifting import Sieve


class Follower:
    """Makes the players' copy of a game's record, without hidden units, each time that the record changes.

    It filters only the new steps, unless earlier ones have changed or a unit has been hidden.
    """

    def __init__(self, *, with_notes: bool = False) -> None:
        self._with_notes = with_notes
        self._start(Record())

    def _start(self, record: Record) -> None:
        self._sifted: list[Step] = []
        self._public = Record(rules=record.first_rules)
        self._sieve = Sieve(record.first_rules, _hidden_from_the_start(record.steps))

    def follow(self, record: Record) -> Record:
        """Return the record as the players may see it, without hidden units, reusing the work of earlier calls."""
        record = _with_hiding_kept(record)
        secrets = Secrets(record.steps) if self._with_notes else None
        known = len(self._sifted)
        goes_on = record.first_rules == self._public.first_rules and record.steps[:known] == self._sifted
        if not goes_on or any(unit.hidden for unit in _units_set(record.steps[known:])):
            self._start(record)
        for index in range(len(self._sifted), len(record.steps)):
            events = self._sieve.sift(index, record.steps[index])
            if secrets:
                events = (*map(secrets.without_reason, events), *secrets.harmless_notes(record.steps[index]))
            self._sifted.append(record.steps[index])
            if events:
                self._public.add(Entry("play", (Step("", events),)))
        return self._public.fork()


def _with_hiding_kept(record: Record) -> Record:
    """Return the record with an extra step, if needed, to keep units hidden after a `fix`.

    A fix can leave out the later line that hid a unit, which would otherwise show that unit to the players.
    """
    keys = {name.casefold() for line in record.set_aside for name in line.hides}
    units = tuple(replace(unit, hidden=True) for key, unit in record.game.units.items() if key in keys)
    if not units:
        return record
    return record.after(Entry("play", (Step("", (UnitsSet(units),)),)))


def _units_set(steps: Iterable[Step]) -> Iterator[Unit]:
    return (unit for step in steps for event in step.events if isinstance(event, UnitsSet) for unit in event.units)


def _hidden_from_the_start(steps: Sequence[Step]) -> set[tuple[str, int]]:
    """Find the units that were hidden before they had ever shot or been harmed. The table never hears of their past.

    Each is given by its key and the index of the step that added it.
    """
    found = set()
    on_roster: set[str] = set()
    quiet_since: dict[str, int] = {}
    for index, step in enumerate(steps):
        for event in step.events:
            match event:
                case UnitsSet(units=units):
                    for unit in units:
                        if unit.key not in on_roster:
                            on_roster.add(unit.key)
                            quiet_since[unit.key] = index
                        if unit.hidden and unit.key in quiet_since:
                            found.add((unit.key, quiet_since.pop(unit.key)))
                case UnitRemoved(unit=name):
                    on_roster.discard(name.casefold())
                case UnitHarmed(unit=unit):
                    quiet_since.pop(unit.key, None)
                case ShotRolled(rolled=rolled) if rolled.shot.gun:
                    quiet_since.pop(rolled.shot.gun.unit.casefold(), None)
    return found
