"""What the table may see of a game: the record that the page, the pictures and the reports are made from.

It is built up from nothing, and not cut down from the referee's, so whatever is overlooked stays private. It holds:

- no line as it was typed, nothing that was undone or set aside, and no note while a unit is hidden;
- no field of an event that `fields` does not name;
- no stored message. The few that the table needs are written again, from what it can see;
- no hidden unit, and none of its orders, attacks or rolls. Other rolls and units are numbered without gaps.

So it is the record of the same game played without those units, and the wait that it shows is that game's wait.
"""

from collections.abc import Iterator

from fizzle.core.model.pieces import Unit
from fizzle.core.model.record import Entry, Record, Step
from fizzle.core.rules.points import is_own
from fizzle.core.views.public.fields import shown
from fizzle.core.views.public.secrets import Secrets, secrets_in, with_hiding_kept
from fizzle.core.views.public.sifting import Sieve


class Follower:
    """Makes the players' copy of a game's record, without hidden units, each time that the record changes.

    It sifts only the new steps, unless earlier ones have changed or the secrets have.
    """

    def __init__(self, *, with_notes: bool = False) -> None:
        self._with_notes = with_notes
        self._start(Record(), Secrets())

    def _start(self, record: Record, secrets: Secrets) -> None:
        self._sifted: list[Step] = []
        self._public = Record(rules=record.first_rules)
        self._sieve = Sieve(record.first_rules, secrets, with_notes=self._with_notes)

    def follow(self, record: Record) -> Record:
        record = with_hiding_kept(record)
        secrets = secrets_in(record.steps)
        goes_on = record.first_rules == self._public.first_rules and record.steps[: len(self._sifted)] == self._sifted
        if not goes_on or secrets != self._sieve.secrets:
            self._start(record, secrets)
        for index in range(len(self._sifted), len(record.steps)):
            events = self._sieve.sift(index, record.steps[index])
            self._sifted.append(record.steps[index])
            if events:
                self._public.add(Entry("play", (Step("", events),)))
        return self._public.fork()


def public_record(record: Record, *, with_notes: bool = False) -> Record:
    """Return a copy of a record that the players may see, with no hidden units, typed lines or undone steps.

    `with_notes` keeps the referee's notes, unless a unit is hidden.
    """
    return Follower(with_notes=with_notes).follow(record)


def public_roster(record: Record, side: str | None = None) -> dict[str, Unit]:
    record = with_hiding_kept(record)
    secrets = secrets_in(record.steps, side)
    units = (unit for unit in record.game.units.values() if (is_own(side, unit) if side else not unit.hidden))
    return {unit.name: shown(unit, secrets.name) for unit in units}


def rosters_so_far(record: Record) -> Iterator[dict[str, Unit]]:
    """Yield the table's roster and each side's: from just before any unit was hidden or revealed, and then from now."""
    now = Record(rules=record.first_rules)
    for step in record.steps:
        before, now = now, now.after(Entry("play", (step,)))
        if any(unit.hidden != now.game.units.get(key, unit).hidden for key, unit in before.game.units.items()):
            yield from (public_roster(before, side) for side in (None, *before.game.sides))
    yield from (public_roster(record, side) for side in (None, *record.game.sides))
