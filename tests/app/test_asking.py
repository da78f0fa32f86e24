"""Ambiguous lines, held lines, pastes and confirmations, through the real app."""

import builtins
import io
import os
from pathlib import Path

import pytest
from textual import events

from fizzle.core.language.catalogue import VERBS
from fizzle.tui.control.lines.states import CHOICE_LETTERS
from support.pilot import app

TWO_SHOTS = "launch 9 fire 2 gev"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


async def paste(referee, *lines):
    referee.app.post_message(events.Paste("\n".join(lines)))
    await referee.settle()


def ignore_case(folder, monkeypatch):
    """Have the folder find its files in any letter case, as on Windows and macOS."""

    def ignoring_case(function):
        def call(path, *others, **options):
            if isinstance(path, str | Path) and Path(path).parent == folder:
                name = Path(path).name.casefold()
                path = next((each for each in folder.iterdir() if each.name.casefold() == name), path)
            return function(path, *others, **options)

        return call

    for module, name in [(os, "stat"), (os, "lstat"), (os, "open"), (io, "open"), (builtins, "open")]:
        monkeypatch.setattr(module, name, ignoring_case(getattr(module, name)))


def rolls(referee):
    return [roll.total for step in referee.controller.session.record.steps for roll in step.rolls]


def test_no_choice_is_a_command():
    assert not set(CHOICE_LETTERS) & set(VERBS)


async def test_a_letter_and_enter_choose_a_meaning():
    async with app(TWO_SHOTS) as referee:
        await referee.type("export x.txt")
        assert "`x.txt` could mean two things. Enter asks which." in referee.prose()
        await referee.keys("<enter><enter>b")
        assert "a  `export report x.txt`" in referee.text()
        assert "b  `export script x.txt`" in referee.text()
        assert not Path("x.txt").exists()
        await referee.press("enter")
        assert TWO_SHOTS in Path("x.txt").read_text(encoding="utf-8").splitlines()
        assert "could mean" not in referee.prose()


async def test_lines_typed_meanwhile_are_played_in_order_and_only_once_seen():
    async with app(TWO_SHOTS) as referee:
        await referee.enter("export x.txt", "4")
        assert "Held until you choose: `4`." in referee.prose()
        await referee.enter("a", "5")
        assert "Held: `4`, then `5`. Enter plays the first." in referee.prose()
        assert "gev1: 4" in referee.prose()
        assert rolls(referee) == []
        await referee.enter("", "")
        assert rolls(referee) == [4, 5]
        assert "Held" not in referee.prose()


@pytest.mark.parametrize("key", ["escape", "ctrl+z"])
async def test_the_line_is_put_back_and_once_mended_goes_before_those_held(key):
    async with app(TWO_SHOTS) as referee:
        await referee.enter("export x.txt", "4")
        await referee.press(key)
        assert (referee.typed, referee.last_line) == ("export x.txt", TWO_SHOTS)
        await referee.keys("<escape>3<enter><enter>")
        assert rolls(referee) == [3, 4]


async def test_a_wrong_choice_is_undone_and_typed_again_before_the_held_dice():
    async with app("l 9 5gev") as referee:
        await referee.keys("2,3 5,4<enter>7<enter>a")
        assert referee.controller.complete("a") is None
        await referee.press("enter")
        assert rolls(referee) == [2, 3, 5, 4]
        await referee.keys("<ctrl+z>2+3 5+4<enter><enter>")
        assert rolls(referee) == [5, 9, 7]


async def test_held_lines_are_dropped_only_aloud():
    async with app(TWO_SHOTS) as referee:
        await referee.enter("export x.txt", "4", "a")
        await referee.press("escape")
        assert "Dropped without being played: `4`." in referee.prose()
        await referee.enter("5")
        assert rolls(referee) == [5]


async def test_a_refused_held_line_can_be_mended_before_the_next():
    async with app(TWO_SHOTS) as referee:
        await referee.enter("export x.txt", "44", "5", "a", "")
        assert referee.typed == "44"
        await referee.enter("4", "")
        assert rolls(referee) == [4, 5]


async def test_a_wrong_letter_is_refused_and_a_meaning_may_be_typed_out():
    async with app(TWO_SHOTS) as referee:
        await referee.enter("export x.txt", "z")
        assert "`z` is not a choice. Type a or b." in referee.prose()
        await referee.enter("export  Script x.txt")
        assert TWO_SHOTS in Path("x.txt").read_text(encoding="utf-8").splitlines()
        assert "Held" not in referee.prose()


async def test_a_query_is_answered_at_once_and_takes_no_line_s_turn():
    async with app(TWO_SHOTS) as referee:
        await referee.enter("export x.txt", "4", "odds")
        assert "%" in referee.prose("outcomes")
        assert "Held until you choose: `4`." in referee.prose()
        await referee.keys("<escape><escape>status<enter>3<enter><enter>")
        assert rolls(referee) == [3, 4]


@pytest.mark.parametrize("new_name", ["friday", "club"])
async def test_a_game_opened_in_another_case_is_really_renamed(new_name, home, monkeypatch):
    Path("A").touch()
    Path("A").rename("a")
    if new_name == "club" and "a" not in [path.name for path in Path().iterdir()]:
        pytest.skip("wine ignores a rename that changes only the case")
    async with app(TWO_SHOTS, game="Club") as referee:
        await referee.enter("new other")
        ignore_case(home, monkeypatch)
        await referee.enter(f"open {home / 'club.json'}", f"rename {new_name}")
        assert f"Club is now {new_name}." in referee.prose()
        assert {path.name for path in home.glob("*.json")} == {"other.json", f"{new_name}.json"}


