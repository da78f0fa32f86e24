"""What stands on the table: units and the ground under them."""

from typing import Literal, get_args

from msgspec import field

from fizzle.core.model.base import Frozen
from fizzle.core.model.hexes import Hex

UnitState = Literal["ready", "disabled", "destroyed"]
Terrain = Literal["clear", "forest", "town", "swamp", "water", "rubble", "crater", "small-crater"]
UNIT_STATES: tuple[UnitState, ...] = get_args(UnitState)
TERRAINS: tuple[Terrain, ...] = get_args(Terrain)

LOADED_CRAWLER = "mcrl"
EMPTY_CRAWLER = "crl"


class Unit(Frozen, frozen=True):
    name: str
    type: str
    side: str | None = None
    hex: Hex | None = None
    state: UnitState = "ready"
    strength: dict[str, int] = {}
    """Whichever apply of `squads`, `sp` and an Ogre's parts."""
    confirmed_turn: int = 0
    """The last turn in which it was placed, moved or confirmed."""
    defence: int | None = None
    """Its own, in place of its type's."""

    @property
    def key(self) -> str:
        return self.name.casefold()

    @property
    def alive(self) -> bool:
        return self.state != "destroyed"


class Ground(Frozen, frozen=True):
    terrain: Terrain = "clear"
    damaged: bool = False
    road: Literal["intact", "cut"] | None = field(default=None, name="route")
    """A road, a railway or a bridge."""

    @property
    def burns(self) -> bool:
        return self.terrain in ("town", "forest")

    @property
    def is_rubble(self) -> bool:
        return self.terrain in ("rubble", "small-crater")

    @property
    def is_cratered(self) -> bool:
        return self.terrain in ("crater", "small-crater")

    @property
    def road_name(self) -> str:
        return "bridge" if self.terrain == "water" else "road"

    def __str__(self) -> str:
        terrain = f"damaged {self.terrain}" if self.damaged else self.terrain.replace("-", " ")
        return (
            terrain
            + {None: "", "intact": f" with a {self.road_name}", "cut": f" with a cut {self.road_name}"}[self.road]
        )


CLEAR = Ground()
