"""What each unit suffered in a whole battle."""

from collections import Counter
from dataclasses import dataclass, field

from fizzle.core.model.pieces import Unit
from fizzle.core.model.tables import UnitType
from fizzle.core.rules.blast.account import Casualty


@dataclass
class Wounds:
    destroyed: bool = False
    disabled: bool = False
    lost: Counter[str] = field(default_factory=Counter)
    """How many squads, SP or Ogre parts of each kind it has lost."""

    def __bool__(self) -> bool:
        return self.destroyed or self.disabled or bool(self.lost)

    def add(self, change: Casualty) -> None:
        """Add one change. What is given back cancels what was taken, but a unit that recovers was still disabled."""
        before, after, _ = change
        if before.alive != after.alive:
            self.destroyed = before.alive
        self.disabled |= before.state == "ready" and change.job == "Flip to disabled"
        self.lost = self.lost + Counter(change.lost) - Counter(Casualty(after, before).lost)


@dataclass
class Victim:
    """A unit that was harmed, with what missiles did to it kept apart from what the referee entered by hand."""

    unit: Unit
    """The unit in its latest state."""
    kind: UnitType
    by_missiles: Wounds = field(default_factory=Wounds)
    by_hand: Wounds = field(default_factory=Wounds)

    @property
    def headcount(self) -> int:
        """How many it counts as among those of its type: 1, or for infantry the squads that missiles killed."""
        return self.by_missiles.lost["squads"] or 1

    @property
    def lost_to_missiles(self) -> bool:
        return self.by_missiles.destroyed and not self.unit.alive and not self.by_hand.destroyed

    @property
    def is_damaged(self) -> bool:
        return self.unit.alive and bool(self.by_missiles.lost or self.by_hand.lost)
