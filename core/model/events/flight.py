"""Events of a missile's flight, from launch to outcome."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from fizzle.core.model.events.common import Event
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Terrain
from fizzle.core.model.warheads import Flight, Gun, Missile, Order, Outcome, RolledShot, Stage, Status


def _with_missile(game: Game, index: int, **changes: Any) -> Game:
    missiles = list(game.missiles)
    missiles[index] = replace(missiles[index], **changes)
    return replace(game, missiles=missiles)


def _with_flight(game: Game, **changes: Any) -> Game:
    return replace(game, flight=replace(game.flight, **changes))


def without_orders(orders: tuple[Order, ...], gone: Sequence[Order]) -> tuple[Order, ...]:
    if orders[: len(gone)] == tuple(gone):
        return orders[len(gone) :]
    left = list(orders)
    for order in gone:
        left.remove(order)
    return tuple(left)


def _stop_waiting(game: Game, index: int) -> Game:
    return replace(game, waiting=tuple(each for each in game.waiting if each != index))


def _with_volley_kept(game: Game) -> Game:
    """Return the game with a copy of itself in `last_volley`, so that its shots can be repeated at the next missile.

    The game is unchanged unless a cruise missile is in flight and can still be shot at.
    """
    if game.flight.stage != "flying" or game.missile.nuke:
        return game
    return replace(game, last_volley=replace(game, last_volley=None))


class Declared(Event, frozen=True, tag="Declared"):
    """A missile was launched, and joins the queue that waits to take off."""

    missile: Missile

    def apply(self, game: Game) -> Game:
        return replace(game, missiles=[*game.missiles, self.missile], waiting=(*game.waiting, len(game.missiles)))


class TookOff(Event, frozen=True, tag="TookOff"):
    """A waiting missile began its flight."""

    missile: int

    def apply(self, game: Game) -> Game:
        game = _with_missile(_stop_waiting(game, self.missile), self.missile, status="flying")
        return replace(game, flight=Flight(self.missile))


class CheckAsked(Event, frozen=True, tag="CheckAsked"):
    """The referee is to check the map against the table for the flying missile."""

    def apply(self, game: Game) -> Game:
        return _with_flight(game, is_checked=True)


class Rerouted(Event, frozen=True, tag="Rerouted"):
    """The flying missile was given a new route."""

    route: tuple[Hex, ...]
    via: tuple[Hex, ...] = ()

    def apply(self, game: Game) -> Game:
        return _with_missile(game, game.missile_index, route=self.route, length=len(self.route), via=self.via)


class LaunchHexMoved(Event, frozen=True, tag="LaunchHexMoved"):
    """A missile's crawler turned out to be in another hex, so its route starts there."""

    missile: int
    origin: Hex
    route: tuple[Hex, ...]

    def apply(self, game: Game) -> Game:
        return _with_missile(game, self.missile, origin=self.origin, route=self.route, length=len(self.route))


class Located(Event, frozen=True, tag="Located"):
    """The referee said where the flying missile is: how far it has flown, its hex, or the terrain under it."""

    flown: int | None = None
    hex: Hex | None = None
    terrain: Terrain | None = None
    turned_back: bool = False

    def apply(self, game: Game) -> Game:
        if self.turned_back:
            game = _with_flight(game, rolled_before_turning=len(game.flight.rolled))
        return _with_flight(game, flown=self.flown, hex=self.hex, terrain=self.terrain)


class ShotsOrdered(Event, frozen=True, tag="ShotsOrdered"):
    """The referee ordered shots at the flying missile."""

    orders: tuple[Order, ...]

    def apply(self, game: Game) -> Game:
        if self.orders[0].ahead:
            return _with_flight(game, orders=self.orders + game.flight.orders)
        return _with_flight(game, orders=game.flight.orders + self.orders)


