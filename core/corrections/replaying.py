"""Playing one line again, with the dice that it had."""

from collections.abc import Sequence

from msgspec.structs import replace

from fizzle.core.corrections.premises import premise_of, why_it_no_longer_fits
from fizzle.core.errors import Refusal
from fizzle.core.language.phrases.launches import ShotsTooSoon
from fizzle.core.language.playing import Played, play
from fizzle.core.model.events import Rolled
from fizzle.core.model.flight_events import Declared
from fizzle.core.model.game import Game
from fizzle.core.model.record import Step
from fizzle.core.model.set_aside import LeftOut, Premise, Throw
from fizzle.core.rules.rolling import APP_ROLLS


def left_out(game: Game, step: Step) -> LeftOut:
    """A step that was played on that game, as a line to play again."""
    declared = next((event.missile.name for event in step.events if isinstance(event, Declared)), None)
    throws = step.throws
    if throws and (step.order in ("", APP_ROLLS) or throws[0].die.is_count):
        return LeftOut(step.text, throws=throws)
    return LeftOut(step.text, step.order or step.text, throws, premise_of(game, step), declared)


def play_again(game: Game, text: str) -> Played:
    return play(game, text, _no_roller)


def _no_roller() -> int:
    raise Refusal("A line that is played again brings its own dice.")


def replayed(game: Game, line: LeftOut, *, may_add: bool) -> Played:
    """Refuses a line that no longer fits, with words to follow "it"."""
    try:
        played = play_again(game, line.text)
    except Refusal:
        raise Refusal("can no longer be played there") from None
    if line.order and (problem := why_it_no_longer_fits(line.premise, game, played, may_add=may_add)):
        raise Refusal(problem)
    if first_stray(line.throws, played.step) is not None:
        raise Refusal("would give its dice to other rolls")
    return played._replace(step=with_marks(played.step, line.throws))


def in_two_lines(game: Game, line: LeftOut) -> tuple[LeftOut, LeftOut] | None:
    """A launch apart from its shots, if its missile must now wait."""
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
    """The first die that now goes to a different roll."""
    pairs = enumerate(zip(throws, step.rolls, strict=False))
    return next((position for position, (throw, roll) in pairs if throw.purpose != roll.purpose), None)


def with_marks(step: Step, throws: Sequence[Throw]) -> Step:
    """Carry over who rolled each die, and what it was before any fix."""
    earlier = iter(throws)

    def marked(roll: Rolled) -> Rolled:
        throw = next(earlier, None)
        return replace(roll, by_app=throw.die.by_app, was=throw.was) if throw else roll

    return replace(step, events=tuple(marked(event) if isinstance(event, Rolled) else event for event in step.events))
