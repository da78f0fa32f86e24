"""Small dialogs: one for yes or no, one for a name."""

from collections.abc import Callable
from typing import Any

from textual.app import App, ComposeResult
from textual.containers import Container
from textual.screen import ModalScreen
from textual.widgets import Footer, Input, Static

from fizzle.core.errors import Refusal
from fizzle.saves.errors import SaveError
from fizzle.tui.keys import key

_QUIT = key("ctrl+q,ctrl+c", "app.quit", "quit", "quit", show=False)


class Confirm(ModalScreen[bool]):
    BINDINGS = [key("y", "dismiss(True)", "yes", ""), key("n,escape", "dismiss(False)", "no", ""), _QUIT]

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question

    def compose(self) -> ComposeResult:
        yield Static(self._question, markup=False, classes="dialog")
        yield Footer(compact=True)


def confirm_deletion(app: App[Any], name: str, delete: Callable[[], object]) -> None:
    def answered(yes: bool | None) -> None:
        if yes:
            delete()

    app.push_screen(
        Confirm(f"Delete {name} and its backup? This cannot be undone.\n\ny deletes it, n keeps it."), answered
    )


class AskName(ModalScreen[bool]):
    """Stays open, with the reason, until `use` accepts the name."""

    BINDINGS = [key("escape", "dismiss(False)", "cancel", ""), _QUIT]

    def __init__(self, question: str, suggestion: str, use: Callable[[str], None]) -> None:
        super().__init__()
        self._question, self._suggestion, self._use = question, suggestion, use

    def compose(self) -> ComposeResult:
        with Container(classes="dialog"):
            yield Static(self._question, markup=False)
            yield Input(self._suggestion)
            yield Static(markup=False, id="problem")
        yield Footer(compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self._use(event.value)
        except (Refusal, SaveError) as error:
            self.query_one("#problem", Static).update(str(error))
        else:
            self.dismiss(True)
