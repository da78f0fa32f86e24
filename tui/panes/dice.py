"""The Dice pane: what to roll, how the line being typed will be read, and the entry line."""

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from textual import events
from textual.geometry import Size
from textual.reactive import Reactive
from textual.suggester import Suggester
from textual.widgets import Input

from fizzle.core.language.completion import complete
from fizzle.core.model.game import Game
from fizzle.core.rules.pending import pending
from fizzle.core.views.prompt import prompt
from fizzle.tui import ink
from fizzle.tui.ink import Row
from fizzle.tui.keys import key, run_binding_now
from fizzle.tui.panes.pane import Pane

if TYPE_CHECKING:
    from fizzle.tui.screens.table import TableScreen

_MOST_ROWS = 4
_VERDICTS = {
    "good": ("✓", ink.GOOD),
    "unfinished": ("…", ink.QUIET),
    "doubtful": ("✗", ink.QUIET),
    "refused": ("✗ Refused.", ink.GRAVE),
}


class PromptPane(Pane):
    """The prompt, and under it the feedback on the line. The feedback covers the prompt if it must."""

    def __init__(self) -> None:
        super().__init__("prompt")

    def wanted_height(self, width: int) -> int:
        asked, feedback = len(self._prompt(width)), len(self._feedback(width))
        # While anything waits, a row is kept for the feedback, so that typing does not shift the screen.
        least = asked + bool(pending(self.game))
        if self.table.entry.value[:1].isdigit():
            return max(least, min(asked + feedback, _MOST_ROWS))
        return least if self.table.feedback.verdict == "good" else max(least, min(feedback, _MOST_ROWS))

    def _prompt(self, width: int) -> list[Row]:
        return ink.wrapped(prompt(self.game).text, width, ink.STRONG)

    def _feedback(self, width: int) -> list[Row]:
        feedback = self.table.feedback
        sign, style = _VERDICTS[feedback.verdict]
        return ink.wrapped(f"{sign} {feedback.text}", width, style) if feedback.text else []

    def draw(self, width: int, height: int) -> list[Row]:
        feedback = ink.at_most(self._feedback(width), height, width)
        asked = ink.at_most(self._prompt(width), height - len(feedback), width)
        return asked + [[]] * (height - len(asked) - len(feedback)) + feedback


class _Completer(Suggester):
    def __init__(self, game: Callable[[], Game]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._game = game

    async def get_suggestion(self, value: str) -> str | None:
        return complete(self._game(), value)


class EntryLine(Input):
    BINDINGS = [
        key("enter", "submit", "play the line", "", show=False),
        key("tab", "complete", "complete or next pane", "show interceptors"),
        key("escape", "screen.back", "clear", ""),
        key("up", "recall(-1)", "earlier line", "", show=False),
        key("down", "recall(1)", "later line", "", show=False),
        # Input would otherwise keep these three for itself.
        key("pageup", "screen.page(-1)", "page Outcomes up", "show outcomes", show=False),
        key("pagedown", "screen.page(1)", "page Outcomes down", "show outcomes", show=False),
        key("ctrl+c", "app.quit", "quit", "quit", show=False),
    ]

    # Its text scrolls within a fixed box, so a change of length need not lay out the whole screen.
    virtual_size = Reactive(Size(0, 0), layout=False)

    def __init__(self) -> None:
        super().__init__(id="entry", select_on_focus=False, suggester=_Completer(lambda: self.table.session.game))
        self.cursor_blink = False
        self.history: list[str] = []
        self._recalled: int | None = None
        self._set_aside = ""

    @property
    def table(self) -> "TableScreen":
        return cast("TableScreen", self.screen)

    def set_line(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    def remember(self, line: str) -> None:
        self._recalled = None
        if line not in self.history[-1:]:
            self.history.append(line)

    async def on_key(self, event: events.Key) -> None:
        if not event.is_printable:
            await run_binding_now(self, event)

    def on_paste(self, event: events.Paste) -> None:
        event.prevent_default()
        event.stop()
        self.table.paste(event.text)

    async def action_submit(self) -> None:
        self.table.submit()

    def action_complete(self) -> None:
        if completed := complete(self.table.session.game, self.value):
            self.set_line(f"{completed} ")
        else:
            self.screen.focus_next()

    def action_recall(self, step: int) -> None:
        if self._recalled is None:
            self._recalled, self._set_aside = len(self.history), self.value
        self._recalled = max(0, self._recalled + step)
        if self._recalled >= len(self.history):
            self._recalled = None
        self.set_line(self._set_aside if self._recalled is None else self.history[self._recalled])
