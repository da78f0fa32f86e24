"""Missiles, units, hexes and the whole game, each in a line or a few."""

from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import Missile
from fizzle.core.rules.blast.detonation import OUTCOME_NAMES
from fizzle.core.rules.board.movement import entry_cost
from fizzle.core.rules.board.terrain import describe_map
from fizzle.core.rules.flight.fratricide import describe_zone, zone_over
from fizzle.core.rules.flight.launching import describe_flight
from fizzle.core.rules.house_rules import has_house_rules
from fizzle.core.rules.naming import unit_labels
from fizzle.core.rules.points import points_in_words
from fizzle.core.views.prompt import prompt
from fizzle.core.wording import listed, signed, spoken

_FEW = 3


def fate(missile: Missile) -> str:
    if missile.outcome:
        return OUTCOME_NAMES[missile.outcome]
    if missile.status == "fratricide":
        return "lost to fratricide"
    return spoken(missile.status)


def fate_and_hex(missile: Missile) -> str:
    if missile.hex:
        return f"{fate(missile)} at {missile.hex}"
    return fate(missile)


def fizzle_sum(missile: Missile) -> str:
    """Write a missile's fizzle number as a sum: where it started, and then each change with its cause."""
    start = missile.fizzle_number - sum(by for by, _ in missile.raises)
    return " ".join([str(start), *(f"{signed(by)} {cause}" for by, cause in missile.raises)])


def fizzle_number_and_sum(missile: Missile) -> str:
    if missile.raises:
        return f"{missile.fizzle_number} ({fizzle_sum(missile)})"
    return str(missile.fizzle_number)


def describe_missile(missile: Missile) -> str:
    number = fizzle_number_and_sum(missile)
    return f"{missile.name}, {describe_flight(missile)}: {fate_and_hex(missile)}, fizzle number {number}"


def strength_left(unit: Unit) -> str:
    """List the squads, SP or Ogre parts that a unit still has, such as "main 1, treads 30"."""
    return ", ".join(f"{part} {left}" for part, left in unit.strength.items() if left)


def describe_unit(game: Game, unit: Unit) -> str:
    identity = game.type_of(unit).name
    if unit.side:
        identity = f"{unit.side} {identity}"
    if unit.hex:
        identity += f" in {unit.hex}"
    facts = [identity]
    if unit.state != "ready":
        facts.append(unit.state)
    strength = strength_left(unit)
    if strength:
        facts.append(strength)
    if unit.defence is not None:
        facts.append(f"defence {unit.defence}")
    if unit.points is not None:
        facts.append(points_in_words(game.rules, unit))
    if unit.hidden:
        facts.append("hidden")
    return f"{unit.name}: {', '.join(facts)}"


def describe_barring(game: Game, hex_: Hex) -> str:
    """Return a sentence on the fratricide zone that covers a hex, or nothing if none does.

    The sentence begins with a space, so that it can be added to another.
    """
    blast = zone_over(game, hex_)
    if not blast:
        return ""
    return f" Fratricide zone, {describe_zone(blast)}."


def describe_hex(game: Game, hex_: Hex) -> list[str]:
    ground = game.ground(hex_)
    barred = describe_barring(game, hex_)
    units = [describe_unit(game, unit) for unit in game.units_in(hex_)]
    return [f"{hex_}: {ground}. {entry_cost(game.rules, ground)}{barred}", *units]


def craters(game: Game, *, in_brief: bool = False) -> str:
    """Return a sentence that lists the craters, or nothing if there are none.

    With `in_brief`, craters whose hex is not known are only counted, once there are more than a few.
    """
    found = [f"{hex_} {spoken(ground.terrain)}" for hex_, ground in sorted(game.hexes.items()) if ground.is_cratered]
    if in_brief and len(game.unplaced_craters) > _FEW:
        found.append(f"{len(game.unplaced_craters):,} with no hex given (`craters` lists them)")
    else:
        found += [f"{missile}'s {spoken(terrain)} (no hex given)" for missile, terrain in game.unplaced_craters]
    if not found:
        return ""
    return f"Craters: {', '.join(found)}."


def recap(game: Game) -> list[str]:
    lines = [craters(game, in_brief=True) or "No craters."]
    disabled = game.disabled
    if disabled:
        lines.append(f"Disabled: {listed(unit_labels(game, [(game.unit(name), '') for name in disabled]), most=60)}.")
    else:
        lines.append("No unit is disabled.")
    if has_house_rules(game.rules):
        lines.append("House rules are in force: `rules` lists them.")
    return lines


def status(game: Game) -> list[str]:
    heading = f"{game.turn_title()}."
    if game.board:
        heading += f" The map is {describe_map(game.board)}."
    lines = [heading]
    lines += [f"{describe_missile(missile)}." for missile in game.missiles[game.first_of_turn :]]
    lines += [f"Fratricide {describe_zone(blast)}." for blast in game.blasts]
    lines += recap(game)
    lines.append(str(prompt(game)))
    return lines
