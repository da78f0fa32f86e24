"""A detonation's damage, laid out for a referee who applies it by hand."""

from fizzle.core.memo import remember_recent
from fizzle.core.model.events import DamageLeftToPlayers
from fizzle.core.model.flight_events import Declared, ShotRolled, ShotsOrdered, StageReached
from fizzle.core.model.pieces import EMPTY_CRAWLER, LOADED_CRAWLER, Ground
from fizzle.core.model.record import Record
from fizzle.core.model.tables import Rules, UnitType
from fizzle.core.model.warheads import ROAD, Detonation, Outcome
from fizzle.core.rules.blast.attacks import spillover
from fizzle.core.rules.formulas import blast_odds, blast_reach, distance_factor
from fizzle.core.rules.pending import pending
from fizzle.core.views.columns import aligned

_LABEL_WIDTH = 19
_VARIANTS = ("lgev", "gevpc", "mcp", "hovertruck", "crl")


def damage_table(rules: Rules, outcome: Outcome) -> list[str]:
    tables = _laid_out(rules)
    if outcome not in tables:
        tables[outcome] = _spillover_table(rules) if outcome == "second_stage" else _blast_table(rules, outcome)
    return list(tables[outcome])


@remember_recent
def _laid_out(_rules: Rules) -> dict[Outcome, list[str]]:
    """Kept, because the table in view is drawn again at every key."""
    return {}


def _spillover_table(rules: Rules) -> list[str]:
    grounds = [Ground("clear"), Ground("forest"), Ground("town")]
    defences = sorted({unit.defence for unit in rules.units.values() if unit.kind == "armour"})
    counters = [
        *((_of_defence(rules, defence), UnitType("", "armour", defence=defence), 1) for defence in defences),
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


def _of_defence(rules: Rules, defence: int) -> str:
    codes = [code for code, unit in rules.units.items() if unit.kind == "armour" and unit.defence == defence]
    return " ".join([f"Def {defence}:", *sorted(codes, key=lambda code: code in _VARIANTS)[:4]])


def _row_labels(rules: Rules) -> tuple[dict[str, str], list[str]]:
    """The types that read each row, and a note of those for which a label has no room."""
    small, medium = rules.sizes.small_building_up_to, rules.sizes.medium_building_up_to
    labels = {
        "infantry": "infantry",
        "terrain": "town or forest hex",
        ROAD: "road",
        "ogre": "Ogre",
        "small_building": f"≤{small} SP",
        "medium_building": f"{small + 1}–{medium} SP",
        "large_building": f">{medium} SP",
    }
    notes = []
    for row in rules.blast:
        codes = [
            code for code, unit in rules.units.items() if unit.row == row and unit.kind not in ("infantry", "building")
        ]
        first = [code for code in codes if code not in _VARIANTS]
        shown = [
            code
            for at, code in enumerate(first, 1)
            if len(" ".join([labels.get(row, row), *first[:at]])) <= _LABEL_WIDTH
        ]
        labels[row] = " ".join([labels.get(row, row), *shown])
        # An empty crawler goes without saying beside a loaded one.
        if others := [
            code for code in codes if code not in shown and not (code == EMPTY_CRAWLER and LOADED_CRAWLER in shown)
        ]:
            notes.append(f"Also {labels[row].split()[0]}: {' '.join(others)}.")
    return labels, notes


def _blast_table(rules: Rules, outcome: Outcome) -> list[str]:
    """Odds by true distance, with a block of columns for each amount of cover."""
    factor, (labels, notes) = distance_factor(rules, outcome), _row_labels(rules)
    shelters: dict[int, list[str]] = {0: ["open"]}
    for shelter in ("forest", "swamp", "town"):
        shelters.setdefault(getattr(rules.cover, shelter), []).append(shelter)

    distances = range(1, blast_reach(rules, outcome) + 1)

    def cells(row: str, cover: int) -> list[str]:
        return [] if cover and row == "terrain" else [blast_odds(rules, row, at * factor + cover) for at in distances]

    alike: dict[str, list[str]] = {}
    for row in rules.blast:
        if set(cells(row, 0)) - {"NE"}:
            is_named = row.startswith("D")
            alike.setdefault(row if is_named else str([cells(row, cover) for cover in shelters]), []).append(row)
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
    table = aligned(lines)
    for index, rows in enumerate(alike.values(), 2):
        if rows == ["terrain"]:
            table[index] = "│".join([*table[index].split("│")[:2], " no cover, nor for a road"])
    return [*table, " ".join([*notes, _other_cover(rules)])]


def _other_cover(rules: Rules) -> str:
    cover = rules.cover
    if cover.underwater == cover.infantry_in_rubble == cover.town:
        return "Underwater, infantry in rubble: as town."
    return f"Underwater +{cover.underwater}; infantry in rubble +{cover.infantry_in_rubble}."


def table_in_use(record: Record) -> Detonation | None:
    """The detonation whose table the referee may still be reading: no later missile has been launched or shot at."""
    detonation, waiting = record.game.detonation, pending(record.game)
    for event in (event for step in reversed(record.steps) for event in reversed(step.events)) if detonation else ():
        if isinstance(event, DamageLeftToPlayers):
            return detonation
        is_launch = isinstance(event, Declared) and not (waiting and waiting.kind == "fratricide")
        if is_launch or isinstance(event, ShotsOrdered | ShotRolled | StageReached):
            break
    return None
