"""What a laser on the ground can see."""

from collections.abc import Callable
from functools import cache, lru_cache

from fizzle.core.memo import remember_and_update
from fizzle.core.model.board import Board, walk_straight
from fizzle.core.model.game import Game
from fizzle.core.model.hexes import Hex

_BLOCKS_LASERS = ("forest", "swamp", "town", "rubble", "small-crater")


def first_obstacle(game: Game, start: Hex, end: Hex) -> Hex | None:
    """The first hex between the two that blocks a laser."""
    return lines_of_sight(game.board, laser_obstacles(game))(start, end) if game.board else None


def _on_the_same_ground(before: Game, obstacles: frozenset[Hex], game: Game) -> frozenset[Hex] | None:
    return obstacles if game.hexes is before.hexes and game.rules is before.rules else None


@remember_and_update(_on_the_same_ground)
def laser_obstacles(game: Game) -> frozenset[Hex]:
    blocking = (*_BLOCKS_LASERS, "crater") if game.rules.readings.craters_block_lasers else _BLOCKS_LASERS
    return frozenset(hex_ for hex_, ground in game.hexes.items() if ground.terrain in blocking)


@lru_cache(maxsize=2)
def lines_of_sight(board: Board, obstacles: frozenset[Hex]) -> Callable[[Hex, Hex], Hex | None]:
    """Every line is kept until the terrain changes. A cache of fixed size would thrash among many lasers."""

    @cache
    def look(start: Hex, end: Hex) -> Hex | None:
        met = next(filter(obstacles.__contains__, walk_straight(board, start, end)), None)
        return None if met == end else met

    return look
