"""What a full and a reduced blast would do to one target, with the working."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from fizzle.core import limits
from fizzle.core.commands.requests import AskDamage
from fizzle.core.errors import Refusal
from fizzle.core.model.game import Game
from fizzle.core.model.lookup import find_unit
from fizzle.core.model.pieces import Ground, Unit
from fizzle.core.model.warheads import Attack, Outcome
from fizzle.core.rules.blast.attacks import attacks_on_ground, attacks_on_unit
from fizzle.core.rules.blast.detonation import OUTCOME_NAMES, cratered
from fizzle.core.rules.blast.effects import UNHARMED, harm_ground
from fizzle.core.rules.formulas import can_be_disabled, full_strength
from fizzle.core.views.handfuls import what_it_needs
from fizzle.core.wording import counted

_BLASTS: tuple[Outcome, ...] = ("full", "reduced")


class Target(NamedTuple):
    """A unit and the ground that it stands on, or with no unit the ground itself, at some distance from a blast."""

    unit: Unit | None
    ground: Ground
    distance: int


def _target_of(game: Game, question: AskDamage) -> Target:
    """Return the target that a `table` line describes. Refuse anything that its type cannot have."""
    troops = question.target
    if isinstance(troops, Ground):
        return Target(None, troops, question.distance)
    squads = None
    if isinstance(troops.who, str):
        unit = find_unit(game, troops.who)
    else:
        unit = Unit(
            game.rules.types[troops.who.code].name, troops.who.code, strength=full_strength(game, troops.who.code)
        )
        if "squads" in unit.strength:
            squads = troops.who.number or None
    unit_type = game.type_of(unit)
    if not unit.alive:
        raise Refusal(f"{unit.name} is destroyed. Ask about its type instead, `{unit.type}`.")
    if troops.state == "disabled" and not can_be_disabled(unit_type):
        raise Refusal(f"A blast never disables a unit of the type {unit_type.name}. Leave that out.")
    strength = dict(unit.strength)
    for part, name, number in (("squads", "squads", squads), ("sp", "SP", question.sp)):
        if number is not None:
            if part not in strength or not number:
                raise Refusal(f"A unit of the type {unit_type.name} cannot have {number} {name}. Leave that out.")
            limits.enforce(number, limits.STRUCTURE_POINTS, "a unit has", name, "Give fewer.")
            strength[part] = number
    ground = Ground(troops.cover) if troops.cover else game.ground(unit.hex)
    return Target(replace(unit, state=troops.state or unit.state, strength=strength), ground, question.distance)


def what_blasts_do(game: Game, question: AskDamage) -> list[str]:
    target = _target_of(game, question)
    if target.unit:
        game = replace(game, units={target.unit.key: target.unit})
    lines = [f"{_describe(game, target)}, {counted(target.distance, 'hex')} from the blast."]
    for outcome in _BLASTS:
        lines += _what_one_does(game, target, outcome)
    return lines


def _describe(game: Game, target: Target) -> str:
    unit, ground = target.unit, target.ground
    if unit is None and not ground.burns:
        return ground.road_name.capitalize()
    if unit is None:
        return str(ground).capitalize()
    words = game.type_of(unit).name
    if unit.name != words:
        words += f" ({unit.name})"
    if "squads" in unit.strength:
        words += f" of {counted(unit.strength['squads'], 'squad')}"
    if "sp" in unit.strength:
        words += f" of {unit.strength['sp']} SP"
    if unit.state == "disabled":
        words += ", already disabled"
    if ground != Ground():
        words += f", in {ground}"
    return words


def _what_one_does(game: Game, target: Target, outcome: Outcome) -> Iterator[str]:
    blast = OUTCOME_NAMES[outcome].capitalize()
    if target.unit:
        attacks = attacks_on_unit(game.rules, outcome, target.unit, target.distance, target.ground)
    else:
        attacks = _attacks_on_scenery(game, target, outcome)
    if not attacks:
        yield f"{blast} in the hex itself, with no roll: {cratered(target.ground, outcome)}."
    elif len(attacks) == 1 and not (target.unit and attacks[0].part not in (None, "sp")):
        yield f"{blast} {attacks[0].working}: {_result(game, attacks[0])}."
    else:
        yield f"{blast} {attacks[0].working}:"
        for attack in attacks:
            yield f"  {attack.part if attack.unit else attack.target}: {_result(game, attack)}."


def _attacks_on_scenery(game: Game, target: Target, outcome: Outcome) -> list[Attack]:
    """Return the attacks on a hex, without the one on a road that is certain to go with its terrain."""
    attacks = attacks_on_ground(game.rules, outcome, None, target.distance, target.ground)
    if attacks and attacks[0].odds == "X":
        after, _ = harm_ground(game.rules, target.ground, attacks[0], "X")
        if after.road == "cut":
            return attacks[:1]
    return attacks


def _result(game: Game, attack: Attack) -> str:
    if attack.odds == "NE":
        return UNHARMED
    if attack.odds in game.rules.combat:
        return f"{counted(attack.rolls, 'die')} at {attack.odds}, {what_it_needs(game, attack)}"
    harm: str | None = "destroyed"
    if not attack.unit:
        _, harm = harm_ground(game.rules, attack.ground, attack, attack.odds)
    return f"{attack.odds}, {harm} with no roll"
