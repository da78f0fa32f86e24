"""The offer to lay kept boards, which follows a `map` line."""

from fizzle.core.model.events.board import MapSet
from fizzle.core.model.record import Entry
from fizzle.core.rules.pending import pending
from fizzle.core.wording import listed, spaced
from fizzle.tui.games.workspace import Workspace


class BoardOffer:
    """The app's offer to add the saved terrain of the boards that a `map` line has just named.

    It lasts while that is the record's latest line. Enter on an empty line accepts it.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._made_after: Entry | None = None
        self._names: list[str] = []

    @property
    def line(self) -> str:
        if not self._on_offer():
            return ""
        return f"board {spaced(self._names)}"

    @property
    def text(self) -> str:
        return f"Enter lays the kept terrain of {listed(self._names, 16)}. Or just type your next line."

    def withdraw(self) -> None:
        self._on_offer().clear()

    def _on_offer(self) -> list[str]:
        record = self._workspace.session.record
        if not record.entries or self._workspace.tour or record.awaits_resume or pending(record.game):
            return []
        entry = record.entries[-1]
        if entry is not self._made_after:
            self._made_after, self._names = entry, []
            if entry.action == "play" and any(isinstance(event, MapSet) for event in entry.steps[-1].events):
                self._names = self._workspace.boards.worth_offering(record)
        return self._names
