"""What one detonation can be expected to do to one unit, by the same attacks and effects as the real one."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from fizzle.core.memo import remember_recent
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Ground, Unit
from fizzle.core.model.tables import Rules
from fizzle.core.model.warheads import Attack, Outcome
from fizzle.core.rules.blast.attacks import attacks_on_ground, attacks_on_unit
from fizzle.core.rules.blast.bridges import falls_with_bridge, is_river_bridge
from fizzle.core.rules.blast.effects import harm_ground, harm_unit, read_die, wrecked
from fizzle.core.rules.board.roster import has_nothing_left
from fizzle.core.rules.formulas import FACES

_WEAPONS = ("main", "secondary", "ap", "missile", "rack")


class Harm(NamedTuple):
    """Two chances, and then how much is lost on average."""

    destroyed: Fraction = Fraction(0)
    disabled: Fraction = Fraction(0)
    squads: Fraction = Fraction(0)
    weapons: Fraction = Fraction(0)
    treads: Fraction = Fraction(0)
    sp: Fraction = Fraction(0)


def expected_harm(rules: Rules, unit: Unit, outcome: Outcome, distance: int, ground: Ground) -> Harm:
    known = _harms_under(rules)
    key = unit.type, unit.state, unit.defence, tuple(unit.strength.items()), outcome, distance, ground
    if key not in known:
        known[key] = _work_out(Game(rules, units={unit.key: unit}), unit, outcome, distance, ground)
    return known[key]


@remember_recent
def _harms_under(rules: Rules) -> dict[object, Harm]:
    return {}


def _work_out(game: Game, unit: Unit, outcome: Outcome, distance: int, ground: Ground) -> Harm:
    rules = game.rules
    # A unit's parts are rolled for apart, and it is destroyed only if every one of them is used up.
    parts = [_results(game, unit, attack) for attack in attacks_on_unit(rules, outcome, unit, distance, ground)]
    destroyed = prod(
        (sum(chance for after, chance in results if _is_used_up(rules, after, part)) for part, results in parts),
        start=Fraction(1),
    )
    every = [(after, chance) for _, results in parts for after, chance in results]
    disabled = sum((chance for after, chance in every if after.state == "disabled" != unit.state), Fraction(0))
    losses = [
        sum((chance * lost for (_, chance), lost in zip(every, column, strict=True)), Fraction(0))
        for column in zip(*(_lost(unit, after) for after, _ in every), strict=True)
    ]
    harm = Harm(Fraction(destroyed), disabled, *losses)
    if not (is_river_bridge(rules, ground) and falls_with_bridge(rules, unit)):
        return harm
    falls = sum(
        (
            chance
            for attack in attacks_on_ground(rules, outcome, None, distance, ground)
            for chance in _cuts(game, attack)
        ),
        Fraction(0),
    )
    sunk = (1, 0, *_lost(unit, wrecked(unit)))
    return Harm._make(falls * whole + (1 - falls) * own for whole, own in zip(sunk, harm, strict=True))


def _results_of_a_roll(game: Game, attack: Attack) -> list[str]:
    """Each as likely as the others."""
    return [read_die(game, attack, face)[0] for face in FACES] if attack.odds in game.rules.combat else [attack.odds]


def _results(game: Game, unit: Unit, attack: Attack) -> tuple[str | None, list[tuple[Unit, Fraction]]]:
    """The part attacked, and each state that the attack's rolls can leave the unit in."""
    results, states = _results_of_a_roll(game, attack), [(unit, Fraction(1))]
    for _ in range(attack.rolls):
        following: dict[object, tuple[Unit, Fraction]] = {}
        for (before, chance), (result, faces) in product(states, Counter(results).items()):
            after = harm_unit(game, before, attack.part, result)[0]
            key = after.state, *after.strength.values()
            following[key] = after, following.get(key, (after, 0))[1] + chance * faces / len(results)
        states = list(following.values())
    return attack.part, states


def _is_used_up(rules: Rules, unit: Unit, part: str | None) -> bool:
    if part is None:
        return not unit.alive
    return has_nothing_left(rules, {each: left for each, left in unit.strength.items() if each in (part, "internal")})


def _lost(before: Unit, after: Unit) -> tuple[int, ...]:
    lost = Counter({part: left - after.strength[part] for part, left in before.strength.items()})
    return lost["squads"], sum(lost[part] for part in _WEAPONS), lost["treads"], lost["sp"]


def _cuts(game: Game, attack: Attack) -> Iterator[Fraction]:
    results = _results_of_a_roll(game, attack)
    cutting = (result for result in results if harm_ground(game.rules, attack.ground, attack, result)[0].road == "cut")
    return (Fraction(1, len(results)) for _ in cutting)
