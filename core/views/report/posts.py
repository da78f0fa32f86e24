"""Writing a report without its pictures: in Markdown, or as posts of limited length for Discord or a forum."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from textwrap import wrap
from typing import NamedTuple

from fizzle.core.views.report.blocks import Block, Heading, Items, Paragraph, Picture, Table, as_items

BETWEEN_POSTS = "\n---\n"
_DISCORD_MARKUP = re.compile(r"[\\`*_~|<>\[\]]|^[-+]")
# A backslash does not stop a mention, a channel, an emoji or a link, but an invisible space does.
_DISCORD_TRIGGER = re.compile(r"[@#]|:(?=\S)|\.(?=[^\W\d])")
_INVISIBLE_SPACE = "\u200b"
# BBCode has no way to escape a bracket, so users' brackets become look-alikes.
_LOOK_ALIKES = str.maketrans({"[": "［", "]": "］", "<": "‹", ">": "›"})
_FORUM_TRIGGER = re.compile(r"@|:(?=//)|\.(?=[^\W\d])")
_FORUM_LONGEST = 9_000
"""vBulletin takes 10,000 characters, and a browser sends each line break as two."""
_FORUM_TITLE = "\n[b][u]{}[/u][/b]"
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


class Site(NamedTuple):
    """How long a post may be, the patterns of its headings by level and of an item's label, and how it escapes."""

    longest: int
    headings: tuple[str, str, str]
    label: str
    escaped: Callable[[str], str]


def as_posts(blocks: Sequence[Block], site: Site) -> str:
    posts: list[str] = []
    for passage in _passages(blocks, site):
        if posts and _length(f"{posts[-1]}\n{passage}") <= site.longest:
            posts[-1] += f"\n{passage}"
        else:
            posts.append(passage.lstrip())
    return BETWEEN_POSTS.join(posts) + "\n"


def _length(text: str) -> int:
    """Count characters as a site's own editor may, with two for most emoji."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


def _passages(blocks: Sequence[Block], site: Site) -> Iterator[str]:
    """Yield the pieces that must each stay in one post: a line and its headings."""
    headings = ""
    for block in blocks:
        if isinstance(block, Heading):
            headings += site.headings[block.level - 1].format(site.escaped(block.text)) + "\n"
            continue
        for line in _lines(block, site):
            yield headings + line
            headings = ""


def _lines(block: Block, site: Site) -> Iterator[str]:
    match block:
        case Paragraph(text):
            yield from _pieces("", text, site)
        case Items(items):
            for label, text in items:
                yield from _pieces(site.label.format(site.escaped(label)), text, site)
        case Table():
            yield from _lines(as_items(block), site)


def _pieces(start: str, text: str, site: Site) -> Iterator[str]:
    """Yield a text as lines that fit a post with their label, even if every character is escaped or counts double."""
    for piece in wrap(text, site.longest * 2 // 5, break_on_hyphens=False):
        yield start + site.escaped(piece)
        start = "… "


def as_messages(blocks: Sequence[Block]) -> str:
    return as_posts(blocks, Site(2_000, ("# {}", "## {}", "### {}"), "- **{}:** ", _for_discord))


def _for_discord(text: str) -> str:
    """Return text that Discord shows as it is, with no markup, mention or link."""
    return _DISCORD_TRIGGER.sub(rf"\g<0>{_INVISIBLE_SPACE}", _DISCORD_MARKUP.sub(r"\\\g<0>", text))


def as_bbcode(blocks: Sequence[Block]) -> str:
    """Use only bold and underlined text, which every forum has."""
    headings = _FORUM_TITLE, _FORUM_TITLE, "[b]{}[/b]"
    return as_posts(blocks, Site(_FORUM_LONGEST, headings, "• [b]{}:[/b] ", _for_a_forum))


def _for_a_forum(text: str) -> str:
    return _FORUM_TRIGGER.sub("\\g<0>" + _INVISIBLE_SPACE, text.translate(_LOOK_ALIKES))
