"""The widget that shows a frame. It repaints only the rows that changed."""

from functools import lru_cache
from itertools import groupby

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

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
