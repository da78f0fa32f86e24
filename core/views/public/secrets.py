"""Which units the table must not learn of, and the names that the others have without them."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fizzle.core.model.events.blast import UnitHarmed
from fizzle.core.model.events.board import UnitRemoved, UnitRevealed, UnitsSet
from fizzle.core.model.events.flight import ShotRolled
from fizzle.core.model.pieces import Unit
from fizzle.core.model.record import Entry, Record, Step
from fizzle.core.model.set_aside import Throw
from fizzle.core.rules.board.hiding import ever_hidden
from fizzle.core.rules.points import is_own

_NUMBERED = re.compile(r"(\S*[^\s\d])([1-9][0-9]{0,8})( .*)?")


class Secrets(NamedTuple):
    from_the_start: frozenset[tuple[str, int]] = frozenset()
    """The key, and the index of the step that added it, of each unit that was hidden before it shot or was harmed."""
    kept: frozenset[str] = frozenset()
    """The keys of the units that are hidden, or were when they left the roster."""
    numbers: frozenset[tuple[str, int]] = frozenset()
    """The stem and number of each name such as `hvy3` that the table has never had."""

    def name(self, name: str) -> str:
        """Return a unit's name, which may be followed by a part, as if no hidden unit had taken a number."""
        found = self.numbers and _NUMBERED.fullmatch(name)
        if not found:
            return name
        stem, number = found[1].casefold(), int(found[2])
        if (stem, number) in self.numbers:
            return f"\0{name}"  # Its number goes to another unit, and nobody can type this.
        number -= sum(each == stem and taken < number for each, taken in self.numbers)
        return f"{found[1]}{number}{found[3] or ''}"


def secrets_in(steps: Sequence[Step], side: str | None = None) -> Secrets:
    """Find what the steps keep from the table, or from a side, which knows its own units."""
    from_the_start = set()
    is_hidden: dict[str, bool] = {}
    left_hidden: set[str] = set()
    known: set[str] = set()
    quiet_since: dict[str, int] = {}

    def mark_known(key: str) -> None:
        quiet_since.pop(key, None)
        known.add(key)

    for index, event in ((index, event) for index, step in enumerate(steps) for event in step.events):
        match event:
            case UnitsSet(units=units):
                for unit in units:
                    if unit.key not in is_hidden:
                        quiet_since[unit.key] = index
                    elif is_hidden[unit.key] and not unit.hidden:
                        known.add(unit.key)
                    is_hidden[unit.key] = unit.hidden and not is_own(side, unit)
                    if is_hidden[unit.key] and unit.key in quiet_since:
                        from_the_start.add((unit.key, quiet_since.pop(unit.key)))
            case UnitRevealed(unit=name) | UnitHarmed(unit=Unit(name=name)):
                is_hidden[name.casefold()] = False
                mark_known(name.casefold())
            case UnitRemoved(unit=name):
                if is_hidden.pop(name.casefold()):
                    left_hidden.add(name.casefold())
            case ShotRolled(rolled=rolled) if rolled.shot.gun:
                mark_known(rolled.shot.gun.unit.casefold())
    kept = left_hidden | {key for key, hidden in is_hidden.items() if hidden}
    never_seen = filter(None, map(_NUMBERED.fullmatch, kept - known - quiet_since.keys()))
    numbers = frozenset((found[1], int(found[2])) for found in never_seen if not found[3])
    return Secrets(frozenset(from_the_start), frozenset(kept), numbers)


def throws_in_sight(record: Record) -> Callable[[list[Throw]], list[Throw]]:
    """Return a function that keeps the discarded dice that were for no hidden unit, even one that was undone."""
    record = with_hiding_kept(record)
    secrets = secrets_in(record.steps)
    unseen = secrets.kept | (ever_hidden(record) - record.game.units.keys())

    def keep(throws: list[Throw]) -> list[Throw]:
        kept = []
        for throw in throws:
            target = throw.purpose.target
            if unseen.isdisjoint([target.casefold(), target.casefold().rpartition(" ")[0]]):
                kept.append(replace(throw, purpose=replace(throw.purpose, target=secrets.name(target))))
        return kept

    return keep


def with_hiding_kept(record: Record) -> Record:
    """Return the record with an extra step, if needed, to keep units hidden after a `fix`.

    A fix can leave out the later line that hid a unit, which would otherwise show that unit to the players.
    """
    keys = {name.casefold() for line in record.set_aside for name in line.hides}
    units = tuple(replace(unit, hidden=True) for key, unit in record.game.units.items() if key in keys)
    if not units:
        return record
    return record.after(Entry("play", (Step("", (UnitsSet(units),)),)))
