"""The Check pane: the turn, and the one list of units that may have changed on the table."""

from collections.abc import Sequence
from contextlib import suppress
from math import ceil

from rich.cells import cell_len

from fizzle.core.checks.check import Check, Item
from fizzle.core.checks.replies import read_reply
from fizzle.core.checks.wording import change_in, heading
from fizzle.core.errors import Refusal
from fizzle.core.rules.flight.routes import require_board
from fizzle.core.wording import counted
from fizzle.tui.drawing.rows import Row, Span, fitted, padded, restyled, wrapped
from fizzle.tui.panes.base.keys import Key
from fizzle.tui.panes.base.pane import Drawing, Pane

_NARROWEST_COLUMN = 26
_WIDEST_COLUMN = 56
_ROOM_FOR_SIDES = 38

_ACCEPT = Key("enter", "all is right", "confirm all", lambda pane: pane.actions.submit())
_PICK = Key("down", "pick a unit", "", lambda pane: pane.arrow(0, 1), while_typing=True)
_LATER = Key("right", "later turn, or move on the map", "turn 4 red", lambda pane: pane.arrow(1, 0))
_EARLIER = Key("left", "earlier turn", "", lambda pane: pane.arrow(-1, 0))
_TAKE_BACK = Key("ctrl+z", "take back", "", lambda pane: pane.actions.take_back(), while_typing=True)


class CheckPane(Pane):
    name, slot = "check", "main"
    keys = (
        _ACCEPT,
        _PICK,
        Key("up", "pick a unit", "", lambda pane: pane.arrow(0, -1), while_typing=True),
        _LATER,
        _EARLIER,
        _TAKE_BACK,
    )
    _first = 0
    """The index of the first item in view."""
    _top = 0
    _rows = _columns = _column_width = 1

    @property
    def check(self) -> Check:
        """The list of units that is being checked against the table. The pane is absent while there is none."""
        assert self.view.check
        return self.view.check

    def why_absent(self) -> str | None:
        if self.view.check is None:
            return "There is nothing to check now. The list opens by itself, at the first launch or plan of a turn."
        return None

    @property
    def needs_to_be_seen(self) -> bool:
        return True

    @property
    def escape_label(self) -> str:
        if self.check.picked or self.view.typed:
            return "back"
        return "skip"

    def footer_keys(self) -> Sequence[Key]:
        check = self.check
        if check.carried_to:
            return [_ACCEPT._replace(label="drop"), _PICK._replace(names="←↑↓→", label="move")]
        keys = [_ACCEPT]
        if check.items:
            keys.append(_PICK._replace(names="↑↓"))
        if check.picked and check.game.board:
            keys.append(_LATER._replace(label="move on map"))
        elif check.answers.turn and not check.picked:
            keys.append(_LATER._replace(names="←→", label="turn"))
        return [*keys, _TAKE_BACK]

    def arrow(self, across: int, down: int) -> None:
        """Act on an arrow key. While a unit is being moved on the map, it shifts that unit's destination by a hex.

        Otherwise up and down pick a unit, and left and right start to move it, or with none picked change the turn.
        """
        check = self.check
        if check.carried_to:
            board, hex_ = require_board(check.game), check.carried_to
            column = max(1, min(hex_.column + across, board.columns))
            check.carried_to = board.hex_at(column, max(1, min(hex_.row + down, board.rows_in(column))))
        elif down:
            check.pick_next(down)
        elif check.picked not in check.game.units:
            check.step_turn(across)
        elif check.game.board:
            check.carried_to = check.game.units[check.picked].hex

    def scroll(self, rows: int) -> None:
        self.check.pick_next(rows)

    def page(self, direction: int) -> None:
        self.scroll(direction * self._rows * self._columns)

    def click(self, x: int, y: int) -> None:
        index = self._first + x // self._column_width * self._rows + y - self._top
        if 0 <= y - self._top < self._rows and index < len(self.check.items):
            self.check.pick(self.check.items[index].now.key)

    def _marked(self) -> str | None:
        """Return the key of the unit that is being typed about, or else of the picked one."""
        with suppress(Refusal):
            reply = read_reply(self.check, self.view.typed)
            if reply and reply.unit:
                return reply.unit.key
        return self.check.picked

    def _head(self, width: int) -> list[Row]:
        check, rows = self.check, []
        if check.answers.turn:
            turn = Span(f" ◂ {check.game.turn_name()} ▸ ", "notable strong" if check.picked else "banner")
            rows.append([Span(" Which turn is it? ", "strong"), turn, Span("  → if it is later", "quiet")])
        return rows + [[Span(" "), *row] for row in wrapped(heading(check), width - 1, "strong")]

    def fit(self, width: int, height: int) -> None:
        """Use as few columns as will show the whole list, and turn to the page that holds the marked unit."""
        items = self.check.items
        self._top = len(self._head(width))
        most_columns = max(width // _NARROWEST_COLUMN, 1)
        if (height - self._top - 1) * most_columns >= len(items):
            self._top += 1
        room = max(height - self._top, 1)
        self._columns = max(1, min(ceil(len(items) / room), most_columns))
        self._rows = max(1, min(ceil(len(items) / self._columns), room))
        self._column_width = max(min(width // self._columns, _WIDEST_COLUMN), 1)
        marked = self._marked()
        index = next((index for index, item in enumerate(items) if item.now.key == marked), self._first)
        index = min(index, max(len(items) - 1, 0))
        self._first = index - index % (self._rows * self._columns)

    def draw(self, width: int, height: int) -> Drawing:
        items, marked = self.check.items, self._marked()
        shown = items[self._first : self._first + self._rows * self._columns]
        tag_width = max((len(item.tag) for item in shown), default=1)
        rows = self._head(width)
        rows += [[] for _ in range(self._top - len(rows) + self._rows)]
        for index, item in enumerate(shown):
            cell = padded(self._cell(item, tag_width), self._column_width)
            if item.now.key == marked:
                cell = restyled(cell, "selected")
            rows[self._top + index % self._rows] += cell
        caption = f"then: {self.check.line}"
        if len(shown) < len(items):
            caption = f"{self._first + 1}–{self._first + len(shown)} of {len(items)}, PgDn for more · {caption}"
        elif items:
            caption = f"{counted(len(items), 'unit')} · {caption}"
        return Drawing(rows, caption)

    def _cell(self, item: Item, tag_width: int) -> Row:
        """Return a unit's entry in the list: the letters that pick it, its hex, type and name, and any correction.

        If room is short, the name is left out.
        """
        unit, change = item.was, change_in(item)
        kind = self.check.game.type_of(unit).name
        if unit.side and self._column_width >= _ROOM_FOR_SIDES:
            kind = f"{unit.side} {kind}"
        if unit.hidden:
            kind = f"hidden {kind}"
        row = [Span(f" {item.tag:>{tag_width}} ", "command strong")]
        if unit.hex:
            row.append(Span(f"{unit.hex} ", "strong"))
        room = self._column_width - sum(cell_len(span.text) for span in row)
        name = f" {unit.name}"
        if change:
            change = f" {change}"
        if cell_len(kind + name + change) > room:
            name = ""
        room -= cell_len(name + change)
        kind = fitted(kind, min(room, cell_len(kind)))
        style = "struck" if item.now.state == "destroyed" else ""
        return [*row, Span(kind, style), Span(name, "quiet"), Span(change, "notable strong")]
