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
from fizzle.core.language.playing import Played
from fizzle.core.model.events.common import Said, fold
from fizzle.core.model.game import Game
from fizzle.core.model.record import Entry, Record, Step
from fizzle.core.model.set_aside import LeftOut
from fizzle.core.rules.house_rules import rule_lines


def with_waiting_marked(game: Game, lines: Sequence[LeftOut]) -> list[LeftOut]:
    """Mark the lines that could be played at once, if a fix had not stopped at the house rule before them."""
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
    """Play just the set-aside lines that are never lost, such as house rules, and return their steps."""
    steps = []
    for line in lines:
        if line.is_never_lost:
            with suppress(Refusal):  # A new type's code may have become a unit's name.
                played = replayed(game, line, may_add=True)
                steps.append(played.step)
                game = played.game
    return steps


def without_rules(lines: Sequence[LeftOut]) -> tuple[LeftOut, ...]:
    """Return the lines that `rule_steps` does not play."""
    return tuple(line for line in lines if not line.is_never_lost)


def rule_made_meanwhile(record: Record, played: Played) -> Entry | Said:
    """Return the entry for a house rule that is made during a mending, and keep it from the lines set aside.

    It holds for what the referee types next. Those lines begin by putting the old figures back, and end with it.
    """
    later = fold(record.game, (event for step in rule_steps(record.game, record.set_aside) for event in step.events))
    if fold(later, played.step.events).rules == later.rules:
        return Said("The game already plays by that rule, from a line that comes after the mended roll.")
    old, new = record.game.rules, played.game.rules
    now = premise_of(record.game, played.step)
    put_back = [LeftOut(text, text, premise=now, is_rule=True) for text in rule_lines(new, old)]
    lines = (*put_back, *record.set_aside, LeftOut(played.step.text, played.step.text, is_rule=True))
    said = Said("The lines after the mended roll keep the rules that they were played by.", "hint")
    return Entry("play", (played.step,), said=(said,), sets_aside=lines, takes_up=len(record.set_aside))
