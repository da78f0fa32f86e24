"""F1: the keys, the commands and the rule tables, each built from its real declarations."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.keys import format_key
from textual.screen import Screen
from textual.widgets import Footer, Static

from fizzle.core.language.catalogue import GROUPS, described_forms
from fizzle.core.model.tables import Rules
from fizzle.core.views.rule_tables import rule_tables
from fizzle.tui import ink
from fizzle.tui.app import FizzleApp
from fizzle.tui.keys import key
from fizzle.tui.panes.dice import EntryLine
from fizzle.tui.panes.interceptors import InterceptorsPane
from fizzle.tui.panes.map import MapPane
from fizzle.tui.panes.missiles import MissilesPane
from fizzle.tui.panes.outcomes import OutcomesPane
from fizzle.tui.screens.games import GamesList, GamesScreen
from fizzle.tui.screens.table import TableScreen

KEYS_BY_PLACE: dict[str, Sequence[BindingType]] = {
    "Anywhere": [*TableScreen.BINDINGS, *FizzleApp.BINDINGS],
    "Entry line": EntryLine.BINDINGS,
    "Missiles": MissilesPane.BINDINGS,
    "Interceptors": InterceptorsPane.BINDINGS,
    "Outcomes": OutcomesPane.BINDINGS,
    "Map": MapPane.BINDINGS,
    "Games": [*GamesList.BINDINGS, *GamesScreen.BINDINGS],
}
_PAGES = ("Keys", "Commands", "Rules")


def key_rows(bindings: Sequence[BindingType]) -> list[tuple[str, str, str]]:
    """The keys, what they do, and the typed command that does the same."""
    keys: dict[tuple[str, str], list[str]] = {}
    for binding in Binding.make_bindings(bindings):
        modifiers, plus, name = binding.key.rpartition("+")
        keys.setdefault((binding.description, binding.tooltip), []).append(modifiers + plus + format_key(name))
    return [(" ".join(names), *meaning) for meaning, names in keys.items()]


class HelpScreen(Screen[None]):
    BINDINGS = [
        Binding("left,shift+tab", "turn(-1)", "previous page", priority=True),
        Binding("right,tab", "turn(1)", "next page", priority=True),
        key("escape,f1,q", "dismiss", "back", ""),
    ]

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._rules = rules
        self._page = 0
        self._tabs, self._text = Static(id="tabs"), Static()

    def compose(self) -> ComposeResult:
        yield self._tabs
        yield VerticalScroll(self._text, id="pages")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.action_turn(0)

    def action_turn(self, step: int) -> None:
        self._page = (self._page + step) % len(_PAGES)
        tabs = [
            (f"[{name}]", ink.BANNER) if index == self._page else (f" {name} ", ink.PLAIN)
            for index, name in enumerate(_PAGES)
        ]
        self._tabs.update(Text.assemble(" Help  ", *tabs, ("   ← → turn the page, ↑ ↓ PgDn scroll", ink.QUIET)))
        self._text.update(Group(*(self._keys, self._commands, self._tables)[self._page]()))
        self.query_one(VerticalScroll).scroll_home(animate=False)

    def _keys(self) -> Iterator[RenderableType]:
        yield Text("A missile in five lines:  l 9 · f 2gev 5inf · the dice · d · the 3d6 and 2d6")
        for place, bindings in KEYS_BY_PLACE.items():
            yield _heading(place)
            yield _columns(
                [(keys, does, typed and f"or type: {typed}") for keys, does, typed in key_rows(bindings)], 18, 22
            )

    def _commands(self) -> Iterator[RenderableType]:
        for group in GROUPS:
            yield _heading(group.title)
            yield _columns([form for command in group.commands for form in described_forms(command)], 29)

    def _tables(self) -> Iterator[RenderableType]:
        for title, lines in rule_tables(self._rules).items():
            yield _heading(title)
            yield Text("\n".join(lines))


def _heading(title: str) -> Text:
    return Text(f"\n{title}", ink.NOTABLE + ink.STRONG)


def _columns(rows: Sequence[Sequence[str]], *widths: int) -> Table:
    table = Table.grid(padding=(0, 1))
    for index, width in enumerate(widths):
        table.add_column(width=width, style=ink.PLAIN if index else ink.TYPED)
    table.add_column()
    for row in rows:
        table.add_row(*map(Text, row))
    return table
