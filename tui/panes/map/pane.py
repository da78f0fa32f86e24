"""The Map pane: it follows the action, and its cursor inspects hexes and moves units."""

from operator import methodcaller

from fizzle.core.model.board import Board, Hex, column_and_row, hex_at
from fizzle.core.model.pieces import Unit
from fizzle.core.rules.board.positions import doubt
from fizzle.core.views.summary import describe_hex
from fizzle.core.wording import listed, typed
from fizzle.tui.keys import Key
from fizzle.tui.pane import Actions, Drawing, Pane, View, scrolled_to
from fizzle.tui.panes.map.drawing import Viewport, draw_hexes, draw_legend
from fizzle.tui.panes.map.symbols import CURSOR, Scene, centre_of_action
from fizzle.tui.rows import Row, at_most, blank, wrapped

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_LEAP = 5


class MapPane(Pane):
    name, place, hotkey = "map", "side", "f5"
    keys = (
        *(
            Key(name, "cursor", "", methodcaller("step", x, y), in_footer=False, while_typing=True)
            for name, (x, y) in _ARROWS.items()
        ),
        *(
            Key(
                f"shift+{name}",
                "cursor by five",
                "",
                methodcaller("step", x * _LEAP, y * _LEAP),
                in_footer=False,
                while_typing=True,
            )
            for name, (x, y) in _ARROWS.items()
        ),
        Key("space enter", "lift/drop", "move 0712 0713", lambda pane: pane.lift_or_drop()),
        Key("ctrl+a", "one of stack", "move gev1 0713", lambda pane: pane.one_of_stack()),
        Key("ctrl+t", "terrain", "terrain forest 0712", lambda pane: pane.actions.offer("terrain ", stay=True)),
        Key("ctrl+u", "unit", "unit hvy 0712", lambda pane: pane.actions.offer("unit ", stay=True)),
    )

    def __init__(self, actions: Actions, view: View) -> None:
        super().__init__(actions, view)
        self.cursor: Hex = ""
        self._corner = (1, 1)
        self._followed: Hex | None = None
        self._carried: list[str] = []
        self._message: tuple[str, str] | None = None

    def why_absent(self) -> str | None:
        return (
            None
            if self.game.board
            else "This game has no map, and needs none. To use one, type `map ogre` or `map gev`."
        )

    def answers_to(self, words: str) -> bool:
        return words == self.name or words.isdigit()

    def open(self, words: str) -> None:
        if words.isdigit():
            self.cursor = words

    def pointed_at(self) -> str:
        return self.cursor

    def draw(self, width: int, height: int) -> Drawing:
        game, board = self.game, self.game.board
        if board is None:
            return Drawing([])
        legend_height, status_height = (4, 3) if height > 26 else (2, 2)
        view = self._viewport(board, width, height - legend_height - status_height)
        foreseen = self.view.feedback.foreseen
        scene = Scene(
            foreseen if foreseen and foreseen.board == board and foreseen.rolls == game.rolls else game, board
        )
        cells = {hex_: scene.cell(hex_) for hex_ in view.hexes()}
        legend = draw_legend(scene.legend(cells.values()), width)
        if (self.is_active or self.view.unit_in_question) and self.cursor in cells:
            cells[self.cursor] = cells[self.cursor]._replace(edges=CURSOR)
        hexes = draw_hexes(view, cells, self.cursor if self.is_active else None)
        status = at_most(self._status(width), status_height, width)
        legend = at_most(legend, height - len(hexes) - (status_height if self.is_active else 1), width)
        rows = hexes + legend + blank(height - len(hexes) - len(legend) - len(status)) + status
        return Drawing(rows, f"{board.name} map, {board.columns} by {board.rows}")

    def update(self, view: View) -> None:
        """It follows the action also while the map is hidden, so that it opens on the action."""
        super().update(view)
        game = self.game
        if game.board is None:
            return
        action = view.unit_in_question.hex if view.unit_in_question else centre_of_action(game)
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
            return wrapped("F5, or `show map`, gives a cursor to inspect hexes and move units.", width, "quiet")
        if self.view.typed:
            return wrapped(f"Tab adds {self.cursor} to the line. Move and add more, then Enter.", width, "notable")
        if self._message:
            return wrapped(self._message[0], width, self._message[1])
        ground, *units = describe_hex(self.game, self.cursor)
        if self._carried:
            lines = [f"Carrying {listed(self._carried)}. Space drops.", ground]
        else:
            stack = self.game.units_in(self.cursor)
            names = listed(unit.name + doubt(self.game, unit) for unit in stack)
            lines = [names, ground] if units[1:] else [*units, ground]
        return [row for index, line in enumerate(lines) for row in wrapped(line, width, "" if index else "strong")]

    def _tell(self, message: str | None = None, style: str = "notable") -> None:
        self._message = (message, style) if message else None

    def play(self, line: str) -> None:
        """The cursor stays on the map, because units are moved many at a time."""
        self._carried = []
        self._tell(f"✓ {line}" if self.actions.play(line, stay=True) else None, "good")

    def _stack(self) -> list[Unit]:
        stack = self.game.units_in(self.cursor)
        if not stack:
            self._tell(f"No unit stands in {self.cursor}.")
        return stack

    def step(self, across: int, down: int) -> None:
        if board := self.game.board:
            column, row = column_and_row(self.cursor)
            column = max(1, min(column + across, board.columns))
            self.cursor = hex_at(column, max(1, min(row + down, board.rows_in(column))))
            self._tell()

    def lift_or_drop(self) -> None:
        if self._carried:
            self.play("move " + " ".join(f"{typed(name)} {self.cursor}" for name in self._carried))
        elif stack := self._stack():
            self._carried = [unit.name for unit in stack]
            self._tell()

    def one_of_stack(self) -> None:
        if names := [unit.name for unit in self._stack()]:
            holding_one = len(self._carried) == 1 and self._carried[0] in names
            self._carried = [names[(names.index(self._carried[0]) + 1) % len(names) if holding_one else 0]]
            self._tell()
