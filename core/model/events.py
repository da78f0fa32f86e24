"""Events, and those of them that tell the story of a line.

An event is a fact that was ruled once, and applying it makes no ruling. Its tag and fields are the save format.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from fizzle.core.model.base import Frozen
from fizzle.core.model.game import Game
from fizzle.core.model.warheads import Outcome

Tone = Literal["plain", "notable", "grave", "chore", "aligned", "check", "hint", "note", "doubt", "added"]
"""How words are shown. Nothing is decided by it."""
RollKind = Literal["intercept", "premature", "fizzle", "effect", "damage"]


class Event(Frozen, frozen=True, tag_field="is"):
    def apply(self, game: Game) -> Game:
        return game


def fold(game: Game, events: Iterable[Event]) -> Game:
    for event in events:
        game = event.apply(game)
    return game


class Die(Frozen, frozen=True):
    """One roll, of however many dice. `faces` is empty when only the total was typed."""

    total: int
    faces: tuple[int, ...] = ()
    by_app: bool = False
    is_count: bool = False
    """`total` is how many dice of a handful took effect, and their faces are not known."""

    def __str__(self) -> str:
        return "+".join(map(str, self.faces or (self.total,)))


class Noted(Event, frozen=True, tag="Noted"):
    text: str
    missile: str | None = None


class DamageLeftToPlayers(Event, frozen=True, tag="DamageLeftToPlayers"):
    """No map can resolve the detonation, so its table is wanted."""

    outcome: Outcome


class Said(Event, frozen=True, tag="Said"):
    text: str
    tone: Tone = "plain"
    missile: str | None = None

    def __str__(self) -> str:
        return self.text


class Damage(Frozen, frozen=True):
    """What a damage roll has beyond other rolls."""

    odds: str
    working: str
    distance: int | None = None
    """Only for ground with no hex, which nothing else tells apart."""
    counted: int = 0
    """How many dice the roll stands for, if its total is a count of those that took effect."""


class Purpose(Frozen, frozen=True):
    """What a die was thrown for. It is never given to a roll with another purpose."""

    kind: RollKind
    missile: str
    target: str
    distance: int | None = None
    count_of: tuple[int, str] | None = None
    """A count holds only for the same number of dice, at the same odds."""


class Rolled(Event, frozen=True, tag="Rolled"):
    number: int
    kind: RollKind
    missile: str
    target: str
    total: int
    result: str
    text: str
    tone: Tone = "plain"
    faces: tuple[int, ...] = ()
    by_app: bool = False
    was: tuple[int, ...] = ()
    """The totals that it had before it was fixed."""
    damage: Damage | None = None

    @property
    def is_count(self) -> bool:
        return bool(self.damage and self.damage.counted)

    @property
    def purpose(self) -> Purpose:
        damage = self.damage or Damage("", "")
        count = (damage.counted, damage.odds) if damage.counted else None
        return Purpose(self.kind, self.missile, self.target, damage.distance, count)

    @property
    def die(self) -> Die:
        return Die(self.total, self.faces, self.by_app, self.is_count)

    def apply(self, game: Game) -> Game:
        return replace(game, rolls=self.number)

    @property
    def account(self) -> str:
        by_app = f" [app rolled {'+'.join(map(str, self.faces))}]" if self.by_app else ""
        was = f" [fixed, was {', then '.join(map(str, self.was))}]" if self.was else ""
        return f"{self.text}{by_app}{was}"

    def __str__(self) -> str:
        return f"#{self.number} {self.account}"


Telling = Said | Rolled
