"""What a detonation leaves on the board: craters, and fallen river bridges (13.02)."""

from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Ground, Unit
from fizzle.core.model.tables import Rules
from fizzle.core.rules.formulas import combat_odds

OGRE_IN_THE_RIVER = "it loses four dice of treads, and each other part takes a 1-1 attack"


def marker(hex_: Hex | None, before: Ground, after: Ground) -> str:
    where = f" in {hex_}" if hex_ else ""
    if after.terrain == "water":
        return f"No crater{where}: it went off in water."
    if before.terrain == "crater":
        return f"The crater{where} stays as it is."
    if before.terrain == "small-crater":
        return f"Replace the small crater{where} with a crater."
    if after.terrain == "crater":
        return f"Place a crater{where}. Nothing may enter it."
    return f"Place a small crater{where}."


def second_stage_summary(rules: Rules) -> str:
    figures = rules.second_stage
    odds = combat_odds(figures.strength, figures.hex_defence)
    if rules.readings.river_bridges:
        odds += f" (a river bridge {combat_odds(figures.strength, figures.bridge_defence)}, and only X drops it)"
    return (
        f"Only its own hex is attacked. Units take spillover at strength {figures.spillover}: an X counts as a D, "
        f"and a D does nothing. A town, forest or road is attacked at {odds}. There is no crater and no fratricide."
    )


def is_river_bridge(rules: Rules, ground: Ground) -> bool:
    return rules.readings.river_bridges and ground.terrain == "water" and ground.road == "intact"


def bridge_fell(rules: Rules, before: Ground, after: Ground) -> bool:
    return is_river_bridge(rules, before) and after.road == "cut"


def falls_with_bridge(rules: Rules, unit: Unit) -> bool:
    return rules.types[unit.type].kind not in ("ogre", "weapon")


def swamp_reminder(hex_: Hex | None) -> str:
    return f"Treat {hex_ or 'that hex'} as swamp for movement and defence, now that its bridge is down"
