"""Reading the lines about the map, its terrain and kept boards."""

import re

from fizzle.core import limits
from fizzle.core.commands.requests import BoardRequest, KeepBoard, LayBoards, ListBoards, Paint
from fizzle.core.commands.table import Lay, Layer, Patch, SetMap
from fizzle.core.errors import Refusal
from fizzle.core.language.phrases import read_any_name, unknown_terrain
from fizzle.core.language.reader import Reader, at_another_hex
from fizzle.core.language.verbs import Group
from fizzle.core.language.words import LAYER_WORDS
from fizzle.core.model.geometry.board import PRINTED_MAPS, Board, map_of
from fizzle.core.model.geometry.green_boards import GreenBoard
from fizzle.core.model.pieces import TERRAINS
from fizzle.core.model.printed_boards import board_name, boards_of
from fizzle.core.wording import listed

BOARD = Group("The map")
KEPT_BOARDS = Group("Kept boards")

_GREEN_BOARD = re.compile(r"/?[gs][1-9]")
_ROWS = re.compile(r"[x×]([0-9]+)")
_MAPS = " A map is `map ogre`, `map gev`, green boards as in `map G1 S1`, or columns by rows, as in `map 30x22 odd`."


@BOARD.verb(
    "map",
    {
        "map gev": "Sets the map: `ogre`, or `gev`, which is also `G1`.",
        "map G1 S1 / S2 G2 turned": "Joins green boards, west to east and row by row. A hex is then `S1-0712`.",
        "map 30x22 odd": "Sets a map of 30 columns and 22 rows. `odd` or `even` says which columns sit lower.",
    },
    words=(*PRINTED_MAPS, "odd", "even", "turned"),
)
def _map(reader: Reader) -> SetMap:
    printed = PRINTED_MAPS.get(reader.peek().word.replace(".", ""))
    if printed:
        reader.advance()
        return SetMap(printed)
    if reader.at_number():
        return SetMap(_read_size(reader))
    return SetMap(_joined(_read_green_boards(reader)))


def _read_size(reader: Reader) -> Board:
    columns = reader.number("its columns")
    by_rows = _ROWS.fullmatch(reader.peek().word)
    if not (by_rows and columns and int(by_rows[1])):
        raise reader.expected("a size such as 30x22", _MAPS)
    reader.advance()
    rows = int(by_rows[1])
    limits.enforce(max(columns, rows), limits.MAP_SIDE, "a map has", "columns and rows", "Use a smaller one.")
    return Board(f"{columns}x{rows}", columns, rows, odd_lower=reader.take("odd", "even") != "even")


def _read_green_boards(reader: Reader) -> list[list[GreenBoard]]:
    """Read boards such as `G1 S1 / S2 G2 turned`, and return them row by row."""
    rows: list[list[GreenBoard]] = [[]]
    while not (rows[-1] and reader.done):
        if rows[-1] and (reader.take("/") or reader.peek().word.startswith("/")):
            rows.append([])
        if not _GREEN_BOARD.fullmatch(reader.peek().word):
            raise reader.expected("a board from G1 to G9 or S1 to S9", _MAPS)
        name = reader.advance().word.lstrip("/").upper()
        rows[-1].append(GreenBoard(name, len(rows[-1]), len(rows) - 1, turned=bool(reader.take("turned"))))
    return rows


def _joined(rows: list[list[GreenBoard]]) -> Board:
    """Return the map that the boards make. Refuse them if they do not fill a rectangle, or one is used twice."""
    longest = max(len(rows), *map(len, rows))
    limits.enforce(longest, limits.BOARDS_A_SIDE, "a map has", "boards each way", "A `/` starts a new row.")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise Refusal(
                f"Every row needs the same number of boards, but row 1 has {len(rows[0])} and row {number} has "
                f"{len(row)}. Fill the gap with a spare name, such as S9."
            )
    layout = [green for row in rows for green in row]
    names = [green.name for green in layout]
    for name in names:
        if names.count(name) > 1:
            raise Refusal(
                f"{name} is named twice, and a board is used once. Give a second copy a spare name, such as S9."
            )
    return map_of(layout)


