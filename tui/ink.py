"""Styles, and text turned into rows of segments. Nothing is parsed as markup, so users' text stays text."""

import re
from functools import lru_cache

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from fizzle.core.model.events import Tone

Row = list[Segment]

PLAIN = Style()
QUIET = Style(color="#939bad")
STRONG = Style(bold=True)
NOTABLE = Style(color="#f0c674")
GRAVE = Style(color="#ff8f80", bold=True)
GOOD = Style(color="#9fd68a")
TYPED = Style(color="#7fd1f0")
STRUCK = QUIET + Style(strike=True)
SELECTED = Style(reverse=True)
BANNER = Style(color="#14171f", bgcolor="#f0c674", bold=True)

TONES: dict[Tone, Style] = {
    "plain": PLAIN,
    "notable": NOTABLE,
    "grave": GRAVE,
    "chore": GOOD,
    "aligned": PLAIN,
    "check": PLAIN,
    "hint": QUIET,
    "note": Style(italic=True),
}

_CONSOLE = Console(color_system=None, force_terminal=False, width=80)


def wrapped(text: str, width: int, style: Style = PLAIN) -> list[Row]:
    """Rows no wider than that, with any `commands` picked out."""
    rows, in_command = [], False
    for line in _broken(text, max(width, 1)):
        row = []
        for piece in filter(None, re.split("(`)", line)):
            row.append(Segment(piece, style + TYPED if in_command or piece == "`" else style))
            in_command ^= piece == "`"
        rows.append(row)
    return rows


@lru_cache(maxsize=512)
def _broken(text: str, width: int) -> tuple[str, ...]:
    if cell_len(text) <= width:
        return (text,)
    return tuple(line.plain.rstrip() for line in Text(text).wrap(_CONSOLE, width))


def fitted(text: str, width: int) -> str:
    """Exactly that wide: padded, or cut with an ellipsis."""
    if width <= 0:
        return ""
    return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"


def at_most(rows: list[Row], height: int, width: int) -> list[Row]:
    """The rows that fit, the last ending in an ellipsis if any were cut."""
    if len(rows) <= height or height <= 0:
        return rows[: max(height, 0)]
    last = rows[height - 1]
    room = min(Segment.get_line_length(last), max(width - 1, 0))
    return [*rows[: height - 1], [*Segment.adjust_line_length(last, room), Segment("…", QUIET)]]