class ShotsWithdrawn(Event, frozen=True, tag="ShotsWithdrawn"):
    """Shots that had been ordered were cancelled before they were rolled."""

    orders: tuple[Order, ...]

    def apply(self, game: Game) -> Game:
        return _with_flight(game, orders=without_orders(game.flight.orders, self.orders))


class ShotsHeld(Event, frozen=True, tag="ShotsHeld"):
    """The referee said that a gun is not to fire `count` of its shots at the flying missile. It is the new total."""

    gun: Gun
    count: int

    def apply(self, game: Game) -> Game:
        return _with_flight(game, held=game.flight.held | {self.gun: self.count})


class ShotRolled(Event, frozen=True, tag="ShotRolled"):
    """The dice were thrown for one shot at the flying missile."""

    rolled: RolledShot

    def apply(self, game: Game) -> Game:
        flight = game.flight
        orders = flight.orders
        if self.rolled.shot.order:
            orders = without_orders(orders, (self.rolled.shot.order,))
        rolled = flight.rolled + (self.rolled,)  # noqa: RUF005 (one copy, not two)
        # Not `_with_flight`: shots are so many that the call is felt in opening a long game.
        game = replace(game, flight=replace(flight, orders=orders, rolled=rolled))
        if self.rolled.result == "hit":
            return _with_volley_kept(game)
        return game


class RackFired(Event, frozen=True, tag="RackFired"):
    """An Ogre used one of its missile racks for this turn."""

    unit: str

    def apply(self, game: Game) -> Game:
        return replace(game, racks_fired=game.racks_fired | {self.unit: game.racks_fired.get(self.unit, 0) + 1})


class LaserFired(Event, frozen=True, tag="LaserFired"):
    """A laser fired at a missile in this turn."""

    unit: str

    def apply(self, game: Game) -> Game:
        return replace(game, lasers_fired=(*game.lasers_fired, self.unit))


class NumberRaised(Event, frozen=True, tag="NumberRaised"):
    """The flying missile's fizzle number went up, as after a hit or a near miss, so it is likelier to fizzle."""

    by: int
    cause: str

    def apply(self, game: Game) -> Game:
        missile = game.missile
        raises = (*missile.raises, (self.by, self.cause))
        return _with_missile(game, game.missile_index, fizzle_number=missile.fizzle_number + self.by, raises=raises)


class StageReached(Event, frozen=True, tag="StageReached"):
    """The flight moved on to another phase, such as being hit or detonating."""

    stage: Stage

    def apply(self, game: Game) -> Game:
        if self.stage == "detonating":
            game = _with_volley_kept(game)
        return _with_flight(game, stage=self.stage)


class FizzleRuled(Event, frozen=True, tag="FizzleRuled"):
    """The fizzle roll decided whether the warhead fizzles, and any modifier to its effect roll."""

    fizzled: bool
    modifier: int | None = None

    def apply(self, game: Game) -> Game:
        return _with_missile(game, game.missile_index, fizzled=self.fizzled, modifier=self.modifier)


class Ended(Event, frozen=True, tag="Ended"):
    """A missile's flight is over, or it was lost or scrubbed while it waited."""

    missile: int
    status: Status
    outcome: Outcome | None = None
    hex: Hex | None = None

    def apply(self, game: Game) -> Game:
        if self.missile == game.flight.missile and (game.flight.rolled or game.flight.orders):
            game = _with_volley_kept(game)
        game = _with_missile(game, self.missile, status=self.status, outcome=self.outcome, hex=self.hex)
        if self.missile == game.flight.missile:
            return _with_flight(game, stage="over")
        return _stop_waiting(game, self.missile)


FlightEvent = (
    Declared
    | TookOff
    | CheckAsked
    | Rerouted
    | LaunchHexMoved
    | Located
    | ShotsOrdered
    | ShotsWithdrawn
    | ShotsHeld
    | ShotRolled
    | RackFired
    | LaserFired
    | NumberRaised
    | StageReached
    | FizzleRuled
    | Ended
)
