"""Joined boards: their names, and that a game on them is the game on one large map."""

import json
import random
import re
from contextlib import closing
from datetime import date

import pytest

from fizzle.core.commands.requests import Export
from fizzle.core.errors import Refusal
from fizzle.core.playing import Ambiguous, play
from fizzle.core.scripts import as_script, setup_lines
from fizzle.saves.gamefile import GameFile
from fizzle.saves.session import Session
from fizzle.tui.games.exports import exported
from support.play import Table
from support.reports import Page

LAYOUTS = [
    "G1 S1",
    "G2 turned / S1",
    "G1 S1 turned / S2 turned G2",
    "S9 turned G3 turned G1 / G2 S1 turned S2",
]
ONE_BOARD = [(column, row) for column in range(1, 24) for row in range(1, 24 if column % 2 else 23)]


def names_by_position(layout):
    """Every name of each hex, first board first. A turned board reads its hexes in the opposite order."""
    names = {}
    for down, boards in enumerate(layout.split("/")):
        for across, (board, turned) in enumerate(re.findall(r"(\w\d)( turned)?", boards)):
            for (column, row), number in zip(ONE_BOARD, ONE_BOARD[::-1] if turned else ONE_BOARD, strict=True):
                position = f"{column + 22 * across:02}{row + 22 * down:02}"
                names.setdefault(position, []).append(f"{board}-{number[0]:02}{number[1]:02}")
    return names


def typed_on_boards(line, names, chance):
    """The line as a referee might type it: any name of a seam hex, in any case, and often without its board."""
    last = ""

    def name(found):
        nonlocal last
        board, number = chance.choice(names[found[0]]).split("-")
        is_same, last = board == last, board
        if is_same and chance.random() < 0.7:
            return number
        return f"{chance.choice([board, board.lower()])}-{number}"

    return re.sub(r"\b\d{4}\b", name, line)


def as_shown(text, names):
    return re.sub(r"\b\d{4}\b", lambda found: names[found[0]][0], text)


def battle(chance, columns, rows):
    """Lines for a fight around the first seam, away from the map's edge."""
    middle = (23 if columns > 23 else 12, 23 if rows > 23 else 12)

    def near(reach=7):
        return "".join(f"{each + chance.randint(-reach, reach):02}" for each in middle)

    yield from (f"t {kind} {near()} {near()} {near()}-{near()}" for kind in ("forest", "town", "water", "road"))
    yield from ("side red", f"unit mcrl {near(10)} {near(10)}", "side blue")
    yield from (f"unit {code} {near()} {near(2)}" for code in ("hvy", "gev", "3 inf", "laser", "msl"))
    yield f"unit mk3 {near()}"
    yield f"move hvy1 {near()} gev1 {near()}"
    yield f"look {near(1)}"
    yield f"odds mcrl1 to {near()} via {near()}"
    yield f"launch mcrl1 to {near()} safest"
    yield from ("roll all", "detonate", "roll all", "roll all", "roll all", "fix 1 2", "roll all", "undo", "turn")
    yield f"launch {near(10)}-{near()}-{near()} by red"
    yield from ("roll all", "detonate", "roll all", "roll all", "roll all", "units", "status")


def answer_to(table, line):
    try:
        return table.play(line).said
    except Refusal as refusal:
        return f"Refused: {refusal}"


@pytest.mark.parametrize("seed", range(8))
def test_a_game_across_seams_is_the_game_on_one_large_map(seed, tmp_path):
    layout, chance = LAYOUTS[seed % len(LAYOUTS)], random.Random(seed)
    names = names_by_position(layout)
    columns, rows = divmod(int(max(names)), 100)
    large = Table(f"map {columns}x{rows} even", session=Session(seed=seed))
    with closing(Session(GameFile(tmp_path / "game.json"), seed=seed)) as session:
        joined = Table(f"map {layout}", session=session)
        for line in battle(chance, columns, rows):
            said, expected = answer_to(joined, typed_on_boards(line, names, chance)), answer_to(large, line)
            if line != "status" and not re.match("fix|undo", line):  # These quote the map, or lines as typed.
                assert said == as_shown(expected, names), line
            assert json.dumps(joined.json) == as_shown(json.dumps(large.json), names), line
        script = as_script("game", session.record)
    assert len(joined.json["missiles"]) == 2
    assert Table(*script.splitlines()).json == joined.json
    with closing(Session(GameFile(tmp_path / "game.json"))) as reopened:
        assert Table(session=reopened).json == joined.json


