"""What each detonation has harmed, for its account and the score. It holds no points, so they can change."""

from msgspec.structs import replace

from fizzle.core.model.base import Frozen
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Ground, Unit


class Loss(Frozen, frozen=True):
    """One unit before and after a detonation harmed it."""

    before: Unit
    after: Unit
    where: str = ""
    """Where a unit with no hex stood, such as "in forest at 3"."""
    removed_as: Unit | None = None
    """The unit as it left the roster, if it has. Its name may since have gone to another."""


class Scar(Frozen, frozen=True):
    """One piece of ground before and after a detonation harmed it. If it has no hex, it has a distance."""

    hex: Hex | None
    before: Ground
    after: Ground
    distance: int = 0
    survivors: tuple[Unit, ...] = ()
    """The units that were left standing on it."""


class Toll(Frozen, frozen=True):
    """The harm that one detonation did."""

    losses: tuple[Loss, ...] = ()
    scars: tuple[Scar, ...] = ()
    chores: tuple[str, ...] = ()
    unmapped: Ground | None = None
    """The ground that it went off in, if no map could say what it caught."""
    is_listed: bool = False
    """Whether anything that it caught has been ruled on."""
    towns: int = 0
    """How many town hexes it turned to rubble or a crater."""
    is_partial: bool = False
    """Whether some of its damage was left to the table, so that Fizzle may not know all of it."""

    def after_removing(self, unit: Unit) -> "Toll":
        """Return a copy whose losses of this unit remember it as it left the roster, so they can still be scored."""
        losses = []
        for loss in self.losses:
            if loss.before.key == unit.key and not loss.removed_as:
                losses.append(replace(loss, removed_as=unit))
            else:
                losses.append(loss)
        return replace(self, losses=tuple(losses))
