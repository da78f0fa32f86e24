"""The way in: a line and a record give an answer. The app and scripts both come through here."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from fizzle.core import limits
from fizzle.core.commands import Command
from fizzle.core.commands.missiles import Detonate, Dice, Fire, Launch, Roll
from fizzle.core.commands.requests import AppRequest, BoardRequest, Rewind, RollersTotal
from fizzle.core.commands.table import Check, Leg, Move
from fizzle.core.corrections.auto_rolls import split_off_app_dice
from fizzle.core.corrections.entries import entries_for, with_what_follows
from fizzle.core.corrections.late_news import entry_for_news, moment_for
from fizzle.core.corrections.later_rules import joined, with_later_rules
from fizzle.core.corrections.mending import is_mending
from fizzle.core.corrections.new_dice import first_thrown_twice, only_new_dice
from fizzle.core.errors import Malformed, Refusal
from fizzle.core.language.reading import readings
from fizzle.core.language.tokens import clean
from fizzle.core.model.events.blast import AttacksSet
from fizzle.core.model.events.common import Said, Telling, fold
from fizzle.core.model.game import Game
from fizzle.core.model.record import Entry, Record
from fizzle.core.model.tables import Rules
from fizzle.core.playing import Line, Played, Unclear, command_in, play, with_offers
from fizzle.core.rules.aiming.launches import ToAim
from fizzle.core.rules.draft import Draft, Roller, no_dice
from fizzle.core.rules.flight.launching import declare
from fizzle.core.rules.forecast.odds import Odds, odds_of_flight
from fizzle.core.rules.forecast.plans import Plan
from fizzle.core.rules.pending import pending
from fizzle.core.rules.score import Score
from fizzle.core.rules.sequence import move_on
from fizzle.core.rules.turn_choice import crawler_near
from fizzle.core.views.advice.forecast import in_full
from fizzle.core.views.handfuls import handfuls
from fizzle.core.views.log import tellings

if TYPE_CHECKING:
    from fizzle.core.rules.aiming.search import AimSearch


class Answer(NamedTuple):
    said: Sequence[Telling] = ()
    entry: Entry | None = None
    """What to add to the record, unless the line changes nothing."""
    unused: Sequence[int] = ()
    request: AppRequest | None = None
    plan: Plan | None = None
    aim: "AimSearch | None" = None
    score: Score | None = None
    verb: str = ""
    """The first word of the line that made the request."""
    notices: Sequence[str] = ()
    """Warnings for the author of a script."""
    further: Sequence[Entry] = ()
    """The entries that follow from `entry` in the app, for which a script would need lines of their own."""

    @property
    def entries(self) -> list[Entry]:
        if self.entry is None:
            return []
        return [self.entry, *self.further]


def rule_on(
    record: Record, line: Line, roller: Roller, *, in_app: bool = False, aims_later: bool = False
) -> Answer | None:
    """Play a line and return its answer, without changing the record, or refuse it. A blank or a comment gives None.

    The refusal is `Unclear` if the referee could choose a command in the line's place. With `in_app`, the lines that a
    `fix` set aside are resumed unasked, and `undo` and `redo` treat the fix and all that followed from it as one. With
    that or `aims_later`, the search behind `aim` is left for the caller to run.
    """
    if isinstance(line, Command):
        answer = _rule(record, line, roller, in_app=in_app)
    elif text := clean(line):
        try:
            answer = _rule_on_text(record, text, roller, in_app=in_app)
        except Malformed as malformed:
            moment = moment_for(record, text)
            raise with_offers(moment.game if moment else record.game, text, malformed) from None
    else:
        return None
    if answer.aim and not (aims_later or in_app):
        from fizzle.core.views.advice.aim import advice  # Too slow to import at every start.

        answer.aim.finish()
        return answer._replace(said=list(advice(answer.aim)))
    return answer


def refuse_if_only_for_the_app(answer: Answer) -> None:
    if isinstance(answer.request, BoardRequest):
        raise Refusal(
            "`board` works only when typed in the app, so that a script never depends on a kept file. "
            "Lay the board there, and `export setup` writes its `terrain` lines for a script."
        )
    if answer.request and not answer.said:
        raise Refusal(f"`{answer.verb}` works only when typed in the app. Take it out of the script.")


def _rule_on_text(record: Record, text: str, roller: Roller, *, in_app: bool) -> Answer:
    words, faces = split_off_app_dice(text)
    if not faces:
        return _rule(record, text, roller, in_app=in_app)
    left = iter(faces)
    answer = _rule(record, words, lambda: next(left, None) or roller(), in_app=in_app)
    unused = len(list(left))
    if unused == len(faces):
        return _rule(record, text, roller, in_app=in_app)  # The brackets may be free text, as in a note.
    if unused:
        raise Refusal(f"The line gives {len(faces)} dice as the app's, and the app rolls {len(faces) - unused} here.")
    return answer


def _rule(record: Record, line: Line, roller: Roller, *, in_app: bool) -> Answer:
    """Answer a line at its proper point in the game, after any lines that the app puts before it."""
    if moment := moment_for(record, line):
        _check_length(record)
        entry = entry_for_news(record, moment, line)
        return _of_entries(record, with_what_follows(record, entry, in_app=in_app, roller=roller))
    if not in_app:
        return _rule_in_turn(record, line, roller, in_app=False)
    before, checked, line = with_the_apps_own_lines(record, line)
    answer = _rule_in_turn(checked, line, roller, in_app=True)
    if not (before and answer.entry):
        return answer
    entries = [*before, replace(answer.entry, joins_previous=True), *answer.further]
    return _of_entries(record, entries)._replace(unused=answer.unused)


def with_the_apps_own_lines(record: Record, line: Line) -> tuple[list[Entry], Record, Line]:
    """Return the entries that the app puts before a line, the record after them, and what is left of the line.

    On a map it gives `check` before the first shot or roll of each flight. The line stays in the record, so that a
    `fix` or an exported script waits just where the app did. Before a launch from a hex, it moves a crawler there.
    """
    game = record.game
    command = command_in(game, line) if game.board and not (game.flying and game.flight.is_checked) else None
    commands: list[Command] = []
    if game.flying and isinstance(command, Fire | Detonate | Dice | Roll):
        commands = [Check()]
    elif isinstance(command, Launch) and (isinstance(line, Command) or len(readings(game, clean(line))) == 1):
        crawler = crawler_near(game, command)
        if crawler and command.start and crawler.hex != command.start and not (game.attacks or game.unchecked):
            commands = [Move((Leg((crawler.name,), command.start),))]
        if command.target and command.shots and not pending(game):
            commands, line = [*commands, replace(command, shots=None), Check()], command.shots
    entries: list[Entry] = []
    for each in commands:
        step = play(record.game, each, no_dice).step
        follows_fix = is_mending(record) and not step.moves_on
        entries.append(Entry("play", (step,), follows_fix=follows_fix, joins_previous=bool(entries)))
        record = record.after(entries[-1])
    return entries, record, line


def _rule_in_turn(record: Record, line: Line, roller: Roller, *, in_app: bool) -> Answer:
    """Answer a line. One that leaves an unfinished `fix` behind first brings back the later house rules."""
    if not record.awaits_resume:
        return _answer(record, play(record.game, line, roller), roller, in_app=in_app)
    later_rules = with_later_rules(record)
    if not (later_rules and _moves_on(record.after(later_rules).game, line)):
        return _rule_during_mending(record, line, roller, in_app=in_app)
    answer = _rule_during_mending(record.after(later_rules), line, roller, in_app=in_app)
    assert answer.entry
    said = [telling for step in later_rules.steps for telling in tellings(step, record.game.rules)]
    return answer._replace(said=[*said, *later_rules.said, *answer.said], entry=joined(later_rules, answer.entry))


def _rule_during_mending(record: Record, line: Line, roller: Roller, *, in_app: bool) -> Answer:
    """Answer a line while those that a `fix` set aside wait to be played again.

    The app takes no die for a roll that already has one among them. A script may give one, and is warned.
    """
    if in_app:
        return _answer(record, only_new_dice(record, play(record.game, line, roller)), roller, in_app=True)
    try:
        played = play(record.game, line, roller)
    except (Unclear, Malformed):
        raise
    except Refusal as refusal:
        raise Refusal(f"{refusal} A `fix` has set later lines aside, and `resume` plays them.") from None
    twice = first_thrown_twice(record, played.step)
    if twice is not None:
        target = played.step.rolls[twice].target
        notice = f"The die for {target} was thrown before the fix. `resume` would have kept it."
        played = played._replace(notices=(*played.notices, notice))
    elif played.step.moves_on and pending(record.game) and any(line.throws for line in record.set_aside):
        notice = "A roll still waits, and the fix set aside dice that were thrown. Put `resume` before this line."
        played = played._replace(notices=(*played.notices, notice))
    return _answer(record, played, roller, in_app=False)


def _moves_on(game: Game, line: Line) -> bool:
    """Whether the line would start another missile or turn. None of the game's dice are thrown to find out."""
    try:
        return play(game, line, lambda: 1).step.moves_on
    except Refusal:
        return False


