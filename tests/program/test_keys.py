"""Keys as real terminals send them, through a pseudo-terminal."""

import random
import signal
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fizzle.core.commands.missiles import Launch
from fizzle.core.errors import Refusal
from fizzle.core.playing import Unclear, command_in
from fizzle.core.referee import rule_on
from fizzle.core.rules.turn_choice import launching_side
from fizzle.saves.folder import SavesFolder
from fizzle.saves.loading import read_game
from fizzle.saves.session import Session
from fizzle.tui.terminal.sequences import InputParser
from support.games import SETUP, random_line
from support.play import FIZZLE, Table, fizzle, posix_only
from support.terminal import Terminal

pytestmark = posix_only

ESC, F1, F2, CTRL_O = "\x1b", "\x1bOP", "\x1bOQ", "\x0f"
SHOT = ["l 9", "f 3 gev"]
BETWEEN_LINES = [ESC, "\t", "\x1b[Z", F1, F2, "\x1bOR", "\x1bOS", "\x1b[15~", "\x1b[17~", CTRL_O]


def lines_after(keys, home, before=(), wait=True):
    """The lines that those keys add to the save, when they come in one burst."""
    fizzle("run", "-", "--game", "g", stdin="\n".join(before))
    with Terminal("--game", "g") as terminal:
        if wait:
            terminal.wait_for("Resumed")
        terminal.child.send(keys if isinstance(keys, bytes) else keys.encode())
        assert terminal.enter(f"{ESC}quit").exit_status() == 0
    return [entry.text for entry in read_game(home / "g.json").record.entries][len(before) :]


@pytest.mark.parametrize(
    ("keys", "lines"),
    [
        ("1\r2\r", ["2"]),
        (f"1\r\t{F2}2\r", ["2"]),
        ("1\r\x1b[200~2\x1b[201~\r", ["2"]),
        ("13\r\x7f1\r", ["11"]),
        ("1\r\x1b[C0\r", ["10"]),
        (f"find gev\rhold all\r{F2}status\r{F2}detonate\r", ["hold all", "detonate"]),
        ("\x1b[57400u\x1b[57413u\x1b[57401u\x1b[57414u", ["1+2"]),
        ("\x1bOq\x1bOk\x1bOr\x1bOM", ["1+2"]),
        ("56\x1b[127;2u\x1b[13;2u7\x1b[27;2;13~", ["5", "7"]),
        ("f gev hvy\x1b[1;3D\x1b\x1b[D2\x1b[1;3C3\r", ["fire 2 gev, 3 hvy"]),
        (f"1\roops{ESC}{ESC}[A0\r", ["10"]),
        (f"f 2gve{ESC}f hvy\r", ["fire hvy"]),
        (
            f"{F1}{ESC}note a line that is longer than any escape sequence\r",
            ["note a line that is longer than any escape sequence"],
        ),
        ("\x1b[O\x1b[200~5\r6\r\x1b[201~\r", ["5", "6"]),
        ("\x1b[200~5\r6\r\x1b[201~", []),
        (f"{CTRL_O}\r\r5\r", ["5"]),
        (b"\xf6\r5\r", ["5"]),
        ("\x1b[?2048;2$y\x1b[48;24;80;0;0t\x1b[<35;10;10M5\r", ["5"]),
        ("1\x1b[?99;1$y\x1b]11;rgb:1/2/3\x07\x1b[999~0\r\n", ["10"]),
    ],
    ids=ascii,
)
def test_keys_play_the_lines_that_were_meant(keys, lines, home):
    assert lines_after(keys, home, SHOT) == lines


def test_option_and_an_arrow_mend_a_line_and_esc_still_clears_one(home):
    with Terminal("--game", "g") as terminal:
        terminal.wait_for("Launch a missile").child.send(f"l 9 gev hvy{ESC}\x7f{ESC}b")
        terminal.wait_for("› l 9 gev  ").enter("2", f"oops{ESC}f 3inf")
        assert terminal.enter("quit").exit_status() == 0
    assert [entry.text for entry in read_game(home / "g.json").record.entries] == ["launch 9 fire 2 gev", "fire 3 inf"]


