"""Each hex in which a routed missile may end, and the throws that lead to each outcome there."""

from typing import NamedTuple

from fizzle.core.memo import remember_recent
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import OUTCOMES, Outcome, Shot
from fizzle.core.rules.forecast.odds import ENDING_THROWS, Throws, odds_of_flight
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.interception.rolls import after_firing
from fizzle.core.rules.pending import warhead_hex


class Ending(NamedTuple):
    """One way for a flight to end: the missile is hit in a certain hex, or it arrives."""

    hex: Hex
    is_early: bool
    throws: dict[Outcome, int]
    """How many throws of the dice detonate it here with each outcome."""
    shot_down: int
    spent: dict[str, Unit]
    """The units that have by then fired missiles of their own, as that leaves them, by key."""


@remember_recent
def endings(game: Game) -> tuple[list[Ending], int]:
    """Return each way that the flying missile's flight can end, and the number of equally likely throws in all.

    The missile must have a route. An ending's throws, divided by that number, give its chance.
    """
    if game.flight.stage != "flying":
        return [_ending_already_reached(game)], ENDING_THROWS
    route = game.missile.route
    shots = queued_shots(game)
    throws = Throws(game.rules, game.missile.fizzle_number, len(shots))
    found = []
    spent: dict[str, Unit] = {}
    for fired, shot in enumerate(shots, 1):
        throws.shoot(shot.needs, shot.bonus)
        spent = _spent_after(game, shot, spent)
        if fired < len(shots):
            # A hit by the next shot is the same ending, if it comes in the same hex and uses nothing up.
            following = shots[fired]
            if following.hex == shot.hex and _spent_after(game, following, spent) is spent:
                continue
        shot_down, early = throws.take_hits()
        # Counting the throws of the shots that are never fired gives every ending the same denominator.
        unfired = 36 ** (len(shots) - fired)
        by_outcome = {outcome: ways * unfired for outcome, ways in zip(OUTCOMES, early, strict=True)}
        hex_ = route[shot.place - 1]
        found.append(Ending(hex_, is_early=True, throws=by_outcome, shot_down=shot_down * unfired, spent=spent))
    on_arrival = dict(zip(OUTCOMES, throws.arrivals(), strict=True))
    found.append(Ending(route[-1], is_early=False, throws=on_arrival, shot_down=0, spent=spent))
    return found, 36 ** len(shots) * ENDING_THROWS


def _spent_after(game: Game, shot: Shot, spent: dict[str, Unit]) -> dict[str, Unit]:
    """Return `spent`, the units that have fired missiles of their own, with the shooter as this shot leaves it.

    If the shot uses nothing up, the result is the very dict that was passed in.
    """
    if shot.gun is None:
        return spent
    unit = game.unit(shot.gun.unit)
    before = spent.get(unit.key, unit)
    after = after_firing(game.rules, before, shot.gun)
    if after is before:
        return spent
    return spent | {unit.key: after}


def _ending_already_reached(game: Game) -> Ending:
    odds = odds_of_flight(game)
    throws = {outcome: int(getattr(odds, outcome) * ENDING_THROWS) for outcome in OUTCOMES}
    shot_down = int(odds.shot_down * ENDING_THROWS)
    hex_ = warhead_hex(game) or game.missile.route[-1]
    return Ending(hex_, is_early=not odds.arrives, throws=throws, shot_down=shot_down, spent={})
