"""The battle report.

A `Battle` gathers the facts from a game's events. `contents` arranges them as blocks of plain text, and the blocks
are then written as Markdown, as HTML, or as a post for Discord or a forum.

In each function, `day` is the date to show under the title, and `turn` keeps the report to that one player's turn.
It holds only what the table may see, unless `secrets` is asked for.
"""

from fizzle.core.model.record import Record
from fizzle.core.views.public import public_record
from fizzle.core.views.report.contents import contents, turn_in_brief
from fizzle.core.views.report.corrections import Retold
from fizzle.core.views.report.page import as_page
from fizzle.core.views.report.posts import as_bbcode, as_markdown, as_messages


def as_report(name: str, record: Record, day: str = "", turn: int | None = None, *, secrets: bool = False) -> str:
    return as_markdown(contents(name, _to_report(record, secrets), day, turn))


def as_html_report(name: str, record: Record, day: str = "", turn: int | None = None, *, secrets: bool = False) -> str:
    return as_page(name, contents(name, _to_report(record, secrets), day, turn))


def as_discord_report(
    name: str, record: Record, day: str = "", turn: int | None = None, *, secrets: bool = False
) -> str:
    return as_messages(contents(name, _to_report(record, secrets), day, turn, is_post=True))


def as_forum_report(name: str, record: Record, day: str = "", turn: int | None = None, *, secrets: bool = False) -> str:
    return as_bbcode(contents(name, _to_report(record, secrets), day, turn, is_post=True))


def turn_as_message(name: str, record: Record, turn: int) -> str:
    """Return the story of one turn for Discord. Only a very busy turn takes two messages."""
    return as_messages(turn_in_brief(name, public_record(record, with_notes=True), turn))


def _to_report(record: Record, secrets: bool) -> Record:
    return record if secrets else Retold(public_record(record, with_notes=True), record)
