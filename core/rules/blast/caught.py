"""Resolving the latest detonation on things that are not on the map."""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from fizzle.core.commands import Value
from fizzle.core.commands.missiles import OfType, Ring, Scenery, Troops, Victims
from fizzle.core.errors import Refusal
from fizzle.core.model.events.board import UnitsSet
from fizzle.core.model.game import Game
from fizzle.core.model.lookup import find_unit
from fizzle.core.model.pieces import CLEAR, Ground, Terrain, Unit, UnitState
from fizzle.core.model.tables import Rules
from fizzle.core.model.warheads import Attack, Detonation
from fizzle.core.rules.blast.attacks import attacks_on_ground, attacks_on_unit
from fizzle.core.rules.blast.effects import UNHARMED
from fizzle.core.rules.blast.listing import relist
from fizzle.core.rules.blast.rolls import begin_attacks
from fizzle.core.rules.board.recruiting import (
    WhichUnits,
    first_that_fit,
    headcount,
    living,
    placed_instead,
    placed_or_new,
    question_recruits,
)
from fizzle.core.rules.board.roster import Recruits, enlist
from fizzle.core.rules.board.sightings import in_state
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.formulas import can_be_disabled
from fizzle.core.rules.pending import not_now
from fizzle.core.wording import listed

_MOST_MIXTURES = 3
"""How many mixtures of disabled and other units a question offers."""


class _Catch(NamedTuple):
    """The things that a `caught` line puts at one distance from the blast, and their terrain if it is given."""

    victims: Sequence[Victims]
    distance: int
    terrain: Terrain | None = None


def latest_detonation(game: Game, command: str) -> Detonation:
    detonation = game.detonation
    if game.flight.stage in ("detonating", "fizzling") or (detonation and detonation.effects in ("asked", "unchecked")):
        raise not_now(game, f"It is too soon for `{command}`")
    if detonation is None:
        raise Refusal(f"Nothing has detonated this turn. `{command}` comes after the 3d6 and its outcome.")
    if detonation.outcome == "failure":
        raise Refusal(f"{detonation.missile} was a failure and harms nothing. Go on with `launch` or `turn`.")
    if detonation.effects == "declined":
        raise Refusal(f"{detonation.missile}'s effects were left to the table. `undo` and answer `y` to apply them.")
    return detonation


def resolve(draft: Draft, rings: Sequence[Ring]) -> None:
    """Attack everything that a `caught` line names with the latest detonation, nearest first.

    Units that the roster lacks are added to it. Attacks that need dice are queued, and the rest apply at once.
    """
    if draft.game.unchecked:
        relist(draft, draft.game.unchecked, rings)
        return
    detonation = latest_detonation(draft.game, "caught")
    draft.about = detonation.missile
    taken = set(detonation.reached)
    attacks: list[Attack] = []
    catches = [
        _Catch(list(run), ring.distance, cover)
        for ring in sorted(rings, key=lambda ring: ring.distance)
        for cover, run in groupby(ring.victims, key=lambda each: each.cover if isinstance(each, Troops) else None)
    ]
    troops = [victims for catch in catches for victims in catch.victims if isinstance(victims, Troops)]
    drawn = from_the_roster(draft.game, detonation, troops)
    check_which_units(draft.game, detonation, troops, drawn)
    draws = iter(drawn)
    for catch in catches:
        units = []
        for victims in catch.victims:
            if isinstance(victims, Troops):
                units += _caught_units(draft, victims, next(draws), taken)
        attacks += _attacks_on_units(draft.game, detonation, catch, units)
        attacks += _attacks_on_scenery(draft, detonation, catch)
    spelt_out = {
        each.who.code for each in troops if isinstance(each.who, OfType) and (each.state or each.who.off_the_map)
    }
    question_recruits(draft, beyond_doubt=spelt_out)
    draft.gist = f"{_odds_by_target(attacks)}."
    begin_attacks(draft, detonation, [replace(attack, caught=True) for attack in attacks])


