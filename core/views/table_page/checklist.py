"""What the players must change at the table: a list for each blast, newest first, side by side."""

from collections import Counter

from markupsafe import Markup

from fizzle.core.model.game import Game
from fizzle.core.rules.blast.account import JOBS, Account, Casualty
from fizzle.core.rules.naming import has_own_name
from fizzle.core.views.table_page.parts import box, opening, tint
from fizzle.core.views.table_page.scene import Scene
from fizzle.core.wording import counted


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
        groups.append(_group(f"units {tint(game, side)}", opening(side or "units"), jobs))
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
        parts.append(box("em", "", casualty.marks))
    return box("span", "", *parts)
