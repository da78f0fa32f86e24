"""How a key is declared. The footer, the help and the manual all read these declarations."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

_SIGNS = {
    "enter": "⏎",
    "escape": "esc",
    "delete": "del",
    "pageup": "pgup",
    "pagedown": "pgdn",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
}


class Key(NamedTuple):
    names: str
    """The keys that do this, as Textual names them, with spaces between."""
    label: str
    command: str
    """A line that does the same, if there is one."""
    action: Callable[[Any], object]
    """What the key does. It is called with the pane that declares it, or for a general key with the controller."""
    in_footer: bool = True
    while_typing: bool = False
    """Whether it acts even when the entry line holds text. If not, it then edits that text."""

    @property
    def signs(self) -> list[str]:
        parts = (name.rpartition("+") for name in self.names.split())
        return [modifiers + plus + _SIGNS.get(key, key) for modifiers, plus, key in parts]


def find_key(keys: Iterable[Key], name: str, *, typing: bool) -> Key | None:
    return next((key for key in keys if name in key.names.split() and (key.while_typing or not typing)), None)


def key_rows(keys: Iterable[Key]) -> list[tuple[str, str, str]]:
    rows: dict[tuple[str, str], list[str]] = {}
    for key in keys:
        rows.setdefault((key.label, key.command), []).extend(key.signs)
    return [(" ".join(signs), *meaning) for meaning, signs in rows.items()]
