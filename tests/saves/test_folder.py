"""Finding, listing, deleting and restoring games, as the app does."""

import os
from contextlib import closing

import pytest

from fizzle.core.commands.requests import Load
from fizzle.core.errors import Refusal
from fizzle.saves.folder import SavesFolder
from fizzle.tui.games.loading import load
from fizzle.tui.games.progress import progress_of
from fizzle.tui.games.workspace import Workspace
from support.play import posix_only


@pytest.fixture
def workspace():
    with closing(Workspace(SavesFolder())) as workspace:
        workspace.start("friday")
        workspace.session.play("l 9")
        yield workspace


def enter(workspace, line):
    return " ".join(said.text for said in workspace.carry_out(workspace.session.play(line, in_app=True).request))


def lines(games):
    return [(game.name, progress_of(game.path).lines) for game in games]


def test_deleted_games_come_back_latest_first_with_their_copies(workspace, home):
    (home / "friday.json.damaged").write_text("kept")
    workspace.delete("friday")
    assert not list(home.glob("friday*"))
    enter(workspace, "new friday")
    workspace.delete("friday")
    assert lines(workspace.folder.games(in_trash=True)) == [("friday", 0), ("friday", 1)]
    with pytest.raises(Refusal, match="restore friday"):
        enter(workspace, "open friday")
    enter(workspace, "restore FRIDAY")
    assert (workspace.name, len(workspace.session.record.entries)) == ("friday", 0)
    enter(workspace, "restore friday")
    assert (workspace.name, len(workspace.session.record.entries)) == ("friday-restored", 1)
    assert (home / "friday-restored.json.damaged").read_text() == "kept"
    with pytest.raises(Refusal, match=r"no game named .* in the trash"):
        enter(workspace, "restore friday")


@pytest.mark.parametrize(
    "stem",
    [
        "friday (conflicted copy of 25 December 2026)",
        "Bob’s  game #2 # old",
        "“quoted”",
        "friday.json",
        *(pytest.param(stem, marks=posix_only) for stem in ('a"b\\', "\x1b]0;x\x07", "con", " a:b? ", "x" * 246)),
    ],
    ids=lambda stem: ascii(stem[:20]),
)
def test_a_save_of_any_name_can_be_opened_exported_deleted_and_renamed(workspace, home, stem):
    (home / f"{stem}.json").write_bytes((home / "friday.json").read_bytes())
    (name,) = set(workspace.folder.names()) - {"friday"}
    assert name.isprintable() and '"' not in name
    enter(workspace, f'open "{name}"')
    workspace.session.play("f hvy")
    assert "Wrote" in enter(workspace, "export")
    workspace.delete(name)
    enter(workspace, f'restore "{name}"')
    enter(workspace, f'rename "{name}" to plain')
    assert {("plain", 2), ("friday", 1)} <= set(lines(workspace.folder.games()))


def test_a_save_is_played_where_its_path_says(workspace, home, tmp_path):
    (tmp_path / "friday.json").write_bytes((home / "friday.json").read_bytes())
    enter(workspace, "open friday.json")
    workspace.session.play("f hvy")
    assert b"fire hvy" in (tmp_path / "friday.json").read_bytes()
    with pytest.raises(Refusal, match="outside"):
        workspace.delete("friday.json")
    enter(workspace, "rename mailed")
    assert (tmp_path / "mailed.json").exists()
    enter(workspace, "open friday.json")
    assert workspace.session.file.path == home / "friday.json" and len(workspace.session.record.entries) == 1
    with pytest.raises(Refusal, match="no save at"):
        enter(workspace, "open nowhere/friday.json")


@posix_only
def test_strays_and_pipes_are_passed_over(workspace, home):
    os.utime(home / "friday.json", (1e9, 1e9))
    (home / "settings.json").write_text('{"theme": "dark"}')
    os.mkfifo(home / "pipe.json")
    assert workspace.folder.chosen_or_last(None) == home / "friday.json"
    assert lines(workspace.folder.games()) == [("settings", None), ("friday", 1)]
    with pytest.raises(Refusal, match="pipe or a device"):
        load(workspace.session, Load(str(home / "pipe.json")))
