"""The app without Textual: what each key, click and paste does."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Protocol

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.language.completion import complete
from fizzle.core.language.playing import searches
from fizzle.core.language.requests import AppRequest, ChangeTheme, Copy, Find, PaneRequest, Quit, ShowHex, ShowPane
from fizzle.core.model.events import Said, Telling
from fizzle.core.wording import counted, quoted
from fizzle.saves.session import Session
from fizzle.tui.conversation import Conversation
from fizzle.tui.feedback import Feedback, Previewer
from fizzle.tui.focus import ENTRY_LINE, Focus
from fizzle.tui.general_keys import KEYS_ANYWHERE, KEYS_BY_PLACE
from fizzle.tui.guide import Guide
from fizzle.tui.history import History
from fizzle.tui.keys import find_key
from fizzle.tui.pane import Pane, View
from fizzle.tui.panes.dice import DicePane
from fizzle.tui.theme_choice import ThemeChoice
from fizzle.tui.workspace import Workspace

_HISTORY = 200


class Line(Protocol):
    """The entry line."""

    is_refused: bool

    @property
    def value(self) -> str: ...

    def mark_refused(self) -> None: ...

    def set_line(self, text: str) -> None: ...

    def split(self) -> tuple[str, str]: ...


class Controller:
    def __init__(self, workspace: Workspace, entry: Line, welcome: Sequence[Said]) -> None:
        self.workspace = workspace
        self.entry = entry
        self.has_quit = False
        self.theme = ThemeChoice(workspace.saves)
        self.copied = ""
        """Text that is waiting to go to the clipboard."""
        self._previewer = Previewer()
        self._conversation = Conversation(workspace, self._carry_out, welcome)
        self._refused_over = ""
        self._has_pointed = False
        self._begin()

    @property
    def session(self) -> Session:
        return self.workspace.session

    def _begin(self) -> None:
        """Show a game that has just been opened."""
        record = self.session.record
        self._history = History(entry.text for entry in record.entries[-_HISTORY:])
        self._guide = Guide()
        self.focus, self.dice = Focus(self, View(record)), DicePane(View(record))

    def update_panes(self, *, preview: bool = True) -> None:
        typed, workspace, record = self.entry.value, self.workspace, self.session.record
        view = View(record, self._conversation.answered, typed, game_name=workspace.name, folder=workspace.saves)
        view = view._replace(keys=KEYS_BY_PLACE, unit_in_question=self._guide.unit_in_question(record))
        self.focus.hand_out(view)
        if preview:
            asked = self._guide.prompt(record)
            # With the focus on a pane, Enter is that pane's, so nothing that Enter would answer is asked.
            asked = asked._replace(question="") if self.focus.active else asked
            self.dice.view = view = view._replace(feedback=self._feedback(typed), prompt=asked)
            for pane in self.focus.panes:
                pane.view = view

    def _feedback(self, typed: str) -> Feedback:
        if name := self._conversation.to_delete:
            return Feedback("asked", f"Move {name} to the trash? `y` does, and any other line keeps it.")
        if self._conversation.refusal and self._refused_over == typed:
            return Feedback("refused", self._conversation.refusal)
        try:
            line = self._reading(typed) if typed or self.focus.active else ""
        except Refusal as refusal:
            return Feedback("wrong", str(refusal))
        return self._previewer.feedback(self.session.record, line)

    def _reading(self, typed: str) -> str:
        pane = self.focus.active
        return pane.reading(typed) if pane else self._guide.reading(self.session.record, typed)

    def search_in_hand(self) -> Future[Feedback] | None:
        """The search for a route that the line in hand is waiting for, started now if need be."""
        with suppress(Refusal):
            if searches(self.session.game, line := self._reading(self.entry.value)):
                self._previewer.feedback(self.session.record, line)
                return self._previewer.work_in_hand
        return None

    def press(self, name: str, character: str | None) -> bool:
        """Whether the key is spent. If not, it is for the entry line to edit with."""
        typing, pane = bool(self.entry.value), self.focus.active
        if self._conversation.to_delete and not typing and name in ("y", "Y"):
            self._attempt(partial(self.workspace.delete, self._conversation.to_delete))
        elif (
            self._conversation.to_delete and name == "enter" and self.entry.value.strip().casefold() in ("", "n", "no")
        ):
            self.escape()
        elif pane and (key := find_key(pane.keys, name, typing=typing)):
            self.update_panes(preview=False)
            key.action(pane)
        elif key := find_key(KEYS_ANYWHERE, name, typing=typing):
            self.update_panes(preview=False)
            key.action(self)
        else:
            if character and pane and pane.place in ("top", "log"):
                self.leave()
            return False
        return True

    def click(self, pane: Pane | None, x: int, y: int) -> None:
        """The place is counted from inside the pane's border."""
        self.focus.active = pane
        if pane and x >= 0 and y >= 0:
            pane.click(x, y)

    def submit(self) -> None:
        typed, tour = self.entry.value, self.workspace.tour
        if not typed.strip() and tour and (lesson := tour.next_line(self.session.game)):
            self.offer(lesson)
        else:
            self._attempt(partial(self._answer_typed, typed), from_entry=True)

    def _answer_typed(self, typed: str) -> Sequence[Telling]:
        line = self._reading(typed)
        if typed.strip():
            self._history.remember(line)
        # A line that was made with the cursor is likely to be followed by another.
        if line.strip() and not self._has_pointed:
            self.leave()
        self._has_pointed = False
        return self._conversation.answer_and_lead_on(line)

    def tab(self) -> None:
        typed, pane = "" if self.entry.is_refused else self.entry.value, self.focus.active
        if completed := self.complete(typed):
            self.entry.set_line(f"{completed} ")
        elif typed and pane and (word := pane.pointed_at()):
            self.entry.set_line(f"{typed.rstrip()} {word} ")
            self._has_pointed = True
        else:
            self.cycle(1)

    def complete(self, line: str) -> str | None:
        return complete(self.session.game, line, (pane.name for pane in self.focus.panes))

    def escape(self) -> None:
        if not (self.entry.value or self.focus.active or self._conversation.to_delete):
            self._guide.pass_over(self.session.game)
            for pane in self.focus.panes:
                pane.dismiss()
        self._conversation.to_delete = self._conversation.refusal = ""
        self._has_pointed = False
        self.offer("")

    def recall(self, step: int) -> None:
        self.entry.set_line(self._history.recall(step, self.entry.value))

    def page(self, direction: int) -> None:
        self.focus.paged.page(direction)

    def cycle(self, step: int) -> None:
        self._go_to(self.focus.next_pane(step))

    def toggle(self, name: str) -> None:
        pane = self.focus.active
        is_covering = pane and pane.name == name and pane.place in ("side", "page")
        self._attempt(partial(self._show, ShowPane(ENTRY_LINE if is_covering else name)))

    def _go_to(self, pane: Pane | None, request: PaneRequest | None = None) -> None:
        self.focus.active = pane
        if pane and pane.is_searched and self.entry.is_refused:
            self.entry.set_line("")
        self.update_panes(preview=False)
        if pane:
            pane.open(request)

    def leave(self) -> None:
        self._go_to(None)

    def offer(self, text: str, *, stay: bool = False) -> None:
        # Just past the limit is enough to have it refused.
        self.entry.set_line(text.expandtabs(1)[: limits.LINE_LENGTH + 1])
        if not stay:
            self.leave()

    def play(self, line: str, *, stay: bool = False) -> bool:
        if not stay:
            self.leave()
        return self._attempt(partial(self._conversation.answer, line))

    def paste(self, text: str) -> None:
        before, after = self.entry.split()
        lines = re.split(r"\r\n|\r|\n", before + text + after)
        if sum(bool(line.strip()) for line in lines) > 1:
            self.leave()
            self._attempt(partial(self._conversation.answer_pasted, lines, self.offer), from_entry=True)
        else:
            self.offer("".join(lines))

    def _attempt(self, job: Callable[[], Sequence[Telling]], *, from_entry: bool = False) -> bool:
        session = self.session
        is_done = self._conversation.attempt(job)
        self._refused_over = self.entry.value
        if from_entry and is_done:
            self.entry.set_line("")
        elif from_entry:
            self.entry.mark_refused()
        if self.session is not session:
            self._begin()
        return is_done

    def _carry_out(self, request: AppRequest) -> Sequence[Telling] | None:
        match request:
            case ShowPane() | ShowHex() | Find():
                return self._show(request)
            case ChangeTheme(name):
                return [self.theme.change(name)]
            case Copy(roll):
                self.copied = "\n".join(self._conversation.words_to_copy(roll or 0))
                return [
                    Said(
                        f"Copied {counted(len(self.copied.splitlines()), 'line')}, if this terminal allows it.", "hint"
                    )
                ]
            case Quit():
                self.has_quit = True
                return ()
        return None

    def _show(self, request: PaneRequest) -> Sequence[Telling]:
        words = request.name if isinstance(request, ShowPane) else ""
        unit = self.session.game.units.get(words)
        if unit and words not in (ENTRY_LINE, *(pane.name for pane in self.focus.panes)):
            return self._conversation.answer(f"look {quoted(unit.name)}")
        self._go_to(self.focus.pane_for(request), request)
        return ()
