"""What a unit suffered, from comparing it before and after."""

from collections import Counter
from dataclasses import dataclass, field

from fizzle.core.model.pieces import Unit


@dataclass
class Harm:
    destroyed: bool = False
    disabled: bool = False
    lost: Counter[str] = field(default_factory=Counter)
    """Squads, SP and an Ogre's parts."""

    def __bool__(self) -> bool:
        return self.destroyed or self.disabled or bool(self.lost)

    def add(self, before: Unit, after: Unit) -> None:
        """What is given back cancels what was taken, but a disabled unit that recovers was still disabled."""
        if before.alive != after.alive:
            self.destroyed = before.alive
        if before.state == "ready" and after.state == "disabled":
            self.disabled = True
        self.lost.update({part: left - after.strength.get(part, 0) for part, left in before.strength.items()})
        self.lost = +self.lost


@dataclass
class Casualty:
    unit: Unit
    """As it last stood."""
    kind: str
    """The name of its type."""
    by_missiles: Harm = field(default_factory=Harm)
    by_hand: Harm = field(default_factory=Harm)

    @property
    def lost_to_missiles(self) -> bool:
        return self.by_missiles.destroyed and not self.unit.alive and not self.by_hand.destroyed

    @property
    def is_damaged(self) -> bool:
        return self.unit.alive and bool(self.by_missiles.lost or self.by_hand.lost)
