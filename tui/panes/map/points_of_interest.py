"""The hexes that the map should draw the eye to, and what it says of one."""

from fizzle.core.checks.check import Check
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.rules.board.positions import stale_mark
from fizzle.core.rules.pending import pending
from fizzle.core.views.summary import describe_barring, describe_unit
from fizzle.core.wording import listed


def centre_of_action(game: Game) -> Hex | None:
    """Return the hex of the roll that is waiting, or else of the latest detonation."""
    waiting = pending(game)
    if waiting and waiting.hex:
        return waiting.hex
    if game.detonation:
        return game.detonation.hex
    return None


def ends_of_route(game: Game) -> list[Hex]:
    """Return where the flying missile started and where it is going, if it has a route."""
    if game.flight.stage != "flying" or not game.missile.route:
        return []
    route = game.missile.route
    return [game.missile.origin or route[0], route[-1]]


def picked_hex(check: Check | None) -> Hex | None:
    """Return the hex of the unit picked in the list of units to check, or the hex that it is being moved to."""
    if check and check.picked in check.game.units:
        return check.carried_to or check.game.units[check.picked].hex
    return None


def tags_of(check: Check | None) -> dict[Hex, str]:
    """Return, for each hex with a living unit in the list to check, the letters that pick the first such unit."""
    if not check:
        return {}
    return {item.now.hex: item.tag for item in reversed(check.items) if item.now.hex and item.now.alive}


def describe_hex(game: Game, hex_: Hex) -> str:
    """Describe a lone unit or name a stack, and then the ground."""
    stack = game.units_in(hex_)
    units = [describe_unit(game, unit) for unit in stack]
    if len(stack) > 1:
        units = [listed(unit.name + stale_mark(game, unit) for unit in stack)]
    return " · ".join([*units, f"{hex_}: {game.ground(hex_)}.{describe_barring(game, hex_)}"])
