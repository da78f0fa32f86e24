"""`fix`: changing one roll, and playing the later lines again with their own dice."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from fizzle.core.errors import Refusal
from fizzle.core.language.command import Mend
from fizzle.core.language.dice import read_dice
from fizzle.core.language.playing import Played, play
from fizzle.core.model.events import Rolled, Said, fold
from fizzle.core.model.game import Game
from fizzle.core.model.record import Entry, Record, Step
from fizzle.core.rules.pending import DICE_IN_A_ROLL, pending
from fizzle.core.rules.rolling import check_die
from fizzle.core.views.changes import what_changed
from fizzle.core.wording import counted


def find_roll(record: Record, mend: Mend) -> tuple[int, Rolled]:
    """The roll to mend, after the index of its step. Refuses a die that it cannot take."""
    rolls = record.game.rolls
    if not 1 <= mend.number <= rolls:
        known = f"They run from 1 to {rolls}." if rolls else "Nothing has been rolled yet."
        raise Refusal(f"There is no roll {mend.number}. {known}")
    index, roll = next(found for found in record.rolls_backwards() if found[1].number == mend.number)
    check_die(mend.die, DICE_IN_A_ROLL[roll.kind])
    return index, roll


def mended(record: Record, mend: Mend, text: str) -> Entry:
    index, roll = find_roll(record, mend)
    old_steps = record.steps[index:]
    old_game = record.game_before(index)
    first, dropped = _mend_line(old_game, old_steps[0], mend)
    steps, game = [_with_marks(first.step, old_steps[0], mend.number)], first.game
    left_out = [dropped] if dropped else []
    old_game = fold(old_game, old_steps[0].events)
    for old in old_steps[1:]:
        # House rules hold whatever the dice did, so their lines are kept even after the stop.
        stopped = left_out and not old.text.casefold().startswith("rule ")
        if again := None if stopped else _replay(game, old_game, old):
            steps.append(_with_marks(again.step, old))
            game = again.game
        else:
            left_out.append(old.text)
        old_game = fold(old_game, old.events)
    said = _account(roll, mend, record.game, game, left_out)
    return Entry("fix", tuple(steps), text, tuple(said), replaces=len(old_steps))


def _no_roller() -> int:
    raise Refusal("A line that is played again brings its own dice.")


def _mend_line(game: Game, old: Step, mend: Mend) -> tuple[Played, str]:
    """The line with the new die, and any dice cut from its end because they would go to another roll."""
    command, equals, dice_text = old.text.rpartition("=")
    dice = [str(die) for die in read_dice(dice_text.casefold().removeprefix("dice"))]
    dice[mend.number - old.rolls[0].number] = str(mend.die)

    def with_dice(count: int) -> Played:
        return play(game, f"{command}{equals} {' '.join(dice[:count])}".strip(), _no_roller)

    played = with_dice(len(dice))
    stray = _first_stray(old, played.step)
    return (played, "") if stray is None else (with_dice(stray), " ".join(dice[stray:]))


def _first_stray(old: Step, new: Step) -> int | None:
    """The first die that now goes to a different roll."""
    pairs = enumerate(zip(old.rolls, new.rolls, strict=False))
    return next((position for position, (before, now) in pairs if before.purpose != now.purpose), None)


def _replay(game: Game, old_game: Game, old: Step) -> Played | None:
    try:
        played = play(game, old.text, _no_roller)
    except Refusal:
        return None
    if played.command.about_flight and _subject(game) != _subject(old_game):
        return None
    return played if _first_stray(old, played.step) is None else None


def _subject(game: Game) -> tuple[str, bool] | None:
    """The missile that a line without a name is about, and whether it is under question."""
    waiting = pending(game)
    return (waiting.missile, waiting.kind == "fratricide") if waiting else None


def _with_marks(new: Step, old: Step, mended_number: int = 0) -> Step:
    """Carry over who rolled each die, and what it was before any mending."""
    before = iter(old.rolls)

    def marked(roll: Rolled) -> Rolled:
        earlier = next(before, roll)
        if roll.number == mended_number:
            return replace(roll, by_app=False, was=(*earlier.was, earlier.total))
        return replace(roll, by_app=earlier.by_app, was=earlier.was)

    return Step(new.text, tuple(marked(event) if isinstance(event, Rolled) else event for event in new.events))


def _account(roll: Rolled, mend: Mend, before: Game, after: Game, left_out: Sequence[str]) -> Iterator[Said]:
    yield Said(f"Roll {roll.number} ({roll.target}) is now {mend.die.total}; it was {roll.total}.", "notable")
    changes = what_changed(before, after)
    yield from (Said(change, "chore") for change in changes)
    if not changes:
        yield Said("Nothing else changes.")
    if left_out:
        lines = ", ".join(f"`{text}`" for text in left_out)
        yield Said(f"Left out, as no longer fitting, {counted(len(left_out), 'line')}: {lines}.", "grave")
