"""Commands that set the map and lay its terrain."""

from fizzle.core.errors import Refusal
from fizzle.core.language.command import Group
from fizzle.core.language.phrases.maps import read_map
from fizzle.core.language.phrases.roster.list_marks import take_list_mark
from fizzle.core.language.phrases.vocabulary import (
    BRIDGE_NAMES,
    ROAD_NAMES,
    TERRAIN_WORDS,
    unknown_terrain,
    with_plurals,
)
from fizzle.core.language.requests import Paint
from fizzle.core.language.tokens.reader import Phrases, Reader
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import PRINTED_MAPS, straight_line
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import TERRAINS, Terrain
from fizzle.core.rules.board.lookup import check_on_map
from fizzle.core.rules.board.terrain import Mark, set_map, set_terrain
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.pending import require_no_damage_rolls

BOARD = Group("The map")

_LAYERS: dict[str, tuple[Terrain | Mark, ...]] = {
    **{words: (terrain,) for words, terrain in TERRAIN_WORDS.meanings.items()},
    **with_plurals(dict.fromkeys((*ROAD_NAMES, *BRIDGE_NAMES), ("road",))),
    **dict.fromkeys(("no-route", "no-road"), ("no-route",)),
    "cut": ("cut",),
    "damaged": ("damaged",),
}
_LAYER_WORDS = Phrases(_LAYERS)


@BOARD.command(
    "map",
    {
        "map gev": "Sets the map: `ogre`, or `gev`, which is also `G1`.",
        "map G1 S1 / S2 G2 turned": "Joins green boards, west to east and row by row. A hex is then `S1-0712`.",
        "map 30x22 odd": "Sets a map of 30 columns and 22 rows. `odd` or `even` says which columns sit lower.",
    },
    words=(*PRINTED_MAPS, "odd", "even", "turned"),
)
def _map(reader: Reader, draft: Draft) -> None:
    set_map(draft, read_map(reader))


@BOARD.command(
    "terrain",
    {
        "terrain forest 0711 0712": f"Sets the terrain: {', '.join(f'`{terrain}`' for terrain in TERRAINS)}.",
        "terrain road 0711": "Adds a road, `rail` or `bridge`. A hex can also be `cut`, `damaged` or `no-road`.",
        "t water 1201-1211": "Sets every hex in a straight line from 1201 to 1211.",
    },
    aliases=("t",),
    words=("road", "rail", "bridge", "cut", "damaged", "no-road"),
    offers=("terrain",),
)
def _terrain(reader: Reader, draft: Draft) -> None:
    take_list_mark(reader)
    hex_first = reader.at_hex()
    _lay(reader, draft, hex_first=hex_first)
    while reader.more():
        _lay(reader, draft, hex_first=hex_first)


@BOARD.command(
    "paint",
    {
        "paint forest": "Opens the map with a brush, to lay that terrain with the arrows or the mouse.",
        "paint": "Opens it with the brush as it last was.",
    },
    words=("road", "rail", "bridge", "no-road"),
    offers=("terrain",),
)
def _paint(reader: Reader, draft: Draft) -> Paint:
    require_no_damage_rolls(draft.game, "paint")
    if reader.done:
        return Paint()
    start = reader.position
    layer, *others = _read_layers(reader)
    words = reader.since(start)
    if others or layer == "cut" or layer == "damaged":
        raise Refusal(f"The brush lays one terrain, or a road. For `{words}`, type a line: `terrain {words} 0711`.")
    if reader.more():
        raise Refusal(f"`paint {words}` takes no hexes. To name them, type `terrain {words} {reader.rest()}`.")
    if layer == "no-route":
        return Paint("no-road")
    return Paint(layer)


def _lay(reader: Reader, draft: Draft, *, hex_first: bool) -> None:
    """Read one terrain and its hexes, which come before it if `hex_first`, and lay it."""
    if hex_first:
        hexes = _read_hexes(reader, draft.game)
    reader.take(":")
    layers = _read_layers(reader)
    if not hex_first:
        reader.take(":", "at", "in", "from")
        hexes = _read_hexes(reader, draft.game)
    for layer in layers:
        set_terrain(draft, layer, hexes)


def _read_layers(reader: Reader) -> list[Terrain | Mark]:
    """Read words such as `damaged town road`, and return the terrain, then the road, then any other marks.

    Refuse words that name none of these, or two terrains.
    """
    start = reader.position
    layers: list[Terrain | Mark] = []
    while more := reader.take_phrase(_LAYER_WORDS):
        layers += more
    if not layers:
        raise unknown_terrain(reader, _LAYERS)
    if len({layer for layer in layers if layer in TERRAINS}) > 1:
        raise Refusal(f"`{reader.since(start)}` is two terrains, and a hex has one. Give each its own hexes.")
    return sorted(layers, key=lambda layer: (layer not in TERRAINS, layer != "road"))


def _read_hexes(reader: Reader, game: Game) -> list[Hex]:
    """Read a list of hexes, in which `0101 to 0105` stands for every hex on the straight line."""
    hexes = [reader.hex()]
    while True:
        if reader.take("to"):
            start, end = hexes[-1], reader.hex()
            if game.board is None:
                raise Refusal("A line of hexes needs a map. Set one with `map ogre` or `map gev`, or give each hex.")
            check_on_map(game, start, end)
            line = straight_line(game.board, start, end)
            # Each hex once, with the end last, where a further line starts.
            hexes = [*(each for each in dict.fromkeys((*hexes, *line)) if each != end), end]
        elif reader.more() and reader.at_number():
            hexes.append(reader.hex())
        else:
            return hexes
