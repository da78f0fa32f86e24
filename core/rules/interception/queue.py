"""Where each shot at the flying missile is taken, and in what order.

A place is how far along its flight a missile is, in hexes: place 1 is the first hex of its route. The queue is never
stored. It is worked out from the game: the orders that the referee typed and, if the missile has a route, a proposed
shot for each gun that can reach it.
"""

from bisect import insort
from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from fizzle.core.memo import remember_and_update, remember_recent
from fizzle.core.model.events.flight import without_orders
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.warheads import Gun, Order, Shot
from fizzle.core.rules.formulas import bonus_at
from fizzle.core.rules.interception.eligibility import (
    SPENT_WHEN_FIRED,
    hexes_in_range,
    obstacle_for,
    shots_left,
    usual_guns,
    weapon_of,
    why_silent,
)
from fizzle.core.wording import listed, quoted


def usual_place(game: Game) -> int:
    """Return how far along its flight the missile is taken to be, for a shot that does not say.

    That is where the referee last put it, or else the end of its flight, but never before the last shot rolled.
    """
    flight = game.flight
    return max(flight.flown or game.missile.length or 1, flight.last_rolled_place)


def hex_of_place(game: Game, place: int) -> Hex | None:
    route = game.missile.route
    if route:
        return route[place - 1]
    if place == usual_place(game):
        return game.flight.hex
    return None


def places_left(game: Game) -> range:
    return range(max(game.flight.passed, 1), len(game.missile.route) + 1)


@remember_recent
def _places_by_merit(game: Game) -> list[int]:
    """List the positions left on the route, counted from 1, by best tracking bonus and then earliest first."""
    return sorted(places_left(game), key=lambda place: -bonus_at(game, place))


def _place_on_route(game: Game, order: Order) -> int | None:
    """Return how many hexes along the route an order's shot is taken, or None if its gun can reach no hex that is left.

    The hex that the referee named is used if it is still legal. Otherwise the shot takes the best bonus that it can.
    """
    route = game.missile.route
    places = _places_by_merit(game)
    chosen = []
    if order.hex:
        # A route can cross one hex twice, so the place that the order names comes first.
        chosen = [place for place in places if route[place - 1] == order.hex]
        chosen.sort(key=lambda place: place != order.place)
    if game.board and order.gun:
        unit = game.unit(order.gun.unit)
        if unit.hex:
            near = hexes_in_range(game.board, route, unit.hex, weapon_of(game, order.gun).range)
            if not near:
                return None
            for place in chosen + places:
                if route[place - 1] in near and not obstacle_for(game, unit, route[place - 1]):
                    return place
            return None
    # The shooter is not on the map, so nothing limits its range.
    if chosen:
        return chosen[0]
    return usual_place(game)


def aim(game: Game, order: Order, *, typed: bool = True) -> Shot | None:
    """Turn an order into a shot, working out where in the flight it is taken, its bonus and the roll that it needs.

    Return None if the gun reaches no hex that is left on the route. `typed` is False for a shot that Fizzle proposes.
    """
    if game.missile.route:
        place = _place_on_route(game, order)
        if place is None:
            return None
        hex_ = hex_of_place(game, place)
    else:
        place = order.place or usual_place(game)
        hex_ = order.hex or hex_of_place(game, place)
    needs = order.needs or 0
    if order.gun:
        needs = weapon_of(game, order.gun).needs
    return Shot(order.gun, needs, bonus_at(game, place), place, hex_, order if typed else None)


def order_for(shot: Shot) -> Order:
    if shot.gun:
        return Order(shot.gun)
    return Order(needs=shot.needs)


def _is_same(game: Game, other: Game) -> bool:
    # Equal rosters can differ in their order, which is the order of the shots.
    return game.units is other.units and game == other


