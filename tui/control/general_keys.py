"""The keys that work wherever the focus is. Their actions take the controller."""

from collections.abc import Callable
from typing import Any

from fizzle.tui.control.pane_list import PANES
from fizzle.tui.panes.base.keys import Key
from fizzle.tui.panes.base.pane import Pane
from fizzle.tui.panes.map.keys import BRUSH_KEYS


def _plays(line: str) -> Callable[[Any], object]:
    return lambda controller: controller.play(line, stay=line in ("undo", "redo"))


def _hotkey(pane: type[Pane]) -> Key:
    in_footer = pane.slot in ("side", "page")
    command = f"show {pane.name}"
    if pane.slot == "page":
        command = pane.name
    return Key(pane.hotkey, pane.name, command, lambda controller: controller.toggle(pane.name), in_footer)


_KEYS = (
    Key("enter", "play the line", "", lambda controller: controller.submit(), in_footer=False),
    Key("tab", "complete or next pane", "", lambda controller: controller.tab()),
    Key("escape", "clear", "", lambda controller: controller.escape()),
    Key("up", "earlier line", "", lambda controller: controller.recall(-1), in_footer=False),
    Key("down", "later line", "", lambda controller: controller.recall(1), in_footer=False),
    Key("ctrl+z", "undo", "undo", _plays("undo")),
    Key("ctrl+y", "redo", "redo", _plays("redo"), in_footer=False),
    *sorted((_hotkey(pane) for pane in PANES if pane.hotkey), key=lambda key: (len(key.names), key.names)),
    Key("f6", "craters", "craters", _plays("craters"), in_footer=False),
    Key("shift+tab", "previous pane", "", lambda controller: controller.cycle(-1), in_footer=False),
    Key("pageup", "page up", "", lambda controller: controller.focus.page(-1), in_footer=False),
    Key("pagedown", "page down", "", lambda controller: controller.focus.page(1), in_footer=False),
    Key("ctrl+c ctrl+q", "quit", "quit", _plays("quit")),
)
KEYS_ANYWHERE = tuple(key._replace(while_typing=True) for key in _KEYS)
KEYS_BY_PANE = {"Anywhere": _KEYS} | {pane.name.capitalize(): pane.keys for pane in PANES} | {"Brush": BRUSH_KEYS}
