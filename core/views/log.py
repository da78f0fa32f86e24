"""The record as the referee reads it back: a handful of dice, or a volley's misses, takes one line."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from fizzle.core.model.events import Rolled, Said, Telling
from fizzle.core.model.record import Record
from fizzle.core.rules.blast.effects import UNHARMED
from fizzle.core.views.tellings import tellings
from fizzle.core.wording import counted


class Told(NamedTuple):
    telling: Telling
    is_latest: bool = False
    stands: bool = True


class Passage(NamedTuple):
    """What is shown together."""

    told: Told
    rolls: tuple[int, ...] = ()
    """The numbers of the standing rolls that it shows."""
    is_summary: bool = False


def told_backwards(record: Record, latest_entries: int) -> Iterator[Told]:
    """Everything that the record has to tell, latest first, so that a long game need not be read to its start."""
    standing: set[int] = set()
    steps_backwards = reversed(record.steps)
    taken_away = {id(entry): removed for entry, removed in record.corrections}
    for age, entry in enumerate(reversed(record.entries)):
        is_latest = age < latest_entries
        # An entry adds its steps at the end, so those that still stand are no further back than this.
        standing.update(map(id, islice(steps_backwards, len(entry.steps))))
        yield from (Told(said, is_latest) for said in reversed(entry.said))
        # A step that a fix left as it was is told where it was first played.
        unchanged = set(map(id, taken_away.get(id(entry), ())))
        for step in (step for step in reversed(entry.steps) if id(step) not in unchanged):
            if id(step) in standing:
                yield from (Told(each, is_latest) for each in reversed(tellings(step)))
            else:
                yield from (Told(roll, is_latest, stands=False) for roll in reversed(step.rolls))


def passages(told: Sequence[Told], opened: int | None) -> list[Passage]:
    """`opened` is a roll whose line is to be shown roll by roll."""
    groups: dict[int, list[Told]] = {}
    open_groups: dict[object, int] = {}
    for index, each in enumerate(told):
        key = _group_key(each)
        # A volley's misses are gathered across its near misses, and stand where the last of them does.
        if not (isinstance(each.telling, Said) and each.telling.tone in ("chore", "hint", "doubt")):
            is_shot = isinstance(each.telling, Rolled) and each.telling.kind == "intercept" and each.stands
            open_groups = {kept: at for kept, at in open_groups.items() if kept == key or (is_shot and key is None)}
        groups[index] = [*groups.pop(open_groups[key]), each] if key in open_groups else [each]
        if key is not None:
            open_groups[key] = index
    return [passage for group in groups.values() for passage in _passages_of(group, opened)]


def _group_key(told: Told) -> object:
    roll = told.telling
    if not isinstance(roll, Rolled):
        return None
    if not told.stands:
        return "withdrawn"
    if roll.kind == "damage":
        return roll.purpose
    return ("misses", roll.missile) if roll.kind == "intercept" and roll.tone == "plain" else None


def _passages_of(group: list[Told], opened: int | None) -> list[Passage]:
    rolls = [each.telling for each in group if isinstance(each.telling, Rolled)]
    numbers = tuple(roll.number for roll in rolls) if group[0].stands else ()
    if len(group) == 1 or opened in numbers:
        return [Passage(each, numbers[index : index + 1]) for index, each in enumerate(group)]
    harmful = [roll for roll in rolls if roll.tone != "plain"]
    summary = Said(
        f"#{_numbers(rolls)} {_summary(rolls, harmful, group[0].stands)}",
        "notable" if harmful else "plain",
    )
    return [Passage(group[-1]._replace(telling=summary), numbers, is_summary=True)]


def _numbers(rolls: list[Rolled]) -> str:
    """Such as 1,3,5–9."""
    runs = [list(run) for _, run in groupby(enumerate(rolls), key=lambda each: each[1].number - each[0])]
    return ",".join(f"{run[0][1].number}–{run[-1][1].number}" if run[1:] else str(run[0][1].number) for run in runs)


def _summary(rolls: list[Rolled], harmful: list[Rolled], stands: bool) -> str:
    totals = " ".join(str(roll.total) for roll in rolls)
    marks = " [app rolled]" if any(roll.by_app for roll in rolls) else ""
    marks += " [fixed]" if any(roll.was for roll in rolls) else ""
    if not stands:
        return f"{counted(len(rolls), 'roll')}: {totals}"
    if damage := rolls[0].damage:
        results = Counter(roll.result for roll in harmful)
        harm = "; ".join(result + _times(count) for result, count in results.items())
        return f"{rolls[0].target} {damage.working}: {damage.odds}. Rolls {totals}: {harm or UNHARMED}.{marks}"
    named = ", ".join(f"{roll.target} {roll.total}" for roll in rolls)
    return f"miss: {named if len(named) < 56 else totals}.{marks}"


def _times(count: int) -> str:
    return {1: "", 2: ", twice"}.get(count, f", {count} times")
