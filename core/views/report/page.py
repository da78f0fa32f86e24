"""The report as one HTML file, which loads nothing and runs nothing."""

from collections.abc import Sequence
from itertools import groupby

from markupsafe import Markup

from fizzle.core.views.markup import element
from fizzle.core.views.report.blocks import Block, Heading, Items, Paragraph, Picture, Table
from fizzle.core.views.report.picture import figure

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
_LETTERS_ON_A_PHONE = 30
"""A table whose columns' longest words add up to more has each of its rows set as a paragraph there."""
_STYLE = """
html { background: #fbf9f4; color: #23211d; -webkit-text-size-adjust: 100%; }
body { font: 16px/1.5 system-ui, "Segoe UI", Helvetica, Arial, sans-serif; max-width: 50rem; margin: 0 auto;
  padding: 2rem 1rem; overflow-wrap: break-word; }
h1, h2 { font-family: Georgia, "Times New Roman", serif; line-height: 1.2; }
h1 { font-size: 2.2rem; margin: 0 0 .4rem; }
h2 { font-size: 1.4rem; margin: 2rem 0 .6rem; color: #8c2f1b; }
h3 { font-size: 1.05rem; margin: 1.2rem 0 .2rem; }
header { border-bottom: 3px double #8c2f1b; }
header p { font-size: 1.15rem; margin: .8rem 0; }
header h1 + p { font-size: 1rem; margin: 0; color: #625c50; }
p { margin: .5rem 0; }
ul { list-style: none; margin: .4rem 0; padding: 0; }
li { margin: .35rem 0; }
table { border-collapse: collapse; width: 100%; font-size: .93rem; font-variant-numeric: tabular-nums; }
th, td { text-align: left; padding: .3rem .8rem .3rem 0; }
th { font-size: .8em; color: #625c50; vertical-align: bottom; border-bottom: 1.5px solid #23211d; }
td { vertical-align: top; border-bottom: 1px solid #e0dacb; }
td:first-child { font-weight: 600; }
footer { margin-top: 2.5rem; font-size: .8rem; color: #625c50; }
figure { margin: .6rem 0; }
.board { display: block; }
@keyframes open-at-the-blast { from, to { scroll-snap-type: x mandatory; } }
@media print, (min-width: 601px) { .board { width: 100%; max-height: 46rem; } .start { display: none; } }
figcaption { display: flex; flex-wrap: wrap; gap: .15rem .9rem; margin-top: .5rem; font-size: .8rem; }
figcaption svg { width: 1.5em; height: 1.5em; vertical-align: middle; margin-right: .2em; }
@media screen and (max-width: 600px) {
  body { font-size: 15px; padding: 1.2rem .8rem; }
  h1 { font-size: 1.6rem; }
  th, td { padding-right: .45rem; }
  th { font-size: .85em; }
  .wide, .wide tbody { display: block; }
  .wide thead, .wide td:empty { display: none; }
  .wide tr { display: flex; flex-wrap: wrap; padding: .35rem 0; border-bottom: 1px solid #e0dacb; }
  .wide td { border: 0; overflow-wrap: anywhere; padding: 0 .9rem 0 0; }
  .wide td::before { content: attr(data-label) " "; font-size: .85em; font-weight: 400; color: #625c50; }
  .map { overflow-x: auto; animation: open-at-the-blast 1s; }
  figcaption::before { content: "Slide the map sideways for the rest."; width: 100%; color: #625c50; }
  .start { display: flex; width: max-content; }
  .start::after { content: ""; width: 1px; height: 1px; scroll-snap-align: center; }
}
@page { margin: 15mm; }
@media print {
  html { background: none; font-size: 11.5px; }
  body { font-size: 1rem; line-height: 1.35; max-width: none; padding: 0; }
  h2 { margin-top: 1.2rem; }
  h2, h3 { break-after: avoid; }
  th, td { padding-block: .15rem; }
  tr, li, figure { break-inside: avoid; }
  .columns { columns: 2; column-gap: 2.5rem; }
  .columns section { break-inside: avoid; display: flow-root; }
  p:has(+ table) { break-after: avoid; }
  .board { max-height: 165mm; }
}
"""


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
    return str(_PAGE.format(name=name, style=Markup(_STYLE), body=Markup("\n").join(body)))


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
            longest = (max(map(len, " ".join(cells).split())) for cells in zip(columns, *rows, strict=True))
            look = "wide" if sum(longest) > _LETTERS_ON_A_PHONE else None
            return element("table", element("thead", head), body, class_=look)
        case Picture(turn):
            return figure(turn)


def _row(columns: Sequence[str], cells: Sequence[str]) -> Markup:
    return element("tr", *(element("td", cell, data_label=name) for name, cell in zip(columns, cells, strict=True)))
