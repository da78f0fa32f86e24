"""What the Dice pane says about a line, before and after Enter."""

from concurrent.futures import Future, ThreadPoolExecutor
from typing import Literal, NamedTuple

from fizzle.core.errors import Ambiguous, Refusal
from fizzle.core.language.completion import ways_to_finish
from fizzle.core.model.game import Game
from fizzle.core.model.record import Record
from fizzle.core.previews import may_be_slow, preview


class Feedback(NamedTuple):
    verdict: Literal["good", "working", "unfinished", "doubtful", "wrong", "refused", "asked"] = "good"
    text: str = ""
    foreseen: Game | None = None
    """The game as it would be if the line were entered."""


class Previewer:
    """Keeps the feedback on the line in hand. A slow one is worked out in a thread, so that the screen never waits."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._asked: tuple[Record, int, str] | None = None
        self._answer: Feedback | Future[Feedback] = Feedback()

    def feedback(self, record: Record, line: str) -> Feedback:
        if self._asked != (record, len(record.entries), line):
            self._asked = record, len(record.entries), line
            if isinstance(self._answer, Future):
                self._answer.cancel()
            is_slow = may_be_slow(record, line)
            self._answer = (
                self._thread.submit(_read_ahead, record.fork(), line) if is_slow else _read_ahead(record, line)
            )
        if isinstance(self._answer, Future):
            return self._answer.result() if self._answer.done() else Feedback("working", "Working it out.")
        return self._answer

    @property
    def work_in_hand(self) -> Future[Feedback] | None:
        return self._answer if isinstance(self._answer, Future) and not self._answer.done() else None


def _read_ahead(record: Record, line: str) -> Feedback:
    if not line.strip() or line.lstrip().startswith("#"):
        return Feedback()
    try:
        text, foreseen, is_in_doubt = preview(record, line)
    except Refusal as refusal:
        ways = "" if isinstance(refusal, Ambiguous) else ways_to_finish(record.game, line)
        return Feedback("unfinished", ways) if ways else Feedback("wrong", str(refusal))
    return Feedback("doubtful" if is_in_doubt else "good", text, foreseen)
