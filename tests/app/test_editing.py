"""Editing the entry line, from the bytes that terminals send."""

import pytest

from fizzle.tui.terminal.sequences import InputParser
from support.pilot import app

ESC, HOME = "\x1b", "\x1b[H"
WORD_LEFT = ["\x1bb", "\x1b\x1b[D", "\x1b\x1bOD", "\x1b[1;3D", "\x1b[1;5D", "\x1b[1;9D", "\x1b[98;3u"]
WORD_RIGHT = ["\x1bf", "\x1b\x1b[C", "\x1b\x1bOC", "\x1b[1;3C", "\x1b[1;5C", "\x1b[1;9C", "\x1b[102;3u"]
WORD_BACKSPACE = ["\x1b\x7f", "\x1b\x08", "\x1b[127;3u", "\x1b[127;5u", "\x1b[27;3;127~", "\x17"]
WORD_DELETE = ["\x1bd", "\x1b\x1b[3~", "\x1b[3;3~", "\x1b[3;5~", "\x1b[100;3u"]


@pytest.fixture(autouse=True, params=[True, False], ids=["as on POSIX", "as on Windows"])
def kitty_protocol(request, monkeypatch):
    """Textual reads the same bytes differently with the protocol off, which is how the app runs except on Windows."""
    monkeypatch.setattr("textual.constants.DISABLE_KITTY_KEY", request.param)


async def line_after(referee, *arrivals):
    """The entry line, once it has been cleared and each piece of input has arrived by itself."""
    await referee.press("escape")
    parser = InputParser()
    for arrival in arrivals:
        for event in parser.feed(arrival):
            referee.app.post_message(event)
    await referee.settle()
    return referee.typed


async def test_alt_edits_by_the_word_in_every_terminals_spelling():
    async with app() as referee:
        for key in WORD_LEFT:
            assert await line_after(referee, "l 9 gev hvy", key * 2, "2") == "l 9 2gev hvy", ascii(key)
        for key in WORD_RIGHT:
            assert await line_after(referee, "f gev hvy", HOME, key, "2", key * 5, "1") == "f 2gev hvy1", ascii(key)
        for key in WORD_BACKSPACE:
            assert await line_after(referee, "l 9 gev hvy", key, "inf") == "l 9 gev inf", ascii(key)
        for key in WORD_DELETE:
            assert await line_after(referee, "note l 9", HOME, key) == "l 9", ascii(key)


async def test_alt_with_any_other_moving_key_keeps_the_line():
    async with app() as referee:
        for key in ["\x1b[A", "\x1b[B", "[1;3A", "[1;3B", "[1;9B", "[1;3H", "[1;3F", "[5;3~", "[1;4D", "[1;7C"]:
            assert await line_after(referee, "l 9", ESC + key) == "l 9", ascii(key)


async def test_alt_keeps_a_refused_line_for_mending():
    async with app() as referee:
        assert await line_after(referee, "f hvy gev\r", "\x1b\x7f", "inf") == "f hvy inf"
        assert await line_after(referee, "f hvy gev\r", "\x1bb", "2") == "f hvy 2gev"


@pytest.mark.parametrize("line", ["f hvy", "d 3 2", "bravo", "l 9"])
async def test_esc_clears_the_line_for_the_next_however_they_arrive(line):
    async with app() as referee:
        assert await line_after(referee, f"oops{ESC}{line}") == line
        assert await line_after(referee, "oops", ESC, line) == line
        assert await line_after(referee, "oops", ESC, *line) == line


async def test_an_unusual_space_is_typed_as_a_space():
    async with app() as referee:
        for space in "\u3000\u00a0\u202f\u2009":
            assert await line_after(referee, f"l 9{space}2 gev") == "l 9 2 gev", ascii(space)
