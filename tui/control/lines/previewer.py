"""Working out what a line would do, while it is being typed."""

from concurrent.futures import Future, ThreadPoolExecutor

from fizzle.core.errors import Refusal
from fizzle.core.language.completion import ways_to_finish
from fizzle.core.model.record import Record
from fizzle.core.playing import Ambiguous, Line, searches
from fizzle.core.previews import may_be_slow, preview, preview_of_a_paste
from fizzle.tui.panes.base.view import Feedback

Paste = tuple[str, ...]


class Previewer:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._asked: tuple[Record, int, Line | Paste] | None = None
        self._answer: Feedback | Future[Feedback] = Feedback()

    def feedback(self, record: Record, line: Line | Paste) -> Feedback:
        if self._asked != (record, len(record.entries), line):
            self._asked = record, len(record.entries), line
            if isinstance(self._answer, Future):
                self._answer.cancel()
            if isinstance(line, tuple) or may_be_slow(record, line):
                self._answer = self._thread.submit(_feedback_on, record.fork(), line)
            else:
                self._answer = _feedback_on(record, line)
        if not isinstance(self._answer, Future):
            return self._answer
        if self._answer.done():
            return self._answer.result()
        return Feedback("working", "Working it out.")

    def unfinished_search(self, record: Record, line: Line) -> Future[Feedback] | None:
        """Return the route search that the line still waits for, starting it if need be. None means no wait."""
        if not searches(record.game, line):
            return None
        self.feedback(record, line)
        if isinstance(self._answer, Future) and not self._answer.done():
            return self._answer
        return None


def _feedback_on(record: Record, line: Line | Paste) -> Feedback:
    if isinstance(line, str) and (not line.strip() or line.lstrip().startswith("#")):
        return Feedback()
    try:
        text, foreseen, is_in_doubt = (
            preview_of_a_paste(record, line) if isinstance(line, tuple) else preview(record, line)
        )
    except Ambiguous as ambiguous:
        return Feedback("asked", f"{ambiguous.question} Enter asks which.")
    except Refusal as refusal:
        if isinstance(line, str) and (ways := ways_to_finish(record.game, line)):
            return Feedback("unfinished", ways)
        return Feedback("wrong", str(refusal))
    if is_in_doubt:
        return Feedback("doubtful", text, foreseen)
    return Feedback("good", text, foreseen)
