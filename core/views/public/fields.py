"""The fields of events that may be shown. Any other keeps its default, so a new field is private until it is named."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from msgspec import Struct

from fizzle.core.model import pieces, warheads
from fizzle.core.model.events import blast, board, common, flight
from fizzle.core.model.geometry.board import Board
from fizzle.core.model.rota import Rota

T = TypeVar("T")
_TABLE: dict[type, str] = {
    # A field with a * holds units' names. One with a - is known to be private.
    board.MapSet: "board",
    board.SideChosen: "side",
    board.RotaSet: "rota",
    board.UnitsSet: "units -serials",
    board.UnitsRecovered: "*units",
    board.UnitRevealed: "*unit",
    board.UnitRemoved: "*unit",
    board.GroundSet: "hex ground",
    board.TurnBegun: "turn",
    board.RulesChanged: "changes",
    flight.Declared: "missile",
    flight.TookOff: "missile",
    flight.CheckAsked: "",
    flight.Rerouted: "route -via",
    flight.LaunchHexMoved: "missile origin route",
    flight.Located: "flown hex terrain turned_back",
    flight.ShotsOrdered: "orders",
    flight.ShotsWithdrawn: "orders",
    flight.ShotsHeld: "gun count",
    flight.ShotRolled: "rolled",
    flight.RackFired: "*unit",
    flight.LaserFired: "*unit",
    flight.NumberRaised: "by *cause",
    flight.StageReached: "stage",
    flight.FizzleRuled: "fizzled modifier",
    flight.Ended: "missile status outcome hex",
    blast.DetonationSet: "detonation",
    blast.CrateredSomewhere: "missile terrain",
    blast.Blasted: "blast",
    blast.Spared: "missile blast",
    blast.AttacksSet: "attacks",
    blast.AttackRolled: "index",
    blast.AttacksDropped: "count start",
    blast.AutoSet: "auto",
    blast.UnitHarmed: "unit where",
    blast.GroundHarmed: "hex ground",
    blast.UnmappedGroundHarmed: "distance before after",
    blast.ChoreLeft: "text",
    blast.RollsLeftToPlayers: "",
    blast.UnmappedTownRazed: "",
    blast.Tallied: "",
    common.Noted: "text missile",
    common.DamageLeftToPlayers: "outcome",
    common.Rolled: "number kind missile *target total result text tone faces by_app was damage",
    common.Damage: "odds working distance counted is_on_scenery -label",
    pieces.Unit: "*name type side hex state strength confirmed_turn defence points hidden",
    warheads.Missile: "name fizzle_number nuke side length offboard origin route target status *crawler "
    "-raises -fizzled -modifier -outcome -hex -via",
    warheads.Gun: "*unit part",
    warheads.Order: "gun needs place hex ahead",
    warheads.Shot: "gun needs bonus place hex order",
    warheads.RolledShot: "shot total result",
    warheads.Detonation: "missile outcome hex ground effects *reached *caught -listed",
    warheads.Blast: "missile radius hex spared",
    warheads.Attack: "odds distance working *unit part hex ground rolls second_stage caught",
}
FIELDS = {kind: {word.lstrip("*-"): word[0] for word in words.split()} for kind, words in _TABLE.items()}
"""Each field that has been judged, by its class, with the mark that it has above."""
ON_THE_TABLE = (Board, Rota, pieces.Ground)
"""These hold only what every player can see, and are shown whole."""


def shown(value: T, rename: Callable[[str], str]) -> T:
    """Build an event, or a part of one, again from the fields that may be shown, with its units renamed."""
    if type(value) is tuple:
        return cast("T", tuple(shown(each, rename) for each in cast("tuple[object, ...]", value)))
    if not isinstance(value, Struct) or isinstance(value, ON_THE_TABLE):
        return value
    fields = {
        field: (_renamed if mark == "*" else shown)(getattr(value, field), rename)
        for field, mark in FIELDS[type(value)].items()
        if mark != "-"
    }
    return cast("T", type(value)(**fields))


def _renamed(names: Any, rename: Callable[[str], str]) -> Any:
    if isinstance(names, dict):
        return {rename(name): value for name, value in names.items()}
    if isinstance(names, tuple):
        return tuple(map(rename, names))
    return names and rename(names)
