"""The page's smaller parts: the turn and the score, the turn's missiles, the latest rulings and the checklist."""

from collections import Counter

from markupsafe import Markup

from fizzle.core.model.events.common import Rolled, Telling
from fizzle.core.model.game import Game
from fizzle.core.model.warheads import Missile
from fizzle.core.rules.blast.account import JOBS, Account, Casualty
from fizzle.core.rules.blast.detonation import OUTCOME_NAMES
from fizzle.core.rules.naming import has_own_name
from fizzle.core.rules.score import score_of, sides_in_play
from fizzle.core.views.table_page.parts import box, tint
from fizzle.core.views.table_page.scene import MOST_MISSILES, Scene
from fizzle.core.wording import counted, with_capital

_MOST_RULINGS = 40
_STATUSES = {
    "waiting": "waiting",
    "flying": "in flight",
    "shot_down": "shot down",
    "fratricide": "lost to fratricide",
    "scrubbed": "scrubbed",
}


def header(name: str, game: Game) -> Markup:
    return box("header", "", box("h1", "", name), box("p", "turn", game.turn_title()), _score(game))


def _score(game: Game) -> Markup:
    score = score_of(game, game.missiles)
    sides: list[str | None] = [*sides_in_play(game)]
    if score.lost[None] or score.towns[None]:
        sides.append(None)
    if not sides:
        return box("p", "score")
    entries = []
    for side in sides:
        parts = [with_capital(side or "no side"), box("b", "", str(score.lost[side]))]
        if score.towns[side]:
            parts.append(box("small", "", f"gained {score.towns[side]} for towns"))
        entries.append(box("span", f"chip {tint(game, side)}", *parts))
    return box("p", "score", box("span", "label", "Points lost"), *entries)


def fate(missile: Missile) -> str:
    if missile.outcome:
        return OUTCOME_NAMES[missile.outcome]
    return _STATUSES[missile.status]


def missiles(scene: Scene) -> Markup:
    game = scene.game
    launched = game.missiles[game.first_of_turn :]
    if len(launched) < 2:
        return box("ul", "missiles")
    present = scene.missile
    first = 0
    if present in launched:
        first = max(0, min(launched.index(present) - MOST_MISSILES // 2, len(launched) - MOST_MISSILES))
    entries = []
    for missile in launched[first : first + MOST_MISSILES]:
        classes = f"{tint(game, missile.side)} {'present' * (missile is present)}"
        entries.append(box("li", classes, box("b", "", missile.name), fate(missile)))
    return box("ul", "missiles", *entries)


def rulings(scene: Scene) -> Markup:
    told = scene.told[-_MOST_RULINGS:]
    if not told:
        return box("section", "rulings")
    entries = [_ruling(each) for each in reversed(told)]
    return box("section", "rulings", box("h2", "", "Rulings"), box("ol", "", *entries, key=str(told[-1])))


def headline(scene: Scene) -> Markup:
    """Return the HTML for the latest roll or message alone, for a phone, where the full list is below the board."""
    if not scene.headline:
        return box("ol", "headline")
    return box("ol", "headline", _ruling(scene.headline), key=str(scene.headline))


def _ruling(told: Telling) -> Markup:
    if not isinstance(told, Rolled):
        return box("li", told.tone, box("span", "die none"), box("p", "", told.text))
    before, result, after = with_capital(told.account).rpartition(told.result)
    text = before + box("b", "", result) + after
    total = str(told.total)
    if told.is_count:
        total = f"×{total}"
    return box("li", told.tone, box("span", "die", total), box("p", "", text))


def checklist(scene: Scene) -> Markup:
    lists = [each for account in reversed(scene.blasts) if (each := _list(scene.game, account))]
    if not lists:
        return Markup()
    return box("section", "checklist paged", box("h2", "", "At the table"), *lists)


def _list(game: Game, account: Account) -> Markup:
    casualties = account.harm.casualties
    groups = []
    for side in dict.fromkeys(each.before.side for each in casualties):
        own = [each for each in casualties if each.before.side == side]
        jobs: dict[str, list[Markup]] = {}
        for each in sorted(own, key=lambda each: JOBS.index(each.job)):
            jobs.setdefault(each.job, []).append(_counter(game, each))
        groups.append(_group(f"units {tint(game, side)}", with_capital(side or "units"), jobs))
    ground = {job: [box("b", "", name) for name in hexes] for job, hexes in account.harm.ground_jobs.items()}
    if ground or account.chores:
        chores = box("ul", "", *(box("li", "", f"{chore}.") for chore in account.chores))
        groups.append(_group("ground", "The board", ground, chores))
    if not groups:
        return Markup()
    heading = f"For {account.missile.name}"
    if account.missile.hex:
        heading += f" at {account.missile.hex}"
    if account.waiting:
        heading += ", so far"
    return box("div", "list part", box("h3", "", heading), *groups)


def _group(classes: str, heading: str, jobs: dict[str, list[Markup]], *more: Markup) -> Markup:
    rows = (box("div", "job part", box("h5", "", job), box("ul", "", *_entries(items))) for job, items in jobs.items())
    return box("div", f"group part {classes}", box("h4", "", heading), *rows, *more)


def _entries(items: list[Markup]) -> list[Markup]:
    return [box("li", "", item, f"×{count}" * (count > 1)) for item, count in Counter(items).items()]


def _counter(game: Game, casualty: Casualty) -> Markup:
    unit = casualty.before
    kind = game.rules.types.get(unit.type)
    name = kind.name if kind and not has_own_name(unit) else unit.name
    if "squads" in unit.strength and casualty.job != "Mark off":
        name += f", {counted(unit.strength['squads'], 'squad')}"
    parts = [box("b", "", unit.hex.name), name] if unit.hex else [name, box("b", "", casualty.where)]
    if casualty.job == "Mark off":
        parts.append(Markup(", ").join(box("em", "", mark) for mark in casualty.marks))
    return box("span", "", *parts)
