"""The report as Markdown, which has no pictures."""

import re
from collections.abc import Iterable, Sequence

from fizzle.core.views.report.blocks import Block, Heading, Items, Paragraph, Picture, Table

# GitHub looks for these after it has read the Markdown, so a backslash does not stop it. It does leave code alone.
_GITHUB_SHORTHAND = r"""
    (?<![\w.+-]) [\w.+-]+ @ [\w-]+ (?:\.[\w-]+)*  # an email address
    | @ [\w-]+ (?:[./][\w-]+)*                    # a person or a team
    | (?:\# | \b[Gg][Hh]-) [0-9]+                 # an issue
    | \b [0-9A-Fa-f]{7,40} \b                     # a commit
    | : [\w+-]+ :                                 # an emoji
    | \$ \w*                                      # either end of a formula
"""
# Inline markup, a web address, and what would start a list.
_MARKUP = r"[\\`*_\[\]<>|~&\#] | :(?=//) | (?<=www)\. | ^[-+=]"
_SPECIAL = re.compile(rf"(?P<shorthand>(?:{_GITHUB_SHORTHAND})+) | {_MARKUP}", re.VERBOSE)
_ORDERED_LIST = re.compile(r"^([0-9]+)([.)])(?=\s|$)")


def as_markdown(blocks: Sequence[Block]) -> str:
    return "\n\n".join(_block_as_markdown(block) for block in blocks if not isinstance(block, Picture)) + "\n"


def _escaped(text: str) -> str:
    """Return Markdown that shows the text as it is, with no markup or links."""
    return _ORDERED_LIST.sub(r"\1\\\2", _SPECIAL.sub(_made_plain, text.strip()))


def _made_plain(special: re.Match[str]) -> str:
    if special["shorthand"]:
        return f"`{special[0]}`"
    return f"\\{special[0]}"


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
