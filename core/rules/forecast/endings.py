"""Each hex in which a routed missile may end, and the throws that lead to each outcome there."""

from typing import NamedTuple

from fizzle.core.memo import remember_recent
from fizzle.core.model.game import Game
from fizzle.core.model.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import OUTCOMES, Outcome, Shot
from fizzle.core.rules.forecast.odds import ENDING_THROWS, Throws, odds_of_flight
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.interception.rolls import after_firing
from fizzle.core.rules.pending import warhead_hex


class Ending(NamedTuple):
    hex: Hex
    is_early: bool
    throws: dict[Outcome, int]
    shot_down: int
    spent: dict[str, Unit]
    """By key, the units that have by then fired missiles of their own."""


@remember_recent
def endings(game: Game) -> tuple[list[Ending], int]:
    """With the number of throws in all."""
    if game.flight.stage != "flying":
        return [_the_ending_at_hand(game)], ENDING_THROWS
    shots = queued_shots(game)
    throws, found = Throws(game.rules, game.missile.fizzle_number, len(shots)), []
    spent: dict[str, Unit] = {}
    for index, shot in enumerate(shots, 1):
        throws.shoot(shot.needs, shot.bonus)
        spent = _after(game, shot, spent)
        following = shots[index] if index < len(shots) else None
        # Hits in a row that leave the board the same are one ending.
        if following is None or following.hex != shot.hex or _after(game, following, spent) is not spent:
            (shot_down, early), later = throws.take_hits(), 36 ** (len(shots) - index)
            by_outcome = {outcome: ways * later for outcome, ways in zip(OUTCOMES, early, strict=True)}
            found.append(Ending(game.missile.route[shot.place - 1], True, by_outcome, shot_down * later, spent))
    arrival = Ending(game.missile.route[-1], False, dict(zip(OUTCOMES, throws.arrivals(), strict=True)), 0, spent)
    return [*found, arrival], 36 ** len(shots) * ENDING_THROWS


def _after(game: Game, shot: Shot, spent: dict[str, Unit]) -> dict[str, Unit]:
    if shot.gun is None:
        return spent
    unit = game.unit(shot.gun.unit)
    before = spent.get(unit.key, unit)
    after = after_firing(game.rules, before, shot.gun)
    return spent if after is before else spent | {unit.key: after}


def _the_ending_at_hand(game: Game) -> Ending:
    odds = odds_of_flight(game)
    throws = {outcome: int(getattr(odds, outcome) * ENDING_THROWS) for outcome in OUTCOMES}
    hex_ = warhead_hex(game) or game.missile.route[-1]
    return Ending(hex_, not odds.arrives, throws, int(odds.shot_down * ENDING_THROWS), {})
