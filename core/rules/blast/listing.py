"""Saying what stands near a blast by distance, as with no map, in place of the guess that waits to be checked."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from fizzle.core.commands.missiles import Ring, Scenery, Troops
from fizzle.core.errors import Refusal
from fizzle.core.model.events.blast import DetonationSet
from fizzle.core.model.events.board import UnitsSeen, UnitsSet
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.lookup import find_unit
from fizzle.core.model.pieces import Ground, Unit
from fizzle.core.model.warheads import Attack, Detonation, Listed
from fizzle.core.rules.blast.attacks import attacks_on_ground, attacks_on_map, attacks_on_unit, cover
from fizzle.core.rules.board.guess import can_move, guessed_units, is_only_a_guess, within_reach
from fizzle.core.rules.board.recruiting import first_that_fit, headcount, living
from fizzle.core.rules.board.sightings import counters, in_state, lose_sight_of, nearest_first
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.routes import require_board
from fizzle.core.rules.naming import counts_by_type


def relist(draft: Draft, blast: Detonation, rings: Sequence[Ring]) -> None:
    """Note what a `caught` line puts at each distance, in place of the units of the guess that could be harmed.

    What the map already has at that distance, and can be trusted for, is not counted twice.
    """
    assert blast.hex
    draft.about = blast.missile
    troops = [(ring.distance, each) for ring in rings for each in ring.victims if isinstance(each, Troops)]
    taken = {each.who for _, each in troops if isinstance(each.who, str)}
    lacking = [(distance, _less_those_on_the_map(draft, blast, distance, each, taken)) for distance, each in troops]
    listed = list(_unmapped_scenery(draft.game, blast.hex, rings))
    for distance, each in lacking:
        if each:
            listed += _take(draft, blast.hex, distance, each, taken)
    names = {each.unit for each in listed if each.unit}
    draft.add(DetonationSet(replace(blast, listed=(*(x for x in blast.listed if x.unit not in names), *listed))))
    draft.add(UnitsSeen(tuple(sorted(taken))))
    draft.say(f"Near the blast: {counts_by_type(draft.game, map(draft.game.unit, sorted(taken))) or 'no unit'}.")
    game = draft.game
    in_harms_way = {attack.unit for attack in attacks_on_map(game, blast) if attack.odds != "NE"}
    lose_sight_of(draft, [u for u in guessed_units(game) if u.name in in_harms_way and is_only_a_guess(game, u)])


def _less_those_on_the_map(
    draft: Draft, blast: Detonation, distance: int, troops: Troops, taken: set[str]
) -> Troops | None:
    """Add to `taken` the units that the map has just as the line describes them, and return what is still lacking."""
    game, who = draft.game, troops.who
    assert blast.hex

    def is_as_described(unit: Unit) -> bool:
        if not can_move(game, unit):
            return troops.state in (None, unit.state)
        grounds = game.ground(unit.hex), Ground(troops.cover or "clear")
        is_in_that_cover = distance == 0 or len({cover(game.rules, game.type_of(unit), x)[0] for x in grounds}) == 1
        is_trusted = distance == 0 or not game.is_unconfirmed(unit)
        return is_trusted and is_in_that_cover and unit.state == (troops.state or "ready")

    there = [unit for away, unit in within_reach(game, blast.hex, blast.outcome) if away == distance]
    there = list(filter(is_as_described, there))
    if isinstance(who, str):
        return None if find_unit(game, who) in there else troops
    alike = (unit for unit in there if unit.type == who.code and unit.name not in taken and not unit.hidden)
    units = first_that_fit(alike, who.number)
    taken.update(unit.name for unit in units)
    number = who.number - headcount(units)
    return replace(troops, who=replace(who, number=number)) if number else None


def _take(draft: Draft, centre: Hex, distance: int, troops: Troops, taken: set[str]) -> list[Listed]:
    """Take the counters from the roster, or add them to it, and return their places. Only the centre has a hex."""
    game, who = draft.game, troops.who
    if isinstance(who, str):
        units = [find_unit(game, who)]
        if not units[0].alive:
            raise Refusal(f"{who} is destroyed. Leave it out.")
    else:
        free = [unit for unit in living(game, who.code) if unit.name not in taken and not game.was_just_seen(unit)]
        free = [unit for unit in free if not unit.hex or is_only_a_guess(game, unit)]
        units = counters(draft, who, nearest_first(game, free, centre, troops.state), None)
    hex_ = None if distance else centre
    state = troops.state or (None if isinstance(who, str) else "ready")
    draft.add(UnitsSet(tuple(replace(in_state(game, u, state), hex=hex_, confirmed_turn=game.turn) for u in units)))
    taken.update(unit.name for unit in units)
    return [Listed(distance, Ground(troops.cover or "clear"), unit.name) for unit in units if distance]


def _unmapped_scenery(game: Game, centre: Hex, rings: Sequence[Ring]) -> Iterator[Listed]:
    board = require_board(game)
    mapped: Counter[tuple[int, str]] = Counter()
    for hex_, ground in game.hexes.items():
        mapped[board.distance(centre, hex_), ground.terrain] += 1
        mapped[board.distance(centre, hex_), "road"] += ground.road == "intact"
    for ring in rings:
        for scenery in (each for each in ring.victims if isinstance(each, Scenery)):
            kind = ring.distance, "road" if scenery.ground.road else scenery.ground.terrain
            unmapped = max(scenery.number - mapped[kind], 0)
            mapped[kind] -= scenery.number - unmapped
            if unmapped and not ring.distance:
                raise Refusal(f"The map has no {kind[1]} in {centre}. Lay it first: `terrain {kind[1]} {centre}`.")
            yield from [Listed(ring.distance, scenery.ground)] * unmapped


def still_listed(game: Game, blast: Detonation) -> list[Listed]:
    """Return what was listed for a blast by its distance, less any unit that has since been placed or lost."""
    unplaced = {unit.name for unit in game.units.values() if unit.alive and not unit.hex}
    return [each for each in blast.listed if each.unit is None or each.unit in unplaced]


def attacks_on_listed(game: Game, blast: Detonation) -> Iterator[Attack]:
    for each in still_listed(game, blast):
        if each.unit:
            attacks = attacks_on_unit(game.rules, blast.outcome, game.unit(each.unit), each.distance, each.ground)
        else:
            attacks = attacks_on_ground(game.rules, blast.outcome, None, each.distance, each.ground)
        yield from (replace(attack, ground=each.ground, caught=True) for attack in attacks)
