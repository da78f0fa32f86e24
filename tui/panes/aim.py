"""The Aim pane: the best places to send a missile, as the search finds them."""

from typing import TYPE_CHECKING

from fizzle.core.commands.requests import Forecast, PaneRequest, ShowPane
from fizzle.core.model.events.common import Said
from fizzle.core.playing import Line
from fizzle.tui.drawing.layout import Wish
from fizzle.tui.drawing.rows import Row, Span, padded, restyled, wrapped
from fizzle.tui.games.advice import Advice
from fizzle.tui.panes.base.keys import Key
from fizzle.tui.panes.base.list_pane import ListPane
from fizzle.tui.panes.base.pane import Actions, Drawing
from fizzle.tui.panes.base.view import View

if TYPE_CHECKING:
    from fizzle.core.rules.aiming.targets import Target

_BAR = 20
_INDENT = 4
_EVERY_ROW = 10_000
_FEW = 3
"""With more targets than this, only the one under the cursor is told in full."""


class AimPane(ListPane):
    name, slot = "aim", "main"
    keys = (
        *ListPane.keys,
        Key("enter", "plan it", "plan mcrl1 to 0712 safest", lambda pane: pane.actions.submit()),
        Key("ctrl+l", "launch it", "launch mcrl1 to 0712 safest", lambda pane: pane.launch()),
        Key("f5", "see the map", "show map", lambda pane: pane.actions.play(ShowPane("map"))),
        Key("escape", "stop, or close", "", lambda pane: pane.stop_or_close(), in_footer=False),
    )

    def __init__(self, actions: Actions, view: View) -> None:
        super().__init__(actions, view)
        self._targets: list[Target] = []
        self._details: dict[object, list[str]] = {}
        """What each target would catch. It is too slow to forecast for every frame."""
        self._is_searching = False
        self._heading: list[Row] = []
        self._rows: list[tuple[int, Row]] = []
        """The rows of the list, each with the index of its target."""
        self._remarks: list[Row] = []

    @property
    def advice(self) -> Advice:
        """The latest advice. The pane is absent while there is none."""
        assert self.view.advice
        return self.view.advice

    def why_absent(self) -> str | None:
        if self.view.advice is None:
            return "There is no advice to show. `aim` finds the best places to send a missile."
        return None

    @property
    def needs_to_be_seen(self) -> bool:
        return self.advice.is_shown

    def wish(self, width: int) -> Wish:
        return Wish(wanted=_EVERY_ROW, insists=True, columns=width)

    @property
    def escape_label(self) -> str:
        if self._is_searching:
            return "stop"
        return "close"

    def update(self, view: View) -> None:
        """Take the new view, copy the targets found so far, and tell the map which one the cursor is on.

        The search runs on another thread, so the copy keeps the list the same for the rest of this frame.
        """
        if view.advice is not self.view.advice:
            self.picked, self._details = None, {}
        super().update(view)
        if view.advice:
            self._is_searching = view.advice.is_searching
            self._targets = view.advice.search.targets
            view.advice.target = next(iter(self._targets[self.cursor :]), None)

    def open(self, request: PaneRequest | None) -> None:
        self.advice.is_shown = True

    def items(self) -> list[str]:
        return [f"{target.launch.crawler} {target.hex}" for target in self._targets]

    def take_character(self, typed: str, character: str) -> bool:
        self.actions.leave()
        return False

    def line_to_play(self, typed: str) -> Line:
        if typed or self.advice.target is None:
            return typed
        return Forecast(self.advice.target.strike)

    def launch(self) -> None:
        if self.advice.target:
            self.actions.play(self.advice.target.strike)

    def stop_or_close(self) -> None:
        if self.advice.is_searching:
            self.advice.stop()
        else:
            self.dismiss()
            self.actions.leave()

    def dismiss(self) -> None:
        if self.view.advice:
            self.advice.stop()
            self.advice.is_shown = False

    def fit(self, width: int, height: int) -> None:
        from fizzle.core.views.advice import aim  # Too slow to import at every start.

        search = self.advice.search
        self._heading = wrapped(aim.heading(search), width, "notable strong")
        self._rows = []
        for index, target in enumerate(self._targets):
            headline = f"{index + 1:>2}. {aim.headline(target, with_crawler=search.wanted == 1)}"
            self._rows += [(index, row) for row in wrapped(headline, width, "strong")]
            for line in aim.second_try(search, self._targets[:index], target):
                self._rows += [
                    (index, [Span(" " * _INDENT), *row]) for row in wrapped(line, width - _INDENT, "notable")
                ]
            if len(self._targets) > _FEW and target is not self.advice.target:
                continue
            key = target.launch, target.hex
            if key not in self._details:
                self._details[key] = aim.details(target)
            for line in self._details[key]:
                self._rows += [(index, [Span(" " * _INDENT), *row]) for row in wrapped(line, width - _INDENT)]
        remarks = list(aim.remarks(search))
        if not (self._is_searching or search.is_finished):
            remarks.insert(0, Said("Stopped, so there may be better targets.", "doubt"))
        self._remarks = [row for said in remarks for row in wrapped(said.text, width, said.tone)][: height // 2]
        room = height - len(self._heading) - len(self._remarks)
        of_rows = [index for index, _ in self._rows]
        self.scroll_to_cursor(room, of_rows, margin=of_rows.count(self.cursor))

    def click(self, x: int, y: int) -> None:
        if y >= len(self._heading):
            super().click(x, y - len(self._heading))

    def draw(self, width: int, height: int) -> Drawing:
        selection, rows = self.selection(), list(self._heading)
        for place in self.in_view:
            index, row = self._rows[place]
            if place == 0 or self._rows[place - 1][0] != index:
                row = restyled(padded(row, width), selection(index))
            rows.append(row)
        if self._remarks and len(rows) + len(self._remarks) < height:
            rows.append([])
        return Drawing(rows + self._remarks, self._caption(), is_unfinished=self._is_searching)

    def _caption(self) -> str:
        if self._is_searching:
            progress = self.advice.search.progress
            return f"searching {'█' * int(progress * _BAR):░<{_BAR}} {int(progress * 100):>2}% · Esc stops"
        if len(self.in_view) < len(self._rows):
            return f"{self.cursor + 1} of {len(self._targets)} · ↓ for more"
        if self.advice.search.is_proven and self._targets:
            return "proven the best"
        return ""
