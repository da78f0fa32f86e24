"""House rules during a mending.

A `rule` line is set aside like any other, so that the lines before it are played again without it. Unlike the others it
is never lost: it comes back into force even if the referee leaves the rest behind. So do the lines that were set aside
only because they came after it, and the lines that hid a unit from the table.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from fizzle.core.corrections.premises import premise_of
from fizzle.core.corrections.replaying import replayed
from fizzle.core.errors import Refusal
from fizzle.core.language.printer import write
from fizzle.core.model.events.common import Said, fold
from fizzle.core.model.game import Game
from fizzle.core.model.record import Entry, Record, Step
from fizzle.core.model.set_aside import LeftOut
from fizzle.core.playing import Played
from fizzle.core.rules.house_rules import rule_commands


def with_waiting_marked(game: Game, lines: Sequence[LeftOut]) -> list[LeftOut]:
    """Return the set-aside lines, with `waits_for_rule` set on those that only a house rule before them holds up.

    Marking starts only if the first line is a house rule, and stops at a line that cannot be replayed on `game`.
    """
    marked = list(lines)
    if not (lines and lines[0].is_rule):
        return marked
    for index, line in enumerate(lines):
        try:
            game = replayed(game, line, may_add=False).game
        except Refusal:
            break
        marked[index] = replace(line, waits_for_rule=not line.is_rule)
    return marked


def rule_steps(game: Game, lines: Iterable[LeftOut]) -> list[Step]:
    """Replay only the lines that make a house rule, wait for one or hide a unit, and return their steps.

    Any that is now refused is left out.
    """
    steps = []
    for line in lines:
        if line.is_never_lost:
            with suppress(Refusal):  # A new type's code may have become a unit's name.
                played = replayed(game, line, may_add=True)
                steps.append(played.step)
                game = played.game
    return steps


def without_rules(lines: Sequence[LeftOut]) -> tuple[LeftOut, ...]:
    return tuple(line for line in lines if not line.is_never_lost)


def rule_made_meanwhile(record: Record, played: Played) -> Entry | Said:
    """Return the entry for a `rule` line that is typed while lines that a `fix` set aside wait to be replayed.

    The rule applies at once, but not to those lines: they are put between `rule` lines that lift it and restore it. If
    one of them already makes the same rule, return a message instead.
    """
    later = fold(record.game, (event for step in rule_steps(record.game, record.set_aside) for event in step.events))
    if fold(later, played.step.events).rules == later.rules:
        return Said("The game already plays by that rule, from a line that comes after the mended roll.")
    old, new = record.game.rules, played.game.rules
    now = premise_of(record.game, played.step)
    texts = [write(played.game, command) for command in rule_commands(new, old)]
    put_back = [LeftOut(text, text, premise=now, is_rule=True) for text in texts]
    lines = (*put_back, *record.set_aside, LeftOut(played.step.text, played.step.text, is_rule=True))
    said = Said("The lines after the mended roll keep the rules that they were played by.", "hint")
    return Entry("play", (played.step,), said=(said,), sets_aside=lines, takes_up=len(record.set_aside))


def with_later_rules(record: Record) -> Entry | None:
    """Return an entry that replays just the house rules and the hiding of units among the lines that a fix set aside.

    Lines that waited only for such a rule are replayed too. Return None if no line made a rule or hid a unit.
    """
    if any(line.is_rule for line in record.set_aside):
        said = Said("The house rules that were made after the mended roll are in force again.", "hint")
    elif any(line.hides for line in record.set_aside):
        said = Said("The units that were hidden after the mended roll stay hidden.", "hint")
    else:
        return None
    steps, left = tuple(rule_steps(record.game, record.set_aside)), without_rules(record.set_aside)
    return Entry("resume", steps, "resume", (said,), sets_aside=left, takes_up=len(record.set_aside))


def joined(first: Entry, second: Entry) -> Entry:
    """Return one entry, with the text of `second`, that has the effect of the replay `first` followed by `second`."""
    kept = first.steps[: max(len(first.steps) - second.replaces, 0)]
    return replace(
        second,
        steps=(*kept, *second.steps),
        command=second.text,
        said=(*first.said, *second.said),
        replaces=max(second.replaces - len(first.steps), 0),
        sets_aside=second.sets_aside + first.sets_aside[second.takes_up :],
        takes_up=first.takes_up,
    )
