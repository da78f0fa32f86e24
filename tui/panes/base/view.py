"""What a pane is handed: the game, the latest answer, and the line being typed."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, takewhile
from typing import Literal, NamedTuple

from fizzle.core.model.events.common import Telling
from fizzle.core.model.game import Game
from fizzle.core.model.record import Record
from fizzle.core.playing import Choice
from fizzle.core.views.log import Told, told_backwards
from fizzle.core.views.prompt import Prompt
from fizzle.saves.folder import SavesFolder
from fizzle.tui.games.advice import Advice
from fizzle.tui.panes.base.keys import Key


class Feedback(NamedTuple):
    verdict: Literal["good", "working", "unfinished", "doubtful", "wrong", "refused", "asked"] = "good"
    text: str = ""
    foreseen: Game | None = None
    """The game as it would be if the line were entered."""


class Asking(NamedTuple):
    text: str = ""
    choices: Mapping[str, Choice] = {}
    """The line's meanings, by the letter that chooses each."""
    held: str = ""
    is_about_the_turn: bool = False
    """Whether the prompt asks which turn it is, so that no feedback may cover it."""


class Query(NamedTuple):
    """The answer to a pasted line that changed nothing, such as `status`."""

    entries_before: int
    """How many entries the record had at the time."""
    words: Sequence[Telling]


class Answered(NamedTuple):
    entries: int = 0
    """How many entries it added to the end of the record."""
    aside: Sequence[Telling] = ()
    """Those of its words that the record does not keep."""
    plan: Game | None = None
    """The game with a planned missile in flight, if that is what the answer is about."""
    queries: Sequence[Query] = ()

    def log_backwards(self, record: Record) -> Iterator[Told]:
        yield from (Told(each, is_latest=True) for each in reversed(self.aside))
        log, shown = told_backwards(record, self.entries), 0
        for query in reversed(self.queries):
            since = told_backwards(record, len(record.entries) - query.entries_before)
            newer = sum(1 for _ in takewhile(lambda each: each.is_latest, since))
            yield from islice(log, newer - shown)
            yield from (Told(each, is_latest=True) for each in reversed(query.words))
            shown = newer
        yield from log

    @property
    def unrecorded(self) -> int:
        """How many of its messages and rolls are shown in the log but not saved in the record."""
        return len(self.aside) + sum(len(query.words) for query in self.queries)


class View(NamedTuple):
    """Everything that a pane may read."""

    record: Record
    answered: Answered = Answered()
    typed: str = ""
    """What the entry line holds."""
    feedback: Feedback = Feedback()
    prompt: Prompt = Prompt("", ())
    advice: Advice | None = None
    """The latest answer to `aim`, until the game changes."""
    game_name: str = ""
    folder: SavesFolder | None = None
    keys: Mapping[str, Sequence[Key]] = {}
    """Every key of the app, by where it works."""
    asking: Asking = Asking()
    codes: Mapping[str, Sequence[str]] = {}
    """The rows of a QR code for each address at which other devices can see the table's page."""

    @property
    def search(self) -> str:
        """The words of a `find` line that is still being typed."""
        command, _, words = self.typed.partition(" ")
        if command.casefold() == "find":
            return words.strip().strip("\"'")
        return ""
