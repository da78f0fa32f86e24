"""Commands that keep the roster in step with the board."""

from fizzle.core.errors import Refusal
from fizzle.core.language.command import Group
from fizzle.core.language.phrases.names import read_new_name, read_unit, take_group, take_unit
from fizzle.core.language.phrases.recruits import add_forces
from fizzle.core.language.phrases.unit_settings import ready_units, set_units
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.game import Game
from fizzle.core.model.hexes import Hex
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import UNIT_STATES, Unit
from fizzle.core.rules.board import roster
from fizzle.core.rules.board.lookup import known_side
from fizzle.core.rules.board.positions import question_long_moves
from fizzle.core.rules.draft import Draft
from fizzle.core.wording import listed

ROSTER = Group("The roster")


@ROSTER.command(
    "side", {"side red": "Declares a side. From now on, `unit` adds units to that side."}, offers=("sides",)
)
def _side(reader: Reader, draft: Draft) -> None:
    game = draft.game
    name = read_new_name(reader, game.rules)
    if len(game.sides) > 1 and not known_side(game, name):
        draft.warn(f"{name} is a new side, besides {listed(game.sides)}.")
    roster.choose_side(draft, name)


@ROSTER.command(
    "unit",
    {
        "unit hvy 0712": "Adds a unit, with or without a hex. Unnamed ones are hvy1, hvy2 and so on.",
        "unit mk5 1010 as Thor": "Adds one with a name. Quote a name that has spaces.",
        "unit 5 inf 0505": "Adds squads: counters of up to 3 in a hex, or a row each without one.",
        "unit hvy 1407 1409 1505": "Adds that unit, or that count, in each hex.",
        "unit building 0505 sp 40": "Adds a building with its SP.",
    },
    aliases=("u",),
    words=("as", "sp"),
    offers=("types",),
)
def _unit(reader: Reader, draft: Draft) -> None:
    add_forces(reader, draft)


def _read_stack(reader: Reader, game: Game) -> list[Unit]:
    """Read a unit's name or a hex, and return that unit or all the units in that hex."""
    if not (reader.at_number() or reader.at_hex()) or reader.peek().word in game.units:
        return [read_unit(reader, game, "a unit's name or a hex")]
    hex_ = reader.hex()
    units = game.units_in(hex_)
    if not units:
        raise Refusal(f"No unit stands in {hex_}. `units` lists where each one is.")
    return units


def _read_stacks(reader: Reader, game: Game) -> list[Unit]:
    units = _read_stack(reader, game)
    while reader.more():
        units += _read_stack(reader, game)
    return units


@ROSTER.command(
    "move",
    {"move hvy1 0713": "Moves a unit. Several pairs may share a line.", "move 0712 0713": "Moves all in a hex."},
    aliases=("m",),
    offers=("units",),
)
def _move(reader: Reader, draft: Draft) -> None:
    moves: list[tuple[list[Unit], Hex]] = []
    while not moves or reader.more():
        moves.append(_read_move(reader, draft.game))
    roster.move(draft, moves)
    question_long_moves(draft, moves)


def _read_move(reader: Reader, game: Game) -> tuple[list[Unit], Hex]:
    """Read one move of a `move` line, and return who moves and to which hex."""
    reader.take("from")
    by_name = not reader.at_hex()
    units = _read_stack(reader, game)
    while by_name and reader.more() and (unit := take_unit(reader, game)):
        units.append(unit)
    if reader.take("from") or (by_name and reader.at_hex() and reader.peek(1).word == "to"):
        start = reader.hex()
        for unit in units:
            if unit.hex not in (start, None):
                raise Refusal(f"{unit.name} is in {unit.hex}, not {start}. Check the name, or give only where it goes.")
    reader.take("to", ":")
    return units, reader.hex()


@ROSTER.command(
    "confirm",
    {
        "confirm hvy1 0712": "Says that those units, or hexes, have not moved this turn.",
        "confirm all": "Says so of all. A side's name says so of its units.",
    },
    words=("all",),
    offers=("units", "sides"),
)
def _confirm(reader: Reader, draft: Draft) -> None:
    units: list[Unit] = []
    while True:
        group = take_group(reader, draft.game)
        if group is None:
            group = _read_stack(reader, draft.game)
        units += group
        if not reader.more():
            break
    roster.confirm(draft, units)


@ROSTER.command("remove", {"remove hvy1": "Takes units, or all in a hex, off the roster."}, offers=("units",))
def _remove(reader: Reader, draft: Draft) -> None:
    roster.remove(draft, _read_stacks(reader, draft.game))


@ROSTER.command(
    "set",
    {
        "set hvy1 disabled": "Also `ready` and `destroyed`.",
        "set Thor treads 30 main 1": "Also `squads`, `sp` and an Ogre's other columns.",
        "set hvy1 defence 4": "Gives one unit its own defence, and the blast row that goes with it.",
        "set gev1 hvy1 ready": "Sets several units at once.",
        "set hvy1 side red": "Gives a unit to a side.",
    },
    words=(*UNIT_STATES, "squads", "sp", "side", "defence", *Part),
    offers=("units", "sides"),
)
def _set(reader: Reader, draft: Draft) -> None:
    set_units(reader, draft)


@ROSTER.command(
    "ready",
    {
        "ready gev1 hvy1": "Says that those units have recovered.",
        "ready all": "Readies every disabled unit. A side's name readies its own.",
    },
    words=("all",),
    offers=("units", "sides"),
)
def _ready(reader: Reader, draft: Draft) -> None:
    ready_units(reader, draft)
