"""The search behind `aim`, on a thread of its own so that the referee can go on typing."""

import time
from threading import Event, Thread
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fizzle.core.rules.aiming.search import AimSearch
    from fizzle.core.rules.aiming.targets import Target

_SECONDS_BEFORE_THE_FIRST_FRAME = 0.2
"""How long the search may run at once, so that the first frame usually has a target in it."""
_SECONDS_FOR_THE_FIRST_FRAME = 0.06
"""How long the thread then waits. While it works, it makes the drawing of a frame several times slower."""


class Advice:
    """Runs the `aim` command's search for the best targets in a thread, until it ends or is stopped.

    The targets found so far can be read from `search` meanwhile. They are never saved.
    """

    def __init__(self, search: "AimSearch") -> None:
        self.search = search
        self.is_shown = True
        self.target: Target | None = None
        """The target that the Aim pane's cursor is on, which the map follows."""
        self._stop = Event()
        deadline = time.monotonic() + _SECONDS_BEFORE_THE_FIRST_FRAME
        while not search.targets and time.monotonic() < deadline and search.advance():
            pass
        Thread(target=self._run, name="aim", daemon=True).start()

    def _run(self) -> None:
        self._stop.wait(_SECONDS_FOR_THE_FIRST_FRAME)
        try:
            while not self._stop.is_set() and self.search.advance():
                pass
        finally:
            self._stop.set()

    @property
    def is_searching(self) -> bool:
        return not self._stop.is_set()

    def stop(self) -> None:
        """End the search, and keep the best targets so far."""
        self._stop.set()
