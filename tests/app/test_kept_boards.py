"""Keeping a board's terrain in one game, and laying it in another."""

import re
from pathlib import Path

import pytest

from fizzle.core.errors import Refusal
from fizzle.core.kept.terrain import to_keep
from fizzle.core.kept.text import as_text, from_lines
from fizzle.core.scripts import as_script
from fizzle.saves.folder import SavesFolder
from fizzle.saves.session import Session
from fizzle.tui.games.boards import KeptBoards
from support.pilot import app

GREEN = (Path(__file__).parents[1] / "fixtures" / "green-terrain.txt").read_text().splitlines()
BLAST = ("launch 9", "d at 1010", "18")
CRATERS = "0107 0209 0303 0312 0505 0608 0611 0711 0907 0913 1004 1303 1309 1403 1406 1413 1507"


def played(*lines):
    session = Session(seed=1)
    for line in lines:
        session.play(line)
    return session


def grounds(game):
    return {hex_.name: str(ground) for hex_, ground in game.hexes.items()}


def kept_file(text, name="G1.txt", encoding="utf-8"):
    path = SavesFolder().path / "boards" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def lay(session, *names):
    return " ".join(said.text for said in KeptBoards(SavesFolder()).lay(session, names))


async def test_a_board_is_kept_offered_laid_and_undone_whole():
    async with app(*GREEN) as referee:
        first = grounds(referee.game)
        await referee.enter("board save G1", "new second", "map G1")
        assert "Enter lays the kept terrain of G1" in referee.prose()
        await referee.press("enter")
        assert grounds(referee.game) == first
        assert "Enter lays" not in referee.prose()
        await referee.enter("undo")
        assert (grounds(referee.game), referee.game.board.columns) == ({}, 23)
        await referee.enter("redo")
        (SavesFolder().path / "boards" / "G1.txt").unlink()
        script = as_script("second", referee.controller.session.record)
        assert grounds(played(*script.splitlines()).game) == first


@pytest.mark.parametrize("line", ["unit hvy 0101", "y", "n", "terrain forest 0202", "undo"])
async def test_the_offer_leaves_the_next_line_alone(line):
    async with app() as referee:
        await referee.enter("map ogre", line)
        assert "crater" not in grounds(referee.game).values()
        assert line in (referee.last_line, referee.typed)


async def test_the_orange_maps_craters_are_built_in_and_esc_declines_them():
    async with app() as referee:
        await referee.keys("map ogre<enter><escape><enter>")
        assert grounds(referee.game) == {}
        await referee.enter("board ogre")
        assert grounds(referee.game) == dict.fromkeys(CRATERS.split(), "crater")
        await referee.enter("board")
        assert "ogre: 17 hexes of terrain, built in" in referee.prose()


async def test_replacing_a_kept_board_asks_first():
    path = kept_file("t town 0101 # ours\n", "g1.TXT")
    async with app("map gev", "t forest 0202") as referee:
        await referee.enter("board save G1")
        assert "differs at 0101, 0202" in referee.prose()
        await referee.enter("n")
        assert path.read_text() == "t town 0101 # ours\n"
        await referee.enter("board save", "y")
        assert path.read_text().endswith("\nterrain forest 0202\n")
        assert list(path.parent.iterdir()) == [path]


async def test_a_clubs_own_map_is_kept_under_its_size():
    async with app("map 20x20 even", "t swamp 2020") as referee:
        await referee.enter("board save", "new odd", "map 20x20", "")
        assert grounds(referee.game) == {}
        await referee.enter("board G1")
        assert "G1 is not on this map, which has 20x20" in referee.prose()
        await referee.enter("map 20x20 even", "")
        assert grounds(referee.game) == {"2020": "swamp"}


def test_what_blasts_did_is_not_kept_but_corrections_are():
    session = played("map gev", "t town 1010 1011 1014", "t road 1010 1011", *BLAST, "skip all")
    assert grounds(session.game)["1010"].startswith("crater")
    for line in ("t rubble 1014", "t forest 1011", "t crater 2020", "t swamp 0101", "t water 0303", "undo"):
        session.play(line)
    assert {number: str(ground) for number, ground in to_keep(session.record, "G1").items()} == {
        (1, 1): "swamp",
        (10, 10): "town with a road",
        (10, 11): "forest with a road",
        (10, 14): "town",
        (20, 20): "crater",
    }


def test_laying_adds_to_what_is_there_and_twice_adds_nothing():
    kept_file("t town 1010 0101 0202 0303\nt road 0202 1010\n")
    session = played("map gev", "t swamp 0101 0505", "t town 0202", *BLAST)
    assert "swamp in 0101 (kept as town), crater in 1010 (kept as town with a road)" in lay(session, "G1")
    expected = {"0101": "swamp", "0202": "town with a road", "0303": "town", "0505": "swamp", "1010": "crater"}
    assert grounds(session.game) == expected
    entries = len(session.record.entries)
    assert "nothing more" in lay(session, "G1")
    assert len(session.record.entries) == entries


