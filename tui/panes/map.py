"""The Map pane: it follows the action, and its cursor inspects hexes and moves units."""

from rich.style import Style

from fizzle.core.model.board import Board, Hex, column_and_row, hex_at
from fizzle.core.model.pieces import Unit
from fizzle.core.views.summary import describe_hex
from fizzle.core.wording import listed, typed
from fizzle.tui import ink
from fizzle.tui.ink import Row
from fizzle.tui.keys import key
from fizzle.tui.panes.map_drawing import Viewport, draw_hexes, draw_legend
from fizzle.tui.panes.map_symbols import CURSOR, Scene, centre_of_action
from fizzle.tui.panes.pane import Pane, scrolled_to

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_LEAP = 5


class MapPane(Pane, can_focus=True):
    BINDINGS = [
        *(key(name, f"step({x}, {y})", "cursor", "look 0712", show=False) for name, (x, y) in _ARROWS.items()),
        *(
            key(f"shift+{name}", f"step({x * _LEAP}, {y * _LEAP})", "cursor by five", "show 0712", show=False)
            for name, (x, y) in _ARROWS.items()
        ),
        key("space,enter", "lift_or_drop", "lift/drop", "move 0712 0713"),
        key("o", "one_of_stack", "one of stack", "move gev1 0713"),
        key("c", "confirm", "confirm", "confirm 0712"),
        key("n", "next_unconfirmed", "next ?", "find ?"),
        key("escape", "back", "back", "show dice"),
    ]

    def __init__(self) -> None:
        super().__init__("map", "Map")
        self.cursor: Hex = ""
        self._corner = (1, 1)
        self._followed: Hex | None = None
        self._carried: list[str] = []
        self._message: tuple[str, Style] | None = None

    def draw(self, width: int, height: int) -> list[Row]:
        game, board = self.game, self.game.board
        if board is None:
            return []
        legend_height, status_height = (4, 3) if height > 26 else (2, 2)
        view = self._viewport(board, width, height - legend_height - status_height)
        scene = Scene(game, board)
        cells = {hex_: scene.cell(hex_) for hex_ in view.hexes()}
        legend = draw_legend(scene.legend(cells.values()), width)
        if self.is_active and self.cursor in cells:
            cells[self.cursor] = cells[self.cursor]._replace(edges=CURSOR)
        hexes = draw_hexes(view, cells, self.cursor if self.is_active else None)
        status = ink.at_most(self._status(width), status_height, width)
        legend = ink.at_most(legend, height - len(hexes) - (status_height if self.is_active else 1), width)
        self.set_caption(f"{board.name} map, {board.columns} by {board.rows}")
        return hexes + legend + [[]] * (height - len(hexes) - len(legend) - len(status)) + status

    def follow_action(self) -> None:
        """Also while the map is hidden, so that it opens on the action."""
        game = self.game
        if game.board is None:
            return
        action = centre_of_action(game)
        if not self.is_active:
            self._carried, self._message = [], None
            if action and action != self._followed:
                self.cursor = action
        self._followed = action
        if not self.cursor or self.cursor not in game.board:
            self.cursor = next((hex_ for hex_, _ in game.placed()), "0101")

    def _viewport(self, board: Board, width: int, height: int) -> Viewport:
        view = Viewport(board, width, height, self._corner)
        column, row = column_and_row(self.cursor)
        # The cursor may roam to near an edge; the action is kept near the middle.
        margin = 2 if self.is_active else 6
        view.corner = self._corner = (
            scrolled_to(self._corner[0] - 1, column - 1, view.column_count, board.columns, margin) + 1,
            scrolled_to(self._corner[1] - 1, row - 1, view.row_count, board.rows, margin) + 1,
        )
        return view

    def _status(self, width: int) -> list[Row]:
        if not self.is_active:
            return ink.wrapped("F5 gives a cursor to inspect hexes and move units.", width, ink.QUIET)
        if self._message:
            return ink.wrapped(self._message[0], width, self._message[1])
        ground, *units = describe_hex(self.game, self.cursor)
        if self._carried:
            lines = [f"Carrying {listed(self._carried)}. Space drops.", ground]
        else:
            stack = self.game.units_in(self.cursor)
            names = listed(unit.name + "?" * self.game.is_unconfirmed(unit) for unit in stack)
            lines = [names, ground] if units[1:] else [*units, ground]
        return [
            row
            for index, line in enumerate(lines)
            for row in ink.wrapped(line, width, ink.PLAIN if index else ink.STRONG)
        ]

    def _tell(self, message: str | None = None, style: Style = ink.NOTABLE) -> None:
        self._message = (message, style) if message else None
        self.redraw()

    def play(self, line: str) -> None:
        """The cursor stays on the map, because units are moved many at a time."""
        self._carried = []
        refusal = self.table.play_quietly(line)
        self._tell(refusal or f"✓ {line}", ink.GRAVE if refusal else ink.GOOD)

    def _stack(self) -> list[Unit]:
        stack = self.game.units_in(self.cursor)
        if not stack:
            self._tell(f"No unit stands in {self.cursor}.")
        return stack

    def action_step(self, across: int, down: int) -> None:
        if board := self.game.board:
            column, row = column_and_row(self.cursor)
            column = max(1, min(column + across, board.columns))
            self.cursor = hex_at(column, max(1, min(row + down, board.rows_in(column))))
            self._tell()

    def action_lift_or_drop(self) -> None:
        if self._carried:
            self.play("move " + " ".join(f"{typed(name)} {self.cursor}" for name in self._carried))
        elif stack := self._stack():
            self._carried = [unit.name for unit in stack]
            self._tell()

    def action_one_of_stack(self) -> None:
        if names := [unit.name for unit in self._stack()]:
            holding_one = len(self._carried) == 1 and self._carried[0] in names
            self._carried = [names[(names.index(self._carried[0]) + 1) % len(names) if holding_one else 0]]
            self._tell()

    def action_confirm(self) -> None:
        self.play(f"confirm {self.cursor}")

    def action_next_unconfirmed(self) -> None:
        game = self.game
        hexes = sorted({hex_ for hex_, unit in game.placed() if game.is_unconfirmed(unit)})
        self.cursor = next((hex_ for hex_ in hexes if hex_ > self.cursor), hexes[0] if hexes else self.cursor)
        self._carried = []
        self._tell(None if hexes else "Every unit has been moved or confirmed this turn.")

    def action_back(self) -> None:
        if self._carried:
            self._carried = []
            self._tell()
        else:
            self.table.action_back()
