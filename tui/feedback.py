"""What the Dice pane says about a line, before and after Enter."""

from typing import Literal, NamedTuple

from fizzle.core.errors import Ambiguous, Refusal
from fizzle.core.language.completion import ways_to_finish
from fizzle.core.model.game import Game
from fizzle.core.model.record import Record
from fizzle.core.referee import preview


class Feedback(NamedTuple):
    line: str = ""
    """The line that it is about."""
    verdict: Literal["good", "unfinished", "doubtful", "wrong", "refused", "asked"] = "good"
    text: str = ""
    foreseen: Game | None = None
    """The game as it would be if the line were entered."""


def read_ahead(record: Record, line: str) -> Feedback:
    if not line.strip() or line.lstrip().startswith("#"):
        return Feedback(line)
    try:
        text, foreseen, is_in_doubt = preview(record, line)
    except Refusal as refusal:
        ways = "" if isinstance(refusal, Ambiguous) else ways_to_finish(record.game, line)
        return Feedback(line, "unfinished", ways) if ways else Feedback(line, "wrong", str(refusal))
    return Feedback(line, "doubtful" if is_in_doubt else "good", text, foreseen)
