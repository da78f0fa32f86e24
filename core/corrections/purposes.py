"""Which rolls a die that was set aside could still be wanted for."""

from collections.abc import Mapping
from typing import cast

from msgspec.structs import replace

from fizzle.core.model.events import Purpose, RollKind
from fizzle.core.model.game import Game
from fizzle.core.model.set_aside import LeftOut, Throw
from fizzle.core.model.warheads import Attack
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.pending import pending


def purposes_next(game: Game) -> list[Purpose]:
    """The roll that waits, and the count that could stand for it."""
    waiting = pending(game)
    if waiting is None or waiting.kind in ("ready", "fratricide", "route", "blast"):
        return []
    if waiting.kind == "damage":
        return _damage_purposes(waiting.missile, game.attacks[0])
    target = queued_shots(game)[0].shooter if waiting.kind == "intercept" else waiting.missile
    return [Purpose(cast(RollKind, waiting.kind), waiting.missile, target)]


def _damage_purposes(missile: str, attack: Attack) -> list[Purpose]:
    one = Purpose("damage", missile, attack.target, None if attack.unit or attack.hex else attack.distance)
    return [one, replace(one, count_of=(attack.rolls, attack.odds))]


def may_still_arise(purpose: Purpose, game: Game) -> bool:
    if any(game.missiles[index].name == purpose.missile for index in game.waiting):
        return True
    if game.flying and game.missile.name == purpose.missile:
        return _may_arise_in_flight(purpose, game)
    detonation = game.detonation
    if purpose.kind != "damage" or detonation is None or detonation.missile != purpose.missile:
        return False
    waiting = (_damage_purposes(purpose.missile, attack) for attack in game.attacks)
    return detonation.effects == "asked" or any(purpose in purposes for purposes in waiting)


def _may_arise_in_flight(purpose: Purpose, game: Game) -> bool:
    stage, shots = game.flight.stage, queued_shots(game)
    if purpose.kind == "intercept":
        return any(shot.shooter == purpose.target for shot in shots)
    if purpose.kind == "premature":
        return stage == "hit" or bool(shots)
    return purpose.kind != "fizzle" or stage != "fizzling"


def renamed(line: LeftOut, names: Mapping[str, str]) -> LeftOut:
    """Missiles are numbered as they are launched, so one launch more or fewer renames all that follow."""
    if not names:
        return line

    def throw(old: Throw) -> Throw:
        name, purpose = names.get(old.purpose.missile, old.purpose.missile), old.purpose
        target = purpose.target if purpose.kind in ("intercept", "damage") else name
        return replace(old, purpose=replace(purpose, missile=name, target=target))

    then = line.premise
    missile, flight = (name and names.get(name, name) for name in (then.missile, then.flight))
    acts = tuple((act, names.get(name, name)) for act, name in then.acts)
    premise = replace(then, missile=missile, flight=flight, acts=acts)
    return replace(line, throws=tuple(map(throw, line.throws)), premise=premise)
