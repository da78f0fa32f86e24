"""Commands that set up the map and the roster, and follow the play on the table."""

import re

from fizzle.core import limits
from fizzle.core.errors import Refusal, did_you_mean
from fizzle.core.language.command import Group
from fizzle.core.language.vocabulary import (
    PART_WORDS,
    ROAD_WORDS,
    TERRAIN_WORDS,
    read_count,
    read_name,
    read_new_name,
    take_type,
    unknown,
)
from fizzle.core.language.words import Phrases, Reader
from fizzle.core.model.board import PRINTED_MAPS, Board, Hex
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import TERRAINS, UNIT_STATES, Terrain, Unit
from fizzle.core.model.tables import OGRE_PARTS
from fizzle.core.rules.board import roster
from fizzle.core.rules.board.lookup import find_unit
from fizzle.core.rules.board.roster import Recruits
from fizzle.core.rules.board.terrain import Mark, set_map, set_terrain
from fizzle.core.rules.draft import Draft

ROSTER = Group("Roster and map")

_MARKS: dict[str, Mark] = {"cut": "cut", "damaged": "damaged", "no-route": "no-route"}
_MARKS |= dict.fromkeys(ROAD_WORDS, "road")
_GROUND_WORDS: Phrases[Terrain | Mark] = Phrases({**TERRAIN_WORDS.meanings, **_MARKS})
_STATE_WORDS = Phrases({str(state): state for state in UNIT_STATES})


@ROSTER.command(
    "map",
    {
        "map gev": "Sets the map: `ogre` or `gev`.",
        "map 30x22 odd": "Sets one of 30 columns and 22 rows. `odd` or `even` names the lower columns.",
    },
    words=(*PRINTED_MAPS, "odd", "even"),
)
def _map(reader: Reader, draft: Draft) -> None:
    text = reader.rest().casefold()
    board = PRINTED_MAPS.get(text.replace(".", ""))
    if board is None:
        match = re.fullmatch(r"([0-9]+) ?[x×] ?([0-9]+)(?: (odd|even))?", text)
        if not match or not int(match[1]) or not int(match[2]):
            raise Refusal("A map is `map ogre`, `map gev`, or columns by rows, as in `map 30x22 odd`.")
        columns, rows = int(match[1]), int(match[2])
        limits.enforce(max(columns, rows), limits.MAP_SIDE, "a map has", "columns and rows", "Use a smaller one.")
        board = Board(f"{columns}x{rows}", columns, rows, odd_lower=match[3] != "even")
    set_map(draft, board)


@ROSTER.command("side", {"side red": "Declares a side. Units added from now on are that side's."}, offers=("sides",))
def _side(reader: Reader, draft: Draft) -> None:
    roster.choose_side(draft, read_new_name(reader, draft.game.rules))


@ROSTER.command(
    "unit",
    {
        "unit hvy 0712": "Adds a unit, with or without a hex. Unnamed ones are hvy1, hvy2 and so on.",
        "unit mk5 1010 as Thor": "Adds one with a name. Quote a name that has spaces.",
        "unit 5 inf 0505": "Adds squads: counters of up to 3 in a hex, or a row each without one.",
        "unit building 0505 sp 40": "Adds a building with its SP.",
    },
    words=("as", "sp"),
    offers=("types",),
)
def _unit(reader: Reader, draft: Draft) -> None:
    roster.add_units(draft, _read_recruits(reader, draft.game))
    while reader.more():
        roster.add_units(draft, _read_recruits(reader, draft.game))


def _read_recruits(reader: Reader, game: Game) -> Recruits:
    count = read_count(reader, game)
    code = take_type(reader, game.rules)
    if code is None:
        raise unknown(reader, game, "a type")
    recruits = Recruits(code, count or 1)
    while True:
        if not recruits.hex and (reader.take("at", "in") or reader.digits() > 2):
            recruits = recruits._replace(hex=reader.hex())
        elif not recruits.name and reader.take("as"):
            recruits = recruits._replace(name=read_new_name(reader, game.rules))
        elif recruits.sp is None and reader.take("sp"):
            points = reader.number("its SP")
            limits.enforce(points, limits.STRUCTURE_POINTS, "a building has", "SP", "Use fewer.")
            recruits = recruits._replace(sp=points)
        else:
            return recruits


