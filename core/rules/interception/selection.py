"""A shot that a line has picked, and why a gun may be unable to obey."""

from typing import NamedTuple

from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import Gun, Order, Shot
from fizzle.core.rules.interception.eligibility import (
    SPENT_WHEN_FIRED,
    describe_silence,
    has_fired,
    shots_left,
    why_out_of_reach,
    why_silent,
)
from fizzle.core.rules.interception.queue import aim, places_left
from fizzle.core.rules.naming import PART_NAMES, gun_label, unit_label


class Pick(NamedTuple):
    """One shot that a `fire` line has chosen, which may be new or already in the queue."""

    order: Order
    queued: Shot | None = None
    """The shot in the queue that this order replaces, or None for a new shot."""


def can_obey(game: Game, gun: Gun, order: Order) -> bool:
    """Whether a gun can carry out an order. It is quicker than `why_not`, which searches the route for a reason."""
    if why_silent(game, game.unit(gun.unit)) or not shots_left(game, gun):
        return False
    shot = aim(game, order)
    return shot is not None and not why_out_of_reach(game, gun, order.hex or shot.hex)


def why_not(game: Game, gun: Gun, order: Order) -> str | None:
    if can_obey(game, gun, order):
        return None
    unit = game.unit(gun.unit)
    silence = why_silent(game, unit)
    if silence:
        return f"{unit_label(game, unit)} {describe_silence(game, unit, silence)}"
    if not shots_left(game, gun):
        if gun.part and (gun.part in SPENT_WHEN_FIRED or not has_fired(game, gun)):
            return f"{unit_label(game, unit)} has no {PART_NAMES[gun.part]} ready"
        return f"{gun_label(game, gun)} has already shot at this missile"
    return f"{gun_label(game, gun)} {_why_out_of_reach_of_order(game, gun, order)}"


def _why_out_of_reach_of_order(game: Game, gun: Gun, order: Order) -> str | None:
    reason = why_out_of_reach(game, gun, order.hex)
    if reason:
        return reason
    shot = aim(game, order)
    if shot:
        return why_out_of_reach(game, gun, shot.hex)
    reason = why_out_of_reach(game, gun, nearest_hex_left(game, game.unit(gun.unit)))
    return f"{reason}. The rest of the route is no better"


def nearest_hex_left(game: Game, unit: Unit) -> Hex | None:
    board = game.board
    start = unit.hex
    if not (board and start and game.missile.route):
        return None
    left = [game.missile.route[place - 1] for place in places_left(game)]
    return min(left, key=lambda hex_: board.distance(start, hex_))
