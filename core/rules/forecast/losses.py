"""The forecast for a missile with a route: the exact chance of each ending, and what each unit stands to lose.

Following every sequence of dice would take 36 times longer for each shot. The forecast avoids that in three moves.

1. `odds.Throws` goes through the queued shots once. All that the earlier shots can pass on to a missile that is still
   flying is its number of near misses, so it keeps one count of throws for each such number. The counts are whole
   numbers over one denominator, so nothing is rounded.
2. `endings` stops that count after each hex in which shots are fired, to note how many throws end the flight there
   and with which outcome. A shot that uses up a missile of the shooter's own starts a new ending too, because it
   changes what the shooter has left to lose. The last ending is the arrival.
3. `harm.expected_harm` says what one outcome at one distance does to one unit, by running the real blast rules on
   each face of the die. `forecast` weights that by the throws of each ending near the unit, and adds it all up.

The first two cost the number of shots times the number of near misses that can matter, which is about 40 under the
standard rules. The third costs the number of units times the endings within blast range of each, and the blast rules
run only once for each kind of unit, ground, outcome and distance. The counts grow by about five bits with each shot.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from typing import NamedTuple

from fizzle.core.memo import remember_recent
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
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
    risks: list[tuple[Unit, Harm]]
    """Each unit on the map that can be harmed, in roster order, with the harm to expect."""


@remember_recent
def forecast(game: Game) -> Forecast:
    found, denominator = endings(game)
    early: Counter[Hex] = Counter()
    by_hex: dict[Hex, list[Ending]] = {}
    for ending in found:
        by_hex.setdefault(ending.hex, []).append(ending)
        if ending.is_early:
            early[ending.hex] += sum(ending.throws.values())
    early_blasts = {hex_: Fraction(ways, denominator) for hex_, ways in early.items() if ways}

    reaches = {outcome: blast_reach(game.rules, outcome) for outcome in OUTCOMES}
    risks = []
    for hex_, unit in game.placed():
        harms = _harms_from_blasts(game, hex_, unit, by_hex, reaches) + _harms_from_firing(unit, found)
        average = _average(harms, denominator)
        if any(average):
            risks.append((unit, average))
    return Forecast(odds_of_flight(game), early_blasts, risks)


def _harms_from_blasts(
    game: Game, hex_: Hex, unit: Unit, by_hex: dict[Hex, list[Ending]], reaches: dict[Outcome, int]
) -> list[tuple[Harm, int]]:
    """List each harm that the missile's detonation can do to the unit in `hex_`, with how many throws lead to it.

    `by_hex` holds the flight's endings by where they happen, and `reaches` the blast radius of each outcome.
    """
    board = require_board(game)
    ground = game.ground(hex_)
    # Harms are cached, so they can be grouped by identity, which is much quicker than hashing their fractions.
    harms: dict[int, Harm] = {}
    throws: dict[int, int] = defaultdict(int)
    for centre in hexes_in_range(board, game.missile.route, hex_, reaches["full"]):
        for ending in by_hex.get(centre, ()):
            unit_then = ending.spent.get(unit.key, unit)
            if not unit_then.alive:
                continue
            distance = board.distance(centre, hex_)
            for outcome, ways in ending.throws.items():
                if outcome != "failure" and distance <= reaches[outcome]:
                    harm = expected_harm(game.rules, unit_then, outcome, distance, ground)
                    harms[id(harm)] = harm
                    throws[id(harm)] += ways
    return [(harm, throws[key]) for key, harm in harms.items()]


def _harms_from_firing(unit: Unit, found: list[Ending]) -> list[tuple[Harm, int]]:
    """List the ways that a unit destroys itself by firing its last missile, each as a harm and its number of throws.

    There is one for each of the flight's endings, `found`, that comes after that shot. The harm scores no points.
    """
    if unit.key not in found[-1].spent:
        return []
    harms = []
    for ending in found:
        if not ending.spent.get(unit.key, unit).alive:
            harms.append((Harm(destroyed=Fraction(1)), ending.shot_down + sum(ending.throws.values())))
    return harms


def _average(harms: list[tuple[Harm, int]], denominator: int) -> Harm:
    figures = []
    for index in range(len(Harm._fields)):
        total = sum((ways * harm[index] for harm, ways in harms if harm[index]), Fraction(0))
        if total:
            total /= denominator
        figures.append(total)
    return Harm._make(figures)


def fratricide_chance(game: Game, target: Hex) -> Fraction:
    found, denominator = endings(game)
    board = require_board(game)
    radii = game.rules.fratricide
    throws = 0
    for ending in found:
        distance = board.distance(ending.hex, target)
        if distance <= radii.reduced:
            throws += ending.throws["reduced"]
        if distance <= radii.full:
            throws += ending.throws["full"]
    return Fraction(throws, denominator)
