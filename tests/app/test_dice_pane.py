import errno

import pytest

from fizzle.saves.loading import read_game
from support.pilot import app
from support.play import EXAMPLES, FIXTURES, WORKED_EXAMPLE, fizzle, posix_only


async def test_it_says_what_to_roll_and_how_the_line_will_be_read():
    async with app("launch 12", "fire gev hvy") as referee:
        assert referee.focus == "entry"
        assert "Roll 2d6 for the GEV (gev1): 11+ hits (12 − 1 tracking), 10 near miss" in referee.prose()
        await referee.press(*"10 4")
        assert "gev1: 10 near miss · hvy1: 4 miss" in referee.prose()
        await referee.press(*"4")
        assert "cannot show 44" in referee.prose()


async def test_a_refused_line_stays_to_be_mended():
    async with app("launch 9", "fire gev") as referee:
        await referee.enter("13")
        assert referee.typed == "13" and "cannot show 13" in referee.prose()
        await referee.press("backspace", "1", "enter")
        assert (referee.last_line, referee.typed) == ("11", "")


async def test_history_completion_and_clearing():
    async with app("launch 9") as referee:
        await referee.enter("note a")
        await referee.press("f", "up", "up")
        assert referee.typed == "launch 9"
        await referee.press("down", "down", "space", "m", "h", "tab")
        assert referee.typed == "f mhwz "
        await referee.press("escape", "tab")
        assert (referee.typed, referee.focus) == ("", "missiles")


async def test_undo_and_redo_keys():
    async with app("launch 9") as referee:
        await referee.press("ctrl+z")
        assert referee.json["missiles"] == []
        await referee.press("ctrl+y")
        assert len(referee.json["missiles"]) == 1


async def test_a_line_that_cannot_be_saved_is_refused_and_can_be_tried_again(monkeypatch, home):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with app("launch 9") as referee:
        with monkeypatch.context() as patch:
            patch.setattr("os.fsync", full)
            await referee.enter("fire hvy")
        assert "No space left" in referee.prose() and "hvy1" not in referee.text("interceptors")
        await referee.press("enter")
        assert read_game(home / "test.json").record.game == referee.game
        assert "hvy1" in referee.text("interceptors")


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_two_craters_typed_into_the_app(size):
    async with app(size=size) as referee:
        for line in (EXAMPLES / "two-craters.txt").read_text().splitlines():
            await referee.enter(line)
            if referee.game.unchecked or "Which turn" in referee.prose():
                await referee.press("enter")
        assert "Place crater: 0510" in referee.prose() and "Remove: Heavy Tank in" in referee.prose()
        assert [unit["state"] for unit in referee.json["units"]] == ["destroyed", "destroyed", "ready"]


async def test_a_set_up_script_loads_whole_or_not_at_all(tmp_path):
    (tmp_path / "bad.txt").write_text("unit hvy\nunit hvyy\n")
    (tmp_path / "r.toml").write_text("fizzle.start = 4")
    async with app() as referee:
        await referee.enter("load bad.txt")
        assert "line 2" in referee.prose() and referee.json["units"] == []
        await referee.press("escape")
        await referee.enter(f'load "{EXAMPLES / "river-line-setup.txt"}"', "load r.toml")
        assert len(referee.json["units"]) == 60 and "house rules" in referee.text()


async def test_exports_from_the_app_overwrite_nothing(tmp_path):
    async with app(*WORKED_EXAMPLE) as referee:
        await referee.enter("export", "export", "export script", "export rules", "export report test.md")
        assert "exists already" in referee.prose()
    assert (tmp_path / "test.md").read_bytes() == (tmp_path / "test-2.md").read_bytes()
    script = ["launch 9", "fire 2 gev, 5 inf, msl, hwz", "10 11 9 10 5 3 10 8 4", "detonate", "6 9"]
    assert (tmp_path / "test.txt").read_text().splitlines()[1:] == script
    assert "[units.hvy]" in (tmp_path / "test.toml").read_text(encoding="utf-8")


async def test_a_long_line_scrolls_to_keep_the_cursor_in_view():
    async with app() as referee:
        await referee.type("note start " + "x" * 200)
        await referee.press(*" end")
        assert "x end" in referee.text().splitlines()[-3][4:]
        await referee.press("home")
        assert "note start" in referee.text().splitlines()[-3][4:]
        await referee.press("end", "enter", "l")
        assert referee.text().splitlines()[-3][4:].startswith("l")


@posix_only
async def test_a_dropped_file_loads_and_a_save_says_what_it_is(tmp_path, home):
    (tmp_path / "my games").mkdir()
    (tmp_path / "my games" / "set up.txt").write_text("unit hvy")
    async with app() as referee:
        await referee.enter(r"load my\ games/set\ up.txt", "export report v1.2", "load saves/test.json")
        assert len(referee.json["units"]) == 1 and "is a saved game" in referee.prose()
    assert (tmp_path / "v1.2.md").exists() and "is a saved game" in fizzle("run", home / "test.json").stderr


async def test_an_old_game_can_adopt_the_corrected_readings(home):
    home.mkdir()
    (home / "old.json").write_bytes((FIXTURES / "format-1-winding.json").read_bytes())
    async with app(game="old") as referee:
        assert "house rules" in referee.prose() and referee.json["pending"]["bonus"] == 3
        await referee.enter("rule readings = true")
        assert referee.json["pending"]["bonus"] == 0
