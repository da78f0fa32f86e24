"""Declaring several missiles on one line."""

import pytest

from support.play import Table


@pytest.mark.parametrize("line", ["l 7, 8, 10", "l7,8,10", "launch 7, 8 and 10", "l 7; 8; 10"])
def test_each_length_is_a_missile(line):
    table = Table(line)
    assert table.session.game == Table("l 7", "l 8", "l 10").session.game
    assert table.play("undo").json["missiles"] == []


def test_a_side_is_for_them_all():
    assert [missile.side for missile in Table("side red", "l 7, 8 by red").session.game.missiles] == ["red", "red"]


@pytest.mark.parametrize("line", ["l 7, 2 gev", "l 7 2 gev", "l 7, 2 x gev", "l 7, 2gev"])
def test_a_number_before_a_type_is_still_a_count(line):
    assert Table(line).session.game == Table("l 7", "f 2 gev").session.game


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("l 7, 8 2gev", "one missile"),
        ("l 7, 8, gev", "one missile"),
        ("l 7, 8, 10 gev", "one missile"),
        ("l 7, 8 f", "one missile"),
        ("l 7, 8 as Arrow", "one missile"),
        ("l 7, 0", "at least 1 hex"),
        ("l 1 2", "`launch 1, 2`"),
        ("l 7, 8 10", "`launch 7, 8, 10`"),
    ],
)
def test_what_fits_only_one_missile_is_refused(line, cause):
    assert cause in Table().refuse(line)
