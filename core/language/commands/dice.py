"""Commands that give dice to the waiting rolls, and that add or skip damage rolls."""

from typing import get_args

from fizzle.core.errors import Refusal
from fizzle.core.language.command import Group
from fizzle.core.language.phrases.dice import read_counts, read_damage_dice, read_dice
from fizzle.core.language.phrases.names import read_unit
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.events.common import Die
from fizzle.core.model.game import Game
from fizzle.core.model.warheads import Auto
from fizzle.core.rules import rolling
from fizzle.core.rules.blast import auto, caught
from fizzle.core.rules.blast.counts import take_counts
from fizzle.core.rules.blast.rolls import Chosen, on_scenery, require_scenery, skip, skip_scenery
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.pending import require
from fizzle.core.wording import quoted

DICE = Group("Dice and damage")


@DICE.command(
    "dice",
    {
        "10 11 9": "Gives the next rolls, one total each. Start a new line for each kind of roll.",
        "4+6": "Gives one roll by its faces.",
        "2d6 (4, 6) = 10": "Gives one roll, pasted from a dice roller. Fizzle checks that it adds up.",
        "6 9": "Gives the 3d6 for a fizzle and the 2d6 for its effect together.",
        "625143": "Gives damage dice without spaces. 11 to 18 alone is refused, because it looks like a total.",
    },
)
def _dice(reader: Reader, draft: Draft) -> None:
    if draft.game.attacks:
        rolling.take_dice(draft, read_damage_dice(reader, draft))
    else:
        rolling.take_dice(draft, read_dice(reader, rolling.sizes_waiting(draft.game)))


@DICE.command(
    "x",
    {"x 1 0 2": "Says how many dice hit, for Ogre parts, infantry and buildings. For a tank, type the die."},
)
def _counts(reader: Reader, draft: Draft) -> None:
    reader.take("=")
    take_counts(draft, read_counts(reader.dice()))


@DICE.command(
    "roll",
    {
        "roll": "Lets the app make the next roll. The record marks it.",
        "roll all": "Lets it make every waiting roll of that kind.",
        "roll Thor": "Lets it make that unit's damage rolls, whether or not they are next.",
        "roll scenery": "Lets it roll for every town, forest and road. The units' dice go on waiting.",
        "roll = 4+6": "Gives dice that the app once rolled. Exported scripts use this.",
    },
    words=("all", "scenery"),
    offers=("units",),
    minds_numbers=True,
)
def _roll(reader: Reader, draft: Draft) -> None:
    game = draft.game
    if reader.take("="):
        rolling.take_dice(draft, _read_app_dice(reader, game))
    elif _take_scenery(reader, game):
        draft.about = require_scenery(game, "roll scenery")
        _roll_out_of_turn(reader, draft, auto.order_for_scenery(game), on_scenery)
    elif reader.more() and not _at_all(reader, game):
        if reader.peek().text[:1].isdigit() and reader.peek().word not in game.units:
            reader.end()
        unit = read_unit(reader, game)
        order = f"roll {quoted(unit.name)}"
        draft.about = require(game, order, "damage").missile
        if not any(attack.unit == unit.name for attack in game.attacks):
            raise Refusal(
                f"{unit.name} has no damage roll waiting. The next is for {game.attacks[0].target}: `roll` makes it."
            )
        if game.attacks[0].unit == unit.name:
            order = rolling.APP_ROLLS
        _roll_out_of_turn(reader, draft, order, lambda attack: attack.unit == unit.name)
    else:
        reader.take("the")
        everything = bool(reader.take("all", "rest"))
        reader.end()
        rolling.roll_for_referee(draft, everything=everything)


def _roll_out_of_turn(reader: Reader, draft: Draft, order: str, chosen: Chosen) -> None:
    """Make the waiting damage rolls that `chosen` picks, ahead of the others, with any dice that follow an `=`.

    With none, the app throws them, and the line is recorded as the words `order` followed by those dice.
    """
    if reader.take("="):
        rolling.take_chosen(draft, _read_app_dice(reader, draft.game), chosen)
    else:
        reader.end()
        reader.order = order
        rolling.roll_chosen(draft, order, chosen)


def _read_app_dice(reader: Reader, game: Game) -> list[Die]:
    dice = read_dice(reader, rolling.sizes_waiting(game))
    return [Die(die.total, die.faces or (die.total,), by_app=True) for die in dice]


def _take_scenery(reader: Reader, game: Game) -> bool:
    """Read `scenery`, `the scenery` or `all scenery`, and return whether it came next.

    `scenery` alone is left unread if a unit has that name.
    """
    first = reader.peek().word
    if first in ("all", "the") and reader.peek(1).word == "scenery":
        reader.advance()
    elif first in game.units:
        return False
    return bool(reader.take("scenery"))


def _at_all(reader: Reader, game: Game) -> bool:
    """Whether `all`, `rest` or `the rest` comes next."""
    first, second = reader.peek().word, reader.peek(1).word
    return first == "all" or (first == "rest" and first not in game.units) or (first, second) == ("the", "rest")


@DICE.command(
    "caught",
    {
        "caught 2 hvy at 2 in forest": "Works out the damage to units that far from the latest blast. It needs no map.",
        "caught gev1 at 1, town at 4": "Does the same for a named unit, a `town`, a `forest` or a `road`.",
        "c 2: hvy/f 3inf/t town 3: 2gev": "Lists what is at each distance. `/f` is in forest and `/t` in town.",
        "c 2: inf/s inf/w inf/r": "`/s` is in swamp, `/w` in water and `/r` in rubble.",
        "c 3: hvy/d gev/f/ok": "`/d` is a unit that is already disabled, and `/ok` one that is not.",
    },
    aliases=("c",),
    words=("at", "in", "road", "damaged"),
    offers=("types", "units", "terrain"),
)
def _caught(reader: Reader, draft: Draft) -> None:
    # Kept out of start-up, which does not need it.
    from fizzle.core.language.phrases.blast.catches import read_catches

    caught.resolve(draft, read_catches(reader, draft))


@DICE.command(
    "skip",
    {
        "skip": "Leaves the next target's damage rolls to the table.",
        "skip all": "Leaves all of them.",
        "skip scenery": "Leaves those for towns, forests and roads. The units' dice go on waiting.",
    },
    words=("all", "scenery"),
    minds_numbers=True,
)
def _skip(reader: Reader, draft: Draft) -> None:
    if _take_scenery(reader, draft.game):
        skip_scenery(draft)
    else:
        skip(draft, everything=bool(reader.take("all")))


@DICE.command(
    "auto",
    {
        "auto scenery": "From now on, the app rolls for towns, forests and roads as soon as a blast reaches them.",
        "auto damage": "It rolls all damage dice, the units' too.",
        "auto off": "It rolls only when you type `roll`.",
    },
    words=get_args(Auto),
)
def _auto(reader: Reader, draft: Draft) -> None:
    for choice in get_args(Auto):
        if reader.take(choice):
            auto.choose(draft, choice)
            return
    raise reader.expected("`scenery`, `damage` or `off`")
