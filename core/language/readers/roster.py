"""Reading the lines that keep the roster in step with the table."""

from itertools import pairwise

from msgspec.structs import replace

from fizzle.core.commands.missiles import OfType, Troops
from fizzle.core.commands.table import (
    Check,
    ChooseSide,
    Confirm,
    Gone,
    Leg,
    Move,
    Ready,
    Remove,
    See,
    SetUnits,
    Sighting,
    Who,
    WholeSide,
)
from fizzle.core.errors import Refusal, did_you_mean
from fizzle.core.language.phrases import (
    check_plural_has_a_count,
    read_counted,
    read_name_or_type,
    read_new_name,
    read_side,
    read_unit,
    take_counted,
    take_named_unit,
    take_side,
    take_type_and_hex,
    take_unit,
)
from fizzle.core.language.reader import Reader
from fizzle.core.language.readers.forces import read_forces
from fizzle.core.language.readers.settings import SETTING_WORDS, Written, meant_by, take_setting
from fizzle.core.language.tokens import Kind
from fizzle.core.language.verbs import Group
from fizzle.core.language.words import OFF_THE_MAP, STATE_MARKS, type_words
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.lookup import check_on_map, known_side
from fizzle.core.model.pieces import UnitState
from fizzle.core.wording import listed

ROSTER = Group("The roster")
_STATES: dict[str, UnitState] = {"disabled": "disabled", "ready": "ready"}


@ROSTER.verb(
    "side", {"side red": "Declares a side. From now on, `unit` adds units to that side."}, completes=("sides",)
)
def _side(reader: Reader) -> ChooseSide:
    game, start = reader.game, reader.position
    name = read_new_name(reader)
    near = [side for side in game.sides if did_you_mean(name, [side])]
    if near and len(game.sides) > 1 and not known_side(game, name) and reader.peek(-1).kind is not Kind.QUOTED:
        meanings = f"a new side, {name}", *(f"the side {side}" for side in near)
        name = [name, *near][reader.choose("which side", start, *meanings)]
    return ChooseSide(known_side(game, name) or name)


ROSTER.verb(
    "unit",
    {
        "unit hvy 0712": "Adds a unit, with or without a hex. Unnamed ones are hvy1, hvy2 and so on.",
        "unit mk5 1010 as Thor": "Adds one with a name. Quote a name that has spaces.",
        "unit 5 inf 0505": "Adds 5 squads. In a hex, they are grouped into counters of up to 3.",
        "unit hvy 1407 1409 1505": "Adds one in each of those hexes.",
        "unit building 0505 sp 40": "Adds a building with its SP.",
        'unit mk5 "Odin" 0808 with 2 missiles': "Adds a damaged unit. Anything that `set` takes may follow.",
    },
    aliases=("u",),
    words=("as", "each", "with", "sp", "points"),
    completes=("types",),
)(read_forces)


def _read_stack(reader: Reader) -> Who:
    if reader.at_hex():
        return reader.hex(reader.game.stacks())
    return read_unit(reader, "a unit's name or a hex").name


@ROSTER.verb(
    "move",
    {
        "move hvy1 0713": "Moves a unit. Several pairs may share a line.",
        "move gev 0909 to 1111": "Moves the GEV that is in 0909. A type and a hex name a unit wherever its name could.",
        "move 0712 0713": "Moves every unit in the first hex to the second.",
        "move gev1 1012-1113-1214": "Moves a unit to the end of a path.",
    },
    aliases=("m",),
    words=("to", "via"),
    completes=("units",),
)
def _move(reader: Reader) -> Move:
    return Move(tuple(reader.list_of(_read_leg)))


def _read_leg(reader: Reader) -> Leg:
    start, game = reader.position, reader.game
    who = _read_movers(reader)
    origin = who[0] if isinstance(who[0], Hex) else game.unit(str(who[0])).hex
    reader.near = [origin] if origin else None
    if not reader.take("to") and isinstance(who[0], Hex):
        reader.take("-")
    path = reader.path()
    if len(path) == 1 and not isinstance(who[0], Hex) and reader.take("to"):
        _check_start(game, who, path[0])
        path = reader.path()
    if len(path) == 1 and reader.take("via"):
        check_on_map(game, *reader.hexes())
    elif len(path) == 1:
        path = _read_path_without_dashes(reader, start, who, path[0])
    check_on_map(game, *path)
    return Leg(tuple(who), path[-1])


def _read_movers(reader: Reader) -> list[Who]:
    if reader.at_hex():
        return [_read_stack(reader)]
    what = "a unit's name or a hex"
    if reader.reach_of(take_type_and_hex) and not reader.reach_of(_take_type_and_origin):
        return [read_name_or_type(reader, what).name]
    who: list[Who] = [read_unit(reader, what).name]
    while reader.reach_of(_take_further_unit):
        reader.take_separator()
        who.append(read_unit(reader).name)
    return who


