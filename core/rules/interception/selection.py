"""The shooters that a `fire` or `hold` line can name, and why a gun may be unable to obey."""

from typing import NamedTuple

from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import Gun, Order, Shot
from fizzle.core.rules.board.roster import OfType
from fizzle.core.rules.interception.eligibility import (
    SPENT_WHEN_FIRED,
    describe_silence,
    has_fired,
    shots_left,
    why_out_of_reach,
    why_silent,
)
from fizzle.core.rules.interception.queue import aim


class Named(NamedTuple):
    """Shooters given by a unit's name: its usual guns, or some of one sort of an Ogre's weapons."""

    unit: Unit
    part: str | None = None
    number: int | None = None


class Unlisted(NamedTuple):
    """Extra shots from no unit on the roster, for which the referee gives the roll that is needed."""

    needs: int
    number: int = 1


class Everyone(NamedTuple):
    """The `all` of a `fire` or `hold` line: every unit, or every unit of one type."""

    code: str | None = None
    """The type of unit that is meant, or None for every type."""


Shooters = Named | OfType | Unlisted | Everyone
"""One item of a `fire` or `hold` line."""


class Pick(NamedTuple):
    """One shot that a `fire` line has chosen, which may be new or already in the queue."""

    order: Order
    queued: Shot | None = None
    """The shot in the queue that this order replaces, or None for a new shot."""


def why_not(game: Game, gun: Gun, order: Order) -> str | None:
    """Say why a gun cannot carry out an order, or return None if it can."""
    unit = game.unit(gun.unit)
    silence = why_silent(game, unit)
    if silence:
        return describe_silence(unit, silence)
    if not shots_left(game, gun):
        if gun.part in SPENT_WHEN_FIRED or not has_fired(game, gun):
            return f"{gun.unit} has no {gun.part} ready"
        return f"{gun} has already shot at this missile"
    shot = aim(game, order)
    hex_ = order.hex
    if shot and not hex_:
        hex_ = shot.hex
    reason = why_out_of_reach(game, gun, hex_)
    if reason:
        return f"{gun} {reason}"
    if shot is None:
        return f"{gun} cannot reach or see any hex that is left on the route"
    return None
