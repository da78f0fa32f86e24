"""The way in: a line and a record give an answer. The app and scripts both come through here."""

from collections.abc import Sequence
from typing import NamedTuple

from fizzle.core import limits
from fizzle.core.corrections.fix import fixed
from fizzle.core.corrections.resume import resumed
from fizzle.core.errors import Refusal
from fizzle.core.language.playing import Played, play
from fizzle.core.language.requests import AppRequest, Fix, Resume, Rewind
from fizzle.core.language.tokens.cleaning import clean
from fizzle.core.model.blast_events import AttacksSet
from fizzle.core.model.events import Said, Telling
from fizzle.core.model.game import Game
from fizzle.core.model.record import Entry, Record
from fizzle.core.model.tables import Rules
from fizzle.core.rules.draft import Draft, Roller
from fizzle.core.rules.flight.launching import Launch, declare
from fizzle.core.rules.forecast.odds import Odds, odds_of_flight
from fizzle.core.rules.forecast.plans import Plan
from fizzle.core.rules.sequence import move_on
from fizzle.core.views.forecast import in_full
from fizzle.core.views.handfuls import handfuls
from fizzle.core.views.tellings import tellings


class Answer(NamedTuple):
    """The result of ruling on one line."""

    said: Sequence[Telling] = ()
    entry: Entry | None = None
    """What to add to the record, unless the line changes nothing."""
    unused: Sequence[int] = ()
    request: AppRequest | None = None
    plan: Plan | None = None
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
    """Answer a line without changing the record. A blank line or a comment has no answer.

    With `can_ask`, a line with several meanings raises `Ambiguous`, so that the referee can choose one.
    """
    text = clean(line)
    if not text:
        return None
    played = play(record.game, text, roller, can_ask=can_ask)
    return _answer(record, played)._replace(ambiguous=played.ambiguous, notices=played.notices)


def _answer(record: Record, played: Played) -> Answer:
    rules, request = record.game.rules, played.request
    if isinstance(request, Plan):
        said = tellings(played.step)
        return Answer([*said, *in_full(request, with_odds=not said)], plan=request)
    if isinstance(request, AppRequest):
        return Answer(tellings(played.step, rules), request=request, command=played.command.name)
    if request is None and not played.changes_game:
        return Answer(tellings(played.step, rules), command=played.command.name)
    if not isinstance(request, Rewind):
        limits.enforce(len(record.entries) + 1, limits.GAME_LINES, "a game holds", "lines", "Start a new one.")
    entry = entry_for(record, played)
    if isinstance(entry, Said):
        return Answer([entry])
    unchanged: set[int] = set()
    if entry.replaces:
        unchanged = set(map(id, record.steps[-entry.replaces :]))
    said = [telling for step in entry.steps if id(step) not in unchanged for telling in tellings(step, rules)]
    if any(isinstance(event, AttacksSet) for event in played.step.events):
        said += [Said(line) for line in handfuls(played.game)]
    return Answer([*said, *entry.said], entry, [die.total for die in played.step.unused])


def entry_for(record: Record, played: Played) -> Entry | Said:
    """Return the entry that a played line adds to the record, or a message if `resume` cannot go on yet."""
    match played.request:
        case Rewind() as rewind:
            return _rewind(record, rewind)
        case Fix() as fix:
            return fixed(record, fix, played.step.text)
        case Resume() as resume:
            return resumed(record, resume, played.step.text)
    return Entry("play", (played.step,))


def _rewind(record: Record, rewind: Rewind) -> Entry:
    if rewind.action == "undo":
        target, verb, if_none = record.undoable, "Taken back", "There is nothing to undo."
    else:
        target, verb, if_none = record.redoable, "Restored", "There is nothing to redo: it follows an `undo`."
    if target is None:
        raise Refusal(if_none)
    said = Said(f"{verb}: `{target.text}`.", "notable")
    return Entry(rewind.action, command=rewind.action, said=(said,))


def _no_dice() -> int:
    raise Refusal("Odds are for shots that are not yet rolled.")


def odds_for(rules: Rules, shots: str, flown: int, *, offboard: bool) -> Odds:
    """Return the odds for a new missile that has flown so many hexes and faces the shots of a `fire` line."""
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
