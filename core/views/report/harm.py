"""What a unit suffered, from comparing it before and after."""

from collections import Counter
from dataclasses import dataclass, field

from fizzle.core.model.pieces import Unit
from fizzle.core.model.tables import UnitType


@dataclass
class Harm:
    """The harm that one unit has suffered, added up over any number of changes to it."""

    destroyed: bool = False
    disabled: bool = False
    lost: Counter[str] = field(default_factory=Counter)
    """How many squads, SP or Ogre parts of each kind it has lost."""

    def __bool__(self) -> bool:
        return self.destroyed or self.disabled or bool(self.lost)

    def add(self, before: Unit, after: Unit) -> None:
        """Add the harm shown by one change to the unit.

        What is given back cancels what was taken, but a disabled unit that recovers still counts as disabled.
        """
        if before.alive != after.alive:
            self.destroyed = before.alive
        if before.state == "ready" and after.state == "disabled":
            self.disabled = True
        self.lost.update({part: left - after.strength.get(part, 0) for part, left in before.strength.items()})
        self.lost = +self.lost  # Keeps only the counts above zero.


@dataclass
class Casualty:
    """A unit that was harmed, with what missiles did to it kept apart from what the referee entered by hand."""

    unit: Unit
    """The unit in its latest state."""
    kind: UnitType
    by_missiles: Harm = field(default_factory=Harm)
    by_hand: Harm = field(default_factory=Harm)

    @property
    def headcount(self) -> int:
        """How many it counts as among those of its type: 1, or for infantry the squads that missiles killed."""
        return self.by_missiles.lost["squads"] or 1

    @property
    def lost_to_missiles(self) -> bool:
        """Whether a missile destroyed the unit, and the referee did not put it back."""
        return self.by_missiles.destroyed and not self.unit.alive and not self.by_hand.destroyed

    @property
    def is_damaged(self) -> bool:
        """Whether the unit survives but has lost squads, SP or parts."""
        return self.unit.alive and bool(self.by_missiles.lost or self.by_hand.lost)
