"""Where each shot at the flying missile is taken, and in what order. All of it is derived from the game."""

from bisect import insort
from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from fizzle.core.memo import remember_and_update, remember_recent
from fizzle.core.model.flight_events import without_orders
from fizzle.core.model.game import Game
from fizzle.core.model.hexes import Hex
from fizzle.core.model.warheads import Gun, Order, Shot
from fizzle.core.rules.formulas import bonus_at
from fizzle.core.rules.interception.eligibility import (
    hexes_in_range,
    obstacle_for,
    shots_left,
    usual_guns,
    weapon_of,
    why_silent,
)


def usual_place(game: Game) -> int:
    """Where a shot is taken when nothing places it."""
    flight = game.flight
    return max(flight.flown or game.missile.length or 1, flight.last_rolled_place)


def hex_of_place(game: Game, place: int) -> Hex | None:
    if route := game.missile.route:
        return route[place - 1]
    return game.flight.hex if place == usual_place(game) else None


@remember_recent
def _places_by_merit(game: Game) -> list[int]:
    """The places left on the route: best bonus first, then earliest."""
    places = range(max(game.flight.passed, 1), len(game.missile.route) + 1)
    return sorted(places, key=lambda place: -bonus_at(game, place))


def _place_on_route(game: Game, order: Order) -> int | None:
    """Where it was placed if that is still legal, and otherwise its best place."""
    gun, route, places = order.gun, game.missile.route, _places_by_merit(game)
    chosen = [place for place in places if route[place - 1] == order.hex] if order.hex else []
    chosen.sort(key=lambda place: place != order.place)
    if not (game.board and gun and (position := game.unit(gun.unit).hex)):
        return chosen[0] if chosen else usual_place(game)
    near = hexes_in_range(game.board, route, position, weapon_of(game, gun).range)
    if not near:
        return None
    in_range = (place for place in (*chosen, *places) if route[place - 1] in near)
    unit = game.unit(gun.unit)
    return next((place for place in in_range if not obstacle_for(game, unit, route[place - 1])), None)


def aim(game: Game, order: Order, *, typed: bool = True) -> Shot | None:
    """The shot that an order comes to now, or None if its gun reaches no hex that is left on the route."""
    missile = game.missile
    place = _place_on_route(game, order) if missile.route else order.place or usual_place(game)
    if place is None:
        return None
    hex_ = (None if missile.route else order.hex) or hex_of_place(game, place)
    needs = weapon_of(game, order.gun).needs if order.gun else order.needs or 0
    return Shot(order.gun, needs, bonus_at(game, place), place, hex_, order if typed else None)


def _is_same(game: Game, other: Game) -> bool:
    # Equal rosters can differ in their order, which is the order of the shots.
    return game.units is other.units and game == other


def _after_misses(before: Game, queue: tuple[Shot, ...], game: Game) -> tuple[Shot, ...] | None:
    """The rest of an earlier queue, if all that has happened since is that its first shots were rolled and missed."""
    was, flight = before.flight, game.flight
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
    """An earlier queue and some more shots, if all that has happened since is that those were ordered, with no gun."""
    earlier, orders = before.flight.orders, game.flight.orders
    added = orders[len(earlier) :]
    if not (queue and added) or any(order.gun for order in added):
        return None
    if not _is_same(game, replace(before, flight=replace(before.flight, orders=earlier + added))):
        return None
    shots = list(queue)
    for shot in filter(None, (aim(game, order) for order in added)):
        insort(shots, shot, key=_precedence)
    return tuple(shots)


@remember_and_update(_after_misses, _after_extra_shots)
def queued_shots(game: Game) -> tuple[Shot, ...]:
    """Every shot that waits for its dice, in the order in which they are rolled."""
    if game.flight.stage != "flying" or game.missile.nuke:
        return ()
    shots: list[Shot | None] = []
    ordered: Counter[Gun] = Counter()
    for order in game.flight.orders:
        if gun := order.gun:
            if why_silent(game, game.unit(gun.unit)) or ordered[gun] >= shots_left(game, gun):
                continue
            ordered[gun] += 1
        shots.append(aim(game, order))
    if game.missile.route:
        for _, unit in game.placed():
            for gun in [] if why_silent(game, unit) else usual_guns(game, unit):
                spare = shots_left(game, gun) - ordered[gun] - game.flight.held.get(gun, 0)
                if spare > 0:
                    shots += [aim(game, Order(gun), typed=False)] * spare
    return tuple(sorted(filter(None, shots), key=_precedence))


def _precedence(shot: Shot) -> tuple[int, int]:
    # A proposed shot has been queued since the launch, so it goes before a typed one.
    if shot.order is None:
        return shot.place, 1
    return shot.place, 0 if shot.order.ahead else 2


def shooters(shots: Iterable[Shot]) -> list[str]:
    """Each shooter once, with a count where it has several shots."""
    counts = Counter(shot.shooter for shot in shots)
    return [name if count == 1 else f"{name} ×{count}" for name, count in counts.items()]
