"""What stands on the table: units and the ground under them."""

from typing import Literal, get_args

from msgspec import field

from fizzle.core.model.base import Frozen
from fizzle.core.model.geometry.hexes import Hex

UnitState = Literal["ready", "disabled", "destroyed"]
Terrain = Literal["clear", "forest", "town", "swamp", "water", "rubble", "crater", "small-crater"]
UNIT_STATES: tuple[UnitState, ...] = get_args(UnitState)
TERRAINS: tuple[Terrain, ...] = get_args(Terrain)

LOADED_CRAWLER = "mcrl"
EMPTY_CRAWLER = "crl"


class Unit(Frozen, frozen=True):
    """One entry in the roster, such as a tank, some infantry, a building or an Ogre."""

    name: str
    type: str
    side: str | None = None
    hex: Hex | None = None
    state: UnitState = "ready"
    strength: dict[str, int] = {}
    """What it has left, counted in `squads`, in `sp`, or by an Ogre's parts."""
    confirmed_turn: int = 0
    """The last turn in which the referee gave or confirmed its hex."""
    defence: int | None = None
    """Its own defence, if that overrides its type's."""
    points: int | None = None
    """Its own victory points, if those override its type's. For infantry they are the points of one squad."""
    hidden: bool = False
    """Whether it is kept from everything that is meant to be passed on."""

    @property
    def key(self) -> str:
        return self.name.casefold()

    @property
    def alive(self) -> bool:
        return self.state != "destroyed"


class Ground(Frozen, frozen=True):
    """What one hex is like: its terrain, whether that is damaged, and its road."""

    terrain: Terrain = "clear"
    damaged: bool = False
    road: Literal["intact", "cut"] | None = field(default=None, name="route")
    """The state of its road, railway or bridge, or None if it has none."""

    @property
    def burns(self) -> bool:
        return self.terrain in ("town", "forest")

    @property
    def is_rubble(self) -> bool:
        """Whether this is rubble, or a small crater, which counts as rubble."""
        return self.terrain in ("rubble", "small-crater")

    @property
    def is_cratered(self) -> bool:
        return self.terrain in ("crater", "small-crater")

    @property
    def road_name(self) -> str:
        return "bridge" if self.terrain == "water" else "road"

    def __str__(self) -> str:
        terrain = self.terrain.replace("-", " ")
        if self.damaged:
            terrain = f"damaged {self.terrain}"
        if self.road == "intact":
            return f"{terrain} with a {self.road_name}"
        if self.road == "cut":
            return f"{terrain} with a cut {self.road_name}"
        return terrain


CLEAR = Ground()
