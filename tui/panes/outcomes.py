"""The Outcomes pane: numbered rolls and rulings, newest last."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment

from fizzle.core.model.events import Rolled, Telling
from fizzle.core.views.tellings import tellings
from fizzle.tui import ink
from fizzle.tui.ink import Row
from fizzle.tui.keys import key
from fizzle.tui.panes.pane import Pane, scrolled_to

# Older entries are laid out only when the referee scrolls back to them.
_ENTRIES_AT_A_TIME = 30


class _Line(NamedTuple):
    row: Row
    telling: Telling
    is_latest: bool
    roll: int | None
    """The number of the standing roll that it shows."""


class OutcomesPane(Pane, can_focus=True):
    BINDINGS = [
        key("up", "pick(-1)", "earlier roll", "fix 14 10"),
        key("down", "pick(1)", "later roll", "fix 14 10"),
        key("enter,f", "fix", "fix this roll", "fix 14 10"),
    ]

    def __init__(self) -> None:
        super().__init__("outcomes", "Outcomes")
        self._aside: Sequence[Telling] = ()
        self._lines: list[_Line] = []
        self._laid_out_for: int | None = None
        self._first = 0
        self._latest_from = 0
        self._top: int | None = None
        self._picked: int | None = None

    def show_answer(self, new_entries: int, aside: Sequence[Telling] = ()) -> None:
        """The answer is that many entries from the end of the record, and any words that it does not keep."""
        total = len(self.table.session.record.entries)
        self._aside, self._latest_from = aside, total - new_entries
        self._first = max(0, total - _ENTRIES_AT_A_TIME)
        self._laid_out_for = self._top = self._picked = None

    def answer_height(self, width: int) -> int:
        lines = self._layout(width)
        return len(lines) - self._start_of_answer(lines)

    def _layout(self, width: int) -> list[_Line]:
        if self._laid_out_for != width:
            record = self.table.session.record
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
        entries = self.table.session.record.entries[self._latest_from :]
        if self._aside or not entries:
            return next(iter(self._aside), None)
        told: Sequence[Telling] = entries[-1].said or tellings(entries[-1].steps[0], self.game.rules)
        run = [each for each in told if isinstance(each, Rolled) and each.kind in ("intercept", "damage")]
        return run[-1] if run else next(iter(told), None)

    def _current_top(self, height: int) -> int:
        lines = self._layout(self.size.width)
        top = self._start_of_answer(lines) if self._top is None else self._top
        return max(0, min(top, len(lines) - height))

    def draw(self, width: int, height: int) -> list[Row]:
        lines, top = self._layout(width), self._current_top(height)
        picked = self._pick() if self.is_active else None
        below, above = len(lines) - top - height, sum(line.is_latest for line in lines[:top])
        self.set_caption(f"↓ {below} more: PgDn" if below > 0 else f"↑ {above} more: PgUp" if above else "")
        return [
            [
                Segment("▌" if line.is_latest else " ", ink.NOTABLE),
                *(
                    Segment.apply_style(line.row, post_style=ink.SELECTED)
                    if picked and line.roll == picked
                    else line.row
                ),
            ]
            for line in lines[top : top + height]
        ]

    def _pick(self) -> int:
        return self._picked or self.game.rolls

    def _reach_further_back(self) -> int:
        """Lay out some older entries, and say how many lines they add."""
        before = len(self._layout(self.size.width))
        self._first, self._laid_out_for = max(0, self._first - _ENTRIES_AT_A_TIME), None
        return len(self._layout(self.size.width)) - before

    def turn_page(self, direction: int) -> None:
        height = self.size.height
        top = self._current_top(height) + direction * max(height - 1, 1)
        while top < 0 and self._first:
            top += self._reach_further_back()
        self._top = max(top, 0)
        in_view = [line.roll for line in self._lines[self._current_top(height) :][:height] if line.roll]
        self._picked = in_view[-1] if in_view else self._picked
        self.redraw()

    def action_pick(self, step: int) -> None:
        if not self.game.rolls:
            return
        self._picked = max(1, min(self._pick() + step, self.game.rolls))
        top = self._current_top(self.size.height)
        while not (rows := [index for index, line in enumerate(self._lines) if line.roll == self._picked]):
            top += self._reach_further_back()
        self._top = scrolled_to(top, rows[0], self.size.height, len(self._lines))
        self.redraw()

    def on_focus(self) -> None:
        self.action_pick(0)

    def action_fix(self) -> None:
        self.table.offer(f"fix {self._pick()} " if self.game.rolls else "fix ")


def _lines(tellings: Sequence[Telling], width: int, latest: bool, stands: bool) -> list[_Line]:
    return [
        _Line(row, telling, latest, telling.number if stands and isinstance(telling, Rolled) else None)
        for telling in tellings
        for row in _rows(telling, width - 1, stands)
    ]


@lru_cache(maxsize=1024)
def _rows(telling: Telling, width: int, stands: bool) -> list[Row]:
    style = ink.TONES[telling.tone]
    if telling.tone == "aligned":
        return [[Segment(str(telling), style)]]
    if not stands:
        return [[Segment("withdrawn ", ink.QUIET), *row] for row in ink.wrapped(str(telling), width - 10, ink.STRUCK)]
    if telling.tone == "chore":
        first, *rest = ink.wrapped(str(telling), width - 2, style)
        return [[Segment("→ ", style), *first], *([Segment("  "), *row] for row in rest)]
    return ink.wrapped(str(telling), width, style)