@pytest.mark.parametrize("layout", [*LAYOUTS, "G1 G2 G3 G4 / G5 G6 G7 G8 / S1 S2 S3 S4 / S5 S6 S7 S8 turned"])
def test_every_hex_answers_to_each_name_and_is_shown_by_the_first(layout):
    board = Table(f"map {layout}").session.game.board
    found = {}
    for green in board.green_boards:
        for number, hex_ in board.hexes_of(green).items():
            found.setdefault(f"{hex_.column:02}{hex_.row:02}", []).append(f"{green.name}-{number}")
            assert hex_.name == found[f"{hex_.column:02}{hex_.row:02}"][0]
    assert found == names_by_position(layout)


@pytest.mark.parametrize(
    ("layout", "typed", "shown"),
    [
        ("G1 S1", "S1-0105", "G1-2305"),
        ("G1 / S1", "s1-0501", "G1-0523"),
        ("G1 / S1", "S1-0601", "S1-0601"),
        ("G1 S1 / S2 G2", "G2-101", "G1-2323"),
        ("G1 S1 turned", "S1–2323", "G1-2301"),
        ("G2", "G2-0712", "0712"),
        ("G1 turned", "0201", "0201"),
    ],
)
def test_a_hex_is_shown_under_the_first_board_that_has_it(layout, typed, shown):
    assert Table(f"map {layout}", f"unit hvy {typed}").unit("hvy1")["hex"] == shown


def test_one_turned_board_breaks_ties_as_it_lies():
    assert list(Table("map G1", "t road 0305-0505").json["hexes"]) == ["0305", "0404", "0505"]
    assert list(Table("map G1 turned", "t road 0305-0505").json["hexes"]) == ["0505", "0405", "0305"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("map G1 S1 / S2", "row 1 has 2 and row 2 has 1"),
        ("map G1 S1 / g1 G2", "G1 is named twice"),
        ("map G1 G2 G3 G4 G5", "at most 4 boards"),
        ("map G1/G2/G3/G4/G5", "at most 4 boards"),
        ("map G1 G10", "a board from G1 to G9 or S1 to S9, but found `G10`"),
        ("map turned G1", "Type `map G1 turned`"),
        ("map G1 turned turned", "Type `map G1 turned`"),
        ("map G1 S1 /", "`map G1 / S1`"),
        ("t forest 0711 S1-0712", "two things"),
        ("t forest G1-2401", "2401 is off G1"),
        ("t forest G1-0101 0223", "0223 is off G1"),
        ("t forest G2-0101", "G2 is not on this map"),
        ("unit hvy as S1-0101", "cannot be a name"),
    ],
)
def test_refusals_give_the_reason(line, reason):
    assert reason in Table("map G1 S1").refuse(line)


def test_a_units_name_wins_over_a_boards():
    table = Table("map G1 S1", "unit gev G1-0101 as S1", "move S1 G1-0102")
    assert table.unit("S1")["hex"] == "G1-0102"
    assert table.play("move S1 0103").unit("S1")["hex"] == "G1-0103"


def test_a_choice_keeps_later_hexes_on_their_board():
    game = Table("map G1 S1").session.game
    with pytest.raises(Ambiguous) as doubt:
        play(game, "unit hvy G1-2204; gev and msl S1-0105; lt 0505", lambda: 1)
    for choice in doubt.value.choices:
        assert Table("map G1 S1", choice.line).unit("lt1")["hex"] == "S1-0505"


def test_hexes_go_with_their_board_when_the_map_changes():
    table = Table("map gev", "t forest 0712", "unit hvy 0203", "map S1 G1 turned")
    assert (list(table.json["hexes"]), table.unit("hvy1")["hex"]) == (["G1-0712"], "G1-0203")
    assert "hvy1" in table.play("look G1-0203").said
    assert Table(*setup_lines(table.session.record)).json == table.json
    assert "G1-0203 would fall off" in table.refuse("map S1 S2")
    assert list(table.play("map G1").json["hexes"]) == ["0712"]
    assert list(table.play("undo").json["hexes"]) == ["G1-0712"]


def test_a_change_of_map_never_guesses():
    assert "is on no board" in Table("unit hvy 0203").refuse("map G1 S1")
    assert "would be one hex" in Table("map G1 / S1", "t town G1-2305", "t water S1-0105").refuse("map G1 S1")
    table = Table("map G1", "launch 0101 to 0110")
    assert "where M1 has been" in table.refuse("map S1 G1")
    assert "G1-0110" in table.play("map G1 S1", "status").said


def test_the_report_shows_the_boards_and_only_printed_numbers():
    table = Table("map G1 S1 turned", "launch G1-1905 to S1-1919", "d 12")
    page = Page(exported(Export("html", ""), "game", table.session.record, date(2026, 1, 1)))
    assert {"G1", "S1"} <= set(page.texts)
    assert "seam" in page.classes
    assert max(int(text) for text in page.texts if re.fullmatch(r"\d\d", text)) == 23
