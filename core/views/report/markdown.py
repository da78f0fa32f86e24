"""The report as Markdown, which has no pictures."""

import re
from collections.abc import Iterable, Sequence

from fizzle.core.views.report.blocks import Block, Heading, Items, Paragraph, Picture, Table

# Inline markup, what GitHub would turn into a link or mention, and what would start a list.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$@]|:(?=//)|(?<=www)\.|^[-+=]")
_ORDERED_LIST = re.compile(r"^([0-9]+)([.)])(?=\s|$)")


def as_markdown(blocks: Sequence[Block]) -> str:
    return "\n\n".join(_block_as_markdown(block) for block in blocks if not isinstance(block, Picture)) + "\n"


def _escaped(text: str) -> str:
    """Return text with a backslash before each character that Markdown would take for markup."""
    return _ORDERED_LIST.sub(r"\1\\\2", _MARKUP.sub(lambda match: "\\" + match[0], text.strip()))


def _table_row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(map(_escaped, cells))} |"


def _block_as_markdown(block: Heading | Paragraph | Items | Table) -> str:
    match block:
        case Heading(level, text):
            return f"{'#' * level} {_escaped(text)}"
        case Paragraph(text):
            return _escaped(text)
        case Items(items):
            return "\n".join(f"- **{_escaped(label)}:** {_escaped(text)}" for label, text in items)
        case Table(columns, rows):
            return "\n".join([_table_row(columns), f"|{'---|' * len(columns)}", *map(_table_row, rows)])