def _read_stack(reader: Reader, game: Game) -> list[Unit]:
    """A unit by name, or all that stand in a hex."""
    if not reader.digits():
        return [find_unit(game, read_name(reader, "a unit's name or a hex"))]
    hex_ = reader.hex()
    if units := game.units_in(hex_):
        return units
    raise Refusal(f"No unit stands in {hex_}. `units` lists where each one is.")


def _read_stacks(reader: Reader, game: Game) -> list[Unit]:
    units = _read_stack(reader, game)
    while reader.more():
        units += _read_stack(reader, game)
    return units


@ROSTER.command(
    "move",
    {"move hvy1 0713": "Moves a unit. Several pairs may share a line.", "move 0712 0713": "Moves all in a hex."},
    offers=("units",),
)
def _move(reader: Reader, draft: Draft) -> None:
    moves: list[tuple[list[Unit], Hex]] = []
    while not moves or reader.more():
        units = _read_stack(reader, draft.game)
        reader.take("to")
        moves.append((units, reader.hex()))
    roster.move(draft, moves)


@ROSTER.command(
    "confirm",
    {
        "confirm hvy1 0712": "Says that those units, or hexes, have not moved this turn.",
        "confirm all": "Says so of all.",
    },
    words=("all",),
    offers=("units",),
)
def _confirm(reader: Reader, draft: Draft) -> None:
    roster.confirm(draft, draft.game.units.values() if reader.take("all") else _read_stacks(reader, draft.game))


@ROSTER.command("remove", {"remove hvy1": "Takes units, or all in a hex, off the roster."}, offers=("units",))
def _remove(reader: Reader, draft: Draft) -> None:
    roster.remove(draft, _read_stacks(reader, draft.game))


@ROSTER.command(
    "set",
    {
        "set hvy1 disabled": "Also `ready` and `destroyed`.",
        "set Thor treads 30 main 1": "Also `squads`, `sp` and an Ogre's other columns.",
        "set hvy1 side red": "Gives a unit to a side.",
    },
    words=(*UNIT_STATES, "squads", "sp", "side", *OGRE_PARTS),
    offers=("units", "sides"),
)
def _set(reader: Reader, draft: Draft) -> None:
    name = find_unit(draft.game, read_name(reader, "a unit's name")).name
    _set_one(reader, draft, name)
    while reader.more():
        _set_one(reader, draft, name)


def _set_one(reader: Reader, draft: Draft, name: str) -> None:
    unit = draft.game.unit(name)
    if state := reader.take_phrase(_STATE_WORDS):
        roster.set_state(draft, unit, state)
    elif reader.take("side"):
        roster.set_side(draft, unit, read_name(reader, "a side"))
    elif part := reader.take("squads", "sp") or reader.take_phrase(PART_WORDS):
        roster.set_strength(draft, unit, part, reader.number(f"how many {part} it has"))
    else:
        choices = [*UNIT_STATES, *unit.strength]
        raise reader.expected("what to set", did_you_mean(reader.peek().text, choices) or f" Use {', '.join(choices)}.")


@ROSTER.command(
    "terrain",
    {
        "terrain forest 0711 0712": f"Sets the terrain: {', '.join(f'`{terrain}`' for terrain in TERRAINS)}.",
        "terrain road 0711": "Lays a route over it. Also `rail`, `bridge`; and `cut`, `damaged`, `no-route`.",
    },
    words=tuple(_MARKS),
    offers=("terrain",),
)
def _terrain(reader: Reader, draft: Draft) -> None:
    _lay_one(reader, draft)
    while reader.more():
        _lay_one(reader, draft)


def _lay_one(reader: Reader, draft: Draft) -> None:
    word = reader.take_phrase(_GROUND_WORDS)
    if word is None:
        raise reader.expected("a terrain", did_you_mean(reader.peek().text, _GROUND_WORDS.meanings))
    set_terrain(draft, word, reader.hexes())
