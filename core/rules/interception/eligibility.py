"""Which guns can shoot at the flying missile, and how often."""

from collections import Counter
from functools import lru_cache
from typing import Literal

from fizzle.core.memo import remember_and_update
from fizzle.core.model import parts
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import Board
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import Unit
from fizzle.core.model.tables import LOOSE_MISSILE, Weapon
from fizzle.core.model.warheads import Gun
from fizzle.core.rules.formulas import is_underwater
from fizzle.core.rules.interception.sight import first_obstacle
from fizzle.core.wording import counted, spoken

BATTERIES = parts.BATTERIES
SPENT_WHEN_FIRED = tuple(parts.AMMUNITION)
"""The Ogre weapons that use up a missile with each shot."""
Silence = Literal["disabled", "destroyed", "unarmed", "own side", "underwater", "too weak"]


def usual_guns(game: Game, unit: Unit) -> list[Gun]:
    """List the guns that a unit fires unless it is told otherwise. An Ogre's missiles are never among them."""
    unit_type = game.type_of(unit)
    if unit_type.kind == "ogre":
        return [Gun(unit.name, part) for part in BATTERIES if unit.strength[part]]
    if unit_type.shots:
        return [Gun(unit.name)]
    return []


def weapon_of(game: Game, gun: Gun) -> Weapon:
    if gun.part:
        return game.rules.weapons[gun.part]
    unit_type = game.type_of(game.unit(gun.unit))
    return Weapon(unit_type.needs, unit_type.range)


def why_silent(game: Game, unit: Unit) -> Silence | None:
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


def describe_silence(game: Game, unit: Unit, silence: Silence) -> str:
    """Say why a unit cannot shoot, in words that follow its name, such as "is disabled"."""
    if silence == "too weak":
        fewest = game.rules.sizes.laser_silent_at + 1
        return f"is down to {unit.strength['sp']} SP, and a laser needs {fewest} to fire"
    if silence == "unarmed":
        return "has no weapon"
    if silence == "own side":
        return "is on the launching side"
    return f"is {silence}"


def why_out_of_reach(game: Game, gun: Gun, hex_: Hex | None) -> str | None:
    """Say why a gun cannot reach or see a hex, in words that follow the gun's name.

    Return None if it can, and also if there is no map or either hex is unknown.
    """
    unit = game.unit(gun.unit)
    if not (game.board and unit.hex and hex_):
        return None
    distance = game.board.distance(unit.hex, hex_)
    reach = weapon_of(game, gun).range
    if distance > reach:
        short_by = counted(distance - reach, "hex")
        return f"is out of range by {short_by}: {hex_} is {distance} away, and its range is {reach}"
    between = obstacle_for(game, unit, hex_)
    if between:
        return f"cannot see {hex_} through the {spoken(game.ground(between).terrain)} in {between}"
    return None


def obstacle_for(game: Game, unit: Unit, hex_: Hex) -> Hex | None:
    """Return the hex that blocks a unit's view of `hex_`, if any. Only a laser on the ground needs a clear view."""
    if unit.hex and game.type_of(unit).laser == "ground":
        return first_obstacle(game, unit.hex, hex_)
    return None


@lru_cache(maxsize=8192)
def hexes_in_range(board: Board, route: tuple[Hex, ...], position: Hex, reach: int) -> frozenset[Hex]:
    """Return the hexes of a route that lie within `reach` of `position`.

    It is cached, because the shots are planned again and again while few units move.
    """
    near = []
    index = 0
    while index < len(route):
        beyond = board.distance(position, route[index]) - reach
        if beyond <= 0:
            near.append(route[index])
        # A route comes at most one hex nearer at each step.
        index += max(beyond, 1)
    return frozenset(near)


def _with_later_shots(before: Game, fired: Counter[Gun | None], game: Game) -> Counter[Gun | None] | None:
    earlier = before.flight.rolled
    rolled = game.flight.rolled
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
    unit = game.unit(gun.unit)
    strength = unit.strength
    if not gun.part:
        every = game.type_of(unit).shots * strength.get("squads", 1)
    elif gun.part == Part.MISSILE:
        return strength.get(Part.MISSILE, 0)
    elif gun.part == Part.RACK:
        ready = strength.get(Part.RACK, 0) - game.racks_fired.get(unit.name, 0)
        return max(0, min(ready, strength.get(Part.INTERNAL, 0)))
    else:
        every = strength.get(gun.part, 0)
    return max(0, every - _fired(game)[gun])


def anyone_can_shoot(game: Game) -> bool:
    for unit in game.units.values():
        if unit.type == LOOSE_MISSILE or why_silent(game, unit):
            continue
        for gun in usual_guns(game, unit):
            if shots_left(game, gun) and not why_out_of_reach(game, gun, game.flight.hex):
                return True
    return False
