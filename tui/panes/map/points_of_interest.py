"""The hexes that the map should draw the eye to, and what it says of one."""

from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.rules.formulas import blast_reach
from fizzle.core.rules.pending import pending
from fizzle.core.views.summary import describe_barring, describe_unit
from fizzle.core.wording import listed


def waiting_blast(game: Game) -> tuple[Hex, int] | None:
    detonation = game.detonation
    if detonation and detonation.hex and detonation.effects not in ("applied", "declined"):
        return detonation.hex, blast_reach(game.rules, detonation.outcome)
    return None


def centre_of_action(game: Game) -> Hex | None:
    waiting = pending(game)
    if waiting and waiting.hex and not waiting_blast(game):
        return waiting.hex
    if game.detonation:
        return game.detonation.hex
    return None


def ends_of_route(game: Game) -> list[Hex]:
    if game.flight.stage != "flying" or not game.missile.route:
        return []
    route = game.missile.route
    return [game.missile.origin or route[0], route[-1]]


def describe_hex(game: Game, hex_: Hex) -> str:
    stack = game.units_in(hex_)
    units = [describe_unit(game, unit) for unit in stack]
    if len(stack) > 1:
        units = [listed(unit.name for unit in stack)]
    return " · ".join([*units, f"{hex_}: {game.ground(hex_)}.{describe_barring(game, hex_)}"])
