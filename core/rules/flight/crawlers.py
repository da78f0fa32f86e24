"""Keeping the start of a missile's route under its crawler."""

from fizzle.core.errors import Refusal
from fizzle.core.model.events.flight import LaunchHexMoved
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.launching import describe_flight
from fizzle.core.rules.flight.routes import plot
from fizzle.core.rules.flight.zones import describe_zone, first_barred


def follow_crawlers(draft: Draft) -> None:
    """Replot the route of each waiting or flying missile whose crawler this line moved, to start at the new hex.

    No unit really moves during a launch, so such a line corrects where the crawler stood. If the missile is already on
    its way, or no route can be plotted, it only warns.
    """
    game = draft.game
    if game.units is draft.start.units:
        return
    for index in game.unsettled:
        missile = game.missiles[index]
        if not (missile.crawler and missile.route):
            continue
        before = draft.start.units.get(missile.crawler.casefold())
        after = game.units.get(missile.crawler.casefold())
        if before and after and after.hex and after.hex not in (before.hex, missile.origin):
            _start_route_at(draft, index, after.hex)


def has_set_out(game: Game, index: int) -> bool:
    """Whether a missile has been shot at or has been flown along its route, so that its launch hex is fixed."""
    flight = game.flight
    return index == flight.missile and bool(flight.stage != "flying" or flight.rolled or flight.passed)


def _start_route_at(draft: Draft, index: int, start: Hex) -> None:
    game = draft.game
    missile = game.missiles[index]
    draft.about = missile.name
    stays = f"{missile.name}'s route still starts at {missile.origin}"
    if has_set_out(game, index):
        draft.warn(f"{stays}, because it is on its way. To change that, `undo` back to the launch.")
        return
    try:
        route = plot(game, start, (*missile.via, missile.route[-1]))
    except Refusal as refusal:
        draft.warn(f"{stays}. {refusal}")
        return
    draft.add(LaunchHexMoved(index, start, route))
    draft.say(f"{missile.name} now flies {describe_flight(draft.game.missiles[index])}.", "notable")
    barred = first_barred(game, route)
    if barred and index == game.flight.missile:
        hex_, blast = barred
        draft.say(f"{missile.name}'s route is barred at {hex_}, {describe_zone(blast)}.", "grave")
