"""A kept board as text: `terrain` lines in the numbers that are printed on the board."""

import re
from collections.abc import Iterator, Mapping, Sequence

from fizzle.core.commands.table import Lay, Layer, Patch
from fizzle.core.errors import Refusal
from fizzle.core.language.printer import write
from fizzle.core.language.reading import verb_of
from fizzle.core.language.tokens import clean
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import PRINTED_MAPS
from fizzle.core.model.geometry.hexes import Hex, numbered_hex
from fizzle.core.model.pieces import TERRAINS, Ground
from fizzle.core.playing import play
from fizzle.core.rules.draft import no_dice

Kept = dict[tuple[int, int], Ground]
"""The hexes of one board that are not plain clear ground, by their printed column and row."""

BUILT_IN = {
    "ogre": ["terrain crater 0107 0209 0303 0312 0505 0608 0611 0711 0907 0913 1004 1303 1309 1403 1406 1413 1507"]
}
_HEXES_IN_A_ROW = 12


def terrain_commands(grounds: Mapping[Hex, Ground], most: int) -> Iterator[Lay]:
    """Yield the commands that give these hexes their ground. Each lists at most `most` hexes."""
    layers: dict[Layer, list[Hex]] = {
        terrain: [hex_ for hex_, ground in grounds.items() if ground.terrain == terrain]
        for terrain in TERRAINS
        if terrain != "clear"
    }
    # Rubble and damage cut a road that is already there, so roads come after them.
    layers["damaged"] = [hex_ for hex_, ground in grounds.items() if ground.damaged]
    layers["road"] = [hex_ for hex_, ground in grounds.items() if ground.road]
    layers["cut"] = [hex_ for hex_, ground in grounds.items() if ground.road == "cut"]
    for layer, hexes in layers.items():
        for start in range(0, len(hexes), most):
            yield Lay((Patch((layer,), tuple((hex_,) for hex_ in hexes[start : start + most])),))


def as_text(name: str, kept: Kept) -> str:
    grounds = {numbered_hex(*number): ground for number, ground in sorted(kept.items())}
    lines = [
        f"# A board for Fizzle, in its printed hex numbers. `board {name}` lays it.",
        "# To use it, put this file in the folder that `board` names. You may edit the `terrain` lines.",
        _map_line(name),
        *(write(Game(), command) for command in terrain_commands(grounds, _HEXES_IN_A_ROW)),
    ]
    return "".join(f"{line}\n" for line in lines)


def from_lines(name: str, lines: Sequence[str]) -> Kept:
    """Return the terrain that a board's file describes. Refuse a line that is wrong, or that is not about terrain."""
    game = play(Game(), _map_line(name), no_dice).game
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
    verb = verb_of(text)
    if verb and verb.name == "terrain":
        return play(game, text, no_dice).game
    if not verb or verb.name != "map":
        raise Refusal(f"`{text[:40]}` is not a `terrain` line, and a board holds nothing else. Mend it or take it out.")
    board = play(Game(), text, no_dice).game.board
    is_any_green_board = board == PRINTED_MAPS["gev"] and re.fullmatch("[GS][1-9]", name)
    if board != game.board and not is_any_green_board:
        raise Refusal(f"`{text[:40]}` is not {name}. Rename the file, or change that line to `{_map_line(name)}`.")
    return game


def _map_line(name: str) -> str:
    return f"map {name.replace('-', ' ')}"
