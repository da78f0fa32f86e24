"""Who can shoot at the flying missile, where, and in what order. All of it is derived from the game."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from fizzle.core.memo import remember_recent
from fizzle.core.model.board import Board, Hex, straight_line
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.model.tables import Weapon
from fizzle.core.model.warheads import Gun, Order, Shot
from fizzle.core.rules.tables import is_underwater, tracking_bonus
from fizzle.core.wording import counted, spoken

BATTERIES = ("main", "secondary")
SPENT_WHEN_FIRED = ("missile", "rack")
OWN_SIDE = "is on the launching side"
UNDERWATER = "is underwater"
_BLOCKS_LASERS = ("forest", "swamp", "town", "rubble", "small-crater")


def usual_guns(game: Game, unit: Unit) -> list[Gun]:
    """What a unit fires unless told otherwise. An Ogre's missiles are never among them."""
    unit_type = game.type_of(unit)
    if unit_type.kind == "ogre":
        return [Gun(unit.name, part) for part in BATTERIES if unit.strength[part]]
    return [Gun(unit.name)] if unit_type.shots else []


def weapon_of(game: Game, gun: Gun) -> Weapon:
    if gun.part:
        return game.rules.weapons[gun.part]
    unit_type = game.type_of(game.unit(gun.unit))
    return Weapon(unit_type.needs, unit_type.range)


def why_silent(game: Game, unit: Unit) -> str | None:
    """What keeps a unit from shooting wherever the missile is, if anything does."""
    unit_type = game.type_of(unit)
    if unit.state != "ready":
        return f"is {unit.state}"
    if unit_type.kind != "ogre" and not unit_type.shots:
        return "has no weapon"
    if game.flying and unit.side and unit.side.casefold() == (game.missile.side or "").casefold():
        return OWN_SIDE
    if unit_type.laser and unit.strength["sp"] <= game.rules.sizes.laser_silent_at:
        return f"is down to {unit.strength['sp']} SP"
    if is_underwater(unit_type, game.ground(unit.hex)) and not unit_type.fights_underwater:
        return UNDERWATER
    return None


def why_out_of_reach(game: Game, gun: Gun, hex_: Hex | None) -> str | None:
    """What keeps a gun from reaching that hex. Nothing does where the map cannot tell."""
    unit = game.unit(gun.unit)
    if not (game.board and unit.hex and hex_):
        return None
    distance, reach = game.board.distance(unit.hex, hex_), weapon_of(game, gun).range
    if distance > reach:
        return f"is {counted(distance, 'hex')} from {hex_}, and its range is {reach}"
    if game.type_of(unit).laser == "ground":
        for between in straight_line(game.board, unit.hex, hex_)[:-1]:
            if (terrain := game.ground(between).terrain) in _BLOCKS_LASERS:
                return f"cannot see {hex_} through the {spoken(terrain)} at {between}"
    return None


@remember_recent
def _fired(game: Game) -> Counter[Gun | None]:
    return Counter(each.shot.gun for each in game.flight.rolled)


def has_fired(game: Game, gun: Gun) -> bool:
    return _fired(game)[gun] > 0


def shots_left(game: Game, gun: Gun) -> int:
    """How many shots the gun has not yet rolled at this missile."""
    unit = game.unit(gun.unit)
    strength = unit.strength
    if gun.part == "missile":
        return strength.get("missile", 0)
    if gun.part == "rack":
        ready = strength.get("rack", 0) - game.racks_fired.get(unit.name, 0)
        return max(0, min(ready, strength.get("internal", 0)))
    every = strength.get(gun.part, 0) if gun.part else game.type_of(unit).shots * strength.get("squads", 1)
    return max(0, every - _fired(game)[gun])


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
    return sorted(places, key=lambda place: -tracking_bonus(game.rules, game.missile, place))


@lru_cache(maxsize=8192)
def _hexes_in_range(board: Board, route: tuple[Hex, ...], position: Hex, reach: int) -> frozenset[Hex]:
    """Cached, because every line plans the shots again and few units have moved."""
    return frozenset(hex_ for hex_ in route if board.distance(position, hex_) <= reach)


def _place_on_route(game: Game, order: Order) -> int | None:
    """Where it was placed if that is still legal, and otherwise its best place."""
    gun, route, places = order.gun, game.missile.route, _places_by_merit(game)
    chosen = [place for place in places if route[place - 1] == order.hex] if order.hex else []
    chosen.sort(key=lambda place: place != order.place)
    if not (game.board and gun and (position := game.unit(gun.unit).hex)):
        return chosen[0] if chosen else usual_place(game)
    near = _hexes_in_range(game.board, route, position, weapon_of(game, gun).range)
    in_range = (place for place in (*chosen, *places) if route[place - 1] in near)
    return next((place for place in in_range if not why_out_of_reach(game, gun, route[place - 1])), None)


def aim(game: Game, order: Order, *, typed: bool = True) -> Shot | None:
    """The shot that an order comes to now, or None if its gun reaches no hex that is left on the route."""
    missile = game.missile
    place = _place_on_route(game, order) if missile.route else order.place or usual_place(game)
    if place is None:
        return None
    hex_ = (None if missile.route else order.hex) or hex_of_place(game, place)
    needs = weapon_of(game, order.gun).needs if order.gun else order.needs or 0
    return Shot(order.gun, needs, tracking_bonus(game.rules, missile, place), place, hex_, order if typed else None)


@remember_recent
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
    return shot.place, 1 if shot.order is None else 0 if shot.order.ahead else 2


def shooters(shots: Iterable[Shot]) -> list[str]:
    """Each shooter once, with a count where it has several shots."""
    counts = Counter(shot.shooter for shot in shots)
    return [name if count == 1 else f"{name} ×{count}" for name, count in counts.items()]
