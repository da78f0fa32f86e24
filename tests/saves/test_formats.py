"""Old saves open as they did, and the stored shape changes only with its version.

Beside each kept save, NAME.expected holds what the release that wrote it made of it.
"""

import errno
import json
import runpy
from contextlib import closing
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from fizzle.core.model.record import AnyEvent, Record, Step
from fizzle.core.model.standard import STANDARD
from fizzle.core.scripts import as_script
from fizzle.core.views.snapshot import snapshot
from fizzle.saves import format
from fizzle.saves.errors import SaveError
from fizzle.saves.gamefile import GameFile
from fizzle.saves.loading import read_game
from fizzle.saves.migrations import MIGRATIONS
from fizzle.saves.session import Session
from support.play import FIXTURES, ROOT, Table


def format_of(path):
    return json.loads(path.read_bytes())["game"]["1"]["format"]


SAVES = sorted(FIXTURES.glob("format-*.json"))
OLD_SAVES = [path for path in SAVES if format_of(path) < format.VERSION]
each_save = pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
each_old_save = pytest.mark.parametrize("path", OLD_SAVES, ids=lambda path: path.stem)


def expected(path):
    return json.loads(path.with_suffix(".expected").read_bytes())


def same(found, kept):
    """Later releases may add fields to the JSON."""
    if isinstance(kept, dict) and "hexes" in kept and found["hexes"] != kept["hexes"]:
        return False
    if isinstance(kept, dict):
        return isinstance(found, dict) and all(same(found[key], value) for key, value in kept.items())
    if isinstance(kept, list):
        return len(found) == len(kept) and all(map(same, found, kept))
    return found == kept


def opened(path, home):
    home.mkdir(exist_ok=True)
    (home / "old.json").write_bytes(path.read_bytes())
    return closing(Session(GameFile(home / "old.json")))


@each_save
def test_it_opens_whole(path):
    record, kept = read_game(path).record, expected(path)
    assert [entry.text for entry in record.entries] == kept["lines"]
    assert [[roll.number, roll.kind, roll.total] for step in record.steps for roll in step.rolls] == kept["rolls"]
    assert same(snapshot(record.game), kept["game"])


@each_save
@pytest.mark.parametrize(("lines", "ending"), [(["undo"] * 3, "undone"), (["fix 2 3"], "fixed")])
def test_it_undoes_and_fixes_as_it_did_and_reopens(path, lines, ending, home):
    with opened(path, home) as session:
        assert same(Table(*lines, session=session).json, expected(path)[ending])
    assert read_game(home / "old.json").record.entries == session.record.entries


@each_save
@pytest.mark.parametrize("correction", [{}, {"fizzle": {"start": 9}, "units": {"hvy": {"needs": 4, "range": 7}}}])
def test_its_script_replays_to_the_same_game_even_after_the_standard_tables_are_corrected(
    path, correction, monkeypatch
):
    standard = STANDARD.with_changes(correction)
    monkeypatch.setattr("fizzle.core.scripts.STANDARD", standard)
    session = Session()
    session.record = Record(rules=standard)
    script = as_script("old", read_game(path).record)
    assert same(Table(*script.splitlines(), session=session).json, expected(path)["game"])


@each_old_save
def test_an_old_game_takes_new_units_though_it_lacks_the_later_types(path, home):
    with opened(path, home) as session:
        assert "hdrone" not in session.game.rules.types
        session.play("unit hvy as Newcomer")
        assert "Newcomer" in [unit["name"] for unit in snapshot(session.game)["units"]]


def test_a_kept_save_still_holds_what_was_undone_and_what_was_set_aside(home):
    with opened(FIXTURES / "format-2-club-night.json", home) as session:
        table = Table("redo", session=session)
        assert "later" in table.said
        assert "no longer needed: M4 12, hvy2 1." in table.play("3", "resume").said


def test_every_older_format_has_a_kept_save():
    assert set(map(format_of, OLD_SAVES)) == set(range(1, format.VERSION))


def test_the_kept_saves_of_each_format_that_has_references_hold_some():
    def refers(path):
        lines = json.loads(path.read_bytes())["lines"].values()
        return any(isinstance(item, list) for line in lines for item in line.get("steps", ()))

    assert {format_of(path) for path in SAVES if refers(path)} == set(range(2, format.VERSION + 1))


@each_old_save
def test_an_upgrade_keeps_the_whole_game_and_one_copy_of_the_old_file(path, home):
    with opened(path, home) as session:
        Table("note one", "note two", session=session)
    copies = {copy.name: copy.read_bytes() for copy in home.glob("old.json.format-*")}
    assert copies == {f"old.json.format-{format_of(path)}": path.read_bytes()}
    for upgraded in (home / "old.json", home / "old.json.bak"):
        record = read_game(upgraded).record
        assert format_of(upgraded) == format.VERSION
        assert [entry.text for entry in record.entries] == [*expected(path)["lines"], "note one", "note two"]
        assert same(snapshot(record.game), expected(path)["game"])


@each_old_save
@pytest.mark.parametrize("failing", ["old.json.format-*", "old.json"])
def test_an_upgrade_that_cannot_be_written_leaves_the_old_file(path, failing, home, monkeypatch):
    def replace(source, target, real=Path.replace):
        if target.match(failing):
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(source, target)

    monkeypatch.setattr(Path, "replace", replace)
    with opened(path, home) as session, pytest.raises(SaveError, match="No space"):
        session.play("note one")
    assert (home / "old.json").read_bytes() == path.read_bytes()


def test_a_migrated_step_is_what_the_line_gives_today():
    lines = ["l 9", "f 2 needs 11 = 4 + 6", "note x = 3", "roll = 6+6", "6", "18 and 4+3"]
    steps = Table(*lines).session.record.steps
    raw = [{"text": step.text, "events": msgspec.to_builtins(step.rolls)} for step in steps]
    MIGRATIONS[1]({"lines": {"1": {"steps": raw}}})
    migrated = msgspec.convert(raw, list[Step])
    assert [(step.order, step.dice) for step in migrated] == [(step.order, step.dice) for step in steps]


def test_the_kept_saves_hold_every_kind_of_event():
    steps = [step for path in SAVES for entry in read_game(path).record.entries for step in entry.steps]
    assert {type(event) for step in steps for event in step.events} == set(get_args(AnyEvent))


def test_the_stored_shape_is_that_of_its_committed_schema():
    make = runpy.run_path(ROOT / "docs" / "make.py")
    assert make["schema"]() == json.loads(make["SCHEMA"].read_bytes()), "see 'A stored field' in docs/design.md"


def test_a_fix_stores_only_the_steps_that_it_changes(home):
    with closing(Session(GameFile(home / "g.json"))) as session:
        with session.batch():
            Table(*["l 9", "f 1 needs 11", "5", "scrub", "turn"] * 100, "fix 1 4", session=session)
        size = (home / "g.json").stat().st_size
        Table("fix 1 9", "fix 50 3", session=session)
    assert (home / "g.json").stat().st_size < size * 1.05
    assert read_game(home / "g.json").record.entries == session.record.entries
