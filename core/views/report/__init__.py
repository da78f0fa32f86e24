"""The battle report: events give a `Battle`, that gives blocks of plain text, and those give Markdown or HTML."""

from fizzle.core.model.record import Record
from fizzle.core.views.report.contents import contents
from fizzle.core.views.report.markdown import as_markdown
from fizzle.core.views.report.page import as_page


def as_report(name: str, record: Record, day: str = "") -> str:
    return as_markdown(contents(name, record, day))


def as_html_report(name: str, record: Record, day: str = "") -> str:
    return as_page(name, contents(name, record, day))