def _odds_by_target(attacks: Sequence[Attack]) -> str:
    """Summarise the attacks for a preview, like `hvy1 hvy2 2-1 · gev1 no effect`."""
    odds = {attack.unit or f"{attack.target} at {attack.distance}": attack.odds for attack in attacks}
    phrases = []
    for column, targets in groupby(odds, key=lambda target: odds[target]):
        names = " ".join(targets)
        if column == "NE":
            phrases.append(f"{names} {UNHARMED}")
        else:
            phrases.append(f"{names} {column}")
    return " · ".join(phrases)


def _caught_units(draft: Draft, troops: Troops, drawn: list[Unit], taken: set[str]) -> list[Unit]:
    """Return the units that one item of a `caught` line stands for, and add their names to `taken`.

    `drawn` are those that the roster supplies, and new units are added for any that are lacking. Refuse a named unit
    that is destroyed, or is already in `taken`.
    """
    who, units = troops.who, list(drawn)
    if isinstance(who, str):
        if not drawn[0].alive:
            raise Refusal(f"{who} is destroyed. Leave it out, or `undo`.")
        if who in taken:
            raise Refusal(f"{who} has already been attacked by this blast. Leave it out, or `undo`.")
    else:
        lacking = who.number - headcount(drawn)
        if lacking:
            units += enlist(draft, Recruits(who.code, lacking))
    taken.update(unit.name for unit in units)
    if troops.state:
        return _in_state(draft, units, troops.state)
    return units


def _in_state(draft: Draft, units: list[Unit], state: UnitState) -> list[Unit]:
    changed = tuple(in_state(draft.game, unit, state) for unit in units if unit.state != state)
    if changed:
        draft.add(UnitsSet(changed))
        draft.say(f"{state.capitalize()} before the blast: {listed(unit.name for unit in changed)}.")
    return [draft.game.unit(unit.name) for unit in units]


def _attacks_on_units(game: Game, detonation: Detonation, catch: _Catch, units: list[Unit]) -> list[Attack]:
    position = {key: index for index, key in enumerate(game.units)}
    units = sorted(units, key=lambda unit: position[unit.key])
    if detonation.outcome == "second_stage" and catch.distance == 0:
        units = _as_counters(units, game.rules.sizes.squads_in_counter)
    attacks = []
    for unit in units:
        if catch.terrain:
            ground = Ground(catch.terrain)
        elif catch.distance == 0:
            ground = detonation.ground
        else:
            ground = game.ground(unit.hex)
        on_unit = attacks_on_unit(game.rules, detonation.outcome, unit, catch.distance, ground)
        attacks += [replace(attack, ground=ground) for attack in on_unit]
    return attacks


def _as_counters(units: list[Unit], size: int) -> list[Unit]:
    """Merge loose squads of a type into counters of up to `size` squads, which defend together.

    The first unit of each counter stands for it and takes its loss.
    """
    counters: list[Unit] = []
    filling: dict[str, int] = {}
    for unit in units:
        squads = unit.strength.get("squads")
        if squads and not unit.hex:
            index = filling.get(unit.type)
            if index is not None:
                together = counters[index].strength["squads"] + squads
                if together <= size:
                    counters[index] = replace(counters[index], strength={"squads": together})
                    continue
            filling[unit.type] = len(counters)
        counters.append(unit)
    return counters


def _attacks_on_scenery(draft: Draft, detonation: Detonation, catch: _Catch) -> list[Attack]:
    """Return the detonation's attacks on the towns, forests and roads that a `caught` line puts at one distance.

    The blast's own hex takes a roll only from a second-stage failure, and a second such roll is refused.
    """
    rules = draft.game.rules
    outcome = detonation.outcome
    grounds = []
    for victims in catch.victims:
        if isinstance(victims, Scenery):
            grounds += [victims.ground] * victims.number
    if catch.distance or not grounds:
        attacks = []
        for ground in grounds:
            attacks += attacks_on_ground(rules, outcome, None, catch.distance, ground)
        return attacks
    if outcome != "second_stage":
        draft.say("The blast's own hex needs no roll: everything in it is destroyed, and its road is cut.")
        return []
    if str(detonation.hex) in detonation.reached:
        raise Refusal(f"{detonation.hex} has already taken its roll for this detonation. Leave it out, or `undo`.")
    ground = _ground_of_blast_hex(rules, detonation.ground, grounds)
    hex_ = None
    if ground == draft.game.ground(detonation.hex):
        hex_ = detonation.hex
    return attacks_on_ground(rules, outcome, hex_, 0, ground)


