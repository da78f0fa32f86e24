"""The Outcomes pane: numbered rolls and rulings, newest last; and under them the table or the dice now wanted."""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from fizzle.core.corrections.new_dice import count_new_handfuls
from fizzle.core.language.requests import PaneRequest
from fizzle.core.model.events import Rolled
from fizzle.core.model.warheads import Detonation
from fizzle.core.views.blast_table import damage_table, table_in_use
from fizzle.core.views.handfuls import handfuls
from fizzle.core.views.log import Passage, passages
from fizzle.tui.drawing.layout import Wish
from fizzle.tui.drawing.rows import Row, Span, at_most, blank, fitted, restyled, wrapped
from fizzle.tui.panes.base.keys import Key
from fizzle.tui.panes.base.list_pane import scrolled_to
from fizzle.tui.panes.base.pane import Actions, Drawing, Pane
from fizzle.tui.panes.base.view import View

# Older tellings are laid out only when the referee scrolls back to them.
_AT_A_TIME = 80
_LEAST_LOG = 3


class _LogRow(NamedTuple):
    """One row of the log, with the passage that it is part of."""

    row: Row
    passage: Passage


class OutcomesPane(Pane):
    name, slot, hotkey = "outcomes", "log", "f4"
    keys = (
        Key("up", "earlier roll", "", lambda pane: pane.pick(-1)),
        Key("down", "later roll", "", lambda pane: pane.pick(1)),
        Key("enter", "fix this roll", "fix 14 10", lambda pane: pane.fix()),
        Key("ctrl+x", "copy", "copy 14", lambda pane: pane.copy()),
    )

    def __init__(self, actions: Actions, view: View) -> None:
        super().__init__(actions, view)
        self._width, self._height = 78, 1
        self._done_with: Detonation | None = None
        self._pinned_rows: list[Row] = []
        self._show_answer()

    def update(self, view: View) -> None:
        is_new = view.answered is not self.view.answered
        super().update(view)
        if is_new:
            self._show_answer()

    def _show_answer(self) -> None:
        self._depth = _AT_A_TIME
        self._laid_out_for: object = None
        self._log: list[_LogRow] = []
        self._top: int | None = None
        """The first row in view, once the referee has scrolled. Until then the pane follows the latest answer."""
        self._picked: int | None = None

    def _layout(self, width: int) -> list[_LogRow]:
        """Return the log as rows of this width. They are cached until the answer, the depth or the pick changes."""
        opened = self._selected_roll()
        if self._laid_out_for != (width, self._depth, opened):
            answered = self.view.answered
            told = list(islice(answered.log_backwards(self.view.record), self._depth + answered.unrecorded))[::-1]
            self._log = [
                _LogRow(row, passage) for passage in passages(told, opened) for row in _rows(passage, width - 1)
            ]
            self._laid_out_for = width, self._depth, opened
        return self._log

    def _start_of_answer(self, log: list[_LogRow]) -> int:
        """Return the row at which the latest answer starts. For a correction, it is where that says what it did."""
        answered = self.view.answered
        said = answered.aside
        if answered.queries:
            said = answered.queries[0].words
        elif answered.entries and not said:
            said = self.view.record.entries[-1].said
        latest = [at for at, each in enumerate(log) if each.passage.told.is_latest]
        return next((at for at in latest if not said or log[at].passage.told.telling is said[0]), len(log))

    def _pinned(self, width: int) -> list[Row]:
        """Return the rows that stay under the log: the damage dice that are wanted, or the damage table."""
        game = self.game
        # A long answer to a question, such as `table` or `units`, needs the room.
        if self.is_active or self._top is not None or self.view.answered.unrecorded > _LEAST_LOG:
            return []
        if game.attacks:
            texts = list(handfuls(game))[: count_new_handfuls(self.view.record)]
            first = [[Span(fitted(f"▶ {text}", width), "strong")] for text in texts[:1]]
            return first + [[Span(fitted(f"  {text}", width))] for text in texts[1:]]
        detonation = table_in_use(self.view.record)
        if detonation is None or detonation is self._done_with:
            return []
        return [[Span(line)] for line in damage_table(game.rules, detonation.outcome)]

    def dismiss(self) -> None:
        self._done_with, self._top = self.game.detonation, None

    def wish(self, width: int) -> Wish:
        log, pinned = self._layout(width), len(self._pinned(width))
        return Wish(
            pinned, pinned + len(log) - self._start_of_answer(log), insists=bool(pinned and not self.game.attacks)
        )

    def fit(self, width: int, height: int) -> None:
        log, pinned, detonation = self._layout(width), self._pinned(width), self.game.detonation
        start = self._start_of_answer(log)
        is_catching = self.view.typed.casefold().partition(" ")[0] in ("c", "caught")
        if self.game.attacks:
            pinned = _cut_short(pinned, max(height - min(len(log) - start, _LEAST_LOG), height // 2))
        elif detonation and detonation.reached and not is_catching and len(pinned) + len(log) - start > height:
            pinned = []  # The checklist comes first, and the table is back as soon as another `caught` is begun.
        self._width, self._height = width, max(height - len(pinned), 0)
        self._pinned_rows = pinned

    def draw(self, width: int, height: int) -> Drawing:
        log, top, selected = self._layout(width), self._current_top(), self._selected_roll()
        rows = [_marked(each, selected) for each in log[top : top + self._height]]
        if self._pinned_rows:
            rows += blank(self._height - len(rows)) + self._pinned_rows
        return Drawing(rows, self._caption(log, top))

    def _caption(self, log: list[_LogRow], top: int) -> str:
        below = len(log) - top - self._height
        if below > 0:
            return f"↓ {below} more: PgDn"
        above = sum(each.passage.told.is_latest for each in log[:top])
        if above:
            return f"↑ {above} more: PgUp"
        return ""

    def _current_top(self) -> int:
        log, top = self._layout(self._width), self._top
        if top is None:
            top = self._start_of_answer(log)
            # What matters most is the last roll, with its 2d6 if it is a 3d6, and what follows.
            run = [at for at, each in enumerate(log[top:], top) if _is_of_a_run(each.passage)]
            if run and not (self.view.answered.queries or self.view.record.entries[-1].said):
                top = run[-1]
        return max(0, min(top, len(log) - self._height))

    def _pick(self) -> int:
        """Return the number of the roll under the cursor. It is the latest until the referee moves."""
        return self._picked or self.game.rolls

    def _selected_roll(self) -> int | None:
        if self.is_active:
            return self._pick()
        return None

    def _reach_further_back(self) -> int:
        """Double how far back the log is laid out, and return how many rows that adds."""
        before = len(self._layout(self._width))
        self._depth *= 2
        return len(self._layout(self._width)) - before

    def scroll(self, rows: int) -> None:
        top = self._current_top() + rows
        while top < 0:
            added = self._reach_further_back()
            if not added:
                break
            top += added
        is_back_at_the_end = rows > 0 and self._top is not None and top >= len(self._log) - self._height
        self._top = None
        # What is pinned gives way while the referee reads back, and returns at the end.
        if not (is_back_at_the_end and self._pinned(self._width)):
            self._top = max(top, 0)
        in_view = [
            each.passage.rolls for each in self._log[self._current_top() :][: self._height] if each.passage.rolls
        ]
        if in_view:
            self._picked = in_view[-1][-1]

    def pick(self, step: int) -> None:
        """Move the cursor by so many rolls, and scroll to it."""
        if not self.game.rolls:
            return
        top = self._current_top()
        self._picked = max(1, min(self._pick() + step, self.game.rolls))
        while not self._picked_rows():
            top += self._reach_further_back()
        self._top = scrolled_to(top, self._picked_rows()[0], self._height, len(self._log))

    def _picked_rows(self) -> list[int]:
        return [at for at, each in enumerate(self._layout(self._width)) if self._picked in each.passage.rolls]

    def page(self, direction: int) -> None:
        self.scroll(direction * max(self._height - 1, 1))

    def click(self, x: int, y: int) -> None:
        self._top = self._current_top()
        rolls = [roll for each in self._log[self._top + y :][:1] for roll in each.passage.rolls]
        if y < self._height and rolls:
            self._picked = rolls[0]

    def copy(self) -> None:
        self.actions.play(f"copy {self._pick() or ''}")

    def open(self, request: PaneRequest | None) -> None:
        self.pick(0)

    def fix(self) -> None:
        if self.game.rolls:
            self.actions.offer(f"fix {self._pick()} ")
        else:
            self.actions.offer("fix ")


def _marked(log_row: _LogRow, selected: int | None) -> Row:
    """Add the bar that marks the latest answer, and highlight the selected roll."""
    bar, style = " ", ""
    if log_row.passage.told.is_latest:
        bar = "▌"
    if selected in log_row.passage.rolls:
        style = "selected"
    return [Span(bar, "notable"), *restyled(log_row.row, style)]


def _is_of_a_run(passage: Passage) -> bool:
    """Whether a passage is a roll, or a summary of rolls. The 2d6 for a fizzle's effect belongs with its 3d6."""
    telling = passage.told.telling
    return passage.is_summary or (isinstance(telling, Rolled) and telling.kind != "effect")


def _cut_short(rows: list[Row], height: int) -> list[Row]:
    if len(rows) <= height:
        return rows
    return [*rows[: max(height - 1, 0)], [Span(f"  and {len(rows) - height + 1} more: `table` lists them", "quiet")]]


@lru_cache(maxsize=1024)
def _rows(passage: Passage, width: int) -> list[Row]:
    telling, _, stands = passage.told
    text, style = str(telling), telling.tone
    if style == "aligned":
        return [[Span(text)]]
    if not stands:
        return [
            [Span("withdrawn ", "quiet"), *row] for row in at_most(wrapped(text, width - 10, "struck"), 1, width - 10)
        ]
    if style == "chore":
        first, *rest = wrapped(text, width - 2, style)
        return [[Span("→ ", style), *first], *([Span("  "), *row] for row in rest)]
    return wrapped(text, width, style)
