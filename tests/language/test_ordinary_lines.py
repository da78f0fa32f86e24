"""Ordinary lines never raise the question: none in the manual or an exported script is ambiguous."""

import re
from contextlib import suppress

import pytest
from hypothesis import given

from fizzle.core.errors import Refusal
from fizzle.core.language.catalogue import GROUPS
from fizzle.core.playing import Ambiguous, play
from fizzle.core.scripts import as_script
from fizzle.saves.session import Session
from support.games import random_game, randoms
from support.manual import GAMES_FOR_EXAMPLES, PAGES, blocks
from support.play import EXAMPLES, FIXTURES, Table

SCRIPTS = [block for page in PAGES for block in blocks(page, "text")] + [
    path.read_text(encoding="utf-8") for path in [*sorted(EXAMPLES.glob("*.txt")), FIXTURES / "river-line.txt"]
]


def lines_asked_about(script):
    """Play a script and list the lines that get a question."""
    session, asked = Session(seed=1), []
    for line in script.splitlines():
        try:
            session.play(line)
        except Ambiguous:
            asked.append(line)
    return asked


def test_an_ambiguous_line_is_noticed():
    assert lines_asked_about("l 9 4gev\n6,6 5,4") == ["6,6 5,4"]


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda text: re.sub(r"\W+", "-", text[:20]))
def test_no_script_in_the_manual_is_asked_about(script):
    assert lines_asked_about(script) == []


@pytest.mark.parametrize("lines", GAMES_FOR_EXAMPLES, ids=lambda lines: lines[-1][:20])
def test_no_example_in_the_help_is_asked_about(lines):
    record, asked = Table(*lines).session.record, []
    for line in (form for group in GROUPS for command in group.verbs for form in command.forms):
        with suppress(Refusal):
            try:
                play(record.game, line, lambda: 3)
            except Ambiguous:
                asked.append(line)
    assert asked == []


@given(randoms)
def test_no_exported_line_is_asked_about(random):
    assert lines_asked_about(as_script("game", random_game(random).session.record)) == []
