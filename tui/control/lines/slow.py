"""A line that has been entered, and waits for a search of the map before it can be played."""

from concurrent.futures import Future
from typing import NamedTuple

from fizzle.tui.control.lines.question import Job
from fizzle.tui.panes.base.view import Feedback


class SlowLine(NamedTuple):
    text: str
    search: Future[Feedback]
    play: Job
    """Plays the line. That is quick once the search is done, since its route is cached."""
    is_first_in_line: bool
    """Whether no line was held when it was entered. Any that are held by its end were then typed to follow it."""
