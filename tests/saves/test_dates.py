"""A game keeps the day that it began, and its report is dated by it."""

import json
import os
from contextlib import closing
from datetime import date, datetime

from fizzle.core.commands.requests import Export
from fizzle.saves.folder import SavesFolder
from fizzle.saves.format import VERSION
from fizzle.saves.loading import read_game
from fizzle.tui.games.workspace import Workspace
from support.play import FIXTURES, fizzle
from support.reports import Page


def test_a_new_game_stores_today(home):
    before = date.today()
    fizzle("run", "-", "--game", "g", stdin="l 9")
    assert (
        before <= date.fromisoformat(json.loads((home / "g.json").read_bytes())["game"]["1"]["began"]) <= date.today()
    )


def test_an_old_save_keeps_the_date_of_its_file_through_migration_and_play(home, tmp_path):
    home.mkdir()
    path, noon = home / "old.json", datetime(2024, 3, 9, 12).timestamp()
    path.write_bytes((FIXTURES / "format-1-river-line.json").read_bytes())
    os.utime(path, (noon, noon))
    assert "9 March 2024" in fizzle("export", "old").stdout
    with closing(Workspace(SavesFolder())) as workspace:
        workspace.start("old")
        workspace.session.play("note later")
        workspace.carry_out(Export("html", ".html"))
    assert (read_game(path).storage.version, read_game(path).began) == (VERSION, date(2024, 3, 9))
    fizzle("export", "old", "--html", "--output", "page.html")
    html = (tmp_path / "old.html").read_text(encoding="utf-8")
    assert html == (tmp_path / "page.html").read_text(encoding="utf-8")
    assert any(text.startswith("9 March 2024") for text in Page(html).texts)


def test_the_demo_is_dated_today(tmp_path):
    years = {date.today().year}
    Workspace(None).carry_out(Export("report", ".md"))
    assert any(f" {year} · " in (tmp_path / "demo.md").read_text("utf-8") for year in years | {date.today().year})
