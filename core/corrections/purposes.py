"""Which rolls a die that was set aside could still be wanted for."""

from collections.abc import Mapping
from typing import cast

from msgspec.structs import replace

from fizzle.core.model.events.common import Purpose, RollKind
from fizzle.core.model.game import Game
from fizzle.core.model.set_aside import LeftOut, Throw
from fizzle.core.model.warheads import Attack
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.pending import pending


def purposes_next(game: Game) -> list[Purpose]:
    """Return the next roll's purpose (its kind, missile and target) in a list, or [] if no roll is waiting.

    A damage roll has two: that of one die, and that of a count of hits for the whole attack.
    """
    waiting = pending(game)
    if waiting is None or not waiting.dice:
        return []
    if waiting.kind == "damage":
        return damage_purposes(waiting.missile, game.attacks[0])
    target = waiting.missile
    if waiting.kind == "intercept":
        target = queued_shots(game)[0].shooter
    return [Purpose(cast(RollKind, waiting.kind), waiting.missile, target)]


def purposes_waiting(game: Game) -> list[Purpose]:
    """Return the purpose of each waiting roll that is of the same kind as the next one, in order."""
    first = purposes_next(game)[:1]
    if not first or first[0].kind not in ("damage", "intercept"):
        return first
    if first[0].kind == "intercept":
        return [replace(first[0], target=shot.shooter) for shot in queued_shots(game)]
    return [damage_purposes(first[0].missile, attack)[0] for attack in game.attacks for _ in range(attack.rolls)]


def purpose_of_a_die(missile: str, attack: Attack) -> Purpose:
    if attack.unit or attack.hex:
        return Purpose("damage", missile, attack.target)
    return Purpose("damage", missile, attack.target, attack.distance)


def damage_purposes(missile: str, attack: Attack) -> list[Purpose]:
    """Return the two purposes that settle an attack: that of one die, and that of a count for all its dice."""
    one = purpose_of_a_die(missile, attack)
    return [one, replace(one, count_of=(attack.rolls, attack.odds))]


def may_still_arise(purpose: Purpose, game: Game) -> bool:
    if any(game.missiles[index].name == purpose.missile for index in game.waiting):
        return True
    if game.flying and game.missile.name == purpose.missile:
        return _may_arise_in_flight(purpose, game)
    detonation = game.detonation
    if purpose.kind != "damage" or detonation is None or detonation.missile != purpose.missile:
        return False
    if detonation.effects in ("asked", "unchecked"):
        return True
    return any(purpose in damage_purposes(purpose.missile, attack) for attack in game.attacks)


def _may_arise_in_flight(purpose: Purpose, game: Game) -> bool:
    stage = game.flight.stage
    shots = queued_shots(game)
    if purpose.kind == "intercept":
        return any(shot.shooter == purpose.target for shot in shots)
    if purpose.kind == "premature":
        return stage == "hit" or bool(shots)
    return purpose.kind != "fizzle" or stage != "fizzling"


def renamed(line: LeftOut, names: Mapping[str, str]) -> LeftOut:
    """Return a set-aside line with its missiles renamed, by a map from old names to new.

    Missiles are numbered as they are launched, so one launch more or fewer renames all that follow.
    """
    if not names:
        return line

    def throw(old: Throw) -> Throw:
        purpose = replace(old.purpose, missile=names.get(old.purpose.missile, old.purpose.missile))
        if purpose.kind not in ("intercept", "damage"):  # The other rolls have the missile itself as their target.
            purpose = replace(purpose, target=purpose.missile)
        return replace(old, purpose=purpose)

    then = line.premise
    missile = then.missile and names.get(then.missile, then.missile)
    flight = then.flight and names.get(then.flight, then.flight)
    acts = tuple((act, names.get(name, name)) for act, name in then.acts)
    premise = replace(then, missile=missile, flight=flight, acts=acts)
    return replace(line, throws=tuple(map(throw, line.throws)), premise=premise)
