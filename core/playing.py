"""Playing one line or command on a draft, or finding what the referee must choose between."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from fizzle.core.commands import Command, Value
from fizzle.core.commands.missiles import Dice, Handful, Launch, Reroute, Roll, dice_of, with_dice
from fizzle.core.commands.requests import Aim, AppRequest, Correction, Forecast, Paint, Query, RollersTotal
from fizzle.core.errors import Malformed, Refusal
from fizzle.core.language.printer import write
from fizzle.core.language.reading import Reading, readings
from fizzle.core.language.tokens import check_length, clean
from fizzle.core.model.events.common import Said
from fizzle.core.model.game import Game
from fizzle.core.model.record import Step
from fizzle.core.rules.aiming.launches import ToAim, launches_to_aim
from fizzle.core.rules.board.recruiting import WhichUnits
from fizzle.core.rules.commands import carry_out, with_safest_route
from fizzle.core.rules.draft import Draft, Roller, no_dice
from fizzle.core.rules.flight.position import require_a_route
from fizzle.core.rules.forecast.plans import Plan
from fizzle.core.rules.pending import require_no_damage_rolls
from fizzle.core.rules.rolling import as_rolled
from fizzle.core.rules.score import Score
from fizzle.core.rules.sequence import move_on
from fizzle.core.views.answers import answer

Line = str | Command
"""A line as it was typed, or a command that the program has made."""

Request = Correction | RollersTotal | AppRequest | Plan | Score | ToAim

_MOST_MEANINGS = 12
_MOST_OFFERS = 4
_MOST_OFFERS_TRIED = 40


class Choice(NamedTuple):
    command: Command
    line: str
    meaning: str
    """How it takes the line, or what it leaves out, in a few words. It is empty if that needs no saying."""


class Unclear(Refusal):
    """The refusal of a line in whose place the referee can choose a command."""

    def __init__(self, question: str, choices: list[Choice]) -> None:
        ways = " or ".join(f"`{line}` ({meaning})" if meaning else f"`{line}`" for _, line, meaning in choices)
        super().__init__(f"{question} Type {ways}.")
        self.question, self.choices = question, choices


class Ambiguous(Unclear):
    """The refusal of a line that has several meanings, each of which could be played."""


class Played(NamedTuple):
    """What came of playing a command on a draft. Nothing has been saved or recorded yet."""

    command: Command
    """The command as the record keeps it, with any route that was searched for and any dice that the app threw."""
    step: Step
    game: Game
    request: Request | None = None
    """What is left for the record or the app to do."""
    gist: str = ""
    notices: tuple[str, ...] = ()
    """Warnings for the author of a script."""

    @property
    def changes_game(self) -> bool:
        return any(not isinstance(event, Said) for event in self.step.events)


_Meaning = tuple[Reading, Played | None]
"""A reading, and what came of it if it was played."""


def play(game: Game, line: Line, roller: Roller) -> Played:
    """Play a command, or a line that has been through `clean`, and return its events and the new game.

    Raise `Ambiguous` if it has several meanings that could be played, and `Malformed` if it is outside the grammar.
    """
    meant = readings(game, line) if isinstance(line, str) else [Reading(line)]
    if len(meant) == 1:
        try:
            return _rule(game, meant[0].command, roller)
        except WhichUnits:
            pass
    (first, _), *others = possible = _distinct(meanings(game, meant, lambda: 1), _MOST_MEANINGS)
    if not others:
        return _rule(game, first.command, roller)
    choices = [Choice(each.command, write(game, each.command), each.meaning) for each, _ in possible]
    raise Ambiguous(f"`{first.words[:60]}` could mean {'two' if len(others) == 1 else 'several'} things.", choices)


def meanings(game: Game, meant: Iterable[Reading], roller: Roller) -> Iterator[tuple[Reading, Played]]:
    """Yield each reading that can be played, with its result. If none can, raise the refusal that the first gets.

    A reading that could stand for different units of the roster gives one for each.
    """
    to_try, has_any = list(meant)[::-1], False
    refusals: list[Refusal] = []
    while to_try and len(refusals) < _MOST_OFFERS_TRIED:
        reading = to_try.pop()
        try:
            played = _rule(game, reading.command, roller)
        except WhichUnits as which:
            for meaning, items in reversed(which.meanings.items()):
                command = _substituted(reading.command, which.item, items)
                both = "; ".join(filter(None, [reading.meaning, meaning]))
                to_try.append(Reading(command, reading.words or which.words, both))
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            has_any = True
            yield reading, played
    if refusals and not has_any:
        raise refusals[0]


def _distinct(possible: Iterable[_Meaning], most: int) -> list[_Meaning]:
    kept: list[_Meaning] = []
    for reading, played in islice(possible, most):
        earlier_games = [other.game for _, other in kept if other]
        if not (played and played.changes_game and not played.step.rolls and played.game in earlier_games):
            kept.append((reading, played))
    return kept


def _substituted(whole: Any, old: Value, new: tuple[Value, ...]) -> Any:
    if isinstance(whole, Value):
        return replace(whole, **{name: _substituted(part, old, new) for name, part in asdict(whole).items()})
    if isinstance(whole, tuple):
        return tuple(each for part in whole for each in (new if part is old else [_substituted(part, old, new)]))
    return whole


def _rule(game: Game, command: Command, roller: Roller) -> Played:
    draft = Draft(game, roller)
    request: Request | None = None
    if isinstance(command, Paint):
        require_no_damage_rolls(game, "paint")
    if isinstance(command, Correction | RollersTotal | AppRequest):
        request = command
    elif isinstance(command, Aim):
        request = launches_to_aim(game, command)
    elif isinstance(command, Query):
        request = answer(draft, command)
    else:
        command, _ = with_safest_route(draft, command)
        carry_out(draft, command)
    if draft.game is not game:
        move_on(draft)
    step = Step("", tuple(draft.events), unused=tuple(draft.unused))
    if draft.has_thrown and isinstance(command, Roll):
        # The app's dice go into the line, so that it plays the same when it is played again.
        command = with_dice(as_rolled(game, command), step.dice)
    step = replace(step, text=write(game, command), order=words_before_the_dice(game, command))
    check_length(step.text)
    return Played(command, step, draft.game, request, draft.gist, tuple(draft.notices))


def words_before_the_dice(game: Game, command: Command) -> str:
    if isinstance(command, Dice | Handful) or not dice_of(command):
        return ""
    return write(game, with_dice(command, ()))


def with_offers(game: Game, text: str, malformed: Malformed) -> Refusal:
    """Return the refusal of a line that is outside the grammar, with the nearest lines that could be played, if any."""
    from fizzle.core.language.repairs import MOST_OVER_THE_BEST, repairs  # Only a mistyped line needs it.

    offers: list[_Meaning] = []
    dearest = float("inf")
    for command, cost, account, _ in repairs(game, text, malformed.position)[:_MOST_OFFERS_TRIED]:
        if cost > dearest or len(offers) >= _MOST_OFFERS:
            break
        with suppress(Refusal):
            if not isinstance(command, RollersTotal):
                offers += _tried(game, Reading(command, meaning=account))
                dearest = min(dearest, cost + MOST_OVER_THE_BEST)
    if not offers:
        return malformed
    choices = [
        Choice(each.command, write(game, each.command), each.meaning) for each, _ in _distinct(offers, _MOST_OFFERS)
    ]
    return Unclear(malformed.problem, choices)


def _tried(game: Game, offer: Reading) -> list[_Meaning]:
    """Return the meanings of an offer that could be played, or refuse it.

    The search for a safest route is too slow to make for an offer, so only the straight flight is tried.
    """
    command = offer.command
    if not searches(game, command):
        return list(islice(meanings(game, [offer], lambda: 1), _MOST_OFFERS))
    launch = command.launch if isinstance(command, Forecast) else command
    if isinstance(launch, Launch):
        _rule(game, replace(launch, safest=False, shots=None), no_dice)
    else:
        require_a_route(game)
    return [(offer, None)]


def command_in(game: Game, line: Line) -> Command | None:
    if isinstance(line, Command):
        return line
    try:
        return readings(game, clean(line))[0].command
    except Refusal:
        return None


def searches(game: Game, line: Line) -> bool:
    if not game.board or (isinstance(line, str) and "safest" not in line.casefold()):
        return False
    command = command_in(game, line)
    if isinstance(command, Forecast):
        command = command.launch
    return command == Reroute() or (isinstance(command, Launch) and command.safest)


def as_text(game: Game, line: Line) -> str:
    return line if isinstance(line, str) else write(game, line)
