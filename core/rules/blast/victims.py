"""What a `caught` line can name, and which units of the roster that comes to."""

from collections import Counter
from collections.abc import Container, Sequence
from typing import NamedTuple

from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Ground, Unit, UnitState
from fizzle.core.model.tables import UnitType
from fizzle.core.model.warheads import Detonation
from fizzle.core.rules.board.recruiting import first_that_fit, living
from fizzle.core.rules.board.roster import OfType


class Scenery(NamedTuple):
    """A number of hexes of town, forest or road that a `caught` line names."""

    ground: Ground
    number: int = 1


class Troops(NamedTuple):
    """A unit, or so many of a type, that a `caught` line names."""

    who: Unit | OfType
    state: UnitState | None = None
    """Whether they were disabled or ready before the blast, if the line says."""
    off_the_map: bool = False
    """Whether the line rules out the units that have a hex."""


Victims = Troops | Scenery
"""One item of a `caught` line."""


def can_be_disabled(unit_type: UnitType) -> bool:
    return unit_type.kind in ("armour", "truck", "post")


def from_the_roster(game: Game, detonation: Detonation, items: Sequence[Troops]) -> list[list[Unit]]:
    """Return, for each item of a `caught` line, the units of the roster that it stands for.

    An item like `2 gev` takes units that have no hex, in roster order, and may get fewer than it asks for. It leaves
    those that the detonation has reached, those that the line names, and as many disabled ones as later items ask for.
    """
    taken = {*detonation.reached, *(item.who.name for item in items if isinstance(item.who, Unit))}
    disabled_wanted: Counter[str] = Counter()
    for item in items:
        if isinstance(item.who, OfType) and item.state == "disabled":
            disabled_wanted[item.who.code] += item.who.number or 1
    draws = []
    for item in items:
        if isinstance(item.who, Unit):
            draws.append([item.who])
            continue
        code, number = item.who.code, item.who.number or 1
        free = _free_units(game, code, taken)
        if item.state == "disabled":
            disabled_wanted[code] -= number
        if item.state:
            free = [unit for unit in free if unit.state == item.state]
        elif disabled_wanted[code]:
            kept = [unit for unit in free if unit.state == "disabled"][-disabled_wanted[code] :]
            free = [unit for unit in free if unit not in kept]
        draws.append(first_that_fit(free, number))
        taken.update(unit.name for unit in draws[-1])
    return draws


def _free_units(game: Game, code: str, taken: Container[str]) -> list[Unit]:
    return [unit for unit in living(game, code) if not unit.hex and unit.name not in taken]


def may_be_another(game: Game, unit: Unit, taken: Container[str]) -> bool:
    """Whether a unit that was picked by its type for a `caught` line is disabled, but a ready one may well be meant.

    That is so if it was disabled in an earlier turn, since it may have recovered, or if the roster has a ready one of
    its type that has no hex and whose name is not in `taken`.
    """
    if unit.state != "disabled" or not can_be_disabled(game.type_of(unit)):
        return False
    earlier = game.units_at_start_of_turn.get(unit.key)
    if earlier and earlier.state == "disabled":
        return True
    return any(other.state == "ready" for other in _free_units(game, unit.type, taken))
