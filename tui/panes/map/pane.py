"""The Map pane: it follows the action, and its cursor inspects hexes, moves units and aims missiles."""

from collections.abc import Iterator, Sequence
from operator import methodcaller

from fizzle.core.language.requests import PaneRequest, ShowHex, ShowPane
from fizzle.core.model.board import Board
from fizzle.core.model.hexes import Hex, numbered_hex
from fizzle.core.model.pieces import Unit
from fizzle.core.rules.board.positions import stale_mark
from fizzle.core.rules.flight.launching import ready_crawlers
from fizzle.core.rules.flight.routes import require_board
from fizzle.core.rules.forecast.cover import shots_over
from fizzle.core.views.summary import describe_barring, describe_hex
from fizzle.core.wording import listed
from fizzle.tui.keys import Key
from fizzle.tui.pane import Actions, Drawing, Pane, View
from fizzle.tui.panes.map.drawing import draw_hexes, draw_legend
from fizzle.tui.panes.map.hand import Aiming, Carrying, Hand, next_crawler, one_of_stack
from fizzle.tui.panes.map.scene import Scene, centre_of_action
from fizzle.tui.panes.map.symbols import CURSOR
from fizzle.tui.panes.map.viewport import CLOSE, WHOLE, Scale, Viewport, viewport
from fizzle.tui.rows import Row, at_most, blank, wrapped

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_LEAP = 5
_NOWHERE = numbered_hex(0, 0)
_SCALES = {"board": WHOLE, "hexes": CLOSE}


def _arrows(prefix: str, label: str, hexes: int) -> Iterator[Key]:
    for name, (across, down) in _ARROWS.items():
        step = methodcaller("step", across * hexes, down * hexes)
        yield Key(prefix + name, label, "", step, in_footer=False, while_typing=True)


_LAUNCH_KEYS = (
    Key("ctrl+l", "aim", "plan mcrl1 to 0712", lambda pane: pane.aim()),
    Key("ctrl+s", "safest/straight", "plan mcrl1 to 0712 safest", lambda pane: pane.switch_route(), in_footer=False),
)
_VIEW_KEYS = (
    Key("ctrl+r", "ranges", "show ranges", lambda pane: pane.switch_ranges()),
    Key("ctrl+w", "zoom", "show board", lambda pane: pane.zoom()),
)