def _answer(record: Record, played: Played, roller: Roller, *, in_app: bool) -> Answer:
    verb = played.step.text.partition(" ")[0]
    return _ruling(record, played, roller, in_app=in_app)._replace(verb=verb, notices=played.notices)


def repeated_total(record: Record, total: int) -> Said:
    """Say that a roller's last line repeats the total of the dice just given, or refuse it if it does not."""
    step = next(iter(record.undoable.steps), None) if record.undoable else None
    if not (step and step.rolls and sum(die.total for die in step.dice) == total):
        raise Malformed(f"A roller's total belongs to the line before it, and that did not roll {total}.")
    return Said(
        f"That is the total of `{step.text}`, which is counted already. For a new roll, type `{total}`.", "hint"
    )


def _ruling(record: Record, played: Played, roller: Roller, *, in_app: bool) -> Answer:
    rules, request = record.game.rules, played.request
    if isinstance(request, Plan):
        said = tellings(played.step)
        return Answer([*said, *in_full(request, with_odds=not said)], plan=request)
    if isinstance(request, ToAim):
        from fizzle.core.rules.aiming.search import AimSearch  # Too slow to import at every start.

        return Answer(aim=AimSearch(record.game, request.launches, request.places, request.side))
    if isinstance(request, RollersTotal):
        return Answer([repeated_total(record, request.total)])
    if isinstance(request, Score):
        return Answer(tellings(played.step), score=request)
    if isinstance(request, AppRequest):
        return Answer(tellings(played.step, rules), request=request)
    if request is None and not played.changes_game:
        return Answer(tellings(played.step, rules))
    if not isinstance(request, Rewind):
        _check_length(record)
    entries = entries_for(record, played, in_app=in_app, roller=roller)
    if isinstance(entries, Said):
        return Answer([entries])
    answer = _of_entries(record, entries)._replace(unused=[die.total for die in played.step.unused])
    if any(isinstance(event, AttacksSet) for event in played.step.events):
        game = fold(played.game, (event for step in entries[0].steps[1:] for event in step.events))
        return answer._replace(said=[*answer.said, *map(Said, handfuls(game))])
    return answer


