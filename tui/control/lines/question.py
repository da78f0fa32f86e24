"""The questions that the app asks in the Dice pane. A letter and Enter answer them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fizzle.core.errors import Refusal
from fizzle.core.language.catalogue import VERBS
from fizzle.core.language.reading import verb_of
from fizzle.core.model.events.common import Telling
from fizzle.core.playing import Ambiguous, Choice, Unclear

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
    """The question of which command to play in place of a line. It stays open until it is answered or withdrawn."""

    line: str
    unclear: Unclear

    @property
    def choices(self) -> dict[str, Choice]:
        return dict(zip(CHOICE_LETTERS, self.unclear.choices, strict=False))

    @property
    def text(self) -> str:
        if isinstance(self.unclear, Ambiguous):
            return self.unclear.question
        return f"{self.unclear.question} Did you mean:"

    def is_typed_again_as(self, typed: str) -> bool:
        """Whether the text starts with the verb of the line or of a choice, and so takes that line's place."""
        verb = verb_of(typed)
        return verb is not None and verb in map(verb_of, [self.line, *(each.line for each in self.unclear.choices)])

    def is_answer(self, typed: str) -> bool:
        """Whether the text is an attempt to choose: a letter that is no command, or a meaning's line typed out."""
        text = _plain(typed)
        is_letter = len(text) == 1 and text.isalpha() and text not in VERBS
        return is_letter or any(text == _plain(choice.line) for choice in self.choices.values())

    def chosen_by(self, typed: str) -> Choice:
        """Return the meaning that an answer names, or refuse the answer."""
        for letter, choice in self.choices.items():
            if _plain(typed) in (letter, _plain(choice.line)):
                return choice
        raise Refusal(f"`{typed.strip()}` is not a choice. Type {' or '.join(self.choices)}.")


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())
