"""The Outcomes pane: numbered rolls and rulings, newest last."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from fizzle.core.model.events import Rolled, Telling
from fizzle.core.views.tellings import tellings
from fizzle.tui.keys import Key
from fizzle.tui.layout import Wish
from fizzle.tui.pane import Actions, Drawing, Pane, View, scrolled_to
from fizzle.tui.rows import Row, Span, restyled, wrapped

# Older entries are laid out only when the referee scrolls back to them.
_ENTRIES_AT_A_TIME = 30


class _Line(NamedTuple):
    row: Row
    telling: Telling
    is_latest: bool
    roll: int | None
    """The number of the standing roll that it shows."""


class OutcomesPane(Pane):
    name, place, hotkey = "outcomes", "log", "f4"
    keys = (
        Key("up", "earlier roll", "", lambda pane: pane.pick(-1)),
        Key("down", "later roll", "", lambda pane: pane.pick(1)),
        Key("enter", "fix this roll", "fix 14 10", lambda pane: pane.fix()),
    )
    _width, _height = 78, 1

    def __init__(self, actions: Actions, view: View) -> None:
        super().__init__(actions, view)
        self._lines: list[_Line] = []
        self._show_answer()

    def update(self, view: View) -> None:
        is_new = view.answered is not self.view.answered
        super().update(view)
        if is_new:
            self._show_answer()

    def _show_answer(self) -> None:
        total = len(self.view.record.entries)
        self._aside, self._latest_from = self.view.answered.aside, total - self.view.answered.entries
        self._first = max(0, total - _ENTRIES_AT_A_TIME)
        self._laid_out_for: int | None = None
        self._top: int | None = None
        self._picked: int | None = None

    def wish(self, width: int) -> Wish:
        lines = self._layout(width)
        return Wish(1, len(lines) - self._start_of_answer(lines))

    def _layout(self, width: int) -> list[_Line]:
        if self._laid_out_for != width:
            record = self.view.record
            entries = record.entries[self._first :]
            # Those of their steps that stand are the last ones that do.
            standing = set(map(id, record.steps[-sum(len(entry.steps) for entry in entries) :]))
            lines: list[_Line] = []
            for index, entry in enumerate(entries, self._first):
                latest = index >= self._latest_from
                for step in entry.steps:
                    stands = id(step) in standing
                    lines += _lines(tellings(step, self.game.rules) if stands else step.rolls, width, latest, stands)
                lines += _lines(entry.said, width, latest, True)
            self._lines, self._laid_out_for = lines + _lines(self._aside, width, True, True), width
        return self._lines

    def _start_of_answer(self, lines: list[_Line]) -> int:
        headline = self._headline()
        return next((at for at, line in enumerate(lines) if line.is_latest and line.telling == headline), len(lines))

    def _headline(self) -> Telling | None:
        """Of a run of shots or damage rolls the last matters most, with what follows it. Of the rest, the first."""
        entries = self.view.record.entries[self._latest_from :]
        if self._aside or not entries:
            return next(iter(self._aside), None)
        told: Sequence[Telling] = entries[-1].said or tellings(entries[-1].steps[0], self.game.rules)
        run = [each for each in told if isinstance(each, Rolled) and each.kind in ("intercept", "damage")]
        return run[-1] if run else next(iter(told), None)

    def _current_top(self, height: int) -> int:
        lines = self._layout(self._width)
        top = self._start_of_answer(lines) if self._top is None else self._top
        return max(0, min(top, len(lines) - height))

    def draw(self, width: int, height: int) -> Drawing:
        self._width, self._height = width, height
        lines, top = self._layout(width), self._current_top(height)
        picked = self._pick() if self.is_active else None
        below, above = len(lines) - top - height, sum(line.is_latest for line in lines[:top])
        caption = f"↓ {below} more: PgDn" if below > 0 else f"↑ {above} more: PgUp" if above else ""
        rows = [
            [
                Span("▌" if line.is_latest else " ", "notable"),
                *(restyled(line.row, "selected") if picked and line.roll == picked else line.row),
            ]
            for line in lines[top : top + height]
        ]
        return Drawing(rows, caption)

    def _pick(self) -> int:
        return self._picked or self.game.rolls

    def _reach_further_back(self) -> int:
        """Lay out some older entries, and say how many lines they add."""
        before = len(self._layout(self._width))
        self._first, self._laid_out_for = max(0, self._first - _ENTRIES_AT_A_TIME), None
        return len(self._layout(self._width)) - before

    def scroll(self, rows: int) -> None:
        height = self._height
        top = self._current_top(height) + max(-height, min(rows, height))
        while top < 0 and self._first:
            top += self._reach_further_back()
        self._top = max(top, 0)
        in_view = [line.roll for line in self._lines[self._current_top(height) :][:height] if line.roll]
        self._picked = in_view[-1] if in_view else self._picked

    def pick(self, step: int) -> None:
        if not self.game.rolls:
            return
        self._picked = max(1, min(self._pick() + step, self.game.rolls))
        top = self._current_top(self._height)
        while not (rows := [index for index, line in enumerate(self._lines) if line.roll == self._picked]):
            top += self._reach_further_back()
        self._top = scrolled_to(top, rows[0], self._height, len(self._lines))

    def open(self, words: str) -> None:
        self.pick(0)

    def fix(self) -> None:
        self.actions.offer(f"fix {self._pick()} " if self.game.rolls else "fix ")


def _lines(tellings: Sequence[Telling], width: int, latest: bool, stands: bool) -> list[_Line]:
    return [
        _Line(row, telling, latest, telling.number if stands and isinstance(telling, Rolled) else None)
        for telling in tellings
        for row in _rows(telling, width - 1, stands)
    ]


@lru_cache(maxsize=1024)
def _rows(telling: Telling, width: int, stands: bool) -> list[Row]:
    style = telling.tone
    if telling.tone == "aligned":
        return [[Span(str(telling), style)]]
    if not stands:
        return [[Span("withdrawn ", "quiet"), *row] for row in wrapped(str(telling), width - 10, "struck")]
    if telling.tone == "chore":
        first, *rest = wrapped(str(telling), width - 2, style)
        return [[Span("→ ", style), *first], *([Span("  "), *row] for row in rest)]
    return wrapped(str(telling), width, style)
