"""Playing one line again, with the dice that it had."""

from collections.abc import Sequence

from msgspec.structs import replace

from fizzle.core.corrections.premises import premise_of, why_it_no_longer_fits
from fizzle.core.errors import Ambiguous, Outdated, Refusal
from fizzle.core.language.phrases.flight.launches import ShotsTooSoon
from fizzle.core.language.playing import Played, play
from fizzle.core.model.events.common import Rolled
from fizzle.core.model.events.flight import Declared
from fizzle.core.model.game import Game
from fizzle.core.model.record import Step
from fizzle.core.model.set_aside import LeftOut, Premise, Throw
from fizzle.core.rules.rolling import is_app_roll


def left_out(game: Game, step: Step) -> LeftOut:
    """Turn a step into a line that can be replayed or set aside. `game` is the game just before the step."""
    throws = step.throws
    if throws and (not step.order or is_app_roll(step.order) or throws[0].die.is_count):
        return LeftOut(step.text, throws=throws)
    premise = premise_of(game, step)
    line = LeftOut(step.text, step.order or step.text, throws, premise, is_rule=step.changes_rules)
    missiles = [event.missile.name for event in step.events if isinstance(event, Declared)]
    if missiles:
        return replace(line, declares=missiles[0], also_declares=tuple(missiles[1:]))
    return line


def play_again(game: Game, text: str) -> Played:
    """Play a line using only the dice written in it. Refuse it if the app would have to roll, or to ask."""
    try:
        return play(game, text, _no_roller)
    except Ambiguous as ambiguous:
        raise Refusal(f"`{ambiguous.words}` could now mean more than one thing. Use `undo` to go back to it.") from None


def _meanings(game: Game, text: str) -> list[Played]:
    """Return the result of playing a line in each way that it can now be read, or [] if it is refused.

    An ambiguous line gives none unless an earlier release accepted it, and that release's meaning comes first.
    """
    try:
        return [play(game, text, _no_roller, can_ask=True)]
    except Ambiguous as ambiguous:
        if not ambiguous.released:
            return []  # Nothing says which was meant.
        return [played for choice in ambiguous.choices for played in _meanings(game, choice.line)]
    except Outdated as outdated:
        if drops_a_number(text, outdated.line):
            return []
        return _meanings(game, outdated.line)
    except Refusal:
        return []


def drops_a_number(typed: str, played: str) -> bool:
    """Whether `played` has fewer `#` signs than `typed`, as when a `#2` that named something is now a comment."""
    return played.count("#") < typed.count("#")


def _no_roller() -> int:
    """Refuse to roll a die for a line that is being replayed."""
    raise Refusal("A line that is played again brings its own dice.")


def replayed(game: Game, line: LeftOut, *, may_add: bool) -> Played:
    """Play a line again with its own dice and return the result, or refuse it if it no longer means what it did.

    With `may_add`, it may add units to the roster that it did not add before. The refusal's message has no subject, as
    in "would give its dice to other rolls". A line that has become ambiguous takes the first meaning that still fits.
    """
    problems = []
    for played in _meanings(game, line.text):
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
    try:
        play_again(game, line.order)
    except ShotsTooSoon as split:
        in_flight = Premise("intercept", line.declares, line.declares, "flying", line.premise.acts)
        launch = LeftOut(split.launch, split.launch, (), replace(line.premise, acts=()), line.declares)
        return launch, LeftOut("", split.shots, line.throws, in_flight)
    except Refusal:
        pass
    return None


def first_stray(throws: Sequence[Throw], step: Step) -> int | None:
    """Return the index of the first die that the step gave to a roll it was not thrown for, or None."""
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
