"""The Interceptors pane: the roster, what each needs, who is next and what each rolled."""

from collections.abc import Callable

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from fizzle.core.model.pieces import Unit
from fizzle.core.views.roster import Interceptor, interceptors, matches, needs, standing
from fizzle.core.wording import typed
from fizzle.tui import ink
from fizzle.tui.ink import Row
from fizzle.tui.keys import key
from fizzle.tui.panes.pane import Pane, scrolled_to

_STANDING_WIDTH = 9


class InterceptorsPane(Pane, can_focus=True):
    BINDINGS = [
        key("up", "step(-1)", "row above", "find gev", show=False),
        key("down", "step(1)", "row below", "find gev", show=False),
        key("pageup", "step(-10)", "ten above", "find gev", show=False),
        key("pagedown", "step(10)", "ten below", "find gev", show=False),
        key("f", "play('fire')", "fire", "fire gev1"),
        key("h", "play('hold')", "hold", "hold gev1"),
        key("d", "disable", "disable", "set gev1 disabled"),
        key("r", "ready", "ready", "set gev1 ready"),
        key("x,delete", "play('remove')", "remove", "remove gev1"),
        key("c", "play('confirm')", "confirm", "confirm gev1"),
        key("slash", "find", "find", "find gev"),
    ]

    def __init__(self) -> None:
        super().__init__("interceptors", "Interceptors")
        self.search = ""
        self._chosen: str | None = None
        self._top = 0

    def rows(self) -> list[Interceptor]:
        rows, search = interceptors(self.game), self.table.typed_search or self.search
        return [row for row in rows if matches(self.game, row, search)] if search else rows

    def _cursor(self, rows: list[Interceptor]) -> int:
        """The row last chosen, else the one that is next to roll, else the one that rolled last."""
        chosen = (index for index, row in enumerate(rows) if self.is_active and _key(row) == self._chosen)
        following = (index for index, row in enumerate(rows) if row.is_next)
        return next(chosen, next(following, max(sum(bool(row.rolled) for row in rows) - 1, 0)))

    def draw(self, width: int, height: int) -> list[Row]:
        rows, search = self.rows(), self.table.typed_search or self.search
        cursor = self._cursor(rows)
        self._top = scrolled_to(self._top, cursor, height, len(rows), margin=2)
        shown = rows[self._top : self._top + height]
        stale = sum(map(self.game.is_unconfirmed, self.game.units.values()))
        self.set_caption(
            " · ".join(
                [f"find {search}"] * bool(search)
                + [f"{stale} unconfirmed (?)"] * bool(stale)
                + [f"{self._top + 1}–{self._top + len(shown)} of {len(rows)}"] * (len(rows) > height)
            )
        )
        if not rows:
            empty = "No unit matches. Esc shows them all." if search else "Units appear here as they fire."
            return ink.wrapped(empty, width, ink.QUIET)
        line = self._layout(rows, width)
        return [
            [Segment(line(row), _style(row) + (ink.SELECTED if self.is_active and index == cursor else ink.PLAIN))]
            for index, row in enumerate(shown, self._top)
        ]

    def _layout(self, rows: list[Interceptor], width: int) -> Callable[[Interceptor], str]:
        game = self.game
        units = [row.unit for row in rows if row.unit]
        hex_width = 6 * any(unit.hex for unit in units)
        needs_width = len("needs 12−1  " if _has_bonus(rows) else "needs 12  ")
        spare = width - 2 - hex_width - needs_width - _STANDING_WIDTH
        name_width = min(max([5, *(cell_len(unit.name) for unit in units)]) + 1, max(spare, 6))
        kind_width = min(spare - name_width, 22) if spare - name_width >= 9 else 0

        def line(row: Interceptor) -> str:
            unit = row.unit
            kind = (
                " ".join(filter(None, (unit.side, unit.type if unit.side else game.type_of(unit).name))) if unit else ""
            )
            place = f"{unit.hex or ''}{'?' * game.is_unconfirmed(unit)}" if unit else ""
            cells = ((unit.name if unit else "extra", name_width), (kind, kind_width), (place, hex_width))
            columns = "".join(ink.fitted(text, size - 1) + " " for text, size in cells if size)
            return ink.fitted(
                f"{'▶' if row.is_next else ' '} {columns}{needs(game, row):<{needs_width}}{standing(game, row)}", width
            )

        return line

    def _unit(self) -> Unit | None:
        rows = self.rows()
        unit = rows[self._cursor(rows)].unit if rows else None
        self._chosen = unit.key if unit else None
        return unit

    def choose_first(self) -> None:
        self._chosen = next(map(_key, self.rows()), None)

    def action_step(self, step: int) -> None:
        if rows := self.rows():
            self._chosen = _key(rows[max(0, min(self._cursor(rows) + step, len(rows) - 1))])
            self.redraw()

    def action_play(self, command: str, ending: str = "") -> None:
        if unit := self._unit():
            self.table.act(f"{command} {typed(unit.name)} {ending}".strip())
        else:
            self.table.offer(f"{command} ")

    def action_disable(self) -> None:
        self.action_play("set", "disabled")

    def action_ready(self) -> None:
        self.action_play("set", "ready")

    def action_find(self) -> None:
        self.table.offer("find ")


def _has_bonus(rows: list[Interceptor]) -> bool:
    return any(shot.bonus for row in rows for shot in (*row.queued, *(each.shot for each in row.rolled)))


def _key(row: Interceptor) -> str:
    return row.unit.key if row.unit else ""


def _style(row: Interceptor) -> Style:
    results = {each.result for each in row.rolled}
    if row.is_next:
        return ink.STRONG
    if "hit" in results or "near miss" in results:
        return ink.GRAVE if "hit" in results else ink.NOTABLE
    return ink.QUIET if results or (row.unit and row.unit.state != "ready") else ink.PLAIN