def _ground_of_blast_hex(rules: Rules, known: Ground, named: list[Ground]) -> Ground:
    """Combine what is known of the blast's own hex with the scenery that a line names at distance 0.

    There is only one such hex, and it takes one roll for its terrain and road together.
    """
    candidates = [*named, known]
    burning = [each for each in candidates if each.burns]
    if burning:
        ground = burning[0]
    elif rules.readings.river_bridges and any(each.terrain == "water" for each in candidates):
        ground = Ground("water")
    else:
        ground = CLEAR
    if ground.terrain == known.terrain:
        ground = known
    if any(each.road for each in named):
        return replace(ground, road="intact")
    return replace(ground, road=known.road)


def from_the_roster(game: Game, detonation: Detonation, items: Sequence[Troops]) -> list[list[Unit]]:
    """Return, for each item of a `caught` line, the units of the roster that it stands for.

    An item like `2 gev` takes units that have no hex, in roster order, and may get fewer than it asks for. It leaves
    those that the detonation has reached, those that the line names, and as many disabled ones as later items ask for.
    """
    taken = {*detonation.reached, *(item.who for item in items if isinstance(item.who, str))}
    disabled_wanted: Counter[str] = Counter()
    for item in items:
        if isinstance(item.who, OfType) and item.state == "disabled":
            disabled_wanted[item.who.code] += item.who.number
    draws = []
    for item in items:
        if isinstance(item.who, str):
            draws.append([find_unit(game, item.who)])
            continue
        code, number = item.who.code, item.who.number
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


def check_which_units(game: Game, detonation: Detonation, items: Sequence[Troops], draws: list[list[Unit]]) -> None:
    """Raise `WhichUnits` at the first item whose type leaves open which units of the roster were caught.

    That is so if it would take a disabled unit where a ready one may be meant, or add new units although enough of
    that type are on the map. `draws` has the units that each item would take.
    """
    taken = {*detonation.reached, *(unit.name for units in draws for unit in units)}
    is_mapped = bool(game.board and detonation.hex)
    for item, drawn in zip(items, draws, strict=True):
        if isinstance(item.who, str) or item.state:
            continue
        if any(_may_be_another(game, unit, taken) for unit in drawn):
            raise _disabled_or_not(item, item.who, [unit.name for unit in drawn if unit.state == "disabled"])
        if not is_mapped and (placed := placed_instead(game, item.who, lambda unit: unit.name not in taken)):
            by_name: dict[str, Value] = {unit.name: replace(item, who=unit.name) for unit in placed}
            raise placed_or_new(item, item.who, replace(item, who=replace(item.who, off_the_map=True)), by_name)


def _disabled_or_not(item: Troops, wanted: OfType, disabled: list[str]) -> WhichUnits:
    def so_many(number: int, state: UnitState) -> Troops:
        return replace(item, who=replace(wanted, number=number), state=state)

    meanings: dict[str, tuple[Value, ...]] = {}
    for count in range(len(disabled), 0, -1)[:_MOST_MIXTURES]:
        meaning, others = f"the disabled {listed(disabled[:count])}", wanted.number - count
        if others:
            meanings[f"{meaning}, and {others} not disabled"] = so_many(count, "disabled"), so_many(others, "ready")
        else:
            meanings[meaning] = (so_many(count, "disabled"),)
    meanings[f"{wanted.number} {wanted.code}, not disabled"] = (so_many(wanted.number, "ready"),)
    return WhichUnits(item, wanted.code, meanings)


def _may_be_another(game: Game, unit: Unit, taken: Container[str]) -> bool:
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
