"""The referee's screen: it plays lines, and keeps the panes in step with the game."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import ActiveBinding
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer, Static

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.language.command import AppRequest
from fizzle.core.model.events import Said, Telling
from fizzle.core.views.prompt import prompt
from fizzle.core.wording import counted
from fizzle.saves.errors import SaveError
from fizzle.saves.session import Session
from fizzle.tui.desk import Desk
from fizzle.tui.feedback import Feedback, read_ahead
from fizzle.tui.keys import key
from fizzle.tui.panes.banner import Banner, Coach
from fizzle.tui.panes.box import Box, Group
from fizzle.tui.panes.dice import EntryLine, PromptPane
from fizzle.tui.panes.interceptors import InterceptorsPane
from fizzle.tui.panes.map import MapPane
from fizzle.tui.panes.missiles import MissilesPane
from fizzle.tui.panes.outcomes import OutcomesPane
from fizzle.tui.screens.layout import arrange
from fizzle.tui.screens.requests import carry_out

_HISTORY = 200


class TableScreen(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = "#entry"
    BINDINGS = [
        key("tab", "app.focus_next", "next pane", "show interceptors", show=False),
        key("shift+tab", "app.focus_previous", "previous pane", "show outcomes", show=False),
        key("escape", "back", "back", "show dice"),
        key("ctrl+z", "press('undo')", "undo", "undo"),
        key("ctrl+y", "press('redo')", "redo", "redo", show=False),
        key("pageup", "page(-1)", "page Outcomes up", "show outcomes", show=False),
        key("pagedown", "page(1)", "page Outcomes down", "show outcomes", show=False),
        key("f1", "press('help')", "help", "help"),
        key("f2", "press('show missiles')", "Missiles", "show missiles", show=False),
        key("f3", "press('show interceptors')", "Interceptors", "show interceptors", show=False),
        key("f4", "press('show outcomes')", "Outcomes", "show outcomes", show=False),
        key("f5", "map", "map", "show map"),
        key("f6", "press('craters')", "craters", "craters", show=False),
        key("ctrl+o", "press('games')", "games", "games"),
    ]

    def __init__(self, desk: Desk, welcome: Sequence[Said]) -> None:
        super().__init__()
        self.desk = desk
        self._welcome = welcome
        self.feedback = Feedback()
        self.banner, self.coach = Banner("banner"), Coach("coach")
        self.missiles, self.interceptors = MissilesPane(), InterceptorsPane()
        self.outcomes, self.map = OutcomesPane(), MapPane()
        self.prompt, self.entry = PromptPane(), EntryLine()
        self.top = Group(self.missiles, self.interceptors, id="top")
        self.panes = Group(self.top, self.outcomes, id="panes")
        self.body = Group(self.panes, self.map, id="body")
        self.dice = Box(self.prompt, Group(Static("›", id="caret"), self.entry, id="line"), id="dice")
        self.dice.border_title = "Dice"

    @property
    def session(self) -> Session:
        return self.desk.session

    @property
    def typed_search(self) -> str:
        command, _, words = self.entry.value.partition(" ")
        return words.strip() if command.casefold() == "find" else ""

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """At 80 columns the footer has room for a pane's keys or for the general ones, but not for both."""
        unshown = () if self.focused is self.entry else ("ctrl+z", "f5", "ctrl+o", "ctrl+q", "ctrl+c")
        return {
            key: active._replace(binding=replace(active.binding, show=False)) if key in unshown else active
            for key, active in super().active_bindings.items()
        }

    def compose(self) -> ComposeResult:
        yield from (self.banner, self.coach, self.body, self.dice, Footer(compact=True, show_command_palette=False))

    def on_mount(self) -> None:
        self.set_focus(self.entry)
        self.begin(self._welcome)

    def on_resize(self) -> None:
        self.update()

    def on_descendant_focus(self) -> None:
        self.update()

    def on_input_changed(self) -> None:
        if self.entry.value != self.feedback.line:
            self.feedback = read_ahead(self.session.record, self.entry.value)
            arrange(self)
            for pane in (self.prompt, self.missiles, self.interceptors):
                pane.redraw()
            for resized in (self.outcomes, self.map):
                resized.redraw_if_resized()

    def begin(self, words: Sequence[Telling]) -> None:
        """Show a game that has just been opened."""
        self.entry.history = [entry.text for entry in self.session.record.entries[-_HISTORY:]]
        self.interceptors.search = ""
        self.feedback = read_ahead(self.session.record, self.entry.value)
        self.outcomes.show_answer(0, words)
        self.update()

    def update(self) -> None:
        self.entry.placeholder = " e.g. " + "   ·   ".join(prompt(self.session.game).examples)
        if self.focused is self.map and self.session.game.board is None:
            self.set_focus(self.entry)
        self.map.follow_action()
        arrange(self)
        for pane in (self.banner, self.coach, self.missiles, self.interceptors, self.outcomes, self.map, self.prompt):
            pane.redraw()

    def go_to(self, pane: Widget) -> None:
        pane.display = True
        self.panes.display = self.dice.display = True
        self.set_focus(pane)
        self.update()

    def submit(self) -> None:
        line = self.entry.value
        if not line.strip():
            self.offer(self.desk.tour.next_line(self.session.game) if self.desk.tour else "")
            return
        self.entry.remember(line)
        self.interceptors.search = ""
        self.attempt(lambda: self._play(line), clears=True)

    def act(self, line: str) -> None:
        """Play a line for a key, and give the focus back to the entry line."""
        self.set_focus(self.entry)
        self.attempt(lambda: self._play(line))

    def play_quietly(self, line: str) -> str | None:
        """Play a line for a pane that keeps the focus. Returns its refusal, if any."""
        return None if self.attempt(lambda: self._play(line)) else f"✗ {self.feedback.text}"

    def offer(self, text: str) -> None:
        """Put the start of a line in the entry, for the referee to finish."""
        self.entry.set_line(text)
        self.go_to(self.entry)

    def paste(self, text: str) -> None:
        self.go_to(self.entry)
        before, after = (self.entry.value[: min(self.entry.selection)], self.entry.value[max(self.entry.selection) :])
        lines = re.split(r"\r\n|\r|\n", before + text + after)
        if sum(bool(line.strip()) for line in lines) > 1:
            self.attempt(lambda: self._play_pasted(lines), clears=True)
        else:
            # Just past the limit is enough to have it refused.
            self.offer("".join(lines).expandtabs(1)[: limits.LINE_LENGTH + 1])

    def attempt(self, job: Callable[[], Sequence[Telling]], *, clears: bool = False) -> bool:
        """Do something that may change the game or be refused, and show how it went."""
        session, entries = self.session, len(self.session.record.entries)
        problem = ""
        words: Sequence[Telling] = ()
        try:
            words = job()
        except (Refusal, SaveError) as error:
            problem = str(error)
        if clears and not problem:
            self.entry.set_line("")
        if self.desk.tour:
            self.desk.tour.keep_up(self.session)
        line = self.entry.value
        self.feedback = Feedback(line, "refused", problem) if problem else read_ahead(self.session.record, line)
        if self.session is not session:
            self.begin(words)
            return True
        if words or len(self.session.record.entries) > entries:
            self.outcomes.show_answer(len(self.session.record.entries) - entries, words)
        self.update()
        return not problem

    def _play(self, line: str) -> Sequence[Telling]:
        """Returns the part of the answer that the record does not keep."""
        if line.strip().casefold() in ("help", "?"):
            return carry_out(self, AppRequest("help"))
        answer = self.session.play(line, in_app=True)
        if answer is None or answer.entry:
            return ()
        return carry_out(self, answer.request) if answer.request else answer.said

    def _play_pasted(self, lines: Sequence[str]) -> Sequence[Telling]:
        limits.enforce(sum(map(len, lines)), limits.SCRIPT_BYTES, "a paste holds", "characters", "Split it.")
        played, refusal = self.desk.play_lines(lines)
        if refusal:
            self.entry.set_line(lines[played].expandtabs(1)[: limits.LINE_LENGTH + 1])
            left = counted(sum(bool(line.strip()) for line in lines[played + 1 :]), "later line")
            raise Refusal(f"Pasted line {played + 1} was refused, and {left} not played. {refusal}")
        return ()

    def action_press(self, line: str) -> None:
        if self.focused is self.map and line in ("undo", "redo"):
            self.map.play(line)
        else:
            self.act(line)

    def action_map(self) -> None:
        self.act("show dice" if self.focused is self.map else "show map")

    def action_page(self, direction: int) -> None:
        self.outcomes.turn_page(direction)

    def action_back(self) -> None:
        if self.focused is self.entry:
            self.entry.set_line("")
        self.interceptors.search = ""
        self.go_to(self.entry)
