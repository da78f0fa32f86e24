"""Missiles, the shots taken at them, and what their detonations leave to be settled."""

from typing import Literal, get_args

from fizzle.core.model.base import Frozen
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import CLEAR, Ground, Terrain, Unit
from fizzle.core.model.tolls import Scar

Status = Literal["waiting", "flying", "shot_down", "detonated", "fratricide", "scrubbed"]
Outcome = Literal["failure", "second_stage", "reduced", "full"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
Stage = Literal["flying", "hit", "detonating", "fizzling", "over"]
"""The phases of a flight, in order. It has nothing to do with a warhead's second stage."""
ShotResult = Literal["miss", "near miss", "hit"]
Auto = Literal["scenery", "damage", "off"]
"""Which damage dice the app rolls as soon as they arise."""


class Missile(Frozen, frozen=True):
    """A cruise missile or other nuclear warhead: how it was launched, and what has become of it."""

    name: str
    fizzle_number: int
    nuke: bool = False
    side: str | None = None
    length: int | None = None
    offboard: bool = False
    origin: Hex | None = None
    route: tuple[Hex, ...] = ()
    target: Hex | None = None
    status: Status = "waiting"
    raises: tuple[tuple[int, str], ...] = ()
    """Each change to the fizzle number, with its cause."""
    fizzled: bool | None = None
    modifier: int | None = None
    outcome: Outcome | None = None
    hex: Hex | None = None
    crawler: str | None = None
    """The name of the crawler that launched it."""
    via: tuple[Hex, ...] = ()
    """The hexes that a crawler's missile was told to pass through, kept so that its route can be plotted again."""


class Gun(Frozen, frozen=True):
    """A unit's weapons of one sort, such as an Ogre's main batteries. Any other unit has just one sort."""

    unit: str
    part: str | None = None

    def __str__(self) -> str:
        if self.part:
            return f"{self.unit} {self.part}"
        return self.unit


class Order(Frozen, frozen=True):
    """The referee's instruction to take one shot at the flying missile.

    `place` is how many hexes along the flight it is taken. If none is named, it is chosen when the shot's turn comes.
    """

    gun: Gun | None = None
    needs: int | None = None
    """The roll that hits, given only for a shot that no table covers."""
    place: int | None = None
    hex: Hex | None = None
    ahead: bool = False
    """Whether it goes before the other shots at its place."""


class Shot(Frozen, frozen=True):
    """One shot at a missile as it will be rolled: its gun, the roll that it needs, and the bonus added to the dice.

    `place` is how many hexes along its flight the missile is. `order` is None for a shot that the app proposed.
    """

    gun: Gun | None
    needs: int
    bonus: int
    place: int
    hex: Hex | None = None
    order: Order | None = None

    @property
    def shooter(self) -> str:
        return str(self.gun) if self.gun else "extra shot"


class RolledShot(Frozen, frozen=True):
    """A shot whose dice have been thrown, with their total and its result."""

    shot: Shot
    total: int
    result: ShotResult


class Flight(Frozen, frozen=True):
    """The progress of the latest missile to take off: where it is, and the shots ordered and rolled at it."""

    missile: int | None
    """The missile's index in `Game.missiles`, or None until one takes off in this turn."""
    stage: Stage = "flying"
    flown: int | None = None
    hex: Hex | None = None
    terrain: Terrain | None = None
    """The terrain under the missile, kept here only while its hex is unknown."""
    orders: tuple[Order, ...] = ()
    held: dict[Gun, int] = {}
    rolled: tuple[RolledShot, ...] = ()
    rolled_before_turning: int = 0
    """How many shots were rolled before a missile with no route last came nearer to its launch hex."""
    is_checked: bool = False
    """Whether the map is only a guess for this missile, which the referee checks before its blast takes effect."""

    @property
    def is_under_fire(self) -> bool:
        return self.stage == "flying" and bool(self.rolled)

    @property
    def last_rolled_place(self) -> int:
        """How many hexes along its flight the missile was at the last shot rolled.

        It is 0 if none has been rolled since the missile took off or turned back.
        """
        if len(self.rolled) > self.rolled_before_turning:
            return self.rolled[-1].shot.place
        return 0

    @property
    def passed(self) -> int:
        return max(self.flown or 0, self.last_rolled_place)


NO_FLIGHT = Flight(None, "over")


class Listed(Frozen, frozen=True):
    """A unit with no hex on this ground, or else the ground itself, that the referee has put so far from a blast."""

    distance: int
    ground: Ground
    unit: str | None = None


class Detonation(Frozen, frozen=True):
    """A warhead that has gone off: how strongly, where, and how far its damage has been resolved."""

    missile: str
    outcome: Outcome
    hex: Hex | None = None
    ground: Ground = CLEAR
    effects: Literal["applied", "asked", "declined", "unchecked"] = "applied"
    reached: tuple[str, ...] = ()
    """The names of the units and hexes that it has already attacked."""
    caught: dict[str, int] = {}
    """How far away each unit was that the referee said it caught, by the unit's name."""
    listed: tuple[Listed, ...] = ()
    """What the referee gave by distance while its effects were unchecked."""


class Blast(Frozen, frozen=True):
    """An explosion earlier in this turn, which destroys later missiles that come within its radius."""

    missile: str
    radius: int
    hex: Hex | None = None
    spared: tuple[int, ...] = ()
    """The missiles that the referee has said are aimed clear of it."""


ROAD = "route"
"""What saves, JSON and rules files call a road. Everywhere else a route is a missile's path."""


class Attack(Frozen, frozen=True):
    """The waiting damage rolls against one target, all at the same odds.

    The target is a unit, one part of a unit, or the terrain or road of a hex.
    """

    odds: str
    """A column of the combat table, or X or NE where no die is needed."""
    distance: int
    working: str
    unit: str | None = None
    part: str | None = None
    hex: Hex | None = None
    ground: Ground = CLEAR
    """The ground that is attacked, or that the unit stands on, where its hex is not known."""
    rolls: int = 1
    second_stage: bool = False
    caught: bool = False

    @property
    def is_on_scenery(self) -> bool:
        return self.unit is None

    @property
    def subject(self) -> str | None:
        if self.unit:
            return self.unit
        return self.hex.name if self.hex else None

    @property
    def target(self) -> str:
        if self.unit:
            return str(Gun(self.unit, self.part))
        what: str = self.ground.terrain
        if self.part == ROAD:
            what = self.ground.road_name
        if self.hex:
            return f"{what} {self.hex}"
        return what


class Tally(Frozen, frozen=True):
    """The units and hexes that a detonation has harmed so far, as they were before it.

    It is kept until the last damage roll, to list what the referee must change at the table.
    """

    units: dict[str, Unit] = {}
    hexes: dict[Hex, Ground] = {}
    scenery: tuple[Scar, ...] = ()
    """The harmed ground that has no hex."""
    chores: tuple[str, ...] = ()
    places: dict[str, str] = {}
    """Where each harmed unit stood, in words, for the checklist to name those with no hex."""
