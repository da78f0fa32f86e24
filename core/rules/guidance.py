"""Rules put into words and tables for a referee who applies them by hand."""

from collections.abc import Sequence

from fizzle.core.model.board import Hex
from fizzle.core.model.pieces import Ground
from fizzle.core.model.tables import Rules, UnitType
from fizzle.core.model.warheads import Detonation, Outcome
from fizzle.core.rules.attacks import spillover
from fizzle.core.rules.tables import blast_odds, blast_reach, combat_odds, distance_factor


def marker(rules: Rules, hex_: Hex | None, before: Ground, after: Ground) -> str:
    where = f" in {hex_}" if hex_ else ""
    if after.terrain == "water":
        return f"No crater{where}: it went off in water."
    if before.terrain == "crater":
        return f"The crater{where} stays as it is."
    if before.terrain == "small-crater":
        return f"Replace the small crater{where} with a crater. {entry_cost(rules, after)}"
    return f"Place a {'crater' if after.terrain == 'crater' else 'small crater'}{where}. {entry_cost(rules, after)}"


def entry_cost(rules: Rules, ground: Ground) -> str:
    if ground.terrain == "crater":
        return "Nothing may enter it."
    if not ground.is_rubble:
        return "Movement cost: as in the rulebook."
    costs, small = rules.movement, ground.terrain == "small-crater"
    extra = costs.small_crater_extra * small
    heavy = "" if costs.heavy == costs.light else f" (heavy {costs.heavy + extra})"
    return (
        f"To enter: infantry, Ogre, shvy {costs.infantry_and_ogres + extra} MP; "
        f"GEV, tracked {costs.light + extra} MP{heavy} and stop, 1–{costs.mishap_up_to} disables (heavy: sticks); "
        f"no wheels.{' Minimum move applies.' * small}"
    )


def second_stage_summary(rules: Rules) -> str:
    figures = rules.second_stage
    odds = combat_odds(figures.strength, figures.hex_defence)
    return (
        f"Units in the hex take spillover at strength {figures.spillover} (X reads as D, D as NE). Then a town, "
        f"forest or route there takes strength {figures.strength}, at {odds}. No crater, no fratricide."
    )


def damage_table(rules: Rules, detonation: Detonation) -> list[str]:
    if detonation.outcome == "second_stage":
        return spillover_table(rules)
    return blast_table(rules, detonation.outcome)


def spillover_table(rules: Rules) -> list[str]:
    grounds = [Ground("clear"), Ground("forest"), Ground("town")]
    counters = [
        *((f"Defence {defence}", UnitType("", "armour", defence=defence), 1) for defence in (1, 2, 3, 5)),
        *((f"Infantry ×{squads}", rules.units["inf"], squads) for squads in (1, 2, 3)),
        ("Truck", rules.units["truck"], 1),
        ("Command post", rules.units["cp"], 1),
    ]
    rows = [
        [label, *(spillover(rules, each, squads, ground)[0] for ground in grounds)] for label, each, squads in counters
    ]
    half = (len(rows) + 1) // 2
    header = ["Spillover", "open", "rough", "town"]
    side_by_side = [[*header, "", *header]] + [
        left + (["", *rows[half + index]] if half + index < len(rows) else []) for index, left in enumerate(rows[:half])
    ]
    return [
        *aligned(side_by_side, gap=2),
        f"Rough: forest, swamp, rubble, small crater. Marines underwater: ×{rules.second_stage.marines_underwater}.",
        "Ogres, trains, buildings and lasers are unharmed.",
    ]


def _row_labels(rules: Rules) -> dict[str, str]:
    small, medium = rules.sizes.small_building_up_to, rules.sizes.medium_building_up_to
    return {
        "D0": "D0, GEV",
        "D3": "D3+",
        "infantry": "Infantry",
        "terrain": "Town/forest hex",
        "route": "Route",
        "ogre": "Ogre",
        "small_building": f"≤{small} SP",
        "medium_building": f"{small + 1}–{medium} SP",
        "large_building": f">{medium} SP",
    }


def blast_table(rules: Rules, outcome: Outcome) -> list[str]:
    """Odds by true distance, with a block of columns for each amount of cover."""
    factor, labels = distance_factor(rules, outcome), _row_labels(rules)
    shelters: dict[int, list[str]] = {0: ["open"]}
    for shelter in ("forest", "swamp", "town"):
        shelters.setdefault(getattr(rules.cover, shelter), []).append(shelter)

    distances = range(1, blast_reach(rules, outcome) + 1)

    def cells(row: str, cover: int) -> list[str]:
        return [] if cover and row == "terrain" else [blast_odds(rules, row, at * factor + cover) for at in distances]

    alike: dict[str, list[str]] = {}
    for row in rules.blast:
        if set(cells(row, 0)) - {"NE"}:
            alike.setdefault(str([cells(row, cover) for cover in shelters]), []).append(row)
    lines = [["Own hex: all X"], ["True distance"]]
    lines += [[", ".join(labels.get(row, row) for row in rows)] for rows in alike.values()]
    for cover in sorted(shelters):
        block = [cells(rows[0], cover) for rows in alike.values()]
        reach = max((at for row in block for at, odds in enumerate(row, 1) if odds != "NE"), default=0)
        texts = [
            "".join(f"{cell:<4}".replace("NE", "· ") for cell in row[:reach])
            for row in [[str(at) for at in range(1, reach + 1)], *block]
        ]
        for line, text in zip(lines, [", ".join(shelters[cover]), *texts], strict=True):
            line.append(f"│ {text}".rstrip())
    return [*aligned(lines), _other_cover(rules)]


def _other_cover(rules: Rules) -> str:
    cover = rules.cover
    if cover.underwater == cover.infantry_in_rubble == cover.town:
        return "Underwater, or infantry in rubble or small crater: as town. Routes: as open."
    return f"Underwater +{cover.underwater}; infantry in rubble +{cover.infantry_in_rubble}. Routes: as open."


def aligned(rows: Sequence[Sequence[str]], gap: int = 1) -> list[str]:
    widths = [max(len(row[column]) for row in rows if column < len(row)) for column in range(max(map(len, rows)))]
    return ["".join(cell.ljust(width + gap) for cell, width in zip(row, widths, strict=False)).rstrip() for row in rows]
