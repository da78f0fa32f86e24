"""Handing a line of dice to the rolls that wait for them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from fizzle.core import limits
from fizzle.core.commands.missiles import Roll
from fizzle.core.errors import Refusal
from fizzle.core.language.printer import write
from fizzle.core.model.events.common import DICE_IN_A_ROLL, Die
from fizzle.core.model.events.flight import ShotRolled
from fizzle.core.model.game import Game
from fizzle.core.rules.blast.counts import take_count
from fizzle.core.rules.blast.detonation import roll_effect, roll_fizzle
from fizzle.core.rules.blast.rolls import Chosen, on_scenery, require_scenery, roll_damage
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.interception.rolls import roll_premature, roll_shots
from fizzle.core.rules.pending import Pending, not_now, pending, require
from fizzle.core.wording import counted, listed

APP_ROLLS = "roll"


def take_dice(draft: Draft, dice: Sequence[Die]) -> None:
    """Apply the dice that the referee typed to the waiting rolls, in order. Refuse too many, or an impossible roll.

    A line settles one kind of roll, except that a fizzle's 2d6 may follow its 3d6. Dice that turn out not to be needed
    are reported as unused.
    """
    waiting = _waiting_roll(draft.game, "No dice are wanted now")
    sizes = [waiting.dice] * min(rolls_waiting(draft.game), len(dice))
    if waiting.kind == "fizzle":
        sizes.append(DICE_IN_A_ROLL["effect"])
    if len(dice) > len(sizes):
        raise Refusal(_too_many_message(waiting, dice, len(sizes)))
    for die, size in zip(dice, sizes, strict=False):
        check_die(die, size)
    left = iter(dice)
    _apply_dice(draft, waiting, left)
    if waiting.kind == "fizzle" and draft.game.flight.stage == "fizzling" and len(dice) > 1:
        roll_effect(draft, next(left))
    draft.unused = list(left)
    draft.about = waiting.missile
    if waiting.kind == "intercept":
        _warn_of_added_bonus(draft, dice)
    _tell_of_unused(draft)
    if not draft.unused and waiting.kind == "intercept" and len(dice) == 2 and _could_be_faces(dice):
        draft.say(f"Taken as two shots. For the two faces of one shot, `undo` and type `{dice[0]}+{dice[1]}`.", "hint")


def roll_for_referee(draft: Draft, roll: Roll) -> None:
    given = [Die(die.total, die.faces or (die.total,), by_app=True) for die in roll.dice]
    if roll.which in ("scenery", "unit"):
        chosen = _chosen_by(draft, roll)
        if given:
            _take_chosen(draft, given, chosen)
        else:
            most = most_app_rolls(write(draft.game, roll), 1)
            roll_damage(draft, (_throw(draft, 1) for _ in range(most)), chosen)
    elif given:
        take_dice(draft, given)
    else:
        waiting = _waiting_roll(draft.game, "There is nothing to roll")
        most = most_app_rolls(APP_ROLLS, waiting.dice) if roll.which == "all" else 1
        _apply_dice(draft, waiting, (_throw(draft, waiting.dice) for _ in range(most)))


def _chosen_by(draft: Draft, roll: Roll) -> Chosen:
    """Return the test for the damage rolls that a line makes out of their turn. Refuse if none of them waits."""
    game = draft.game
    if roll.unit is None:
        draft.about = require_scenery(game, "roll scenery")
        return on_scenery
    draft.about = require(game, write(game, Roll("unit", roll.unit)), "damage").missile
    if not any(attack.unit == roll.unit for attack in game.attacks):
        next_one = f"The next is for {game.attacks[0].target}: `roll` makes it."
        raise Refusal(f"{roll.unit} has no damage roll waiting. {next_one}")
    return lambda attack: attack.unit == roll.unit


def as_rolled(game: Game, roll: Roll) -> Roll:
    """Return the command under which the dice that a `roll` line has just thrown are recorded."""
    if roll.which == "all" or (roll.unit and game.attacks[0].unit == roll.unit):
        return Roll()
    return roll


def _throw(draft: Draft, size: int) -> Die:
    draft.has_thrown = True
    faces = tuple(draft.roller() for _ in range(size))
    return Die(sum(faces), faces, by_app=True)


def _take_chosen(draft: Draft, dice: Sequence[Die], chosen: Chosen) -> None:
    """Apply typed dice to the waiting damage rolls whose attacks pass `chosen`, even out of their turn.

    Refuse too many dice, or an impossible one. Any that turn out not to be needed are reported as unused.
    """
    most = sum(attack.rolls for attack in draft.game.attacks if chosen(attack))
    if len(dice) > most:
        raise Refusal(f"That is {len(dice)} numbers, and Fizzle needs at most {counted(most, 'roll')} here.")
    for die in dice:
        check_die(die, 1)
    left = iter(dice)
    roll_damage(draft, left, chosen)
    draft.unused = list(left)
    _tell_of_unused(draft)


def take_out_of_turn(draft: Draft, number: int, dice: Sequence[Die]) -> None:
    """Apply dice, or one count, to the waiting handful of damage dice with this number. The first is 1."""
    draft.about = require(draft.game, "for", "damage").missile
    attacks = draft.game.attacks
    if not 1 <= number <= len(attacks):
        raise Refusal(f"There is no handful {number}. Give a number from 1 to {len(attacks)}.")
    attack = attacks[number - 1]
    if any(die.is_count for die in dice):
        take_count(draft, number - 1, dice[0])
    else:
        _take_chosen(draft, dice, lambda other: replace(other, rolls=attack.rolls) == attack)


def _tell_of_unused(draft: Draft) -> None:
    if draft.unused:
        draft.say(f"Unused: {listed((str(die.total) for die in draft.unused), most=30)}.", "hint")


def is_app_roll(order: str) -> bool:
    """Whether the words before a line's dice only say that the app rolled them, as `roll scenery` does."""
    return order.casefold().partition(" ")[0] == APP_ROLLS


