"""What the report says of harm to units and to the ground."""

from collections.abc import Iterable, Mapping

from fizzle.core.model.tolls import Scar
from fizzle.core.rules.naming import PART_NAMES, count_of_type
from fizzle.core.rules.score import score_of, sides_in_play
from fizzle.core.views.report.battle import Battle, Victim, Wounds
from fizzle.core.views.report.blocks import Block, Paragraph, items, section, table
from fizzle.core.views.score import ONLY_DETONATIONS, doubts
from fizzle.core.wording import counted, spoken

_NO_SIDE = "No side"


def losses(battle: Battle) -> list[Block]:
    """Return a table of each side's losses, followed by lists that name the units."""
    if not battle.casualties:
        return []
    removed = battle.removed
    units = [*battle.game.units.values(), *removed]
    sides = list(dict.fromkeys(unit.side for unit in units))
    rows: list[list[str | int]] = []
    details: list[Block] = []
    for side in sides:
        casualties = [each for each in battle.casualties if each.unit.side == side]
        if sides == [None]:
            label = ""
            details += _casualty_list(casualties)
        else:
            label = side or _NO_SIDE
            details += section(3, label, _casualty_list(casualties))
        rows.append(
            [
                label,
                sum(unit.side == side for unit in units),
                sum(each.lost_to_missiles for each in casualties),
                sum(each.by_hand.destroyed for each in casualties),
                sum(each.is_damaged for each in casualties),
                sum(each.unit.state == "disabled" and each.unit not in removed for each in casualties),
            ]
        )
    columns = ["Side", "Units", "Destroyed by missiles", "Destroyed, entered by hand", "Damaged", "Still disabled"]
    return [*table(columns, rows), *details]


def points(battle: Battle) -> list[Block]:
    """Return a table of the points that each side has lost or gained, and a paragraph on what the score leaves out.

    There are no blocks if nothing was scored.
    """
    game = battle.game
    score = score_of(game, battle.missiles)
    if score.is_blank:
        return []
    rows: list[list[str | int]] = []
    for side in (*sides_in_play(game), None):
        lost, own, towns = score.lost[side], score.own[side], score.towns[side]
        if side or lost or towns:
            rows.append([side or _NO_SIDE, str(lost), own, towns])
    columns = ["Side", "Points lost", "Of those, to its own detonations", "Points gained for towns"]
    return [*table(columns, rows), Paragraph(" ".join([ONLY_DETONATIONS, *doubts(game)]))]


def _casualty_list(casualties: list[Victim]) -> list[Block]:
    others = [each for each in casualties if not each.lost_to_missiles]
    damaged = [each for each in others if each.by_missiles.lost and not each.by_missiles.destroyed]
    disabled = [each for each in others if each.by_missiles.disabled and not each.by_missiles.destroyed]
    return items(
        ("Destroyed by missiles", _names_by_type(each for each in casualties if each.lost_to_missiles)),
        (
            "Destroyed by missiles, and put back by hand",
            _names_by_type(each for each in others if each.by_missiles.destroyed),
        ),
        (
            "Damaged by missiles",
            "; ".join(_describe_harm(each, Wounds(lost=each.by_missiles.lost)) for each in damaged),
        ),
        ("Disabled by missiles", _names_by_type(each for each in disabled if each.unit.state != "ready")),
        (
            "Disabled by missiles, and recovered",
            _names_by_type(each for each in disabled if each.unit.state == "ready"),
        ),
        ("Entered by hand", "; ".join(_describe_harm(each, each.by_hand) for each in casualties if each.by_hand)),
    )


def _names_by_type(casualties: Iterable[Victim]) -> str:
    """Count some casualties by type and name them, such as "2 GEVs (gev1, gev2); 1 Heavy Tank (hvy1)"."""
    by_type: dict[str, list[Victim]] = {}
    for each in casualties:
        by_type.setdefault(each.kind.name, []).append(each)
    phrases = []
    for _, alike in sorted(by_type.items()):
        number = sum(each.headcount for each in alike)
        names = sorted((each.unit.name for each in alike), key=_in_counting_order)
        phrases.append(f"{count_of_type(alike[0].kind, number)} ({', '.join(names)})")
    return "; ".join(phrases)


def _in_counting_order(name: str) -> tuple[int, str]:
    return len(name), name


def parts_lost(lost: Mapping[str, int]) -> str:
    return "lost " + ", ".join(counted(lost[part], name) for part, name in PART_NAMES.items() if part in lost)


def _describe_harm(casualty: Victim, harm: Wounds) -> str:
    who = f"{casualty.unit.name} ({casualty.kind.name})"
    if harm.destroyed:
        return f"{who} was destroyed"
    facts = [parts_lost(harm.lost)] if harm.lost else []
    if harm.disabled and casualty.unit.state == "ready":
        facts.append("was disabled for a time")
    elif harm.disabled:
        facts.append("was disabled")
    return f"{who} {' and '.join(facts)}"


def ground(battle: Battle) -> list[Block]:
    game = battle.game
    craters: dict[str, list[str]] = {"crater": [], "small-crater": []}
    for hex_, now in sorted(game.hexes.items()):
        if now.is_cratered and (hex_ in battle.blasts_in or not battle.only_turn):
            craters[now.terrain].append(f"{hex_} ({', '.join(battle.blasts_in.get(hex_, ['entered by hand']))})")
    for missile, terrain in game.unplaced_craters:
        if any(each.name == missile for each in battle.missiles):
            craters[terrain].append(f"{missile}'s (no hex given)")
    scars = [(sortie.missile.name, scar) for sortie in battle.sorties for scar in sortie.harm.scars]
    rubble = sum(scar.after.terrain == "rubble" != scar.before.terrain for _, scar in scars)
    last = {
        scar.hex or index: scar for index, (_, scar) in enumerate(scars) if scar.after.damaged != scar.before.damaged
    }
    burnt = sum(scar.after.damaged for scar in last.values())
    towns = sum(sortie.harm.towns for sortie in battle.sorties)
    return items(
        *((f"{spoken(terrain).capitalize()}s", ", ".join(found)) for terrain, found in craters.items()),
        ("Turned to rubble", counted(rubble, "hex") if rubble else ""),
        ("Town destroyed", counted(towns, "hex") if towns else ""),
        ("Town or forest damaged", counted(burnt, "hex") if burnt else ""),
        ("Bridges down", _cuts(scars, "bridge")),
        ("Roads cut", _cuts(scars, "road")),
    )


def _cuts(scars: list[tuple[str, Scar]], what: str) -> str:
    cut = [
        (name, each) for name, each in scars if each.after.road != each.before.road and each.before.road_name == what
    ]
    hexes = [hex_.name for hex_ in sorted(each.hex for _, each in cut if each.hex)]
    return ", ".join(hexes + [f"one at {each.distance} from {name}" for name, each in cut if not each.hex])
