"""The draft, which gathers the events of one line while the rules are applied to it."""

from collections.abc import Callable

from fizzle.core.errors import Refusal
from fizzle.core.model.events.common import Damage, Die, Rolled, RollKind, Said, Tone
from fizzle.core.model.game import Game
from fizzle.core.model.record import AnyEvent

Roller = Callable[[], int]
"""Throws one six-sided die."""


def no_dice() -> int:
    """Stand in for a roller where the app must not roll."""
    raise Refusal("Fizzle rolls no dice here. Give them in the line.")


class Draft:
    """The events of one line while it is being ruled, with the game before them (`start`) and after them (`game`).

    A refusal drops the draft, so a line counts whole or not at all.
    """

    def __init__(self, game: Game, roller: Roller) -> None:
        self.roller = roller
        self.start = game
        self.game = game
        self.events: list[AnyEvent] = []
        self.unused: list[Die] = []
        self.notices: list[str] = []
        """Warnings for the author of a script, which go to standard error and are not recorded."""
        self.has_thrown = False
        """Whether the app has thrown any dice for this line."""
        self.gist = ""
        """A summary of the line for its preview. If it is empty, the preview shows the start of the answer."""
        self.about: str | None = None
        """The name of the missile that the next messages and rolls are about."""

    def add(self, *events: AnyEvent) -> None:
        for event in events:
            self.game = event.apply(self.game)
            self.events.append(event)

    def say(self, text: str, tone: Tone = "plain") -> None:
        self.add(Said(text, tone, self.about))

    def warn(self, text: str) -> None:
        self.say(text, "doubt")

    def roll(
        self, kind: RollKind, target: str, die: Die, result: str, text: str, tone: Tone, damage: Damage | None = None
    ) -> None:
        number = self.game.rolls + 1
        missile = self.about or ""
        self.add(
            Rolled(number, kind, missile, target, die.total, result, text, tone, die.faces, die.by_app, (), damage)
        )
