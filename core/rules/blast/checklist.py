"""The checklist that ends a detonation: what the referee must now do at the table."""

from fizzle.core.model.events.blast import RollsLeftToPlayers, Tallied
from fizzle.core.model.game import Game
from fizzle.core.model.warheads import Tally
from fizzle.core.rules.blast.account import Harm, harm_in, ogres_in_the_river
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.naming import the_unit, unit_labels
from fizzle.core.rules.score import points_taken, score_of


def close_tally(draft: Draft, missile: str, tally: Tally) -> None:
    harm = harm_in(draft.game, draft.game.toll_in(tally))
    chores = [*_unit_chores(draft.game, harm), *_job_lines(harm.ground_jobs), *harm.chores]
    draft.about = missile
    if any(ogres_in_the_river(draft.game, scar) for scar in harm.scars):
        draft.add(RollsLeftToPlayers())
    draft.add(Tallied())
    if chores or harm.scars:
        _say_points(draft, missile)
    heading = f"At the table, for {missile}:"
    if not chores:
        heading += " nothing to change."
    draft.say(heading, "notable")
    for chore in chores:
        draft.say(f"{chore}.", "chore")


def _say_points(draft: Draft, name: str) -> None:
    missile = next(each for each in reversed(draft.game.missiles) if each.name == name)
    score = score_of(draft.game, [missile])
    if not score.is_blank:
        draft.say(f"Points for {name}: {points_taken(score)}.")


def _unit_chores(game: Game, harm: Harm) -> list[str]:
    jobs: dict[str, list[str]] = {
        job: unit_labels(game, ((each.before, each.where) for each in harm.needing(job)))
        for job in ("Remove", "Flip to disabled")
    }
    marks = (
        f"Mark off for {the_unit(game, each.after, each.where)}: {', '.join(each.marks)}"
        for each in harm.needing("Mark off")
    )
    return [*_job_lines(jobs), *marks]


def _job_lines(jobs: dict[str, list[str]]) -> list[str]:
    """Write each job that has any items as one line, like `Place rubble: 0711, 0712`."""
    return [f"{job}: {', '.join(items)}" for job, items in jobs.items() if items]
