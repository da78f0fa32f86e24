"""The report as one HTML file, which loads nothing and runs nothing."""

from collections.abc import Sequence
from itertools import groupby

from markupsafe import Markup

from fizzle.core.views.markup import element
from fizzle.core.views.report.blocks import Block, Heading, Items, Paragraph, Picture, Table
from fizzle.core.views.report.picture import figure
from fizzle.core.views.report.style import STYLE

_PAGE = Markup("""<!DOCTYPE html>
<html lang="en">
<head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Battle report: {name}</title>
<style>{style}</style></head>
<body>
{body}
<footer>Refereed with Fizzle, an unofficial aid for Ogre.</footer>
</body></html>
""")
_MOST_COLUMNS_ON_A_PHONE = 4
"""A table with more has each of its rows set as a paragraph there."""


def as_page(name: str, blocks: Sequence[Block]) -> str:
    sections: list[list[Block]] = []
    for block in blocks:
        if isinstance(block, Heading) and block.level <= 2:
            sections.append([])
        sections[-1].append(block)
    body = [element("header", *map(_as_html, sections[0]))]
    for narrow, run in groupby(sections[1:], key=lambda section: isinstance(section[0], Heading) and section[0].narrow):
        written = [element("section", *map(_as_html, section)) for section in run]
        body += [element("div", *written, class_="columns")] if narrow else written
    return str(_PAGE.format(name=name, style=Markup(STYLE), body=Markup("\n").join(body)))


def _as_html(block: Block) -> Markup:
    match block:
        case Heading(level, text):
            return element(f"h{level}", text)
        case Paragraph(text):
            return element("p", text)
        case Items(items):
            return element("ul", *(element("li", element("b", label, ":"), " ", text) for label, text in items))
        case Table(columns, rows):
            head = element("tr", *(element("th", column, scope="col") for column in columns))
            body = element("tbody", *(_row(columns, row) for row in rows))
            look = "wide" if len(columns) > _MOST_COLUMNS_ON_A_PHONE else None
            return element("table", element("thead", head), body, class_=look)
        case Picture(turn):
            return figure(turn)


def _row(columns: Sequence[str], cells: Sequence[str]) -> Markup:
    return element("tr", *(element("td", cell, data_label=name) for name, cell in zip(columns, cells, strict=True)))
