"""GitHub links some plain text after it has read the Markdown, unless that text is code."""

import pytest
from markdown_it import MarkdownIt

from fizzle.core.views.report.blocks import Heading, Items, Paragraph, Table
from fizzle.core.views.report.posts import as_markdown


def shown(text):
    """Check that each kind of block shows the text unchanged, and yield the part of it that is not code."""
    blocks = [Heading(1, text), Paragraph(text), Items([(text, text)]), Table([text], [[text]])]
    inlines = [token.children for token in MarkdownIt("gfm-like").parse(as_markdown(blocks)) if token.children]
    assert len(inlines) == 5
    for pieces in inlines:
        assert {piece.type for piece in pieces} <= {"text", "code_inline", "strong_open", "strong_close"}
        plain = " ".join(piece.content for piece in pieces if piece.type == "text")
        assert "".join(piece.content for piece in pieces) in (text, f"{text}: {text}")
        yield plain


@pytest.mark.parametrize(
    "shorthand",
    [
        "@name",
        "@club/team",
        "#3",
        "GH-3",
        "gh-3",
        "a5c3785",
        "a5c3785e" * 5,
        ":boom:",
        ":+1:",
        "a.b@c.example",
        "$",
    ],
)
@pytest.mark.parametrize("form", ["{0}", "ask {0}, then ({0}).", "`{0}`", "\\{0}|{0}\\", "*{0}* {0}", "{0}@x#1"])
def test_shorthand_is_shown_unchanged_and_only_as_code(shorthand, form):
    assert not any(shorthand in plain for plain in shown(form.format(shorthand)))


@pytest.mark.parametrize("text", ["odds 2:1 at 0713, 12 @ 3", "# one", "https://x.example/a", "www.x.example"])
def test_other_text_stays_plain(text):
    assert all(text in plain for plain in shown(text))
