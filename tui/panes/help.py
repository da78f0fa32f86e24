"""The Help page: the keys, the commands and the rule tables, each built from its real declarations."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest

from fizzle.core.language.commands.catalogue import GROUPS, described_forms
from fizzle.core.views.rule_tables import rule_tables
from fizzle.tui.drawing.rows import Row, Span, padded, wrapped
from fizzle.tui.panes.base.keys import Key, key_rows
from fizzle.tui.panes.base.pane import Drawing, Pane

_IN_SHORT = (
    "A missile in three lines: `l 9 2gev 5inf`, their dice, then `d` with its 3d6 and 2d6. "
    "Whatever you type goes to the entry line, from any pane."
)
_TITLES = ("Keys", "Commands", "Rules")


class HelpPane(Pane):
    name, slot, hotkey = "help", "page", "f1"
    keys = (
        Key("left shift+tab", "previous page", "", lambda pane: pane.turn(-1)),
        Key("right tab", "next page", "", lambda pane: pane.turn(1)),
        Key("up", "scroll up", "", lambda pane: pane.scroll(-1)),
        Key("down", "scroll down", "", lambda pane: pane.scroll(1)),
    )
    _page = _top = 0
    _rows: Sequence[Row] = ()

    def turn(self, step: int) -> None:
        self._page, self._top = (self._page + step) % len(_TITLES), 0

    def scroll(self, rows: int) -> None:
        self._top = max(0, self._top + rows)

    def click(self, x: int, y: int) -> None:
        if y == 0:
            self.turn(bisect(list(accumulate(len(title) + 2 for title in _TITLES[:-1])), x) - self._page)

    def fit(self, width: int, height: int) -> None:
        self._rows = list((self._keys, self._commands, self._tables)[self._page](width))
        self._top = max(0, min(self._top, len(self._rows) - height + 1))

    def draw(self, width: int, height: int) -> Drawing:
        tabs = [Span(f" {title} ") for title in _TITLES]
        tabs[self._page] = Span(f"[{_TITLES[self._page]}]", "banner")
        rows = [tabs, *self._rows[self._top :][: height - 1]]
        below = len(self._rows) - self._top - height + 1
        if below > 0:
            return Drawing(rows, f"↓ {below} more: PgDn")
        return Drawing(rows)

    def _keys(self, width: int) -> Iterator[Row]:
        yield from wrapped(_IN_SHORT, width)
        for title, keys in self.view.keys.items():
            yield from _heading(title)
            for signs, label, command in key_rows(keys):
                if command:
                    label += f", or type `{command}`"
                yield from _described(signs, label, 20, width)

    def _commands(self, width: int) -> Iterator[Row]:
        for group in GROUPS:
            yield from _heading(group.title)
            for line, meaning in (form for command in group.commands for form in described_forms(command)):
                yield from _described(line, meaning, 31, width)

    def _tables(self, width: int) -> Iterator[Row]:
        for title, lines in rule_tables(self.game.rules).items():
            yield from _heading(title)
            yield from (row for line in lines for row in wrapped(line, width))


def _heading(title: str) -> list[Row]:
    return [[], [Span(title, "notable strong")]]


def _described(term: str, meaning: str, term_width: int, width: int) -> Iterator[Row]:
    terms, meanings = wrapped(term, term_width - 1, "command"), wrapped(meaning, width - term_width)
    for left, right in zip_longest(terms, meanings):
        yield padded(left or [], term_width) + (right or [])
