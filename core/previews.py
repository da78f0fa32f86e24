"""How a line would be read. It runs the real command, on a draft that is never saved."""

from itertools import islice
from typing import NamedTuple

from fizzle.core.language.command import Command, Fix, Resume, Rewind
from fizzle.core.language.playing import Played, play, searches
from fizzle.core.language.tokens.tokeniser import clean
from fizzle.core.model.events import Said
from fizzle.core.model.game import Game
from fizzle.core.model.record import Record
from fizzle.core.referee import entry_for
from fizzle.core.rules.forecast.plans import Plan, plan_of_latest
from fizzle.core.views.forecast import in_brief, what_a_change_does
from fizzle.core.views.tellings import tellings
from fizzle.core.wording import listed

_MANY_STEPS = 200


class Preview(NamedTuple):
    text: str
    game: Game | None = None
    """The game as it would stand, where that can be told beforehand."""
    is_in_doubt: bool = False


class _AppWouldRoll(Exception):
    pass


def _peek_at_no_dice() -> int:
    raise _AppWouldRoll


def preview(record: Record, line: str) -> Preview:
    """How a line would be read. Raises the refusal that it would get."""
    try:
        played = play(record.game, clean(line), _peek_at_no_dice)
    except _AppWouldRoll:
        return Preview("The app rolls, and the record says so.")
    if isinstance(played.request, Rewind | Fix | Resume):
        entry = entry_for(record, played, line)
        if isinstance(entry, Said):
            return Preview(entry.text)
        # What would be lost comes before a list of changes that may be long.
        first, *rest = entry.said
        said = [first, *sorted(rest, key=lambda each: each.tone != "grave")]
        return Preview(" ".join(each.text for each in said[:12]), is_in_doubt=bool(entry.sets_aside))
    if isinstance(played.request, Plan) and played.command.name == "plan":
        return _of_a_plan(played.request, [])
    if not played.changes_game:
        return Preview(_meaning(played.command, line))
    said = [each for each in tellings(played.step, record.game.rules) if isinstance(each, Said)]
    doubts, added = ([each.text for each in said if each.tone == tone] for tone in ("doubt", "added"))
    if rolls := played.step.rolls:
        readings = [f"{roll.target}: {roll.total} {roll.result}" for roll in rolls]
        if played.step.unused:
            readings.append(f"unused: {listed(str(die.total) for die in played.step.unused)}")
        gist = [" · ".join(readings)]
    elif foreseen := _with_forecast(record.game, played, doubts):
        return foreseen
    elif played.gist:
        gist = [played.gist]
    else:
        gist = [each.text for each in said if each.tone not in ("doubt", "added")][:3]
    return Preview(" ".join([*doubts, *gist, *added]), played.game, is_in_doubt=bool(doubts))


def _meaning(command: Command, line: str) -> str:
    """Of the form that shares most words with the line."""
    words = set(line.casefold().split()[1:])
    return command.forms[max(command.forms, key=lambda form: len(words & set(form.split())))]


def _with_forecast(before: Game, played: Played, doubts: list[str]) -> Preview | None:
    """A launch, or a change to the route or the shots, is told by what it does to the odds and the losses."""
    game = played.game
    if len(game.missiles) > len(before.missiles) and game.missiles[-1].route:
        return _of_a_plan(plan_of_latest(game), doubts)
    if played.command.name not in ("fire", "hold", "via") or not (game.flying and game.missile.route):
        return None
    said = (str(each) for each in tellings(played.step) if each.tone != "doubt")
    return Preview(" ".join([*doubts, what_a_change_does(before, game), *islice(said, 1)]), game, bool(doubts))


def _of_a_plan(plan: Plan, doubts: list[str]) -> Preview:
    warnings, figures = in_brief(plan)
    return Preview(" ".join([*doubts, *warnings, figures]), plan.game, bool(doubts or warnings))


def may_be_slow(record: Record, line: str) -> bool:
    """Whether its preview may search for a route, or play a long stretch of the game again."""
    replays = line.casefold().split()[:1] in (["fix"], ["resume"])
    return searches(record.game, line) or (replays and len(record.steps) + len(record.set_aside) > _MANY_STEPS)
