"""Saying what a line would do before it is entered. The real command is run, on a draft that is never saved."""

from collections.abc import Sequence
from functools import reduce
from itertools import islice
from typing import NamedTuple

from fizzle.core.commands.missiles import Fire, FireEarly, Hold, Reroute
from fizzle.core.commands.requests import Correction, Fix, Forecast, RollersTotal
from fizzle.core.corrections.auto_rolls import split_off_app_dice
from fizzle.core.corrections.entries import entries_for
from fizzle.core.corrections.late_news import entry_for_news, moment_for
from fizzle.core.corrections.new_dice import only_new_dice
from fizzle.core.errors import Refusal
from fizzle.core.language.catalogue import VERBS
from fizzle.core.language.reading import verb_of
from fizzle.core.language.tokens import clean
from fizzle.core.model.events.common import Said
from fizzle.core.model.game import Game
from fizzle.core.model.record import Record
from fizzle.core.playing import Line, Played, play, searches
from fizzle.core.referee import repeated_total, rule_on, with_the_apps_own_lines
from fizzle.core.rules.forecast.plans import Plan, plan_of_latest
from fizzle.core.views.advice.forecast import in_brief, what_a_change_does
from fizzle.core.views.log import tellings
from fizzle.core.wording import counted, listed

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


def preview(record: Record, line: Line) -> Preview:
    if isinstance(line, str):
        line = split_off_app_dice(clean(line))[0]
    if moment := moment_for(record, line):
        entry = entry_for_news(record, moment, line)
        news = [each.text for each in tellings(entry.steps[bool(moment.detonating)]) if isinstance(each, Said)]
        return Preview(" ".join([*news, *(each.text for each in entry.said[:12])]))
    _, record, line = with_the_apps_own_lines(record, line)
    try:
        played = play(record.game, line, _peek_at_no_dice)
    except _AppWouldRoll:
        return Preview("The app rolls, and the record says so.")
    if isinstance(played.request, RollersTotal):
        return Preview(repeated_total(record, played.request.total).text, is_in_doubt=True)
    if isinstance(played.request, Correction):
        return _of_a_correction(record, played)
    if isinstance(played.request, Plan) and isinstance(played.command, Forecast) and not played.command.in_detail:
        return _of_a_plan(played.request, [])
    if not played.changes_game:
        return Preview(_help_for(played.step.text))
    return _of_play(record.game, only_new_dice(record, played))


def preview_of_a_paste(record: Record, lines: Sequence[str]) -> Preview:
    after, stop = record.fork(), ""
    for number, line in enumerate(lines, 1):
        try:
            answer = rule_on(after, line, _peek_at_no_dice, aims_later=True)
        except _AppWouldRoll:
            stop = f"From line {number} on, it depends on dice that the app rolls."
        except Refusal as refusal:
            stop = f"It stops at line {number}: {refusal}"
        if stop:
            break
        for entry in answer.entries if answer else ():
            after.add(entry)
    played = [f"`{entry.text[:40]}`" for entry in after.entries[len(record.entries) :]]
    was, now = record.game, after.game
    amounts = {"unit": len(now.units) - len(was.units), "missile": len(now.missiles) - len(was.missiles)}
    added = [
        counted(amount, noun) for noun, amount in (amounts | {"roll": now.rolls - was.rolls}).items() if amount > 0
    ]
    sentences = [stop, added and f"It adds {listed(added)}.", played and f"It plays {listed(played, 6)}."]
    return Preview(" ".join(str(each) for each in sentences if each) or "It changes nothing.", is_in_doubt=bool(stop))


def _of_a_correction(record: Record, played: Played) -> Preview:
    entries = entries_for(record, played, in_app=True)
    if isinstance(entries, Said):
        return Preview(entries.text)
    first, *rest = dict.fromkeys(each for entry in entries for each in entry.said)
    is_unfinished = False
    if isinstance(played.request, Fix):
        is_unfinished = reduce(Record.after, entries, record).awaits_resume
    if is_unfinished:
        rest.insert(0, Said("Fizzle will ask for what is new, and keep the other dice.", "grave"))
    # What would be lost comes before a list of changes that may be long.
    said = [first, *sorted(rest, key=lambda each: each.tone != "grave")]
    return Preview(" ".join(each.text for each in said[:12]), is_in_doubt=any(each.tone == "grave" for each in said))


def _of_play(before: Game, played: Played) -> Preview:
    said = [each for each in tellings(played.step, before.rules) if isinstance(each, Said)]
    warnings = [each.text for each in said if each.tone == "doubt"]
    if played.step.rolls:
        gist = [_rolls_in_brief(played)]
    else:
        foreseen = _with_forecast(before, played, warnings)
        if foreseen:
            return foreseen
        gist = [each.text for each in said if each.tone != "doubt"][:3]
        if played.gist:
            gist = [played.gist]
    return Preview(" ".join([*warnings, *gist]), played.game, is_in_doubt=bool(warnings))


def _rolls_in_brief(played: Played) -> str:
    results = [f"{roll.target}: {roll.total} {roll.result}" for roll in played.step.rolls]
    if played.step.unused:
        results.append(f"unused: {listed(die.total for die in played.step.unused)}")
    return " · ".join(results)


def _help_for(line: str) -> str:
    verb, *words = line.casefold().split()
    forms = VERBS[verb].forms
    return forms[max(forms, key=lambda form: len(set(words) & set(form.split())))]


def _with_forecast(before: Game, played: Played, warnings: list[str]) -> Preview | None:
    """Preview a launch, or a change to a route or its shots, by its odds and losses. Return None for other lines."""
    game = played.game
    if len(game.missiles) > len(before.missiles) and game.missiles[-1].route:
        return _of_a_plan(plan_of_latest(game), warnings)
    if not isinstance(played.command, Fire | FireEarly | Hold | Reroute) or not (game.flying and game.missile.route):
        return None
    if game.units is not before.units:
        return None  # It says who shoots in place of the guess, and what that changes matters more.
    said = (str(each) for each in tellings(played.step) if each.tone != "doubt")
    return Preview(" ".join([*warnings, what_a_change_does(before, game), *islice(said, 1)]), game, bool(warnings))


def _of_a_plan(plan: Plan, warnings: list[str]) -> Preview:
    risks, figures = in_brief(plan)
    return Preview(" ".join([*warnings, *risks, figures]), plan.game, bool(warnings or risks))


def may_be_slow(record: Record, line: Line) -> bool:
    verb = verb_of(line) if isinstance(line, str) else None
    if verb and verb.name in ("fix", "resume"):
        return len(record.steps) + len(record.set_aside) > _MANY_STEPS
    return searches(record.game, line)
