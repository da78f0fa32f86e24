"""The Games page: the saved games, to find by name and to open, rename, delete or restore."""

from rich.cells import cell_len

from fizzle.core.language.playing import starts_as_a_command
from fizzle.core.language.requests import PaneRequest
from fizzle.saves.errors import harmless
from fizzle.saves.folder import Dated
from fizzle.saves.names import name_key
from fizzle.tui.keys import Key
from fizzle.tui.pane import Actions, Drawing, ListPane, View
from fizzle.tui.rows import Span, fitted, wrapped
from fizzle.tui.tour import NO_GAMES_IN_THE_DEMO


class GamesPane(ListPane):
    name, place, hotkey = "games", "page", "ctrl+o"
    is_searched = True
    keys = (
        *ListPane.keys,
        Key("enter", "open", "open friday", lambda pane: pane.actions.play(pane.reading(""))),
        Key("ctrl+n", "new", "new friday", lambda pane: pane.actions.offer("new ")),
        Key("ctrl+r", "rename", "rename friday", lambda pane: pane.rename()),
        Key("delete", "delete", "delete friday", lambda pane: pane.delete()),
    )

    def __init__(self, actions: Actions, view: View) -> None:
        super().__init__(actions, view)
        self._games: list[Dated] = []
        self._trash: list[Dated] = []
        self._progress: dict[Dated, str] = {}

    def why_absent(self) -> str | None:
        return None if self.view.folder else NO_GAMES_IN_THE_DEMO

    def open(self, request: PaneRequest | None) -> None:
        if folder := self.view.folder:
            # `restore` takes the latest of a name, so only that one is offered.
            latest = {game.name: game for game in reversed(folder.names_and_dates(in_trash=True))}
            self._games, self._trash = folder.names_and_dates(), [*reversed(latest.values())]
        self.picked, self._progress = None, {}

    def update(self, view: View) -> None:
        if view.typed != self.view.typed:
            self.picked = None
        is_stale = self.is_active and view.answered is not self.view.answered
        super().update(view)
        if is_stale:
            self.open(None)

    def _found(self) -> list[Dated]:
        letters = name_key(self.view.typed.strip())
        found = [game for game in (*self._games, *self._trash) if letters in name_key(game.name)]
        return sorted(found, key=lambda game: (game in self._trash, name_key(game.name) != letters))

    def items(self) -> list[str]:
        return [str(game.path) for game in self._found()]

    def _chosen(self) -> Dated | None:
        return next(iter(self._found()[self.cursor :]), None)

    def reading(self, typed: str) -> str:
        game = self._chosen()
        if game is None or (self.picked is None and starts_as_a_command(self.game, typed.strip())):
            return typed
        return f'{"restore" if game in self._trash else "open"} "{game.name}"'

    def rename(self) -> None:
        if (game := self._chosen()) and game not in self._trash:
            self.actions.offer(f'rename "{game.name}" to ')

    def delete(self) -> None:
        if (game := self._chosen()) and game not in self._trash:
            self.actions.play(f'delete "{game.name}"', stay=True)

    def draw(self, width: int, height: int) -> Drawing:
        found, folder = self._found(), self.view.folder
        if not (found and folder):
            letters = self.view.typed.strip()
            words = f"No game has `{letters}` in its name." if letters else "No game is saved yet."
            return Drawing(wrapped(words, width, "quiet"))
        shown, selection = self.in_view(height, range(len(found))), self.selection()
        unread = [
            found[index] for index in shown if found[index] not in self._progress and found[index] not in self._trash
        ]
        # One game is read at each drawing, so that the list opens at once and no key waits.
        self._progress |= {game: folder.listing(game).progress for game in unread[:1]}
        name_width = min(max(cell_len(game.name) for game in found), width // 2)
        rows = [[Span(self._line(found[index], name_width, width), selection(index))] for index in shown]
        caption = f"type to find · in {harmless(str(folder.path))}"
        if self.reading(self.view.typed) == self.view.typed:
            caption = "that is a command, and Enter plays it · ↓ picks a game"
        return Drawing(rows, caption, is_unfinished=len(unread) > 1)

    def _line(self, game: Dated, name_width: int, width: int) -> str:
        in_trash = game in self._trash
        mark = "▶" if game.name == self.view.game_name and not in_trash else " "
        progress = "in the trash: Enter restores it" if in_trash else self._progress.get(game, "…")
        return fitted(f"{mark} {fitted(game.name, name_width)}  {game.played:%Y-%m-%d %H:%M}  {progress}", width)
