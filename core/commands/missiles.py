"""The commands that follow a missile: its launch, the shots at it, the dice, and what its blast caught."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from fizzle.core.commands import Command, Value
from fizzle.core.model.events.common import Die
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Ground, Terrain, UnitState
from fizzle.core.model.warheads import Auto

Rolls = tuple[Die, ...]


class Whereabouts(Value, frozen=True):
    """Where a warhead is: hexes flown, its hex or its terrain. Any may be missing."""

    flown: int | None = None
    hex: Hex | None = None
    terrain: Terrain | None = None


class OfType(Value, frozen=True):
    """So many units of one type, or squads of infantry, which the rules find on the roster or add to it."""

    code: str
    number: int = 1
    off_the_map: bool = False
    """Whether the line rules out the units that have a hex."""


class Named(Value, frozen=True):
    """A unit's usual guns, or some of one sort of an Ogre's weapons."""

    unit: str
    part: str | None = None
    number: int | None = None


class NewOgresWeapon(Value, frozen=True):
    """One sort of weapon of an Ogre that is given by its type, because it is not on the roster yet."""

    code: str
    part: str
    number: int | None = None


class Unlisted(Value, frozen=True):
    """Extra shots from no unit on the roster, for which the referee gives the roll that is needed."""

    needs: int
    number: int = 1


class Everyone(Value, frozen=True):
    code: str | None = None


Shooters = Named | NewOgresWeapon | OfType | Unlisted | Everyone


class Battery(Value, frozen=True):
    """The shooters that a line puts at one place in the flight."""

    shooters: tuple[Shooters, ...]
    where: Whereabouts = Whereabouts()


class Fire(Command, frozen=True):
    """Queue shots, and roll them if dice are given. With `again`, the previous missile's shots come first."""

    batteries: tuple[Battery, ...] = ()
    again: bool = False
    dice: Rolls = ()


class FireEarly(Command, frozen=True):
    """Move every queued shot to the first hex that its gun can reach."""


class Hold(Command, frozen=True):
    """Drop these shooters' shots, or with none the next shot."""

    shooters: tuple[Named | Everyone, ...] = ()


class Launch(Command, frozen=True):
    """Declare a missile or a suitcase nuke."""

    nuke: bool = False
    length: int | None = None
    offboard: bool = False
    crawler: str | None = None
    start: Hex | None = None
    target: Hex | None = None
    via: tuple[Hex, ...] = ()
    safest: bool = False
    side: str | None = None
    name: str | None = None
    further_lengths: tuple[int, ...] = ()
    shots: Fire | FireEarly | None = None


class Locate(Command, frozen=True):
    where: Whereabouts


class Reroute(Command, frozen=True):
    """Send the flying missile through these hexes, or with none by the safest route."""

    stops: tuple[Hex, ...] = ()


class Adjust(Command, frozen=True):
    by: int
    reason: str


class Detonate(Command, frozen=True):
    where: Whereabouts = Whereabouts()
    dice: Rolls = ()


class Scrub(Command, frozen=True):
    missile: str | None = None


class Reply(Command, frozen=True):
    yes: bool


class Dice(Command, frozen=True):
    dice: Rolls


class Hits(Command, frozen=True):
    """Say how many dice took effect, in each of the next handfuls of damage dice."""

    dice: Rolls


class Handful(Command, frozen=True):
    """Give dice, or a count of those that took effect, to one waiting handful out of its turn. The first is 1."""

    number: int
    dice: Rolls


class Roll(Command, frozen=True):
    """Let the app make some of the waiting rolls. With `dice`, those are what it once threw."""

    which: Literal["next", "all", "scenery", "unit"] = "next"
    unit: str | None = None
    dice: Rolls = ()


class Skip(Command, frozen=True):
    which: Literal["next", "all", "scenery"] = "next"


class SetAuto(Command, frozen=True):
    auto: Auto


class Scenery(Value, frozen=True):
    ground: Ground
    number: int = 1


class Troops(Value, frozen=True):
    who: str | OfType
    cover: Terrain | None = None
    state: UnitState | None = None
    """Whether they were disabled or ready before the blast, if the line says."""


Victims = Troops | Scenery


class Ring(Value, frozen=True):
    distance: int
    victims: tuple[Victims, ...]


class Caught(Command, frozen=True):
    rings: tuple[Ring, ...]


def dice_of(command: Command) -> Rolls:
    if isinstance(command, Launch) and command.shots:
        return dice_of(command.shots)
    if isinstance(command, Dice | Hits | Handful | Roll | Fire | Detonate):
        return command.dice
    return ()


def with_dice(command: Command, dice: Sequence[Die]) -> Command:
    if isinstance(command, Launch) and isinstance(command.shots, Fire):
        return replace(command, shots=with_dice(command.shots, dice))
    if not isinstance(command, Dice | Hits | Handful | Roll | Fire | Detonate):
        return command
    as_typed = (Die(die.total, die.faces if len(die.faces) > 1 else (), is_count=die.is_count) for die in dice)
    return replace(command, dice=tuple(as_typed))
