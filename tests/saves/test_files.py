import errno
import json
import os
import zlib
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tinydb import TinyDB

from fizzle.core.errors import Refusal
from fizzle.saves.database import GameDatabase, SaveStorage
from fizzle.saves.errors import Damaged, SaveError
from fizzle.saves.folder import SavesFolder
from fizzle.saves.format import VERSION
from fizzle.saves.gamefile import GameFile
from fizzle.saves.loading import read_game
from fizzle.saves.session import Session
from fizzle.tui.games.progress import progress_of
from support.games import SETUP, TEMPLATES, add_house_rules, random_line, randoms
from support.play import FIXTURES, WORKED_EXAMPLE, Table

SAMPLE = (FIXTURES / "format-1-river-line.json").read_bytes()
DAMAGE = {
    "cut short": lambda data: data[: len(data) // 2],
    "empty": lambda data: b"",
    "zeroed": lambda data: bytes(len(data)),
    "an empty database": lambda data: b"{}",
    "a list": lambda data: b"[1, 2]",
    "another database": lambda data: b'{"_default": {"1": {"a": 1}}}',
    "one digit changed": lambda data: data.replace(b'"total":11', b'"total":12'),
    "very deep": lambda data: b'{"lines":' + b"[" * 100_000,
}


def opened(name="game"):
    return closing(Session(GameFile(SavesFolder().path_of(name))))


def saved(*lines, name="game"):
    with opened(name) as session:
        Table(*lines, session=session)
        return session.file.path, session.game


def listed():
    return [(game.name, progress_of(game.path)) for game in SavesFolder().games()]


def test_reopening_restores_the_waiting_roll_and_the_undo_history():
    _, game = saved("launch 9", "fire 3 hvy", "10", "roll", "undo")
    with opened() as session:
        table = Table(session=session)
        assert session.game == game and table.pending["subject"] == "hvy2"
        assert "roll =" in table.play("redo").said
        assert table.play("undo", "undo").pending["subject"] == "hvy1"


def test_a_save_is_a_tinydb_database():
    lines = ["launch 9", "fire 2 gev, 5 inf", "10 11 9", "note Łódź 戦車"]
    path, _ = saved(*lines)
    with TinyDB(path, access_mode="r", encoding="utf-8") as database:
        assert database.table("game").get(doc_id=1)["format"] == VERSION
        assert [line["steps"][0]["text"] for line in database.table("lines")] == lines


@pytest.mark.parametrize("harm", DAMAGE)
def test_a_damaged_save_is_kept_aside_and_restored(harm, home):
    path, game = saved(*WORKED_EXAMPLE)
    path.write_bytes(damaged := DAMAGE[harm](path.read_bytes()))
    with opened() as session:
        assert session.game == game and "restored" in session.take_notices()[0]
    assert (home / "game.json.damaged").read_bytes() == damaged
    assert read_game(path).damage is None


@pytest.mark.parametrize("harm", DAMAGE)
def test_a_damaged_save_with_no_backup_is_refused_and_breaks_no_list(harm, home):
    saved("launch 9", name="sound")
    path, _ = saved(*WORKED_EXAMPLE)
    path.write_bytes(damaged := DAMAGE[harm](path.read_bytes()))
    (home / "game.json.bak").unlink()
    with pytest.raises(SaveError, match="damaged"):
        opened()
    assert path.read_bytes() == damaged
    assert {name: bool(progress.problem) for name, progress in listed()} == {"game": True, "sound": False}


def test_the_backup_of_a_large_game_has_every_line(home):
    with opened() as session:
        with session.batch():
            Table(*["note " + "x" * 1900] * 300, session=session)
        Table("launch 9", "fire hvy", session=session)
    (home / "game.json").write_bytes(b"")
    assert len(read_game(home / "game.json").record.entries) == 302


@pytest.mark.parametrize("count", [0, 1, 30])
def test_lines_added_one_by_one_give_the_same_bytes_as_one_batch(count, home):
    notes = [f"note {number}" for number in range(count + 4)]
    with opened("batch") as session, session.batch():
        Table(*notes, session=session)
    with opened("single") as session:
        with session.batch():
            Table(*notes[:count], session=session)
        Table(*notes[count:], session=session)
    assert [entry.text for entry in read_game(home / "single.json").record.entries] == notes
    assert (home / "single.json").read_bytes() == (home / "batch.json").read_bytes()


def test_the_storage_reads_what_it_wrote_and_nothing_of_a_failed_write(monkeypatch):
    path, _ = saved("map gev", "unit hvy 0304", "undo")
    storage = SaveStorage(path)
    lines = TinyDB(storage=lambda: storage).table("lines")
    assert [line["action"] for line in lines] == ["play", "play", "undo"]
    tables = storage.read()
    tables["lines"] = tables["lines"] | {"4": tables["lines"]["2"]}
    storage.write(tables)
    assert storage.read() == SaveStorage(path).read() == tables
    monkeypatch.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
    with pytest.raises(OSError, match="No space"):
        lines.remove(doc_ids=[4])
    assert storage.read() == SaveStorage(path).read() == tables


@pytest.mark.parametrize("stored", ["", "woods", "34", "-304", " 304", "03_4", "٠٣٠٤", 304, True, [3, 4], {}])
def test_a_bad_stored_hex_is_damage(stored):
    path, game = saved("map gev", "unit hvy 0304")
    tables = json.loads(path.read_bytes().replace(b'"0304"', json.dumps(stored).encode()))
    compact = [json.dumps(tables[name], separators=(",", ":"), ensure_ascii=False) for name in ("rules", "lines")]
    tables["game"]["1"]["checksum"] = zlib.crc32("".join(compact).encode())
    path.write_text(json.dumps(tables))
    assert (read_game(path).damage, read_game(path).record.game) == ("its lines do not make a game", game)


def test_an_old_checkpoint_file_is_ignored_and_goes_to_the_trash_with_its_game(home):
    saved("launch 9")
    (home / "game.json.checkpoint").write_bytes(b"\x92 any bytes at all")
    with opened() as session:
        session.play("fire hvy")
        assert session.take_notices() == []
    assert [(name, progress.lines, progress.problem) for name, progress in listed()] == [("game", 2, None)]
    SavesFolder().delete("game")
    assert not list(home.glob("game*"))


@settings(max_examples=8)
@given(randoms)
def test_a_game_reopened_at_any_line_is_the_game_that_was_left(random):
    templates = [*TEMPLATES, *["undo", "undo", "redo", "fix 1 9", "fix 3 4", "resume"] * 4]
    with TemporaryDirectory() as folder:
        path = Path(folder) / "game.json"
        with closing(Session(GameFile(path))) as session, session.batch():
            add_house_rules(Table(*SETUP, session=session), random, 2)
        for _ in range(12):
            with closing(Session(GameFile(path), seed=1)) as session:
                for _ in range(random.randint(1, 5)):
                    with suppress(Refusal):
                        session.play(random_line(session.game, random, templates))
            record = read_game(path).record
            assert record.entries == session.record.entries
            assert record.game == session.game
            assert list(record.game.units) == list(session.game.units)


def test_a_newer_format_is_refused_and_left_untouched():
    path, _ = saved("launch 9")
    path.write_text(newer := json.dumps({"game": {"1": {"format": VERSION + 1}}, "lines": [], "more": {}}))
    with pytest.raises(SaveError, match="newer"):
        opened()
    assert path.read_text() == newer


def test_a_save_that_an_editor_only_reformatted_still_opens():
    path, game = saved("note Zoë", *WORKED_EXAMPLE)
    path.write_text(json.dumps(json.loads(path.read_bytes()), indent=2), encoding="utf-8-sig")
    assert (read_game(path).damage, read_game(path).record.game) == (None, game)


@pytest.mark.parametrize(("call", "nth"), [("fsync", 1), ("replace", 1)])
def test_a_failure_at_any_step_of_a_write_refuses_the_line_and_leaves_the_save_whole(call, nth, monkeypatch, home):
    owner, calls = os if call == "fsync" else Path, []
    real = getattr(owner, call)

    def failing(*arguments):
        calls.append(1)
        if len(calls) == nth:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    with opened() as session:
        table = Table("launch 9", session=session)
        monkeypatch.setattr(owner, call, failing)
        with pytest.raises(SaveError, match="No space"):
            table.play("fire hvy")
        assert table.pending["kind"] == "ready" and read_game(session.file.path).record.game == session.game
        assert not list(home.glob("*.tmp"))
        table.play("fire gev")
        assert [entry.text for entry in read_game(session.file.path).record.entries] == ["launch 9", "fire gev"]


def test_a_game_opened_without_its_lock_never_overwrites_anothers_lines(monkeypatch):
    saved("launch 9")
    with monkeypatch.context() as patch:
        patch.setattr("fizzle.saves.lock.GameLock.hold", Mock(side_effect=OSError(errno.EROFS, "Read-only")))
        unlocked = opened()
    path, game = saved("fire hvy")
    with unlocked as session:
        session.play("fire gev")
    assert read_game(path.with_stem("game-other")).record.game == game


def test_a_second_opening_is_refused_in_any_letter_case():
    with opened("Game"), pytest.raises(SaveError, match="open in another"):
        opened("gAME")


@pytest.mark.parametrize("name", ["[b]Zoë", "戦車", "friday night", "-x", "a.b", "$(x) 'y'"])
def test_odd_names_stay_as_they_are(name):
    saved("launch 9", name=name)
    saved("fire hvy", name=name.upper())
    assert [(each, progress.lines) for each, progress in listed()] == [(name, 2)]


@pytest.mark.parametrize(
    "name", ["a/b", "..", "../x", "a\\b", "C:x", "CON", "nul.txt", "com1", "", " ", "x.", "a\nb", "x" * 41]
)
def test_names_that_some_system_cannot_hold_are_refused(name):
    with pytest.raises(Refusal, match="name"):
        SavesFolder().path_of(name)


@given(st.integers(0, len(SAMPLE) - 1), st.integers(0, 50), st.binary(max_size=4))
def test_changed_bytes_are_never_read_as_another_game(start, length, patch):
    with suppress(Damaged, SaveError):
        assert (
            GameDatabase(FIXTURES, SAMPLE[:start] + patch + SAMPLE[start + length :]).record.entries
            == GameDatabase(FIXTURES, SAMPLE).record.entries
        )


@given(
    st.sets(st.integers(1, 109), min_size=1, max_size=30),
    st.sampled_from([None, 0, "x", [], {}, {"action": "undo"}, {"action": "play"}]),
)
def test_a_save_with_a_good_checksum_and_senseless_lines_is_refused_cleanly(tmp_path, numbers, junk):
    lines = json.loads(SAMPLE)["lines"] | {str(number): junk for number in numbers}
    text = json.dumps(lines, separators=(",", ":"))
    header = {"1": {"format": 1, "checksum": zlib.crc32(text.encode())}}
    (tmp_path / "x.json").write_text(f'{{"game":{json.dumps(header)},"lines":{text}}}')
    with suppress(SaveError):
        assert len([entry.text for entry in read_game(tmp_path / "x.json").record.entries]) == 109
