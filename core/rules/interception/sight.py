"""What a laser on the ground can see."""

from collections.abc import Callable
from functools import cache, lru_cache

from fizzle.core.memo import remember_and_update
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import Board, walk_straight
from fizzle.core.model.geometry.hexes import Hex

_BLOCKS_LASERS = ("forest", "swamp", "town", "rubble", "small-crater")


def first_obstacle(game: Game, start: Hex, end: Hex) -> Hex | None:
    if not game.board:
        return None
    look = lines_of_sight(game.board, laser_obstacles(game))
    return look(start, end)


def _on_the_same_ground(before: Game, obstacles: frozenset[Hex], game: Game) -> frozenset[Hex] | None:
    if game.hexes is before.hexes and game.rules is before.rules:
        return obstacles
    return None


@remember_and_update(_on_the_same_ground)
def laser_obstacles(game: Game) -> frozenset[Hex]:
    blocking = set(_BLOCKS_LASERS)
    if game.rules.readings.craters_block_lasers:
        blocking.add("crater")
    return frozenset(hex_ for hex_, ground in game.hexes.items() if ground.terrain in blocking)


@lru_cache(maxsize=2)
def lines_of_sight(board: Board, obstacles: frozenset[Hex]) -> Callable[[Hex, Hex], Hex | None]:
    """Return a function that finds the first obstacle between two hexes, and remembers its answers.

    Every answer is kept until the terrain changes, because a cache of fixed size would thrash among many lasers.
    """

    @cache
    def look(start: Hex, end: Hex) -> Hex | None:
        for hex_ in walk_straight(board, start, end):
            if hex_ in obstacles and hex_ != end:
                return hex_
        return None

    return look
