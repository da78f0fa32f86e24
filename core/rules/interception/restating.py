"""Saying who shoots by type, as with no map, in place of the guess. It applies once `check` has been given."""

from collections.abc import Sequence

from msgspec.structs import replace

from fizzle.core.commands.missiles import Battery, Named, OfType, Shooters, Whereabouts
from fizzle.core.errors import Refusal
from fizzle.core.model.events.board import UnitsSet
from fizzle.core.model.events.flight import ShotsHeld
from fizzle.core.model.game import Game
from fizzle.core.model.lookup import find_unit
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import Order
from fizzle.core.rules.board.guess import can_move, guessed_units, is_only_a_guess
from fizzle.core.rules.board.recruiting import first_that_fit, headcount, living
from fizzle.core.rules.board.sightings import counters, lose_sight_of, nearest_first
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.position import check_place
from fizzle.core.rules.interception.eligibility import shots_left, usual_guns, why_silent
from fizzle.core.rules.interception.queue import aim, usual_place
from fizzle.core.rules.interception.selection import can_obey
from fizzle.core.rules.naming import counts_by_type


def restated(draft: Draft, batteries: Sequence[Battery]) -> list[Battery]:
    """Return the batteries with units of the roster in place of each type, having made those units able to shoot.

    If the line gives a type, and is the first to say who shoots, the other units of the guess give way to it.
    """
    start = draft.game
    items = [item for battery in batteries for item in battery.shooters]
    taken = {item.unit for item in items if isinstance(item, Named)}
    replaces = any(isinstance(item, OfType) for item in items) and not (start.flight.orders or start.flight.rolled)
    if replaces:
        # An Ogre that is listed with some of its weapons must not fire the others from a hex that is only a guess.
        ogres = [find_unit(start, item.unit) for item in items if isinstance(item, Named) and item.part]
        lose_sight_of(draft, [ogre for ogre in ogres if ogre.hex and is_only_a_guess(start, ogre)])
    named = []
    for battery in batteries:
        shooters = [each for item in battery.shooters for each in _by_name(draft, item, battery.where, taken)]
        named.append(replace(battery, shooters=tuple(shooters)))
    if replaces:
        _give_way(draft, [unit for unit in guessed_units(start) if unit.name not in taken])
    return named


def _by_name(draft: Draft, item: Shooters, where: Whereabouts, taken: set[str]) -> list[Shooters]:
    game = draft.game
    if isinstance(item, Named):
        unit = find_unit(game, item.unit)
        if game.is_unconfirmed(unit) and can_move(game, unit) and not _can_reach(game, unit, item.part, where):
            lose_sight_of(draft, [unit])
    if not isinstance(item, OfType):
        return [item]
    unit_type = game.rules.types[item.code]
    if unit_type.kind != "ogre" and not unit_type.shots:
        raise Refusal(f"A {unit_type.name} has no weapon that can intercept. Leave it out.")
    free = [unit for unit in living(game, item.code) if unit.name not in taken and _is_free(game, unit)]
    units = first_that_fit((unit for unit in free if _shoots_from_its_hex(game, unit, where)), item.number)
    lacking = replace(item, number=item.number - headcount(units))
    if lacking.number:
        loose = [unit for unit in free if unit not in units and (not unit.hex or is_only_a_guess(game, unit))]
        units += _from_elsewhere(draft, lacking, loose)
    taken.update(unit.name for unit in units)
    return [Named(unit.name) for unit in units]


def _is_free(game: Game, unit: Unit) -> bool:
    guns = [*(order.gun for order in game.flight.orders), *(each.shot.gun for each in game.flight.rolled)]
    return not (why_silent(game, replace(unit, hex=None)) or any(gun and gun.unit == unit.name for gun in guns))


def _can_reach(game: Game, unit: Unit, part: str | None, where: Whereabouts) -> bool:
    place, hex_ = check_place(game, where.flown, where.hex, game.flight.passed)
    guns = [replace(gun, part=part) if part else gun for gun in usual_guns(game, unit)]
    return any(can_obey(game, gun, Order(gun, None, place, hex_)) for gun in guns)


def _shoots_from_its_hex(game: Game, unit: Unit, where: Whereabouts) -> bool:
    if not (unit.hex and _can_reach(game, unit, None, where)):
        return False
    if not can_move(game, unit) or game.was_just_seen(unit):
        return True
    place, hex_ = check_place(game, where.flown, where.hex, game.flight.passed)
    shots = (aim(game, Order(gun, None, place, hex_)) for gun in usual_guns(game, unit))
    is_as_said = all(shot and shot.place == (place or usual_place(game)) for shot in shots)
    return is_as_said and not (game.is_unconfirmed(unit) or unit.hidden)


def _from_elsewhere(draft: Draft, wanted: OfType, loose: list[Unit]) -> list[Unit]:
    game = draft.game
    loose = nearest_first(game, loose, game.missile.route[-1])
    loose.sort(key=lambda unit: bool(unit.hex) and not game.is_unconfirmed(unit))
    enemies = [side for side in game.sides if side != game.missile.side]
    units = counters(draft, wanted, loose, enemies[0] if len(enemies) == 1 else None)
    draft.add(UnitsSet(tuple(replace(unit, hex=None) for unit in units)))
    return units


def _give_way(draft: Draft, others: list[Unit]) -> None:
    """Drop the shots of guessed units that the referee left out. One that was seen in this turn keeps its hex."""
    game = draft.game
    others = [unit for unit in others if is_only_a_guess(game, unit)]
    lose_sight_of(draft, [unit for unit in others if game.is_unconfirmed(unit)])
    holding = [unit for unit in others if not game.is_unconfirmed(unit)]
    if holding:
        draft.add(*(ShotsHeld(gun, shots_left(game, gun)) for unit in holding for gun in usual_guns(game, unit)))
        draft.say(f"Left out, so not shooting: {counts_by_type(game, holding)}.")
