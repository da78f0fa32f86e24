"""Writing HTML and SVG. Text is escaped unless it is `Markup`, which only these functions and literals make."""

from markupsafe import Markup, escape


def element(tag: str, *children: object, **attributes: object) -> Markup:
    """Return an element around its children. An attribute's `_` is written `-`, and a last one is left out.

    An attribute whose value is None or "" is left out too.
    """
    written = Markup().join(
        Markup(' {}="{}"').format(name.rstrip("_").replace("_", "-"), value)
        for name, value in attributes.items()
        if value not in (None, "")
    )
    return Markup("<{0}{1}>{2}</{0}>").format(tag, written, Markup().join(map(escape, children)))
