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
    """As Textual names them, with spaces between."""
    label: str
    typed: str
    """A line that does the same, if there is one."""
    action: Callable[[Any], object]
    """Takes the pane, or the controller, that declares the key."""
    in_footer: bool = True
    while_typing: bool = False
    """It acts even when the entry line holds text. Other keys are then the line's."""

    @property
    def signs(self) -> list[str]:
        parts = (name.rpartition("+") for name in self.names.split())
        return [modifiers + plus + _SIGNS.get(key, key) for modifiers, plus, key in parts]


def find_key(keys: Iterable[Key], name: str, *, typing: bool) -> Key | None:
    return next((key for key in keys if name in key.names.split() and (key.while_typing or not typing)), None)


def key_rows(keys: Iterable[Key]) -> list[tuple[str, str, str]]:
    """The keys that do one thing, what that is, and a line that does the same."""
    rows: dict[tuple[str, str], list[str]] = {}
    for key in keys:
        rows.setdefault((key.label, key.typed), []).extend(key.signs)
    return [(" ".join(signs), *meaning) for meaning, signs in rows.items()]
