"""The report as Discord messages, which have no tables and a limit on their length."""

import re
from collections.abc import Iterator, Sequence
from textwrap import wrap

from fizzle.core.views.report.blocks import Block, Heading, Items, Paragraph, Table, as_items

MESSAGE_LENGTH = 2_000
BETWEEN_MESSAGES = "\n---\n"

_LONGEST_PIECE = 800
"""Even if each of its characters is escaped or counts double, so much text fits a message with a label."""
_MARKUP = re.compile(r"[\\`*_~|<>\[\]]|^[-+]")
# A backslash does not stop a mention, a channel, an emoji or a link, but an invisible space does.
_TRIGGER = re.compile(r"[@#]|:(?=\S)|\.(?=[^\W\d])")
_INVISIBLE_SPACE = "\u200b"


def as_messages(blocks: Sequence[Block]) -> str:
    """Write blocks as messages that each fit Discord's limit, with a line of dashes between them."""
    messages: list[str] = []
    for passage in _passages(blocks):
        if messages and _length(f"{messages[-1]}\n{passage}") <= MESSAGE_LENGTH:
            messages[-1] += f"\n{passage}"
        else:
            messages.append(passage)
    return BETWEEN_MESSAGES.join(messages) + "\n"


def _length(text: str) -> int:
    """Count characters as Discord's own editor may, with two for most emoji."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


def _passages(blocks: Sequence[Block]) -> Iterator[str]:
    """Yield the blocks as Discord text, in pieces that must each stay in one message: a line and its headings."""
    headings = ""
    for block in blocks:
        if isinstance(block, Heading):
            headings += f"{'#' * block.level} {_escaped(block.text)}\n"
            continue
        for line in _lines(block):
            yield headings + line
            headings = ""


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Paragraph(text):
            yield from _pieces("", text)
        case Items(items):
            for label, text in items:
                yield from _pieces(f"- **{_escaped(label)}:** ", text)
        case Table():
            yield from _lines(as_items(block))


def _pieces(start: str, text: str) -> Iterator[str]:
    """Yield a text as escaped lines that each fit a message. The first begins with `start`, and the rest with "…"."""
    for piece in wrap(text, _LONGEST_PIECE, break_on_hyphens=False):
        yield start + _escaped(piece)
        start = "… "


def _escaped(text: str) -> str:
    """Return text that Discord shows as it is, with no markup, mention or link."""
    return _TRIGGER.sub(rf"\g<0>{_INVISIBLE_SPACE}", _MARKUP.sub(r"\\\g<0>", text))
