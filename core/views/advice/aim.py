"""The answer to `aim`, in words and as JSON. It is imported only when `aim` is typed."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from fizzle.core.commands.missiles import Launch
from fizzle.core.commands.requests import Forecast
from fizzle.core.language.printer import write
from fizzle.core.model.events.common import Said
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import LOADED_CRAWLER, Unit
from fizzle.core.rules.aiming.search import AimSearch
from fizzle.core.rules.aiming.targets import Target
from fizzle.core.rules.flight.fratricide import describe_zone, zones
from fizzle.core.rules.flight.routes import require_board
from fizzle.core.rules.forecast.losses import forecast
from fizzle.core.rules.forecast.worth import is_friend
from fizzle.core.rules.naming import has_own_name
from fizzle.core.rules.points import lacks_points
from fizzle.core.views.advice.chart import WORTH_SHOWING, percent
from fizzle.core.views.advice.forecast import age_of_positions, fratricide_warnings, tenths
from fizzle.core.views.snapshot import Json
from fizzle.core.wording import listed, quoted

_MOST_NAMED = 5


def advice(search: AimSearch) -> Iterator[Said]:
    targets = search.targets
    yield Said(heading(search), "notable")
    for number, target in enumerate(targets, 1):
        yield Said(f"{number}. {headline(target, with_crawler=search.wanted == 1)}")
        for line in [*second_try(search, targets[: number - 1], target), *details(target)]:
            yield Said(f"   {line}")
    yield from remarks(search)
    if targets:
        yield Said(f"`{write(search.game, Forecast(targets[0].strike))}` shows the first in full.", "hint")


def heading(search: AimSearch) -> str:
    if not search.launches:
        return f"No crawler of {search.side}'s is loaded, ready and on the map."
    if search.wanted > 1:
        whose = _launcher(search.launches[0])
    elif search.side:
        whose = f"{search.side}'s crawlers"
    else:
        whose = "the crawlers"
    if search.is_proven and not search.targets:
        return f"No strike is worth any points for {whose}."
    if search.is_finished and not search.targets:
        return f"No strike worth any points was found for {whose}."
    return f"Best targets for {whose}:"


def headline(target: Target, *, with_crawler: bool) -> str:
    place = target.hex.name
    if with_crawler:
        place = f"{_launcher(target.launch)} to {place}"
    return f"{place}: arrives {percent(target.arrives, 0)}, worth {tenths(target.points.worth)} points."


def details(target: Target) -> list[str]:
    game = target.plan.game
    risks = sorted(forecast(game).risks, key=lambda risk: (-risk[1].destroyed, -risk[1].points))
    destroyed = []
    damaged = []
    own = []
    for unit, harm in risks:
        if is_friend(game.missile, unit):
            if max(harm.amounts) >= WORTH_SHOWING:
                own.append(_on_the_table(game, unit))
        elif harm.destroyed >= WORTH_SHOWING:
            destroyed.append(f"{_on_the_table(game, unit)} ({percent(harm.destroyed, 0)})")
        elif harm.points >= Fraction(1, 2):
            damaged.append(_on_the_table(game, unit))
    lists = {"May destroy": destroyed, "May damage": damaged, "May harm its own side:": own}
    lines = [f"{verb} {listed(names, most=_MOST_NAMED)}." for verb, names in lists.items() if names]
    if target.points.own >= Fraction(1, 10):
        lines.append(f"Its own losses, {tenths(target.points.own)} points, are already taken off.")
    if target.points.towns:
        lines.append(f"Towns give {tenths(target.points.towns)} of the points.")
    return [*lines, *fratricide_warnings(target.plan)]


def second_try(search: AimSearch, earlier: Sequence[Target], target: Target) -> list[str]:
    """Say which earlier rows of a salvo would destroy or bar this missile, if they arrived with a full blast."""
    if search.wanted > 1:
        return []  # The rows are one missile's choices.
    board, radius = require_board(search.game), search.game.rules.fratricide.full
    fates: dict[str, list[int]] = {}
    for number, other in enumerate(earlier, 1):
        if board.distance(other.hex, target.hex) <= radius:
            fates.setdefault("lost to fratricide", []).append(number)
        elif any(board.distance(other.hex, hex_) <= radius for hex_ in target.plan.game.missile.route):
            fates.setdefault("its route is barred", []).append(number)
    return [
        f"A second try: {fate} if row {' or '.join(map(str, rows))} goes off in full." for fate, rows in fates.items()
    ]


def _on_the_table(game: Game, unit: Unit) -> str:
    """Name a unit as a player would point to it, as in "GEV in 1418" or "Thor in 1610"."""
    name = unit.name if has_own_name(unit) else game.type_of(unit).name
    if unit.hidden:
        name = f"hidden {name}"
    return f"{name} in {unit.hex}"


def remarks(search: AimSearch) -> Iterator[Said]:
    game = search.game
    if search.is_finished and not search.is_proven:
        yield Said("Not proven: the search was cut short, so there may be better targets or routes.", "doubt")
    age = age_of_positions(game)
    if age:
        yield Said(age, "doubt")
    if zones(game) and search.launches:
        yield Said(f"Fratricide bars every hex {listed(map(describe_zone, zones(game)), most=3)}.")
    if search.wanted == 1:
        yield from _crawlers_left_out(search)
    if not game.sides:
        yield Said("The game has no sides, so every other unit counts as an enemy.", "doubt")
    unscored = [unit for _, unit in game.placed() if _is_unscored(game, unit)]
    if unscored:
        names = listed((unit.name for unit in unscored), most=40)
        yield Said(
            f"Worth nothing yet: {names}. Give points as in `set {quoted(unscored[0].name)} points 30`.", "doubt"
        )


def _crawlers_left_out(search: AimSearch) -> Iterator[Said]:
    asked = [launch.crawler for launch in search.launches]
    listed_above = {target.launch.crawler for target in search.targets}
    idle = [name for name in asked if name not in listed_above]
    if idle and listed_above and search.is_finished:
        yield Said(f"No strike worth any points was found for {listed(idle)}.")
    unable = []
    for unit in search.game.units.values():
        if unit.type == LOADED_CRAWLER and unit.alive and unit.side == search.side and unit.name not in asked:
            why = unit.state if unit.hex else "not on the map"
            unable.append(f"{unit.name} is {why}")
    if unable:
        yield Said(f"Left out: {listed(unable)}.")


def _is_unscored(game: Game, unit: Unit) -> bool:
    return game.type_of(unit).kind != "weapon" and lacks_points(game.rules, unit)


def _launcher(launch: Launch) -> str:
    return launch.crawler or f"a missile from {launch.start}"


def aim_json(search: AimSearch) -> Json:
    """Return the best targets found, and whether they are proven best, as JSON data. Figures are fractions as text."""
    targets = [
        {
            "from": target.start.name,
            "hex": target.hex.name,
            "route": [hex_.name for hex_ in target.plan.game.missile.route],
            "arrives": str(target.arrives),
            "points": str(target.points.worth),
        }
        for target in search.targets
    ]
    return {"proven": search.is_proven, "targets": targets}
