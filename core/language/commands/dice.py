"""Commands that give dice to the waiting rolls, and that add or skip damage rolls."""

from fizzle.core.language.command import Group
from fizzle.core.language.phrases.catches import read_catches
from fizzle.core.language.phrases.dice import read_counts, read_damage_dice, read_dice
from fizzle.core.language.phrases.names import read_unit
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.events import Die
from fizzle.core.model.game import Game
from fizzle.core.rules import rolling
from fizzle.core.rules.blast import caught
from fizzle.core.rules.blast.counts import take_counts
from fizzle.core.rules.blast.rolls import skip
from fizzle.core.rules.draft import Draft

DICE = Group("Dice and damage")


@DICE.command(
    "dice",
    {
        "10 11 9": "Answers the waiting rolls in order, one total each. A line keeps to one kind of roll.",
        "4+6": "Gives one roll by its faces.",
        "2d6 (4, 6) = 10": "A dice roller's output is one roll. Its dice and its total are checked.",
        "6 9": "The 3d6 and the 2d6 alone may share a line.",
        "625143": "Damage dice need no spaces. A number from 11 to 18 alone is refused, as a likely total.",
    },
)
def _dice(reader: Reader, draft: Draft) -> None:
    if draft.game.attacks:
        rolling.take_dice(draft, read_damage_dice(reader, draft))
    else:
        rolling.take_dice(draft, read_dice(reader, rolling.sizes_waiting(draft.game)))


@DICE.command(
    "x",
    {"x 1 0 2": "Says how many dice took effect in each of the next handfuls. Not where D and X do different harm."},
)
def _counts(reader: Reader, draft: Draft) -> None:
    reader.take("=")
    take_counts(draft, read_counts(reader.dice()))


@DICE.command(
    "roll",
    {
        "roll": "Lets the app make the next roll. The record marks it.",
        "roll all": "Lets it make every waiting roll of that kind.",
        "roll Thor": "Lets it make that unit's damage rolls, which must be next.",
        "roll = 4+6": "Enters dice as the app's. Exported scripts use this.",
    },
    words=("all",),
    offers=("units",),
    minds_numbers=True,
)
def _roll(reader: Reader, draft: Draft) -> None:
    if reader.take("="):
        dice = read_dice(reader, rolling.sizes_waiting(draft.game))
        rolling.take_dice(draft, [Die(die.total, die.faces or (die.total,), by_app=True) for die in dice])
    elif reader.more() and not _at_all(reader, draft.game):
        if reader.peek().text[:1].isdigit() and reader.peek().word not in draft.game.units:
            reader.end()
        unit = read_unit(reader, draft.game)
        reader.end()
        rolling.roll_for_unit(draft, unit)
    else:
        reader.take("the")
        everything = bool(reader.take("all", "rest"))
        reader.end()
        rolling.roll_for_referee(draft, everything=everything)


def _at_all(reader: Reader, game: Game) -> bool:
    """Whether `all`, `rest` or `the rest` comes next."""
    first, second = reader.peek().word, reader.peek(1).word
    return first == "all" or (first == "rest" and first not in game.units) or (first, second) == ("the", "rest")


@DICE.command(
    "caught",
    {
        "caught 2 hvy at 2 in forest": "Resolves the latest detonation on units off the map, at that true distance.",
        "caught gev1 at 1, town at 4": "The same for a roster name, a `town`, a `forest` or a `road`.",
        "c 2: hvy/f 3inf/t town 3: 2gev": "Ring by ring. Cover is `/f`, `/t`, `/s`, `/w` or `/r`, or its whole word.",
        "c 3: hvy/d gev/f/ok": "`/d` is a unit that is already disabled, and `/ok` one that is not.",
    },
    aliases=("c",),
    words=("at", "in", "road", "damaged"),
    offers=("types", "units", "terrain"),
)
def _caught(reader: Reader, draft: Draft) -> None:
    caught.resolve(draft, read_catches(reader, draft))


@DICE.command(
    "skip",
    {"skip": "Leaves the next target's damage rolls to the table.", "skip all": "Leaves all of them."},
    words=("all",),
    minds_numbers=True,
)
def _skip(reader: Reader, draft: Draft) -> None:
    skip(draft, everything=bool(reader.take("all")))
