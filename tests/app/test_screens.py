from unittest.mock import Mock

from fizzle.core.language.catalogue import VERBS
from fizzle.saves.folder import SavesFolder
from fizzle.saves.loading import read_game
from fizzle.tui.control.general_keys import KEYS_BY_PANE
from support.pilot import app
from support.play import fizzle


async def test_help_has_keys_commands_and_the_games_own_tables():
    async with app("rule fizzle.start = 4") as referee:
        await referee.press("f1", "right")
        assert "ctrl+z undo, or type `undo`" in referee.prose()
        await referee.press("right")
        assert "launch offboard" in referee.prose()
        await referee.press("right")
        assert "starts at 4" in referee.prose()
        await referee.press("escape")
        assert referee.focus == "entry"


def test_the_line_that_is_offered_for_a_key_is_a_command():
    typed = [key.command for keys in KEYS_BY_PANE.values() for key in keys if key.command]
    assert {line.partition(" ")[0] for line in typed} <= set(VERBS)


async def test_resuming_recaps_the_turn_craters_and_disabled_units():
    fizzle("run", "-", "--game", "friday", stdin="l 9\nd at 0712\n12\nunit hvy\nset hvy1 disabled\nturn\nl 3\nf gev")
    async with app(game="FRIDAY") as referee:
        assert all(
            text in referee.prose()
            for text in ("friday, turn 2", "0712 crater", "Disabled: Heavy Tank (hvy1)", "for the GEV (gev1)")
        )
    async with app(game="fridy") as referee:
        assert "Started a new game" in referee.prose() and "`open friday`" in referee.prose()


async def test_the_recap_counts_many_craters_that_have_no_hex():
    fizzle("run", "-", "--game", "friday", stdin="l 9\nd at 0712\n12\nturn\n" + "l 9\nd 12\nturn\n" * 4)
    async with app(game="friday") as referee:
        assert "Craters: 0712 crater, 4 with no hex given" in referee.prose()
        await referee.enter("craters")
        assert "M5's crater" in referee.prose()


async def test_a_refused_line_hides_no_game_from_the_list():
    async with app() as referee:
        await referee.keys("boom<enter><ctrl+o>")
        assert "▶ test" in referee.text("games")
        await referee.keys("boom")
        assert "No game has `boom` in its name" in referee.prose()


async def test_the_games_screen_starts_renames_opens_and_deletes():
    async with app("launch 9") as referee:
        await referee.keys("<ctrl+o><ctrl+n>TEST<enter>")
        assert "already" in referee.prose()
        await referee.keys("<end>2<enter>")
        assert "TEST2 · turn 1" in referee.text() and referee.json["missiles"] == []
        await referee.keys("<ctrl+o><down><ctrl+r>[b]old<enter><ctrl+o>")
        assert "[b]old" in referee.text() and SavesFolder().names() == ["TEST2", "[b]old"]
        await referee.keys("old<enter>")
        assert referee.focus == "entry" and len(referee.json["missiles"]) == 1
        await referee.keys("<ctrl+o><down><delete>n<enter>")
        assert len(SavesFolder().names()) == 2
        await referee.keys("<ctrl+o><down><delete>y")
        assert "TEST2" in referee.prose("games"), "the answer is not a search"
        await referee.keys("<enter><escape>")
        assert SavesFolder().names() == ["[b]old"] and referee.focus == "entry"


async def test_the_same_by_typed_commands(home):
    async with app("launch 9") as referee:
        await referee.enter("rename Test", 'rename "friday night"', "fire hvy", "new other", "open Friday Night")
        assert referee.json["pending"]["subject"] == "hvy1"
        assert fizzle("run", "-", "--game", "other").returncode == 0
        assert fizzle("run", "-", "--game", "friday night").returncode == 1
        await referee.enter("delete friday night", "y")
        assert referee.json["missiles"] == [] and not list(home.glob("friday*"))


async def test_a_bad_file_in_the_list_is_shown_and_not_opened(home):
    async with app() as referee:
        (home / "bad.json").write_text("[]")
        await referee.press("ctrl+o", "enter")
        assert "no sound backup" in referee.prose()
        await referee.press("escape")
        assert "test · turn 1" in referee.text()


async def test_the_games_list_reads_a_game_only_when_it_is_shown_and_has_changed(monkeypatch):
    read = Mock(wraps=read_game)
    monkeypatch.setattr("fizzle.tui.games.progress.read_game", read)
    async with app("l 9") as referee:
        assert read.call_count == 0
        for _ in range(2):
            await referee.press("ctrl+o")
            assert "1 missile, 1 line" in referee.prose("games") and read.call_count == 1
            await referee.press("escape")
        await referee.enter("f hvy")
        await referee.press("ctrl+o")
        assert "1 missile, 2 lines" in referee.prose("games")


async def test_the_games_list_brings_a_game_back_from_the_trash(home):
    async with app("launch 9", game="friday") as referee:
        await referee.keys("delete friday<enter>y<enter><ctrl+o>fri")
        assert "in the trash" in referee.prose("games") and referee.json["missiles"] == []
        await referee.press("enter")
        assert "friday · turn 1" in referee.text() and len(referee.json["missiles"]) == 1


async def test_a_save_that_another_program_changed_is_kept_and_the_screen_says_where(home):
    fizzle("run", "-", "--game", "test", "--saves", "elsewhere", stdin="l 9\nf hvy\n5")
    async with app("launch 9") as referee:
        (home / "test.json").write_bytes((home.parent / "elsewhere" / "test.json").read_bytes())
        await referee.enter("note mine")
        assert "test-other" in referee.prose()
