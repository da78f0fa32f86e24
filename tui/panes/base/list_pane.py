"""A pane that shows a list, and the scrolling that keeps a cursor in view."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from fizzle.tui.panes.base.keys import Key
from fizzle.tui.panes.base.pane import Actions, Pane
from fizzle.tui.panes.base.view import View


def scrolled_to(top: int, row: int, height: int, total: int, margin: int = 1) -> int:
    """Return the first row to show of a list of `total`, moved from `top` as little as will keep `row` in view.

    Where there is room, `margin` rows on each side of it are in view too.
    """
    margin = min(margin, (height - 1) // 2)
    top = min(max(top, row + margin - height + 1), row - margin)
    return max(0, min(top, total - height))


class ListPane(Pane):
    """A pane of items, with a cursor that the arrows, the wheel and clicks move.

    A subclass gives `items`, calls `scroll_to_cursor` from `fit`, and draws the rows `in_view`.
    """

    keys: ClassVar[Sequence[Key]] = (
        Key("up", "row above", "", lambda pane: pane.scroll(-1), in_footer=False, while_typing=True),
        Key("down", "row below", "", lambda pane: pane.scroll(1), in_footer=False, while_typing=True),
    )

    def __init__(self, actions: Actions, view: View) -> None:
        super().__init__(actions, view)
        self.picked: str | None = None
        """The item that the referee has moved the cursor to."""
        self.in_view = range(0)
        """The rows of the list that are on the screen."""
        self._items_in_view: Sequence[int] = ()

    def items(self) -> Sequence[str]:
        """Return a name for each item, by which the cursor stays on it when the list changes."""
        raise NotImplementedError

    def usual_item(self) -> int:
        return 0

    @property
    def cursor(self) -> int:
        if self.picked is not None:
            items = self.items()
            if self.picked in items:
                return items.index(self.picked)
        return self.usual_item()

    def scroll(self, rows: int) -> None:
        items = self.items()
        if items:
            self.picked = items[max(0, min(self.cursor + rows, len(items) - 1))]

    def click(self, x: int, y: int) -> None:
        if y < len(self._items_in_view):
            self.scroll(self._items_in_view[y] - self.cursor)

    def scroll_to_cursor(self, height: int, item_of_row: Sequence[int], margin: int = 2) -> None:
        """Move `in_view` so that it shows the cursor. `item_of_row` gives the item that each row belongs to."""
        cursor, row = self.cursor, 0
        if cursor in item_of_row:
            row = item_of_row.index(cursor)
        top = scrolled_to(self.in_view.start, row, height, len(item_of_row), margin)
        self._items_in_view = item_of_row[top : top + height]
        self.in_view = range(top, top + len(self._items_in_view))

    def selection(self) -> Callable[[int], str]:
        """Return a function that gives the style of an item, by its index: "selected" or "".

        Only the item under the cursor is selected, and only while the pane has the focus. Otherwise none is.
        """
        if not self.is_active:
            return lambda item: ""
        cursor = self.cursor  # Found once, because that lists every item.
        return lambda item: "selected" if item == cursor else ""
