"""The Map pane: it follows the action, and its cursor inspects hexes, paints, moves units and aims missiles."""

from collections.abc import Sequence

from fizzle.core.commands.requests import Paint, PaneRequest, ShowHex, ShowPane
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import Board
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.playing import Line
from fizzle.core.rules.flight.routes import require_board
from fizzle.core.rules.forecast.cover import shots_over
from fizzle.core.rules.pending import pending
from fizzle.tui.drawing.rows import Row, at_most, blank, wrapped
from fizzle.tui.games.advice import Advice
from fizzle.tui.panes.base.keys import Key
from fizzle.tui.panes.base.pane import Actions, Drawing, Pane
from fizzle.tui.panes.base.view import View
from fizzle.tui.panes.map.boards import Numbering
from fizzle.tui.panes.map.drawing import draw_hexes, draw_legend
from fizzle.tui.panes.map.hand import Aiming, Hand
from fizzle.tui.panes.map.keys import BRUSH_KEYS, FOOTER_WHILE_AIMING, FOOTER_WHILE_PAINTING, KEYS
from fizzle.tui.panes.map.painting.brush import PART_OF_A_HEX
from fizzle.tui.panes.map.painting.painter import Painter
from fizzle.tui.panes.map.painting.palette import Swatch, draw_palette, ink_under, lay_out_palette
from fizzle.tui.panes.map.scene import Scene, centre_of_action, describe_hex, ends_of_route, waiting_blast
from fizzle.tui.panes.map.shading import Shading, key_to_shading
from fizzle.tui.panes.map.symbols import CURSOR
from fizzle.tui.panes.map.viewport import ZOOMS, Framing, nearest_hex


