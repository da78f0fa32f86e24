"""Finding the units, sides, hexes and rolls that a line names, and refusing those that do not exist."""

from fizzle.core.errors import Refusal, did_you_mean
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.wording import listed


def find_unit(game: Game, name: str) -> Unit:
    unit = game.units.get(name.casefold())
    if unit is None:
        raise Refusal(no_such_unit(game, name))
    return unit


def no_such_unit(game: Game, name: str) -> str:
    near = did_you_mean(name, (unit.name for unit in game.units.values()))
    stem = name.casefold().rstrip("0123456789-#")
    alike = listed((unit.name for unit in game.units.values() if unit.type == stem), most=6)
    others = " `units` lists the roster."
    if alike:
        others = f" The roster's {stem} are {alike}."
    return f"No unit is named `{name[:40]}`.{near or others}"


def known_side(game: Game, name: str) -> str | None:
    for side in game.sides:
        if side.casefold() == name.casefold():
            return side
    return None


def find_side(game: Game, name: str) -> str:
    side = known_side(game, name)
    if side:
        return side
    if game.sides:
        raise Refusal(f"No side is named `{name}`. The sides are {listed(game.sides)}.")
    raise Refusal(f"No side is named `{name}`. Declare it first, with `side`.")


def check_on_map(game: Game, *hexes: Hex) -> None:
    """Refuse any hex that is off the map. With no map, every hex is accepted."""
    board = game.board
    for hex_ in hexes:
        if board and hex_ not in board:
            last = f"{board.columns:02}{board.rows_in(board.columns):02}"
            short = ", and its lower columns are one row short" if board.lower_are_short else ""
            raise Refusal(f"{hex_} is off the map, which runs from 0101 to {last}{short}.")


def check_name_is_free(game: Game, name: str) -> None:
    key = name.casefold()
    if key in game.units or any(missile.name.casefold() == key for missile in game.missiles):
        raise Refusal(f"The name `{name}` is taken. Choose another.")


def check_roll_exists(game: Game, number: int) -> None:
    if 1 <= number <= game.rolls:
        return
    if game.rolls:
        raise Refusal(f"There is no roll {number}. They run from 1 to {game.rolls}.")
    raise Refusal(f"There is no roll {number}. Nothing has been rolled yet.")
