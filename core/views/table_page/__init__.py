"""The table's page, on which the players watch the game.

It is complete as it is first served. Its script only swaps in each new body that the server sends, and moves the view
of the board. The page's policy allows no inline script or style, so every look comes from `page.css`.
"""

from markupsafe import Markup

from fizzle.core.model.record import Record
from fizzle.core.views.table_page.call import call
from fizzle.core.views.table_page.panels import checklist, header, headline, missiles, rulings
from fizzle.core.views.table_page.parts import box
from fizzle.core.views.table_page.scene import Scene
from fizzle.core.views.table_page.stage import stage

FILES = {"page.css": "text/css", "page.js": "text/javascript", "icon.svg": "image/svg+xml"}
"""The files of this package that the page loads from beside its own address, with their content types."""

_PAGE = Markup("""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Fizzle: the table</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="page.css">
<script src="page.js" defer></script>
</head>
<body>
<p id="lost" role="alert">Out of touch with the referee. This may be out of date.</p>
<main>{body}</main>
</body>
</html>
""")


def body_of(name: str, record: Record) -> Markup:
    """Return the part of the page that changes with the game. `record` must be public, for all of it may be shown."""
    scene = Scene(record)
    jobs = checklist(scene)
    top = header(name, scene.game) + call(scene, is_brief=bool(jobs)) + headline(scene)
    return top + stage(scene) + missiles(scene) + box("div", "lists", jobs, rulings(scene))


def page_around(body: Markup) -> Markup:
    return _PAGE.format(body=body)
