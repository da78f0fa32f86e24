"""The questions that the app asks in the Dice pane. A letter and Enter answer them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fizzle.core.errors import Ambiguous, Choice, Refusal
from fizzle.core.language.commands.catalogue import COMMANDS
from fizzle.core.model.events.common import Telling

Job = Callable[[], Sequence[Telling]]
"""Something that the app does for the referee. It returns the words to show, or raises a refusal."""

CHOICE_LETTERS = "abeghijkoprsvwz"
"""The letters that name an ambiguous line's meanings. None is a command, so no line is taken for a choice."""


class Confirmation(NamedTuple):
    """A question that `y` or `yes` agrees to. Esc, or any other line, withdraws it."""

    text: str
    job: Job

    def is_accepted_by(self, typed: str) -> bool:
        return typed.strip().casefold() in ("y", "yes")

    def is_declined_by(self, typed: str) -> bool:
        """Whether entering this text only says no, and so is not to be played as a line."""
        return typed.strip().casefold() in ("", "n", "no")


class WhichMeaning(NamedTuple):
    """The question of what an ambiguous line means. It stays open until the referee chooses, or presses Esc."""

    line: str
    ambiguous: Ambiguous

    @property
    def choices(self) -> dict[str, Choice]:
        return dict(zip(CHOICE_LETTERS, self.ambiguous.choices, strict=False))

    def is_answer(self, typed: str) -> bool:
        """Whether the text is an attempt to choose: a letter that is no command, or a meaning's line typed out."""
        text = _plain(typed)
        is_letter = len(text) == 1 and text.isalpha() and text not in COMMANDS
        return is_letter or any(text == _plain(choice.line) for choice in self.choices.values())

    def chosen_by(self, typed: str) -> Choice:
        """Return the meaning that an answer names, or refuse the answer."""
        for letter, choice in self.choices.items():
            if _plain(typed) in (letter, _plain(choice.line)):
                return choice
        raise Refusal(f"`{typed.strip()}` is not a choice. Type {' or '.join(self.choices)}.")


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())


def could_mean(ambiguous: Ambiguous) -> str:
    """Return the sentence which says that some words of a line are ambiguous."""
    how_many = "two"
    if len(ambiguous.choices) > 2:
        how_many = "several"
    return f"`{ambiguous.words}` could mean {how_many} things."
