"""How one game differs from another, in the terms that matter at the table."""

from itertools import zip_longest

from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import Missile
from fizzle.core.views.summary import fate, strength_left


def what_changed(before: Game, after: Game) -> list[str]:
    pairs = [("The turn", str(before.turn), str(after.turn))]
    for old, new in zip_longest(before.missiles, after.missiles):
        pairs.append(((old or new).name, _missile(old), _missile(new)))
    for key, unit in (before.units | after.units).items():
        pairs.append((unit.name, _unit(before.units.get(key)), _unit(after.units.get(key))))
    for hex_ in sorted(before.hexes | after.hexes):
        pairs.append((hex_, str(before.ground(hex_)), str(after.ground(hex_))))
    return [f"{what} is now {new} (was {old})." for what, old, new in pairs if old != new]


def _missile(missile: Missile | None) -> str:
    if missile is None:
        return "not launched"
    return f"{fate(missile)}{f' at {missile.hex}' if missile.hex else ''}, fizzle number {missile.fizzle_number}"


def _unit(unit: Unit | None) -> str:
    if unit is None:
        return "off the roster"
    return ", ".join(filter(None, (unit.state, unit.hex and f"in {unit.hex}", strength_left(unit))))
