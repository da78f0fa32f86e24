"""What the report says of the missiles, and of those who shot at them."""

from collections import Counter

from fizzle.core.model.warheads import Missile, ShotResult
from fizzle.core.rules.flight.launching import describe_flight
from fizzle.core.views.chart import percent
from fizzle.core.views.report.battle import Battle, Sortie
from fizzle.core.views.report.blocks import Block, Paragraph, table
from fizzle.core.views.summary import fate, fate_and_place, fizzle_number_and_sum
from fizzle.core.wording import counted, listed

_BEST_SHOTS = 5


def overview(battle: Battle) -> list[Block]:
    rows: list[list[str | int]] = [
        [
            sortie.missile.name,
            sortie.turn if battle.game.turn > 1 else "",
            sortie.missile.side or "",
            _target(sortie),
            _fate(sortie),
            listed(f"{len(names)} {what}" for what, names in _toll(sortie).items()),
        ]
        for sortie in battle.sorties
    ]
    return table(["Missile", "Turn", "Side", "Target", "Fate", "Toll"], rows)


def _target(sortie: Sortie) -> str:
    """With no route, it was aimed at wherever it arrived."""
    return str(sortie.missile.target or (None if sortie.hit else sortie.missile.hex) or "")


def _fate(sortie: Sortie) -> str:
    missile = sortie.missile
    early = "hit, then " if sortie.hit and missile.outcome else ""
    where = f" at {missile.hex}" if missile.hex and (sortie.hit or missile.hex.name != _target(sortie)) else ""
    return f"{early}{fate(missile)}{where}"


def _toll(sortie: Sortie) -> dict[str, list[str]]:
    toll: dict[str, list[str]] = {"destroyed": [], "damaged": [], "disabled": []}
    for name, harm in sortie.toll.items():
        if harm.destroyed:
            toll["destroyed"].append(name)
        elif harm:
            toll["damaged" if harm.lost else "disabled"].append(name)
    return {what: names for what, names in toll.items() if names}


def story(sortie: Sortie) -> str:
    missile = sortie.missile
    sentences = [_launch(missile)]
    if sortie.shots:
        near = dict.fromkeys(each.shot.shooter for each in sortie.shots.values() if each.result == "near miss")
        close = [f"{listed(near)} came close"] if near else []
        hit = [f"{sortie.hit.shooter} hit it"] if sortie.hit else []
        sentences.append(f"It drew {counted(len(sortie.shots), 'shot')}: {', and '.join(close + hit) or 'no hit'}")
    if missile.outcome:
        sentences.append(f"Fizzle number {fizzle_number_and_sum(missile)}")
    sentences.append(fate_and_place(missile).capitalize())
    sentences += [f"{what.capitalize()}: {', '.join(names)}" for what, names in _toll(sortie).items()]
    return " ".join(f"{sentence}." for sentence in sentences)


def _launch(missile: Missile) -> str:
    owner = f" by {missile.side}" if missile.side else ""
    if missile.nuke:
        return f"Set off{owner}, {describe_flight(missile)}"
    if missile.route or missile.offboard:
        return f"Launched{owner} {describe_flight(missile)}"
    return f"Launched{owner}" + (f" to fly {counted(missile.length, 'hex')}" if missile.length else "")


def best_shots(battle: Battle) -> list[Block]:
    results: dict[str, Counter[ShotResult]] = {}
    for sortie in battle.sorties:
        for each in sortie.shots.values():
            name = each.shot.gun.unit if each.shot.gun else each.shot.shooter
            results.setdefault(name, Counter())[each.result] += 1
    if not results:
        return []
    every: Counter[ShotResult] = sum(results.values(), Counter())
    near = "1 near miss" if every["near miss"] == 1 else f"{every['near miss']:,} near misses"
    scorers = [(name, tally) for name, tally in results.items() if tally["hit"] or tally["near miss"]]
    scorers.sort(key=lambda scorer: (-scorer[1]["hit"], -scorer[1]["near miss"], scorer[1].total()))
    sides = {unit.name: unit.side or "" for unit in battle.game.units.values()}
    rows: list[list[str | int]] = [
        [name, sides.get(name, ""), tally.total(), tally["hit"], tally["near miss"]]
        for name, tally in scorers[:_BEST_SHOTS]
    ]
    more = f" These are the best {_BEST_SHOTS} of the {len(scorers)} that scored." if scorers[_BEST_SHOTS:] else ""
    return [
        Paragraph(f"{counted(every.total(), 'shot')} scored {counted(every['hit'], 'hit')} and {near}.{more}"),
        *table(["Shooter", "Side", "Shots", "Hits", "Near misses"], rows),
    ]


def against_the_odds(battle: Battle) -> list[Block]:
    opposed = [(sortie, sortie.chance) for sortie in battle.sorties if sortie.chance is not None and sortie.faced]
    if not opposed:
        return []
    arrived, expected = sum(not sortie.hit for sortie, _ in opposed), float(sum(chance for _, chance in opposed))
    rows: list[list[str | int]] = [
        [sortie.missile.name, sortie.faced, percent(chance), _luck(sortie)] for sortie, chance in opposed
    ]
    unopposed = [sortie.missile.name for sortie in battle.sorties if sortie.chance is not None and not sortie.faced]
    return [
        Paragraph(
            f"Of {counted(len(opposed), 'missile')} under fire, {arrived} arrived; on average {expected:.1f} would. "
            "A missile's chance counts every shot that was rolled or queued at it."
            + (f" Nobody shot at {listed(unopposed)}." if unopposed else "")
        ),
        *table(["Missile", "Shots lined up", "Chance to arrive", "Result"], rows),
    ]


def _luck(sortie: Sortie) -> str:
    return f"hit by shot {len(sortie.shots)}" if sortie.hit else "arrived"
