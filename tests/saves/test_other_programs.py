"""Sync programs, people with file managers, and the errors of other systems."""

import errno
import os
import shutil
import stat
from contextlib import closing
from pathlib import Path

import pytest

from fizzle.saves.errors import SaveError
from fizzle.saves.folder import SavesFolder
from fizzle.saves.gamefile import GameFile
from fizzle.saves.loading import read_game
from fizzle.saves.session import Session
from support.play import Table, posix_only


def opened(name="g"):
    return closing(Session(GameFile(SavesFolder().path_of(name))))


def saved(notes, name="g"):
    """The bytes of a game with one note for each letter."""
    with opened(name) as session:
        Table(*(f"note {letter}" for letter in notes), session=session)
        return session.file.path.read_bytes()


def elsewhere(notes):
    data = saved(notes, "elsewhere")
    SavesFolder().delete("elsewhere")
    return data


def notes_in(path):
    return "".join(entry.text[-1] for entry in read_game(path).record.entries)


def games():
    return {name: notes_in(SavesFolder().existing(name)) for name in SavesFolder().names()}


def hold(monkeypatch, name, times=1000):
    """As on Windows, where a file that another program has open cannot be replaced or moved."""
    refusals = iter(range(times))
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    for call, code in (("replace", 5), ("rename", 32)):

        def refusing(old, new, real=getattr(Path, call), code=code):  # noqa: B008
            if name in (old.name, new.name) and next(refusals, None) is not None:
                error = PermissionError(errno.EACCES, "Access is denied")
                error.winerror = code
                raise error
            return real(old, new)

        monkeypatch.setattr(Path, call, refusing)


@pytest.mark.parametrize("files", [["g.json"], ["g.json.bak"], ["g.json", "g.json.bak"]], ids=str)
@pytest.mark.parametrize("theirs", ["abxy", "ax"])
def test_what_a_sync_program_brings_to_an_open_game_is_kept_as_a_game(home, files, theirs):
    data = elsewhere(theirs)
    saved("ab")
    with opened() as session:
        for name in files:
            (home / name).write_bytes(data)
        Table("note c", "note d", session=session)
        (notice,) = session.take_notices()
        assert "`g-other`" in notice and session.take_notices() == []
    assert list(games().items()) == [("g", "abcd"), ("g-other", theirs)]


@pytest.mark.parametrize("name", ["g.json", "g.json.bak"])
def test_an_earlier_copy_of_the_open_game_is_not_taken_for_another_game(home, name):
    with opened() as session:
        session.play("rule tracking.from_hexes = [3, 6, 9]")
        earlier = (home / "g.json").read_bytes()
        session.play("note a")
        (home / name).write_bytes(earlier)
        session.play("note b")
        assert session.take_notices() == []
    assert SavesFolder().names() == ["g"]


def test_garbage_written_over_an_open_game_is_kept_too(home):
    saved("ab")
    with opened() as session:
        (home / "g.json").write_bytes(b"half a download")
        session.play("note c")
    assert games() == {"g": "abc"} and (home / "g.json.damaged").read_bytes() == b"half a download"


@pytest.mark.parametrize("fraction", [0.1, 0.5, 0.999])
def test_one_changed_byte_anywhere_in_a_long_open_game_is_noticed_and_kept(home, fraction):
    with opened() as session:
        for _ in range(4):
            with session.batch():
                Table(*[f"note {'n' * 200}"] * 150, session=session)
        data = bytearray((home / "g.json").read_bytes())
        data[data.rindex(b"nnn", 0, int(len(data) * fraction))] = ord("x")
        (home / "g.json").write_bytes(data)
        session.play("note c")
    assert games() == {"g": "n" * 600 + "c"} and (home / "g.json.damaged").read_bytes() == data


@pytest.mark.parametrize(
    ("save", "expected"),
    [("a", {"g": "abc", "g-shorter": "a"}), ("ax", {"g": "ax", "g-other": "abc"}), (None, {"g": "abc"})],
)
def test_a_backup_that_holds_more_than_the_save_is_never_dropped(home, save, expected):
    saved("abc")
    (home / "g.json").unlink()
    if save:
        (home / "g.json").write_bytes(elsewhere(save))
    with opened() as session:
        assert "backup" in session.take_notices()[0]
    with opened() as session:
        assert session.take_notices() == []
    assert games() == expected


@posix_only
def test_a_link_and_a_private_mode_are_kept(home, tmp_path):
    saved("a")
    real = (home / "g.json").rename(tmp_path / "real.json")
    real.chmod(0o600)
    (home / "g.json").symlink_to(real)
    saved("b")
    assert (home / "g.json").is_symlink() and notes_in(real) == "ab"
    assert {path.stat().st_mode & 0o777 for path in (real, home / "g.json.bak")} == {0o600}


@posix_only
def test_a_removed_folder_is_made_again_with_the_game_and_its_lock(home):
    with opened() as session:
        Table("l 9", "f hvy", "5", "fix 1 4", session=session)
        shutil.rmtree(home)
        Table("note c", "fix 1 3", session=session)
        assert "removed" in session.take_notices()[0]
        assert read_game(home / "g.json").record.entries == session.record.entries
        with pytest.raises(SaveError, match="open in another"):
            opened()


def test_a_save_that_is_held_for_a_moment_is_waited_for(monkeypatch):
    saved("a")
    hold(monkeypatch, "g.json", times=3)
    saved("b")
    assert games() == {"g": "ab"}


def test_a_held_save_refuses_the_line_and_its_backup_does_not_run_ahead(monkeypatch, home):
    saved("a")
    hold(monkeypatch, "g.json")
    with pytest.raises(SaveError, match=r"another program is holding g\.json"):
        saved("b")
    assert notes_in(home / "g.json") == notes_in(home / "g.json.bak") == "a"


def test_a_held_backup_refuses_no_line_and_catches_up(monkeypatch, home):
    saved("a")
    hold(monkeypatch, "g.json.bak", times=2)
    with opened() as session:
        Table("note b", "note c", "note d", session=session)
        assert len(session.take_notices()) == 1
    assert games() == {"g": "abcd"} and notes_in(home / "g.json.bak") == "abcd"


@pytest.mark.parametrize("name", ["g.json", "g.json.bak"])
def test_a_failed_delete_loses_nothing(monkeypatch, home, name):
    data = saved("ab")
    hold(monkeypatch, name)
    with pytest.raises(SaveError, match="another program"):
        SavesFolder().delete("g")
    assert (home / "g.json").read_bytes() == (home / "g.json.bak").read_bytes() == data
    assert SavesFolder().games(in_trash=True) == []


@posix_only
@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS])
def test_a_disk_that_cannot_lock_is_named_as_the_cause(monkeypatch, code):
    def flock(descriptor, operation):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr("fcntl.flock", flock)
    with pytest.raises(SaveError, match=r"cannot lock.*--saves"):
        opened()


@posix_only
@pytest.mark.parametrize("is_supported", [True, False])
def test_macos_is_asked_to_empty_the_drives_cache(monkeypatch, is_supported):
    asked = []

    def control(descriptor, command):
        status = os.fstat(descriptor)
        asked.append((command, "folder" if stat.S_ISDIR(status.st_mode) else status.st_size))
        if not is_supported:
            raise OSError(errno.ENOTSUP, "Operation not supported")

    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr("fcntl.fcntl", control)
    size = len(saved("a"))
    assert asked == [(51, size), (51, "folder")] * 2
