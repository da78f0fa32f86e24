"""Text as rows of styled spans. Nothing is parsed as markup, so users' text stays text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size


class Span(NamedTuple):
    text: str
    style: str = ""
    """Names from `styles.py`, with spaces between them. A later one overrules an earlier."""


Row = list[Span]


def wrapped(text: str, width: int, style: str = "") -> list[Row]:
    """Wrap text into rows of at most this width, with any `commands` picked out."""
    rows, in_command = [], False
    for row_text in _broken(text, max(width, 1)):
        row = []
        for piece in filter(None, re.split("(`)", row_text)):
            if in_command or piece == "`":
                row.append(Span(piece, f"{style} command"))
            else:
                row.append(Span(piece, style))
            in_command ^= piece == "`"
        rows.append(row)
    return rows


@lru_cache(maxsize=512)
def _broken(text: str, width: int) -> tuple[str, ...]:
    # Not textwrap, which counts characters where a terminal counts cells.
    if cell_len(text) <= width:
        return (text,)
    rows, room = [""], width
    for word in _words(text, width):
        size = cell_len(word)
        if size > room and rows[-1]:
            rows.append("")
            room = width
        rows[-1] += f"{word} "
        room -= size + 1
    return tuple(row.rstrip() for row in rows)


def _words(text: str, width: int) -> Iterator[str]:
    for word in text.split(" "):
        if cell_len(word) > width:
            yield from chop_cells(word, width)
        else:
            yield word


def fitted(text: str, width: int) -> str:
    if width <= 0:
        return ""
    if cell_len(text) > width:
        return set_cell_size(text, width - 1) + "…"
    return set_cell_size(text, width)


def width_of(row: Row) -> int:
    return sum(cell_len(span.text) for span in row)


def padded(row: Row, width: int) -> Row:
    spans: Row = []
    for span in row:
        size = cell_len(span.text)
        if size > width:
            return [*spans, Span(set_cell_size(span.text, max(width, 0)), span.style)]
        spans.append(span)
        width -= size
    if width:
        spans.append(Span(" " * width))
    return spans


def restyled(row: Row, style: str) -> Row:
    return [Span(span.text, f"{span.style} {style}") for span in row]


def at_most(rows: list[Row], height: int, width: int) -> list[Row]:
    """Return the rows that fit in this height. If any are left out, the last ends in an ellipsis."""
    if len(rows) <= height or height <= 0:
        return rows[: max(height, 0)]
    last = rows[height - 1]
    return [*rows[: height - 1], [*padded(last, min(width_of(last), max(width - 1, 0))), Span("…", "quiet")]]


def blank(count: int) -> list[Row]:
    return [[] for _ in range(count)]
