"""The score: the points that detonations have taken, at today's values."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.model.tolls import Loss
from fizzle.core.model.warheads import Missile
from fizzle.core.rules.points import is_own, lacks_points, points_lost

BySide = Counter[str | None]
"""Points for each side. None stands for the units, or the launches, that have no side."""


class Score(NamedTuple):
    """The victory points that some detonations have scored, by side: units lost, losses to its own side, and towns."""

    lost: BySide
    own: BySide
    """The part of that which each side has lost to its own detonations."""
    towns: BySide
    """What each side has gained by destroying town hexes."""

    @property
    def is_blank(self) -> bool:
        return not (self.lost.total() or self.towns.total())


def score_of(game: Game, missiles: Iterable[Missile]) -> Score:
    score = Score(Counter(), Counter(), Counter())
    for missile in missiles:
        toll = game.toll_of(missile.name)
        score.towns[missile.side] += toll.towns * game.rules.points.town
        for unit, loss in _revalued(game, toll.losses):
            points = points_lost(game.rules, unit, loss.after)
            score.lost[unit.side] += points
            if is_own(missile.side, unit):
                score.own[unit.side] += points
    return score


def points_taken(score: Score) -> str:
    """Say what one missile scored, such as `24 from blue, 10 for towns, 3 from its own side`."""
    phrases = []
    for side, points in (score.lost - score.own).items():
        phrases.append(f"{points} from {side or 'units with no side'}")
    if score.towns.total():
        phrases.append(f"{score.towns.total()} for towns")
    if score.own.total():
        phrases.append(f"{score.own.total()} from its own side")
    return ", ".join(phrases)


def _revalued(game: Game, losses: Iterable[Loss]) -> Iterator[tuple[Unit, Loss]]:
    for loss in losses:
        latest = loss.removed_as or game.units[loss.before.key]
        if loss.before.type in game.rules.types:  # A house rule can take the name of a Vulcan that was removed.
            yield replace(loss.before, side=latest.side, points=latest.points), loss


def sides_in_play(game: Game) -> list[str]:
    """Return the sides that were declared, and then any that only a launch has named."""
    return list(dict.fromkeys([*game.sides, *(missile.side for missile in game.missiles if missile.side)]))


def wrecks(game: Game) -> list[Unit]:
    keys = []
    for missile in game.missiles:
        losses = game.toll_of(missile.name).losses
        keys += [loss.before.key for loss in losses if not (loss.after.alive or loss.removed_as)]
    return [game.units[key] for key in dict.fromkeys(keys)]


def wrecks_without_points(game: Game) -> list[Unit]:
    return [unit for unit in wrecks(game) if lacks_points(game.rules, unit)]


def left_to_the_table(game: Game) -> list[str]:
    return [name for name, toll in game.tolls.items() if toll.is_partial or (toll.unmapped and not toll.is_listed)]
