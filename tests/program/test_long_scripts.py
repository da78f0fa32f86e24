"""When `fizzle run` saves, when it answers, and what it warns of."""

import io
import json
import subprocess

import pytest

from fizzle.core.errors import Refusal
from fizzle.saves.gamefile import GameFile
from fizzle.saves.loading import read_game
from fizzle.saves.session import Session
from fizzle.tui.cli.main import main
from fizzle.tui.files import arrivals
from support.play import FIZZLE, fizzle, replies

TURN = "l 9 2gev 3inf\n5 6 4 7 3\nd 3 2\nturn\n"


class Pipe(io.RawIOBase):
    """A stream in which these pieces arrive one at a time."""

    def __init__(self, *pieces):
        self.pieces = list(pieces)

    def readable(self):
        return True

    def readinto(self, buffer):
        piece = self.pieces.pop(0) if self.pieces else b""
        buffer[: len(piece)] = piece
        return len(piece)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_lines_are_whole_wherever_a_pipe_cuts_them(encoding):
    data = "note Zoë\r\n\rl 9\nnote é".encode(encoding)
    for cut in range(4, len(data)):
        lists = arrivals(io.BufferedReader(Pipe(data[:cut], data[cut:])))
        assert [line for lines in lists for line in lines] == ["note Zoë", "", "l 9", "note é"]


def test_lines_that_have_arrived_are_saved_in_one_write_and_then_answered(monkeypatch, capsys):
    writes = []

    def append(file, entries, real=GameFile.append):
        writes.append((len(entries), len(capsys.readouterr().out.splitlines())))
        real(file, entries)

    monkeypatch.setattr(GameFile, "append", append)
    pipe = Pipe(f"{TURN * 10}note ha".encode(), b"lf\n", b"note a\nnote b\nnonsense\nnote c\n")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(pipe)))
    assert main(["run", "-", "--game", "g", "--json"]) == 2
    # Each write, with the number of answers printed since the one before. The first starts the game.
    assert writes == [(0, 0), (40, 0), (1, 40), (2, 1)]
    assert [json.loads(line)["line"] for line in capsys.readouterr().out.splitlines()] == [42, 43, 44]


def test_a_killed_run_has_saved_every_line_that_it_answered(home):
    command = [FIZZLE, "run", "-", "--game", "g", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write((TURN * 100).encode())
        process.stdin.flush()
        first = process.stdout.readline()
        process.kill()
        answered = (first + process.stdout.read()).count(b"\n")
    assert 1 <= answered <= len(read_game(home / "g.json").record.entries)


@pytest.mark.parametrize("form", [[], ["--json"]], ids=str)
def test_answers_that_wait_for_the_save_are_those_of_an_unsaved_run(tmp_path, form):
    script = f"{TURN * 2}undo\nundo\nredo\nnonsense\nfix 1 9\nstatus\nturn\nl 9 gev\nodds\n"
    (tmp_path / "s.txt").write_text(script)
    (tmp_path / "r.toml").write_text("[fizzle]\nstart = 4\n")
    options = [*form, "--keep-going", "--rules", "r.toml"]
    unsaved = fizzle("run", "s.txt", *options).stdout
    assert len(unsaved.splitlines()) >= 17
    assert fizzle("run", "s.txt", "--game", "a", *options).stdout == unsaved
    assert fizzle("run", "-", "--game", "b", *options, stdin=script).stdout == unsaved


@pytest.mark.parametrize("saving", [[], ["--game", "g"]], ids=str)
def test_warnings_name_the_file_and_line(monkeypatch, capsys, tmp_path, saving):
    def play(session, line, real=Session.play):
        if line == "bad":
            raise Refusal("No.")
        answer = real(session, line)
        if line == "turn":
            return answer._replace(notices=("Odd.",))
        return answer

    monkeypatch.setattr(Session, "play", play)
    (tmp_path / "s.txt").write_text("note a\nturn\nbad\n")
    main(["run", "s.txt", "--json", "--keep-going", *saving])
    out, err = capsys.readouterr()
    assert [json.loads(line)["ok"] for line in out.splitlines()] == [True, True, False]
    assert err.splitlines() == [f"fizzle: s.txt, line {each}" for each in ("2: Odd.", "3: No.")]


def test_a_warning_does_not_fail_the_script():
    done = fizzle("run", "-", "--json", stdin='l 9\nrule units.hvy.name = "MK3"')
    assert done.returncode == 0 and "standard input, line 2: `units.hvy.name`" in done.stderr
    assert [reply["ok"] for reply in replies(done)] == [True, True]


@pytest.mark.parametrize(
    ("line", "is_ambiguous", "suggestions"),
    [("2,3 5,4", True, ["2 3 5 4", "2+3 5+4"]), ("fire hwz please", False, ["fire hwz"]), ("13", False, [])],
)
def test_a_line_that_is_not_clear_is_refused_with_the_lines_to_type(line, is_ambiguous, suggestions):
    done = fizzle("run", "-", "--json", stdin=f"l 9 5gev\n{line}")
    before, reply = replies(done)
    assert done.returncode == 2 and reply["pending"] == before["pending"]
    assert (bool(reply["ambiguous"]), reply["suggestions"]) == (is_ambiguous, suggestions)


@pytest.mark.parametrize("arguments", ["s.txt", "s.txt --game g", "-", "- --game g"])
def test_an_odd_rule_in_a_rules_file_is_warned_of_once(tmp_path, arguments):
    (tmp_path / "s.txt").write_text("turn\n")
    (tmp_path / "r.toml").write_text('[units.hvy]\nname = "gev"\n')
    done = fizzle("run", *arguments.split(), "--rules", "r.toml", stdin="turn\n")
    assert done.returncode == 0 and done.stderr.count("`units.hvy.name` is `gev`") == 1
