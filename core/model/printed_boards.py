"""The printed boards that a map is made of, by the names under which they are kept."""

import re

from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex


def board_name(text: str) -> str | None:
    word = text.casefold().replace("×", "x").removesuffix("-odd")
    if word == "gev":
        return "G1"
    if re.fullmatch("[gs][1-9]", word):
        return word.upper()
    if re.fullmatch("ogre|[1-9][0-9]?x[1-9][0-9]?(-even)?", word):
        return word
    return None


def boards_of(game: Game) -> list[str]:
    """Return the names of the map's boards, in the order of the `map` line. A club's own map is named by its size."""
    board = game.board
    if board is None:
        return []
    if board.green_boards:
        return [green.name for green in board.green_boards]
    if board.odd_lower:
        return [board.name]
    return [f"{board.name}-even"]


def printed_hexes(game: Game, name: str) -> dict[tuple[int, int], Hex]:
    board = game.board
    assert board is not None
    green = board.green_board(name)
    if green:
        return {divmod(int(number), 100): hex_ for number, hex_ in board.hexes_of(green).items()}
    numbers = ((column, row) for column in range(1, board.columns + 1) for row in range(1, board.rows_in(column) + 1))
    return {number: board.hex_at(*number) for number in numbers}