def test_every_sort_of_ground_comes_back_from_the_file():
    lines = ["t damaged town 0101 0102", "t road 0102", "t rubble 0201 0202", "t road 0201-0204", "t cut 0202 0203"]
    first = played("map gev", *lines, "t small-crater 0301")
    kept_file(as_text("G1", to_keep(first.record, "G1")))
    second = played("map gev")
    lay(second, "G1")
    assert grounds(second.game) == grounds(first.game)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_loads_as_people_save_it(encoding):
    kept_file("# Café club\r\n\r\nMAP GEV\r\n\tTerrain Woods 711, 0712  # north\r\n", "G1.txt.txt", encoding)
    session = played("map G1")
    lay(session, "G1")
    assert grounds(session.game) == {"0711": "forest", "0712": "forest"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("unit hvy 0101", "Line 2: `unit hvy 0101` is not a `terrain` line"),
        ("board ogre", "Line 2: `board ogre` is not a `terrain` line"),
        ("map ogre", "Line 2: `map ogre` is not G1"),
        ("t forest 2424", "Line 2: 2424"),
        ("#" * 250_000, "at most 250,000 bytes"),
    ],
    ids=lambda text: text[:16],
)
def test_a_bad_file_is_refused_and_changes_nothing(line, cause):
    path = kept_file(f"t town 0101\n{line}\n")
    session = played("map gev")
    with pytest.raises(Refusal, match=f"{re.escape(cause)}.*{re.escape(str(path))}"):
        lay(session, "G1")
    assert len(session.record.entries) == 1


def test_a_file_without_terrain_is_refused():
    with pytest.raises(Refusal, match="holds no terrain"):
        from_lines("G1", ["# nothing yet"])


def test_a_script_is_told_how_to_do_without_board():
    with pytest.raises(Refusal, match="`export setup` writes its `terrain` lines"):
        played("map gev", "board G1")


def test_a_unit_named_board_shoots_after_fire():
    assert played("unit hvy as board", "launch 9", "fire board").game.flight.orders[0].gun.unit == "board"


async def test_a_second_game_with_forty_units_is_ready_in_sixty_keys(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [f"{side},hvy,{column:02}{row}" for side, row in (("red", "02"), ("blue", 21)) for column in range(2, 22)]
    Path("army.csv").write_text("\n".join(["Side,Type,Hex", *rows]))
    keys = [*"new friday", "enter", *"map G1", "enter", "enter", *"load army.csv", "enter", "enter"]
    async with app(*GREEN) as referee:
        first = grounds(referee.game)
        await referee.enter("board save G1")
        await referee.press(*keys)
        assert referee.controller.workspace.name == "friday"
        assert (grounds(referee.game), len(list(referee.game.placed()))) == (first, 40)
    assert len(keys) <= 60


async def test_boards_are_laid_and_kept_as_they_lie_and_share_their_seam():
    kept_file("t forest 0201 2305\nt town 2307\n")
    kept_file("t swamp 0101 0201\nt water 2319\nt road 2317\n", "S1.txt")
    async with app() as referee:
        await referee.enter("map G1 S1 turned")
        assert "kept terrain of G1, S1" in referee.prose()
        await referee.press("enter")
        # The turned board's column 23 is the seam, and its row 19 there is G1's row 05.
        assert {(hex_.column, hex_.row): str(ground) for hex_, ground in referee.game.hexes.items()} == {
            (2, 1): "forest",
            (23, 5): "forest",
            (23, 7): "town with a road",
            (45, 23): "swamp",
            (44, 22): "swamp",
        }
        assert "forest in G1-2305 (kept as water)" in referee.prose()
        await referee.enter("t town S1-0712", "board save S1", "y", "new alone", "map S1", "")
        assert grounds(referee.game) == {
            "0101": "swamp",
            "0201": "swamp",
            "0712": "town",
            "2317": "town with a road",
            "2319": "forest",
        }


def test_a_full_board_is_laid_within_the_limit_on_a_line():
    kept_file("".join(f"t forest {column:02}01-{column:02}22\n" for column in range(1, 24)), "S2.txt")
    session = played("map G1 S1 / G2 S2 turned")
    lay(session, "S2")
    assert len(session.game.hexes) == 23 * 22


def test_a_board_is_kept_as_printed_after_the_boards_are_laid_out_anew():
    session = played("map G1", "t town 1010", "t forest 0203", "map S1 G1 turned", "l 9", "d at G1-1010", "18")
    kept = to_keep(session.record, "G1")
    assert {number: str(ground) for number, ground in kept.items()} == {(10, 10): "town", (2, 3): "forest"}
