"""The Outcomes pane: numbered rolls and rulings, newest last; and under them the table or the dice now wanted."""

from collections.abc import Sequence
from itertools import islice

from fizzle.core.commands.requests import Copy, Find, PaneRequest
from fizzle.core.corrections.new_dice import count_new_handfuls
from fizzle.core.model.events.common import Rolled
from fizzle.core.model.warheads import Detonation
from fizzle.core.views.handfuls import handfuls
from fizzle.core.views.log import MOST_FOUND, Passage, passages, rolls_found
from fizzle.core.views.tables.blast_table import damage_table, table_in_use
from fizzle.core.wording import counted
from fizzle.tui.drawing.layout import Wish
from fizzle.tui.drawing.rows import Row, Span, blank, fitted
from fizzle.tui.panes.base.keys import Key
from fizzle.tui.panes.base.list_pane import scrolled_to
from fizzle.tui.panes.base.log_rows import LogRow, by_missile, checklist, log_rows
from fizzle.tui.panes.base.pane import Actions, Drawing, Pane
from fizzle.tui.panes.base.view import View

# Older tellings are laid out only when the referee scrolls back to them.
_AT_A_TIME = 80
_LEAST_LOG = 3


class OutcomesPane(Pane):
    name, slot, hotkey = "outcomes", "log", "f4"
    keys = (
        Key("up", "earlier", "", lambda pane: pane.pick(-1)),
        Key("down", "later", "", lambda pane: pane.pick(1)),
        Key("enter", "fix this roll", "fix 14 10", lambda pane: pane.fix()),
        Key("ctrl+f", "find", "find gev4", lambda pane: pane.actions.offer("find ")),
        Key("f3", "find the same in the roster", "show find gev4", lambda pane: pane.go_to_roster(), in_footer=False),
        Key("ctrl+x", "copy", "copy 14", lambda pane: pane.copy()),
    )

    def __init__(self, actions: Actions, view: View) -> None:
        super().__init__(actions, view)
        self._width, self._height = 78, 1
        self._done_with: Detonation | None = None
        self._pinned_rows: list[Row] = []
        self._found: list[Rolled] = []
        """The rolls that `find` has narrowed the log to."""
        self._show_answer()

    def update(self, view: View) -> None:
        is_new = view.answered is not self.view.answered
        super().update(view)
        # What was found stays in view while it is being fixed.
        is_still_wanted = self.is_active or view.typed.startswith("fix ")
        if is_new or (self._search and not is_still_wanted):
            self._show_answer()
        if view.search:
            self._find(view.search)

    def answers_to(self, request: PaneRequest) -> bool:
        return isinstance(request, Find) or super().answers_to(request)

    def _find(self, search: str) -> None:
        self._show_answer()
        self._found = rolls_found(self.view.record, search)
        if self._found:
            self._search = search

    def _show_answer(self) -> None:
        self._search = ""
        self._found = []
        self._depth = _AT_A_TIME
        self._laid_out_for: object = None
        self._log: list[LogRow] = []
        self._top: int | None = None
        """The first row in view, once the referee has scrolled. Until then the pane follows the latest answer."""
        self._picked: int | None = None

    def _layout(self, width: int) -> list[LogRow]:
        opened = self._selected_roll()
        if self._laid_out_for != (width, self._depth, opened):
            self._log = log_rows(by_missile(self._found) or self._passages(opened), width - 1)
            self._laid_out_for = width, self._depth, opened
        return self._log

    def _passages(self, opened: int | None) -> list[Passage]:
        answered = self.view.answered
        told = list(islice(answered.log_backwards(self.view.record), self._depth + answered.unrecorded))
        return passages(told[::-1], opened)

    def _start_of_answer(self, log: list[LogRow]) -> int:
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
        if self.is_active or self._found or self._top is not None or self.view.answered.unrecorded > _LEAST_LOG:
            return []
        if game.attacks:
            texts = list(handfuls(game))[: count_new_handfuls(self.view.record)]
            first = [[Span(fitted(f"▶ {text}", width), "strong")] for text in texts[:1]]
            return first + [[Span(fitted(f"  {text}", width))] for text in texts[1:]]
        detonation = table_in_use(self.view.record)
        # Once the referee has said what the blast caught, Fizzle works out the odds.
        if detonation is None or detonation.reached or detonation is self._done_with:
            return []
        return [[Span(line)] for line in damage_table(game.rules, detonation.outcome)]

    def dismiss(self) -> None:
        self._done_with, self._top = self.game.detonation, None

    def wish(self, width: int) -> Wish:
        log, pinned = self._layout(width), len(self._pinned(width))
        if self._found:
            return Wish(wanted=len(log))
        wanted = pinned + len(log) - self._start_of_answer(log)
        return Wish(len(self._checklist(log)), wanted, insists=bool(pinned and not self.game.attacks))

    def _checklist(self, log: list[LogRow]) -> range:
        """Return the indices of the rows that list what to do at the table, which must stay in view.

        The range is empty if a paste went on to make more rolls after the list.
        """
        rows = checklist(log)
        if self.view.answered.entries > 1 and any(each.is_main_roll for each in log[rows.stop :]):
            return range(0)
        return rows

    def fit(self, width: int, height: int) -> None:
        log, pinned = self._layout(width), self._pinned(width)
        kept = max(min(len(log) - self._start_of_answer(log), _LEAST_LOG), len(self._checklist(log)))
        room = height - kept
        if not self.game.attacks:
            # The roll that decided the blast stays in view too.
            room = min(room, height - _rows_from_last_roll(log))
        if self.game.attacks:
            room = max(room, min(height // 2, height - len(self._checklist(log))))
        pinned = _cut_short(pinned, room)
        self._width, self._height = width, max(height - len(pinned), 0)
        self._pinned_rows = pinned

    def draw(self, width: int, height: int) -> Drawing:
        log, top, selected = self._layout(width), self._current_top(), self._selected_roll()
        rows = [each.marked(selected) for each in log[top : top + self._height]]
        if self._pinned_rows:
            rows += blank(self._height - len(rows)) + self._pinned_rows
        return Drawing(rows, self._caption(log, top))

    def _caption(self, log: list[LogRow], top: int) -> str:
        if len(self._found) == MOST_FOUND:
            return f"find {self._search}: the latest {MOST_FOUND} rolls"
        if self._found:
            return f"find {self._search}: {counted(len(self._found), 'roll')}"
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
            run = [at for at, each in enumerate(log[top:], top) if each.is_main_roll]
            if not (self.view.answered.queries or self.view.answered.aside or self._is_a_correction()):
                top = _with_checklist(max(run, default=top), self._checklist(log), self._height)
        return max(0, min(top, len(log) - self._height))

    def _is_a_correction(self) -> bool:
        return any(entry.said for entry in self.view.record.entries[-1:])

    def _roll_numbers(self) -> Sequence[int]:
        return [roll.number for roll in self._found] or range(1, self.game.rolls + 1)

    def _pick(self) -> int:
        """Return the number of the roll under the cursor, or 0. It is the latest until the referee moves."""
        numbers = self._roll_numbers()
        if self._picked and self._picked in numbers:
            return self._picked
        return max(numbers[-1:], default=0)

    def _selected_roll(self) -> int | None:
        if self.is_active or self._found:
            return self._pick()
        return None

    def _reach_further_back(self) -> int:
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
        if not self.game.rolls:
            return
        top = self._current_top()
        numbers = self._roll_numbers()
        self._picked = numbers[max(0, min(numbers.index(self._pick()) + step, len(numbers) - 1))]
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
        self.actions.play(Copy(self._pick()))

    def open(self, request: PaneRequest | None) -> None:
        if isinstance(request, Find):
            self._find(request.words)
        else:
            self.pick(0)

    def go_to_roster(self) -> None:
        self.actions.play(Find(self._search.casefold(), in_roster=True))

    def fix(self) -> None:
        if self.game.rolls:
            self.actions.offer(f"fix {self._pick()} ")
        else:
            self.actions.offer("fix ")


def _rows_from_last_roll(log: list[LogRow]) -> int:
    rolls = [each.passage for each in log if each.passage.rolls and each.passage.told.is_latest]
    if not rolls:
        return 0
    return len(log) - [each.passage for each in log].index(rolls[-1])


def _with_checklist(top: int, rows: range, height: int) -> int:
    """Return the first row to show, moved from `top` as little as will bring the checklist's rows into view."""
    if not rows:
        return top
    return min(max(top, rows.stop - height), rows.start)


def _cut_short(rows: list[Row], height: int) -> list[Row]:
    if len(rows) <= height:
        return rows
    if height < 1:
        return []
    return [*rows[: height - 1], [Span(f"  and {len(rows) - height + 1} more rows: `table` shows them all", "quiet")]]
