"""Small helpers for writing the page's HTML."""

from markupsafe import Markup

from fizzle.core.model.game import Game
from fizzle.core.rules.score import sides_in_play
from fizzle.core.views.drawing.inks import TEXT, colour_name
from fizzle.core.views.markup import element


def box(tag: str, classes: str, *children: str, key: str = "") -> Markup:
    """Return an element with these CSS classes, and with spaces between its children.

    When its `key` changes, the page's script replaces the element, so that it is seen to arrive.
    """
    return element(tag, Markup(" ").join(filter(None, children)), class_=classes, data_key=key)


def picture(classes: str, label: str, shapes: Markup, frame: object = "-16 -13 32 26") -> Markup:
    """Return an `<svg>`. `frame` is its `viewBox`, which by default fits one counter."""
    svg = Markup('<svg class="{}" role="img" aria-label="{}" viewBox="{}" {}>{}</svg>')
    return svg.format(classes, label, str(frame), TEXT, shapes)


def tint(game: Game, side: str | None) -> str:
    return f"is-{colour_name(sides_in_play(game), side)}"
