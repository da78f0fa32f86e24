"""`fix`: changing one roll, and playing the later lines again with their own dice."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from fizzle.core.corrections.premises import premise_of, why_it_no_longer_fits
from fizzle.core.errors import Refusal
from fizzle.core.language.command import Fix
from fizzle.core.language.dice import line_of
from fizzle.core.language.playing import Played, play
from fizzle.core.model.board_events import RulesChanged
from fizzle.core.model.events import Rolled, Said, fold
from fizzle.core.model.game import Game
from fizzle.core.model.record import Entry, Record, Step
from fizzle.core.rules.pending import DICE_IN_A_ROLL
from fizzle.core.rules.rolling import check_die
from fizzle.core.views.changes import what_changed
from fizzle.core.wording import counted


def find_roll(record: Record, fix: Fix) -> tuple[int, Rolled]:
    """The roll to fix, after the index of its step. Refuses a die that it cannot take."""
    rolls = record.game.rolls
    if not 1 <= fix.number <= rolls:
        known = f"They run from 1 to {rolls}." if rolls else "Nothing has been rolled yet."
        raise Refusal(f"There is no roll {fix.number}. {known}")
    index, roll = next(found for found in record.rolls_backwards() if found[1].number == fix.number)
    check_die(fix.die, DICE_IN_A_ROLL[roll.kind])
    return index, roll


def fixed(record: Record, fix: Fix, text: str) -> Entry:
    index, roll = find_roll(record, fix)
    old_steps = record.steps[index:]
    old_game = record.game_before(index)
    first, dropped = _fix_line(old_game, old_steps[0], fix)
    steps, game = [_with_marks(first.step, old_steps[0], fix.number)], first.game
    left_out = [dropped] if dropped else []
    old_game = fold(old_game, old_steps[0].events)
    reason = ""
    for old in old_steps[1:]:
        # House rules hold whatever the dice did, so their lines are kept even after the stop.
        if left_out and not any(isinstance(event, RulesChanged) for event in old.events):
            left_out.append(old.text)
        else:
            try:
                again = _replay(game, old_game, old)
            except Refusal as refusal:
                reason = reason or f" `{old.text}` {refusal}."
                left_out.append(old.text)
            else:
                steps.append(_with_marks(again.step, old))
                game = again.game
        old_game = fold(old_game, old.events)
    said = _account(roll, fix, record.game, game, left_out, reason)
    return Entry("fix", tuple(steps), text, tuple(said), replaces=len(old_steps))


def _no_roller() -> int:
    raise Refusal("A line that is played again brings its own dice.")


def _fix_line(game: Game, old: Step, fix: Fix) -> tuple[Played, str]:
    """The line with the new die, and any dice cut from its end because they would go to another roll."""
    dice = old.dice
    dice[fix.number - old.rolls[0].number] = fix.die

    def with_dice(count: int) -> Played:
        return play(game, line_of(old.order, dice[:count]), _no_roller)

    played = with_dice(len(dice))
    stray = _first_stray(old, played.step)
    return (played, "") if stray is None else (with_dice(stray), line_of("", dice[stray:]))


def _first_stray(old: Step, new: Step) -> int | None:
    """The first die that now goes to a different roll."""
    pairs = enumerate(zip(old.rolls, new.rolls, strict=False))
    return next((position for position, (before, now) in pairs if before.purpose != now.purpose), None)


def _replay(game: Game, old_game: Game, old: Step) -> Played:
    """Refuses a line that no longer fits, with words to follow "it"."""
    try:
        played = play(game, old.text, _no_roller)
    except Refusal:
        raise Refusal("can no longer be played there") from None
    if problem := why_it_no_longer_fits(premise_of(old_game, old), game, played):
        raise Refusal(problem)
    if _first_stray(old, played.step) is not None:
        raise Refusal("would give its dice to other rolls")
    return played


def _with_marks(new: Step, old: Step, fixed_number: int = 0) -> Step:
    """Carry over who rolled each die, and what it was before any fix."""
    before = iter(old.rolls)

    def marked(roll: Rolled) -> Rolled:
        earlier = next(before, roll)
        if roll.number == fixed_number:
            return replace(roll, by_app=False, was=(*earlier.was, earlier.total))
        return replace(roll, by_app=earlier.by_app, was=earlier.was)

    step = replace(new, events=tuple(marked(event) if isinstance(event, Rolled) else event for event in new.events))
    # A step that comes out the same is stored only once.
    return old if step == old else step


def _account(roll: Rolled, fix: Fix, before: Game, after: Game, left_out: Sequence[str], reason: str) -> Iterator[Said]:
    yield Said(f"Roll {roll.number} ({roll.target}) is now {fix.die.total}; it was {roll.total}.", "notable")
    changes = what_changed(before, after)
    yield from (Said(change, "chore") for change in changes)
    if not changes:
        yield Said("Nothing else changes.")
    if left_out:
        lines = ", ".join(f"`{text}`" for text in left_out)
        yield Said(f"Left out, as no longer fitting, {counted(len(left_out), 'line')}: {lines}.{reason}", "grave")
