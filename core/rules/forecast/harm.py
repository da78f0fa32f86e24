"""What one detonation can be expected to do to one unit, by the same attacks and effects as the real one."""

from collections import Counter
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from fizzle.core.memo import remember_recent
from fizzle.core.model.game import Game
from fizzle.core.model.parts import WEAPONS, Part
from fizzle.core.model.pieces import Ground, Unit
from fizzle.core.model.tables import Rules
from fizzle.core.model.warheads import Attack, Outcome
from fizzle.core.rules.blast.attacks import attacks_on_ground, attacks_on_unit
from fizzle.core.rules.blast.bridges import falls_with_bridge, is_river_bridge
from fizzle.core.rules.blast.effects import harm_ground, harm_unit, read_die, wrecked
from fizzle.core.rules.board.roster import has_nothing_left
from fizzle.core.rules.formulas import FACES


class Harm(NamedTuple):
    """What a unit stands to lose: its chances of being destroyed and newly disabled, and its average losses."""

    destroyed: Fraction = Fraction(0)
    disabled: Fraction = Fraction(0)
    squads: Fraction = Fraction(0)
    weapons: Fraction = Fraction(0)
    treads: Fraction = Fraction(0)
    sp: Fraction = Fraction(0)


def expected_harm(rules: Rules, unit: Unit, outcome: Outcome, distance: int, ground: Ground) -> Harm:
    """Return the harm to expect for a unit on that ground, from a detonation that many hexes away.

    The answer is cached, and shared by all units of the same type and condition.
    """
    known = _harm_cache(rules)
    key = unit.type, unit.state, unit.defence, tuple(unit.strength.items()), outcome, distance, ground
    if key not in known:
        game = Game(rules, units={unit.key: unit})
        harm = _harm_from_attacks(game, unit, outcome, distance, ground)
        if is_river_bridge(rules, ground) and falls_with_bridge(rules, unit):
            harm = _with_fall(harm, unit, _chance_bridge_falls(game, outcome, distance, ground))
        known[key] = harm
    return known[key]


@remember_recent
def _harm_cache(rules: Rules) -> dict[object, Harm]:
    """Return the dict in which `expected_harm` keeps its answers under these rules."""
    return {}


def _harm_from_attacks(game: Game, unit: Unit, outcome: Outcome, distance: int, ground: Ground) -> Harm:
    """Return the harm to expect from a detonation's attacks on the unit itself, leaving aside any bridge under it."""
    destroyed = Fraction(1)
    disabled = Fraction(0)
    losses = [Fraction(0)] * 4
    for attack in attacks_on_unit(game.rules, outcome, unit, distance, ground):
        used_up = Fraction(0)
        for after, chance in _states_after(game, unit, attack):
            if _is_used_up(game.rules, after, attack.part):
                used_up += chance
            if after.state == "disabled" and unit.state != "disabled":
                disabled += chance
            for index, lost in enumerate(_losses(unit, after)):
                losses[index] += chance * lost
        # Each part has its own attack, and the unit is destroyed only if every part is used up.
        destroyed *= used_up
    return Harm(destroyed, disabled, *losses)


def _results_of_a_roll(game: Game, attack: Attack) -> list[str]:
    """List the equally likely results of one damage roll: one for each face, or just one if no die is needed."""
    if attack.odds not in game.rules.combat:
        return [attack.odds]
    return [read_die(game, attack, face)[0] for face in FACES]


def _states_after(game: Game, unit: Unit, attack: Attack) -> list[tuple[Unit, Fraction]]:
    """List each state in which an attack's rolls can leave the unit, with its chance."""
    results = _results_of_a_roll(game, attack)
    states = [(unit, Fraction(1))]
    for _ in range(attack.rolls):
        following: dict[object, tuple[Unit, Fraction]] = {}
        for (before, chance_before), (result, faces) in product(states, Counter(results).items()):
            after = harm_unit(game, before, attack.part, result)[0]
            key = after.state, *after.strength.values()
            chance = chance_before * faces / len(results)
            if key in following:
                chance += following[key][1]
            following[key] = after, chance
        states = list(following.values())
    return states


def _is_used_up(rules: Rules, unit: Unit, part: str | None) -> bool:
    """Whether this part of the unit has nothing left to keep it alive. With no part, whether the unit is destroyed."""
    if part is None:
        return not unit.alive
    strength = {each: left for each, left in unit.strength.items() if each in (part, Part.INTERNAL)}
    return has_nothing_left(rules, strength)


def _losses(before: Unit, after: Unit) -> tuple[int, int, int, int]:
    """Count the squads, weapons, treads and structure points that a unit has lost between two states."""
    lost = Counter({part: left - after.strength[part] for part, left in before.strength.items()})
    return lost["squads"], sum(lost[part] for part in WEAPONS), lost[Part.TREADS], lost["sp"]


def _chance_bridge_falls(game: Game, outcome: Outcome, distance: int, ground: Ground) -> Fraction:
    """Return the chance that a detonation that many hexes away brings down the bridge on this ground."""
    chance = Fraction(0)
    for attack in attacks_on_ground(game.rules, outcome, None, distance, ground):
        results = _results_of_a_roll(game, attack)
        for result in results:
            after = harm_ground(game.rules, attack.ground, attack, result)[0]
            if after.road == "cut":
                chance += Fraction(1, len(results))
    return chance


def _with_fall(harm: Harm, unit: Unit, falls: Fraction) -> Harm:
    """Add to a unit's expected harm the risk that it is lost with its bridge, which falls with the chance given."""
    total_loss = (1, 0, *_losses(unit, wrecked(unit)))
    pairs = zip(total_loss, harm, strict=True)
    return Harm._make(falls * if_fallen + (1 - falls) * if_standing for if_fallen, if_standing in pairs)
