"""The checklist that ends a detonation: what the referee must now do at the table."""

from collections.abc import Iterator

from fizzle.core.model.events.blast import RollsLeftToPlayers, Tallied
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Ground, Unit
from fizzle.core.model.warheads import Tally
from fizzle.core.rules.blast.bridges import OGRE_IN_THE_RIVER, bridge_fell, falls_with_bridge, swamp_reminder
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.naming import the_unit, unit_labels
from fizzle.core.rules.score import points_taken, score_of
from fizzle.core.wording import spoken


def close_tally(draft: Draft, missile: str, tally: Tally) -> None:
    """End a detonation's damage by listing what the referee must change at the table."""
    chores = [*_unit_chores(draft.game, tally), *_job_lines(ground_jobs(draft.game, tally))]
    chores += other_chores(draft.game, tally)
    draft.about = missile
    if any(_ogres_in_the_river(draft.game, hex_, before) for hex_, before in tally.hexes.items()):
        draft.add(RollsLeftToPlayers())
    draft.add(Tallied())
    if tally.units or tally.hexes or tally.chores:
        _say_points(draft, missile)
    heading = f"At the table, for {missile}:"
    if not chores:
        heading += " nothing to change."
    draft.say(heading, "notable")
    for chore in chores:
        draft.say(f"{chore}.", "chore")


def _say_points(draft: Draft, name: str) -> None:
    """Say in one line what the missile has scored, unless it has scored nothing."""
    missile = next(each for each in reversed(draft.game.missiles) if each.name == name)
    score = score_of(draft.game, [missile])
    if not score.is_blank:
        draft.say(f"Points for {name}: {points_taken(score)}.")


def _unit_chores(game: Game, tally: Tally) -> list[str]:
    """Return the checklist's lines for units to remove, flip or mark off."""
    destroyed = []
    disabled = []
    losses = []
    for before in sorted(tally.units.values(), key=lambda unit: (unit.hex is None, unit.hex or 0)):
        key = before.key
        unit = game.units[key]
        where = tally.places.get(key, "")
        if not unit.alive:
            destroyed.append((before, where))
        elif unit.state != before.state:
            disabled.append((before, where))
        else:
            losses.append(f"Mark off for {the_unit(game, unit, where)}: {describe_losses(before, unit)}")
    jobs = {"Remove": unit_labels(game, destroyed), "Flip to disabled": unit_labels(game, disabled)}
    return [*_job_lines(jobs), *losses]


def describe_losses(before: Unit, after: Unit) -> str:
    """Describe what a unit has lost, like `main 2 → 1, treads 45 → 40`."""
    changed = (part for part, left in after.strength.items() if left != before.strength[part])
    return ", ".join(f"{part} {before.strength[part]} → {after.strength[part]}" for part in changed)


def ground_jobs(game: Game, tally: Tally) -> dict[str, list[str]]:
    """Return the names of the hexes whose terrain changed or whose road was cut, by what is to be done there."""
    jobs: dict[str, list[Hex]] = {}
    for hex_, before in tally.hexes.items():
        after = game.ground(hex_)
        if after.terrain != before.terrain:
            jobs.setdefault(f"Place {spoken(after.terrain)}", []).append(hex_)
        elif after.damaged != before.damaged:
            jobs.setdefault("Mark damaged", []).append(hex_)
        if after.road != before.road:
            jobs.setdefault(f"Cut the {after.road_name}", []).append(hex_)
    return {job: [hex_.name for hex_ in sorted(hexes)] for job, hexes in jobs.items()}


def other_chores(game: Game, tally: Tally) -> list[str]:
    """Return the checklist's reminders about fallen bridges and wrecked trains, then those noted during the rolls."""
    return [*_bridge_chores(game, tally), *_train_chores(game, tally), *tally.chores]


def _bridge_chores(game: Game, tally: Tally) -> Iterator[str]:
    """Yield the checklist's lines for fallen bridges and the Ogres that fell with them."""
    for hex_, before in sorted(tally.hexes.items()):
        if bridge_fell(game.rules, before, game.ground(hex_)):
            yield swamp_reminder(hex_)
        for unit in _ogres_in_the_river(game, hex_, before):
            yield f"Roll for {the_unit(game, unit)}, which fell with the bridge: {OGRE_IN_THE_RIVER}"


def _ogres_in_the_river(game: Game, hex_: Hex, before: Ground) -> list[Unit]:
    """Return the Ogres in a hex whose bridge has just fallen, or none if it has not."""
    if not bridge_fell(game.rules, before, game.ground(hex_)):
        return []
    return [unit for unit in game.units_in(hex_) if not falls_with_bridge(game.rules, unit)]


def _train_chores(game: Game, tally: Tally) -> Iterator[str]:
    """Yield a reminder to cut the rails under each train that this blast destroyed, unless they are already cut."""
    for key in tally.units:
        unit = game.units[key]
        if game.type_of(unit).kind == "train" and not unit.alive and game.ground(unit.hex).road != "cut":
            yield f"Cut the rails under {the_unit(game, unit, tally.places.get(key, ''))}, which was destroyed (9.03)"


def _job_lines(jobs: dict[str, list[str]]) -> list[str]:
    """Write each job that has any items as one line, like `Place rubble: 0711, 0712`."""
    return [f"{job}: {', '.join(items)}" for job, items in jobs.items() if items]
