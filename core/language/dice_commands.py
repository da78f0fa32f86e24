"""Commands that give dice to the waiting rolls, and that add or skip damage rolls."""

from fizzle.core.language.command import Group
from fizzle.core.language.dice import read_dice
from fizzle.core.language.vocabulary import ROAD_WORDS, read_count, read_terrain, take_type_or_unit
from fizzle.core.language.words import Phrases, Reader
from fizzle.core.model.events import Die
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Ground
from fizzle.core.rules import rolling
from fizzle.core.rules.blast import caught
from fizzle.core.rules.blast.caught import Catch, Scenery, Victims
from fizzle.core.rules.blast.rolls import skip
from fizzle.core.rules.board.roster import OfType
from fizzle.core.rules.draft import Draft

DICE = Group("Dice and damage")

_GROUNDS = {
    "town": Ground("town"),
    "forest": Ground("forest"),
    "damaged town": Ground("town", damaged=True),
    "damaged forest": Ground("forest", damaged=True),
} | dict.fromkeys(ROAD_WORDS, Ground(road="intact"))
_GROUND_WORDS = Phrases(_GROUNDS | {f"{words}s": ground for words, ground in _GROUNDS.items()})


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
    catches = [_read_catch(reader, draft.game)]
    while reader.more():
        catches.append(_read_catch(reader, draft.game))
    caught.resolve(draft, catches)


def _read_catch(reader: Reader, game: Game) -> Catch:
    victims = [_read_victims(reader, game)]
    while reader.more() and reader.peek().word not in ("at", "in"):
        victims.append(_read_victims(reader, game))
    terrain = read_terrain(reader) if reader.take("in") else None
    if not reader.take("at"):
        raise reader.expected("`at` and the true distance")
    distance = reader.distance()
    if not terrain and reader.take("in"):
        terrain = read_terrain(reader)
    return Catch(victims, distance, terrain)


def _read_victims(reader: Reader, game: Game) -> Victims:
    count = read_count(reader, game)
    if ground := reader.take_phrase(_GROUND_WORDS):
        return Scenery(ground, count or 1)
    found = take_type_or_unit(reader, game, count)
    return OfType(found, count) if isinstance(found, str) else found


@DICE.command(
    "skip",
    {"skip": "Leaves the next target's damage rolls to the table.", "skip all": "Leaves all of them."},
    words=("all",),
)
def _skip(reader: Reader, draft: Draft) -> None:
    skip(draft, everything=bool(reader.take("all")))