class MapPane(Pane):
    name, place, hotkey = "map", "side", "f5"
    keys = (
        *_arrows("", "cursor", 1),
        *_arrows("shift+", "cursor by five", _LEAP),
        Key("space", "lift/drop", "move 0712 0713", lambda pane: pane.lift_or_drop()),
        Key("enter", "lift, drop or launch", "launch mcrl1 to 0712", lambda pane: pane.enter(), in_footer=False),
        Key("ctrl+a", "lift one of a stack", "move gev1 0713", lambda pane: pane.lift_one(), in_footer=False),
        Key("ctrl+t", "terrain", "terrain forest 0712", lambda pane: pane.actions.offer("terrain ", stay=True)),
        Key("ctrl+u", "unit", "unit hvy 0712", lambda pane: pane.actions.offer("unit ", stay=True)),
        *_LAUNCH_KEYS,
        *_VIEW_KEYS,
    )

    def __init__(self, actions: Actions, view: View) -> None:
        super().__init__(actions, view)
        self.cursor = _NOWHERE
        self._viewport: Viewport | None = None
        self._scale: Scale | None = None
        """The one that the referee has asked for, if any."""
        self._shows_ranges = False
        self._followed: Hex | None = None
        self._hand: Hand = None
        self._message = ""

    def why_absent(self) -> str | None:
        return None if self.game.board else "This game has no map, and needs none. `map ogre` or `map gev` sets one."

    def answers_to(self, request: PaneRequest) -> bool:
        if isinstance(request, ShowPane):
            return request.name in (self.name, "ranges", *_SCALES)
        return isinstance(request, ShowHex)

    def open(self, request: PaneRequest | None) -> None:
        match request:
            case ShowHex(hex_):
                self.cursor = hex_
            case ShowPane("ranges"):
                self.switch_ranges()
            case ShowPane(name) if name in _SCALES:
                self._scale = _SCALES[name]

    def switch_ranges(self) -> None:
        self._shows_ranges = not self._shows_ranges

    @property
    def needs_to_be_seen(self) -> bool:
        is_planning = self.view.typed.casefold().startswith("plan ")
        return self.is_active or is_planning

    def footer_keys(self) -> Sequence[Key]:
        if not isinstance(self._hand, Aiming):
            return self.keys
        aim, switch = _LAUNCH_KEYS
        return [
            aim._replace(names="enter", label="launch"),
            switch._replace(in_footer=True),
            aim._replace(label="next crawler"),
            *_VIEW_KEYS,
        ]

    def pointed_at(self) -> str:
        return self.cursor.name

    def reading(self, typed: str) -> str:
        return typed or (self._hand.line(self.cursor) if self._hand else "")

    def update(self, view: View) -> None:
        """It follows the action also while the map is hidden, so that it opens on the action."""
        super().update(view)
        game = self.game
        if game.board is None:
            return
        action = view.unit_in_question.hex if view.unit_in_question else centre_of_action(game)
        if not self.is_active:
            self._hand, self._message = None, ""
            if action and action != self._followed:
                self.cursor, self._viewport = action, None
        self._followed = action
        if not self.cursor or self.cursor not in game.board:
            self.cursor = next((hex_ for hex_, _ in game.placed()), game.board.hex_at(1, 1))

    def draw(self, width: int, height: int) -> Drawing:
        game, board = self.outlook, require_board(self.game)
        status_height = (3 if height > 26 else 1) if self.is_active else 0
        view = self._viewport = self._choose_viewport(board, (width, height - 1 - status_height))
        scene = Scene(game, board, shots_over(game, view.hexes()) if self._shows_ranges else {})
        cells = {hex_: scene.cell(hex_) for hex_ in view.hexes()}
        legend = draw_legend(scene.legend(cells.values(), close_up=view.scale is CLOSE), width)
        cursor = self.cursor if self.is_active or self.view.unit_in_question else None
        if cursor and cursor in cells:
            cells[cursor] = cells[cursor]._replace(edges=CURSOR)
        rows = draw_hexes(view, cells, cursor)
        rows += legend[: height - len(rows) - status_height]
        status = at_most(self._status(width), height - len(rows), width) if self.is_active else []
        return Drawing(
            rows + blank(height - len(rows) - len(status)) + status,
            "" if self.is_active else "F5 or `show map`: cursor",
        )

    def _choose_viewport(self, board: Board, size: tuple[int, int]) -> Viewport:
        game, wanted = self.outlook, [self.cursor]
        if game.flight.stage == "flying" and (route := game.missile.route) and not self.view.unit_in_question:
            ends = [game.missile.origin or route[0], route[-1]]
            wanted = [*ends, self.cursor] if self.is_active else ends
        elif isinstance(self._hand, Aiming) and self._hand.crawler.hex:
            wanted = [self._hand.crawler.hex, self.cursor]
        close, whole = (viewport(board, scale, size, wanted, self._viewport) for scale in (CLOSE, WHOLE))
        if self._scale:
            return close if self._scale is CLOSE else whole
        is_idle = not (
            self.is_active
            or game.attacks
            or self.view.unit_in_question
            or game.flight.stage in ("detonating", "fizzling")
        )
        return close if close.is_whole or (close.shows(wanted) and not (is_idle and whole.is_whole)) else whole

    def _status(self, width: int) -> list[Row]:
        if self.view.typed:
            return wrapped(f"Tab adds {self.cursor} to the line. Move and add more, then Enter.", width, "notable")
        if self._message:
            return wrapped(self._message, width, "notable")
        ground, *units = describe_hex(self.game, self.cursor)
        if self.game.ground(self.cursor).terrain == "clear":
            ground = f"{self.cursor}: {self.game.ground(self.cursor)}." + describe_barring(self.game, self.cursor)
        if units[1:]:
            units = [listed(unit.name + stale_mark(self.game, unit) for unit in self.game.units_in(self.cursor))]
        if self._hand:
            return wrapped(f"{self.cursor}: {self.game.ground(self.cursor)}. {self._hand.status}", width, "strong")
        return wrapped(" · ".join([*units, ground]), width)

    def click(self, x: int, y: int) -> None:
        self.cursor = (self._viewport.hex_under(x, y) if self._viewport else None) or self.cursor

    def scroll(self, rows: int) -> None:
        self.step(0, rows)

    def step(self, across: int, down: int) -> None:
        board, (column, row) = require_board(self.game), (self.cursor.column, self.cursor.row)
        column = max(1, min(column + across, board.columns))
        self.cursor, self._message = board.hex_at(column, max(1, min(row + down, board.rows_in(column)))), ""

    def zoom(self) -> None:
        self._scale = CLOSE if self._viewport and self._viewport.scale is WHOLE else WHOLE

    def _stack(self) -> list[Unit]:
        stack = self.game.units_in(self.cursor)
        self._message = "" if stack else f"No unit stands in {self.cursor}."
        return stack

    def lift_or_drop(self) -> None:
        if not isinstance(self._hand, Aiming):
            self.enter()

    def enter(self) -> None:
        if self._hand is None:
            self._hand = Carrying(tuple(unit.name for unit in stack)) if (stack := self._stack()) else None
        elif self.actions.play(line := self.reading(""), stay=True):
            # The cursor stays on the map after a move, because units are moved many at a time.
            if isinstance(self._hand, Aiming):
                self.actions.leave()
            self._hand, self._message = None, f"✓ {line}"

    def lift_one(self) -> None:
        if stack := self._stack():
            self._hand = one_of_stack(self._hand, stack)

    def aim(self) -> None:
        crawlers = ready_crawlers(self.game)
        self._hand = next_crawler(self._hand, crawlers, self.cursor) if crawlers else None
        self._message = "" if crawlers else "No loaded crawler is ready. `plan 0101 to 0712` starts from any hex."

    def switch_route(self) -> None:
        if isinstance(self._hand, Aiming):
            self._hand = self._hand._replace(safest=not self._hand.safest)
