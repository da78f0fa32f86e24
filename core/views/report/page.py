"""The report as one HTML file, which loads nothing and runs nothing."""

from collections.abc import Sequence
from html import escape
from itertools import groupby

from fizzle.core.views.report.blocks import Block, Heading, Items, Paragraph, Picture, Table
from fizzle.core.views.report.picture import figure
from fizzle.core.views.report.style import STYLE

# A phrase in a cell that is no longer than this stays on one line, so that a phone keeps a number with its word.
_SHORT = 12


def as_page(name: str, blocks: Sequence[Block]) -> str:
    """Write a report's blocks as a whole HTML page. `name` is the game's, for the page's title."""
    sections: list[list[Block]] = []
    for block in blocks:
        if isinstance(block, Heading) and block.level <= 2:
            sections.append([])
        sections[-1].append(block)
    body = [_in_element("header", sections[0])]
    for narrow, run in groupby(sections[1:], key=lambda section: isinstance(section[0], Heading) and section[0].narrow):
        written = "\n".join(_in_element("section", section) for section in run)
        if narrow:
            written = f'<div class="columns">{written}</div>'
        body.append(written)
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en">',
        '<head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>Battle report: {escape(name)}</title>",
        f"<style>{STYLE}</style></head>",
        "<body>",
        *body,
        "<footer>Refereed with Fizzle, an unofficial aid for Ogre.</footer>",
        "</body></html>",
    ]
    return "\n".join(lines) + "\n"


def _in_element(tag: str, blocks: Sequence[Block]) -> str:
    """Write blocks as HTML, inside one element with this tag."""
    return "\n".join([f"<{tag}>", *map(_block_as_html, blocks), f"</{tag}>"])


def _block_as_html(block: Block) -> str:
    match block:
        case Heading(level, text):
            return f"<h{level}>{escape(text)}</h{level}>"
        case Paragraph(text):
            return f"<p>{escape(text)}</p>"
        case Items(items):
            lines = "\n".join(f"<li><b>{escape(label)}:</b> {escape(text)}</li>" for label, text in items)
            return f"<ul>{lines}</ul>"
        case Table(columns, rows):
            head = "".join(f'<th scope="col">{escape(column)}</th>' for column in columns)
            body = "\n".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in rows)
            return f'<div class="table"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'
        case Picture(turn):
            return figure(turn)


def _cell(text: str) -> str:
    """Write one cell of a table as HTML, with each short phrase in it kept on one line."""
    phrases = []
    for phrase in text.split(", "):
        if len(phrase) <= _SHORT:
            phrases.append(f'<span class="short">{escape(phrase)}</span>')
        else:
            phrases.append(escape(phrase))
    return f"<td>{', '.join(phrases)}</td>"
