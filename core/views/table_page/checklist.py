"""What the players must change at the table after a blast, side by side."""

from collections.abc import Iterator

from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.rules.blast.checklist import describe_losses, ground_jobs
from fizzle.core.rules.naming import has_own_name
from fizzle.core.rules.score import sides_in_play
from fizzle.core.views.table_page.markup import element, opening, tint, words
from fizzle.core.views.table_page.scene import Scene
from fizzle.core.wording import listed

_REMOVE, _FLIP, _MARK_OFF = _JOBS = "Remove", "Flip to disabled", "Mark off"


def harmed_units(scene: Scene) -> Iterator[tuple[Unit, Unit]]:
    """Yield (before, now) for each unit whose counter must be removed, flipped or marked off after the latest blasts.

    They come from west to east, and those with no hex come last.
    """
    for before in sorted(scene.changes.units.values(), key=lambda unit: (unit.hex is None, unit.hex or 0)):
        unit = scene.game.units.get(before.key)
        if unit and _job(before, unit):
            yield before, unit


def _job(before: Unit, unit: Unit) -> str | None:
    if not unit.alive:
        return _REMOVE
    if unit.state == "disabled" != before.state:
        return _FLIP
    if unit.strength != before.strength and unit.strength.keys() == before.strength.keys():
        return _MARK_OFF
    return None


def checklist(scene: Scene) -> str:
    game = scene.game
    harmed = list(harmed_units(scene))
    groups = []
    for side in [*sides_in_play(game), None]:
        own = [(before, unit) for before, unit in harmed if unit.side == side]
        if own:
            groups.append(_group(f"units {tint(game, side)}", opening(side or "units"), _unit_rows(scene, own)))
    ground = []
    for job, hexes in ground_jobs(game, scene.changes).items():
        ground.append(_row(job, [element("li", "", words("b", "", name)) for name in hexes]))
    ground += [words("p", "chore", f"{chore}.") for chore in scene.changes.chores]
    if ground:
        groups.append(_group("ground", "The board", ground))
    if not groups:
        return element("section", "checklist")
    heading = f"At the table, for {listed(scene.blasts)}"
    if game.attacks:
        heading += ", so far"
    return element("section", "checklist full", words("h2", "", heading), *groups)


def _group(classes: str, heading: str, rows: list[str]) -> str:
    return element("div", f"group {classes}", words("h3", "", heading), element("div", "jobs", *rows))


def _row(job: str, items: list[str]) -> str:
    return element("div", "job", words("h4", "", job), element("ul", "", *items))


def _unit_rows(scene: Scene, harmed: list[tuple[Unit, Unit]]) -> list[str]:
    rows = []
    for job in _JOBS:
        items = []
        for before, unit in harmed:
            if _job(before, unit) != job:
                continue
            parts = [words("span", "", _name(scene.game, before))]
            if unit.hex:
                parts.insert(0, words("b", "", unit.hex))
            else:
                parts.append(words("b", "", scene.changes.places.get(unit.key, "")))
            if job == _MARK_OFF:
                parts.append(words("em", "", describe_losses(before, unit)))
            items.append(element("li", "", *parts))
        if items:
            rows.append(_row(job, items))
    return rows


def _name(game: Game, unit: Unit) -> str:
    """Return the name that the players gave a unit, or else the name of its type."""
    if has_own_name(unit):
        return unit.name
    return game.type_of(unit).name