def _take_type_and_origin(reader: Reader) -> bool:
    """Read `gev 0909`, and say whether that is where the GEV moves from. With nothing more, it is where it goes."""
    found = take_type_and_hex(reader)
    if not found or reader.at("to"):
        return bool(found)
    _, hex_, units = found
    if any(unit.hex == hex_ for unit in units):
        reader.take_separator()
        return reader.at_hex() or bool(reader.reach_of(_take_type_and_origin))
    if not reader.at_hex():
        return False
    second = reader.hex()
    is_a_step = _steps(reader.game, hex_, second) <= 2 and not reader.at("via", "to", "-")
    is_another_move = reader.game.units_in(second) and (reader.at_hex() or reader.at("to", "-"))
    return not (is_a_step or is_another_move)


def _take_further_unit(reader: Reader) -> bool:
    reader.take_separator()
    return not reader.at_hex() and bool(take_unit(reader))


def _check_start(game: Game, who: list[Who], start: Hex) -> None:
    for unit in (game.unit(str(name)) for name in who):
        if unit.hex not in (start, None):
            raise Refusal(f"{unit.name} is in {unit.hex}, not {start}. Check the name, or give only where it goes.")


def _read_path_without_dashes(reader: Reader, start: int, who: list[Who], first: Hex) -> list[Hex]:
    """Read the hexes straight after `first` as a path, if each is near the one before. They may be further moves."""
    game, after_first, path = reader.game, reader.position, [first]
    while reader.at_hex() and reader.peek(1).word not in ("to", "-"):
        path.append(reader.hex())
    is_a_path = len(path) > 1 and all(0 < _steps(game, here, there) <= 2 for here, there in pairwise(path))
    if is_a_path and len(path) == len(who):
        raise reader.loose("That could be one path, or a hex for each unit. Put each unit before its own hex.")
    if is_a_path and len(path) % 2 and all(map(game.units_in, path[1::2])):
        meanings = "moves of the units in those hexes too", f"a path that takes {listed(who)} to {path[-1]}"
        is_a_path = bool(reader.choose("moves or a path", start, *meanings))
    if is_a_path:
        return path
    reader.position = after_first
    return [first]


def _steps(game: Game, here: Hex, there: Hex) -> int:
    """Return how far apart two hexes are. With no map, it is the least that they could be."""
    if game.board:
        return game.board.distance(here, there)
    return max(abs(here.column - there.column), abs(here.row - there.row))


def _read_stack_or_side(reader: Reader) -> Who:
    if reader.take("all"):
        return WholeSide()
    if reader.take("side"):
        return WholeSide(read_side(reader))
    side = None if reader.reach_of(take_named_unit) else take_side(reader)
    if side:
        return WholeSide(side)
    return _read_stack(reader)


@ROSTER.verb(
    "confirm",
    {
        "confirm hvy1 0712": "Says that those units, or hexes, have not moved this turn.",
        "confirm all": "Says that no unit has moved. `confirm red` says it of one side.",
        "confirm": "Says that the guess is right, so that a blast that waits takes effect. Enter alone does it.",
    },
    words=("all",),
    completes=("units", "sides"),
)
def _confirm(reader: Reader) -> Confirm:
    if reader.done:
        return Confirm(())
    return Confirm(tuple(reader.list_of(_read_stack_or_side)))


ROSTER.bare_verb("check", "Has the flying missile's blast wait for `confirm`. The app gives this line itself.", Check())


@ROSTER.verb(
    "see",
    {
        "see Thor 0912": "Says that the unit stands there.",
        "see blue 2gev 1310, hvy/d 0810": "The same, for that side's counters. `/d` is disabled, and `/ok` is not.",
    },
    aliases=("s",),
    completes=("types", "units", "sides"),
)
def read_sightings(reader: Reader) -> See:
    """Read stacks such as `blue 2gev hvy/d 1310`. A side holds until a semicolon or another side."""
    sightings: list[Sighting] = []
    side = None
    while not (sightings and reader.done):
        if sightings and reader.take_separator() == ";":
            side = None
        if reader.take("side"):
            side = read_side(reader)
        elif not (reader.reach_of(take_named_unit) or reader.reach_of(take_counted)):
            side = take_side(reader) or side
        sightings += _read_seen_stack(reader, side)
    return See(tuple(sightings))


