"""Keeping the table's record in step with the referee's."""

from fizzle.core.model.record import Entry, Record, Step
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
