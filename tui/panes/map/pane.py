"""The Map pane: it follows the action, and its cursor inspects hexes, moves units and aims missiles."""

from collections.abc import Sequence

from fizzle.core.language.requests import PaneRequest, ShowHex, ShowPane
from fizzle.core.model.board import Board
from fizzle.core.model.game import Game
from fizzle.core.model.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.rules.board.positions import stale_mark
from fizzle.core.rules.flight.launching import ready_crawlers
from fizzle.core.rules.flight.routes import require_board
from fizzle.core.rules.forecast.cover import shots_over
from fizzle.core.views.summary import describe_barring, describe_unit
from fizzle.core.wording import listed
from fizzle.tui.drawing.rows import Row, at_most, blank, wrapped
from fizzle.tui.panes.base.keys import Key
from fizzle.tui.panes.base.pane import Actions, Drawing, Pane
from fizzle.tui.panes.base.view import View
from fizzle.tui.panes.map.drawing import draw_hexes, draw_legend
from fizzle.tui.panes.map.hand import Aiming, Carrying, Hand, next_crawler, one_of_stack
from fizzle.tui.panes.map.keys import FOOTER_WHILE_AIMING, KEYS
from fizzle.tui.panes.map.scene import Scene, centre_of_action
from fizzle.tui.panes.map.symbols import CURSOR, TAG
from fizzle.tui.panes.map.viewport import CLOSE, WHOLE, Scale, Viewport, viewport

_SCALES = {"board": WHOLE, "hexes": CLOSE}


