"""The way in: a line and a record give an answer. The app and scripts both come through here."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from fizzle.core import limits
from fizzle.core.corrections.auto_rolls import split_off_app_dice
from fizzle.core.corrections.catching_up import joined, with_later_lines, with_later_rules
from fizzle.core.corrections.entries import entries_for
from fizzle.core.corrections.new_dice import first_thrown_twice, only_new_dice
from fizzle.core.errors import Refusal
from fizzle.core.language.playing import Played, play
from fizzle.core.language.requests import Aim, AppRequest, BoardRequest, Rewind
from fizzle.core.language.tokens.cleaning import clean
from fizzle.core.model.events.blast import AttacksSet
from fizzle.core.model.events.common import Said, Telling, fold
from fizzle.core.model.game import Game
from fizzle.core.model.record import Entry, Record
from fizzle.core.model.tables import Rules
from fizzle.core.rules.draft import Draft, Roller
from fizzle.core.rules.flight.launching import Launch, declare
from fizzle.core.rules.forecast.odds import Odds, odds_of_flight
from fizzle.core.rules.forecast.plans import Plan
from fizzle.core.rules.pending import pending
from fizzle.core.rules.score import Score
from fizzle.core.rules.sequence import move_on
from fizzle.core.views.advice.forecast import in_full
from fizzle.core.views.handfuls import handfuls
from fizzle.core.views.tellings import tellings

if TYPE_CHECKING:
    from fizzle.core.rules.aiming.search import AimSearch


class Answer(NamedTuple):
    """The result of ruling on one line."""

    said: Sequence[Telling] = ()
    entry: Entry | None = None
    """What to add to the record, unless the line changes nothing."""
    unused: Sequence[int] = ()
    request: AppRequest | None = None
    plan: Plan | None = None
    aim: "AimSearch | None" = None
    score: Score | None = None
    command: str = ""
    """The name of the command that made the request."""
    ambiguous: str | None = None
    """The warning for a script's line that could have meant something else."""
    notices: Sequence[str] = ()
    """Other warnings for the author of a script."""
    further: Sequence[Entry] = ()
    """The entries that follow from `entry` in the app, for which a script would need lines of their own."""

    @property
    def entries(self) -> list[Entry]:
        if self.entry is None:
            return []
        return [self.entry, *self.further]


def rule_on(record: Record, line: str, roller: Roller, *, can_ask: bool = False, in_app: bool = False) -> Answer | None:
    """Play a line and return its answer, without changing the record, or refuse it. A blank or a comment gives None.

    With `can_ask`, a line with several meanings raises `Ambiguous`, so that the referee can choose one. With `in_app`,
    the lines that a `fix` set aside are resumed unasked, and `undo` and `redo` treat the fix and all that followed from
    it as one. With either, the search behind `aim` is left for the caller to run.
    """
    answer = _rule_on_line(record, line, roller, can_ask=can_ask, in_app=in_app)
    if answer and answer.aim and not (can_ask or in_app):
        from fizzle.core.views.advice.aim import advice  # Too slow to import at every start.

        answer.aim.finish()
        return answer._replace(said=list(advice(answer.aim)))
    return answer


def refuse_if_only_for_the_app(answer: Answer) -> None:
    """Refuse a script's line if only the app could carry it out."""
    if isinstance(answer.request, BoardRequest):
        raise Refusal(
            "`board` works only when typed in the app, so that a script never depends on a kept file. "
            "Lay the board there, and `export setup` writes its `terrain` lines for a script."
        )
    if answer.request and not answer.said:
        raise Refusal(f"`{answer.command}` works only when typed in the app. Take it out of the script.")


def _rule_on_line(record: Record, line: str, roller: Roller, *, can_ask: bool, in_app: bool) -> Answer | None:
    text = clean(line)
    if not text:
        return None
    rule = partial(_rule_on_text, record, can_ask=can_ask, in_app=in_app)
    words, faces = split_off_app_dice(text)
    if not faces:
        return rule(text, roller)
    left = iter(faces)
    answer = rule(words, lambda: next(left, None) or roller())
    unused = len(list(left))
    if unused == len(faces):
        return rule(text, roller)  # The brackets may be free text, as in a note.
    if unused:
        raise Refusal(f"The line gives {len(faces)} dice as the app's, and the app rolls {len(faces) - unused} here.")
    return answer


def _rule_on_text(record: Record, text: str, roller: Roller, *, can_ask: bool, in_app: bool) -> Answer:
    if not record.awaits_resume:
        return _answer(record, play(record.game, text, roller, can_ask=can_ask), roller, in_app=in_app)
    rule = partial(_rule_during_mending, text=text, roller=roller, can_ask=can_ask, in_app=in_app)
    later_rules = with_later_rules(record)
    if later_rules and _moves_on(record.after(later_rules).game, text):
        return _caught_up(record, later_rules, rule)
    try:
        return rule(record)
    except Refusal:
        # In the app, the referee is led through the mending instead.
        if not can_ask:
            ways = [with_later_lines(record), later_rules]
            if record.set_aside[0].is_rule:
                ways.reverse()
            for first in filter(None, ways):
                with suppress(Refusal):
                    answer = _caught_up(record, first, rule)
                    return answer._replace(notices=(*answer.notices, first.said[0].text))
        raise


