"""The rules in force, laid out for the help."""

import re

from fizzle.core.model.pieces import Ground
from fizzle.core.model.tables import OGRE_PARTS, Rules
from fizzle.core.rules.blast.detonation import OUTCOME_NAMES
from fizzle.core.rules.blast.markers import second_stage_summary
from fizzle.core.rules.board.movement import entry_cost
from fizzle.core.rules.formulas import fizzle_effect
from fizzle.core.views.blast_table import blast_table, spillover_table
from fizzle.core.views.columns import aligned
from fizzle.core.views.prompt import spans


def rule_tables(rules: Rules) -> dict[str, list[str]]:
    return {
        "Fizzles": _fizzles(rules),
        "Tracking bonus": _tracking(rules),
        "Types": type_table(rules),
        "Combat table": aligned(
            [["Odds", *"123456"], *([odds, *row.split()] for odds, row in rules.combat.items())], 2
        ),
        "Full blast": blast_table(rules, "full"),
        "Reduced explosion": blast_table(rules, "reduced"),
        "Second-stage failure": [second_stage_summary(rules), *spillover_table(rules)],
        "Rubble and craters": [
            f"{str(ground).capitalize()}. {entry_cost(rules, ground)}"
            for ground in (Ground("rubble"), Ground("small-crater"), Ground("crater"))
        ],
    }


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
    flown = ["Hexes flown", *(f"{start}+" for start in tracking.from_hexes), "off the board"]
    return aligned([flown, ["Bonus", *(f"+{bonus}" for bonus in (*tracking.bonus, tracking.offboard))]], 2)


def type_table(rules: Rules) -> list[str]:
    units = [["Type", "Unit", "Shots", "Needs", "Range", "Defence", "Blast row"]]
    for code, unit in rules.types.items():
        if unit.kind != "ogre":
            weapon = map(str, (unit.shots, unit.needs, unit.range)) if unit.shots else "···"
            defence = f"{unit.sp} SP" if unit.sp else "·" if unit.kind == "weapon" else str(unit.defence)
            units.append([code, unit.name, *weapon, defence, unit.row or "by SP"])
    ogres = [["Ogre", *OGRE_PARTS]]
    ogres += [[code, *(str(getattr(ogre, part)) for part in OGRE_PARTS)] for code, ogre in rules.ogres.items()]
    for figure in ("needs", "range"):
        weapons = (rules.weapons.get(part) for part in OGRE_PARTS)
        ogres.append([f"({figure})", *(str(getattr(weapon, figure)) if weapon else "·" for weapon in weapons)])
    return [*aligned(units, 2), "", *aligned(ogres, 2)]
