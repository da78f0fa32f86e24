"""The Ogre missiles that could reach the flying missile. They are spent when fired, so none is ever proposed."""

from collections import Counter

from fizzle.core.model.game import Game
from fizzle.core.model.warheads import Gun, Order
from fizzle.core.rules.interception.eligibility import SPENT_WHEN_FIRED, shots_left, why_silent
from fizzle.core.rules.interception.queue import aim, queued_shots
from fizzle.core.wording import listed, quoted


def in_reserve(game: Game) -> dict[Gun, int]:
    """Count, for each gun, the Ogre missiles that could reach the flying missile but are not queued.

    The result is empty unless the flying missile has a route.
    """
    if game.flight.stage != "flying" or not game.missile.route:
        return {}
    queued = Counter(shot.gun for shot in queued_shots(game))
    reserve = {}
    for _, unit in game.placed():
        if game.type_of(unit).kind != "ogre" or why_silent(game, unit):
            continue
        for part in SPENT_WHEN_FIRED:
            gun = Gun(unit.name, part)
            spare = shots_left(game, gun) - queued[gun]
            if spare > 0 and aim(game, Order(gun)):
                reserve[gun] = spare
    return reserve


def lines_that_fire(reserve: dict[Gun, int]) -> str:
    return listed((f"`fire {quoted(gun.unit)} {count} {gun.part}`" for gun, count in reserve.items()), most=3)
