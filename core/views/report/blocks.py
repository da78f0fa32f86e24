"""The parts of a report. Every string in them is plain text, which each rendering escapes."""

from collections.abc import Sequence
from typing import NamedTuple

from fizzle.core.views.report.battle import Turn


class Heading(NamedTuple):
    level: int
    text: str
    narrow: bool = False
    """Its section may be printed in a column, so that the opening fits one page."""


class Paragraph(NamedTuple):
    text: str


class Item(NamedTuple):
    label: str
    text: str


class Items(NamedTuple):
    items: Sequence[Item]


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


class Picture(NamedTuple):
    """The board in that turn."""

    turn: Turn


Block = Heading | Paragraph | Items | Table | Picture


def table(columns: Sequence[str], rows: Sequence[Sequence[str | int]]) -> list[Block]:
    """A nought is left blank, and a column with nothing in it is left out."""
    kept = [index for index in range(len(columns)) if any(row[index] for row in rows)]
    cells = [[str(row[index] or "") for index in kept] for row in rows]
    return [Table([columns[index] for index in kept], cells)] if kept else []


def items(*pairs: tuple[str, str]) -> list[Block]:
    kept = [Item(label, text) for label, text in pairs if text]
    return [Items(kept)] if kept else []


def section(level: int, title: str, blocks: Sequence[Block], *, narrow: bool = False) -> list[Block]:
    return [Heading(level, title, narrow), *blocks] if blocks else []
