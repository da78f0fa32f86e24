"""Carrying out what a command asks of the app. Each type of request has its case here."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from fizzle.core.commands.requests import (
    AppRequest,
    ChangeTheme,
    Copy,
    CopyTurn,
    Delete,
    Find,
    KeepBoard,
    LayBoards,
    ListBoards,
    Load,
    Paint,
    PaneRequest,
    Quit,
    Share,
    ShowHex,
    ShowPane,
)
from fizzle.core.errors import Refusal
from fizzle.core.model.events.common import Said, Telling
from fizzle.core.views.one_turn import chosen_turn
from fizzle.core.views.units.record_sheet import record_sheet
from fizzle.core.wording import counted, listed
from fizzle.saves.disk import read_file
from fizzle.saves.errors import cause_of
from fizzle.saves.folder import SavesFolder
from fizzle.saves.guard import write_guarded
from fizzle.saves.names import name_of
from fizzle.tui.control.focus import Focus
from fizzle.tui.control.lines.conversation import Conversation
from fizzle.tui.control.lines.states import Confirmation
from fizzle.tui.drawing.styles import THEME_NAMES
from fizzle.tui.games.workspace import Workspace
from fizzle.tui.panes.base.pane import Pane


class ThemeChoice:
    """The theme is kept beside the saves, so that it holds for every game."""

    def __init__(self, folder: SavesFolder | None) -> None:
        self._path: Path | None = None
        self.name = THEME_NAMES[0]
        if folder is None:
            return
        self._path = folder.path / "theme.txt"
        with suppress(OSError, UnicodeError):
            kept = read_file(self._path).decode().strip()
            if kept in THEME_NAMES:
                self.name = kept

    def change(self, name: str) -> Said:
        if name and name not in THEME_NAMES:
            raise Refusal(f"There is no theme named `{name}`. Use {listed(THEME_NAMES)}.")
        self.name = name or THEME_NAMES[(THEME_NAMES.index(self.name) + 1) % len(THEME_NAMES)]
        try:
            if self._path:
                write_guarded(self._path, f"{self.name}\n".encode(), self._path.parent)
        except OSError as error:
            return Said(f"The theme is {self.name}, but cannot be remembered: {cause_of(error)}.", "grave")
        return Said(f"The theme is {self.name}.", "hint")


class GoTo(NamedTuple):
    """A request's result that tells the controller to focus a pane, or the entry line if `pane` is None."""

    pane: Pane | None
    request: PaneRequest
    words: Sequence[Telling] = ()


class Dispatcher:
    def __init__(self, workspace: Workspace, conversation: Conversation) -> None:
        self._workspace = workspace
        self._conversation = conversation
        self.theme = ThemeChoice(workspace.saves)
        self.has_quit = False
        self.copied = ""
        """Text that is waiting to go to the clipboard."""

    def carry_out(self, request: AppRequest, focus: Focus) -> Sequence[Telling] | GoTo | Confirmation:
        """Do what a request asks, and return the words to show, the pane to go to or the question to ask."""
        game = self._workspace.session.game
        match request:
            case ShowPane(name) if name in game.units and name not in focus.names:
                heading, rows = record_sheet(game, game.units[name])
                return [Said(heading, "notable"), *(Said(row, "aligned") for row in rows)]
            case ShowPane("aim") if self._conversation.advice:
                return GoTo(focus.named("aim"), request)
            case ShowPane() | ShowHex() | Paint() | Find():
                return GoTo(focus.pane_for(request), request)
            case ChangeTheme(name):
                return [self.theme.change(name)]
            case Copy(roll):
                return [self._copy(roll)]
            case CopyTurn():
                return [self._copy_turn()]
            case Delete(name):
                return self._ask_to_delete(name)
            case Load():
                return self._load(request)
            case ListBoards():
                return self._workspace.boards.listing()
            case LayBoards(names):
                return self._workspace.boards.lay(self._workspace.session, names)
            case KeepBoard(name):
                return self._keep_board(name)
            case Share():
                return self._share(request, focus)
            case Quit():
                self.has_quit = True
                return ()
            case _:
                return self._workspace.carry_out(request)

    def _copy(self, roll: int | None) -> Said:
        self.copied = "\n".join(self._conversation.words_to_copy(roll))
        return Said(f"Sent {counted(len(self.copied.splitlines()), 'line')} to the clipboard.", "hint")

    def _copy_turn(self) -> Said:
        from fizzle.core.views.report import posts, turn_as_message  # Too slow to import at every start.

        record = self._workspace.session.record
        turn = record.game.turn
        if record.game.missiles:
            turn = chosen_turn(record, "last")
        self.copied = turn_as_message(self._workspace.name, record, turn).rstrip()
        messages = len(self.copied.split(posts.BETWEEN_POSTS))
        text = f"Sent {record.game.turn_name(turn)} to the clipboard, as {counted(messages, 'Discord message')}."
        if messages > 1:
            text += " A line of --- parts them."
        if any(unit.hidden for unit in record.game.units.values()):
            text += " It leaves out the hidden units, every note and the reasons for `adjust`."
        return Said(text, "hint")

    def _share(self, request: Share, focus: Focus) -> Sequence[Telling] | GoTo:
        words = self._workspace.table_page.carry_out(request)
        if not self._workspace.table_page.codes:
            return words
        return GoTo(focus.named("share"), ShowPane("share"), words)

    def _load(self, request: Load) -> Sequence[Telling] | Confirmation:
        from fizzle.tui.games.loading import Reading, load  # Too slow to import at every start.

        words = self._workspace.secure()
        result = load(self._workspace.session, request)
        if not isinstance(result, Reading):
            return [*words, *result]
        question = "Enter loads this, and Esc does not. Or `load` it again `with C as count`."
        return Confirmation(question, result.accept, [*words, *result.account], takes_enter=True)

    def _keep_board(self, name: str) -> Sequence[Telling] | Confirmation:
        boards, record = self._workspace.boards, self._workspace.session.record
        question = boards.question_before_keeping(record, name)
        if question:
            return Confirmation(question, partial(boards.keep, record, name, replacing=True))
        return boards.keep(record, name)

    def _ask_to_delete(self, name: str) -> Confirmation:
        name = name_of(self._workspace.folder.deletable(name))
        return Confirmation(
            f"Move {name} to the trash? `y`, then Enter, does. Any other line keeps it.",
            partial(self._workspace.delete, name),
        )
