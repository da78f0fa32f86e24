"""Commands that queue and drop shots."""

from fizzle.core.language.command import Group, PreviewStyle
from fizzle.core.language.phrases.shooters import read_holders
from fizzle.core.language.phrases.volleys import queue_shots
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.parts import AMMUNITION, BATTERIES
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.interception import orders

SHOTS = Group("Shots")
_WEAPON_WORDS = ("all", *BATTERIES, *AMMUNITION)


@SHOTS.command(
    "fire",
    {
        "fire 2 gev 5 inf msl hwz": "Queues those shots. Infantry count in squads. Missing units join the roster.",
        "fire gev1 Thor": "Queues those units. An Ogre fires its batteries.",
        "2 gev 5 inf": "While a missile flies, `fire` can be left out.",
        "f": "Repeats the previous missile's shots and holds, less any Ogre missiles and those that cannot shoot.",
        "f + hwz": "The same, and these shooters too.",
        "fire all": "Queues every unit that may still shoot. `fire all gev` keeps to a type.",
        "fire Thor 2 missile": "Queues only that weapon: `main`, `secondary`, `missile` or `rack`.",
        "fire main ogre-missile": "Queues weapons of an Ogre that is not on the roster.",
        "fire 3 needs 11": "Queues three shots that no table covers.",
        "fire hwz at 12": "Places the shots, by distance from the launch or by hex. Moves a named unit's queued shots.",
        "fire early": "Moves every queued shot on a route to the first hex that it can still reach.",
        "fire gev = 10": "Queues and rolls at once, ahead of other shots at that place.",
    },
    aliases=("f",),
    words=(*_WEAPON_WORDS, "at", "needs", "early"),
    offers=("types", "units"),
    about_flight=True,
    minds_numbers=True,
    previews=PreviewStyle.CHANGE_IN_ODDS,
)
def _fire(reader: Reader, draft: Draft) -> None:
    queue_shots(reader, draft)


@SHOTS.command(
    "hold",
    {
        "hold": "Drops the next shot.",
        "hold gev1": "Drops that unit's shots. `fire gev1` brings them back.",
        "hold all": "Drops every queued shot. `hold all gev` keeps to a type.",
    },
    words=_WEAPON_WORDS,
    offers=("units",),
    about_flight=True,
    minds_numbers=True,
    previews=PreviewStyle.CHANGE_IN_ODDS,
)
def _hold(reader: Reader, draft: Draft) -> None:
    orders.hold(draft, read_holders(reader, draft.game))
