"""Commands that queue and drop shots."""

from fizzle.core.language.command import Group, PreviewStyle
from fizzle.core.language.phrases.flight.shooters import read_holders
from fizzle.core.language.phrases.flight.volleys import queue_shots
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.parts import AMMUNITION, BATTERIES
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.interception import orders

SHOTS = Group("Shots")
_WEAPON_WORDS = ("all", *BATTERIES, *AMMUNITION)


@SHOTS.command(
    "fire",
    {
        "fire 2 gev 5 inf msl hwz": "Says who shoots, by count and type. Count infantry in squads.",
        "fire gev1 Thor": "Says who shoots, by name. An Ogre fires its main and secondary batteries.",
        "2 gev 5 inf": "While a missile flies, `fire` can be left out.",
        "f": "Whoever shot at the previous missile shoots again, if they can. Ogre missiles are not repeated.",
        "f + hwz": "The same, and these shooters too.",
        "fire all": "Every unit that still can shoots. `fire all gev` is only the GEVs.",
        "fire Thor 2 missile": "Fires only that weapon: `main`, `secondary`, `missile` or `rack`.",
        "fire main ogre-missile": "Fires Ogre weapons without adding their Ogre to the roster.",
        "fire 3 needs 11": "Adds three shots that hit on 11, for a unit that Fizzle does not know.",
        "fire hwz at 12": "Shoots when the missile is 12 hexes from its launch. A hex may be given instead.",
        "fire early": "On a route, has every gun shoot as soon as the missile is in its range.",
        "fire gev = 10": "Says who shoots and what they rolled, in one line.",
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
        "hold all": "Drops every queued shot. `hold all gev` drops only those of GEVs.",
    },
    words=_WEAPON_WORDS,
    offers=("units",),
    about_flight=True,
    minds_numbers=True,
    previews=PreviewStyle.CHANGE_IN_ODDS,
)
def _hold(reader: Reader, draft: Draft) -> None:
    orders.hold(draft, read_holders(reader, draft.game))
