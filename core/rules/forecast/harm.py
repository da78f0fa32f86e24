"""What one detonation can be expected to do to one unit, by the same attacks and effects as the real one."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from operator import add
from typing import NamedTuple

from fizzle.core.memo import remember_recent
from fizzle.core.model.events.common import FACES
from fizzle.core.model.game import Game
from fizzle.core.model.parts import WEAPONS, Part
from fizzle.core.model.pieces import Ground, Unit
from fizzle.core.model.tables import Rules
from fizzle.core.model.warheads import Attack, Outcome
from fizzle.core.rules.blast.attacks import attacks_on_ground, attacks_on_unit
from fizzle.core.rules.blast.effects import harm_ground, harm_unit, read_die, wrecked
from fizzle.core.rules.blast.markers import falls_with_bridge, is_river_bridge
from fizzle.core.rules.board.roster import has_nothing_left
from fizzle.core.rules.points import points_left, points_of_pieces


class Harm(NamedTuple):
    """What a unit stands to lose: its chances of being destroyed and newly disabled, and its average losses."""

    destroyed: Fraction = Fraction(0)
    disabled: Fraction = Fraction(0)
    squads: Fraction = Fraction(0)
    weapons: Fraction = Fraction(0)
    treads: Fraction = Fraction(0)
    sp: Fraction = Fraction(0)
    points: Fraction = Fraction(0)
    """The victory points that all this costs its side."""

    @property
    def amounts(self) -> tuple[Fraction, ...]:
        """Every figure but the points."""
        return self[:-1]


def expected_harm(rules: Rules, unit: Unit, outcome: Outcome, distance: int, ground: Ground) -> Harm:
    """Return the harm to expect for a unit on that ground, from a detonation that many hexes away.

    The answer is cached, and shared by all units of the same type and condition.
    """
    known = _harm_cache(rules)
    key = unit.type, unit.state, unit.defence, unit.points, tuple(unit.strength.items()), outcome, distance, ground
    if key not in known:
        game = Game(rules, units={unit.key: unit})
        harm = _harm_from_attacks(game, unit, outcome, distance, ground)
        if is_river_bridge(rules, ground) and falls_with_bridge(rules, unit):
            harm = _with_fall(rules, harm, unit, _chance_bridge_falls(game, outcome, distance, ground))
        known[key] = harm
    return known[key]


@remember_recent
def _harm_cache(rules: Rules) -> dict[object, Harm]:
    return {}


def _harm_from_attacks(game: Game, unit: Unit, outcome: Outcome, distance: int, ground: Ground) -> Harm:
    rules = game.rules
    destroyed = Fraction(1)
    disabled = Fraction(0)
    losses = [Fraction(0)] * 4
    # A destroyed unit scores as a whole. So the points of its pieces are averaged twice: over all the throws, and over
    # only those that destroy it, which are taken off again at the end.
    pieces = Fraction(0)
    pieces_if_destroyed = Fraction(0)
    for attack in attacks_on_unit(rules, outcome, unit, distance, ground):
        harm, pieces_if_used_up = _harm_to_one_part(game, unit, attack)
        disabled += harm.disabled
        losses = list(map(add, losses, (harm.squads, harm.weapons, harm.treads, harm.sp)))
        pieces += harm.points
        # Each part has its own attack, and the unit is destroyed only if every part is used up.
        pieces_if_destroyed = pieces_if_destroyed * harm.destroyed + destroyed * pieces_if_used_up
        destroyed *= harm.destroyed
    points = destroyed * points_left(rules, unit) + pieces - pieces_if_destroyed
    return Harm._make([destroyed, disabled, *losses, points])


def _harm_to_one_part(game: Game, unit: Unit, attack: Attack) -> tuple[Harm, Fraction]:
    """Return the harm to expect from one attack, and how much of its `points` comes from throws that use the part up.

    In this harm, `destroyed` is the chance that the part is used up, and `points` are those of the pieces lost.
    """
    states = _states_after(game, unit, attack)
    sums = [0] * len(Harm._fields)
    points_if_used_up = 0
    for after, throws in states:
        is_used_up = _is_used_up(game.rules, after, attack.part)
        is_disabled = after.state == "disabled" and unit.state != "disabled"
        points = points_of_pieces(game.rules, unit, after)
        for index, figure in enumerate((is_used_up, is_disabled, *_losses(unit, after), points)):
            sums[index] += throws * figure
        if is_used_up:
            points_if_used_up += throws * points
    in_all = sum(throws for _, throws in states)
    return Harm._make(Fraction(total, in_all) for total in sums), Fraction(points_if_used_up, in_all)


def _results_of_a_roll(game: Game, attack: Attack) -> list[str]:
    if attack.odds not in game.rules.combat:
        return [attack.odds]
    return [read_die(game, attack, face)[0] for face in FACES]


def _states_after(game: Game, unit: Unit, attack: Attack) -> list[tuple[Unit, int]]:
    """List each state in which an attack's rolls can leave the unit, with how many equally likely throws lead there."""
    results = Counter(_results_of_a_roll(game, attack))
    states = [(unit, 1)]
    for _ in range(attack.rolls):
        following: dict[object, tuple[Unit, int]] = {}
        for (before, throws_before), (result, faces) in product(states, results.items()):
            after = harm_unit(game, before, attack.part, result)[0]
            key = after.state, *after.strength.values()
            throws = throws_before * faces
            if key in following:
                throws += following[key][1]
            following[key] = after, throws
        states = list(following.values())
    return states


