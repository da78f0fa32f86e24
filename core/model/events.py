"""Events, and those of them that tell the story of a line.

An event is a fact that was ruled once. Applying it consults no rule, so an old game reads the same after a
rule is corrected. The names and fields of events are the save format.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from fizzle.core.model.base import Frozen
from fizzle.core.model.game import Game

Tone = Literal["plain", "notable", "grave", "chore", "table", "check", "hint", "note"]
RollKind = Literal["intercept", "premature", "fizzle", "effect", "damage"]


class Event(Frozen, frozen=True, tag=True, tag_field="is"):
    def apply(self, game: Game) -> Game:
        return game


def fold(game: Game, events: Iterable[Event]) -> Game:
    for event in events:
        game = event.apply(game)
    return game


class Said(Event, frozen=True):
    text: str
    tone: Tone = "plain"
    missile: str | None = None

    def __str__(self) -> str:
        return self.text


class Rolled(Event, frozen=True):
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
    """The totals that it had before it was mended."""

    @property
    def purpose(self) -> tuple[str, str, str]:
        return self.kind, self.missile, self.target

    def apply(self, game: Game) -> Game:
        return replace(game, rolls=self.number)

    @property
    def account(self) -> str:
        by_app = f" [app rolled {'+'.join(map(str, self.faces))}]" if self.by_app else ""
        was = f" [mended, was {', then '.join(map(str, self.was))}]" if self.was else ""
        return f"{self.text}{by_app}{was}"

    def __str__(self) -> str:
        return f"#{self.number} {self.account}"


Telling = Said | Rolled
