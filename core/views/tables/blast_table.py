"""A detonation's damage, laid out for a referee who applies it by hand."""

from itertools import zip_longest

from fizzle.core.memo import remember_recent
from fizzle.core.model.events.common import DamageLeftToPlayers
from fizzle.core.model.events.flight import Declared, ShotRolled, ShotsOrdered, StageReached
from fizzle.core.model.pieces import EMPTY_CRAWLER, LOADED_CRAWLER, Ground
from fizzle.core.model.record import Record
from fizzle.core.model.tables import Rules, UnitType
from fizzle.core.model.warheads import ROAD, Detonation, Outcome
from fizzle.core.rules.blast.attacks import spillover
from fizzle.core.rules.formulas import blast_odds, blast_reach, distance_factor
from fizzle.core.rules.pending import pending
from fizzle.core.wording import aligned

_LABEL_WIDTH = 19
_VARIANTS = ("lgev", "gevpc", "mcp", "hovertruck", "crl")


def damage_table(rules: Rules, outcome: Outcome) -> list[str]:
    tables = _table_cache(rules)
    if outcome not in tables:
        if outcome == "second_stage":
            tables[outcome] = _spillover_table(rules)
        else:
            tables[outcome] = _blast_table(rules, outcome)
    return list(tables[outcome])


@remember_recent
def _table_cache(_rules: Rules) -> dict[Outcome, list[str]]:
    """Return the cache of damage tables for these rules. The table in view is drawn again at every key."""
    return {}


def spillover_rows(rules: Rules) -> list[list[str]]:
    grounds = [Ground("clear"), Ground("forest"), Ground("town")]
    defences = sorted({unit.defence for unit in rules.units.values() if unit.kind == "armour"})
    counters = [
        *((_defence_label(rules, defence), UnitType("", "armour", defence=defence), 1) for defence in defences),
        *((f"Infantry ×{squads}", rules.units["inf"], squads) for squads in (1, 2, 3)),
        ("Truck", rules.units["truck"], 1),
        ("Command post", rules.units["cp"], 1),
    ]
    rows = []
    for label, unit_type, squads in counters:
        odds = [spillover(rules, unit_type, squads, ground)[0] for ground in grounds]
        rows.append([label, *odds])
    return rows


def spillover_notes(rules: Rules) -> list[str]:
    return [
        f"Rough: forest, swamp, rubble, small crater. Marines underwater: ×{rules.second_stage.marines_underwater}.",
        "Ogres, trains, buildings and lasers are unharmed.",
    ]


def _spillover_table(rules: Rules) -> list[str]:
    rows = spillover_rows(rules)
    half = (len(rows) + 1) // 2
    header = ["Spillover", "open", "rough", "town"]
    side_by_side = [[*header, "", *header]]
    for left, right in zip_longest(rows[:half], rows[half:]):
        side_by_side.append([*left, "", *(right or [])])
    return [*aligned(side_by_side, gap=2), *spillover_notes(rules)]


def _defence_label(rules: Rules, defence: int) -> str:
    codes = [code for code, unit in rules.units.items() if unit.kind == "armour" and unit.defence == defence]
    return " ".join([f"Def {defence}:", *sorted(codes, key=lambda code: code in _VARIANTS)[:4]])


def row_names(rules: Rules) -> dict[str, str]:
    small = rules.sizes.small_building_up_to
    medium = rules.sizes.medium_building_up_to
    return {
        "infantry": "infantry",
        "terrain": "town or forest hex",
        ROAD: "road",
        "ogre": "Ogre",
        "small_building": f"≤{small} SP",
        "medium_building": f"{small + 1}–{medium} SP",
        "large_building": f">{medium} SP",
    }


def _row_labels(rules: Rules) -> tuple[dict[str, str], list[str]]:
    labels = row_names(rules)
    notes = []
    for row in rules.blast:
        codes = [
            code for code, unit in rules.units.items() if unit.row == row and unit.kind not in ("infantry", "building")
        ]
        label = labels.get(row, row)
        shown = []
        for code in codes:
            if code in _VARIANTS:
                continue
            if len(f"{label} {code}") > _LABEL_WIDTH:
                break
            label += f" {code}"
            shown.append(code)
        labels[row] = label
        if LOADED_CRAWLER in shown:  # An empty crawler goes without saying beside a loaded one.
            shown.append(EMPTY_CRAWLER)
        others = [code for code in codes if code not in shown]
        if others:
            notes.append(f"{label.split()[0]}: {' '.join(others)}.")
    return labels, notes


