"""The Help page: ten lines to start with, and then every key, command and rule table."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest

from fizzle.core.language.catalogue import GROUPS, described_forms
from fizzle.core.views.tables.rule_tables import rule_tables
from fizzle.tui.drawing.rows import Row, Span, padded, wrapped
from fizzle.tui.panes.base.keys import Key, key_rows
from fizzle.tui.panes.base.pane import Drawing, Pane

TEN_LINES = {
    "launch 9": "Launch a missile at a target 9 hexes away.",
    "fire 2gev hvy": "Two GEVs and a Heavy Tank shoot at it.",
    "7 10": "Type the dice that are asked for, as totals.",
    "roll": "Let Fizzle make the next roll.",
    "detonate 11": "The missile arrives, and its 3d6 roll is 11.",
    "caught 0: hvy 1: gev": "The blast has a Heavy Tank in its hex, and a GEV 1 away.",
    "turn": "End the turn.",
    "undo": "Take back the last line.",
    "find gev1": "List the rolls of a unit, or of a missile such as M1.",
    "fix 2 9": "Change roll #2 to a 9.",
}
_SHORT_FORMS = "`l`, `f`, `d` and `c` are short for launch, fire, detonate and caught."
_WHEN_WANTED = "For more, type `help map`, `help aim`, `help share` or `help export`."
_TITLES = ("Start here", "Keys", "Commands", "Rules")


class HelpPane(Pane):
    name, slot, hotkey = "help", "page", "f1"
    keys = (
        Key("left shift+tab", "previous page", "", lambda pane: pane.turn(-1)),
        Key("right tab", "next page", "", lambda pane: pane.turn(1)),
        Key("up", "scroll up", "", lambda pane: pane.scroll(-1), in_footer=False),
        Key("down", "scroll down", "", lambda pane: pane.scroll(1), in_footer=False),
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
        self._rows = list((self._start, self._keys, self._commands, self._tables)[self._page](width))
        self._top = max(0, min(self._top, len(self._rows) - height + 1))

    def draw(self, width: int, height: int) -> Drawing:
        tabs = [Span(f" {title} ") for title in _TITLES]
        tabs[self._page] = Span(f"[{_TITLES[self._page]}]", "banner")
        rows = [tabs, *self._rows[self._top :][: height - 1]]
        below = len(self._rows) - self._top - height + 1
        if below > 0:
            return Drawing(rows, f"↓ {below} more: PgDn")
        return Drawing(rows)

    def _start(self, width: int) -> Iterator[Row]:
        yield from _heading("Most games need only these ten lines")
        for line, meaning in TEN_LINES.items():
            yield from _described(line, meaning, 21, width)
        yield from wrapped(_SHORT_FORMS, width, "quiet")
        yield []
        yield from wrapped(_WHEN_WANTED, width)

    def _keys(self, width: int) -> Iterator[Row]:
        for title, keys in self.view.keys.items():
            yield from _heading(title)
            for signs, label, command in key_rows(keys):
                if command:
                    label += f", or type `{command}`"
                yield from _described(signs, label, 20, width)

    def _commands(self, width: int) -> Iterator[Row]:
        for group in GROUPS:
            yield from _heading(group.title)
            for line, meaning in (form for command in group.verbs for form in described_forms(command)):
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
