"""The lines of the game's log, and searching it. A handful of dice, or a volley's misses, is summed up in a line."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from fizzle.core.model.events.common import DamageLeftToPlayers, Noted, Rolled, Said, Telling
from fizzle.core.model.record import Record, Step
from fizzle.core.model.tables import Rules
from fizzle.core.rules.blast.effects import UNHARMED
from fizzle.core.views.tables.blast_table import damage_table
from fizzle.core.views.units.roster import interceptors, matches
from fizzle.core.wording import counted, first_to_last

_SCENERY = "scenery"
"""The key of the group that holds the app's rolls for towns, forests and roads."""
MOST_FOUND = 100


def tellings(step: Step, rules: Rules | None = None) -> list[Telling]:
    """Return the messages, rolls and notes of one step, in order.

    If `rules` is given, any damage table that the step calls for is included as well.
    """
    told: list[Telling] = []
    for event in step.events:
        if isinstance(event, Said | Rolled):
            told.append(event)
        elif isinstance(event, Noted):
            told.append(Said(f"Note: {event.text}", "note", event.missile))
        elif isinstance(event, DamageLeftToPlayers) and rules:
            told += [Said(line, "aligned") for line in damage_table(rules, event.outcome)]
    return told


class Told(NamedTuple):
    telling: Telling
    is_latest: bool = False
    stands: bool = True
    """False for a roll that was undone, or replaced by a fix."""


class Passage(NamedTuple):
    told: Told
    rolls: tuple[int, ...] = ()
    """The numbers of the rolls that it shows, if they still count."""
    is_summary: bool = False


def told_backwards(record: Record, latest_entries: int) -> Iterator[Told]:
    """Yield every message and roll in the record, latest first, so that a caller can stop early.

    Those from the last `latest_entries` entries are marked as the latest.
    """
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
        for step in reversed(entry.steps):
            if id(step) in unchanged:
                continue
            if id(step) in standing:
                yield from (Told(each, is_latest) for each in reversed(tellings(step)))
            elif entry.action == "play":  # The rolls of any other entry are copies of these.
                yield from (Told(roll, is_latest, stands=False) for roll in reversed(step.rolls))


def passages(told: Sequence[Told], opened: int | None) -> list[Passage]:
    """Turn messages and rolls into the items of the log, with each run of like rolls summed up as one.

    The run that holds the roll numbered `opened` is shown roll by roll instead.
    """
    groups: dict[int, list[Told]] = {}  # By the index of the last member, which is where the group is shown.
    open_groups: dict[object, int] = {}
    for index, each in enumerate(told):
        key = _group_key(each)
        if _closes_other_groups(each, key):
            open_groups = {kept: at for kept, at in open_groups.items() if _stays_open(kept, each, key)}
        group = []
        if key in open_groups:
            group = groups.pop(open_groups[key])
        groups[index] = [*group, each]
        if key is not None:
            open_groups[key] = index
    shown = []
    for group in groups.values():
        shown += _passages_of(group, opened)
    return shown


def _closes_other_groups(told: Told, key: object) -> bool:
    """Whether this message or roll stops later rolls from being summed up with earlier ones of another sort.

    Chores, hints, warnings, hits and near misses do not.
    """
    telling = told.telling
    if isinstance(telling, Said):
        return telling.tone not in ("chore", "hint", "doubt")
    is_hit_or_near_miss = telling.kind == "intercept" and told.stands and key is None
    return not is_hit_or_near_miss


def _stays_open(kept: object, told: Told, key: object) -> bool:
    """Whether the group of rolls with the key `kept` can still grow after `told`, whose own group's key is `key`.

    It can if `told` belongs to it. The app's rolls for towns, forests and roads also outlast any other damage roll.
    """
    is_damage = isinstance(told.telling, Rolled) and told.telling.kind == "damage"
    return kept == key or (kept == _SCENERY and is_damage)


def _group_key(told: Told) -> object:
    """Return a key that is equal for rolls that may share a line, or None for what is always shown alone."""
    roll = told.telling
    if not isinstance(roll, Rolled):
        return None
    if not told.stands:
        return "withdrawn"
    if _is_scenery_by_app(roll):
        return _SCENERY
    if roll.kind == "damage":
        return roll.purpose
    if roll.kind == "intercept" and roll.tone == "plain":
        return "misses", roll.missile
    return None


