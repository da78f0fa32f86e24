"""Commands that show something and change nothing."""

from collections.abc import Iterable

from fizzle.core.errors import Malformed, Refusal
from fizzle.core.language.command import Group
from fizzle.core.language.commands.missiles import read_plan
from fizzle.core.language.phrases.flight.safest import asks_for_safest
from fizzle.core.language.phrases.names import read_unit
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.events.common import Tone
from fizzle.core.rules.blast.caught import latest_detonation
from fizzle.core.rules.board.lookup import check_on_map
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.forecast.odds import odds_of_flight
from fizzle.core.rules.forecast.plans import Plan
from fizzle.core.rules.house_rules import house_rules
from fizzle.core.rules.score import Score, score_of
from fizzle.core.views import summary
from fizzle.core.views.advice import chart
from fizzle.core.views.handfuls import handfuls
from fizzle.core.views.score import ONLY_DETONATIONS, advice, doubts, standings
from fizzle.core.views.tables.blast_table import damage_table
from fizzle.core.views.units.record_sheet import record_sheet

QUERIES = Group("Looking things up")


def show(draft: Draft, lines: Iterable[str], tone: Tone = "plain") -> None:
    for line in lines:
        draft.say(line, tone)


@QUERIES.command("status", {"status": "Shows the turn, its missiles, the craters and the disabled units."})
def _status(reader: Reader, draft: Draft) -> None:
    show(draft, summary.status(draft.game))


@QUERIES.command("score", {"score": "Shows the points that each side has lost to detonations."})
def _score(reader: Reader, draft: Draft) -> Score:
    game = draft.game
    if game.flight.stage == "flying" and "score" in game.units:
        raise Malformed("`score` is also a unit's name.")  # The line is then read as shots.
    score = score_of(game, game.missiles)
    show(draft, standings(game, score), "notable")
    show(draft, [*doubts(game), *advice(game)], "doubt")
    draft.say(ONLY_DETONATIONS)
    return score


@QUERIES.command("craters", {"craters": "Lists the game's craters."})
def _craters(reader: Reader, draft: Draft) -> None:
    show(draft, [summary.craters(draft.game) or "No craters yet."])


@QUERIES.command("units", {"units": "Lists the roster."})
def _units(reader: Reader, draft: Draft) -> None:
    game = draft.game
    show(draft, [summary.describe_unit(game, unit) for unit in game.units.values()] or ["The roster is empty."])


@QUERIES.command(
    "look",
    {
        "look 0712": "Describes a hex: its terrain, its movement cost and what stands in it.",
        "look Thor": "Shows a unit's record sheet. During a flight it says whether the unit can shoot, and if not why.",
    },
    offers=("units",),
)
def _look(reader: Reader, draft: Draft) -> None:
    reader.take("at")
    if not (reader.at_number() or reader.at_hex()):
        heading, rows = record_sheet(draft.game, read_unit(reader, draft.game, "a hex or a unit's name"))
        draft.say(heading, "notable")
        show(draft, rows, "aligned")
        return
    hex_ = reader.hex()
    check_on_map(draft.game, hex_)
    show(draft, summary.describe_hex(draft.game, hex_))


@QUERIES.command(
    "odds",
    {
        "odds": "Shows the flying missile's chances. On a route it also shows the risk to each unit.",
        "odds mcrl1 to 0110": "Shows that `plan` in full, with its route and the chances under 1%.",
    },
    searches=asks_for_safest,
)
def _odds(reader: Reader, draft: Draft) -> Plan | None:
    if reader.more():
        return read_plan(reader, draft)._replace(in_detail=True)
    if not draft.game.flying:
        raise Refusal("No missile is in flight, so there are no odds. Start one with `launch 9`.")
    show(draft, chart.odds_chart(odds_of_flight(draft.game)), "aligned")
    if draft.game.missile.route:
        return Plan(draft.game, in_detail=True)
    return None


@QUERIES.command(
    "table",
    {
        "table": "Shows the damage dice that wait, or else the table of the latest detonation.",
        "table hvy 3 forest": "Shows what a full and a reduced blast do to that target at that distance, at any time.",
        "table Thor 2": "The same for a unit on the roster. So do `town 4`, `building 30 sp 1` and `disabled gev 5`.",
    },
    words=("at", "in", "disabled", "damaged", "road", "sp"),
    offers=("types", "units", "terrain"),
)
def _table(reader: Reader, draft: Draft) -> None:
    if reader.more():
        # Kept out of start-up, which does not need them.
        from fizzle.core.language.phrases.blast.targets import read_target
        from fizzle.core.views.tables.one_target import what_blasts_do

        show(draft, what_blasts_do(draft.game, read_target(reader, draft.game)))
        return
    if draft.game.attacks:
        show(draft, handfuls(draft.game))
        return
    show(draft, damage_table(draft.game.rules, latest_detonation(draft.game, "table").outcome), "aligned")


@QUERIES.command("rules", {"rules": "Lists the house rules in force."})
def _rules(reader: Reader, draft: Draft) -> None:
    show(draft, house_rules(draft.game.rules) or ["This game is played by the standard rules."])
