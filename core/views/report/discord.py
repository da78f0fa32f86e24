"""The report as Discord messages, which have no tables and a limit on their length."""

import re
from collections.abc import Sequence

from fizzle.core.views.report.blocks import Block
from fizzle.core.views.report.posts import Site, as_posts

_MARKUP = re.compile(r"[\\`*_~|<>\[\]]|^[-+]")
# A backslash does not stop a mention, a channel, an emoji or a link, but an invisible space does.
_TRIGGER = re.compile(r"[@#]|:(?=\S)|\.(?=[^\W\d])")
_INVISIBLE_SPACE = "\u200b"


def as_messages(blocks: Sequence[Block]) -> str:
    return as_posts(blocks, Site(2_000, ("# {}", "## {}", "### {}"), "- **{}:** ", _escaped))


def _escaped(text: str) -> str:
    """Return text that Discord shows as it is, with no markup, mention or link."""
    return _TRIGGER.sub(rf"\g<0>{_INVISIBLE_SPACE}", _MARKUP.sub(r"\\\g<0>", text))