def _rule_during_mending(record: Record, *, text: str, roller: Roller, can_ask: bool, in_app: bool) -> Answer:
    """Answer a line while those that a `fix` set aside wait to be played again.

    The app takes no die for a roll that already has one among them. A script may give one, and is warned.
    """
    played = play(record.game, text, roller, can_ask=can_ask)
    if in_app:
        return _answer(record, only_new_dice(record, played), roller, in_app=True)
    twice = first_thrown_twice(record, played.step)
    if twice is not None:
        target = played.step.rolls[twice].target
        notice = f"The die for {target} was thrown before the fix. `resume` would have kept it."
        played = played._replace(notices=(*played.notices, notice))
    elif played.step.moves_on and pending(record.game) and any(line.throws for line in record.set_aside):
        notice = "A roll still waits, and the fix set aside dice that were thrown. Put `resume` before this line."
        played = played._replace(notices=(*played.notices, notice))
    return _answer(record, played, roller, in_app=False)


def _moves_on(game: Game, text: str) -> bool:
    """Whether the line would start another missile or turn. None of the game's dice are thrown to find out."""
    try:
        return play(game, text, lambda: 1).step.moves_on
    except Refusal:
        return False


def _caught_up(record: Record, first: Entry, rule: Callable[[Record], Answer]) -> Answer:
    """Answer a line as if the entry `first` came before it, and make one entry of the two."""
    answer = rule(record.after(first))
    if answer.entry is None:
        return answer
    if answer.entry.action not in ("play", "fix"):
        raise Refusal("Only a line of play or a `fix` catches up.")
    said = [telling for step in first.steps for telling in tellings(step, record.game.rules)]
    return answer._replace(said=[*said, *first.said, *answer.said], entry=joined(first, answer.entry))


def _answer(record: Record, played: Played, roller: Roller, *, in_app: bool) -> Answer:
    return _ruling(record, played, roller, in_app=in_app)._replace(ambiguous=played.ambiguous, notices=played.notices)


def _ruling(record: Record, played: Played, roller: Roller, *, in_app: bool) -> Answer:
    rules, request = record.game.rules, played.request
    if isinstance(request, Plan):
        said = tellings(played.step)
        return Answer([*said, *in_full(request, with_odds=not said)], plan=request)
    if isinstance(request, Aim):
        from fizzle.core.rules.aiming.search import AimSearch  # Too slow to import at every start.

        return Answer(aim=AimSearch(record.game, request.launches, request.places, request.side))
    if isinstance(request, Score):
        return Answer(tellings(played.step), score=request, command=played.command.name)
    if isinstance(request, AppRequest):
        return Answer(tellings(played.step, rules), request=request, command=played.command.name)
    if request is None and not played.changes_game:
        return Answer(tellings(played.step, rules), command=played.command.name)
    if not isinstance(request, Rewind):
        limits.enforce(len(record.entries) + 1, limits.GAME_LINES, "a game holds", "lines", "Start a new one.")
    entries = entries_for(record, played, in_app=in_app, roller=roller)
    if isinstance(entries, Said):
        return Answer([entries])
    entry, *further = entries
    unchanged: set[int] = set()
    if entry.replaces:
        unchanged = set(map(id, record.steps[-entry.replaces :]))
    said = [telling for step in entry.steps if id(step) not in unchanged for telling in tellings(step, rules)]
    if any(isinstance(event, AttacksSet) for event in played.step.events):
        game = fold(played.game, (event for step in entry.steps[1:] for event in step.events))
        said += [Said(line) for line in handfuls(game)]
    said += [telling for each in entries for telling in each.said]
    return Answer(said, entry, [die.total for die in played.step.unused], further=further)


def _no_dice() -> int:
    raise Refusal("Odds are for shots that are not yet rolled.")


def table_for(game: Game, target: str) -> list[str]:
    """Return what a full and a reduced blast do to the target that the words of a `table` line describe."""
    step = play(game, clean(f"table {target}"), _no_dice, can_ask=True).step
    return [str(telling) for telling in tellings(step)]


def odds_for(rules: Rules, shots: str, flown: int, *, offboard: bool) -> Odds:
    """Return the odds for a new missile, `flown` hexes from its launch, under fire from `shots` such as "2 gev hwz"."""
    if flown < 1:
        raise Refusal(f"A missile is at least 1 hex from its launch, not {flown}. Try `--flown 9`.")
    draft = Draft(Game(rules), _no_dice)
    declare(draft, Launch(length=flown, offboard=offboard))
    move_on(draft)
    game, text = draft.game, clean(shots)
    if "=" in text:
        raise Refusal("Odds are for shots that are not yet rolled. Leave out the `=` and the dice.")
    if text and text.casefold() != "none":
        game = play(game, f"fire {text}", _no_dice).game
    return odds_of_flight(game)
