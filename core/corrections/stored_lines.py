"""Finding the command that a stored step stands for.

A step that an earlier release stored has its line as it was typed. That may be outside the grammar, or mean something
else in it. But its events say what it meant, so the command is the one that leads to the same game: a reading of the
line, or else one that the events spell out, or else a repair of the line.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from fizzle.core.commands import Command
from fizzle.core.commands.missiles import Caught, Dice, Fire, Hits, Launch, Roll, dice_of, with_dice
from fizzle.core.corrections.from_events import commands_from_events
from fizzle.core.errors import Malformed, Refusal
from fizzle.core.language.printer import write
from fizzle.core.language.reading import Reading, readings
from fizzle.core.model.events.common import fold
from fizzle.core.model.game import Game
from fizzle.core.model.record import Step
from fizzle.core.playing import meanings, play
from fizzle.core.rules.draft import no_dice
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.views.snapshot import snapshot

_LONG_MARKS = {"d": "disabled", "ok": "ready", "f": "forest|woods", "t": "town|city"}
"""The words that earlier releases took for each mark, as in `hvy/woods`."""


def command_of(game: Game, step: Step, *, settles_units: bool = False) -> Command | None:
    """Return the command that plays a step again, or None if none can be found. `game` is the game before the step.

    With `settles_units`, a type that could stand for different units of the roster gives way to those that were meant.
    """
    with suppress(Refusal):
        first, *others = readings(game, step.text)
        if not others and write(game, first.command) == step.text and len(dice_of(first.command)) == len(step.dice):
            if settles_units and isinstance(first.command, Launch | Fire | Caught):
                play(game, first.command, no_dice)
            return first.command
    after = _all_that_shows(fold(game, step.events))
    for candidate in _candidates(game, step):
        with suppress(Refusal):
            for reading, played in meanings(game, [Reading(with_dice(candidate, step.dice))], no_dice):
                if _all_that_shows(played.game) == after:
                    return reading.command
    return None


def _all_that_shows(game: Game) -> object:
    """Return what two games must share to be the same for the referee. An old one lacks details that new ones keep."""
    attacks = [(attack.target, attack.odds, attack.rolls) for attack in game.attacks]
    shots = [(shot.gun, shot.needs, shot.place) for shot in queued_shots(game)]
    missiles = [(missile.length, missile.side, missile.offboard, missile.target) for missile in game.missiles]
    settings = game.rules, game.board, game.sides, game.current_side, game.auto
    return snapshot(game), game.rolls, attacks, shots, missiles, settings, game.flight.flown, game.flight.terrain


def _candidates(game: Game, step: Step) -> Iterator[Command]:
    """Yield the commands that the step may stand for, likeliest first. Their dice are left to the caller."""
    from fizzle.core.language.repairs import USUAL_EFFORT, repairs  # Only an old save needs it.

    text = step.text
    if step.rolls and not step.order:
        yield Dice(())
    if step.rolls and step.order:
        text = step.order
    for mark, words in _LONG_MARKS.items():
        text = re.sub(rf"/({words})\b", f"/{mark}", text, flags=re.IGNORECASE)
    stuck = None
    try:
        yield from (reading.command for reading in readings(game, text))
    except Malformed as malformed:
        stuck = malformed.position
    except Refusal:
        pass
    yield from commands_from_events(game, step)
    if stuck is not None:
        yield from (repaired.command for repaired in repairs(game, text, stuck, 4 * USUAL_EFFORT))
    if step.rolls:
        yield from (Roll(), Hits(()), Dice(()))