def _read_seen_stack(reader: Reader, side: str | None) -> list[Sighting]:
    stack = [_read_counters(reader)]
    while not (reader.done or reader.at_hex() or reader.at("in", "at")):
        reader.take("and")
        stack.append(_read_counters(reader))
    reader.take("in", "at")
    hexes = reader.hexes()
    who = stack[0].who
    if len(hexes) > 1 and (len(stack) > 1 or isinstance(who, str) or who.number > 1):
        raise reader.loose("That could be so many in each hex, or in all. Put the counters before each hex.")
    if reader.at(*_STATES) and not reader.reach_of(take_named_unit):
        if len(stack) > 1 or len(hexes) > 1 or stack[0].state:
            raise reader.loose("Say which counters that is meant for, with /d or /ok after each.")
        stack = [replace(stack[0], state=_STATES[reader.advance().word])]
    return [Sighting(each.who, hex_, side, each.state) for hex_ in hexes for each in stack]


def _read_counters(reader: Reader) -> Troops:
    unit = take_named_unit(reader)
    if not unit and reader.at("ogre") and not reader.match(type_words(reader.game.rules))[0]:
        unit = read_name_or_type(reader, "an Ogre")
    if unit:
        troops = Troops(unit.name)
    else:
        force = read_counted(reader, "a type or a unit's name")
        check_plural_has_a_count(reader, force)
        troops = Troops(OfType(force.code, force.number))
    if not troops.state and reader.at(*STATE_MARKS):
        troops = replace(troops, state=STATE_MARKS[reader.advance().word])
    if isinstance(troops.who, OfType) and reader.take(OFF_THE_MAP):
        troops = replace(troops, who=replace(troops.who, off_the_map=True))
    if reader.peek().word.startswith("/") and reader.peek().is_joined:
        raise reader.expected("a hex", " The map has each hex's cover, so the only marks here are /d and /ok.")
    return troops


@ROSTER.verb(
    "gone",
    {
        "gone hvy1, 0510": "Says that a unit, or all in a hex that can move, is not there. It stays on the roster.",
        "gone all": "Says so of everything in the guess that can move.",
    },
    aliases=("g",),
    words=("all",),
    completes=("units",),
)
def _gone(reader: Reader) -> Gone:
    if reader.take("all"):
        return Gone((WholeSide(),))
    return Gone(tuple(reader.list_of(_read_one_to_remove)))


@ROSTER.verb(
    "remove",
    {"remove hvy1": "Takes a unit off the roster. Give a hex to remove every unit in it."},
    completes=("units",),
)
def _remove(reader: Reader) -> Remove:
    return Remove(tuple(reader.list_of(_read_one_to_remove)))


def _read_one_to_remove(reader: Reader) -> Who:
    start = reader.position
    who = _read_stack(reader)
    hex_ = reader.game.unit(who).hex if isinstance(who, str) else None
    if not (hex_ and reader.reach_of(lambda reader: reader.hex([hex_]) == hex_)):
        return who
    reader.hex([hex_])
    return (hex_, who)[reader.choose("one or the stack", start, f"every unit in {hex_}", f"only {who}")]


@ROSTER.verb(
    "set",
    {
        "set hvy1 disabled": "Disables a unit. It can also be set `ready` or `destroyed`.",
        "set gev 1515 disabled": "The same for the GEV in that hex.",
        "set Thor treads 30 main 1": "Says what is left. It works for any Ogre part, `squads` and `sp`.",
        "set Thor lost 9 treads": "Marks off a loss. `treads -9` does the same.",
        "set hvy1 defence 4": "Changes one unit's defence, which decides how badly a blast harms it.",
        "set Thor points 120": "Gives one unit its victory points. A command post or building has none until then.",
        "set gev1 hvy1 ready": "Sets several units at once.",
        "set hvy1 side red": "Gives a unit to a side.",
        "set Ninja hidden": "Keeps a unit from the table until it shoots, is harmed or is set `seen`.",
    },
    words=SETTING_WORDS,
    completes=("units", "sides"),
)
def _set(reader: Reader) -> SetUnits:
    units = [read_unit(reader).name]
    while reader.reach_of(_take_further_unit):
        reader.take_separator()
        units.append(read_unit(reader).name)
    return SetUnits(tuple(units), meant_by(reader, reader.list_of(_read_setting)))


def _read_setting(reader: Reader) -> Written:
    written = take_setting(reader)
    if written is None:
        raise reader.expected("what to set", " Give a state, such as `disabled`, or a figure, such as `treads 30`.")
    return written


@ROSTER.verb(
    "ready",
    {
        "ready gev1 hvy1": "Says that those units have recovered.",
        "ready all": "Says that every disabled unit has recovered. `ready red` says it of one side.",
    },
    aliases=("r",),
    words=("all",),
    completes=("units", "sides"),
)
def _ready(reader: Reader) -> Ready:
    return Ready(tuple(reader.list_of(_read_stack_or_side)))
