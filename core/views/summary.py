"""Missiles, units, hexes and the whole game, each in a line or a few."""

from fizzle.core.model.game import Game
from fizzle.core.model.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.model.tables import Rules
from fizzle.core.model.warheads import Missile
from fizzle.core.rules.blast.detonation import OUTCOME_NAMES
from fizzle.core.rules.board.movement import entry_cost
from fizzle.core.rules.board.positions import stale_mark
from fizzle.core.rules.board.terrain import describe_map
from fizzle.core.rules.flight.launching import describe_flight
from fizzle.core.rules.flight.zones import describe_zone, zone_over
from fizzle.core.rules.house_rules import has_house_rules
from fizzle.core.views.prompt import prompt
from fizzle.core.wording import listed, signed, spoken

_FEW = 3


def fate(missile: Missile) -> str:
    if missile.outcome:
        return OUTCOME_NAMES[missile.outcome]
    return "lost to fratricide" if missile.status == "fratricide" else spoken(missile.status)


def fate_and_place(missile: Missile) -> str:
    return fate(missile) + (f" at {missile.hex}" if missile.hex else "")


def fizzle_sum(missile: Missile) -> str:
    """What the fizzle number is made of."""
    start = missile.fizzle_number - sum(by for by, _ in missile.raises)
    return " ".join([str(start), *(f"{signed(by)} {cause}" for by, cause in missile.raises)])


def fizzle_number_and_sum(missile: Missile) -> str:
    return str(missile.fizzle_number) + (f" ({fizzle_sum(missile)})" if missile.raises else "")


def describe_missile(missile: Missile) -> str:
    number = fizzle_number_and_sum(missile)
    return f"{missile.name}, {describe_flight(missile)}: {fate_and_place(missile)}, fizzle number {number}"


def strength_left(unit: Unit) -> str:
    return ", ".join(f"{part} {left}" for part, left in unit.strength.items() if left)


def describe_unit(game: Game, unit: Unit) -> str:
    facts = [
        " ".join(filter(None, (unit.side, game.type_of(unit).name, f"in {unit.hex}" if unit.hex else ""))),
        "" if unit.state == "ready" else unit.state,
        strength_left(unit),
        "" if unit.defence is None else f"defence {unit.defence}",
        "may have moved" if stale_mark(game, unit) else "",
    ]
    return f"{unit.name}: {', '.join(filter(None, facts))}"


def describe_barring(game: Game, hex_: Hex) -> str:
    """With a space before it."""
    blast = zone_over(game, hex_)
    return f" Fratricide zone, {describe_zone(blast)}." if blast else ""


def describe_hex(game: Game, hex_: Hex) -> list[str]:
    ground, barred = game.ground(hex_), describe_barring(game, hex_)
    units = [describe_unit(game, unit) for unit in game.units_in(hex_)]
    return [f"{hex_}: {ground}. {entry_cost(game.rules, ground)}{barred}", *units]


def craters(game: Game, *, in_brief: bool = False) -> str:
    found = [f"{hex_} {spoken(ground.terrain)}" for hex_, ground in sorted(game.hexes.items()) if ground.is_cratered]
    if in_brief and len(game.unplaced_craters) > _FEW:
        found.append(f"{len(game.unplaced_craters):,} with no hex given (`craters` lists them)")
    else:
        found += [f"{missile}'s {spoken(terrain)} (no hex given)" for missile, terrain in game.unplaced_craters]
    return f"Craters: {', '.join(found)}." if found else ""


def old_readings_notice(rules: Rules) -> str | None:
    if not rules.readings.switched_off:
        return None
    return (
        "This game keeps the readings of release 1.0. Corrected ones exist for the tracking bonus, lasers, roads, "
        "bridges and racks: `rule readings = true` adopts them."
    )


def recap(game: Game) -> list[str]:
    """What a referee who comes back to the game needs first."""
    disabled = game.disabled
    return [
        craters(game, in_brief=True) or "No craters.",
        f"Disabled: {listed(disabled, most=60)}." if disabled else "No unit is disabled.",
        *(["House rules are in force: `rules` lists them."] if has_house_rules(game.rules) else []),
    ]


def status(game: Game) -> list[str]:
    old_readings = game.rules.readings.switched_off
    board = f" The map is {describe_map(game.board)}." if game.board else ""
    return [
        f"Turn {game.turn}.{board}",
        *(f"{describe_missile(missile)}." for missile in game.missiles[game.first_of_turn :]),
        *(f"Fratricide {describe_zone(blast)}." for blast in game.blasts),
        *recap(game),
        *([f"Readings switched off: {listed(old_readings)}."] if old_readings else []),
        str(prompt(game)),
    ]
