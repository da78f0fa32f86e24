"""The list of saved games: open, start, rename and delete."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static

from fizzle.core.errors import Refusal
from fizzle.saves.errors import SaveError
from fizzle.saves.folder import Listing
from fizzle.tui.desk import Desk, Words
from fizzle.tui.ink import fitted
from fizzle.tui.keys import key
from fizzle.tui.screens.questions import AskName, confirm_deletion


class GamesList(OptionList):
    BINDINGS = [key("enter", "select", "open", "open friday")]


class GamesScreen(Screen[Words]):
    """Closes with what the referee should be told."""

    BINDINGS = [
        key("n", "new", "new", "new friday"),
        key("r", "rename", "rename", "rename friday"),
        key("d,delete", "delete", "delete", "delete friday"),
        key("escape", "close", "back", ""),
    ]

    def __init__(self, desk: Desk, listings: list[Listing]) -> None:
        super().__init__()
        self._desk = desk
        self._listings = listings
        self._words: Words = []
        self._list = GamesList(id="games", classes="dialog")
        self._list.border_title = "Games"
        self._problem = Static(markup=False, id="problem")

    def compose(self) -> ComposeResult:
        yield self._list
        yield self._problem
        yield Static(f"Saved in {self._desk.folder.path}", markup=False, id="folder")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._fill()

    def _fill(self) -> None:
        width = max((cell_len(listing.name) for listing in self._listings), default=0)
        self._list.set_options(
            Content(
                f"{'▶' if listing.name == self._desk.name else ' '} {fitted(listing.name, width)}  "
                f"{listing.played:%Y-%m-%d %H:%M}  {listing.progress}"
            )
            for listing in self._listings
        )
        self._list.highlighted = 0 if self._listings else None

    @property
    def _chosen(self) -> str | None:
        return None if self._list.highlighted is None else self._listings[self._list.highlighted].name

    def _attempt(self, job: Callable[[], None]) -> None:
        try:
            job()
        except (Refusal, SaveError) as error:
            self._problem.update(str(error))

    def _list_again(self, words: Words) -> None:
        self._words = words
        self._listings = self._desk.folder.listings()
        self._problem.update("")
        self._fill()

    def _open(self, name: str) -> None:
        self.dismiss(self._desk.open(name))

    def on_option_list_option_selected(self) -> None:
        if name := self._chosen:
            self._attempt(partial(self._open, name))

    def action_new(self) -> None:
        def start(name: str) -> None:
            self._words = self._desk.new(name)

        def close_if_started(started: bool | None) -> None:
            if started:
                self.action_close()

        self.app.push_screen(AskName("Name the new game:", self._desk.folder.fresh_name(), start), close_if_started)

    def action_rename(self) -> None:
        if old := self._chosen:
            self.app.push_screen(
                AskName(f"Rename {old} to:", old, lambda new: self._list_again(self._desk.rename(new, old)))
            )

    def action_delete(self) -> None:
        if name := self._chosen:
            confirm_deletion(self.app, name, lambda: self._attempt(lambda: self._list_again(self._desk.delete(name))))

    def action_close(self) -> None:
        self.dismiss(self._words)
