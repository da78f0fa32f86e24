"""The base of the panes: a widget that draws only the rows in view, and repaints only those that changed."""

from functools import lru_cache
from typing import TYPE_CHECKING, cast

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip

from fizzle.core.model.game import Game
from fizzle.tui.ink import PLAIN, Row
from fizzle.tui.keys import run_binding_now
from fizzle.tui.panes.box import Box

if TYPE_CHECKING:
    from fizzle.tui.screens.table import TableScreen


class Pane(Box):
    ALLOW_SELECT = False

    def __init__(self, id: str, title: str = "") -> None:
        super().__init__(id=id)
        self.border_title = title
        self._rows: list[Row] = []
        self._caption = ""
        self._drawn_at = Size(0, 0)
        self._coming_height = 0
        self._base = PLAIN

    @property
    def table(self) -> "TableScreen":
        return cast("TableScreen", self.screen)

    @property
    def game(self) -> Game:
        return self.table.session.game

    @property
    def is_active(self) -> bool:
        """Like `has_focus`, but true from the moment that focus is given."""
        return self.screen.focused is self

    def draw(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def set_height(self, height: int) -> None:
        super().set_height(height)
        # Drawing for the height that it is about to have saves drawing twice.
        self._coming_height = max(height - self.styles.gutter.height, 0)

    def on_mount(self) -> None:
        self._base = self.rich_style

    def redraw(self) -> None:
        width, height = self._drawn_at = self._coming_size
        old, new = self._rows, self.draw(width, height)[:height] if self.display and width and height else []
        self._rows = new
        if changed := [y for y in range(height) if old[y : y + 1] != new[y : y + 1]]:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def redraw_if_resized(self) -> None:
        if self._drawn_at != self._coming_size:
            self.redraw()

    @property
    def _coming_size(self) -> Size:
        return Size(self.size.width, self._coming_height or self.size.height)

    def set_caption(self, text: str) -> None:
        """Words on the bottom border."""
        if text != self._caption:
            self._caption = text
            self.border_subtitle = Content(text)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Waiting for the Resize message would show one frame drawn for the old size.
        self.redraw_if_resized()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else []
        return _strip(tuple(row), self._drawn_at.width, self._base)

    async def on_key(self, event: events.Key) -> None:
        if not await run_binding_now(self, event) and event.is_printable and event.character:
            # Dice typed into the wrong pane are not lost.
            event.stop()
            self.table.offer(self.table.entry.value + event.character)

    def on_paste(self, event: events.Paste) -> None:
        self.table.paste(event.text)


@lru_cache(maxsize=256)
def _strip(row: tuple[Segment, ...], width: int, base: Style) -> Strip:
    """Cached, because a row that scrolls is drawn again one line higher."""
    return Strip(Segment.adjust_line_length(list(Segment.apply_style(row, base)), width, base), width)


def scrolled_to(top: int, row: int, height: int, total: int, margin: int = 1) -> int:
    """The first row to show, moved as little as will keep `row` in view."""
    margin = min(margin, (height - 1) // 2)
    top = min(max(top, row + margin - height + 1), row - margin)
    return max(0, min(top, total - height))
