"""`table` with a target, against the second typing of the rules."""

import re
from itertools import product

import pytest

from support import rulebook
from support.play import Table, fizzle


def odds(table, words):
    """The odds under a full and a reduced blast, with None for no effect."""
    _, full, reduced = re.split("Full blast|Reduced explosion", table.play(f"table {words}").said)
    return [found and found[1] for found in (re.search(r"(?:at|:) (\d-\d|X),", each) for each in (full, reduced))]


def expected(row, distance, cover=0):
    return [rulebook.cell(row, distance and distance * factor + cover) for factor in (1, 2)]


@pytest.mark.parametrize("terrain", ["clear", "forest", "town", "swamp", "water", "rubble"])
def test_every_type_at_every_distance(terrain):
    table = Table()
    rows = {code: figures[4] for code, figures in rulebook.UNITS.items()} | {"mk3": "hard"}
    for (code, row), distance in product(rows.items(), range(8)):
        words = f"{code} {distance} {terrain}"
        assert odds(table, words) == expected(row, distance, rulebook.cover(code, terrain)), words
    assert not table.session.record.entries


@pytest.mark.parametrize(
    ("words", "row"),
    [
        ("town", "terrain"),
        ("damaged forest", "terrain"),
        ("road", "hard"),
        ("bridge", "hard"),
        ("building 20 sp", "hard"),
        ("building 21 sp", "21-50"),
        ("building 51sp", "over 50"),
    ],
)
def test_ground_and_buildings(words, row):
    for distance in range(1, 8):
        assert (
            odds(Table(), f"{words} {distance}") == odds(Table(), f"{words} at {distance}") == expected(row, distance)
        )


def test_marks_and_words_say_the_same():
    said = Table("table hvy/f/d at 2").said
    assert "already disabled" in said
    assert "at 2, +1 forest = 3: 1 die at 1-1" in said
    for words in ["disabled hvy 2 forest", "disabled Heavy Tank at 2 in forest", "hvy/d 2 forest", "disabled hvy/f 2"]:
        assert Table(f"table {words}").said == said


@pytest.mark.parametrize("words", ["2 inf 3", "2inf at 3", "2 squads of infantry 3"])
def test_infantry_takes_a_die_for_each_squad(words):
    assert "Full blast at 3: 2 dice at 1-1" in Table(f"table {words}").said


def test_a_unit_on_the_roster_is_taken_as_it_stands():
    table = Table("map gev", "terrain forest 0505", "unit mk3 0505 as Thor", "set Thor treads 11", "l 9", "d 12")
    game = table.session.game
    assert "+1 forest = 2:" in table.play("table Thor 1").said
    assert "treads: 3 dice at 2-1" in table.play("table thor 1 in clear").said
    assert table.session.game is game


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("hvy", "how many hexes"),
        ("swamp 3", "Expected a unit, a type, a town, a forest or a road"),
        ("hvy 3 4", "found `4`"),
        ("hvy gev 3", "found `gev`"),
        ("hvy 3 forest town", "found `town`"),
        ("hvy 20 sp 3", "cannot have 20 SP"),
        ("disabled mk3 1", "never disables"),
    ],
)
def test_a_target_that_is_not_clear_is_refused(words, cause):
    assert cause in Table().refuse(f"table {words}")


def test_the_command_line_needs_no_game_and_takes_house_rules(tmp_path):
    assert fizzle("table", "hvy", "2", "forest").stdout.splitlines() == Table("table hvy 2 forest").said.splitlines()
    (tmp_path / "club.toml").write_text("[cover]\nforest = 0\n")
    assert "at 2: 1 die at 2-1" in fizzle("table", "hvy 2 forest", "--rules", tmp_path / "club.toml").stdout
    assert fizzle("table", "hvy").returncode == 2