async def test_the_question_outlasts_a_look_at_the_help():
    async with app(TWO_SHOTS) as referee:
        await referee.keys("export x.txt<enter><f1><escape>a<enter>")
        assert Path("x.txt").exists()


async def test_a_paste_stops_to_ask_and_keeps_its_later_lines():
    async with app() as referee:
        await paste(referee, TWO_SHOTS, "export x.txt", "4", "", "5", "nonsense", "d")
        await referee.press("enter")
        assert "Held until you choose: 4 pasted lines from `4`." in referee.prose()
        await referee.enter("a")
        assert rolls(referee) == []
        await referee.enter("")
        assert rolls(referee) == [4, 5]
        assert "Pasted line 6 was refused, and 1 later line not played." in referee.prose()


async def test_pasted_queries_are_answered_in_their_places():
    async with app(size=(140, 60)) as referee:
        await paste(referee, TWO_SHOTS, "odds", "note between", "status", "note farewell")
        await referee.press("enter")
        log = referee.prose("outcomes")
        places = [log.index(words) for words in ("› odds", "%", "between", "› status", "farewell")]
        assert places == sorted(places)


async def test_load_shows_the_warnings_of_a_script():
    Path("old.txt").write_text('l 9\nrule units.hvy.name = "MK3"\n', encoding="utf-8")
    async with app() as referee:
        await referee.enter("load old.txt")
        assert "Line 2: `units.hvy.name`" in referee.prose()


@pytest.mark.parametrize(("answer", "is_kept"), [("y", False), ("YES", False), ("you", True), ("no", True)])
async def test_the_answer_to_delete_waits_for_enter(answer, is_kept):
    async with app() as referee:
        await referee.enter("new other", "delete test")
        await referee.type(answer)
        folder = referee.controller.workspace.folder
        assert "test" in folder.names()
        await referee.press("enter")
        assert ("test" in folder.names()) == is_kept


async def test_a_stack_is_carried_onto_another_unit_unasked():
    async with app("map 9x7 odd", "unit 2 gev 0303", "unit hwz 0304") as referee:
        await referee.keys("show 0303<enter><space><down><space>")
        assert {str(unit.hex) for unit in referee.game.units.values()} == {"0304"}


async def test_the_footer_names_a_quit_key_that_editors_pass_on():
    async with app() as referee:
        assert "ctrl+c quit" in referee.text()


async def test_tab_ends_a_word_so_that_two_numbers_are_never_joined():
    async with app(TWO_SHOTS) as referee:
        await referee.keys("1<tab>2")
        assert (referee.typed, referee.focus) == ("1 2", "entry")
        await referee.press("enter")
        assert rolls(referee) == []
        await referee.keys("<escape><escape>3<tab>4<enter>")
        assert rolls(referee) == [3, 4]


async def test_a_paste_of_several_lines_shows_what_it_will_do_and_waits_for_enter():
    async with app() as referee:
        await paste(referee, TWO_SHOTS, "4", "5")
        assert not referee.controller.session.record.entries
        assert "3 pasted lines from `launch 9 fire 2 gev`. Enter to play, Esc to drop." in referee.prose()
        assert "It adds 2 units, 1 missile, 2 rolls." in referee.prose()
        await referee.press("enter")
        assert rolls(referee) == [4, 5]


async def test_escape_drops_a_paste():
    async with app() as referee:
        await paste(referee, TWO_SHOTS, "4", "5")
        await referee.press("escape")
        assert "Dropped without being played: 3 pasted lines" in referee.prose()
        await referee.press("enter")
        assert not referee.controller.session.record.entries


@pytest.mark.parametrize("message", [["Result: 2d6 (3, 4)", "Total: 7"], ["Roll: [3, 4]", "", "Result: 7", ""]])
async def test_a_roller_s_message_of_several_lines_is_one_roll(message):
    async with app(TWO_SHOTS) as referee:
        await paste(referee, *message)
        assert rolls(referee) == []
        await referee.press("enter")
        assert rolls(referee) == [7]
        assert "Held" not in referee.prose()


async def test_an_offer_is_taken_with_a_letter_and_dice_typed_meanwhile_are_held():
    async with app("l 9") as referee:
        await referee.enter("fire 2 gev please", "4 5")
        assert "Did you mean: a `fire 2 gev`" in referee.prose()
        assert "Held until you choose: `4 5`." in referee.prose()
        assert referee.last_line == "launch 9"
        await referee.enter("a")
        assert (referee.last_line, rolls(referee)) == ("fire 2 gev", [])
        await referee.press("enter")
        assert rolls(referee) == [4, 5]


async def test_a_line_with_the_same_verb_takes_the_place_of_an_offer():
    async with app("l 9") as referee:
        await referee.enter("fire 2 gev please", "f hwz")
        assert [entry.text for entry in referee.controller.session.record.entries] == ["launch 9", "fire hwz"]
        assert "Did you mean" not in referee.prose() and "Held" not in referee.prose()
