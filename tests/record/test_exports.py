import pytest
from hypothesis import given
from markdown_it import MarkdownIt

from fizzle.core.views.report import as_report
from fizzle.core.views.script import as_script
from fizzle.saves.session import Session
from support.games import random_game, randoms
from support.play import EXAMPLES, Table


@given(randoms)
def test_any_game_exported_and_replayed_ends_the_same(random):
    record = random_game(random).session.record
    again = Table(*as_script("game", record).splitlines(), session=Session(seed=99)).session.record
    assert again.game == record.game
    assert as_report("game", again) == as_report("game", record)


def test_the_report_tells_the_game_by_turn_and_missile():
    lines = (EXAMPLES / "two-craters.txt").read_text().splitlines()
    table = Table(
        *lines, "note Red is pleased", "fix 14 6", "launch offboard by red", "y", "undo", "n", "d", "roll", "undo"
    )
    report = as_report("friday", table.session.record)
    headings = [line for line in report.splitlines() if line.startswith("#")]
    assert headings[:5] == [
        "# Battle report: friday",
        "## Turn 1",
        "### M1: reduced explosion",
        "## Turn 2",
        "### M2: reduced explosion",
    ]
    assert "- Roll 6: 2d6 = 9 − 0 = 9: reduced explosion." in report
    assert "Red is pleased" in report and "0510 crater" in report and "fixed, was 1" in report
    assert "gev1: blue GEV in 0512, destroyed" in report.partition("## Losses")[2]
    assert "Withdrawn: Roll 16: 3d6" in report.partition("## Corrections")[2]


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
    ],
)
def test_names_and_notes_stay_text(text):
    table = Table(
        f'side "{text}"', f'unit hvy as "{text}"', f'launch 9 as "{text}!"', f'fire "{text}"', "10", f'note "{text}"'
    )
    record = table.play(f'set "{text}" destroyed').session.record
    tokens = MarkdownIt("gfm-like").parse(as_report(text, record))
    pieces = [piece for token in tokens for piece in token.children or []]
    assert {piece.type for piece in pieces} == {"text"}
    assert not any(
        token.type == "ordered_list_open" or (token.type == "bullet_list_open" and token.level) for token in tokens
    )
    assert {f'Note: "{text}"', f"{text}!", f"Battle report: {text}"} <= {piece.content for piece in pieces}
    assert Table(*as_script(text, record).splitlines()).json == table.json
