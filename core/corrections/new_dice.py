"""Telling the rolls that a fix has made new from those whose dice were thrown already, and are set aside."""

from collections.abc import Iterator
from itertools import accumulate, takewhile

from msgspec.structs import replace

from fizzle.core.commands.missiles import with_dice
from fizzle.core.corrections.purposes import may_still_arise, purposes_waiting
from fizzle.core.corrections.replaying import play_again
from fizzle.core.corrections.resume import can_resume
from fizzle.core.errors import Refusal
from fizzle.core.language.printer import write
from fizzle.core.model.events.blast import AttacksDropped
from fizzle.core.model.events.common import Purpose, fold
from fizzle.core.model.record import Record, Step
from fizzle.core.model.set_aside import Throw
from fizzle.core.playing import Played
from fizzle.core.rules.blast.rolls import next_target
from fizzle.core.rules.pending import pending
from fizzle.core.rules.rolling import is_app_roll
from fizzle.core.wording import counted


def count_new_rolls(record: Record) -> int:
    thrown = _thrown_for(record)
    return len(list(takewhile(lambda purpose: purpose not in thrown, purposes_waiting(record.game))))


def count_new_handfuls(record: Record) -> int:
    attacks = record.game.attacks
    if not record.awaits_resume:
        return len(attacks)
    new = count_new_rolls(record)
    return sum(total <= new for total in accumulate(attack.rolls for attack in attacks))


def first_thrown_twice(record: Record, step: Step) -> int | None:
    if not (step.rolls and record.awaits_resume):
        return None
    thrown = _thrown_for(record)
    for index, roll in enumerate(step.rolls):
        if _however_given(roll.purpose) in thrown:
            return index
    return None


def only_new_dice(record: Record, played: Played) -> Played:
    """Return the played line, or refuse it if it rolls again, or skips, a roll whose die a `fix` set aside.

    If the app rolled the line's dice and the first of them are new, it is cut short to those instead.
    """
    step = played.step
    if record.awaits_resume and not step.rolls and _skips_thrown_dice(record, step):
        raise Refusal("That would also drop dice that were thrown before the fix. `skip` leaves just the next target.")
    count = first_thrown_twice(record, step)
    if count is None:
        return played
    if count and is_app_roll(step.order):
        return play_again(record.game, with_dice(played.command, step.dice[:count]))
    problem = f"{step.rolls[count].target} keeps the die that was thrown before the fix."
    if count:
        line = write(record.game, with_dice(played.command, step.dice[:count]))
        raise Refusal(f"The fix needs only {counted(count, 'new roll')} here: type `{line}`. {problem}")
    if can_resume(record):
        raise Refusal(f"{problem} Press Enter alone to go on.")
    raise Refusal(f"{problem} Type the line without dice.")


def _skips_thrown_dice(record: Record, step: Step) -> bool:
    """Whether the step skips damage rolls, beyond the next target's, that have dice which a `fix` set aside."""
    reach = max((event.start + event.count for event in step.events if isinstance(event, AttacksDropped)), default=0)
    if reach <= count_new_handfuls(record) or reach <= len(next_target(record.game)):
        return False
    waiting = set(purposes_waiting(fold(record.game, step.events)))
    return not _thrown_for(record).isdisjoint(set(purposes_waiting(record.game)) - waiting)


def _thrown_for(record: Record) -> set[Purpose]:
    return {_however_given(throw.purpose) for throw in _usable_throws(record)}


def _usable_throws(record: Record) -> Iterator[Throw]:
    waiting = pending(record.game)
    if waiting is None:
        return
    for line in record.set_aside:
        if waiting.missile in line.missiles:
            return  # From there on, that name is another missile's.
        for throw in line.throws:
            if throw.purpose.missile == waiting.missile and may_still_arise(throw.purpose, record.game):
                yield throw


def _however_given(purpose: Purpose) -> Purpose:
    """Return the purpose without `count_of`, so that damage dice match whether typed singly or as a count of hits."""
    return replace(purpose, count_of=None)
