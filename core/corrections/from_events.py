"""Guessing the command of a step from its events alone. `stored_lines.py` tries each guess before it trusts it."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from fizzle.core.commands import Command, missiles, table
from fizzle.core.commands.missiles import Battery, Named, OfType, Shooters, Unlisted, Whereabouts
from fizzle.core.model.events.board import GroundSet, MapSet, RotaSet, RulesChanged, SideChosen, TurnBegun, UnitRemoved
from fizzle.core.model.events.common import Noted, fold
from fizzle.core.model.events.flight import Declared, Ended, Located, NumberRaised, ShotsOrdered, StageReached
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.model.record import Step
from fizzle.core.model.warheads import Missile, Order
from fizzle.core.rules.formulas import full_strength


def commands_from_events(game: Game, step: Step) -> Iterator[Command]:
    """Yield the commands that may have made a step's events. Where the events leave it open, each guess is given."""
    after = fold(game, step.events)
    shots = _shots(game, after, [order for e in step.events if isinstance(e, ShotsOrdered) for order in e.orders])
    for event in step.events:
        match event:
            case Declared(missile):
                yield replace(_launch(missile, after.missiles[len(game.missiles) + 1 :]), shots=shots)
            case Located(flown, hex_, terrain):
                for where in (Whereabouts(), Whereabouts(hex=hex_), Whereabouts(flown, hex_)):
                    for over in (terrain, after.flight.terrain, hex_ and after.ground(hex_).terrain):
                        place = replace(where, terrain=over)
                        is_set_off = StageReached("detonating") in step.events
                        yield missiles.Detonate(place) if is_set_off else missiles.Locate(place)
            case NumberRaised(by, cause):
                yield missiles.Adjust(by, cause)
            case Ended(index, "scrubbed"):
                yield missiles.Scrub(game.missiles[index].name)
            case Noted(text):
                yield table.Note(text)
            case RulesChanged(changes):
                yield table.ChangeRules(changes)
            case MapSet(board):
                yield table.SetMap(board)
            case SideChosen(side):
                yield table.ChooseSide(side)
            case RotaSet(rota):
                yield table.SetOrder(rota.order)
            case TurnBegun():
                yield table.Turn(after.whose_turn.side, after.whose_turn.round) if after.whose_turn else table.Turn()
    if shots:
        yield shots
    if any(isinstance(event, GroundSet) for event in step.events):
        yield _terrain([event for event in step.events if isinstance(event, GroundSet)])
    yield from _changes_to_the_roster(game, after, step)


def _launch(missile: Missile, further: list[Missile]) -> missiles.Launch:
    launch = missiles.Launch(missile.nuke, missile.length, missile.offboard, side=missile.side, name=missile.name)
    if further:
        return replace(launch, name=None, further_lengths=tuple(each.length or 0 for each in further))
    if not missile.route:
        return replace(launch, target=missile.target)
    start = None if missile.crawler else missile.origin or missile.route[0]
    via = missile.route[missile.offboard : -1]
    return replace(launch, length=None, crawler=missile.crawler, start=start, target=missile.target, via=via)


def _shots(game: Game, after: Game, orders: list[Order]) -> missiles.Fire | None:
    batteries = []
    for order, run in groupby(replace(order, ahead=False) for order in orders):
        count, gun = len(list(run)), order.gun
        shooter: Shooters | None = Unlisted(order.needs or 0, count)
        if gun and gun.unit.casefold() in game.units:
            shooter = Named(gun.unit, gun.part, count if gun.part else None)
        elif gun:
            is_first = next(each.gun for each in orders if each.gun and each.gun.unit == gun.unit) == gun
            shooter = OfType(after.unit(gun.unit).type, off_the_map=True) if is_first else None
        if shooter:
            batteries.append(Battery((shooter,), Whereabouts(None if order.hex else order.place, order.hex)))
    if not batteries:
        return None
    return missiles.Fire(tuple(batteries))


def _terrain(events: list[GroundSet]) -> table.Lay:
    patches = []
    for hex_, ground in {event.hex: event.ground for event in events}.items():
        layers: list[table.Layer] = [ground.terrain]
        if ground.damaged:
            layers.append("damaged")
        patches.append(table.Patch(tuple(layers), ((hex_,),)))
        road: tuple[table.Layer, ...] = ("road", "cut") if ground.road == "cut" else ("road",)
        patches.append(table.Patch(road if ground.road else ("no-road",), ((hex_,),)))
    return table.Lay(tuple(patches))


def _changes_to_the_roster(game: Game, after: Game, step: Step) -> Iterator[Command]:
    new = [unit for key, unit in after.units.items() if key not in game.units]
    changed = [unit for key, unit in after.units.items() if game.units.get(key, unit) is not unit]
    removed = [event.unit for event in step.events if isinstance(event, UnitRemoved)]
    if removed:
        yield table.Remove(tuple(removed))
    if new:
        yield table.AddUnits(tuple(_force(game, after, unit) for unit in new))
    if changed:
        names = tuple(unit.name for unit in changed)
        yield table.SetUnits(names, _settings(game.unit(names[0]), changed[0]) or (table.Setting(changed[0].state),))
        yield table.Confirm(names)
        yield table.Move(tuple(table.Leg((unit.name,), unit.hex) for unit in changed if unit.hex))


def _force(game: Game, after: Game, unit: Unit) -> table.Force:
    is_numbered = after.serials.get(unit.type) != game.serials.get(unit.type) and unit.name.startswith(unit.type)
    squads = unit.strength.get("squads")
    fresh = Unit(unit.name, unit.type, game.current_side, strength=full_strength(game, unit.type))
    if squads:
        fresh = replace(fresh, strength=unit.strength)
    hexes = (unit.hex,) if unit.hex else ()
    return table.Force(unit.type, squads or 1, hexes, None if is_numbered else unit.name, _settings(fresh, unit))


def _settings(before: Unit, after: Unit) -> tuple[table.Setting, ...]:
    settings = [table.Setting(part, left) for part, left in after.strength.items() if left != before.strength[part]]
    for name in ("defence", "points"):
        if getattr(after, name) != getattr(before, name):
            settings.append(table.Setting(name, getattr(after, name)))
    if after.side and after.side != before.side:
        settings.append(table.Setting("side", side=after.side))
    if after.hidden != before.hidden:
        settings.append(table.Setting(table.HIDDEN if after.hidden else table.SEEN))
    if after.state != before.state:
        settings.append(table.Setting(after.state))
    return tuple(settings)
