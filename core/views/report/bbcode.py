"""The report as BBCode. It uses only bold text and lists, which every forum has."""

import re
from collections.abc import Sequence

from fizzle.core.views.report.blocks import Block, Heading, Items, Paragraph, Picture, Table, as_items

# BBCode has no way to escape a bracket, so users' brackets become look-alikes.
_LOOK_ALIKES = str.maketrans({"[": "［", "]": "］", "<": "‹", ">": "›"})
# An invisible space stops a mention or a link.
_TRIGGER = re.compile(r"@|:(?=//)|\.(?=[^\W\d])")


def as_bbcode(blocks: Sequence[Block]) -> str:
    return "\n".join(_block_as_bbcode(block) for block in blocks if not isinstance(block, Picture)).lstrip() + "\n"


def _block_as_bbcode(block: Heading | Paragraph | Items | Table) -> str:
    match block:
        case Heading(3, text):
            return f"[b]{_harmless(text)}[/b]"
        case Heading(_, text):
            return f"\n[b][u]{_harmless(text)}[/u][/b]"
        case Paragraph(text):
            return _harmless(text)
        case Items(items):
            lines = (f"[*][b]{_harmless(label)}:[/b] {_harmless(text)}" for label, text in items)
            return "\n".join(["[list]", *lines, "[/list]"])
        case Table():
            return _block_as_bbcode(as_items(block))


def _harmless(text: str) -> str:
    return _TRIGGER.sub("\\g<0>\u200b", text.translate(_LOOK_ALIKES))
