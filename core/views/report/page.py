"""The report as one HTML file, which loads nothing and runs nothing."""

from collections.abc import Sequence
from html import escape

from fizzle.core.views.report.blocks import Block, Heading, Items, Paragraph, Picture, Table
from fizzle.core.views.report.picture import figure
from fizzle.core.views.report.style import STYLE

# A cell no longer than this is kept on one line, so that a phone does not split a number or a short name.
_SHORT = 9


def as_page(name: str, blocks: Sequence[Block]) -> str:
    sections: list[list[str]] = []
    for block in blocks:
        if isinstance(block, Heading) and block.level <= 2:
            sections.append([])
        sections[-1].append(_written(block))
    header, *rest = ("\n".join(section) for section in sections)
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en">',
        '<head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>Battle report: {escape(name)}</title>",
        f"<style>{STYLE}</style></head>",
        f"<body><header>{header}</header>",
        *(f"<section>{section}</section>" for section in rest),
        "<footer>Refereed with Fizzle, an unofficial aid for Ogre.</footer>",
        "</body></html>",
    ]
    return "\n".join(lines) + "\n"


def _written(block: Block) -> str:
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
    return f'<td class="short">{escape(text)}</td>' if len(text) <= _SHORT else f"<td>{escape(text)}</td>"
