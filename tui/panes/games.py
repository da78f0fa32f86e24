"""The Games page: the saved games, to find by name and to open, rename or delete."""

from collections.abc import Sequence

from rich.cells import cell_len

from fizzle.core.language.playing import starts_as_a_command
from fizzle.saves.folder import Listing
from fizzle.saves.names import name_key
from fizzle.tui.keys import Key
from fizzle.tui.pane import Drawing, ListPane, View
from fizzle.tui.rows import Span, fitted, wrapped
from fizzle.tui.tour import NO_GAMES_IN_THE_DEMO


class GamesPane(ListPane):
    name, place, hotkey = "games", "page", "ctrl+o"
    keys = (
        *ListPane.keys,
        Key("enter", "open", "open friday", lambda pane: pane.actions.play(pane.reading(""))),
        Key("ctrl+n", "new", "new friday", lambda pane: pane.actions.offer("new ")),
        Key("ctrl+r", "rename", "rename friday", lambda pane: pane.actions.offer(f"{pane.about('rename')} to ")),
        Key("delete", "delete", "delete friday", lambda pane: pane.actions.play(pane.about("delete"), stay=True)),
    )
    _listings: Sequence[Listing] = ()

    def why_absent(self) -> str | None:
        return None if self.view.folder else NO_GAMES_IN_THE_DEMO

    def open(self, words: str) -> None:
        self._listings, self.picked = self.view.folder.listings() if self.view.folder else (), None

    def update(self, view: View) -> None:
        if view.typed != self.view.typed:
            self.picked = None
        stale = self.is_active and view.answered is not self.view.answered
        super().update(view)
        if stale:
            self.open("")

    def _found(self) -> list[Listing]:
        letters = name_key(self.view.typed.strip())
        return [listing for listing in self._listings if letters in name_key(listing.name)]

    def items(self) -> list[str]:
        return [listing.name for listing in self._found()]

    def about(self, command: str) -> str:
        return f'{command} "{self.items()[self.cursor]}"' if self.items() else command

    def reading(self, typed: str) -> str:
        is_a_search = self.picked is not None or not starts_as_a_command(self.game, typed.strip())
        return self.about("open") if is_a_search and self.items() else typed

    def draw(self, width: int, height: int) -> Drawing:
        found = self._found()
        name_width = min(max((cell_len(listing.name) for listing in found), default=0), width - 22)
        rows = []
        for index in self.in_view(height, range(len(found))):
            listing = found[index]
            mark = "▶" if listing.name == self.view.game_name else " "
            line = f"{mark} {fitted(listing.name, name_width)}  {listing.played:%Y-%m-%d %H:%M}  {listing.progress}"
            rows.append([Span(fitted(line, width), self.selection(index))])
        empty = wrapped("No game has those letters in its name.", width, "quiet")
        return Drawing(rows or empty, f"in {self.view.folder.path}" if self.view.folder else "")
