"""The Interceptors pane: the roster, what each needs, who is next and what each rolled."""

from collections.abc import Callable

from rich.cells import cell_len

from fizzle.core.rules.board.positions import doubt, units_to_check
from fizzle.core.views.roster import Interceptor, interceptors, matches, needs, standing
from fizzle.core.wording import typed
from fizzle.tui.keys import Key
from fizzle.tui.layout import Wish
from fizzle.tui.pane import Drawing, ListPane, View
from fizzle.tui.rows import Span, fitted, wrapped

_STANDING_WIDTH = 9


class InterceptorsPane(ListPane):
    name, place, hotkey = "interceptors", "top", "f3"
    keys = (
        *ListPane.keys,
        Key("ctrl+s", "shoot/hold", "fire gev1", lambda pane: pane.shoot_or_hold()),
        Key("ctrl+d", "disable/ready", "set gev1 disabled", lambda pane: pane.disable_or_ready()),
        Key("delete", "remove", "remove gev1", lambda pane: pane.act("remove {}")),
    )
    _search = ""

    def answers_to(self, words: str) -> bool:
        return words == self.name or words.partition(" ")[0] == "find"

    def open(self, words: str) -> None:
        self._search, self.picked = _searched_for(words), None

    def update(self, view: View) -> None:
        if not self.is_active:
            self._search = ""
        if view.answered is not self.view.answered and not self.is_active:
            self.picked = None
        super().update(view)

    @property
    def search(self) -> str:
        return _searched_for(self.view.typed) or self._search

    def rows(self) -> list[Interceptor]:
        rows, search = interceptors(self.game), self.search
        return [row for row in rows if matches(self.game, row, search)] if search else rows

    def items(self) -> list[str]:
        return [row.unit.key if row.unit else "" for row in self.rows()]

    def usual_item(self) -> int:
        """The one that is next to roll, else the one that rolled last."""
        rows = [] if self.search else self.rows()
        following = (index for index, row in enumerate(rows) if row.is_next)
        return next(following, max(sum(bool(row.rolled) for row in rows) - 1, 0))

    def wish(self, width: int) -> Wish:
        return Wish(least=3)

    def draw(self, width: int, height: int) -> Drawing:
        rows = self.rows()
        shown = self.in_view(height, range(len(rows)))
        facts = [f"find {self.search}"] if self.search else []
        if units_to_check(self.game):
            facts.append("? may have moved")
        if len(rows) > height:
            facts.append(f"{shown.start + 1}–{shown.stop} of {len(rows)}")
        empty = "No unit matches. Esc shows them all." if self.search else "Units appear here as they fire."
        line = self._layout(rows, width)
        drawn = [[Span(line(rows[index]), f"{_style(rows[index])} {self.selection(index)}")] for index in shown]
        return Drawing(drawn or wrapped(empty, width, "quiet"), " · ".join(facts))

    def _layout(self, rows: list[Interceptor], width: int) -> Callable[[Interceptor], str]:
        game = self.game
        units = [row.unit for row in rows if row.unit]
        hex_width = 6 if any(unit.hex for unit in units) else 0
        needs_width = len("needs 12−1  " if _has_bonus(rows) else "needs 12  ")
        spare = width - 2 - hex_width - needs_width - _STANDING_WIDTH
        name_width = min(max([5, *(cell_len(unit.name) for unit in units)]) + 1, max(spare, 6))
        kind_width = min(spare - name_width, 22) if spare - name_width >= 9 else 0

        def line(row: Interceptor) -> str:
            unit = row.unit
            kind = (
                " ".join(filter(None, (unit.side, unit.type if unit.side else game.type_of(unit).name))) if unit else ""
            )
            place = f"{unit.hex or ''}{doubt(game, unit)}" if unit else ""
            cells = ((unit.name if unit else "extra", name_width), (kind, kind_width), (place, hex_width))
            columns = "".join(fitted(text, size - 1) + " " for text, size in cells if size)
            return fitted(
                f"{'▶' if row.is_next else ' '} {columns}{needs(game, row):<{needs_width}}{standing(game, row)}", width
            )

        return line

    def shoot_or_hold(self) -> None:
        self.act("hold {}" if any(row.queued for row in self.rows()[self.cursor :][:1]) else "fire {}")

    def disable_or_ready(self) -> None:
        is_ready = any(row.unit and row.unit.state == "ready" for row in self.rows()[self.cursor :][:1])
        self.act("set {} disabled" if is_ready else "set {} ready")

    def act(self, line: str) -> None:
        if (rows := self.rows()) and (unit := rows[self.cursor].unit):
            self.actions.play(line.format(typed(unit.name)))


def _searched_for(line: str) -> str:
    command, _, words = line.partition(" ")
    return words.strip() if command.casefold() == "find" else ""


def _has_bonus(rows: list[Interceptor]) -> bool:
    return any(shot.bonus for row in rows for shot in (*row.queued, *(each.shot for each in row.rolled)))


def _style(row: Interceptor) -> str:
    results = {each.result for each in row.rolled}
    if row.is_next:
        return "strong"
    if "hit" in results or "near miss" in results:
        return "grave" if "hit" in results else "notable"
    return "quiet" if results or (row.unit and row.unit.state != "ready") else ""
