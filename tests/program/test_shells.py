"""The command line among other programs: pipes, redirection and odd names."""

import errno
import io
import os
import subprocess
import sys
import tomllib

import pytest

from fizzle.tui.cli.main import main
from support.play import FIZZLE, ROOT, fizzle, posix_only


def bash(command):
    return subprocess.run(["bash", "-c", command, FIZZLE], capture_output=True, text=True, timeout=60)


def test_the_version_is_printed():
    done = subprocess.run([sys.executable, "-m", "fizzle", "--version"], capture_output=True, text=True)
    assert done.stdout == f"fizzle {tomllib.loads((ROOT / 'pyproject.toml').read_text())['project']['version']}\n"


@pytest.mark.parametrize("arguments", [["rules"], ["export", "g"], ["export", "g", "--script"]], ids=str)
def test_output_holds_in_utf_8_what_would_be_printed(arguments, tmp_path):
    fizzle("run", "-", "--game", "g", stdin="note Zoë")
    assert fizzle(*arguments, "--output", "out").stdout == ""
    assert (tmp_path / "out").read_text(encoding="utf-8").splitlines() == fizzle(*arguments).stdout.splitlines()
    assert fizzle(*arguments, "--output", "nowhere/out").returncode == 1
    assert fizzle(*arguments, "--output", "saves/g.json").returncode == 2


@pytest.mark.parametrize("shell", [{"MSYSTEM": "MINGW64"}, {"TERM_PROGRAM": "mintty"}, {}], ids=str)
def test_only_git_bash_and_its_like_are_told_of_winpty(shell):
    others = {name: value for name, value in os.environ.items() if name not in ("MSYSTEM", "TERM_PROGRAM")}
    done = fizzle(env=others | shell)
    assert done.returncode == 2 and "needs a terminal" in done.stderr
    assert ("`winpty fizzle`" in done.stderr) == bool(shell)


def test_the_rules_file_is_ascii():
    text = fizzle("rules").stdout
    assert text.isascii() and "[fizzle]" in text


def test_a_game_is_found_by_its_path(home, tmp_path):
    fizzle("run", "-", "--game", "g.json", stdin="note one")
    (home / "g.json").rename(tmp_path / "mailed.json")
    fizzle("run", "-", "--game", "mailed.json", stdin="note two")
    assert fizzle("export", tmp_path / "mailed.json", "--script").stdout.splitlines()[1:] == ["note one", "note two"]


def test_a_copy_that_is_kept_during_a_run_is_told_of(home):
    fizzle("run", "-", "--game", "theirs", stdin="note theirs")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([FIZZLE, "run", "-", "--game", "g"], bufsize=0, **pipes) as process:
        process.stdin.write(b"note one\n")
        process.stdout.readline()
        (home / "theirs.json").replace(home / "g.json")
        assert b"`g-other`" in process.communicate(b"note two\n")[1]


@posix_only
@pytest.mark.parametrize("command", ['"$0" run <(sleep 1.5; echo note hi)', 'echo note hi | "$0" run /dev/stdin'])
def test_a_pipe_that_is_written_to_is_played(command):
    assert "Note: hi" in bash(command).stdout


@posix_only
@pytest.mark.parametrize("command", ['mkfifo p; "$0" run p', '"$0" run - <&-', "\"$0\" games --saves '~nobody-here/x'"])
def test_what_cannot_be_read_is_refused(command):
    done = bash(command)
    assert done.returncode == 2 and done.stderr.startswith("fizzle: ")


@posix_only
def test_no_escape_sequence_reaches_the_terminal(home, tmp_path):
    name = "\x1b[2J\x9b2J"
    fizzle("run", "-", "--game", "g", stdin="note one")
    (home / "g.json").rename(home / f"{name}.json")
    (home / f"bad{name}.json").write_text("")
    (tmp_path / "r.toml").write_text('"\\u001b[2J" = 1')
    for arguments in (["games"], ["export", name], ["run", name], ["rules", "--rules", "r.toml"], ["games", name]):
        done = fizzle(*arguments)
        assert "2J" in (done.stdout + done.stderr).upper() and not set("\x1b\x9b") & set(done.stdout + done.stderr)


@pytest.mark.parametrize("code", [errno.EPIPE, errno.EINVAL])
def test_a_closed_pipe_exits_141_as_posix_or_windows_reports_it(code, monkeypatch, tmp_path):
    class Closed(io.FileIO):
        def write(self, data):
            raise OSError(code, os.strerror(code))

    with io.TextIOWrapper(Closed(tmp_path / "out", "w"), write_through=True) as stream:
        monkeypatch.setattr(sys, "stdout", stream)
        assert main(["rules"]) == 141


def test_an_exported_script_of_any_size_replays(tmp_path):
    for _ in range(2):
        (tmp_path / "half.txt").write_text(f"note {'戦' * 1900}\n" * 450, encoding="utf-8")
        fizzle("run", "half.txt", "--game", "g")
    fizzle("export", "g", "--script", "--output", "s.txt")
    script = (tmp_path / "s.txt").read_bytes()
    assert len(script) > 5_000_000
    for done in (fizzle("run", "s.txt"), fizzle("run", "-", stdin=script)):
        assert (done.returncode, done.stdout.count("Note: ")) == (0, 900)
