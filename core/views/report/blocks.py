"""The parts of a report. Every string in them is plain text, which each rendering escapes."""

from collections.abc import Sequence
from typing import NamedTuple

from fizzle.core.views.report.battle import Turn


class Heading(NamedTuple):
    level: int
    text: str
    narrow: bool = False
    """Whether its section may be printed in a column, so that the report's opening fits one page."""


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
    turn: Turn


Block = Heading | Paragraph | Items | Table | Picture


def table(columns: Sequence[str], rows: Sequence[Sequence[str | int]]) -> list[Block]:
    """Return a table as a list of one block, or no block if it is empty.

    A zero is left blank, and a column with nothing in it is left out.
    """
    kept = []
    for index in range(len(columns)):
        if any(row[index] for row in rows):
            kept.append(index)
    if not kept:
        return []
    cells = []
    for row in rows:
        cells.append([str(row[index] or "") for index in kept])
    return [Table([columns[index] for index in kept], cells)]


def as_items(rows: Table) -> Items:
    """Turn a table into a list, for a place that cannot show tables. Each row's first cell becomes its label."""
    first, *others = rows.columns
    entries = []
    for label, *cells in rows.rows:
        if not label or label[0].isdigit():
            label = f"{first} {label}".strip()
        facts = [f"{column}: {cell}" for column, cell in zip(others, cells, strict=True) if cell]
        entries.append(Item(label, " · ".join(facts) or "none"))
    return Items(entries)


def items(*pairs: tuple[str, str]) -> list[Block]:
    kept = [Item(label, text) for label, text in pairs if text]
    if not kept:
        return []
    return [Items(kept)]


def section(level: int, title: str, blocks: Sequence[Block], *, narrow: bool = False) -> list[Block]:
    if not blocks:
        return []
    return [Heading(level, title, narrow), *blocks]
