"""The entry line: Textual's Input, worked by the app so that no key can overtake another."""

from collections.abc import Callable

from textual.binding import Binding
from textual.geometry import Size
from textual.reactive import Reactive
from textual.suggester import SuggestionReady
from textual.widgets import Input


class EntryLine(Input):
    # Its text scrolls within a fixed box, so a change of length need not lay out the whole screen.
    virtual_size = Reactive(Size(0, 0), layout=False)

    def __init__(self, complete: Callable[[str], str | None]) -> None:
        self._complete = complete
        super().__init__(select_on_focus=False)
        self.cursor_blink = False
        self.is_refused = False

    def watch_value(self, value: str) -> None:
        if value and (suggestion := self._complete(value)):
            self.post_message(SuggestionReady(value, suggestion))

    def set_line(self, text: str) -> None:
        self.value, self.is_refused = text, False
        self.cursor_position = len(text)

    def mark_refused(self) -> None:
        """Select a refused line, so that new typing replaces it. Backspace or an arrow keeps it for editing."""
        self.is_refused = True
        self.select_all()

    def split(self) -> tuple[str, str]:
        """Return the text before the cursor or the selection, and the text after."""
        return self.value[: min(self.selection)], self.value[max(self.selection) :]

    async def edit(self, key: str, character: str | None) -> None:
        if character:
            self.is_refused = False
            self.replace(character, *self.selection)
        elif key in _EDITING_KEYS:
            if self.is_refused:
                self.set_line(self.value)
            await self.run_action(_EDITING_KEYS[key])


# Textual has no Alt+arrows, and its Alt+Backspace deletes to the right. iTerm2 may report Option as Super.
_WORD_BINDINGS = [
    Binding("alt+left,super+left", "cursor_left_word"),
    Binding("alt+right,super+right", "cursor_right_word"),
    Binding("alt+shift+left", "cursor_left_word(True)"),
    Binding("alt+shift+right", "cursor_right_word(True)"),
    Binding("alt+backspace,ctrl+backspace", "delete_left_word"),
    Binding("alt+delete,ctrl+delete", "delete_right_word"),
]
_EDITING_KEYS = {binding.key: binding.action for binding in Binding.make_bindings([*Input.BINDINGS, *_WORD_BINDINGS])}
