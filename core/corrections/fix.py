"""`fix`: changing one roll, and playing the later lines again with their own dice. `resume.py` explains the method."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from fizzle.core.commands.missiles import with_dice
from fizzle.core.commands.requests import Fix
from fizzle.core.corrections.late_news import dice_once_thrown
from fizzle.core.corrections.later_rules import with_waiting_marked
from fizzle.core.corrections.premises import is_yet_to_come
from fizzle.core.corrections.replaying import first_stray, left_out, play_again, replayed, with_marks
from fizzle.core.corrections.seen_later import SeenLater
from fizzle.core.corrections.stored_lines import command_of
from fizzle.core.errors import Refusal
from fizzle.core.model.events.common import DICE_IN_A_ROLL, Rolled, Said, fold
from fizzle.core.model.game import Game
from fizzle.core.model.lookup import check_roll_exists
from fizzle.core.model.record import Entry, Record, Step
from fizzle.core.model.set_aside import LeftOut, Throw
from fizzle.core.playing import Played
from fizzle.core.rules.pending import pending
from fizzle.core.rules.rolling import check_die
from fizzle.core.views.changes import extent, what_changed
from fizzle.core.wording import counted, listed, spaced


def find_roll(record: Record, fix: Fix) -> tuple[int, Rolled]:
    """Return the index of the step that holds the roll to fix, and that roll. Refuse an impossible new value."""
    check_roll_exists(record.game, fix.number)
    for index, roll in record.rolls_backwards():
        if roll.number == fix.number:
            _check_new_die(roll, fix)
            return index, roll
    raise LookupError(f"roll {fix.number} is not in the record")


def _check_new_die(roll: Rolled, fix: Fix) -> None:
    if not (roll.damage and roll.is_count):
        check_die(fix.die, DICE_IN_A_ROLL[roll.kind])
    elif fix.die.faces or fix.die.total > roll.damage.counted:
        raise Refusal(
            f"Roll {roll.number} is a count of dice that took effect. Give one from 0 to {roll.damage.counted}."
        )


def fixed(record: Record, fix: Fix, text: str, *, in_app: bool) -> Entry:
    """Return the record's entry for the `fix` line `text`: one roll changed, and the later lines played again.

    From the first that no longer means what it did, they are set aside for `resume`. With `in_app`, the entry's
    messages do not list those.
    """
    index, roll = find_roll(record, fix)
    old_steps = record.steps[index:]
    old_game = record.game_before(index)
    first, cut = _fix_line(old_game, old_steps[0], fix)
    set_aside = dict(enumerate(cut))
    seen = SeenLater(old_game, old_steps)
    played = seen.before_any_blast(old_game, first)
    steps, game = [each.step for each in played], played[-1].game
    reason = ""
    old_game = fold(old_game, old_steps[0].events)
    # What changed is told against the old game where replaying stopped, because what came later is only set aside.
    old_game_at_stop = old_game
    for position, old in enumerate(old_steps[1:], 1):
        line = left_out(old_game, old)
        old_game = fold(old_game, old.events)
        if not set_aside and seen.is_played_already(position):
            continue
        # A house rule could be played at any point, but it must not reach the rolls that now come before it.
        if set_aside or (line.is_rule and is_yet_to_come(line.premise, game)):
            set_aside[position] = line
            continue
        try:
            played = seen.before_any_blast(game, replayed(game, line, may_add=False))
        except Refusal as refusal:
            reason = f" The line `{old.text}` {refusal}."
            set_aside[position] = line
        else:
            # A step that comes out the same is stored only once.
            steps += (old if each.step == old else each.step for each in played)
            game = played[-1].game
            old_game_at_stop = old_game
    for sighting in seen.play_now(game) if pending(game) else ():
        steps.append(sighting.step)
        game = sighting.game
    left = [line for position, line in set_aside.items() if not seen.is_played_already(position)]
    if roll.kind != "damage" and pending(game):
        left += dice_once_thrown(record, index, roll.missile)
    left = with_waiting_marked(game, left)
    # Lines from an earlier fix follow these, unless the referee has long since gone on without them.
    forgotten = 0
    if not record.awaits_resume:
        forgotten = len(record.set_aside)
    before = _with_later_fates(old_game_at_stop, game, record.game)
    said = [Said(f"Roll {roll.number} ({roll.target}) is now {fix.die.total}; it was {roll.total}.", "notable")]
    if in_app and left:
        said += [Said(change, "chore") for change in what_changed(_only_news(before, game, record.game), game)]
    else:
        said += _account(before, game)
    if not in_app:
        said += _told_of(left, reason, forgotten)
    return Entry("fix", tuple(steps), text, tuple(said), len(old_steps), tuple(left), forgotten)


def _fix_line(game: Game, old: Step, fix: Fix) -> tuple[Played, list[LeftOut]]:
    """Replay the line that holds the fixed roll, with the new die.

    Return the result, and any dice cut from the line's end because they would now go to another roll.
    """
    dice = old.dice
    throws = list(old.throws)
    position = fix.number - old.rolls[0].number
    wrong = throws[position]
    dice[position] = replace(fix.die, is_count=wrong.die.is_count)
    throws[position] = Throw(wrong.purpose, dice[position], (*wrong.was, wrong.die.total))
    command = command_of(game, old)
    if command is None:
        raise Refusal(f"`{old.text[:60]}`, from an earlier release, cannot be played again. `undo` back to it instead.")
    played = play_again(game, with_dice(command, dice))
    cut = []
    stray = first_stray(throws, played.step)
    if stray is not None:
        played = play_again(game, with_dice(command, dice[:stray]))
        cut.append(LeftOut("", throws=tuple(throws[stray:])))
    return played._replace(step=with_marks(played.step, throws)), cut


def _with_later_fates(then: Game, now: Game, last: Game) -> Game:
    """Return `then`, with each missile that has ended in `now` replaced by the same missile in `last`.

    `now` is the game after a fix, `then` the old game at that point, and `last` the old game at its end. A missile that
    now ends sooner is thus compared with how it ended before, and not with its flight.
    """
    missiles = list(then.missiles)
    for index, (missile, ended) in enumerate(zip(now.missiles, last.missiles[: len(missiles)], strict=False)):
        if missile.status not in ("waiting", "flying"):
            missiles[index] = ended
    return replace(then, missiles=missiles)


def _only_news(then: Game, now: Game, last: Game) -> Game:
    """Return `then`, with the terrain of `now` and with each unit that is the same in `now` and `last`.

    `now` is the game after a fix, `then` the old game at that point, and `last` the old game at its end. Comparing the
    result with `now` shows only the changes that are worth reporting before the later lines are played again.
    """
    as_before = {key: unit for key, unit in now.units.items() if unit == last.units.get(key)}
    return replace(then, hexes=now.hexes, units=then.units | as_before)


def _account(before: Game, after: Game) -> list[Said]:
    changes = [Said(change, "chore") for change in what_changed(before, after)]
    return changes or [Said("Nothing else changes.")]


def _text_of(line: LeftOut) -> str:
    return line.text or spaced(throw.die for throw in line.throws)


def _told_of(set_aside: Sequence[LeftOut], reason: str, forgotten: int) -> Iterator[Said]:
    if set_aside:
        lines = listed((f"`{_text_of(line)}`" for line in set_aside), 3)
        yield Said(f"Set aside for `resume`, {extent(set_aside)}: {lines}.{reason}", "grave")
    if forgotten:
        yield Said(f"The {counted(forgotten, 'line')} that an earlier fix set aside can no longer be resumed.", "hint")
