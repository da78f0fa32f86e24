"""The search behind `aim`, on a thread of its own so that the referee can go on typing."""

from threading import Event, Thread
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fizzle.core.rules.aiming.search import AimSearch
    from fizzle.core.rules.aiming.targets import Target


class Advice:
    """An answer to `aim` that improves until its search ends or is stopped. It is never saved."""

    def __init__(self, search: "AimSearch") -> None:
        self.search = search
        self.is_shown = True
        self.target: Target | None = None
        """The target that the Aim pane's cursor is on, which the map follows."""
        self._stop = Event()
        Thread(target=self._run, name="aim", daemon=True).start()

    def _run(self) -> None:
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
