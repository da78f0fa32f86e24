"""The log as rows of the screen, and where its checklist is among them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from fizzle.core.model.events.common import Rolled, Said
from fizzle.core.views.log import Passage, Told
from fizzle.tui.drawing.rows import Row, Span, at_most, restyled, wrapped


class LogRow(NamedTuple):
    row: Row
    passage: Passage

    def marked(self, selected: int | None) -> Row:
        """Return the row as drawn, with a bar in the margin if it is part of the latest answer.

        It is highlighted if it shows the roll whose number is `selected`.
        """
        bar, style = " ", ""
        if self.passage.told.is_latest:
            bar = "▌"
        if selected in self.passage.rolls:
            style = "selected"
        return [Span(bar, "notable"), *restyled(self.row, style)]

    @property
    def is_main_roll(self) -> bool:
        """Whether it shows a summary of rolls, or any roll but the follow-up 2d6 for a fizzle's effect."""
        telling = self.passage.told.telling
        return self.passage.is_summary or (isinstance(telling, Rolled) and telling.kind != "effect")


def log_rows(passages: Sequence[Passage], width: int) -> list[LogRow]:
    return [LogRow(row, passage) for passage in passages for row in _rows(passage, width)]


def by_missile(rolls: Sequence[Rolled]) -> list[Passage]:
    passages = []
    for missile, its_rolls in groupby(rolls, key=lambda roll: roll.missile):
        passages.append(Passage(Told(Said(f"Rolls for {missile}:", "notable"))))
        passages += [Passage(Told(roll), (roll.number,)) for roll in its_rolls]
    return passages


def checklist(log: Sequence[LogRow]) -> range:
    """Return the indices of the rows of the latest answer's last list of things to do at the table.

    The range includes the list's heading, and is empty if the answer has no such list.
    """
    chores = [at for at, each in enumerate(log) if each.passage.told.is_latest and _is_chore(each)]
    if not chores:
        return range(0)
    start = chores[-1]
    while start - 1 in chores:
        start -= 1
    if start and str(log[start - 1].passage.told.telling).endswith(":"):
        start -= 1
    return range(start, chores[-1] + 1)


def _is_chore(row: LogRow) -> bool:
    return row.passage.told.telling.tone == "chore"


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
