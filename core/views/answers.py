"""Answering the commands that only ask."""

from collections.abc import Iterable

from fizzle.core.commands.requests import Ask, AskDamage, Forecast, Help, Look, Query, ShowPane
from fizzle.core.errors import Malformed, Refusal
from fizzle.core.language.catalogue import GROUPS, VERBS, described_forms, signpost
from fizzle.core.model.events.common import Tone
from fizzle.core.model.geometry.board import examples_for
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.lookup import check_on_map, find_unit
from fizzle.core.rules.blast.caught import latest_detonation
from fizzle.core.rules.commands import carry_out, with_safest_route
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.forecast.odds import odds_of_flight
from fizzle.core.rules.forecast.plans import Plan, known_to_the_launcher, plan_of_latest
from fizzle.core.rules.house_rules import house_rules
from fizzle.core.rules.score import Score, score_of
from fizzle.core.views import summary
from fizzle.core.views.advice import chart
from fizzle.core.views.handfuls import handfuls
from fizzle.core.views.score import ONLY_DETONATIONS, advice, doubts, standings
from fizzle.core.views.tables.blast_table import damage_table
from fizzle.core.views.tables.rule_tables import rule_tables, type_table
from fizzle.core.views.units.record_sheet import record_sheet


def answer(draft: Draft, query: Query) -> Plan | Score | ShowPane | None:
    """Say the answer on the draft, and return whatever else the screen or the JSON needs for it."""
    game = draft.game
    match query:
        case Ask("status"):
            _show(draft, summary.status(game))
        case Ask("score"):
            return _score(draft)
        case Ask("craters"):
            _show(draft, [summary.craters(game) or "No craters yet."])
        case Ask("units"):
            _show(
                draft, [summary.describe_unit(game, unit) for unit in game.units.values()] or ["The roster is empty."]
            )
        case Ask("odds"):
            return _odds(draft)
        case Ask("table") if game.attacks:
            _show(draft, handfuls(game))
        case Ask("table"):
            _show(draft, damage_table(game.rules, latest_detonation(game, "table").outcome), "aligned")
        case Ask("rules"):
            _show(draft, house_rules(game.rules) or ["This game is played by the standard rules."])
        case Look(Hex() as hex_):
            check_on_map(game, hex_)
            _show(draft, summary.describe_hex(game, hex_))
        case Look(str(name)):
            heading, rows = record_sheet(game, find_unit(game, name))
            draft.say(heading, "notable")
            _show(draft, rows, "aligned")
        case AskDamage():
            from fizzle.core.views.tables.one_target import what_blasts_do  # Start-up does not need it.

            _show(draft, what_blasts_do(game, query))
        case Help(topic):
            return _help(draft, topic)
        case Forecast(launch, in_detail):
            trial = Draft(game, draft.roller)
            plotted, proven = with_safest_route(trial, launch)
            carry_out(trial, plotted)
            return plan_of_latest(trial.game, proven)._replace(in_detail=in_detail)
    return None


def _show(draft: Draft, lines: Iterable[str], tone: Tone = "plain") -> None:
    for line in lines:
        draft.say(line, tone)


def _score(draft: Draft) -> Score:
    game = draft.game
    score = score_of(game, game.missiles)
    _show(draft, standings(game, score), "notable")
    _show(draft, [*doubts(game), *advice(game)], "doubt")
    draft.say(ONLY_DETONATIONS)
    return score


def _odds(draft: Draft) -> Plan | None:
    if not draft.game.flying:
        raise Refusal("No missile is in flight, so there are no odds. Start one with `launch 9`.")
    game = known_to_the_launcher(draft.game)
    _show(draft, chart.odds_chart(odds_of_flight(game)), "aligned")
    if game.missile.route:
        return Plan(game, in_detail=True)
    return None


def _help(draft: Draft, topic: str) -> ShowPane | None:
    game = draft.game
    if not topic:
        _show(draft, (f"{group.title}: {', '.join(verb.name for verb in group.verbs)}" for group in GROUPS))
        draft.say("`help fire` explains a command. `help types` and `help tables` show the rules.", "hint")
        return ShowPane("help")
    if topic == "types":
        _show(draft, type_table(game.rules), "aligned")
    elif topic == "tables":
        tables = rule_tables(game.rules)
        _show(draft, (line for title, lines in tables.items() for line in (f"{title}:", *lines)), "aligned")
    elif topic in VERBS:
        _show(draft, (f"`{line}` {meaning}" for line, meaning in described_forms(VERBS[topic])))
    elif advice := signpost(game, topic):
        draft.say(examples_for(game.board, advice))
    else:
        raise Malformed(f"There is no help on `{topic[:40]}`. `help` lists the commands.", position=1)
    return None
