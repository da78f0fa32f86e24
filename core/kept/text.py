"""A kept board as text: `terrain` lines in the numbers that are printed on the board."""

import re
from collections.abc import Iterator, Mapping, Sequence

from fizzle.core.errors import Refusal
from fizzle.core.language.playing import command_of, play
from fizzle.core.language.tokens.cleaning import clean
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import PRINTED_MAPS
from fizzle.core.model.pieces import TERRAINS, Ground
from fizzle.core.wording import spaced

Kept = dict[tuple[int, int], Ground]
"""The hexes of one board that are not plain clear ground, by their printed column and row."""

BUILT_IN = {
    "ogre": ["terrain crater 0107 0209 0303 0312 0505 0608 0611 0711 0907 0913 1004 1303 1309 1403 1406 1413 1507"]
}
_HEXES_IN_A_ROW = 12


def terrain_lines(grounds: Mapping[str, Ground], most: int) -> Iterator[str]:
    """Yield the `terrain` commands that give these hexes, by name, their ground. Each lists at most `most` hexes."""
    layers: dict[str, list[str]] = {
        terrain: [name for name, ground in grounds.items() if ground.terrain == terrain]
        for terrain in TERRAINS
        if terrain != "clear"
    }
    # Rubble and damage cut a road that is already there, so roads come after them.
    layers["damaged"] = [name for name, ground in grounds.items() if ground.damaged]
    layers["road"] = [name for name, ground in grounds.items() if ground.road]
    layers["cut"] = [name for name, ground in grounds.items() if ground.road == "cut"]
    for word, names in layers.items():
        for start in range(0, len(names), most):
            yield f"terrain {word} {spaced(names[start : start + most])}"


def as_text(name: str, kept: Kept) -> str:
    grounds = {f"{column:02}{row:02}": ground for (column, row), ground in sorted(kept.items())}
    lines = [
        f"# A board for Fizzle, in its printed hex numbers. `board {name}` lays it.",
        "# To use it, put this file in the folder that `board` names. You may edit the `terrain` lines.",
        _map_line(name),
        *terrain_lines(grounds, _HEXES_IN_A_ROW),
    ]
    return "".join(f"{line}\n" for line in lines)


def from_lines(name: str, lines: Sequence[str]) -> Kept:
    """Return the terrain that a board's file describes. Refuse a line that is wrong, or that is not about terrain."""
    game = play(Game(), _map_line(name), _no_dice).game
    for number, line in enumerate(lines, 1):
        try:
            game = _after_line(game, name, clean(line))
        except Refusal as refusal:
            raise Refusal(f"Line {number}: {refusal}") from None
    if not game.hexes:
        raise Refusal("It holds no terrain. Its lines should be like `terrain forest 0711 0712`.")
    return {(hex_.column, hex_.row): ground for hex_, ground in game.hexes.items()}


def _after_line(game: Game, name: str, text: str) -> Game:
    if not text:
        return game
    command = command_of(game, text)
    if command and command.name == "terrain":
        return play(game, text, _no_dice).game
    if not command or command.name != "map":
        raise Refusal(f"`{text[:40]}` is not a `terrain` line, and a board holds nothing else. Mend it or take it out.")
    board = play(Game(), text, _no_dice).game.board
    is_any_green_board = board == PRINTED_MAPS["gev"] and re.fullmatch("[GS][1-9]", name)
    if board != game.board and not is_any_green_board:
        raise Refusal(f"`{text[:40]}` is not {name}. Rename the file, or change that line to `{_map_line(name)}`.")
    return game


def _map_line(name: str) -> str:
    return f"map {name.replace('-', ' ')}"


def _no_dice() -> int:
    raise Refusal("A board holds no dice.")
