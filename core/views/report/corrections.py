"""The dice that were thrown but no longer count, because of an undo or a fix."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from fizzle.core.model.record import Record, Step
from fizzle.core.model.set_aside import Throw
from fizzle.core.views.public.secrets import throws_in_sight


class Discards(NamedTuple):
    taken_back: list[list[Throw]]
    """The dice of each line that was undone and never redone."""
    withdrawn: list[Throw]
    """The dice whose rolls were no longer called for after a fix, unless `resume` has since played them."""


class Retold(Record):
    """A public record, which has nothing undone, with those of the referee's discarded dice that the table may see."""

    def __init__(self, public: Record, source: Record) -> None:
        vars(self).update(vars(public))
        gone, keep = discards(source), throws_in_sight(source)
        taken_back = [kept for throws in gone.taken_back if (kept := keep(throws))]
        self.discards = Discards(taken_back, keep(gone.withdrawn))


def discards(record: Record) -> Discards:
    if isinstance(record, Retold):
        return record.discards
    standing = list(record.standing_backwards())[::-1]
    stands = set(map(id, standing))
    replaced = {id(entry): steps for entry, steps in record.corrections}
    plays = (entry for entry in record.entries if entry.action == "play")
    new = _new_throws(record)
    undone = [new[id(entry)] for entry in plays if id(entry) not in stands]
    left_out: list[Throw] = []
    for entry in standing:
        if entry.action == "fix":
            # Late news may bring back a die that earlier news took away.
            lost, gained = _unmatched(_throws_in(replaced[id(entry)]), _throws_in(entry.steps), _identity)
            left_out = _without(left_out + lost, gained)
        elif entry.action == "resume" or entry.takes_up:
            left_out = _without(left_out, _without(_throws_in(entry.steps), new[id(entry)]))
    return Discards([throws for throws in undone if throws], left_out)


def _new_throws(record: Record) -> dict[int, list[Throw]]:
    """Return each entry's newly thrown dice, by its `id`. Those that it only played again after a fix are left out."""
    so_far, new = Record(rules=record.first_rules), {}
    for entry in record.entries:
        waiting = [throw for line in so_far.set_aside[: entry.takes_up] for throw in line.throws]
        new[id(entry)] = _without(_throws_in(entry.steps), waiting)
        so_far.add(entry)
    return new


def _throws_in(steps: Iterable[Step]) -> list[Throw]:
    return [throw for step in steps for throw in step.throws]


def _first_total(throw: Throw) -> int:
    if throw.was:
        return throw.was[0]
    return throw.die.total


def _identity(throw: Throw) -> Hashable:
    """Return a key that is the same for a throw before and after a fix."""
    return throw.purpose, _first_total(throw)


def _identity_under_any_name(throw: Throw) -> Hashable:
    """Return a key for a throw that ignores the name of its missile, because `resume` may renumber missiles."""
    purpose = throw.purpose
    target = None
    if purpose.kind in ("intercept", "damage"):
        target = purpose.target
    return purpose.kind, target, _first_total(throw)


def _without(throws: list[Throw], others: list[Throw]) -> list[Throw]:
    """Return the throws that have no match in `others`. Exact matches are paired off before renamed ones."""
    throws, others = _unmatched(throws, others, _identity)
    return _unmatched(throws, others, _identity_under_any_name)[0]


def _unmatched(
    throws: list[Throw], others: list[Throw], key: Callable[[Throw], Hashable]
) -> tuple[list[Throw], list[Throw]]:
    spare: dict[Hashable, list[Throw]] = {}
    for other in others:
        spare.setdefault(key(other), []).append(other)
    left = []
    for throw in throws:
        matches = spare.get(key(throw))
        if matches:
            matches.pop()
        else:
            left.append(throw)
    return left, [other for matches in spare.values() for other in matches]
