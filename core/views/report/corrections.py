"""The dice that were thrown and do not stand."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from fizzle.core.model.record import Record, Step
from fizzle.core.model.set_aside import Throw


class Discards(NamedTuple):
    taken_back: list[list[Throw]]
    """Those of each line that was undone, and never redone."""
    withdrawn: list[Throw]
    """Those that a fix left with no roll."""
    set_aside: list[Throw]
    """Those that `resume` could still play."""


def discards(record: Record) -> Discards:
    standing = list(record.standing_backwards())[::-1]
    stands = set(map(id, standing))
    replaced = {id(entry): steps for entry, steps in record.corrections}
    undone = [_throws(entry.steps) for entry in record.entries if entry.action == "play" and id(entry) not in stands]
    left_out: list[Throw] = []
    for entry in standing:
        if entry.action == "fix":
            left_out += _unmatched(_throws(replaced[id(entry)]), _throws(entry.steps), _identity)[0]
        elif entry.action == "resume":
            left_out = _without(left_out, _throws(entry.steps))
    set_aside = [throw for line in record.set_aside for throw in line.throws]
    return Discards([throws for throws in undone if throws], _without(left_out, set_aside), set_aside)


def _throws(steps: Iterable[Step]) -> list[Throw]:
    return [throw for step in steps for throw in step.throws]


def _first_total(throw: Throw) -> int:
    return throw.was[0] if throw.was else throw.die.total


def _identity(throw: Throw) -> Hashable:
    return throw.purpose, _first_total(throw)


def _identity_under_any_name(throw: Throw) -> Hashable:
    """`resume` may give a missile another number."""
    purpose = throw.purpose
    return purpose.kind, purpose.target if purpose.kind in ("intercept", "damage") else None, _first_total(throw)


def _without(throws: list[Throw], others: list[Throw]) -> list[Throw]:
    throws, others = _unmatched(throws, others, _identity)
    return _unmatched(throws, others, _identity_under_any_name)[0]


def _unmatched(
    throws: list[Throw], others: list[Throw], key: Callable[[Throw], Hashable]
) -> tuple[list[Throw], list[Throw]]:
    """What is left of each list when they are paired off."""
    spare: dict[Hashable, list[Throw]] = {}
    for other in others:
        spare.setdefault(key(other), []).append(other)
    left = []
    for throw in throws:
        if matches := spare.get(key(throw)):
            matches.pop()
        else:
            left.append(throw)
    return left, [other for matches in spare.values() for other in matches]
