"""The battle report.

A `Battle` gathers the facts from a game's events. `contents` arranges them as blocks of plain text, and the blocks
are then written as Markdown or HTML.
"""

from fizzle.core.model.record import Record
from fizzle.core.views.report.contents import contents
from fizzle.core.views.report.markdown import as_markdown
from fizzle.core.views.report.page import as_page


def as_report(name: str, record: Record, day: str = "") -> str:
    """Return a game's battle report as Markdown. `day` is the date to show under the title."""
    return as_markdown(contents(name, record, day))


def as_html_report(name: str, record: Record, day: str = "") -> str:
    """Return a game's battle report as one HTML page. `day` is the date to show under the title."""
    return as_page(name, contents(name, record, day))
