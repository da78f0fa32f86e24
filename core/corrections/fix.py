"""`fix`: changing one roll, and playing the later lines again with their own dice."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from fizzle.core.corrections.replaying import first_stray, left_out, play_again, replayed, with_marks
from fizzle.core.errors import Refusal
from fizzle.core.language.command import Fix
from fizzle.core.language.phrases.dice import line_of
from fizzle.core.language.playing import Played
from fizzle.core.model.board_events import RulesChanged
from fizzle.core.model.events import Rolled, Said, fold
from fizzle.core.model.game import Game
from fizzle.core.model.record import Entry, Record, Step
from fizzle.core.model.set_aside import LeftOut, Throw
from fizzle.core.rules.board.lookup import check_roll_exists
from fizzle.core.rules.pending import DICE_IN_A_ROLL
from fizzle.core.rules.rolling import check_die
from fizzle.core.views.changes import extent, what_changed
from fizzle.core.wording import counted, listed


def find_roll(record: Record, fix: Fix) -> tuple[int, Rolled]:
    """The roll to fix, after the index of its step. Refuses a die that it cannot take."""
    check_roll_exists(record.game, fix.number)
    index, roll = next(found for found in record.rolls_backwards() if found[1].number == fix.number)
    if not (roll.damage and roll.is_count):
        check_die(fix.die, DICE_IN_A_ROLL[roll.kind])
    elif fix.die.faces or fix.die.total > roll.damage.counted:
        raise Refusal(
            f"Roll {roll.number} is a count of dice that took effect. Give one from 0 to {roll.damage.counted}."
        )
    return index, roll


def fixed(record: Record, fix: Fix, text: str) -> Entry:
    index, roll = find_roll(record, fix)
    old_steps, old_game = record.steps[index:], record.game_before(index)
    first, set_aside = _fix_line(old_game, old_steps[0], fix)
    steps, game, reason = [first.step], first.game, ""
    # What changed is told against the game as it stood at the stop, because what came later is only set aside.
    old_game = then = fold(old_game, old_steps[0].events)
    for old in old_steps[1:]:
        line, old_game = left_out(old_game, old), fold(old_game, old.events)
        # House rules hold whatever the dice did, so their lines are kept even after the stop.
        if set_aside and not any(isinstance(event, RulesChanged) for event in old.events):
            set_aside.append(line)
            continue
        try:
            again = replayed(game, line, may_add=False)
        except Refusal as refusal:
            reason = reason or f" The line `{old.text}` {refusal}."
            set_aside.append(line)
        else:
            # A step that comes out the same is stored only once.
            steps.append(old if again.step == old else again.step)
            game, then = again.game, then if set_aside else old_game
    # Lines from an earlier fix follow these, unless the referee has long since gone on without them.
    forgotten = 0 if record.awaits_resume else len(record.set_aside)
    said = [
        Said(f"Roll {roll.number} ({roll.target}) is now {fix.die.total}; it was {roll.total}.", "notable"),
        *_account(_with_later_fates(then, game, record.game), game),
        *_told_of(set_aside, reason, forgotten),
    ]
    return Entry("fix", tuple(steps), text, tuple(said), len(old_steps), tuple(set_aside), forgotten)


def _fix_line(game: Game, old: Step, fix: Fix) -> tuple[Played, list[LeftOut]]:
    """The line with the new die, and any dice cut from its end because they would go to another roll."""
    dice, throws, position = old.dice, list(old.throws), fix.number - old.rolls[0].number
    wrong = throws[position]
    dice[position] = replace(fix.die, is_count=wrong.die.is_count)
    throws[position] = Throw(wrong.purpose, dice[position], (*wrong.was, wrong.die.total))
    played = play_again(game, line_of(old.order, dice))
    if (stray := first_stray(throws, played.step)) is not None:
        played = play_again(game, line_of(old.order, dice[:stray]))
    cut = [] if stray is None else [LeftOut("", throws=tuple(throws[stray:]))]
    return played._replace(step=with_marks(played.step, throws)), cut


def _with_later_fates(then: Game, now: Game, last: Game) -> Game:
    """A missile that now ends sooner is compared with how it ended before, and not with its flight."""
    missiles = list(then.missiles)
    for index, (missile, ended) in enumerate(zip(now.missiles, last.missiles[: len(missiles)], strict=False)):
        if missile.status not in ("waiting", "flying"):
            missiles[index] = ended
    return replace(then, missiles=missiles)


def _account(before: Game, after: Game) -> list[Said]:
    return [Said(change, "chore") for change in what_changed(before, after)] or [Said("Nothing else changes.")]


def _told_of(set_aside: Sequence[LeftOut], reason: str, forgotten: int) -> Iterator[Said]:
    if set_aside:
        lines = listed((f"`{line.text or line_of('', [each.die for each in line.throws])}`" for line in set_aside), 3)
        yield Said(f"Set aside for `resume`, {extent(set_aside)}: {lines}.{reason}", "grave")
    if forgotten:
        yield Said(f"The {counted(forgotten, 'line')} that an earlier fix set aside can no longer be resumed.", "hint")
