"""How far a unit may have moved, and the route of a crawler that had moved."""

import pytest

from fizzle.core.rules.board.moves import furthest_move
from fizzle.core.rules.house_rules import house_rules
from fizzle.core.scripts import as_script
from fizzle.saves.loading import read_game
from support import rulebook
from support.play import FIXTURES, Table


def furthest(code, *lines):
    """For a unit of blue's, which plays second."""
    game = Table("map gev", "side red", "side blue", f"unit {code} 0505 as It", *lines).session.game
    return furthest_move(game, game.unit("It"))


def test_each_type_goes_its_moves_along_a_road():
    for code, moves in rulebook.MOVES.items():
        assert furthest(code, "turn blue") == sum(moves) + len(moves), code
    for code in rulebook.OGRES:
        assert furthest(code, "turn blue") == (5 if code in rulebook.FAST_OGRES else 4), code


@pytest.mark.parametrize(
    ("code", "lines", "hexes"),
    [
        ("train", "turn blue", 7),
        ("hvy", "turn 1 red", 0),
        ("hvy", "turn 2 red", 4),
        ("hvy", "turn 3 blue", 12),
        ("hvy", "order red green blue; turn", 0),
        ("hvy", "turn 2 red; side green; turn 4 red", 12),
        ("hvy", "turn; turn", 8),
        ("hvy", "turn 2 red; confirm It", 0),
        ("hvy", "turn 2 red; set It disabled", 4),
        ("hvy", "set It disabled; turn; turn", 8),
        ("hvy", "l 9; d at 0508; 12; 3; turn 2 red", 0),
        ("mk3", "set It treads 31; turn blue", 4),
        ("mk3", "set It treads 30; turn blue", 3),
        ("mk3", "set It treads 1; turn blue", 2),
        ("mk3", "set It treads 0; turn blue", 0),
        ("mk3", "turn 2 red; set It treads 0", 4),
        ("mk3", "turn 2 red; set It treads 0; confirm It; turn", 0),
        ("inf", "unit gevpc 0505; turn blue", 7),
        ("inf", "side red; unit gevpc 0505; turn blue", 3),
        ("gev", "rule units.gev.second_move = 1, movement.road_bonus = 0; turn blue", 5),
        ("mk3", "rule ogres.mk3.move = 6; turn blue", 7),
    ],
)
def test_the_furthest_move(code, lines, hexes):
    assert furthest(code, *lines.split("; ")) == hexes


def test_a_new_type_moves_like_a_tank_unless_it_is_a_building():
    game = Table(
        'rule units.walker = {name = "Walker", kind = "armour", row = "D2"}',
        'rule units.fort = {name = "Fort", kind = "building", sp = 30}',
        *("unit walker 0101", "unit fort 0102", "turn"),
    ).session.game
    assert [furthest_move(game, unit) for unit in game.units.values()] == [4, 0]


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("format-[12]-*.json")), ids=lambda path: path.stem)
def test_an_old_save_gains_the_standard_moves(path):
    record = read_game(path).record
    assert not [rule for rule in house_rules(record.first_rules) if "move" in rule]
    assert record.game.rules.units["gev"].second_move == 3


CRAWLERS = ("map gev", "side red", "unit mcrl 0101", "unit mcrl 2001", "side blue", "unit hwz 0910")


@pytest.mark.parametrize(
    ("lines", "same_as"),
    [
        (["l mcrl1 to 0112"], "l 0201 to 0112 by red"),
        (["l mcrl1 to 0112 via 0606"], "l 0201 to 0112 via 0606 by red"),
        (["l mcrl1 to 0112 via 0606", "via 0404"], "l 0201 to 0112 via 0404 by red"),
    ],
)
def test_the_route_starts_where_the_crawler_turns_out_to_be(lines, same_as):
    table, expected = Table(*CRAWLERS, *lines, "move mcrl1 0201"), Table(*CRAWLERS, same_as)
    assert (table.missile(), table.pending) == (expected.missile(), expected.pending)
    assert Table(*as_script("game", table.session.record).splitlines()).json == table.json
    assert table.play("undo").json == Table(*CRAWLERS, *lines).json


def test_a_waiting_missile_follows_its_crawler_too():
    table = Table(*CRAWLERS, "l mcrl1 to 0112", "l mcrl2 to 2005", "move mcrl2 2002")
    assert table.missile("M2")["route"] == ["2003", "2004", "2005"]


@pytest.mark.parametrize("lines", [["2", "move mcrl1 0201"], ["move mcrl1 0112"]])
def test_the_route_stays_after_a_shot_or_if_there_would_be_none(lines):
    table = Table(*CRAWLERS, "l mcrl1 to 0112")
    route = table.missile()["route"]
    assert table.play(*lines).missile()["route"] == route and "still starts at 0101" in table.said
