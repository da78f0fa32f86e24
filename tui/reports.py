"""The battle report, with the date that the core cannot know."""

from datetime import date

from fizzle.core.model.record import Record


def report(name: str, record: Record, began: date, *, html: bool) -> str:
    from fizzle.core.views.report import as_html_report, as_report  # Too slow for every start.

    return (as_html_report if html else as_report)(name, record, f"{began.day} {began:%B %Y}")
