"""The rules in force, laid out for the help."""

import re

from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import Terrain
from fizzle.core.model.tables import Rules
from fizzle.core.rules.blast.detonation import OUTCOME_NAMES
from fizzle.core.rules.blast.markers import second_stage_summary
from fizzle.core.rules.board.movement import MOVERS, Cost, costs
from fizzle.core.rules.formulas import fizzle_effect
from fizzle.core.views.blast_table import damage_table
from fizzle.core.views.columns import aligned
from fizzle.core.views.ranges import spans


def rule_tables(rules: Rules) -> dict[str, list[str]]:
    return {
        "Fizzles": _fizzles(rules),
        "Tracking bonus": _tracking(rules),
        "Types": type_table(rules),
        "Combat table": aligned(
            [["Odds", *"123456"], *([odds, *row.split()] for odds, row in rules.combat.items())], 2
        ),
        "Full blast": damage_table(rules, "full"),
        "Reduced explosion": damage_table(rules, "reduced"),
        "Second-stage failure": [second_stage_summary(rules), *damage_table(rules, "second_stage")],
        "Entering a hex": _movement(rules),
    }


def _movement(rules: Rules) -> list[str]:
    terrains: tuple[Terrain, ...] = ("clear", "forest", "town", "swamp", "water", "rubble", "small-crater")
    rows = [[mover, *(_cost_cell(costs(rules, terrain)[mover]) for terrain in terrains)] for mover in MOVERS]
    return [
        *aligned([["MP", *terrains], *rows], 2),
        f"s: stop. d: stop, and 1–{rules.movement.mishap_up_to} disables. k: the same, but it sticks. ·: barred.",
        "Light tracked: lt, msl, mcp. Heavy tracked: hvy, mhwz, crawlers.",
        "Marines pay 1 in water. A road cancels the terrain. Nothing enters a crater.",
        "The minimum move applies to a small crater.",
    ]


def _cost_cell(cost: Cost | None) -> str:
    if cost is None:
        return "·"
    if cost.mishap:
        return f"{cost.points}{'d' if cost.mishap == 'disables' else 'k'}"
    return f"{cost.points}s" if cost.stops else str(cost.points)


def _fizzles(rules: Rules) -> list[str]:
    fizzle = rules.fizzle
    effects = spans({total: OUTCOME_NAMES[fizzle_effect(rules, total)] for total in range(13)})
    return [
        f"The fizzle number starts at {fizzle.start}. A shot that is short by 1 adds {fizzle.near_miss}.",
        f"A hit adds {fizzle.hit}; then 1d6 of {fizzle.early_from} detonates it there, and less shoots it down.",
        "On detonation, 3d6 at or under the number is a fizzle; above is a full blast.",
        f"The effect is 2d6 less the number ÷ {fizzle.modifier_step}, rounded down:",
        *aligned([["", re.sub("^0–", "up to ", totals), name] for totals, name in effects], 2),
        f"Fratricide reaches {rules.fratricide.reduced} hexes if reduced, and {rules.fratricide.full} if full.",
    ]


def _tracking(rules: Rules) -> list[str]:
    tracking = rules.tracking
    measure = "Hexes from the launch hex" if rules.readings.bonus_by_distance else "Hexes along the route"
    hexes = [measure, *(f"{start}+" for start in tracking.from_hexes), "off the board"]
    return aligned([hexes, ["Bonus", *(f"+{bonus}" for bonus in (*tracking.bonus, tracking.offboard))]], 2)


def type_table(rules: Rules) -> list[str]:
    units = [["Type", "Unit", "Shots", "Needs", "Range", "Defence", "Blast row"]]
    for code, unit in rules.types.items():
        if unit.kind != "ogre":
            weapon = map(str, (unit.shots, unit.needs, unit.range)) if unit.shots else "···"
            defence = f"{unit.sp} SP" if unit.sp else "·" if unit.kind == "weapon" else str(unit.defence)
            units.append([code, unit.name, *weapon, defence, unit.row or "by SP"])
    ogres = [["Ogre", *Part]]
    ogres += [[code, *(str(getattr(ogre, part)) for part in Part)] for code, ogre in rules.ogres.items()]
    for figure in ("needs", "range"):
        weapons = (rules.weapons.get(part) for part in Part)
        ogres.append([f"({figure})", *(str(getattr(weapon, figure)) if weapon else "·" for weapon in weapons)])
    return [*aligned(units, 2), "", *aligned(ogres, 2)]
