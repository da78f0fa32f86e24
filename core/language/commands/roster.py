"""Commands that keep the roster in step with the board."""

from fizzle.core.errors import Ambiguous, Choice, did_you_mean
from fizzle.core.language.command import Group
from fizzle.core.language.phrases.names import read_new_name, take_group
from fizzle.core.language.phrases.roster.moves import read_move, read_stack_in_a_list
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.language.tokens.token import Kind
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import UNIT_STATES, Unit
from fizzle.core.rules.board import roster
from fizzle.core.rules.board.lookup import known_side
from fizzle.core.rules.board.moves import question_long_moves
from fizzle.core.rules.draft import Draft
from fizzle.core.wording import listed, quoted

ROSTER = Group("The roster")


@ROSTER.command(
    "side", {"side red": "Declares a side. From now on, `unit` adds units to that side."}, offers=("sides",)
)
def _side(reader: Reader, draft: Draft) -> None:
    game = draft.game
    start, is_quoted = reader.position, reader.peek().kind is Kind.QUOTED
    name = read_new_name(reader, game.rules)
    if len(game.sides) > 1 and not known_side(game, name) and not is_quoted:
        near = [side for side in game.sides if did_you_mean(name, [side])]
        if near:
            new = Choice(f"a new side, {name}", reader.rewritten(start, f'"{name}"'))
            old = [Choice(f"the side {side}", reader.rewritten(start, quoted(side))) for side in near]
            raise Ambiguous(name, new, *old, released=True)
        draft.warn(f"{name} is a new side, besides {listed(game.sides)}.")
    roster.choose_side(draft, name)


@ROSTER.command(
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
    words=("as", "sp"),
    offers=("types",),
)
def _unit(reader: Reader, draft: Draft) -> None:
    # Kept out of start-up, which does not need it.
    from fizzle.core.language.phrases.roster.recruits import add_forces

    add_forces(reader, draft)


@ROSTER.command(
    "move",
    {
        "move hvy1 0713": "Moves a unit. Several pairs may share a line.",
        "move 0712 0713": "Moves every unit in the first hex to the second.",
        "move gev1 1012-1113-1214": "Moves a unit to the end of a path.",
    },
    aliases=("m",),
    offers=("units",),
)
def _move(reader: Reader, draft: Draft) -> None:
    moves: list[tuple[list[Unit], Hex]] = []
    while not moves or reader.more():
        moves.append(read_move(reader, draft.game))
    roster.move(draft, moves)
    question_long_moves(draft, moves)


@ROSTER.command(
    "confirm",
    {
        "confirm hvy1 0712": "Says that those units, or hexes, have not moved this turn.",
        "confirm all": "Says that no unit has moved. `confirm red` says it of one side.",
    },
    words=("all",),
    offers=("units", "sides"),
)
def _confirm(reader: Reader, draft: Draft) -> None:
    units: list[Unit] = []
    while True:
        group = take_group(reader, draft.game)
        if group is None:
            group = read_stack_in_a_list(reader, draft.game)
        units += group
        if not reader.more():
            break
    roster.confirm(draft, units)


@ROSTER.command(
    "remove", {"remove hvy1": "Takes a unit off the roster. Give a hex to remove every unit in it."}, offers=("units",)
)
def _remove(reader: Reader, draft: Draft) -> None:
    units: list[Unit] = []
    while not units or reader.more():
        units += read_stack_in_a_list(reader, draft.game)
    roster.remove(draft, units)


@ROSTER.command(
    "set",
    {
        "set hvy1 disabled": "Disables a unit. It can also be set `ready` or `destroyed`.",
        "set Thor treads 30 main 1": "Says what is left. It works for any Ogre part, `squads` and `sp`.",
        "set Thor lost 9 treads": "Marks off a loss. `treads -9` does the same.",
        "set hvy1 defence 4": "Changes one unit's defence, which decides how badly a blast harms it.",
        "set Thor points 120": "Gives one unit its victory points. A command post or building has none until then.",
        "set gev1 hvy1 ready": "Sets several units at once.",
        "set hvy1 side red": "Gives a unit to a side.",
        "set Ninja hidden": "Keeps a unit from the table until it shoots, is harmed or is set `seen`.",
    },
    words=(*UNIT_STATES, "squads", "sp", "side", "defence", "points", "hidden", "seen", *Part),
    offers=("units", "sides"),
)
def _set(reader: Reader, draft: Draft) -> None:
    # Kept out of start-up, which does not need it.
    from fizzle.core.language.phrases.roster.unit_settings import set_units

    set_units(reader, draft)


@ROSTER.command(
    "ready",
    {
        "ready gev1 hvy1": "Says that those units have recovered.",
        "ready all": "Says that every disabled unit has recovered. `ready red` says it of one side.",
    },
    words=("all",),
    offers=("units", "sides"),
)
def _ready(reader: Reader, draft: Draft) -> None:
    # Kept out of start-up, which does not need it.
    from fizzle.core.language.phrases.roster.unit_settings import ready_units

    ready_units(reader, draft)