def most_app_rolls(order: str, size: int) -> int:
    """Return how many rolls of `size` dice the app can write after the text `order` without making the line too long.

    The record writes the app's dice into the line, which must be short enough to play again.
    """
    return (limits.LINE_LENGTH - len(f"{order} =")) // (2 * size)


def rolls_waiting(game: Game) -> int:
    """Count the waiting damage rolls, or else the waiting shots. If there are neither, return 1."""
    if game.attacks:
        return sum(attack.rolls for attack in game.attacks)
    return len(queued_shots(game)) or 1


def check_die(die: Die, size: int) -> None:
    if len(die.faces) > 1:
        wrong = [face for face in die.faces if not 1 <= face <= 6]
        if wrong:
            raise Refusal(
                f"A die cannot show {wrong[0]}, so `{die}` is no roll. Type its faces or its total, with no bonus."
            )
        if len(die.faces) != size:
            form = "+".join("435"[:size])
            raise Refusal(f"`{die}` is {len(die.faces)} dice, and this roll is {size}d6. Type it like `{form}`.")
    elif not size <= die.total <= 6 * size:
        message = f"{size}d6 cannot show {die.total}. Type a total from {size} to {6 * size}."
        if die.total > 18:
            message += " If that is two numbers, put a space between them."
        raise Refusal(message)


def _waiting_roll(game: Game, otherwise: str) -> Pending:
    """Return the roll that the game is waiting for.

    If there is none, refuse with a message that starts with `otherwise`.
    """
    waiting = pending(game)
    if waiting is None or not waiting.dice:
        raise not_now(game, otherwise)
    return waiting


def _warn_of_added_bonus(draft: Draft, dice: Sequence[Die]) -> None:
    rolled = [event.rolled for event in draft.events if isinstance(event, ShotRolled)]
    for die, each in zip(dice, rolled, strict=False):
        if not die.by_app and die.faces[1:] == (each.shot.bonus,):
            draft.warn(f"`{die}` is read as two faces, making {die.total}. Fizzle adds the tracking bonus itself.")


def _could_be_faces(dice: Sequence[Die]) -> bool:
    return all(die.total <= 6 and not die.faces for die in dice)


def _too_many_message(waiting: Pending, dice: Sequence[Die], most: int) -> str:
    problem = f"That is {len(dice)} numbers, and Fizzle needs at most {counted(most, 'roll')} here."
    if len(dice) == waiting.dice and _could_be_faces(dice):
        return f"{problem} For the faces of one roll, type `{'+'.join(map(str, dice))}`."
    if not all(waiting.dice <= die.total <= 6 * waiting.dice for die in dice[:most]):
        return f"{problem} It waits for {waiting.dice}d6."
    return f"{problem} Type `{' '.join(map(str, dice[:most]))}`, and the next kind of roll on its own line."


def _apply_dice(draft: Draft, waiting: Pending, dice: Iterator[Die]) -> None:
    draft.about = waiting.missile
    if waiting.kind == "intercept":
        roll_shots(draft, dice)
    elif waiting.kind == "damage":
        roll_damage(draft, dice)
    else:
        rule = {"premature": roll_premature, "fizzle": roll_fizzle, "effect": roll_effect}[waiting.kind]
        rule(draft, next(dice))