def _check_length(record: Record) -> None:
    limits.enforce(len(record.entries) + 1, limits.GAME_LINES, "a game holds", "lines", "Start a new one.")


def _of_entries(record: Record, entries: Sequence[Entry]) -> Answer:
    """Return the answer that adds these entries. It tells of the first one's steps, unless they are as they were."""
    entry, *further = entries
    unchanged = set(map(id, record.steps[len(record.steps) - entry.replaces :]))
    steps = [step for step in entry.steps if id(step) not in unchanged]
    said = [telling for step in steps for telling in tellings(step, record.game.rules)]
    return Answer([*said, *(telling for each in entries for telling in each.said)], entry, further=further)


def _play_or_offer(game: Game, line: str) -> Played:
    try:
        return play(game, clean(line), no_dice)
    except Malformed as malformed:
        raise with_offers(game, clean(line), malformed) from None


def table_for(game: Game, target: str) -> list[str]:
    step = _play_or_offer(game, f"table {target}").step
    return [str(telling) for telling in tellings(step)]


def odds_for(rules: Rules, shots: str, flown: int, *, offboard: bool) -> Odds:
    if flown < 1:
        raise Refusal(f"A missile is at least 1 hex from its launch, not {flown}. Try `--flown 9`.")
    draft = Draft(Game(rules), no_dice)
    declare(draft, Launch(length=flown, offboard=offboard))
    move_on(draft)
    game, text = draft.game, clean(shots)
    if "=" in text:
        raise Refusal("Odds are for shots that are not yet rolled. Leave out the `=` and the dice.")
    if text and text.casefold() != "none":
        game = _play_or_offer(game, f"fire {text}").game
    return odds_of_flight(game)
