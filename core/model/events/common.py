"""The base class of events, and the events that the log shows: words, notes and rolls.

An event is a fact that was ruled once, and applying it makes no ruling. Its tag and fields are the save format.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from fizzle.core.model.base import Frozen
from fizzle.core.model.game import Game
from fizzle.core.model.warheads import Outcome

Tone = Literal["plain", "notable", "grave", "chore", "aligned", "check", "hint", "note", "doubt", "added"]
"""The style in which a message is shown. No ruling depends on it."""
RollKind = Literal["intercept", "premature", "fizzle", "effect", "damage"]
DICE_IN_A_ROLL: dict[str, int] = {"intercept": 2, "premature": 1, "fizzle": 3, "effect": 2, "damage": 1}
FACES = range(1, 7)


class Event(Frozen, frozen=True, tag_field="is"):
    """One fact that was ruled, such as a roll or a unit's harm. A game is the result of its events."""

    def apply(self, game: Game) -> Game:
        return game


def fold(game: Game, events: Iterable[Event]) -> Game:
    for event in events:
        game = event.apply(game)
    return game


class Die(Frozen, frozen=True):
    """The result of one roll, of however many dice. `faces` is empty when only the total was typed."""

    total: int
    faces: tuple[int, ...] = ()
    by_app: bool = False
    is_count: bool = False
    """Whether `total` is how many dice of a handful took effect, their faces being unknown."""

    def __str__(self) -> str:
        return "+".join(map(str, self.faces or (self.total,)))


class Noted(Event, frozen=True, tag="Noted"):
    """The referee wrote a note for the log and the report."""

    text: str
    missile: str | None = None


class DamageLeftToPlayers(Event, frozen=True, tag="DamageLeftToPlayers"):
    """The players must resolve a detonation from its damage table, because Fizzle's map cannot."""

    outcome: Outcome

    def apply(self, game: Game) -> Game:
        return game.with_toll(is_unmapped=True)


class Said(Event, frozen=True, tag="Said"):
    """A message to the referee. It changes nothing in the game."""

    text: str
    tone: Tone = "plain"
    missile: str | None = None

    def __str__(self) -> str:
        return self.text


class Damage(Frozen, frozen=True):
    """The details that only a damage roll has, such as its odds and how they were worked out."""

    odds: str
    working: str
    distance: int | None = None
    """The distance from the blast, kept only for ground with no hex, which nothing else tells apart."""
    counted: int = 0
    """How many dice the roll stands for, if its total is a count of those that took effect."""
    is_on_scenery: bool = False
    label: str = ""
    """The target as the players know it. Older saves have only the roll's `target`."""


class Purpose(Frozen, frozen=True):
    """The roll that a die was thrown for. A replay never gives the die to a roll with another purpose."""

    kind: RollKind
    missile: str
    target: str
    distance: int | None = None
    count_of: tuple[int, str] | None = None
    """The number of dice and their odds, if the die is a count of those that took effect."""


class Rolled(Event, frozen=True, tag="Rolled"):
    """A roll was made: its number in the game, what it was for, its total and its result."""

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
        """Whether the total is how many of a target's damage dice took effect, rather than a sum of faces."""
        return bool(self.damage and self.damage.counted)

    @property
    def purpose(self) -> Purpose:
        """What this roll was for, in a form that can be matched when lines are replayed."""
        damage = self.damage or Damage("", "")
        count = None
        if damage.counted:
            count = (damage.counted, damage.odds)
        return Purpose(self.kind, self.missile, self.target, damage.distance, count)

    @property
    def die(self) -> Die:
        return Die(self.total, self.faces, self.by_app, self.is_count)

    def apply(self, game: Game) -> Game:
        return replace(game, rolls=self.number)

    @property
    def account(self) -> str:
        account = self.text
        if self.by_app:
            account += f" [app rolled {'+'.join(map(str, self.faces))}]"
        if self.was:
            account += f" [fixed, was {', then '.join(map(str, self.was))}]"
        return account

    def __str__(self) -> str:
        return f"#{self.number} {self.account}"


Telling = Said | Rolled
"""An event that is shown to the referee: a message or a roll."""
