"""Which guns can shoot at the flying missile, and how often."""

from collections import Counter
from functools import lru_cache
from typing import Literal

from fizzle.core.memo import remember_and_update
from fizzle.core.model.board import Board
from fizzle.core.model.game import Game
from fizzle.core.model.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.model.tables import LOOSE_MISSILE, Weapon
from fizzle.core.model.warheads import Gun
from fizzle.core.rules.formulas import is_underwater
from fizzle.core.rules.interception.sight import first_obstacle
from fizzle.core.wording import counted, spoken

BATTERIES = ("main", "secondary")
SPENT_WHEN_FIRED = ("missile", "rack")
Silence = Literal["disabled", "destroyed", "unarmed", "own side", "underwater", "too weak"]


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


def why_silent(game: Game, unit: Unit) -> Silence | None:
    """What keeps a unit from shooting wherever the missile is, if anything does."""
    unit_type = game.type_of(unit)
    if unit.state != "ready":
        return unit.state
    if unit_type.kind != "ogre" and not unit_type.shots:
        return "unarmed"
    if game.flying and unit.side and unit.side.casefold() == (game.missile.side or "").casefold():
        return "own side"
    if unit_type.laser and unit.strength["sp"] <= game.rules.sizes.laser_silent_at:
        return "too weak"
    if is_underwater(unit_type, game.ground(unit.hex)) and not unit_type.fights_underwater:
        return "underwater"
    return None


def describe_silence(unit: Unit, silence: Silence) -> str:
    if silence == "too weak":
        return f"{unit.name} is down to {unit.strength['sp']} SP"
    words = {"unarmed": "has no weapon", "own side": "is on the launching side"}
    return f"{unit.name} {words.get(silence, f'is {silence}')}"


def why_out_of_reach(game: Game, gun: Gun, hex_: Hex | None) -> str | None:
    """What keeps a gun from reaching that hex. Nothing does where the map cannot tell."""
    unit = game.unit(gun.unit)
    if not (game.board and unit.hex and hex_):
        return None
    distance, reach = game.board.distance(unit.hex, hex_), weapon_of(game, gun).range
    if distance > reach:
        return f"is {counted(distance, 'hex')} from {hex_}, and its range is {reach}"
    if between := obstacle_for(game, unit, hex_):
        return f"cannot see {hex_} through the {spoken(game.ground(between).terrain)} at {between}"
    return None


def obstacle_for(game: Game, unit: Unit, hex_: Hex) -> Hex | None:
    """Only a laser on the ground needs a line of sight."""
    return first_obstacle(game, unit.hex, hex_) if unit.hex and game.type_of(unit).laser == "ground" else None


@lru_cache(maxsize=8192)
def hexes_in_range(board: Board, route: tuple[Hex, ...], position: Hex, reach: int) -> frozenset[Hex]:
    """Cached, because the shots are planned again and again while few units move."""
    near, index = [], 0
    while index < len(route):
        beyond = board.distance(position, route[index]) - reach
        if beyond <= 0:
            near.append(route[index])
        # A route comes at most one hex nearer at each step.
        index += max(beyond, 1)
    return frozenset(near)


def _with_later_shots(before: Game, fired: Counter[Gun | None], game: Game) -> Counter[Gun | None] | None:
    earlier, rolled = before.flight.rolled, game.flight.rolled
    if rolled[: len(earlier)] != earlier:
        return None
    fired = fired.copy()
    fired.update(each.shot.gun for each in rolled[len(earlier) :])
    return fired


@remember_and_update(_with_later_shots)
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


def anyone_can_shoot(game: Game) -> bool:
    units = (unit for unit in game.units.values() if unit.type != LOOSE_MISSILE and not why_silent(game, unit))
    guns = (gun for unit in units for gun in usual_guns(game, unit))
    return any(shots_left(game, gun) and not why_out_of_reach(game, gun, game.flight.hex) for gun in guns)
