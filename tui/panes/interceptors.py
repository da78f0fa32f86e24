"""The Interceptors pane: the roster, what each needs, who is next and what each rolled."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len

from fizzle.core.commands import Command
from fizzle.core.commands.missiles import Battery, Fire, Hold, Named
from fizzle.core.commands.requests import Find, Look, PaneRequest
from fizzle.core.commands.table import Remove, Setting, SetUnits
from fizzle.core.model.game import Game
from fizzle.core.views.log import is_search_for_rolls
from fizzle.core.views.units.roster import Interceptor, interceptors, matches, needs, standing
from fizzle.tui.drawing.layout import Wish
from fizzle.tui.drawing.rows import Span, fitted, wrapped
from fizzle.tui.panes.base.keys import Key
from fizzle.tui.panes.base.list_pane import ListPane
from fizzle.tui.panes.base.pane import Drawing
from fizzle.tui.panes.base.view import View

_STANDING_WIDTH = 9


class InterceptorsPane(ListPane):
    name, slot, hotkey = "interceptors", "top", "f3"
    keys = (
        *ListPane.keys,
        Key("enter", "record sheet", "look Thor", lambda pane: pane.act(Look)),
        Key("ctrl+s", "shoot/hold", "fire gev1", lambda pane: pane.shoot_or_hold()),
        Key("ctrl+d", "disable", "set gev1 disabled", lambda pane: pane.disable_or_ready()),
        Key("delete", "remove", "remove gev1", lambda pane: pane.act(lambda name: Remove((name,)))),
    )
    _search = ""
    _listed: Sequence[Interceptor] = ()

    def answers_to(self, request: PaneRequest) -> bool:
        if isinstance(request, Find):
            return request.in_roster or not is_search_for_rolls(self.view.record, request.words)
        return super().answers_to(request)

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
        return self.view.search or self._search

    def rows(self) -> list[Interceptor]:
        rows, search = interceptors(self.game), self.search
        if search:
            return [row for row in rows if matches(self.game, row, search)]
        return rows

    def items(self) -> list[str]:
        return [row.unit.key if row.unit else "" for row in self.rows()]

    def usual_item(self) -> int:
        if self.search:
            return 0
        rows = self.rows()
        following = (index for index, row in enumerate(rows) if row.is_next)
        return next(following, max(sum(bool(row.rolled) for row in rows) - 1, 0))

    def wish(self, width: int) -> Wish:
        if not (self.game.units or self.game.missiles):
            return Wish(least=1, is_empty=True)
        return Wish(least=3)

    def fit(self, width: int, height: int) -> None:
        self._listed = self.rows()
        self.scroll_to_cursor(height, range(len(self._listed)))

    def draw(self, width: int, height: int) -> Drawing:
        rows, shown, selection = self._listed, self.in_view, self.selection()
        facts, empty = [], "None yet."
        if self.search:
            facts.append(f"find {self.search}")
            empty = "No unit matches."
        if any(unit.hidden for unit in self.game.units.values()):
            facts.append("( ) hidden")
        if len(rows) > height:
            facts.append(f"{shown.start + 1}–{shown.stop} of {len(rows)}")
        caption = " · ".join(facts)
        if not shown:
            return Drawing(wrapped(empty, width, "quiet"), caption)
        texts = zip(shown, self._in_columns([rows[index] for index in shown], width), strict=True)
        return Drawing([[Span(text, f"{_style(rows[index])} {selection(index)}")] for index, text in texts], caption)

    def _in_columns(self, rows: list[Interceptor], width: int) -> list[str]:
        """Lay the rows out in columns. To keep names whole, leave out the type, then the side, then the hex."""
        game = self.game
        cells = [_cells(game, row) for row in rows]
        widths = {column: max(cell_len(each[column]) for each in cells) for column in cells[0]}
        widths["standing"] = max(widths["standing"], _STANDING_WIDTH)
        for column in ("type", "side", "hex"):
            if sum(size + 1 for size in widths.values() if size) + 1 > width:
                widths[column] = 0
        widths["name"] = max(min(widths["name"], width - 3 - widths["needs"] - _STANDING_WIDTH), 5)
        texts = (" ".join(fitted(each[column], size) for column, size in widths.items() if size) for each in cells)
        return [
            fitted(f"{'▶' if row.is_next else ' '} {text}".rstrip(), width)
            for row, text in zip(rows, texts, strict=True)
        ]

    def _chosen(self) -> Interceptor | None:
        return next(iter(self.rows()[self.cursor :]), None)

    def shoot_or_hold(self) -> None:
        row = self._chosen()
        if row and row.queued:
            self.act(lambda name: Hold((Named(name),)))
        else:
            self.act(lambda name: Fire((Battery((Named(name),)),)))

    def disable_or_ready(self) -> None:
        row = self._chosen()
        if row and row.unit and row.unit.state == "ready":
            self.act(lambda name: SetUnits((name,), (Setting("disabled"),)))
        else:
            self.act(lambda name: SetUnits((name,), (Setting("ready"),)))

    def act(self, command_for: Callable[[str], Command]) -> None:
        row = self._chosen()
        if row and row.unit:
            self.actions.play(command_for(row.unit.name))


def _cells(game: Game, row: Interceptor) -> dict[str, str]:
    unit = row.unit
    cells = {"name": "extra", "side": "", "type": "", "hex": ""}
    if unit:
        cells = {
            "name": f"({unit.name})" if unit.hidden else unit.name,
            "side": unit.side or "",
            "type": game.type_of(unit).name,
            "hex": str(unit.hex or ""),
        }
    return cells | {"needs": f"{needs(game, row):>3} ", "standing": standing(game, row)}


def _style(row: Interceptor) -> str:
    results = {each.result for each in row.rolled}
    if row.is_next:
        return "strong"
    if "hit" in results:
        return "grave"
    if "near miss" in results:
        return "notable"
    if results or (row.unit and row.unit.state != "ready"):
        return "quiet"
    return ""