@BOARD.verb(
    "terrain",
    {
        "terrain forest 0711 0712": f"Sets the terrain: {', '.join(f'`{terrain}`' for terrain in TERRAINS)}.",
        "terrain road 0711": "Adds a road, `rail` or `bridge`. A hex can also be `cut`, `damaged` or `no-road`.",
        "t water 1201-1211": "Sets every hex in a straight line from 1201 to 1211.",
    },
    aliases=("t",),
    words=("road", "rail", "bridge", "cut", "damaged", "no-road"),
    completes=("terrain",),
)
def _terrain(reader: Reader) -> Lay:
    return Lay(tuple(reader.list_of(_read_patch)))


def _read_patch(reader: Reader) -> Patch:
    layers = _read_layers(reader)
    runs = [tuple(reader.path())]
    while reader.reach_of(at_another_hex):
        reader.take_separator()
        runs.append(tuple(reader.path()))
    return Patch(layers, tuple(runs))


def _read_layers(reader: Reader) -> tuple[Layer, ...]:
    """Read words such as `damaged town road`, and return the terrain, then the road, then any other marks."""
    start = reader.position
    layers: list[Layer] = []
    while layer := reader.take_phrase(LAYER_WORDS):
        layers.append(layer)
    if not layers:
        raise unknown_terrain(reader)
    if len({layer for layer in layers if layer in TERRAINS}) > 1:
        raise Refusal(f"`{reader.since(start)}` is two terrains, and a hex has one. Give each its own hexes.")
    return tuple(sorted(layers, key=lambda layer: (layer not in TERRAINS, layer != "road")))


@BOARD.verb(
    "paint",
    {
        "paint forest": "Opens the map with a brush, to lay that terrain with the arrows or the mouse.",
        "paint": "Opens it with the brush as it last was.",
    },
    words=("road", "rail", "bridge", "no-road"),
    completes=("terrain",),
)
def _paint(reader: Reader) -> Paint:
    if reader.done:
        return Paint()
    start = reader.position
    layer, *others = _read_layers(reader)
    words = reader.since(start)
    if others or layer == "cut" or layer == "damaged":
        raise Refusal(f"The brush lays one terrain, or a road. For `{words}`, type a line: `terrain {words} 0711`.")
    return Paint(layer)


@KEPT_BOARDS.verb(
    "board",
    {
        "board G1": "In the app: lays a kept board's terrain, wherever that board lies. `board ogre` is built in.",
        "board save G1": "In the app: keeps that board's terrain, as it was before any blast, for later games.",
        "board": "In the app: lists the kept boards, and says where their files are.",
    },
    words=("save", "ogre"),
)
def _board(reader: Reader) -> BoardRequest:
    if reader.done:
        return ListBoards()
    is_saving = reader.take("save")
    names = [] if reader.done else reader.list_of(_read_board_name)
    on_map = boards_of(reader.game)
    if not on_map:
        example = next(iter(names), "G1").replace("-", " ")
        raise Refusal(f"This game has no map. Set one first, as in `map {example}`.")
    for name in names:
        if name not in on_map:
            raise Refusal(f"{name} is not on this map, which has {listed(on_map, 16)}. Name that, or change the `map`.")
    chosen = tuple(name for name in on_map if name in names or not names)
    if not is_saving:
        return LayBoards(chosen)
    if len(chosen) > 1:
        raise Refusal(f"Keep one board at a time, as in `board save {chosen[0]}`.")
    return KeepBoard(chosen[0])


def _read_board_name(reader: Reader) -> str:
    start = reader.position
    name = board_name(read_any_name(reader, "a board's name"))
    if name is None:
        reader.position = start
        raise reader.expected("a board's name", " It is G1 to G9, S1 to S9, `ogre`, or a size such as `20x20`.")
    return name
