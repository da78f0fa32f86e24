"""The widget that shows a frame. It repaints only the rows that changed."""

from functools import lru_cache
from itertools import groupby

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from fizzle.tui.rows import Row, Span, padded
from fizzle.tui.styles import THEME_NAMES, style_of


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[Row] = []
        self._theme = THEME_NAMES[0]

    def show(self, rows: list[Row], theme: str) -> None:
        old = self._rows if theme == self._theme else []
        self._rows, self._theme = rows, theme
        if changed := [y for y in range(len(rows)) if old[y : y + 1] != rows[y : y + 1]]:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        return _strip(tuple(self._rows[y]) if y < len(self._rows) else (), self.size.width, self._theme)


@lru_cache(maxsize=256)
def _strip(row: tuple[Span, ...], width: int, theme: str) -> Strip:
    """Cached, because a row that scrolls is drawn again one line higher."""
    runs = groupby(padded(list(row), width), key=lambda span: span.style)
    return Strip([Segment("".join(span.text for span in run), style_of(theme, style)) for style, run in runs], width)
