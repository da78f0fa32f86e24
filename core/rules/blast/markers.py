"""The messages that say what a detonation leaves on the board."""

from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Ground
from fizzle.core.model.tables import Rules
from fizzle.core.rules.formulas import combat_odds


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
