"""Small helpers for writing the page's HTML."""

from html import escape

from fizzle.core.model.game import Game
from fizzle.core.rules.score import sides_in_play
from fizzle.core.views.drawing.inks import TEXT, colour_name


def element(tag: str, classes: str, *children: str, key: str = "") -> str:
    """Return an HTML element with these CSS classes, around children that are already HTML.

    When its `key` changes, the page's script replaces the element rather than updating it, so that it is seen to
    arrive.
    """
    attributes = ""
    if classes:
        attributes += f' class="{classes}"'
    if key:
        attributes += f' data-key="{escape(key)}"'
    return f"<{tag}{attributes}>{' '.join(filter(None, children))}</{tag}>"


def words(tag: str, classes: str, text: object) -> str:
    """Return an element that holds plain text."""
    return element(tag, classes, escape(str(text)))


def icon(shape: str, frame: str = "-16 -13 32 26") -> str:
    """Wrap SVG shapes in a small inline `<svg>`. `frame` is its `viewBox`, which by default fits one counter."""
    return f'<svg class="icon" viewBox="{frame}" aria-hidden="true" {TEXT}>{shape}</svg>'


def tint(game: Game, side: str | None) -> str:
    """Return the class that gives an element a side's colour."""
    return f"is-{colour_name(sides_in_play(game), side)}"


def opening(text: str) -> str:
    """Return the text with a capital first letter."""
    return text[:1].upper() + text[1:]
