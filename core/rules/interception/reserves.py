"""The Ogre missiles that could reach the flying missile. They are spent when fired, so none is ever proposed."""

from collections import Counter

from fizzle.core.model.game import Game
from fizzle.core.model.warheads import Gun, Order
from fizzle.core.rules.interception.eligibility import SPENT_WHEN_FIRED, shots_left, why_silent
from fizzle.core.rules.interception.queue import aim, queued_shots
from fizzle.core.wording import listed, quoted


def in_reserve(game: Game) -> dict[Gun, int]:
    """How many of each are not queued. There are none without a route."""
    if game.flight.stage != "flying" or not game.missile.route:
        return {}
    queued = Counter(shot.gun for shot in queued_shots(game))
    ogres = (unit for _, unit in game.placed() if game.type_of(unit).kind == "ogre" and not why_silent(game, unit))
    guns = (Gun(unit.name, part) for unit in ogres for part in SPENT_WHEN_FIRED)
    return {gun: spare for gun in guns if (spare := shots_left(game, gun) - queued[gun]) > 0 and aim(game, Order(gun))}


def lines_that_fire(reserve: dict[Gun, int]) -> str:
    return listed((f"`fire {quoted(gun.unit)} {count} {gun.part}`" for gun, count in reserve.items()), most=3)
