"""Writing a report for a site that has no tables, and a limit on the length of a post."""

from collections.abc import Callable, Iterator, Sequence
from textwrap import wrap
from typing import NamedTuple

from fizzle.core.views.report.blocks import Block, Heading, Items, Paragraph, Table, as_items

BETWEEN_POSTS = "\n---\n"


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
