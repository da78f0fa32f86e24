"""The points that a detonation, or a whole flight, can be expected to score."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from fizzle.core.memo import remember_recent
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Ground, Unit
from fizzle.core.model.tables import Rules
from fizzle.core.model.warheads import Missile, Outcome
from fizzle.core.rules.flight.routes import require_board
from fizzle.core.rules.forecast.endings import endings
from fizzle.core.rules.forecast.harm import chance_town_is_razed, expected_harm
from fizzle.core.rules.forecast.losses import forecast
from fizzle.core.rules.formulas import blast_reach
from fizzle.core.rules.points import is_own


class ExpectedPoints(NamedTuple):
    enemy: Fraction
    own: Fraction
    towns: Fraction

    @property
    def worth(self) -> Fraction:
        return self.enemy + self.towns - self.own


def is_friend(missile: Missile, unit: Unit) -> bool:
    """Whether a unit's loss counts against a missile. Its own crawler's does, even if that has no side."""
    return is_own(missile.side, unit) or unit.name == missile.crawler


@remember_recent
def expected_points(game: Game) -> ExpectedPoints:
    enemy = Fraction(0)
    own = Fraction(0)
    for unit, harm in forecast(game).risks:
        if is_friend(game.missile, unit):
            own += harm.points
        else:
            enemy += harm.points
    found, denominator = endings(game)
    towns = Fraction(0)
    for ending in found:
        for outcome, ways in ending.throws.items():
            towns += ways * sum(_worth_of_towns(game, ending.hex, outcome))
    return ExpectedPoints(enemy, own, towns / denominator)


def _worth_of_towns(game: Game, centre: Hex, outcome: Outcome) -> Iterator[Fraction]:
    board = require_board(game)
    for hex_, ground in scoring_towns(game).items():
        yield worth_of_town(game.rules, outcome, board.distance(centre, hex_), ground)


@remember_recent
def scoring_towns(game: Game) -> dict[Hex, Ground]:
    if not game.rules.points.town:
        return {}
    return {hex_: ground for hex_, ground in game.hexes.items() if ground.terrain == "town"}


def worth_of_town(rules: Rules, outcome: Outcome, distance: int, ground: Ground) -> Fraction:
    if outcome == "failure" or distance > blast_reach(rules, outcome):
        return Fraction(0)
    return rules.points.town * chance_town_is_razed(rules, outcome, distance, ground)


def worth_of_unit(
    rules: Rules, side: str | None, unit: Unit, outcome: Outcome, distance: int, ground: Ground
) -> Fraction:
    """Return the points that a side can expect from a unit that many hexes from its detonation.

    They are negative for a unit of its own.
    """
    if outcome == "failure" or not unit.alive or distance > blast_reach(rules, outcome):
        return Fraction(0)
    points = expected_harm(rules, unit, outcome, distance, ground).points
    if is_own(side, unit):
        return -points
    return points
