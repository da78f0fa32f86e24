"""How one game differs from another, in the terms that matter at the table."""

from collections.abc import Sequence
from itertools import zip_longest

from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.model.set_aside import LeftOut
from fizzle.core.model.warheads import Missile
from fizzle.core.views.summary import fate_and_hex
from fizzle.core.wording import counted


def what_changed(before: Game, after: Game) -> list[str]:
    things = [("The game", [before.turn_name()], [after.turn_name()])]
    for old, new in zip_longest(before.missiles, after.missiles):
        things.append(((old or new).name, _missile_facts(old), _missile_facts(new)))
    for key, unit in (before.units | after.units).items():
        was, now = (_unit_facts(game.units.get(key), bool(game.board)) for game in (before, after))
        things.append((unit.name, was, now))
    for hex_ in sorted(before.hexes | after.hexes):
        things.append((hex_.name, [str(before.ground(hex_))], [str(after.ground(hex_))]))
    return [f"{name}: now {_only_in(new, old)}; was {_only_in(old, new)}." for name, old, new in things if old != new]


def _only_in(facts: list[str], others: list[str]) -> str:
    return ", ".join(fact for fact in facts if fact not in others)


def _missile_facts(missile: Missile | None) -> list[str]:
    if missile is None:
        return ["not launched"]
    return [fate_and_hex(missile), f"fizzle number {missile.fizzle_number}"]


def _unit_facts(unit: Unit | None, has_map: bool) -> list[str]:
    if unit is None:
        return ["off the roster"]
    state: str = unit.state
    if unit.hex:
        state += f" in {unit.hex}"
    elif has_map:
        state += " with no hex"
    return [state, *(f"{part} {left}" for part, left in unit.strength.items())]


def extent(lines: Sequence[LeftOut]) -> str:
    """Count the lines of play that a `fix` left out, and their rolls, in a phrase such as "3 lines with 5 rolls"."""
    text = counted(len(lines), "line")
    rolls = sum(len(line.throws) for line in lines)
    if rolls:
        text += f" with {counted(rolls, 'roll')}"
    return text
