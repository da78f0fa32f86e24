"""Commands that give dice to the waiting rolls, and that add or skip damage rolls."""

from fizzle.core.language.catches import read_catches
from fizzle.core.language.command import Group
from fizzle.core.language.dice import read_dice
from fizzle.core.language.reader import Reader
from fizzle.core.model.events import Die
from fizzle.core.rules import rolling
from fizzle.core.rules.blast import caught
from fizzle.core.rules.blast.rolls import skip
from fizzle.core.rules.draft import Draft

DICE = Group("Dice and damage")


@DICE.command(
    "dice",
    {
        "10 11 9": "Answers the waiting rolls in order, one total each. A line keeps to one kind of roll.",
        "4+6": "Gives one roll by its faces.",
        "6 9": "The 3d6 and the 2d6 alone may share a line.",
    },
)
def _dice(reader: Reader, draft: Draft) -> None:
    rolling.take_dice(draft, read_dice(reader.dice()))


@DICE.command(
    "roll",
    {
        "roll": "Lets the app make the next roll. The record marks it.",
        "roll all": "Lets it make every waiting roll of that kind.",
        "roll = 4+6": "Enters dice as the app's. Exported scripts use this.",
    },
    words=("all",),
    minds_numbers=True,
)
def _roll(reader: Reader, draft: Draft) -> None:
    if reader.take("="):
        dice = read_dice(reader.dice())
        rolling.take_dice(draft, [Die(die.total, die.faces or (die.total,), by_app=True) for die in dice])
    else:
        everything = bool(reader.take("all"))
        reader.end()
        rolling.roll_for_referee(draft, everything=everything)


@DICE.command(
    "caught",
    {
        "caught 2 hvy at 2 in forest": "Resolves the latest detonation on units off the map, at that true distance.",
        "caught gev1 at 1, town at 4": "The same for a roster name, a `town`, a `forest` or a `road`.",
    },
    words=("at", "in", "road", "damaged"),
    offers=("types", "units", "terrain"),
)
def _caught(reader: Reader, draft: Draft) -> None:
    caught.resolve(draft, read_catches(reader, draft.game))


@DICE.command(
    "skip",
    {"skip": "Leaves the next target's damage rolls to the table.", "skip all": "Leaves all of them."},
    words=("all",),
    minds_numbers=True,
)
def _skip(reader: Reader, draft: Draft) -> None:
    skip(draft, everything=bool(reader.take("all")))
