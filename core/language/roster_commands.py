"""Commands that keep the roster in step with the board."""

from fizzle.core.errors import Ambiguous, Refusal, did_you_mean
from fizzle.core.language.command import Group
from fizzle.core.language.names import read_new_name, read_side, read_unit, take_group, take_unit
from fizzle.core.language.reader import Phrases, Reader
from fizzle.core.language.recruits import add_forces
from fizzle.core.language.vocabulary import PART_WORDS
from fizzle.core.model.board import Hex
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import UNIT_STATES, Unit, UnitState
from fizzle.core.model.tables import ALL_OGRE_PARTS
from fizzle.core.rules.board import roster
from fizzle.core.rules.board.lookup import known_side
from fizzle.core.rules.draft import Draft
from fizzle.core.wording import listed, typed

ROSTER = Group("The roster")

_STATES: dict[str, UnitState] = {
    "dead": "destroyed",
    "killed": "destroyed",
    **{str(each): each for each in UNIT_STATES},
}
_STATE_WORDS = Phrases(_STATES)


@ROSTER.command("side", {"side red": "Declares a side. Units added from now on are that side's."}, offers=("sides",))
def _side(reader: Reader, draft: Draft) -> None:
    game = draft.game
    name = read_new_name(reader, game.rules)
    if len(game.sides) > 1 and not known_side(game, name):
        draft.doubt(f"{name} is a new side, besides {listed(game.sides)}.")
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
    """A unit by name, or all that stand in a hex."""
    if not (reader.digits() or reader.at_hex()) or reader.peek().word in game.units:
        return [read_unit(reader, game, "a unit's name or a hex")]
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
    aliases=("m",),
    offers=("units",),
)
def _move(reader: Reader, draft: Draft) -> None:
    moves: list[tuple[list[Unit], Hex]] = []
    while not moves or reader.more():
        moves.append(_read_move(reader, draft.game))
    roster.move(draft, moves)


def _read_move(reader: Reader, game: Game) -> tuple[list[Unit], Hex]:
    reader.take("from")
    by_name = not reader.at_hex()
    units = _read_stack(reader, game)
    while by_name and reader.more() and (unit := take_unit(reader, game)):
        units.append(unit)
    if reader.take("from") or (by_name and reader.at_hex() and reader.peek(1).word == "to"):
        start = reader.hex()
        if stray := next((unit for unit in units if unit.hex not in (start, None)), None):
            raise Refusal(f"{stray.name} is in {stray.hex}, not {start}. Check the name, or give only where it goes.")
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
        units += _read_stack(reader, draft.game) if group is None else group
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
    words=(*UNIT_STATES, "squads", "sp", "side", "defence", *ALL_OGRE_PARTS),
    offers=("units", "sides"),
)
def _set(reader: Reader, draft: Draft) -> None:
    if take_group(reader.fork(), draft.game) is not None:
        units = _read_recovering(reader, draft.game)
        if not reader.take("ready"):
            raise reader.expected(
                "`ready`", " `all` and a side mean their disabled units. For the rest, name each unit."
            )
        _recover(draft, units)
        return
    units = [read_unit(reader, draft.game)]
    while unit := _take_further_unit(reader, draft.game):
        units.append(unit)
    start = reader.position
    for unit in {unit.key: unit for unit in units}.values():
        reader.position = start
        settings = [_set_one(reader, draft, unit.name)]
        while reader.more():
            settings.append(_set_one(reader, draft, unit.name))
        _check_settings_agree(unit, settings)


def _take_further_unit(reader: Reader, game: Game) -> Unit | None:
    """A name with no setting after it is itself the setting, as in `set hvy1 dead`."""
    start = reader.position
    unit = take_unit(reader, game) if reader.more() else None
    if unit and not (reader.done or reader.digits() or reader.peek().word in ("=", ":", "to")):
        return unit
    reader.position = start
    return None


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
    units = _read_recovering(reader, draft.game)
    if wrecks := [unit.name for unit in units if not unit.alive]:
        draft.doubt(f"This brings back what was destroyed: {listed(wrecks)}.")
    _recover(draft, units)


def _read_recovering(reader: Reader, game: Game) -> list[Unit]:
    units: list[Unit] = []
    while True:
        group = take_group(reader, game)
        units += [read_unit(reader, game)] if group is None else [unit for unit in group if unit.state == "disabled"]
        if not reader.more() or reader.peek().word in UNIT_STATES:
            return list({unit.key: unit for unit in units}.values())


def _recover(draft: Draft, units: list[Unit]) -> None:
    for unit in units:
        roster.set_state(draft, unit, "ready")
    if not units:
        draft.say("None of them is disabled.")


def _set_one(reader: Reader, draft: Draft, name: str) -> str:
    """Returns the state or the figure that it set."""
    unit = draft.game.unit(name)
    if state := reader.take_phrase(_STATE_WORDS):
        roster.set_state(draft, unit, state)
        return state
    if reader.take("side"):
        roster.set_side(draft, unit, read_side(reader, draft.game))
        return "side"
    if reader.take("defence", "defense"):
        reader.take("=", ":", "to")
        roster.set_defence(draft, unit, reader.number("its defence"))
        return "defence"
    if part := reader.take("squads", "sp") or reader.take_phrase(PART_WORDS):
        reader.take("=", ":", "to")
        roster.set_strength(draft, unit, part, reader.number(f"how many {part} it has left"))
        return part
    choices = [*UNIT_STATES, *unit.strength]
    raise reader.expected("what to set", did_you_mean(reader.peek().text, choices) or f" Use {', '.join(choices)}.")


def _check_settings_agree(unit: Unit, settings: list[str]) -> None:
    states = [each for each in settings if each in UNIT_STATES]
    if len(set(states)) > 1 or len(set(settings)) < len(settings):
        raise Refusal(f"That sets one thing of {unit.name}'s twice. Give it once.")
    parts, name = [each for each in settings if each in unit.strength], typed(unit.name)
    weapons = [part for part in parts if part not in ("squads", "sp", "treads")]
    if (parts and "destroyed" in states) or (weapons and "disabled" in states):
        raise Ambiguous(
            f"{parts[0]} … {states[0]}",
            f"To mark off a loss, give only how many are left: `set {name} {parts[0]} N`",
            f"For the whole unit, `set {name} {states[0]}`",
        )
