"""The Games page: the saved games, to find by name and to open, rename, delete or restore."""

from rich.cells import cell_len

from fizzle.core.commands.requests import Delete, OpenGame, PaneRequest, Restore
from fizzle.core.language.reading import starts_a_line
from fizzle.core.playing import Line
from fizzle.saves.errors import harmless
from fizzle.saves.folder import SavedGame
from fizzle.saves.names import name_key
from fizzle.tui.drawing.rows import Span, fitted, wrapped
from fizzle.tui.games.progress import progress_of
from fizzle.tui.games.tour import NO_GAMES_IN_THE_DEMO
from fizzle.tui.panes.base.keys import Key
from fizzle.tui.panes.base.list_pane import ListPane
from fizzle.tui.panes.base.pane import Actions, Drawing
from fizzle.tui.panes.base.view import View


class GamesPane(ListPane):
    name, slot, hotkey = "games", "page", "ctrl+o"
    is_searched = True
    keys = (
        *ListPane.keys,
        Key("enter", "open", "open friday", lambda pane: pane.actions.play(pane.line_to_play(""))),
        Key("ctrl+n", "new", "new friday", lambda pane: pane.actions.offer("new ")),
        Key("ctrl+r", "rename", "rename friday", lambda pane: pane.rename()),
        Key("delete", "delete", "delete friday", lambda pane: pane.delete()),
    )

    def __init__(self, actions: Actions, view: View) -> None:
        super().__init__(actions, view)
        self._games: list[SavedGame] = []
        self._trash: list[SavedGame] = []
        self._progress: dict[SavedGame, str] = {}

    def why_absent(self) -> str | None:
        if self.view.folder is None:
            return NO_GAMES_IN_THE_DEMO
        return None

    def open(self, request: PaneRequest | None) -> None:
        folder = self.view.folder
        if folder:
            # `restore` takes the latest of a name, so only that one is offered.
            latest = {game.name: game for game in reversed(folder.games(in_trash=True))}
            self._games, self._trash = folder.games(), [*reversed(latest.values())]
        self.picked = None

    def update(self, view: View) -> None:
        if view.typed != self.view.typed:
            self.picked = None
        is_stale = self.is_active and view.answered is not self.view.answered
        super().update(view)
        if is_stale:
            self.open(None)

    def _found(self) -> list[SavedGame]:
        """Return the games whose names hold what is typed: an exact match first, and the trash last."""
        letters = name_key(self.view.typed.strip())
        found = [game for game in (*self._games, *self._trash) if letters in name_key(game.name)]
        return sorted(found, key=lambda game: (game in self._trash, name_key(game.name) != letters))

    def items(self) -> list[str]:
        return [str(game.path) for game in self._found()]

    def _chosen(self) -> SavedGame | None:
        return next(iter(self._found()[self.cursor :]), None)

    def line_to_play(self, typed: str) -> Line:
        game = self._chosen()
        if game is None or (self.picked is None and starts_a_line(self.game, typed.strip())):
            return typed
        if game in self._trash:
            return Restore(game.name)
        return OpenGame(game.name)

    def rename(self) -> None:
        game = self._chosen()
        if game and game not in self._trash:
            self.actions.offer(f'rename "{game.name}" to ')

    def delete(self) -> None:
        game = self._chosen()
        if game and game not in self._trash:
            self.actions.play(Delete(game.name), stay=True)

    def fit(self, width: int, height: int) -> None:
        found = self._found()
        if not found:
            return
        self.scroll_to_cursor(height, range(len(found)))
        # One game is read for each frame, so that the list opens at once and no key waits.
        for game in self._unread(found)[:1]:
            self._progress[game] = progress_of(game.path).summary

    def _unread(self, found: list[SavedGame]) -> list[SavedGame]:
        shown = (found[index] for index in self.in_view)
        return [game for game in shown if game not in self._progress and game not in self._trash]

    def draw(self, width: int, height: int) -> Drawing:
        found, folder, letters = self._found(), self.view.folder, self.view.typed.strip()
        if not (found and folder):
            if letters:
                return Drawing(wrapped(f"No game has `{letters}` in its name.", width, "quiet"))
            return Drawing(wrapped("No game is saved yet.", width, "quiet"))
        selection = self.selection()
        name_width = min(max(cell_len(game.name) for game in found), width // 2)
        rows = [[Span(self._row_text(found[index], name_width, width), selection(index))] for index in self.in_view]
        caption = f"type to find · in {harmless(str(folder.path))}"
        if self.line_to_play(self.view.typed) == self.view.typed:
            caption = "Enter plays this as a command · ↓ picks a game instead"
        return Drawing(rows, caption, is_unfinished=bool(self._unread(found)))

    def _row_text(self, game: SavedGame, name_width: int, width: int) -> str:
        mark, progress = " ", self._progress.get(game, "…")
        if game in self._trash:
            progress = "in the trash: Enter restores it"
        elif game.name == self.view.game_name:
            mark = "▶"
        return fitted(f"{mark} {fitted(game.name, name_width)}  {game.played:%Y-%m-%d %H:%M}  {progress}", width)
