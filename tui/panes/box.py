"""A container that is cheap to resize."""

from textual.geometry import Size
from textual.reactive import Reactive
from textual.widget import Widget


class Box(Widget):
    # Textual answers each change of virtual size with a second layout and a second frame, which only a
    # widget that scrolls needs.
    virtual_size = Reactive(Size(0, 0), layout=False, repaint=False)

    def set_height(self, height: int) -> None:
        current = self.styles.inline.height
        if current is None or current.value != height:
            self.styles.height = max(height, 0)

    def set_shown(self, shown: bool) -> None:
        if self.display != shown:
            self.display = shown


class Group(Box):
    """Its children cover it, so there is nothing of it to draw."""

    BLANK = True