class MapPane(Pane):
    name, slot, hotkey = "map", "side", "f5"
    keys = KEYS

    def __init__(self, actions: Actions, view: View) -> None:
        super().__init__(actions, view)
        self._cursor: Hex | None = None
        """None until the game has a map."""
        self._framing = Framing()
        self.painter = Painter(self)
        self._palette: list[Swatch] = []
        self._palette_top = 0
        self._shows_ranges = False
        self._followed: Hex | None = None
        self.hand = Hand(self)
        self.message = ""

    @property
    def outlook(self) -> Game:
        if self._advice and self._advice.target and not (self.view.typed or self.hand.held):
            return self._advice.target.plan.game
        return super().outlook

    @property
    def _advice(self) -> Advice | None:
        advice = self.view.advice
        if advice and advice.is_shown and not self.painter.is_in_hand:
            return advice
        return None

    def why_absent(self) -> str | None:
        if self.game.board is None:
            return "This game has no map, and needs none. `map ogre` or `map gev` sets one."
        return None

    @property
    def cursor(self) -> Hex:
        """The hex under the cursor. The pane is used only while there is a map, and `update` then sets it."""
        assert self._cursor is not None
        return self._cursor

    @property
    def board(self) -> Board:
        return require_board(self.game)

    def answers_to(self, request: PaneRequest) -> bool:
        if isinstance(request, ShowPane):
            return request.name in (self.name, "ranges", *ZOOMS)
        return isinstance(request, ShowHex | Paint)

    def open(self, request: PaneRequest | None) -> None:
        match request:
            case ShowHex(hex_):
                self._cursor = hex_
            case ShowPane("ranges"):
                self.switch_ranges()
            case ShowPane(name) if name in ZOOMS:
                self._framing.asked = name
            case Paint(ink):
                self.painter.is_in_hand, self.hand.held, self.message = True, None, ""
                self.painter.choose(ink or self.painter.brush.ink)

    def switch_ranges(self) -> None:
        self._shows_ranges = not self._shows_ranges

    @property
    def needs_to_be_seen(self) -> bool:
        is_planning = self.view.typed.casefold().startswith("plan ")
        return self.is_active or is_planning

    def keys_now(self) -> Sequence[Key]:
        if self.painter.is_in_hand:
            return BRUSH_KEYS
        return self.keys

    def take_character(self, typed: str, character: str) -> bool:
        return self.painter.is_in_hand and self.painter.take_character(typed, character)

    def finish(self) -> None:
        if self.painter.is_in_hand:
            self.painter.lift()

    def _is_typing_a_hex(self, typed: str) -> bool:
        return self.painter.is_in_hand and bool(typed and PART_OF_A_HEX.fullmatch(typed))

    def footer_keys(self) -> Sequence[Key]:
        if self.painter.is_in_hand:
            return FOOTER_WHILE_PAINTING
        if isinstance(self.hand.held, Aiming):
            return FOOTER_WHILE_AIMING
        return self.keys

    def pointed_at(self) -> str:
        return self.cursor.name

    def line_to_play(self, typed: str) -> Line:
        if self.hand.held and not typed:
            return self.hand.held.command(self.cursor)
        if self._is_typing_a_hex(typed) and not pending(self.game):
            return ""
        return typed

    def update(self, view: View) -> None:
        """Take the new view, even while the map is hidden, and keep the cursor on the board.

        Without the focus, the pane also lets go of any units or brush, and its cursor follows the action.
        """
        super().update(view)
        game = self.game
        if game.board is None:
            return
        action = centre_of_action(game)
        if self._advice and self._advice.target:
            action = self._advice.target.hex
        if not self.is_active:
            self.hand.held, self.message = None, ""
            self.painter.is_in_hand = self._framing.holds_still = False
            if action and (action != self._followed or waiting_blast(game)):
                self._cursor, self._framing.view = action, None
        self._followed = action
        if self._cursor is None or self._cursor not in game.board:
            self._cursor = next((hex_ for hex_, _ in game.placed()), game.board.hex_at(1, 1))
        self._cursor = game.board.hex_at(self._cursor.column, self._cursor.row)  # Another map may name it otherwise.

    def _status_height(self, height: int) -> int:
        if not self.is_active:
            return 0
        if height > 26:
            return 3 - self.painter.is_in_hand
        if self.painter.is_in_hand:  # Its status is then the caption, which leaves room for another row of hexes.
            return 0
        return 1

    def fit(self, width: int, height: int) -> None:
        self._palette, key_height = [], 1
        if self.painter.is_in_hand:
            self._palette = lay_out_palette(self.painter.brush.ink, width)
            key_height = self._palette[-1].y + 1
        self._palette_top = height - self._status_height(height) - key_height
        game = self.outlook
        blast = waiting_blast(game)
        is_busy = self.is_active or game.attacks or blast or game.flight.stage in ("detonating", "fizzling")
        prefers_close = bool(is_busy) and not self.painter.is_in_hand
        self._framing.fit(self.board, (width, self._palette_top), self._wanted(), prefers_close=prefers_close)
        if blast and not self.is_active and self._framing.view:
            self._framing.view = self._framing.view.around(blast[0])

    def draw(self, width: int, height: int) -> Drawing:
        game, view, wet_paint = self.outlook, self._framing.view, self.painter.wet_paint()
        assert view is not None
        scene = Scene(game, view.board, shots_over(game, view.hexes()) if self._shows_ranges else {})
        cells = {hex_: scene.cell(hex_, wet_paint.get(hex_)) for hex_ in view.hexes()}
        if self._advice:
            shading = Shading(self._advice)
            cells = {hex_: shading.shade(hex_, cell) for hex_, cell in cells.items()}
        symbols = scene.legend(cells.values(), view.scale)
        if self._advice:
            symbols[:0] = key_to_shading(view.scale.across)
        cursor = None
        if self.is_active or self._advice:
            cursor = self.cursor
            if cursor in cells:
                cells[cursor] = cells[cursor]._replace(edges=CURSOR)
        numbering = Numbering(view, self.cursor)
        rows = draw_hexes(view, cells, numbering, cursor)[: self._palette_top]
        if self._palette:
            rows += blank(self._palette_top - len(rows)) + draw_palette(self._palette)
        else:
            rows += draw_legend(symbols, width)[: height - len(rows) - self._status_height(height)]
        if not self.is_active:
            return Drawing(rows, numbering.caption() or "F5 or `show map`: cursor")
        if not self._status_height(height):
            return Drawing(rows, "".join(span.text for span in self._status(2 * width)[0]))
        status = at_most(self._status(width), height - len(rows), width)
        return Drawing(rows + blank(height - len(rows) - len(status)) + status, numbering.caption())

    def _wanted(self) -> list[Hex]:
        """Return the hexes that should be in view. Later ones matter more."""
        blast = waiting_blast(self.game)
        if blast and not self.is_active:
            centre, reach = blast
            corners = (nearest_hex(self.board, centre.column + by, centre.row + by) for by in (-reach, reach))
            return [*corners, centre]
        if self.painter.is_in_hand:
            return [self.cursor]
        ends = ends_of_route(self.outlook)
        if ends and not self.is_active:
            return ends
        if not ends and isinstance(self.hand.held, Aiming) and self.hand.held.crawler.hex:
            ends = [self.hand.held.crawler.hex]
        return [*ends, self.cursor]

    def _status(self, width: int) -> list[Row]:
        if self._is_typing_a_hex(self.view.typed):
            return wrapped("The brush goes there at the hex's fourth digit.", width, "notable")
        if self.view.typed:
            return wrapped(f"Tab adds {self.cursor} to the line. Move and add more, then Enter.", width, "notable")
        if self.painter.is_in_hand and not self.message:
            painted = self.painter.wet_paint().get(self.cursor) or self.game.ground(self.cursor)
            return wrapped(f"{self.cursor}: {painted}. {self.painter.status}", width)
        if self.message:
            return wrapped(self.message, width, "notable")
        if self.hand.held:
            return wrapped(f"{self.cursor}: {self.game.ground(self.cursor)}. {self.hand.held.status}", width, "strong")
        worth = ""
        if self._advice:
            worth = Shading(self._advice).describe(self.cursor)
        return wrapped(worth + describe_hex(self.game, self.cursor), width)

    def click(self, x: int, y: int) -> None:
        ink = ink_under(self._palette, x, y - self._palette_top)
        hex_ = self._framing.view and self._framing.view.hex_under(x, y)
        if ink:
            self.painter.choose(ink)
        elif hex_:
            self.move_to(hex_, by_mouse=True)
            if self.painter.is_in_hand:
                self.painter.start_drag()

    def drag(self, x: int, y: int) -> None:
        if self.painter.is_dragging and self._framing.view:
            self.move_to(self._framing.view.hex_towards(x, y), by_mouse=True)

    def release(self) -> None:
        if self.painter.is_dragging:
            self.painter.lift()

    def scroll(self, rows: int) -> None:
        """Move the view by some rows, and the cursor to that edge of it. It paints nothing."""
        self.finish()
        view, edge = self._framing.view, self.cursor.row
        if view and rows < 0:
            edge = view.rows[0]
        elif view:
            edge = view.rows[-1]
        self.move_to(nearest_hex(self.board, self.cursor.column, edge + rows), by_mouse=True)

    def page(self, direction: int) -> None:
        if self._framing.view:
            self.scroll(direction * max(1, len(self._framing.view.rows) - 1))

    def move_to(self, hex_: Hex, *, by_mouse: bool = False) -> None:
        self.painter.follow(self.cursor, hex_)
        self._cursor, self.message, self._framing.holds_still = hex_, "", by_mouse

    def step(self, across: int, down: int) -> None:
        """Move along the cursor's row or column, a hex at a time so that a stroke keeps to it."""
        for _ in range(abs(across or down)):
            column, row = self.cursor.column + _sign(across), self.cursor.row + _sign(down)
            self.move_to(nearest_hex(self.board, column, row))

    def step_aslant(self, across: int, down: int) -> None:
        """Move to the neighbour in the next column that is half a hex higher (-1) or lower (1), if there is one."""
        x, y = self.board.centre(self.cursor)
        column, row = x + across, (y + down) // 2
        if self.board.holds(column, row):
            self.move_to(self.board.hex_at(column, row))

    def zoom(self) -> None:
        self._framing.next_zoom()


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
