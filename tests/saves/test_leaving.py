"""A game whose file is spoilt after its last line is whole again once it has been left."""

import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from fizzle.core.commands.requests import NewGame, OpenGame, Rename
from fizzle.saves.folder import SavesFolder
from fizzle.saves.loading import read_game
from fizzle.tui.games.workspace import Workspace
from support.play import FIZZLE


def remove(home, earlier):
    if sys.platform == "win32":  # It will not remove the lock, which is open, or the folder around it.
        for path in home.glob("k.json*"):
            path.unlink()
    else:
        shutil.rmtree(home)


def roll_back(home, earlier):
    for name in ("k.json", "k.json.bak"):
        (home / name).write_bytes(earlier)


@pytest.mark.parametrize("mishap", [remove, roll_back])
@pytest.mark.parametrize(("leaving", "kept_as"), [(NewGame("j"), "k"), (Rename("j"), "j"), (OpenGame("k"), "k")])
def test_it_is_written_again(home, mishap, leaving, kept_as):
    with closing(Workspace(SavesFolder(home))) as workspace:
        workspace.start("k")
        workspace.session.play("l9 3gev")
        earlier = (home / "k.json").read_bytes()
        workspace.session.play("4")
        mishap(home, earlier)
        workspace.carry_out(leaving)
    assert [entry.text for entry in read_game(home / f"{kept_as}.json").record.entries] == ["launch 9 fire 3 gev", "4"]


def test_it_goes_whole_to_the_trash(home):
    with closing(Workspace(SavesFolder(home))) as workspace:
        workspace.start("k")
        workspace.session.play("l9 3gev")
        roll_back(home, b"")
        workspace.delete("k")
        workspace.restore("k")
        assert [entry.text for entry in workspace.session.record.entries] == ["launch 9 fire 3 gev"]


def test_it_is_written_again_when_a_pipe_is_closed(home):
    pipe = subprocess.PIPE
    with subprocess.Popen([FIZZLE, "run", "-", "--game", "k"], stdin=pipe, stdout=pipe, stderr=pipe) as process:
        process.stdin.write(b"l9\n")
        process.stdin.flush()
        process.stdout.readline()
        remove(home, None)
        assert b"had been removed" in process.communicate()[1]
    assert [entry.text for entry in read_game(home / "k.json").record.entries] == ["launch 9"]


def test_a_save_that_has_gone_further_elsewhere_is_left_as_it_is(home):
    with closing(Workspace(SavesFolder(home))) as workspace:
        workspace.start("k")
        workspace.session.play("l9 3gev")
        shutil.copy(home / "k.json", home / "away.json")
        with closing(Workspace(SavesFolder(home))) as elsewhere:
            elsewhere.start("away")
            elsewhere.session.play("4")
        shutil.copy(home / "away.json", home / "k.json")
        assert workspace.secure() == []
    assert len(read_game(home / "k.json").record.entries) == 2