def test_lines_typed_while_the_app_starts_are_played_whole(home):
    assert lines_after("l 9\rf 2gev\r10 11\r", home, wait=False) == ["launch 9", "fire 2 gev", "10 11"]


def test_letters_in_the_games_list_find_a_game_and_delete_nothing(home):
    for name in ("today", "other", "g"):
        fizzle("run", "-", "--game", name, stdin=f"note {name}")
    with Terminal("--game", "g") as terminal:
        terminal.wait_for("Resumed").enter(f"{CTRL_O}today").wait_for("Resumed today")
    assert sorted(SavesFolder().names()) == ["g", "other", "today"]


def test_a_signal_gives_the_terminal_back():
    import termios

    with Terminal() as terminal:
        terminal.wait_for("Launch a missile").child.kill(signal.SIGTERM)
        while terminal.read():
            pass
        assert termios.tcgetattr(terminal.child.child_fd)[3] & termios.ECHO
        assert terminal.exit_status() == 143 and b"\x1b[?1049l" in terminal.output and b"\x1b[>" not in terminal.output


def test_it_refuses_to_run_unseen(tmp_path, home):
    with Terminal("-c", f"'{FIZZLE}' 2>log", program="/bin/sh") as terminal:
        assert terminal.exit_status() == 2
    assert "needs a terminal" in (tmp_path / "log").read_text() and not home.exists()


@pytest.mark.parametrize("broken", ["terminal.sequences.InputParser.tick", "control.controller.Controller.press"])
def test_a_crash_never_exits_0(broken):
    module, owner, method = f"fizzle.tui.{broken}".rsplit(".", 2)
    crash = f"from {module} import {owner}; {owner}.{method} = None; from fizzle.tui.cli.main import main; exit(main())"
    terminal = Terminal("-c", crash, program=sys.executable)
    assert terminal.enter("l").exit_status() == 1


@given(st.lists(st.text() | st.from_regex(r"\x1b(\[[<?]?[0-9;:]{0,40}\$?[a-zA-Z~]?|O.?)", fullmatch=True), max_size=8))
def test_no_input_crashes_the_parser_or_swallows_what_follows(pieces):
    parser = InputParser()
    events = [event for piece in [*pieces, "\x1b[201~\r\r\r\r", "zq"] for event in parser.feed(piece)]
    assert [event.character for event in events[-2:]] == ["z", "q"]


def raises_a_question(table, line):
    """Whether the app would ask what the line means, or might ask which turn it is."""
    game = table.session.game
    with suppress(Refusal):
        command = command_in(game, line)
        if isinstance(command, Launch) and launching_side(game, command) not in (None, *game.sides[:1]):
            return True
    try:
        rule_on(table.session.record, line, lambda: 1, in_app=True)
    except Refusal as refusal:
        return isinstance(refusal, Unclear)
    return line.startswith(("turn", "order"))


@pytest.mark.parametrize("seed", range(4))
def test_commands_typed_in_bursts_with_the_focus_anywhere_make_the_game_that_a_script_would(seed, home):
    chance, script, lines = random.Random(seed), Table(session=Session(seed=7)), []
    with Terminal("--game", "g", "--seed", 7, size=chance.choice([(80, 24), (140, 40)])) as terminal:
        while len(lines) < 120:
            line = SETUP[len(lines)] if len(lines) < len(SETUP) else random_line(script.session.game, chance)
            if raises_a_question(script, line):
                continue
            lines.append(line)
            with suppress(Refusal):
                script.session.play(line, in_app=True)
            terminal.enter("".join(chance.choices(BETWEEN_LINES, k=chance.randint(0, 3))) + line)
            terminal.read(chance.choice([0, 0, 0, 0.03]))
        assert terminal.enter("quit").exit_status() == 0
    assert read_game(home / "g.json").record.entries == script.session.record.entries
