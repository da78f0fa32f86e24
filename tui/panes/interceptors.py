"""The Interceptors pane: the roster, what each needs, who is next and what each rolled."""

from rich.cells import cell_len

from fizzle.core.language.requests import Find, PaneRequest
from fizzle.core.model.game import Game
from fizzle.core.rules.board.positions import stale_mark, units_to_check
from fizzle.core.views.roster import Interceptor, interceptors, matches, needs, standing
from fizzle.core.wording import quoted
from fizzle.tui.keys import Key
from fizzle.tui.layout import Wish
from fizzle.tui.pane import Drawing, ListPane, View
from fizzle.tui.rows import Span, fitted, wrapped

_STANDING_WIDTH = 9


class InterceptorsPane(ListPane):
    name, place, hotkey = "interceptors", "top", "f3"
    keys = (
        *ListPane.keys,
        Key("enter", "record sheet", "look Thor", lambda pane: pane.act("look {}")),
        Key("ctrl+s", "shoot/hold", "fire gev1", lambda pane: pane.shoot_or_hold()),
        Key("ctrl+d", "disable", "set gev1 disabled", lambda pane: pane.disable_or_ready()),
        Key("delete", "remove", "remove gev1", lambda pane: pane.act("remove {}")),
    )
    _search = ""

    def answers_to(self, request: PaneRequest) -> bool:
        return isinstance(request, Find) or super().answers_to(request)

    def open(self, request: PaneRequest | None) -> None:
        self._search, self.picked = "", None
        if isinstance(request, Find):
            self._search = request.words.strip()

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
        rows, selection = self.rows(), self.selection()
        shown = self.in_view(height, range(len(rows)))
        facts = [f"find {self.search}"] if self.search else []
        if units_to_check(self.game):
            facts.append("? may have moved")
        if len(rows) > height:
            facts.append(f"{shown.start + 1}–{shown.stop} of {len(rows)}")
        empty = "No unit matches. Esc shows them all." if self.search else "Units appear here as they fire."
        lines = self._lines([rows[index] for index in shown], width) if shown else []
        drawn = [
            [Span(line, f"{_style(rows[index])} {selection(index)}")] for index, line in zip(shown, lines, strict=True)
        ]
        return Drawing(drawn or wrapped(empty, width, "quiet"), " · ".join(facts))

    def _lines(self, rows: list[Interceptor], width: int) -> list[str]:
        """A column that would cut a name is left out: first the type, then the side, then the hex."""
        game = self.game
        cells = [_cells(game, row) for row in rows]
        widths = {column: max(cell_len(each[column]) for each in cells) for column in cells[0]}
        widths["standing"] = max(widths["standing"], _STANDING_WIDTH)
        for column in ("type", "side", "hex"):
            if sum(size + 1 for size in widths.values() if size) + 1 > width:
                widths[column] = 0
        widths["name"] = max(min(widths["name"], width - 3 - widths["needs"] - _STANDING_WIDTH), 5)
        lines = (" ".join(fitted(each[column], size) for column, size in widths.items() if size) for each in cells)
        return [
            fitted(f"{'▶' if row.is_next else ' '} {line}".rstrip(), width)
            for row, line in zip(rows, lines, strict=True)
        ]

    def shoot_or_hold(self) -> None:
        self.act("hold {}" if any(row.queued for row in self.rows()[self.cursor :][:1]) else "fire {}")

    def disable_or_ready(self) -> None:
        is_ready = any(row.unit and row.unit.state == "ready" for row in self.rows()[self.cursor :][:1])
        self.act("set {} disabled" if is_ready else "set {} ready")

    def act(self, line: str) -> None:
        if (rows := self.rows()) and (unit := rows[self.cursor].unit):
            self.actions.play(line.format(quoted(unit.name)))


def _searched_for(line: str) -> str:
    command, _, words = line.partition(" ")
    return words.strip() if command.casefold() == "find" else ""


def _cells(game: Game, row: Interceptor) -> dict[str, str]:
    unit = row.unit
    return {
        "name": unit.name if unit else "extra",
        "side": (unit and unit.side) or "",
        "type": game.type_of(unit).name if unit else "",
        "hex": f"{unit.hex or ''}{stale_mark(game, unit)}" if unit else "",
        "needs": f"{needs(game, row):>3} ",
        "standing": standing(game, row),
    }


def _style(row: Interceptor) -> str:
    results = {each.result for each in row.rolled}
    if row.is_next:
        return "strong"
    if "hit" in results or "near miss" in results:
        return "grave" if "hit" in results else "notable"
    return "quiet" if results or (row.unit and row.unit.state != "ready") else ""
