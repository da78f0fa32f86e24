"""The report as BBCode. It uses only bold and underlined text, which every forum has."""

import re
from collections.abc import Sequence

from fizzle.core.views.report.blocks import Block
from fizzle.core.views.report.posts import Site, as_posts

# BBCode has no way to escape a bracket, so users' brackets become look-alikes.
_LOOK_ALIKES = str.maketrans({"[": "［", "]": "］", "<": "‹", ">": "›"})
# An invisible space stops a mention or a link.
_TRIGGER = re.compile(r"@|:(?=//)|\.(?=[^\W\d])")
_LONGEST = 9_000
"""vBulletin takes 10,000 characters, and a browser sends each line break as two."""
_TITLE = "\n[b][u]{}[/u][/b]"


def as_bbcode(blocks: Sequence[Block]) -> str:
    return as_posts(blocks, Site(_LONGEST, (_TITLE, _TITLE, "[b]{}[/b]"), "• [b]{}:[/b] ", _harmless))


def _harmless(text: str) -> str:
    return _TRIGGER.sub("\\g<0>\u200b", text.translate(_LOOK_ALIKES))
