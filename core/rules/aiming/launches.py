"""Which launches an `aim` line asks about."""

from typing import NamedTuple

from fizzle.core.commands.missiles import Launch
from fizzle.core.commands.requests import Aim
from fizzle.core.errors import Refusal
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.lookup import check_on_map
from fizzle.core.rules.draft import Draft, no_dice
from fizzle.core.rules.flight.launching import declare, ready_crawlers
from fizzle.core.rules.pending import require_no_damage_rolls
from fizzle.core.wording import listed, quoted

_PLACES = 3


class ToAim(NamedTuple):
    """Some launches by one side, for each of which the best `places` targets are wanted."""

    launches: tuple[Launch, ...]
    places: int
    side: str | None


def launches_to_aim(game: Game, aim: Aim) -> ToAim:
    if not game.board:
        raise Refusal("`aim` needs a map. Set one with `map ogre` or `map gev`, and place the units.")
    require_no_damage_rolls(game, "aim")
    if isinstance(aim.start, Hex):
        check_on_map(game, aim.start)
        return _for_one(game, Launch(start=aim.start, side=aim.side))
    if aim.start:
        return _for_one(game, Launch(crawler=aim.start, side=aim.side))
    if aim.side:
        return _for_side(game, aim.side)
    return _for_whoever_can_launch(game)


def _for_one(game: Game, launch: Launch) -> ToAim:
    """Refuse a launch that is impossible, or that lacks a side where one is needed."""
    trial = Draft(game, no_dice)
    declare(trial, launch)
    side = trial.game.missiles[-1].side
    if game.sides and not side:
        raise Refusal(f"Say whose missile it is: add `by {quoted(game.sides[0])}`. The sides are {listed(game.sides)}.")
    return ToAim((launch,), _PLACES, side)


def _for_side(game: Game, side: str | None) -> ToAim:
    launches = tuple(Launch(crawler=unit.name) for unit in ready_crawlers(game) if unit.side == side)
    return ToAim(launches, 1, side)


def _for_whoever_can_launch(game: Game) -> ToAim:
    """Return the launches of one side's ready crawlers, or refuse if it is not clear which side.

    It is the side whose turn it is, if that has any, or else the only side that has.
    """
    sides = list(dict.fromkeys(unit.side for unit in ready_crawlers(game) if unit.side or not game.sides))
    if game.whose_turn and game.whose_turn.side in sides:
        sides = [game.whose_turn.side]
    if not sides:
        by = f" by {quoted(game.sides[0])}" if game.sides else ""
        raise Refusal(f"No side has a loaded crawler ready on the map. Give a launch hex, as in `aim 0304{by}`.")
    if len(sides) > 1:
        lines = " or ".join(f"`aim {quoted(side)}`" for side in sides if side)
        raise Refusal(f"Say whose missiles to aim: {lines}.")
    aim = _for_side(game, sides[0])
    if len(aim.launches) == 1:
        return aim._replace(places=_PLACES)
    return aim
