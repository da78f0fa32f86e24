"""A detonation's damage, laid out for a referee who applies it by hand."""

from fizzle.core.model.pieces import Ground
from fizzle.core.model.tables import Rules, UnitType
from fizzle.core.model.warheads import Outcome
from fizzle.core.rules.blast.attacks import spillover
from fizzle.core.rules.formulas import blast_odds, blast_reach, distance_factor
from fizzle.core.views.columns import aligned


def damage_table(rules: Rules, outcome: Outcome) -> list[str]:
    if outcome == "second_stage":
        return spillover_table(rules)
    return blast_table(rules, outcome)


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
        "route": "Road",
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
        return "Underwater, or infantry in rubble or small crater: as town. Roads: as open."
    return f"Underwater +{cover.underwater}; infantry in rubble +{cover.infantry_in_rubble}. Roads: as open."