def _is_used_up(rules: Rules, unit: Unit, part: str | None) -> bool:
    """Whether this part of the unit has nothing left to keep it alive. With no part, whether the unit is destroyed."""
    if part is None:
        return not unit.alive
    strength = {each: left for each, left in unit.strength.items() if each in (part, Part.INTERNAL)}
    return has_nothing_left(rules, strength)


def _losses(before: Unit, after: Unit) -> tuple[int, int, int, int]:
    lost = Counter({part: left - after.strength[part] for part, left in before.strength.items()})
    return lost["squads"], sum(lost[part] for part in WEAPONS), lost[Part.TREADS], lost["sp"]


def _chance_bridge_falls(game: Game, outcome: Outcome, distance: int, ground: Ground) -> Fraction:
    chances = _grounds_after(game, outcome, distance, ground)
    return sum((chance for after, chance in chances if after.road == "cut"), Fraction(0))


def chance_town_is_razed(rules: Rules, outcome: Outcome, distance: int, ground: Ground) -> Fraction:
    if distance == 0 and outcome in ("reduced", "full"):
        return Fraction(1)
    known = _town_cache(rules)
    key = outcome, distance, ground
    if key not in known:
        chances = _grounds_after(Game(rules), outcome, distance, ground)
        known[key] = sum((chance for after, chance in chances if after.terrain != "town"), Fraction(0))
    return known[key]


@remember_recent
def _town_cache(rules: Rules) -> dict[object, Fraction]:
    return {}


def _grounds_after(game: Game, outcome: Outcome, distance: int, ground: Ground) -> Iterator[tuple[Ground, Fraction]]:
    for attack in attacks_on_ground(game.rules, outcome, None, distance, ground):
        results = _results_of_a_roll(game, attack)
        for result in results:
            yield harm_ground(game.rules, ground, attack, result)[0], Fraction(1, len(results))


def _with_fall(rules: Rules, harm: Harm, unit: Unit, falls: Fraction) -> Harm:
    total_loss = (1, 0, *_losses(unit, wrecked(unit)), points_left(rules, unit))
    pairs = zip(total_loss, harm, strict=True)
    return Harm._make(falls * if_fallen + (1 - falls) * if_standing for if_fallen, if_standing in pairs)
