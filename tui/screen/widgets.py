"""The app's widgets: a canvas that repaints only changed rows, and an entry line that is handed its keys in order."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby

from rich.segment import Segment
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.strip import Strip
from textual.suggester import SuggestionReady
from textual.widget import Widget
from textual.widgets import Input

from fizzle.tui.drawing.rows import Row, Span, padded
from fizzle.tui.drawing.styles import THEME_NAMES, style_of


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[Row] = []
        self._theme = THEME_NAMES[0]

    def show(self, rows: list[Row], theme: str) -> None:
        old = self._rows
        if theme != self._theme:
            old = []
        self._rows, self._theme = rows, theme
        changed = [y for y in range(len(rows)) if old[y : y + 1] != rows[y : y + 1]]
        if changed:
            width = self.size.width
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual would copy each strip to add borders and padding. There are none, and a copy loses the strip's caches.
        width, background = self.size.width, self.background_colors[1]
        strips = [
            _strip(tuple(self._rows[y]) if y < len(self._rows) else (), width, self._theme) for y in crop.line_range
        ]
        for line_filter in self.get_line_filters():
            strips = [strip.apply_filter(line_filter, background) for strip in strips]
        return [strip.crop(*crop.column_span) for strip in strips]


@lru_cache(maxsize=64)  # A screenful. A strip that has been drawn holds several kilobytes.
def _strip(row: tuple[Span, ...], width: int, theme: str) -> Strip:
    runs = groupby(padded(list(row), width), key=lambda span: span.style)
    return Strip([Segment("".join(span.text for span in run), style_of(theme, style)) for style, run in runs], width)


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
