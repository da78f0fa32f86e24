"""Playing one line again, with the dice that it had."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from fizzle.core.commands import Command
from fizzle.core.commands.missiles import Launch
from fizzle.core.corrections.premises import premise_of, why_it_no_longer_fits
from fizzle.core.corrections.stored_lines import command_of
from fizzle.core.errors import Malformed, Refusal
from fizzle.core.language.printer import write
from fizzle.core.language.reading import Reading, readings
from fizzle.core.model.events.common import Rolled
from fizzle.core.model.events.flight import Declared
from fizzle.core.model.game import Game
from fizzle.core.model.record import Step
from fizzle.core.model.set_aside import LeftOut, Premise, Throw
from fizzle.core.playing import Played, meanings, words_before_the_dice
from fizzle.core.rules.draft import no_dice
from fizzle.core.rules.rolling import is_app_roll
from fizzle.core.rules.sequence import ShotsTooSoon


def left_out(game: Game, step: Step) -> LeftOut:
    command, throws = command_of(game, step), step.throws
    text, order = step.text, step.order
    if command:
        text, order = write(game, command), words_before_the_dice(game, command)
    if throws and (not order or is_app_roll(order) or throws[0].die.is_count):
        return LeftOut(text, throws=throws)
    line = LeftOut(
        text, order or text, throws, premise_of(game, step), is_rule=step.changes_rules, is_verbatim=not command
    )
    missiles = [event.missile.name for event in step.events if isinstance(event, Declared)]
    if missiles:
        return replace(line, declares=missiles[0], also_declares=tuple(missiles[1:]))
    return line


def play_again(game: Game, command: Command) -> Played:
    """Play a command using only its own dice. If it could now stand for different units, take the rules' choice."""
    return next(meanings(game, [Reading(command)], no_dice))[1]


def commands_in(game: Game, line: LeftOut) -> list[Command]:
    """Return what a set-aside line may mean in this game, with its units under their present names, or refuse it."""
    if line.new_names:
        units = {key: unit for key, unit in game.units.items() if key not in line.new_names}
        units |= {old: game.units[new] for old, new in line.new_names.items() if new in game.units}
        game = replace(game, units=units)
    try:
        return [reading.command for reading in readings(game, line.text)]
    except Malformed as malformed:
        if not line.is_verbatim:
            raise
        from fizzle.core.language.repairs import repairs  # Only an old save needs it.

        return [each.command for each in repairs(game, line.text, malformed.position) if each.keeps_its_meaning]


def _meanings(game: Game, line: LeftOut) -> Iterator[Played]:
    with suppress(Refusal):
        yield from (played for _, played in meanings(game, map(Reading, commands_in(game, line)), no_dice))


def replayed(game: Game, line: LeftOut, *, may_add: bool) -> Played:
    """Play a line again with its own dice and return the result, or refuse it if it no longer means what it did.

    With `may_add`, it may add units to the roster that it did not add before. The refusal's message has no subject, as
    in "would give its dice to other rolls". A line that has become ambiguous takes the first meaning that still fits.
    """
    problems = []
    for played in _meanings(game, line):
        problem = None
        if line.order:
            problem = why_it_no_longer_fits(line.premise, game, played, may_add=may_add)
        if not problem and first_stray(line.throws, played.step) is not None:
            problem = "would give its dice to other rolls"
        if not problem:
            return played._replace(step=with_marks(played.step, line.throws))
        problems.append(problem)
    raise Refusal(next(iter(problems), "can no longer be played there"))


def in_two_lines(game: Game, line: LeftOut) -> tuple[LeftOut, LeftOut] | None:
    """Split a line that launches and fires into two, if its missile must now wait. Otherwise return None."""
    with suppress(Refusal):
        for launch in commands_in(game, replace(line, text=line.order))[:1]:
            if isinstance(launch, Launch) and launch.shots and _must_wait(game, launch):
                first, then = write(game, replace(launch, shots=None)), write(game, launch.shots)
                in_flight = Premise("intercept", line.declares, line.declares, "flying", line.premise.acts)
                alone = LeftOut(first, first, (), replace(line.premise, acts=()), line.declares)
                return alone, LeftOut("", then, line.throws, in_flight)
    return None


def _must_wait(game: Game, launch: Launch) -> bool:
    try:
        play_again(game, launch)
    except ShotsTooSoon:
        return True
    return False


def first_stray(throws: Sequence[Throw], step: Step) -> int | None:
    for position, (throw, roll) in enumerate(zip(throws, step.rolls, strict=False)):
        if throw.purpose != roll.purpose:
            return position
    return None


def with_marks(step: Step, throws: Sequence[Throw]) -> Step:
    """Return a replayed step with each roll's history restored: whether the app rolled it, and its earlier totals."""
    events = list(step.events)
    rolls = [(index, event) for index, event in enumerate(events) if isinstance(event, Rolled)]
    for (index, roll), throw in zip(rolls, throws, strict=False):
        events[index] = replace(roll, by_app=throw.die.by_app, was=throw.was)
    return replace(step, events=tuple(events))
