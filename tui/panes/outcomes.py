"""The Outcomes pane: numbered rolls and rulings, newest last; and under them the table or the dice now wanted."""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from fizzle.core.language.requests import PaneRequest
from fizzle.core.model.events import Rolled
from fizzle.core.model.warheads import Detonation
from fizzle.core.views.blast_table import damage_table, table_in_use
from fizzle.core.views.handfuls import handfuls
from fizzle.core.views.log import Passage, Told, passages, told_backwards
from fizzle.tui.keys import Key
from fizzle.tui.layout import Wish
from fizzle.tui.pane import Actions, Drawing, Pane, View, scrolled_to
from fizzle.tui.rows import Row, Span, at_most, blank, fitted, restyled, wrapped

# Older tellings are laid out only when the referee scrolls back to them.
_AT_A_TIME = 80
_LEAST_LOG = 3


class _Line(NamedTuple):
    row: Row
    passage: Passage


class OutcomesPane(Pane):
    name, place, hotkey = "outcomes", "log", "f4"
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
        self._show_answer()

    def update(self, view: View) -> None:
        is_new = view.answered is not self.view.answered
        super().update(view)
        if is_new:
            self._show_answer()

    def _show_answer(self) -> None:
        self._depth = _AT_A_TIME
        self._laid_out_for: object = None
        self._lines: list[_Line] = []
        self._top: int | None = None
        self._picked: int | None = None

    def _layout(self, width: int) -> list[_Line]:
        opened = self._pick() if self.is_active else None
        if self._laid_out_for != (width, self._depth, opened):
            entries, aside, _ = self.view.answered
            told = list(islice(told_backwards(self.view.record, entries), self._depth))[::-1]
            told += [Told(each, is_latest=True) for each in aside]
            self._lines = [
                _Line(row, passage) for passage in passages(told, opened) for row in _rows(passage, width - 1)
            ]
            self._laid_out_for = width, self._depth, opened
        return self._lines

    def _start_of_answer(self, lines: list[_Line]) -> int:
        """Of a correction, what it says of itself matters most; of any other answer, its start."""
        entries, aside, _ = self.view.answered
        said = aside or (self.view.record.entries[-1].said if entries else ())
        latest = [at for at, line in enumerate(lines) if line.passage.told.is_latest]
        return next((at for at in latest if not said or lines[at].passage.told.telling is said[0]), len(lines))

    def _pinned(self, width: int) -> list[Row]:
        game = self.game
        # A long answer to a question, such as `table` or `units`, needs the room.
        if self.is_active or self._top is not None or len(self.view.answered.aside) > _LEAST_LOG:
            return []
        if game.attacks:
            return [
                [Span(fitted(f"{' ' if index else '▶'} {line}", width), "" if index else "strong")]
                for index, line in enumerate(handfuls(game))
            ]
        detonation = table_in_use(self.view.record)
        if detonation is None or detonation is self._done_with:
            return []
        return [[Span(line)] for line in damage_table(game.rules, detonation.outcome)]

    def dismiss(self) -> None:
        self._done_with, self._top = self.game.detonation, None

    def wish(self, width: int) -> Wish:
        lines, pinned = self._layout(width), len(self._pinned(width))
        return Wish(
            pinned, pinned + len(lines) - self._start_of_answer(lines), insists=bool(pinned and not self.game.attacks)
        )

    def draw(self, width: int, height: int) -> Drawing:
        lines, pinned, detonation = self._layout(width), self._pinned(width), self.game.detonation
        start = self._start_of_answer(lines)
        is_catching = self.view.typed.casefold().partition(" ")[0] in ("c", "caught")
        if self.game.attacks:
            pinned = _cut_short(pinned, max(height - min(len(lines) - start, _LEAST_LOG), height // 2))
        elif detonation and detonation.reached and not is_catching and len(pinned) + len(lines) - start > height:
            pinned = []  # The checklist comes first, and the table is back as soon as another `caught` is begun.
        self._width, self._height = width, max(height - len(pinned), 0)
        top = self._current_top()
        picked = self._pick() if self.is_active else None
        rows = [
            [
                Span("▌" if line.passage.told.is_latest else " ", "notable"),
                *restyled(line.row, "selected" if picked in line.passage.rolls else ""),
            ]
            for line in lines[top : top + self._height]
        ]
        return Drawing(rows + (blank(self._height - len(rows)) if pinned else []) + pinned, self._caption(lines, top))

    def _caption(self, lines: list[_Line], top: int) -> str:
        if (below := len(lines) - top - self._height) > 0:
            return f"↓ {below} more: PgDn"
        above = sum(line.passage.told.is_latest for line in lines[:top])
        return f"↑ {above} more: PgUp" if above else ""

    def _current_top(self) -> int:
        lines = self._layout(self._width)
        top = self._start_of_answer(lines) if self._top is None else self._top
        if self._top is None:
            # What matters most is the last roll, with its 2d6 if it is a 3d6, and what follows.
            run = [at for at, line in enumerate(lines[top:], top) if _is_of_a_run(line.passage)]
            top = run[-1] if run and not self.view.record.entries[-1].said else top
        return max(0, min(top, len(lines) - self._height))

    def _pick(self) -> int:
        return self._picked or self.game.rolls

    def _reach_further_back(self) -> int:
        """Lay out some older tellings, and say how many lines they add."""
        before = len(self._layout(self._width))
        self._depth *= 2
        return len(self._layout(self._width)) - before

    def scroll(self, rows: int) -> None:
        top = self._current_top() + rows
        while top < 0 and (added := self._reach_further_back()):
            top += added
        is_back_at_the_end = rows > 0 and self._top is not None and top >= len(self._lines) - self._height
        self._top = None
        # What is pinned gives way while the referee reads back, and returns at the end.
        if not (is_back_at_the_end and self._pinned(self._width)):
            self._top = max(top, 0)
        in_view = [
            line.passage.rolls for line in self._lines[self._current_top() :][: self._height] if line.passage.rolls
        ]
        self._picked = in_view[-1][-1] if in_view else self._picked

    def pick(self, step: int) -> None:
        if not self.game.rolls:
            return
        top = self._current_top()
        self._picked = max(1, min(self._pick() + step, self.game.rolls))
        while not (
            rows := [at for at, line in enumerate(self._layout(self._width)) if self._picked in line.passage.rolls]
        ):
            top += self._reach_further_back()
        self._top = scrolled_to(top, rows[0], self._height, len(self._lines))

    def page(self, direction: int) -> None:
        self.scroll(direction * max(self._height - 1, 1))

    def click(self, x: int, y: int) -> None:
        self._top = self._current_top()
        if y < self._height and (
            rolls := [each for line in self._lines[self._top + y :][:1] for each in line.passage.rolls]
        ):
            self._picked = rolls[0]

    def copy(self) -> None:
        self.actions.play(f"copy {self._pick() or ''}")

    def open(self, request: PaneRequest | None) -> None:
        self.pick(0)

    def fix(self) -> None:
        self.actions.offer(f"fix {self._pick()} " if self.game.rolls else "fix ")


def _is_of_a_run(passage: Passage) -> bool:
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
