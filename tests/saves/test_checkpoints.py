"""A checkpoint makes a long game open sooner, and must never make it open differently."""

import os
import stat
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from hypothesis import given, settings

from fizzle.core.errors import Refusal
from fizzle.core.model.events import Noted, fold
from fizzle.core.model.game import Game
from fizzle.saves import checkpoint, gamefile
from fizzle.saves.folder import SavesFolder
from fizzle.saves.gamefile import GameFile
from fizzle.saves.loading import read_game
from fizzle.saves.session import Session
from fizzle.tui.workspace import Workspace
from support.games import SETUP, TEMPLATES, add_house_rules, random_line, randoms
from support.play import Table, fizzle, posix_only

NOTES = ["note filler"] * 1_000


def save(path, *lines):
    with closing(Session(GameFile(path))) as session, session.batch():
        Table(*lines, session=session)


@pytest.fixture
def long_game(home):
    save(home / "long.json", "unit hvy", *NOTES, "turn")
    return home / "long.json"


@pytest.fixture
def kept(long_game):
    return long_game.with_name("long.json.checkpoint")


def opened(path):
    """The game's turn and units, and how many notes were applied in opening it."""
    with patch.object(Noted, "apply", autospec=True, side_effect=lambda _, game: game) as apply:
        game = read_game(path).record.game
    return game.turn, list(game.units), apply.call_count


def test_only_the_lines_after_the_checkpoint_are_applied(long_game):
    save(long_game, "note later", "turn")
    assert opened(long_game) == (3, ["hvy1"], 1)


def test_a_short_game_has_none_and_the_thousandth_line_makes_one(home):
    save(home / "game.json", *NOTES[1:])
    assert not (home / "game.json.checkpoint").exists()
    with closing(Session(GameFile(home / "game.json"))) as session:
        session.play("turn")
        assert opened(home / "game.json") == (2, [], 0)


def test_a_save_that_came_without_one_gains_it_when_it_is_opened(long_game, kept):
    kept.unlink()
    assert fizzle("export", "long").returncode == 0 and not kept.exists()
    with closing(Workspace(SavesFolder())) as workspace:
        workspace.start("long")
    assert opened(long_game) == (2, ["hvy1"], 0)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: bytes(len(data)),
        lambda data: data.replace(b"hvy1", b"hvy2"),
    ],
    ids=["empty", "cut short", "zeroed", "one letter changed"],
)
def test_a_damaged_one_is_passed_over(long_game, kept, damage):
    kept.write_bytes(damage(kept.read_bytes()))
    assert opened(long_game) == (2, ["hvy1"], 1_000)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [(["unit gev", *NOTES, "turn"], (2, ["gev1"], 1_000)), (["unit hvy", *NOTES], (1, ["hvy1"], 1_000))],
    ids=["another game as long", "an earlier copy"],
)
def test_one_made_from_other_lines_is_passed_over(long_game, tmp_path, lines, expected):
    save(tmp_path / "other.json", *lines)
    for ending in ("", ".bak"):
        (tmp_path / f"other.json{ending}").replace(f"{long_game}{ending}")
    assert opened(long_game) == expected


def test_one_made_by_another_model_is_passed_over(long_game, tmp_path, monkeypatch):
    for source in Path(checkpoint.model.__file__).parent.glob("*.py"):
        (tmp_path / source.name).write_bytes(source.read_bytes())
    monkeypatch.setattr(checkpoint.model, "__file__", str(tmp_path / "__init__.py"))
    monkeypatch.setattr(checkpoint, "_checksum_of_model", checkpoint._checksum_of_model.__wrapped__)
    assert opened(long_game) == (2, ["hvy1"], 0)
    with (tmp_path / "game.py").open("a") as source:
        source.write("NEW = 1\n")
    assert opened(long_game) == (2, ["hvy1"], 1_000)


def test_a_damaged_save_is_found_out_in_spite_of_it(long_game):
    long_game.write_bytes(long_game.read_bytes().replace(b"filler", b"killer", 1))
    assert read_game(long_game).damage == "its checksum is wrong"


@pytest.mark.parametrize("obstacle", ["mkdir", pytest.param("mkfifo", marks=posix_only)])
def test_something_else_in_its_place_refuses_no_line(home, obstacle):
    home.mkdir()
    getattr(os, obstacle)(home / "game.json.checkpoint")
    save(home / "game.json")
    save(home / "game.json", *NOTES, "turn")
    assert opened(home / "game.json")[0] == 2


def test_it_follows_the_game_through_a_rename_and_the_trash(long_game, home):
    with closing(Workspace(SavesFolder())) as workspace:
        workspace.start("another")
        workspace.rename("longer", "long")
        workspace.delete("longer")
        assert not list(home.glob("long*"))
    assert opened(SavesFolder().restore("longer")) == (2, ["hvy1"], 0)


@posix_only
def test_it_is_as_private_as_the_save(home):
    save(home / "game.json")
    (home / "game.json").chmod(0o600)
    save(home / "game.json", *NOTES)
    assert stat.S_IMODE((home / "game.json.checkpoint").stat().st_mode) == 0o600


@settings(max_examples=8)
@given(randoms)
def test_a_game_reopened_at_any_line_is_the_fold_of_its_steps(random):
    templates = [*TEMPLATES, *["undo", "undo", "redo", "fix 1 9", "fix 3 4", "resume"] * 4]
    with TemporaryDirectory() as folder, patch.object(gamefile, "LINES_APART", 3):
        path = Path(folder) / "game.json"
        save(path, "note first", *(SETUP if random.random() < 0.7 else ["note second", "note third"]))
        with closing(Session(GameFile(path))) as session:
            add_house_rules(Table(session=session), random, 2)
        for _ in range(25):
            with closing(Session(GameFile(path), seed=1)) as session:
                for _ in range(random.randint(1, 5)):
                    with suppress(Refusal):
                        session.play(random_line(session.game, random, templates))
            contents = read_game(path)
            record = contents.record
            folded = fold(Game(record.first_rules), (event for step in record.steps for event in step.events))
            assert len(record.entries) - contents.checkpointed < 3
            # As text, because the order of the roster counts and equality would overlook it.
            assert repr(record.game) == repr(session.game) == repr(folded)
