"""What the report says of the missiles, and of those who shot at them."""

from collections import Counter

from fizzle.core.model.warheads import Missile, ShotResult
from fizzle.core.rules.flight.launching import describe_flight
from fizzle.core.rules.naming import counts_by_type
from fizzle.core.rules.score import points_taken, score_of
from fizzle.core.views.advice.chart import percent
from fizzle.core.views.report.battle import Battle, Sortie
from fizzle.core.views.report.blocks import Block, Paragraph, table
from fizzle.core.views.report.losses import parts_lost
from fizzle.core.views.summary import fate, fate_and_hex, fizzle_number_and_sum
from fizzle.core.wording import counted, listed, with_capital

_BEST_SHOTS = 5
_FATES = {"destroyed": "Remove", "damaged": "Mark off", "disabled": "Flip to disabled"}


def overview(battle: Battle) -> list[Block]:
    rows: list[list[str | int]] = []
    for sortie in battle.sorties:
        missile = sortie.missile
        turn: str | int = sortie.turn if battle.game.turn > 1 else ""
        known = battle.game.turn_at(sortie.turn)
        if known:
            turn = known.round if known.side == missile.side else f"{known.round}, {known.side}"
        counts = {what: len(sortie.harm.needing(job)) for what, job in _FATES.items()}
        toll = listed(f"{count} {what}" for what, count in counts.items() if count)
        rows.append([missile.name, turn, missile.side or "", _target_name(sortie), _fate_cell(sortie), toll])
    return table(["Missile", "Turn", "Side", "Target", "Fate", "Toll"], rows)


def _target_name(sortie: Sortie) -> str:
    """Name the hex that a missile was aimed at, if known. One with no target was aimed at wherever it arrived."""
    missile = sortie.missile
    if missile.target:
        return missile.target.name
    if missile.hex and not sortie.hit:
        return missile.hex.name
    return ""


def _fate_cell(sortie: Sortie) -> str:
    missile = sortie.missile
    text = fate(missile)
    if sortie.hit and missile.outcome:
        text = f"hit, then {text}"
    if missile.hex and (sortie.hit or missile.hex.name != _target_name(sortie)):
        text += f" at {missile.hex}"
    return text


def story(battle: Battle, sortie: Sortie) -> str:
    missile = sortie.missile
    sentences = [_describe_launch(missile)]
    if sortie.shots:
        sentences.append(_describe_shots(sortie))
    if missile.outcome:
        sentences.append(f"Fizzle number {fizzle_number_and_sum(missile)}")
    sentences.append(with_capital(fate_and_hex(missile)))
    for what, job in _FATES.items():
        harmed = sortie.harm.needing(job)
        if harmed and job == "Mark off":
            sentences.append("Damaged: " + "; ".join(f"{each.after.name} {parts_lost(each.lost)}" for each in harmed))
        elif harmed:
            sentences.append(f"{what.capitalize()}: {counts_by_type(battle.game, (each.before for each in harmed))}")
    if sortie.harm.towns:
        sentences.append(f"Town destroyed: {counted(sortie.harm.towns, 'hex')}")
    score = score_of(battle.game, [missile])
    if not score.is_blank:
        sentences.append(f"Points: {points_taken(score)}")
    return " ".join(f"{sentence}." for sentence in sentences)


def _describe_shots(sortie: Sortie) -> str:
    near = dict.fromkeys(each.shot.shooter for each in sortie.shots.values() if each.result == "near miss")
    results = []
    if near:
        results.append(f"{listed(near)} came close")
    if sortie.hit:
        results.append(f"{sortie.hit.shooter} hit it")
    return f"It drew {counted(len(sortie.shots), 'shot')}: {', and '.join(results) or 'no hit'}"


def _describe_launch(missile: Missile) -> str:
    owner = f" by {missile.side}" if missile.side else ""
    if missile.nuke:
        return f"Set off{owner}, {describe_flight(missile)}"
    if missile.route or missile.offboard:
        return f"Launched{owner} {describe_flight(missile)}"
    if missile.length:
        return f"Launched{owner} to fly {counted(missile.length, 'hex')}"
    return f"Launched{owner}"


def best_shots(battle: Battle) -> list[Block]:
    results: dict[str, Counter[ShotResult]] = {}
    for sortie in battle.sorties:
        for each in sortie.shots.values():
            name = each.shot.gun.unit if each.shot.gun else each.shot.shooter
            results.setdefault(name, Counter())[each.result] += 1
    if not results:
        return []
    every: Counter[ShotResult] = sum(results.values(), Counter())
    near = counted(every["near miss"], "near miss")
    scorers = [(name, tally) for name, tally in results.items() if tally["hit"] or tally["near miss"]]
    scorers.sort(key=lambda scorer: (-scorer[1]["hit"], -scorer[1]["near miss"], scorer[1].total()))
    sides = {unit.name: unit.side or "" for unit in battle.game.units.values()}
    rows: list[list[str | int]] = [
        [name, sides.get(name, ""), tally.total(), tally["hit"], tally["near miss"]]
        for name, tally in scorers[:_BEST_SHOTS]
    ]
    text = f"{counted(every.total(), 'shot')} scored {counted(every['hit'], 'hit')} and {near}."
    if len(scorers) > _BEST_SHOTS:
        text += f" These are the best {_BEST_SHOTS} of the {len(scorers)} that scored."
    return [Paragraph(text), *table(["Shooter", "Side", "Shots", "Hits", "Near misses"], rows)]


def against_the_odds(battle: Battle) -> list[Block]:
    opposed = [(sortie, sortie.chance) for sortie in battle.sorties if sortie.chance is not None and sortie.faced]
    if not opposed:
        return []
    arrived = sum(not sortie.hit for sortie, _ in opposed)
    expected = float(sum(chance for _, chance in opposed))
    text = (
        f"Of {counted(len(opposed), 'missile')} under fire, {arrived} arrived; on average {expected:.1f} would. "
        "A missile's chance counts every shot that was rolled or queued at it."
    )
    unopposed = [sortie.missile.name for sortie in battle.sorties if sortie.chance is not None and not sortie.faced]
    if unopposed:
        text += f" Nobody shot at {listed(unopposed)}."
    rows: list[list[str | int]] = [
        [sortie.missile.name, sortie.faced, percent(chance), _hit_or_arrived(sortie)] for sortie, chance in opposed
    ]
    return [Paragraph(text), *table(["Missile", "Shots lined up", "Chance to arrive", "Result"], rows)]


def _hit_or_arrived(sortie: Sortie) -> str:
    if sortie.hit:
        return f"hit by shot {len(sortie.shots)}"
    return "arrived"
