"""The table's page, on which the players watch the game.

It is complete as it is first served. Its script only swaps in each new body that the server sends.
"""

from html import escape

from fizzle.core.model.record import Record
from fizzle.core.views.prompt import prompt

FILES = {"page.css": "text/css", "page.js": "text/javascript"}
"""The files of this package that the page loads from beside its own address, with their content types."""


def body_of(name: str, record: Record) -> str:
    """Return the part of the page that changes with the game, as HTML on one line. `name` is the game's."""
    return f"<h1>{escape(name)}</h1><p>{escape(prompt(record.game).text)}</p>"


def page_around(body: str) -> str:
    """Return the whole page that holds this body."""
    return (
        '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title>Fizzle</title>'
        '<link rel="stylesheet" href="page.css"><script src="page.js" defer></script></head>'
        f"<body><main>{body}</main></body></html>\n"
    )
