import random
import re
import shutil
import signal
import subprocess
import time

import pytest

from fizzle.saves.loading import read_game
from support.play import FIZZLE, WORKED_EXAMPLE, posix_only
from support.terminal import Terminal

pytestmark = posix_only
ENDING = ("at or under 6: fizzle", "Modifier 1", "9 − 1 = 8: reduced explosion", "Place a small crater")


def lines_in(path):
    contents = read_game(path)
    assert contents.damage is None
    return [entry.text for entry in contents.record.entries]


def test_the_worked_example_in_52_keys_typed_all_at_once():
    assert sum(len(line) + 1 for line in WORKED_EXAMPLE) == 52
    with Terminal() as terminal:
        terminal.wait_for("Launch a missile").enter(*WORKED_EXAMPLE).wait_for_answer(*ENDING)
        assert terminal.enter("quit").exit_status() == 0


def test_the_worked_example_survives_a_kill_after_the_third_line():
    with Terminal() as terminal:
        terminal.wait_for("Launch a missile").enter(*WORKED_EXAMPLE[:3]).wait_for_answer("hwz1 4.").kill()
    with Terminal() as terminal:
        terminal.wait_for("Resumed").enter(*WORKED_EXAMPLE[3:]).wait_for_answer(*ENDING)


def test_quitting_writes_a_removed_game_again(home):
    with Terminal("--game", "k") as terminal:
        terminal.wait_for("Launch a missile").enter("l9 gev").wait_for("Roll 2d6")
        for path in home.glob("k.json*"):
            path.unlink()
        terminal.enter("quit").wait_for("written again")
    assert "launch 9 fire gev" in (home / "k.json").read_text()


def test_a_kill_at_any_moment_loses_no_answered_line(home, request):
    moments = random.Random(1)
    for round_ in range(request.config.getoption("--kills")):
        name, lines = f"g{round_}", [f"note line {number}." for number in range(200)]
        answered = (_kill_the_app if round_ % 2 else _kill_a_script)(name, lines, moments.uniform(0, 0.15))
        saved = lines_in(home / f"{name}.json")
        assert saved == lines[: len(saved)] and len(saved) >= answered > 0
        assert subprocess.run([FIZZLE, "run", "-", "--game", name], input=b"undo", capture_output=True).returncode == 0


def test_a_line_that_is_only_previewed_is_neither_answered_nor_saved(home):
    with Terminal("--game", "g") as terminal:
        terminal.wait_for("Launch a missile").enter("note line 0.").wait_for_answer("Note: line 0.")
        terminal.child.send("note line 1.")
        terminal.wait_for("✓ Note: line 1.").kill()
    assert _notes_answered(terminal) == 1 and lines_in(home / "g.json") == ["note line 0."]


def _kill_the_app(name, lines, delay):
    with Terminal("--game", name) as terminal:
        terminal.wait_for("Launch a missile").enter(lines[0]).wait_for_answer("Note: line 0.")
        deadline, sent = time.monotonic() + delay * 3, 1
        while time.monotonic() < deadline:
            # In a long burst the screen falls many lines behind the save, which would hide a save that came late.
            if _notes_answered(terminal) == sent:
                terminal.enter(*lines[sent : sent + 2])
                sent += 2
            terminal.read(0.001)
        terminal.kill()
        return _notes_answered(terminal)


def _notes_answered(terminal):
    return 1 + max(map(int, re.findall(r"Note: line (\d+)\.", terminal.answers)))


def _kill_a_script(name, lines, delay):
    command = [FIZZLE, "run", "-", "--game", name]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write("\n".join([*lines, ""]).encode())
        process.stdout.readline()
        time.sleep(delay)
        process.kill()
        return 1 + len(process.stdout.read().splitlines())


@pytest.mark.parametrize("ending", ["ctrl+c", "closed terminal", "closed terminal under nohup"])
def test_a_sudden_end_is_clean(home, ending):
    nohup = (lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)) if "nohup" in ending else None
    with Terminal("--game", "g", preexec_fn=nohup) as terminal:
        terminal.wait_for("Launch a missile").enter("l 9").wait_for_answer("M1 is declared")
        if ending == "ctrl+c":
            terminal.child.send("\x03")
            assert terminal.exit_status() == 0
        else:
            terminal.child.ptyproc.fileobj.close()
            deadline = time.monotonic() + 20
            while terminal.child.isalive():
                assert time.monotonic() < deadline, "it outlived its terminal, and holds the lock"
                time.sleep(0.05)
    assert lines_in(home / "g.json") == ["launch 9"]