def _after_misses(before: Game, queue: tuple[Shot, ...], game: Game) -> tuple[Shot, ...] | None:
    """Update an earlier game's queue by dropping the shots that have since been rolled and missed.

    Return None if anything else has changed, so that the queue is worked out afresh.
    """
    was = before.flight
    flight = game.flight
    if not (queue and flight.stage == "flying" and flight.missile == was.missile):
        return None
    missed = tuple(each.shot for each in flight.rolled[len(was.rolled) :])
    if missed != queue[: len(missed)] or usual_place(game) != usual_place(before):
        return None
    # Whole values are compared, less what a miss changes, so that a new field cannot be overlooked.
    missile = replace(game.missile, fizzle_number=before.missile.fizzle_number, raises=before.missile.raises)
    rest = replace(game, rolls=before.rolls, lasers_fired=before.lasers_fired, missiles=before.missiles, flight=was)
    if missile != before.missile or not _is_same(rest, before):
        return None
    orders = without_orders(was.orders, [shot.order for shot in missed if shot.order])
    if replace(flight, rolled=flight.rolled[: len(was.rolled)]) != replace(was, orders=orders):
        return None
    return queue[len(missed) :]


def _after_extra_shots(before: Game, queue: tuple[Shot, ...], game: Game) -> tuple[Shot, ...] | None:
    """Update an earlier game's queue by adding the extra shots, those with no gun, that have since been ordered.

    Return None if anything else has changed, so that the queue is worked out afresh.
    """
    earlier = before.flight.orders
    added = game.flight.orders[len(earlier) :]
    if not (queue and added) or any(order.gun for order in added):
        return None
    if not _is_same(game, replace(before, flight=replace(before.flight, orders=earlier + added))):
        return None
    shots = list(queue)
    for order in added:
        shot = aim(game, order)
        if shot:
            insort(shots, shot, key=_precedence)
    return tuple(shots)


@remember_and_update(_after_misses, _after_extra_shots)
def queued_shots(game: Game) -> tuple[Shot, ...]:
    """Return every shot at the flying missile that waits for its dice, in the order in which they are rolled.

    They are those that the referee ordered and, if it has a route, those proposed for the guns that can reach it.
    """
    if game.flight.stage != "flying" or game.missile.nuke:
        return ()
    shots: list[Shot | None] = []
    ordered: Counter[Gun] = Counter()
    for order in game.flight.orders:
        gun = order.gun
        if gun:
            if why_silent(game, game.unit(gun.unit)) or ordered[gun] >= shots_left(game, gun):
                continue
            ordered[gun] += 1
        shots.append(aim(game, order))
    if game.missile.route:
        for _, unit in game.placed():
            if why_silent(game, unit):
                continue
            for gun in usual_guns(game, unit):
                spare = shots_left(game, gun) - ordered[gun] - game.flight.held.get(gun, 0)
                if spare > 0:
                    shots += [aim(game, Order(gun), typed=False)] * spare
    return tuple(sorted(filter(None, shots), key=_precedence))


def _precedence(shot: Shot) -> tuple[int, int]:
    """Return the key that sorts shots into rolling order, which is by place along the flight.

    At one place, shots typed with their dice come first, then proposed shots, and then the other typed shots.
    """
    if shot.order is None:
        return shot.place, 1
    if shot.order.ahead:
        return shot.place, 0
    return shot.place, 2


def shooters(shots: Iterable[Shot]) -> list[str]:
    """Name each shooter once, with a count if it has several of these shots, as in "inf1 ×3"."""
    names = []
    for name, count in Counter(shot.shooter for shot in shots).items():
        if count == 1:
            names.append(name)
        else:
            names.append(f"{name} ×{count}")
    return names


def in_reserve(game: Game) -> dict[Gun, int]:
    """Count, for each gun, the Ogre missiles that could reach the flying missile but are not queued.

    The result is empty unless the flying missile has a route.
    """
    if game.flight.stage != "flying" or not game.missile.route:
        return {}
    queued = Counter(shot.gun for shot in queued_shots(game))
    reserve = {}
    for _, unit in game.placed():
        if game.type_of(unit).kind != "ogre" or why_silent(game, unit):
            continue
        for part in SPENT_WHEN_FIRED:
            gun = Gun(unit.name, part)
            spare = shots_left(game, gun) - queued[gun]
            if spare > 0 and aim(game, Order(gun)):
                reserve[gun] = spare
    return reserve


def lines_that_fire(reserve: dict[Gun, int]) -> str:
    return listed((f"`fire {quoted(gun.unit)} {count} {gun.part}`" for gun, count in reserve.items()), most=3)
