"""River bridges (13.02): which hexes have one, and what goes down with it."""

from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Ground, Unit
from fizzle.core.model.tables import Rules

OGRE_IN_THE_RIVER = "it loses four dice of treads, and each other part takes a 1-1 attack"


def is_river_bridge(rules: Rules, ground: Ground) -> bool:
    return rules.readings.river_bridges and ground.terrain == "water" and ground.road == "intact"


def bridge_fell(rules: Rules, before: Ground, after: Ground) -> bool:
    return is_river_bridge(rules, before) and after.road == "cut"


def falls_with_bridge(rules: Rules, unit: Unit) -> bool:
    return rules.types[unit.type].kind not in ("ogre", "weapon")


def swamp_reminder(hex_: Hex | None) -> str:
    return f"Treat {hex_ or 'that hex'} as swamp for movement and defence, now that its bridge is down"