def test_ctrl_c_ends_a_script_without_a_traceback():
    with Terminal("run", "-") as terminal:
        terminal.enter("l 9").wait_for("M1 is declared")
        terminal.read(0.3)  # Python misses a signal that comes just as it starts to wait for input.
        terminal.child.sendintr()
        assert terminal.exit_status() == 130


def test_a_tiny_window_still_plays(home):
    with Terminal("--game", "g", size=(12, 4)) as terminal:
        terminal.wait_for("Fizzle").enter("map gev", *WORKED_EXAMPLE[:3])
        terminal.resize(1, 1)
        terminal.enter(*WORKED_EXAMPLE[3:])
        terminal.resize(80, 24)
        terminal.wait_for_answer("reduced explosion")


def test_a_paste_is_played_up_to_its_first_bad_line(home):
    with Terminal("--game", "g") as terminal:
        terminal.wait_for("Launch a missile").child.send("\x1b[200~l 9\r\nf hvy\r\n\r\n13\r\nd\x1b[201~")
        terminal.wait_for("It stops at line 4").enter("")
        terminal.wait_for("line 4 was refused", "› 13")
    assert lines_in(home / "g.json") == ["launch 9", "fire hvy"]


def _end(terminal, ending):
    if ending == "closed":
        terminal.child.ptyproc.fileobj.close()
    else:
        terminal.child.kill(ending)
    deadline = time.monotonic() + 20
    while terminal.child.isalive():
        assert time.monotonic() < deadline, "it outlived its terminal, and holds the lock"
        if ending != "closed":
            terminal.read()
        time.sleep(0.02)


def _start_a_stroke(terminal):
    terminal.wait_for("Launch a missile").enter("map gev", "paint forest").wait_for("Pen up").child.send("0505 -0507")
    terminal.wait_for("0507: forest. Pen down")


@pytest.mark.parametrize("ending", ["closed", "SIGHUP", "SIGTERM"])
def test_closing_saves_a_stroke_even_if_the_folder_is_gone(home, ending):
    with Terminal("--game", "g") as terminal:
        _start_a_stroke(terminal)
        shutil.rmtree(home)
        _end(terminal, getattr(signal, ending, ending))
    assert lines_in(home / "g.json") == ["map gev", "terrain forest 0505-0507"]


def test_closing_during_a_roll_call_keeps_what_was_seen(home):
    with Terminal("--game", "g") as terminal:
        terminal.wait_for("Launch a missile").enter(
            "map gev", "side red", "side blue", "u hvy 0511", "l 0501 0510 by red"
        )
        terminal.wait_for_answer("M1").enter("see blue gev 0612").wait_for_answer("0612")
        _end(terminal, "closed")
    units = read_game(home / "g.json").record.game.units.values()
    assert sorted(str(unit.hex) for unit in units) == ["0511", "0612"]


@pytest.mark.parametrize("delay", [0, 0.1, None])
def test_closing_during_a_load_keeps_all_of_it_or_none(home, tmp_path, delay):
    notes = [f"note line {number}." for number in range(300)]
    (tmp_path / "notes.txt").write_text("\n".join(notes))
    with Terminal("--game", "g", cwd=tmp_path) as terminal:
        terminal.wait_for("Launch a missile").enter("note first").wait_for_answer("Note: first")
        terminal.enter("load notes.txt", "")
        if delay is None:
            terminal.wait_for_answer("line 299.")
        else:
            time.sleep(delay)
        _end(terminal, "closed")
    loaded = lines_in(home / "g.json")[1:]
    assert loaded == notes or (delay is not None and not loaded)


def test_ending_a_piped_run_writes_a_removed_game_again(home):
    with Terminal("run", "-", "--game", "g") as terminal:
        terminal.enter("l 9").wait_for("M1 is declared")
        shutil.rmtree(home)
        terminal.read(0.3)
        _end(terminal, signal.SIGTERM)
    assert lines_in(home / "g.json") == ["launch 9"]


@pytest.mark.parametrize("key", ["\r", "\x03"])
def test_a_stroke_that_could_not_be_saved_is_saved_by_enter_or_by_quitting(home, key):
    with Terminal("--game", "g") as terminal:
        _start_a_stroke(terminal)
        (home / ".g.json.tmp").mkdir()  # Every write fails while this is in the way.
        terminal.child.send(" ")
        terminal.wait_for("Held")
        (home / ".g.json.tmp").rmdir()
        terminal.child.send(key)
        if key == "\r":
            terminal.wait_for("0507: forest. Pen up").kill()
        else:
            assert terminal.exit_status() == 0
    assert lines_in(home / "g.json") == ["map gev", "terrain forest 0505-0507"]
