"""The states of the entry line: what, if anything, the app waits for before it plays the referee's next line."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import NamedTuple, Protocol

from fizzle.core.corrections.late_news import ABOUT_THE_TABLE
from fizzle.core.errors import Refusal
from fizzle.core.language.catalogue import VERBS
from fizzle.core.language.reading import verb_of
from fizzle.core.model.events.common import Telling
from fizzle.core.model.game import Game
from fizzle.core.playing import Ambiguous, Choice, Line, Unclear
from fizzle.core.rules.turn_choice import TurnChoice, likeliest_turn
from fizzle.core.views.prompt import Prompt
from fizzle.core.wording import listed
from fizzle.tui.control.lines.turn_keeper import still_disabled
from fizzle.tui.panes.base.view import Feedback

Job = Callable[[], Sequence[Telling]]
"""Something that the app does for the referee. It returns the words to show, or raises a refusal."""

CHOICE_LETTERS = "abehijkopqvwz"
"""The letters that name an ambiguous line's meanings. None is a command, so no line is taken for a choice."""


class TextInput(Protocol):
    is_refused: bool
    """Whether it still holds a line that was entered and refused."""

    @property
    def value(self) -> str: ...

    def mark_refused(self) -> None: ...

    def set_line(self, text: str) -> None: ...

    def split(self) -> tuple[str, str]: ...


class Ready(NamedTuple):
    """Nothing is asked. The next line is played at once, unless others are held before it."""


class Retyping(NamedTuple):
    """A line was refused or put back. The next one takes its place, and so goes ahead of any that are held."""


class Searching(NamedTuple):
    """A line has been entered, and waits for a search of the map before it can be played."""

    text: str
    search: Future[Feedback]
    play: Job
    """Plays the line. That is quick once the search is done, since its route is cached."""
    is_first_in_line: bool
    """Whether no line was held when it was entered. Any that are held by its end were then typed to follow it."""


class WhichTurn(NamedTuple):
    """The question of which turn it is, which a launch waits for. Enter alone accepts the turn that is proposed."""

    line: Line
    choice: TurnChoice

    @property
    def prompt(self) -> Prompt:
        text = f"Which turn is it?  ◂ {self.choice.name} ▸  Enter if so, or → if it is later."
        if disabled := still_disabled(self.choice.game):
            text += f" Disabled: {listed(disabled, most=6)}. `r` if all have recovered."
        return Prompt(text, ("Enter", "turn 4"))

    def answered_by(self, typed: str) -> TurnChoice | None:
        """Return the turn that Enter accepts, with nothing typed, `turn` or `turn 4`. Any other text gives None."""
        choice, found = self.choice, re.fullmatch(r"(t|turn)? ?([0-9]{1,3})?", _plain(typed))
        if not found or (found[2] and not found[1]):
            return None
        if found[2]:
            return choice.in_round(int(found[2]))
        return choice.later() if found[1] and choice.turn == choice.game.turn else choice

    def in_game(self, game: Game) -> "WhichTurn":
        """Return the same question, for the game as a line that was let through has left it."""
        choice = self.choice._replace(game=game)
        return self._replace(choice=choice if choice.suits_the_side else likeliest_turn(game, choice.side))

    def is_interrupted_by(self, typed: str) -> bool:
        """Whether the text is on its way to being a line that is let through, and that is no answer."""
        is_more_than_a_key = len(typed.strip()) > 1
        return is_more_than_a_key and self.lets_through(typed) and verb_of(typed) is not VERBS["turn"]

    def lets_through(self, typed: str) -> bool:
        verb = verb_of(typed)
        return verb is not None and verb.name in ("turn", "order", "confirm", *ABOUT_THE_TABLE)


class Confirmation(NamedTuple):
    """A question that `y` or `yes` agrees to. Esc, or any other line, withdraws it."""

    text: str
    job: Job
    words: Sequence[Telling] = ()
    """What is shown above the question."""
    takes_enter: bool = False
    """Whether Enter alone agrees too."""

    def is_accepted_by(self, typed: str) -> bool:
        return typed.strip().casefold() in ("y", "yes") or (self.takes_enter and not typed.strip())

    def is_declined_by(self, typed: str) -> bool:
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


State = Ready | Retyping | Searching | WhichTurn | WhichMeaning | Confirmation


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())
