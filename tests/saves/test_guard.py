"""Nothing but a line that changes a game may change its files."""

import io
import shutil
import sys

import pytest

from fizzle.core.errors import Refusal
from fizzle.saves.folder import SavesFolder
from fizzle.saves.loading import read_game
from fizzle.tui.cli.main import main
from fizzle.tui.games.boards import KeptBoards
from support.play import posix_only

FILES = ["g.json", "g.json.bak", "g.json.format-2", "g.json.damaged-2", "g.json.bak.old", ".g.lock", "share-secret.txt"]


@pytest.fixture
def run(monkeypatch):
    def play(lines, game="g"):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(lines.encode()))))
        assert main(["run", "-", "--game", game]) == 0

    play("map gev\nterrain forest 0505\n")
    return play


def contents(home):
    return {path.name: path.read_bytes() for path in home.iterdir() if path.is_file() and path.suffix != ".lock"}


@posix_only
@pytest.mark.parametrize("name", FILES)
def test_no_path_or_link_reaches_a_file_of_a_save(run, home, tmp_path, name):
    file, record = home / name, read_game(home / "g.json").record
    file.touch()
    (home / "boards").mkdir()
    for link in (tmp_path / "soft.md", home / "boards" / "G1.txt"):
        link.symlink_to(file)
    (tmp_path / "hard.md").hardlink_to(file)
    before = contents(home)
    for path in (file, tmp_path / "soft.md", tmp_path / "hard.md"):
        assert main(["export", "g", "--output", str(path)]) == 2
    with pytest.raises(Refusal, match="a save or one of its files"):
        KeptBoards(SavesFolder(str(home))).keep(record, "G1", replacing=True)
    assert contents(home) == before


def test_a_save_is_known_under_any_name(run, home, tmp_path):
    copy = shutil.copy(home / "g.json", tmp_path / "kept.md")
    assert main(["rules", "--output", str(copy)]) == 2


@pytest.mark.parametrize(("name", "start"), [("x.HTML", b"<!doctype"), ("x.png", b"\x89png"), ("x.txt", b"# ")])
def test_the_name_chooses_the_form(run, tmp_path, name, start):
    assert main(["export", "g", "--output", str(tmp_path / name)]) == 0
    assert (tmp_path / name).read_bytes().lower().startswith(start)


def test_a_game_with_only_its_backup_is_listed_and_opens(run, home):
    (home / "g.json").unlink()
    (home / "junk.json.bak").write_text("junk")
    assert SavesFolder(str(home)).names() == ["g"]
    run("note back\n", "G")
    saved = read_game(home / "g.json")
    assert saved.damage is None and len(saved.entries) == 3


@pytest.mark.parametrize("spoilt", ["g.json", "g.json.bak"])
def test_questions_change_no_file(run, home, spoilt):
    (home / spoilt).write_text("spoilt")
    before = contents(home)
    run("status\nunits\n")
    run("status\n", "other")
    assert contents(home) == before