def _is_scenery_by_app(roll: Rolled) -> bool:
    return roll.by_app and roll.damage is not None and roll.damage.is_on_scenery


def _passages_of(group: list[Told], opened: int | None) -> list[Passage]:
    rolls = [each.telling for each in group if isinstance(each.telling, Rolled)]
    stands = group[0].stands
    numbers: tuple[int, ...] = ()
    if stands:
        numbers = tuple(roll.number for roll in rolls)
    if len(group) == 1 or opened in numbers:
        return [Passage(each, numbers[index : index + 1]) for index, each in enumerate(group)]
    harmful = [roll for roll in rolls if roll.tone != "plain"]
    text = f"#{_roll_numbers(rolls)} {_summary(rolls, harmful, stands)}"
    summary = Said(text, "notable" if harmful else "plain")
    return [Passage(group[-1]._replace(telling=summary), numbers, is_summary=True)]


def _roll_numbers(rolls: list[Rolled]) -> str:
    """List the numbers of some rolls with each run shortened, such as "1,3,5–9"."""
    runs: list[list[int]] = []
    for roll in rolls:
        if runs and roll.number == runs[-1][-1] + 1:
            runs[-1].append(roll.number)
        else:
            runs.append([roll.number])
    return ",".join(first_to_last(run) for run in runs)


def _summary(rolls: list[Rolled], harmful: list[Rolled], stands: bool) -> str:
    """Sum up in one line a group of like rolls: damage dice, missed shots, or rolls that no longer count.

    `harmful` are those of the rolls that did harm. `stands` is False if they were undone or replaced.
    """
    totals = " ".join(str(roll.total) for roll in rolls)
    if not stands:
        return f"{counted(len(rolls), 'roll')}: {totals}"
    marks = ""
    if any(roll.by_app for roll in rolls):
        marks += " [app rolled]"
    if any(roll.was for roll in rolls):
        marks += " [fixed]"
    if _is_scenery_by_app(rolls[0]):
        counts = Counter(roll.result.replace(", ", " with ") for roll in harmful)
        harm = ", ".join(f"{count} {result}" for result, count in counts.items())
        return f"Scenery, {len(rolls)} dice: {harm or UNHARMED}.{marks}"
    damage = rolls[0].damage
    if damage:
        results = Counter(roll.result for roll in harmful)
        harm = "; ".join(result + _how_often(count) for result, count in results.items())
        target = damage.label or rolls[0].target
        return f"{target} {damage.working}: {damage.odds}. Rolls {totals}: {harm or UNHARMED}.{marks}"
    named = ", ".join(f"{roll.target} {roll.total}" for roll in rolls)
    if len(named) < 56:
        return f"miss: {named}.{marks}"
    return f"miss: {totals}.{marks}"


def _how_often(count: int) -> str:
    """Return the words that follow a repeated result, such as ", twice". For a count of 1 there are none."""
    return {1: "", 2: ", twice"}.get(count, f", {count} times")


def rolls_found(record: Record, search: str) -> list[Rolled]:
    """Return the latest rolls that mention every word of a search, oldest first.

    `gev` finds gev1 and gev15, but `gev1` finds only gev1.
    """
    patterns = [_pattern(word) for word in search.split()]
    rolls = (roll for _, roll in record.rolls_backwards())
    found = (roll for roll in rolls if _mentions(roll, patterns))
    return list(islice(found, MOST_FOUND))[::-1]


def _pattern(word: str) -> re.Pattern[str]:
    pattern = rf"(?<!\w){re.escape(word)}"
    if word[-1].isdigit():
        pattern += r"(?!\d)"
    return re.compile(pattern, re.IGNORECASE)


def _mentions(roll: Rolled, patterns: list[re.Pattern[str]]) -> bool:
    text = f"{roll.missile} {roll.target} #{roll.number} {roll.text}"
    return all(pattern.search(text) for pattern in patterns)


def is_search_for_rolls(record: Record, search: str) -> bool:
    """Whether a search is meant for the rolls rather than the roster.

    It is if it finds rolls, and either names one unit or missile or matches nothing in the roster.
    """
    game = record.game
    if not search.strip() or not rolls_found(record, search):
        return False
    names = {each.name.casefold() for each in game.missiles} | {each.name.casefold() for each in game.units.values()}
    return search.strip().casefold() in names or not any(matches(game, row, search) for row in interceptors(game))
