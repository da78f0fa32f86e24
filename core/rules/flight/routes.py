"""Plotting a missile's route over the map."""

from collections import deque
from collections.abc import Sequence

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import Board, straight_line
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.lookup import check_on_map
from fizzle.core.rules.flight.fratricide import first_barred, zone_over


def require_board(game: Game) -> Board:
    if game.board is None:
        raise Refusal("A route needs a map. Set one with `map ogre` or `map gev`, or give a length: `launch 9`.")
    return game.board


def plot(game: Game, start: Hex, stops: Sequence[Hex], flown: Sequence[Hex] = ()) -> tuple[Hex, ...]:
    """Return a route made of the hexes already flown, then straight lines from `start` through each stop.

    `start` itself is not added. Refuse if a hex is off the map, or if the route is empty or too long.
    """
    board = require_board(game)
    check_on_map(game, start, *stops)
    route = list(flown)
    for stop in stops:
        route += straight_line(board, start, stop)
        limits.enforce(len(route), limits.ROUTE_LENGTH, "a route is", "hexes", "Use fewer `via` hexes.")
        start = stop
    if not route:
        raise Refusal(f"{start} is the launch hex itself. Aim at another hex, or go out and back with `via`.")
    return tuple(route)


def flown_part(game: Game) -> tuple[Hex, tuple[Hex, ...]]:
    missile = game.missile
    passed = game.flight.passed
    if missile.offboard:
        # The hex at which it enters the map cannot change.
        passed = max(passed, 1)
    flown = missile.route[:passed]
    if flown:
        return flown[-1], flown
    return missile.origin or missile.route[0], ()


def detour(game: Game) -> list[Hex] | None:
    """Return `via` hexes for a shortest route to the target that avoids every fratricide zone.

    Return None if there is no such route.
    """
    board = require_board(game)
    target = game.missile.route[-1]
    start, flown = flown_part(game)
    # Search outwards from the target, noting for each hex the next step towards it.
    towards = {target: target}
    frontier = deque([target])
    while frontier and start not in towards:
        here = frontier.popleft()
        for step in board.neighbours(here):
            if step not in towards and (step == start or not zone_over(game, step)):
                towards[step] = here
                frontier.append(step)
    if start not in towards or start == target or first_barred(game, flown):
        return None
    # Follow that path, and add a stop wherever a straight line from the last one would enter a zone.
    stops: list[Hex] = []
    last_stop = start
    here = start
    while here != target:
        if first_barred(game, straight_line(board, last_stop, towards[here])):
            stops.append(here)
            last_stop = here
        here = towards[here]
    return stops or [target]
