"""The Textual app. It hands every key to the controller, in order, and shows the frame that results."""

import asyncio
import gc
import signal
import sys
import unicodedata
from collections.abc import Sequence
from functools import partial

from textual import events
from textual.app import App, ComposeResult

from fizzle.core.model.events.common import Said
from fizzle.tui import clipboard
from fizzle.tui.control.controller import Controller
from fizzle.tui.drawing.styles import textual_theme
from fizzle.tui.games.workspace import Workspace
from fizzle.tui.screen.frame import Frame, draw_frame, entry_box
from fizzle.tui.screen.widgets import Canvas, EntryLine
from fizzle.tui.terminal.driver import TerminalDriver

_WHEEL_ROWS = 2
_SECONDS_BETWEEN_LOOKS = 0.03


class FizzleApp(App[None], inherit_bindings=False):
    TITLE = "Fizzle"
    CSS_PATH = "fizzle.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, workspace: Workspace, welcome: Sequence[Said] = ()) -> None:
        super().__init__(driver_class=TerminalDriver)
        self._canvas = Canvas()
        self._paint_is_due = False
        self._is_watching = False
        self.frame = Frame([], {})
        self.entry: EntryLine = EntryLine(lambda line: self.controller.complete(line))
        self.controller: Controller = Controller(workspace, self.entry, welcome)
        self.last_words: list[Said] | None = None
        """What to print once the screen is gone. It is None until the referee leaves."""
        self._room = 0, 0
        self._start_in_theme()

    def _start_in_theme(self) -> None:
        """Set the first theme without Textual's watcher, which would parse the styles a second time."""
        theme = textual_theme(self.controller.dispatcher.theme.name)
        self.register_theme(theme)
        self.set_reactive(App.theme, theme.name)
        self.stylesheet.set_variables(self.get_css_variables())

    def _apply_theme(self) -> None:
        theme = textual_theme(self.controller.dispatcher.theme.name)
        if self.theme != theme.name:
            self.register_theme(theme)
            self.theme = theme.name

    def compose(self) -> ComposeResult:
        yield from (self._canvas, self.entry)

    def on_load(self) -> None:
        if sys.platform == "win32" or self.is_headless:
            return
        # Left to itself, a signal would end the program with the terminal still in the app's modes.
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, partial(self._leave, 128 + number))

    def _leave(self, status: int) -> None:
        """Save everything first, because a terminal that is closing may not leave time for more."""
        if self.last_words is None:
            self.last_words = self.controller.wind_up()
            self.exit(return_code=status)

    def on_ready(self) -> None:
        # What start-up made lives until the end, so later collections need not look at it.
        gc.freeze()
        gc.enable()

    def on_mount(self) -> None:
        self._fit(*self.size)

    def on_resize(self, event: events.Resize) -> None:
        self._fit(*event.size)

    async def on_event(self, event: events.Event) -> None:
        # Textual would queue a key at the focused widget, where a later one can overtake it or miss a change of focus.
        if isinstance(event, events.Key) and not self.controller.dispatcher.has_quit:
            await self._press(event)
        elif isinstance(event, events.Paste):
            self.controller.paste(event.text)
        elif isinstance(event, events.MouseDown):
            self.controller.click(*self.frame.pane_at(event.screen_x, event.screen_y))
        elif isinstance(event, events.MouseMove | events.MouseUp):
            self._drag(event)
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            self._turn_wheel(event)
        else:
            await super().on_event(event)
            return
        self._follow_up()

    def _follow_up(self) -> None:
        if self.controller.dispatcher.copied:
            self.copy_to_clipboard(self.controller.dispatcher.copied)
            self.controller.dispatcher.copied = ""
        if self.controller.dispatcher.has_quit:
            self._leave(0)
        elif not self._paint_is_due:
            # After the keys that have come already, so that a burst of them is drawn once.
            self._paint_is_due = self.call_later(self.paint)

    async def _press(self, event: events.Key) -> None:
        key, character = event.key, event.character
        if character and unicodedata.category(character) == "Zs":  # Any space, such as a wide or a no-break one.
            key, character = "space", " "
        elif not event.is_printable:
            character = None
        if not self.controller.press(key, character):
            await self.entry.edit(key, character)

    def copy_to_clipboard(self, text: str) -> None:
        """Copy through the terminal, which works over SSH, and through the system, since many terminals will not."""
        if text:  # Cutting with nothing selected would empty the clipboard.
            super().copy_to_clipboard(text)
            clipboard.copy(text)

    def _drag(self, event: events.MouseMove | events.MouseUp) -> None:
        """Tell the focused pane where the mouse is being dragged, even outside its box, or that it was released."""
        pane = self.controller.focus.active
        if pane is None or pane not in self.frame.boxes:
            return
        if isinstance(event, events.MouseUp):
            pane.release()
        else:
            box = self.frame.boxes[pane]
            pane.drag(event.screen_x - box.x - 1, event.screen_y - box.y - 1)

    def _turn_wheel(self, event: events.MouseEvent) -> None:
        pane, _, _ = self.frame.pane_at(event.screen_x, event.screen_y)
        if pane and isinstance(event, events.MouseScrollUp):
            pane.scroll(-_WHEEL_ROWS)
        elif pane:
            pane.scroll(_WHEEL_ROWS)

    def _fit(self, width: int, height: int) -> None:
        if self._room == (width, height):  # Start-up gives the size three times.
            return
        self._room = width, height
        box = entry_box(width, height)
        self.entry.styles.offset, self.entry.styles.width = (box.x, box.y), box.width
        self.paint()

    def paint(self) -> None:
        self._paint_is_due = False
        self._apply_theme()
        self.controller.update_panes()
        self.frame = draw_frame(self.controller, *self._room)
        self._canvas.show(self.frame.rows, self.controller.dispatcher.theme.name)
        if self.frame.is_unfinished and not self._is_watching:
            self._is_watching = True
            self.set_timer(_SECONDS_BETWEEN_LOOKS, self._look_again)
        self.entry.placeholder = self.controller.dice.placeholder()

    def _look_again(self) -> None:
        """Play any line whose background search has ended, and redraw the screen."""
        self._is_watching = False
        self.controller.carry_on()
        self._follow_up()
