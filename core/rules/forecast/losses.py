"""A routed missile's forecast: each unit's exact chances, over every hex where it may go off and every outcome."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from fizzle.core.memo import remember_recent
from fizzle.core.model.game import Game
from fizzle.core.model.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import OUTCOMES, Outcome
from fizzle.core.rules.flight.routes import require_board
from fizzle.core.rules.forecast.endings import Ending, endings
from fizzle.core.rules.forecast.harm import Harm, expected_harm
from fizzle.core.rules.forecast.odds import Odds, odds_of_flight
from fizzle.core.rules.formulas import blast_reach
from fizzle.core.rules.interception.eligibility import hexes_in_range


class Forecast(NamedTuple):
    odds: Odds
    early_blasts: dict[Hex, Fraction]
    """The chance that it goes off early in each hex."""
    risks: list[tuple[Unit, Harm]]
    """Each placed unit that can be harmed, in roster order."""


@remember_recent
def forecast(game: Game) -> Forecast:
    """For the flying missile, which has a route."""
    found, whole = endings(game)
    early: Counter[Hex] = Counter()
    by_hex: dict[Hex, list[Ending]] = {}
    for ending in found:
        by_hex.setdefault(ending.hex, []).append(ending)
        early[ending.hex] += sum(ending.throws.values()) if ending.is_early else 0
    reaches = {outcome: blast_reach(game.rules, outcome) for outcome in OUTCOMES}
    risks = []
    for hex_, unit in game.placed():
        throws = _throws_by_harm(game, hex_, unit, found, by_hex, reaches)
        totals = [
            sum((ways * harm[column] for harm, ways in throws if harm[column]), Fraction(0))
            for column in range(len(Harm._fields))
        ]
        if any(totals):
            risks.append((unit, Harm._make(total / whole if total else total for total in totals)))
    return Forecast(odds_of_flight(game), {hex_: Fraction(ways, whole) for hex_, ways in early.items() if ways}, risks)


def _throws_by_harm(
    game: Game, hex_: Hex, unit: Unit, found: list[Ending], by_hex: dict[Hex, list[Ending]], reaches: dict[Outcome, int]
) -> list[tuple[Harm, int]]:
    board, rules, ground = require_board(game), game.rules, game.ground(hex_)
    near = hexes_in_range(board, game.missile.route, hex_, reaches["full"])
    harms: dict[int, tuple[Harm, int]] = {}
    for ending in (ending for centre in near for ending in by_hex.get(centre, ())):
        then, distance = ending.spent.get(unit.key, unit), board.distance(ending.hex, hex_)
        for outcome, ways in ending.throws.items():
            if outcome != "failure" and then.alive and distance <= reaches[outcome]:
                harm = expected_harm(rules, then, outcome, distance, ground)
                harms[id(harm)] = harm, harms.get(id(harm), (harm, 0))[1] + ways
    # Firing its last missile can be the end of a unit, wherever the blast is.
    last_shots = (
        (each for each in found if not each.spent.get(unit.key, unit).alive) if unit.key in found[-1].spent else ()
    )
    return [*harms.values(), *((Harm(Fraction(1)), each.shot_down + sum(each.throws.values())) for each in last_shots)]


def fratricide_chance(game: Game, target: Hex) -> Fraction:
    """That the flying missile's blast destroys a missile aimed at that hex."""
    (found, whole), board, radii = endings(game), require_board(game), game.rules.fratricide
    reaches: dict[Outcome, int] = {"reduced": radii.reduced, "full": radii.full}
    within = (
        each.throws[outcome]
        for each in found
        for outcome, radius in reaches.items()
        if board.distance(each.hex, target) <= radius
    )
    return Fraction(sum(within), whole)
