"""The Textual app."""

import gc
from collections.abc import Sequence

from textual.app import App
from textual.theme import Theme

from fizzle.core.model.events import Said
from fizzle.tui.desk import Desk
from fizzle.tui.keys import key
from fizzle.tui.screens.table import TableScreen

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
