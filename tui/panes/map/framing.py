"""Choosing how close to show the map, and which part."""

from collections.abc import Sequence

from fizzle.core.model.geometry.board import Board
from fizzle.core.model.geometry.hexes import Hex
from fizzle.tui.panes.map.viewport import Viewport, Zoom, scale_for, viewport

ZOOMS: tuple[Zoom, ...] = ("hexes", "board", "overview")
_ROOM = 2


class Framing:
    def __init__(self) -> None:
        self.view: Viewport | None = None
        self.asked: Zoom | None = None
        """The zoom that the referee has asked for, if any."""
        self.holds_still = False
        """Whether the view moves only when it must, so that it does not slide from under the mouse."""
        self._shown = ZOOMS[0]

    def next_zoom(self) -> None:
        self.asked = self._shown = ZOOMS[(ZOOMS.index(self._shown) + 1) % len(ZOOMS)]

    def fit(self, board: Board, size: tuple[int, int], wanted: Sequence[Hex], *, prefers_close: bool) -> None:
        """Set `view` to show the wanted hexes, at the zoom that was asked for or else the closest that holds them.

        The close-up is chosen unasked only with `prefers_close`, or if it shows the whole map.
        """
        room = _ROOM
        if self.holds_still:
            room = 0
        views = {
            zoom: viewport(board, scale_for(zoom, board, size[0]), size, wanted, self.view, room) for zoom in ZOOMS
        }
        if self.asked:
            self._shown = self.asked
        elif views["hexes"].is_whole or (prefers_close and views["hexes"].shows(wanted)):
            self._shown = "hexes"
        elif views["board"].shows(wanted):
            self._shown = "board"
        else:
            self._shown = "overview"
        self.view = views[self._shown]
