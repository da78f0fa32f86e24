"""The commands that keep up with the table: the roster, the map, turns and house rules."""

from typing import Literal

from fizzle.core.commands import Command, Value
from fizzle.core.commands.missiles import OfType
from fizzle.core.model.geometry.board import Board
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import UNIT_STATES, Terrain, UnitState
from fizzle.core.model.tables import Changes

HIDDEN, SEEN = SIGHTS = ("hidden", "seen")

Layer = Terrain | Literal["road", "cut", "damaged", "no-road"]
"""Something that a `terrain` line can lay on a hex."""


class Setting(Value, frozen=True):
    """One thing that a line says about a unit."""

    name: str
    """A state, one of `SIGHTS`, `side`, `defence`, `points`, `squads`, `sp` or an Ogre's part."""
    amount: int = 0
    is_loss: bool = False
    """Whether `amount` is what was lost, and not what is left."""
    out_of: int | None = None
    """The 60 of `17/60`."""
    side: str = ""

    @property
    def is_strength(self) -> bool:
        return self.name not in (*UNIT_STATES, *SIGHTS, "side", "defence", "points")


class Force(Value, frozen=True):
    """Units to add: so many of a type in each of the hexes, or with no hex. Infantry are counted in squads."""

    code: str
    number: int = 1
    hexes: tuple[Hex, ...] = ()
    name: str | None = None
    settings: tuple[Setting, ...] = ()


class WholeSide(Value, frozen=True):
    """Every unit of a side, or with None of every side."""

    side: str | None = None


Who = str | Hex | WholeSide
"""A unit by its name, the units that stand in a hex, or those of a side."""


class AddUnits(Command, frozen=True):
    forces: tuple[Force, ...]


class Leg(Value, frozen=True):
    """The units that end their move in one hex."""

    who: tuple[Who, ...]
    to: Hex


class Move(Command, frozen=True):
    legs: tuple[Leg, ...]


class Sighting(Value, frozen=True):
    """A unit, by its name, or so many counters of a type, that the referee sees in one hex."""

    who: str | OfType
    hex: Hex
    side: str | None = None
    state: UnitState | None = None


class See(Command, frozen=True):
    sightings: tuple[Sighting, ...]


class Gone(Command, frozen=True):
    """Say that units are not where Fizzle had them. `WholeSide` stands for all of the guess that can move."""

    who: tuple[Who, ...]


class Check(Command, frozen=True):
    """Treat the map as a guess for the flying missile, so that its blast waits to be confirmed."""


class Confirm(Command, frozen=True):
    """Say that units are where Fizzle has them. With nobody named, it is said of the guess."""

    who: tuple[Who, ...]


class Remove(Command, frozen=True):
    who: tuple[Who, ...]


class Ready(Command, frozen=True):
    who: tuple[Who, ...]


class SetUnits(Command, frozen=True):
    units: tuple[str, ...]
    settings: tuple[Setting, ...]


class ChooseSide(Command, frozen=True):
    side: str


class SetMap(Command, frozen=True):
    board: Board


class Patch(Value, frozen=True):
    """Terrain for some hexes. Each run is one hex, or the corners of a line of hexes."""

    layers: tuple[Layer, ...]
    runs: tuple[tuple[Hex, ...], ...]


class Lay(Command, frozen=True):
    patches: tuple[Patch, ...]


class Turn(Command, frozen=True):
    """Begin the next turn, or a side's next, or a side's turn in game turn `round`."""

    side: str | None = None
    round: int | None = None


class SetOrder(Command, frozen=True):
    sides: tuple[str, ...]


class Note(Command, frozen=True):
    text: str


class ChangeRules(Command, frozen=True):
    changes: Changes
