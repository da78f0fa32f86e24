"""Missiles, the shots taken at them, and what their detonations leave to be settled."""

from typing import Literal, get_args

from fizzle.core.model.base import Frozen
from fizzle.core.model.hexes import Hex
from fizzle.core.model.pieces import CLEAR, Ground, Terrain, Unit

Status = Literal["waiting", "flying", "shot_down", "detonated", "fratricide", "scrubbed"]
Outcome = Literal["failure", "second_stage", "reduced", "full"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
Stage = Literal["flying", "hit", "detonating", "fizzling", "over"]
ShotResult = Literal["miss", "near miss", "hit"]


class Missile(Frozen, frozen=True):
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


class Gun(Frozen, frozen=True):
    """A unit's weapons of one sort: an Ogre's column, or all that any other unit has."""

    unit: str
    part: str | None = None

    def __str__(self) -> str:
        return f"{self.unit} {self.part}" if self.part else self.unit


class Order(Frozen, frozen=True):
    """A shot that the referee typed. One without a place is taken wherever suits it when its turn comes."""

    gun: Gun | None = None
    needs: int | None = None
    """Only for a shot that no table covers."""
    place: int | None = None
    hex: Hex | None = None
    ahead: bool = False
    """Goes before the other shots at its place."""


class Shot(Frozen, frozen=True):
    """A shot as it will be rolled. `order` is None for one that the app proposed."""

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
    shot: Shot
    total: int
    result: ShotResult


class Flight(Frozen, frozen=True):
    """How far the latest missile to take off has come."""

    missile: int | None
    """None until one takes off in this turn."""
    stage: Stage = "flying"
    flown: int | None = None
    hex: Hex | None = None
    terrain: Terrain | None = None
    """Only while the hex is unknown; a known hex keeps its own terrain."""
    orders: tuple[Order, ...] = ()
    held: dict[Gun, int] = {}
    rolled: tuple[RolledShot, ...] = ()
    rolled_before_turning: int = 0
    """How many shots were rolled before a missile with no route last came nearer to its launch hex."""

    @property
    def is_under_fire(self) -> bool:
        """Whether shots have been rolled, and more may be."""
        return self.stage == "flying" and bool(self.rolled)

    @property
    def last_rolled_place(self) -> int:
        return self.rolled[-1].shot.place if len(self.rolled) > self.rolled_before_turning else 0

    @property
    def passed(self) -> int:
        """How many hexes of the flight are certainly behind it or under it."""
        return max(self.flown or 0, self.last_rolled_place)


NO_FLIGHT = Flight(None, "over")


class Detonation(Frozen, frozen=True):
    missile: str
    outcome: Outcome
    hex: Hex | None = None
    ground: Ground = CLEAR
    effects: Literal["applied", "asked", "declined"] = "applied"
    reached: tuple[str, ...] = ()
    """The units on which it has been resolved."""


class Blast(Frozen, frozen=True):
    """A blast of this turn, which threatens later missiles."""

    missile: str
    radius: int
    hex: Hex | None = None
    spared: tuple[int, ...] = ()
    """The missiles that the referee has said are aimed clear of it."""


ROAD = "route"
"""What saves, JSON and rules files call a road. Everywhere else a route is a missile's path."""


class Attack(Frozen, frozen=True):
    """Like damage rolls against one target: a unit, or else the terrain or road of a hex."""

    odds: str
    """A column of the combat table, or X or NE where no die is needed."""
    distance: int
    working: str
    unit: str | None = None
    part: str | None = None
    hex: Hex | None = None
    ground: Ground = CLEAR
    """Stands in for a hex that has no number."""
    rolls: int = 1
    second_stage: bool = False
    caught: bool = False

    @property
    def subject(self) -> str | None:
        """The name of the unit that is attacked, or else of the hex."""
        if self.unit:
            return self.unit
        return self.hex.name if self.hex else None

    @property
    def target(self) -> str:
        if self.unit:
            return str(Gun(self.unit, self.part))
        what = self.ground.road_name if self.part == ROAD else self.ground.terrain
        return f"{what} {self.hex}" if self.hex else what


class Tally(Frozen, frozen=True):
    """How things stood before the damage now being rolled, for the checklist that ends it."""

    units: dict[str, Unit] = {}
    hexes: dict[Hex, Ground] = {}
    chores: tuple[str, ...] = ()