def _blast_table(rules: Rules, outcome: Outcome) -> list[str]:
    labels, notes = _row_labels(rules)
    shelters: dict[int, list[str]] = {0: ["open"]}
    for shelter in ("forest", "swamp", "town"):
        shelters.setdefault(getattr(rules.cover, shelter), []).append(shelter)
    groups = _rows_sharing_a_line(rules, outcome, list(shelters))
    lines = [["Own hex: all X"], ["True distance"]]
    for rows in groups:
        lines.append([", ".join(labels.get(row, row) for row in rows)])
    for cover in sorted(shelters):
        block = [odds_by_distance(rules, outcome, rows[0], cover) for rows in groups]
        for line, text in zip(lines, [", ".join(shelters[cover]), *_block_lines(block)], strict=True):
            line.append(f"│ {text}".rstrip())
    table = aligned(lines)
    for index, rows in enumerate(groups, 2):
        if rows == ["terrain"]:
            table[index] = "│".join([*table[index].split("│")[:2], " no cover, nor for a road"])
    return [*table, " ".join([*notes, _other_cover_note(rules)])]


def odds_by_distance(rules: Rules, outcome: Outcome, row: str, cover: int) -> list[str]:
    """Return the odds on one row of the blast table, from 1 hex away to the edge of the blast.

    `cover` is how many hexes the target's shelter adds to its distance. Terrain takes none, so with any its row is
    empty.
    """
    if cover and row == "terrain":
        return []
    factor = distance_factor(rules, outcome)
    distances = range(1, blast_reach(rules, outcome) + 1)
    return [blast_odds(rules, row, distance * factor + cover) for distance in distances]


def _rows_sharing_a_line(rules: Rules, outcome: Outcome, covers: list[int]) -> list[list[str]]:
    """Group the rows of the blast table that have the same odds, and drop those that this blast cannot harm.

    A row that is named for a defence strength, such as D2, always has a line to itself.
    """
    groups: dict[str, list[str]] = {}
    for row in rules.blast:
        if all(odds == "NE" for odds in odds_by_distance(rules, outcome, row, 0)):
            continue
        key = row
        if not row.startswith("D"):
            key = str([odds_by_distance(rules, outcome, row, cover) for cover in covers])
        groups.setdefault(key, []).append(row)
    return list(groups.values())


def _block_lines(block: list[list[str]]) -> list[str]:
    reach = 0
    for row in block:
        for distance, odds in enumerate(row, 1):
            if odds != "NE":
                reach = max(reach, distance)
    distances = [str(distance) for distance in range(1, reach + 1)]
    lines = []
    for row in [distances, *block]:
        lines.append("".join(f"{cell:<4}".replace("NE", "· ") for cell in row[:reach]))
    return lines


def _other_cover_note(rules: Rules) -> str:
    cover = rules.cover
    if cover.underwater == cover.infantry_in_rubble == cover.town:
        return "Underwater, inf in rubble: as town."
    return f"Underwater +{cover.underwater}; infantry in rubble +{cover.infantry_in_rubble}."


def table_in_use(record: Record) -> Detonation | None:
    """Return the detonation whose damage table should stay on the screen, if there is one.

    A table stays until a later missile is launched, shot at or detonated.
    """
    detonation = record.game.detonation
    if not detonation:
        return None
    waiting = pending(record.game)
    asks_about_fratricide = waiting is not None and waiting.kind == "fratricide"
    for step in reversed(record.steps):
        for event in reversed(step.events):
            if isinstance(event, DamageLeftToPlayers):
                return detonation
            is_launch = isinstance(event, Declared) and not asks_about_fratricide
            if is_launch or isinstance(event, ShotsOrdered | ShotRolled | StageReached):
                return None
    return None
