"""What the report says of harm to units and to the ground."""

from collections.abc import Iterable

from fizzle.core.views.report.battle import Battle
from fizzle.core.views.report.blocks import Block, items, section, table
from fizzle.core.views.report.harm import Casualty, Harm
from fizzle.core.wording import counted, spoken

_NO_SIDE = "No side"
_PARTS = {
    "main": ("main battery", "main batteries"),
    "secondary": ("secondary battery", "secondary batteries"),
    "ap": ("AP gun", "AP guns"),
    "missile": ("missile", "missiles"),
    "rack": ("missile rack", "missile racks"),
    "internal": ("internal missile", "internal missiles"),
    "arm": ("arm", "arms"),
    "treads": ("tread unit", "tread units"),
    "squads": ("squad", "squads"),
    "sp": ("SP", "SP"),
}


def losses(battle: Battle) -> list[Block]:
    if not battle.casualties:
        return []
    units = [*battle.game.units.values(), *battle.removed]
    sides = list(dict.fromkeys(unit.side for unit in units))
    rows: list[list[str | int]] = []
    details: list[Block] = []
    for side in sides:
        casualties = [each for each in battle.casualties if each.unit.side == side]
        rows.append(
            [
                "" if sides == [None] else side or _NO_SIDE,
                sum(unit.side == side for unit in units),
                sum(each.lost_to_missiles for each in casualties),
                sum(each.by_hand.destroyed for each in casualties),
                sum(each.is_damaged for each in casualties),
                sum(each.unit.state == "disabled" and each.unit not in battle.removed for each in casualties),
            ]
        )
        details += _details(casualties) if sides == [None] else section(3, side or _NO_SIDE, _details(casualties))
    columns = ["Side", "Units", "Destroyed by missiles", "Destroyed, entered by hand", "Damaged", "Still disabled"]
    return [*table(columns, rows), *details]


def _details(casualties: list[Casualty]) -> list[Block]:
    others = [each for each in casualties if not each.lost_to_missiles]
    damaged = [each for each in others if each.by_missiles.lost and not each.by_missiles.destroyed]
    disabled = [each for each in others if each.by_missiles.disabled and not each.by_missiles.destroyed]
    return items(
        ("Destroyed by missiles", _by_type(each for each in casualties if each.lost_to_missiles)),
        (
            "Destroyed by missiles, and put back by hand",
            _by_type(each for each in others if each.by_missiles.destroyed),
        ),
        ("Damaged by missiles", "; ".join(_account(each, Harm(lost=each.by_missiles.lost)) for each in damaged)),
        ("Disabled by missiles", _by_type(each for each in disabled if each.unit.state != "ready")),
        ("Disabled by missiles, and recovered", _by_type(each for each in disabled if each.unit.state == "ready")),
        ("Entered by hand", "; ".join(_account(each, each.by_hand) for each in casualties if each.by_hand)),
    )


def _by_type(casualties: Iterable[Casualty]) -> str:
    names: dict[str, list[str]] = {}
    for each in casualties:
        names.setdefault(each.kind, []).append(each.unit.name)
    return "; ".join(f"{', '.join(sorted(names[kind], key=_in_counting_order))} ({kind})" for kind in sorted(names))


def _in_counting_order(name: str) -> tuple[int, str]:
    return len(name), name


def _account(casualty: Casualty, harm: Harm) -> str:
    who = f"{casualty.unit.name} ({casualty.kind})"
    if harm.destroyed:
        return f"{who} was destroyed"
    lost = [_parts(part, harm.lost[part]) for part in _PARTS if harm.lost[part]]
    facts = [f"lost {', '.join(lost)}"] if lost else []
    if harm.disabled:
        facts.append("was disabled for a time" if casualty.unit.state == "ready" else "was disabled")
    return f"{who} {' and '.join(facts)}"


def _parts(part: str, count: int) -> str:
    one, several = _PARTS[part]
    return f"{count} {one if count == 1 else several}"


def ground(battle: Battle) -> list[Block]:
    game, scars = battle.game, sorted(battle.scars.items())
    craters: dict[str, list[str]] = {"crater": [], "small-crater": []}
    for hex_, now in sorted(game.hexes.items()):
        if now.is_cratered:
            craters[now.terrain].append(f"{hex_} ({', '.join(battle.blasts_in.get(hex_, ['entered by hand']))})")
    for missile, terrain in game.unplaced_craters:
        craters[terrain].append(f"{missile}'s (no hex given)")
    rubble = sum(was.terrain != now.terrain == "rubble" for _, (was, now) in scars)
    burnt = sum(now.damaged and not was.damaged for _, (was, now) in scars)
    cut = [(hex_, was.road_name) for hex_, (was, now) in scars if was.road != now.road == "cut"]
    return items(
        *((f"{spoken(terrain).capitalize()}s", ", ".join(found)) for terrain, found in craters.items()),
        ("Turned to rubble", counted(rubble, "hex") if rubble else ""),
        ("Town or forest damaged", counted(burnt, "hex") if burnt else ""),
        ("Bridges down", ", ".join(hex_.name for hex_, what in cut if what == "bridge")),
        ("Roads cut", ", ".join(hex_.name for hex_, what in cut if what == "road")),
    )
