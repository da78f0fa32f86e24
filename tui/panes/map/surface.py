"""What the brush and the hand need of the Map pane."""

from typing import Protocol

from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import Board
from fizzle.core.model.geometry.hexes import Hex
from fizzle.tui.panes.base.pane import Actions


class Surface(Protocol):
    actions: Actions
    message: str

    @property
    def game(self) -> Game: ...

    @property
    def board(self) -> Board: ...

    @property
    def cursor(self) -> Hex: ...

    def move_to(self, hex_: Hex) -> None: ...
