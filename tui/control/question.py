"""A question that the app asks in the Dice pane, and that one letter answers."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from fizzle.core.model.events import Telling

Job = Callable[[], Sequence[Telling]]
"""Something that the app does for the referee. It returns the words to show, or raises a refusal."""


class Question(NamedTuple):
    """A question with lettered choices. Esc, or any line that is entered, withdraws it."""

    text: str
    choices: Mapping[str, Job]
    """What each lower-case letter does, when it is pressed while the entry line is empty."""

    def is_declined_by(self, typed: str) -> bool:
        """Whether entering this text only says no, and so is not to be played as a line."""
        return typed.strip().casefold() in ("", "n", "no")
