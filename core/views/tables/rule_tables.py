"""The rules in force, laid out for the help."""

import re
from textwrap import wrap

from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import Terrain
from fizzle.core.model.tables import Rules
from fizzle.core.rules.blast.detonation import OUTCOME_NAMES
from fizzle.core.rules.blast.markers import second_stage_summary
from fizzle.core.rules.board.movement import MOVERS, Cost, costs
from fizzle.core.rules.formulas import fizzle_effect
from fizzle.core.views.tables.blast_table import damage_table
from fizzle.core.wording import aligned, spans


def rule_tables(rules: Rules) -> dict[str, list[str]]:
    return {
        "Fizzles": _fizzle_rules(rules),
        "Tracking bonus": aligned(tracking_rows(rules), 2),
        "Types": type_table(rules),
        "Combat table": aligned(combat_rows(rules), 2),
        "Full blast": damage_table(rules, "full"),
        "Reduced explosion": damage_table(rules, "reduced"),
        "Second-stage failure": [second_stage_summary(rules), *damage_table(rules, "second_stage")],
        "Moves": _move_table(rules),
        "Entering a hex": _movement_table(rules),
        "Points": _points_table(rules),
    }


def _points_table(rules: Rules) -> list[str]:
    types: dict[int, list[str]] = {}
    for code, unit in rules.types.items():
        if unit.kind != "weapon":
            types.setdefault(unit.points, []).append(code)
    rows = [["Points", "Types"]]
    for points, codes in sorted(types.items()):
        figure = str(points)
        for line in wrap(" ".join(codes), 64):
            rows.append([figure, line])
            figure = ""
    parts = [["Ogre part", *Part], ["Points each", *(str(getattr(rules.points, part)) for part in Part)]]
    return [
        *aligned(rows, 2),
        *aligned(parts, 2),
        f"Infantry's points are for each squad. A town hex is worth {rules.points.town}.",
    ]


def _move_table(rules: Rules) -> list[str]:
    types: dict[tuple[int, int], list[str]] = {}
    for code, unit in rules.units.items():
        moves = (0, 0) if unit.kind == "building" else (unit.move, unit.second_move)
        types.setdefault(moves, []).append(code)
    for code, ogre in rules.ogres.items():
        types.setdefault((ogre.move, 0), []).append(code)
    rows = [["Hexes", "Types"]]
    for (move, second), codes in sorted(types.items()):
        hexes = f"{move}, then {second}" if second else str(move)
        for line in wrap(" ".join(codes), 64):
            rows.append([hexes, line])
            hexes = ""
    return aligned(rows, 2)


def combat_rows(rules: Rules) -> list[list[str]]:
    rows = [[odds, *results.split()] for odds, results in rules.combat.items()]
    return [["Odds", *"123456"], *rows]


def _movement_table(rules: Rules) -> list[str]:
    terrains: tuple[Terrain, ...] = ("clear", "forest", "town", "swamp", "water", "rubble", "small-crater")
    rows = []
    for mover in MOVERS:
        cells = [_cost_cell(costs(rules, terrain)[mover]) for terrain in terrains]
        rows.append([mover, *cells])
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
    if cost.mishap == "disabled":
        return f"{cost.points}d"
    if cost.mishap:
        return f"{cost.points}k"
    if cost.stops:
        return f"{cost.points}s"
    return str(cost.points)


def _fizzle_rules(rules: Rules) -> list[str]:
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


def tracking_rows(rules: Rules) -> list[list[str]]:
    tracking = rules.tracking
    measure = "Hexes along the route"
    if rules.readings.bonus_by_distance:
        measure = "Hexes from the launch hex"
    hexes = [measure, *(f"{start}+" for start in tracking.from_hexes), "off the board"]
    return [hexes, ["Bonus", *(f"+{bonus}" for bonus in (*tracking.bonus, tracking.offboard))]]


def type_table(rules: Rules) -> list[str]:
    return [*_unit_table(rules), "", *_ogre_table(rules)]


def _unit_table(rules: Rules) -> list[str]:
    rows = [["Type", "Unit", "Shots", "Needs", "Range", "Defence", "Blast row"]]
    for code, unit in rules.types.items():
        if unit.kind == "ogre":
            continue
        weapon = ["·", "·", "·"]
        if unit.shots:
            weapon = [str(unit.shots), str(unit.needs), str(unit.range)]
        defence = str(unit.defence)
        if unit.sp:
            defence = f"{unit.sp} SP"
        elif unit.kind == "weapon":
            defence = "·"
        rows.append([code, unit.name, *weapon, defence, unit.row or "by SP"])
    return aligned(rows, 2)


def _ogre_table(rules: Rules) -> list[str]:
    rows = [["Ogre", *Part]]
    for code, ogre in rules.ogres.items():
        rows.append([code, *(str(getattr(ogre, part)) for part in Part)])
    needs = ["(needs)"]
    ranges = ["(range)"]
    for part in Part:
        weapon = rules.weapons.get(part)
        if weapon:
            needs.append(str(weapon.needs))
            ranges.append(str(weapon.range))
        else:
            needs.append("·")
            ranges.append("·")
    return aligned([*rows, needs, ranges], 2)
