"""The table of moves, and the route of a crawler that had moved."""

import pytest

from fizzle.core.rules.house_rules import house_rules
from fizzle.core.scripts import as_script
from fizzle.saves.loading import read_game
from support.play import FIXTURES, Table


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
