"""The Textual app."""

import gc
import os
from collections.abc import Sequence

from textual.app import App
from textual.theme import Theme

from fizzle.core.model.events import Said
from fizzle.tui.desk import Desk
from fizzle.tui.keys import key
from fizzle.tui.screens.table import TableScreen

_HUNG_UP = 129
_THEME = Theme(
    "fizzle",
    primary="#7fb8ff",
    accent="#f0c674",
    error="#ff8f80",
    foreground="#e3e6ee",
    background="#14171f",
    surface="#1c202b",
    panel="#262b3a",
)


class FizzleApp(App[None], inherit_bindings=False):
    TITLE = "Fizzle"
    CSS_PATH = "fizzle.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [key("ctrl+q,ctrl+c", "quit", "quit", "quit")]

    def __init__(self, desk: Desk, welcome: Sequence[Said] = ()) -> None:
        super().__init__()
        self.register_theme(_THEME)
        self.theme = _THEME.name
        self.table = TableScreen(desk, welcome)

    def get_default_screen(self) -> TableScreen:
        return self.table

    def on_ready(self) -> None:
        # What start-up made lives until the end, so later collections need not look at it.
        gc.freeze()
        gc.enable()
        if not self.is_headless:
            self.set_interval(1, _leave_if_terminal_is_gone)


def _leave_if_terminal_is_gone() -> None:
    """Without a hang-up signal the app would live on unseen and keep the game locked."""
    if not os.isatty(0):
        # Every line is saved already, and an orderly exit would wait to write to the terminal.
        os._exit(_HUNG_UP)
