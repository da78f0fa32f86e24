"""Going on from a `fix` without `resume`, which release 1.0 did not have.

That release played the later lines again more freely than `fix` now does, and kept every house rule in force. A line
that relies on either is played after what it relies on, and the record holds both as one entry.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from fizzle.core.corrections.later_rules import rule_steps, without_rules
from fizzle.core.corrections.premises import why_it_is_out_of_turn
from fizzle.core.corrections.replaying import drops_a_number, first_stray, play_again, with_marks
from fizzle.core.errors import Refusal
from fizzle.core.model.events.common import Said
from fizzle.core.model.record import Entry, Record, Step
from fizzle.core.model.set_aside import LeftOut
from fizzle.core.wording import listed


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
    return _taking_up(record, rule_steps(record.game, record.set_aside), without_rules(record.set_aside), said)


def with_later_lines(record: Record) -> Entry | None:
    """Return an entry that replays the lines a fix set aside, even if their effects now differ, as release 1.0 did.

    It stops at one that is refused, out of turn or would give a die to another roll, but still plays the later house
    rules. Return None if it stops at the first.
    """
    game = record.game
    steps = []
    for line in record.set_aside:
        if not line.text:
            break
        try:
            played = play_again(game, line.text)
        except Refusal:
            break
        if drops_a_number(line.text, played.step.text):
            break
        if line.order and why_it_is_out_of_turn(line.premise, game, played):
            break
        if first_stray(line.throws, played.step) is not None:
            break
        steps.append(with_marks(played.step, line.throws))
        game = played.game
    if not steps:
        return None
    lines = listed((f"`{step.text}`" for step in steps), 3)
    said = Said(f"Played again after the fix, though not all of it does what it first did: {lines}.", "doubt")
    rest = record.set_aside[len(steps) :]
    return _taking_up(record, [*steps, *rule_steps(game, rest)], without_rules(rest), said)


def _taking_up(record: Record, steps: Sequence[Step], left: tuple[LeftOut, ...], said: Said) -> Entry:
    return Entry("resume", tuple(steps), "resume", (said,), sets_aside=left, takes_up=len(record.set_aside))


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
