import pytest
from hypothesis import given
from markdown_it import MarkdownIt

from fizzle.core.scripts import as_script
from fizzle.core.views.report import as_html_report, as_report
from fizzle.saves.session import Session
from support.games import random_game, randoms
from support.play import Table
from support.reports import Page


@given(randoms)
def test_any_game_exported_and_replayed_ends_the_same(random):
    record = random_game(random).session.record
    again = Table(*as_script("game", record).splitlines(), session=Session(seed=99)).session.record
    assert again.game == record.game
    assert as_report("game", again) == as_report("game", record)


@pytest.mark.parametrize(
    "text",
    [
        "[b]Zoë",
        "*a* _b_ `c`",
        "<img src=x>",
        "a|b",
        "![x](y)",
        "&amp; \\",
        "1. x",
        "- x",
        "~~x~~",
        "http://x.example",
        "# 戦車",
        "' onload='x",
        "</title></svg><script>",
    ],
)
def test_names_and_notes_stay_text(text):
    table = Table("map gev", f'side "{text}"', f'unit hvy 0505 as "{text}"', "side red", "unit mcrl 0501")
    table.play(f'launch mcrl1 to 0506 as "{text}!"', "10", f'note "{text}"', f'set "{text}" destroyed')
    record = table.session.record
    wanted = {f'"{text}"', text, f"{text}!", f"Battle report: {text}"}
    tokens = MarkdownIt("gfm-like").parse(as_report(text, record))
    pieces = [piece for token in tokens for piece in token.children or []]
    assert {piece.type for piece in pieces} == {"text", "strong_open", "strong_close"}
    assert not any(
        token.type == "ordered_list_open" or (token.type == "bullet_list_open" and token.level) for token in tokens
    )
    assert wanted <= {piece.content.strip() for piece in pieces}
    page = Page(as_html_report(text, record))
    assert wanted | {f"0505: {text} (ready)", f"{text} unit"} <= set(page.texts)
    assert Table(*as_script(text, record).splitlines()).json == table.json