class MapPane(Pane):
    name, slot, hotkey = "map", "side", "f5"
    keys = KEYS

    def __init__(self, actions: Actions, view: View) -> None:
        super().__init__(actions, view)
        self._cursor: Hex | None = None
        """None until the game has a map."""
        self._viewport: Viewport | None = None
        self._scale: Scale | None = None
        """The scale that the referee has asked for, if any."""
        self._shows_ranges = False
        self._followed: Hex | None = None
        self._hand: Hand = None
        self._message = ""

    @property
    def game(self) -> Game:
        """The game as it stands, with the corrections that an open check has been given."""
        if self.view.check:
            return self.view.check.game
        return super().game

    @property
    def outlook(self) -> Game:
        if self.view.check:
            return self.view.check.foreseen
        return super().outlook

    def why_absent(self) -> str | None:
        if self.game.board is None:
            return "This game has no map, and needs none. `map ogre` or `map gev` sets one."
        return None

    @property
    def cursor(self) -> Hex:
        """The hex under the cursor. The pane is used only while there is a map, and `update` then sets it."""
        assert self._cursor is not None
        return self._cursor

    def answers_to(self, request: PaneRequest) -> bool:
        if isinstance(request, ShowPane):
            return request.name in (self.name, "ranges", *_SCALES)
        return isinstance(request, ShowHex)

    def open(self, request: PaneRequest | None) -> None:
        match request:
            case ShowHex(hex_):
                self._cursor = hex_
            case ShowPane("ranges"):
                self.switch_ranges()
            case ShowPane(name) if name in _SCALES:
                self._scale = _SCALES[name]

    def switch_ranges(self) -> None:
        self._shows_ranges = not self._shows_ranges

    @property
    def needs_to_be_seen(self) -> bool:
        if self.view.check:
            return self.is_active or self.view.check.carried_to is not None
        is_planning = self.view.typed.casefold().startswith("plan ")
        return self.is_active or is_planning

    def footer_keys(self) -> Sequence[Key]:
        if isinstance(self._hand, Aiming):
            return FOOTER_WHILE_AIMING
        return self.keys

    def pointed_at(self) -> str:
        return self.cursor.name

    def line_to_play(self, typed: str) -> str:
        if self._hand and not typed:
            return self._hand.line(self.cursor)
        return typed

    def update(self, view: View) -> None:
        """Move the cursor to the action, unless the pane has the focus. It does so even while the map is hidden."""
        super().update(view)
        game = self.game
        if game.board is None:
            return
        action = self._picked_hex() or centre_of_action(game)
        if not self.is_active:
            self._hand, self._message = None, ""
            if action and action != self._followed:
                self._cursor, self._viewport = action, None
        self._followed = action
        if self._cursor is None or self._cursor not in game.board:
            self._cursor = next((hex_ for hex_, _ in game.placed()), game.board.hex_at(1, 1))

    def _picked_hex(self) -> Hex | None:
        """Return the hex of the unit that is picked in the open check, or the one that it is being carried over."""
        check = self.view.check
        if check and check.picked in check.game.units:
            return check.carried_to or check.game.units[check.picked].hex
        return None

    def _tags(self) -> dict[Hex, str]:
        """Return the tag of the first unit in each hex that the open check lists."""
        if not self.view.check:
            return {}
        return {item.now.hex: item.tag for item in reversed(self.view.check.items) if item.now.hex and item.now.alive}

    def _status_height(self, height: int) -> int:
        if not self.is_active:
            return 0
        if height > 26:
            return 3
        return 1

    def fit(self, width: int, height: int) -> None:
        size = width, height - 1 - self._status_height(height)
        self._viewport = self._choose_viewport(require_board(self.game), size)

    def draw(self, width: int, height: int) -> Drawing:
        game, view = self.outlook, self._viewport
        assert view is not None
        scene = Scene(game, view.board, shots_over(game, view.hexes()) if self._shows_ranges else {})
        cells = {hex_: scene.cell(hex_) for hex_ in view.hexes()}
        symbols, tags = scene.legend(cells.values(), close_up=view.scale is CLOSE), self._tags()
        if tags:
            symbols.insert(0, TAG)
            cells |= {hex_: cells[hex_]._replace(tag=tag) for hex_, tag in tags.items() if hex_ in cells}
        legend = draw_legend(symbols, width)
        cursor = None
        if self.is_active or self._picked_hex():
            cursor = self.cursor
            if cursor in cells:
                cells[cursor] = cells[cursor]._replace(edges=CURSOR)
        rows = draw_hexes(view, cells, cursor)
        rows += legend[: height - len(rows) - self._status_height(height)]
        if not self.is_active:
            return Drawing(rows, "F5 or `show map`: cursor")
        status = at_most(self._status(width), height - len(rows), width)
        return Drawing(rows + blank(height - len(rows) - len(status)) + status)

    def _choose_viewport(self, board: Board, size: tuple[int, int]) -> Viewport:
        """Choose the scale and the part of the map to show: close up if the action fits, or else the whole board."""
        game, wanted = self.outlook, [self.cursor]
        if self.view.check:
            if not (self.is_active or self.view.check.carried_to):
                wanted = list(self._tags()) or wanted
        elif game.flight.stage == "flying" and game.missile.route:
            route = game.missile.route
            wanted = [game.missile.origin or route[0], route[-1]]
            if self.is_active:
                wanted.append(self.cursor)
        elif isinstance(self._hand, Aiming) and self._hand.crawler.hex:
            wanted = [self._hand.crawler.hex, self.cursor]
        close, whole = (viewport(board, scale, size, wanted, self._viewport) for scale in (CLOSE, WHOLE))
        if self._scale is CLOSE:
            return close
        if self._scale is WHOLE:
            return whole
        is_idle = not (
            self.is_active or game.attacks or self.view.check or game.flight.stage in ("detonating", "fizzling")
        )
        if close.is_whole or (close.shows(wanted) and not (is_idle and whole.is_whole)):
            return close
        return whole

    def _status(self, width: int) -> list[Row]:
        if self.view.typed:
            return wrapped(f"Tab adds {self.cursor} to the line. Move and add more, then Enter.", width, "notable")
        if self._message:
            return wrapped(self._message, width, "notable")
        ground = f"{self.cursor}: {self.game.ground(self.cursor)}." + describe_barring(self.game, self.cursor)
        units = [describe_unit(self.game, unit) for unit in self.game.units_in(self.cursor)]
        if units[1:]:
            units = [listed(unit.name + stale_mark(self.game, unit) for unit in self.game.units_in(self.cursor))]
        if self._hand:
            return wrapped(f"{self.cursor}: {self.game.ground(self.cursor)}. {self._hand.status}", width, "strong")
        return wrapped(" · ".join([*units, ground]), width)

    def click(self, x: int, y: int) -> None:
        if self._viewport:
            self._cursor = self._viewport.hex_under(x, y) or self._cursor

    def scroll(self, rows: int) -> None:
        self.step(0, rows)

    def step(self, across: int, down: int) -> None:
        board, (column, row) = require_board(self.game), (self.cursor.column, self.cursor.row)
        column = max(1, min(column + across, board.columns))
        self._cursor, self._message = board.hex_at(column, max(1, min(row + down, board.rows_in(column)))), ""

    def zoom(self) -> None:
        if self._viewport and self._viewport.scale is WHOLE:
            self._scale = CLOSE
        else:
            self._scale = WHOLE

    def _stack(self) -> list[Unit]:
        """Return the units under the cursor. If there are none, the status row says so."""
        stack, self._message = self.game.units_in(self.cursor), ""
        if not stack:
            self._message = f"No unit stands in {self.cursor}."
        return stack

    def lift_or_drop(self) -> None:
        if not isinstance(self._hand, Aiming):
            self.enter()

    def enter(self) -> None:
        """Lift the units under the cursor, or else drop or launch what is held."""
        if self._hand is None:
            stack = self._stack()
            if stack:
                self._hand = Carrying(tuple(unit.name for unit in stack))
            return
        line = self._hand.line(self.cursor)
        if self.actions.play(line, stay=True):
            # The cursor stays on the map after a move, because units are moved many at a time.
            if isinstance(self._hand, Aiming):
                self.actions.leave()
            self._hand, self._message = None, f"✓ {line}"

    def lift_one(self) -> None:
        stack = self._stack()
        if stack:
            self._hand = one_of_stack(self._hand, stack)

    def aim(self) -> None:
        crawlers = ready_crawlers(self.game)
        if crawlers:
            self._hand, self._message = next_crawler(self._hand, crawlers, self.cursor), ""
        else:
            self._hand, self._message = None, "No loaded crawler is ready. `plan 0101 to 0712` starts from any hex."

    def switch_route(self) -> None:
        if isinstance(self._hand, Aiming):
            self._hand = self._hand._replace(safest=not self._hand.safest)
