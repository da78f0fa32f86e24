"""Commands that queue and drop shots."""

from fizzle.core.errors import Refusal
from fizzle.core.language.command import Group
from fizzle.core.language.dice import read_dice
from fizzle.core.language.missile_commands import read_place
from fizzle.core.language.vocabulary import PART_WORDS, read_count, read_name, take_type_or_unit, type_words
from fizzle.core.language.words import Reader
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.rules.board.lookup import find_unit
from fizzle.core.rules.board.roster import OfType
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.position import Whereabouts
from fizzle.core.rules.interception import orders
from fizzle.core.rules.interception.selection import Everyone, Named, Shooters, Unlisted

SHOTS = Group("Shots")
_WEAPON_WORDS = ("all", "main", "secondary", "missile", "rack")


@SHOTS.command(
    "fire",
    {
        "fire 2 gev 5 inf msl hwz": "Queues those shots. Infantry count in squads. Missing units join the roster.",
        "fire gev1 Thor": "Queues those units. An Ogre fires its batteries.",
        "fire all": "Queues every unit that may still shoot.",
        "fire Thor 2 missile": "Queues only that weapon: `main`, `secondary`, `missile` or `rack`.",
        "fire main ogre-missile": "Queues weapons of an Ogre that is not on the roster.",
        "fire 3 needs 11": "Queues three shots that no table covers.",
        "fire hwz at 12": "Places the shots, by hexes flown or by hex. Moves a named unit's queued shots.",
        "fire gev = 10": "Queues and rolls at once, ahead of other shots at that place.",
    },
    aliases=("f",),
    words=(*_WEAPON_WORDS, "at", "needs"),
    offers=("types", "units"),
    about_flight=True,
)
def _fire(reader: Reader, draft: Draft) -> None:
    placed: list[tuple[Shooters, Whereabouts]] = []
    items = _read_shooters(reader, draft.game)
    while reader.more() and reader.peek().word != "=":
        if items and reader.take("at"):
            where = read_place(reader)
            placed += [(item, where) for item in items]
            items = []
        else:
            items += _read_shooters(reader, draft.game)
    placed += [(item, Whereabouts()) for item in items]
    orders.fire(draft, placed, read_dice(reader.dice()) if reader.take("=") else ())


def _read_shooters(reader: Reader, game: Game) -> list[Shooters]:
    if reader.take("all"):
        return [Everyone()]
    count = read_count(reader, game)
    if reader.take("needs", "need"):
        needs = reader.number("the total that it needs")
        if not 2 <= needs <= 20:
            raise Refusal(f"A shot needs from 2 to 20, not {needs}. Try `fire 3 needs 11`.")
        return [Unlisted(needs, count or 1)]
    part, length = reader.match(PART_WORDS)
    if part and length > reader.match(type_words(game.rules))[1]:
        if part == "missile":
            raise Refusal(
                "`missile` is ambiguous. Type `msl` for a Missile Tank, or `ogre-missile`, or `NAME missile`."
            )
        raise Refusal(f"`{part}` needs an Ogre's name before it, as in `fire Thor {part}`.")
    found = take_type_or_unit(reader, game, count)
    return [OfType(found, count)] if isinstance(found, str) else [*_read_weapons(reader, game, found)]


def _read_weapons(reader: Reader, game: Game, unit: Unit) -> list[Named]:
    """The weapons named straight after an Ogre, or else the whole unit."""
    items = []
    while game.type_of(unit).kind == "ogre":
        start = reader.position
        count = read_count(reader, game)
        part, length = reader.match(PART_WORDS)
        if not part or length < reader.match(type_words(game.rules))[1]:
            reader.position = start
            break
        if part not in game.rules.weapons:
            raise Refusal(f"An Ogre's {part} cannot intercept. Use main, secondary, missile or rack.")
        reader.position += length
        items.append(Named(unit, part, number=count))
    return items or [Named(unit)]


@SHOTS.command(
    "hold",
    {
        "hold": "Drops the next shot.",
        "hold gev1": "Drops that unit's shots. `fire gev1` brings them back.",
        "hold all": "Drops every queued shot.",
    },
    words=_WEAPON_WORDS,
    offers=("units",),
    about_flight=True,
)
def _hold(reader: Reader, draft: Draft) -> None:
    items: list[Named | Everyone] = []
    while reader.more():
        if reader.take("all"):
            items.append(Everyone())
        else:
            items += _read_weapons(reader, draft.game, find_unit(draft.game, read_name(reader, "a unit's name")))
    orders.hold(draft, items)
