"""Points, and the score."""

import shutil
from contextlib import closing

import pytest

from fizzle.core.model.standard import STANDARD
from fizzle.core.scripts import as_script
from fizzle.core.views.report import as_report
from fizzle.core.views.snapshot import score_fields
from fizzle.saves.gamefile import GameFile
from fizzle.saves.session import Session
from support import rulebook
from support.play import FIXTURES, Table, blast, fizzle, replies


def score(table):
    return score_fields(table.session.game, table.session.play("score").score)


def lost(table):
    return score(table)["points_lost"]


def strike(*setup):
    """Red's full blast in 1010, among blue's units."""
    return Table("map gev", "side red", "side blue", *setup, "launch 9 by red", "detonate at 1010", "12")


def test_the_standard_points_are_the_rulebooks():
    for code in (*STANDARD.units, *STANDARD.ogres):
        assert STANDARD.types[code].points == rulebook.POINTS.get(code, 0), code
    assert STANDARD.as_tables()["points"] == {"town": 0, **rulebook.PART_POINTS}


@pytest.mark.parametrize(
    ("setup", "dice", "points"),
    [
        (["u mk3 1010"], [], 100),
        (["u mk3 1010", "set mk3-1 main 0 missile 1 treads 40"], [], 100 - 8 - 1 - 5),
        (["u mk1 1010", "set mk1-1 main 0 ap 0 treads 1"], [], 0),
        (["u mk3 1011"], ["x 1 2 3 1 2"], 8 + 2 * 4 + 3 + 1 + 10),
        (["u fencer 1011"], ["x 0 0 2 0"], 2 * (4 + 1)),
        (["u mk2 1011", "set mk2-1 main 0"], ["x 2 6 6"], 50 - 8),
        (["u 3 mar 1012"], ["1 2 6"], 8),
        (["u hvy 1012"], ["2"], 0),
        (["u hvy 1012", "set hvy1 disabled"], ["2"], 6),
        (["u building 1011 points 30"], ["x 3"], 0),
        (["u building 1011 points 30"], ["x 4"], 30),
        (["t water bridge 1011", "u shvy 1011"], ["1", "6"], 12),
        (["u hvy 1010", "set hvy1 destroyed"], [], 0),
    ],
)
def test_each_ruling(setup, dice, points):
    table = strike(*setup).play(*dice)
    assert table.pending is None and lost(table) == {"red": 0, "blue": points}


def test_own_losses_and_towns_are_kept_apart():
    setup = ["rule points.town = 5", "t town 1010 1011", "u hwz 1010", "side red", "u mcrl 1009"]
    table = Table("map gev", "side blue", *setup, "l mcrl1 to 1010", "hold all", "d", "12")
    assert "Points for M1: 12 from blue, 10 for towns, 6 from its own side." in table.said
    assert score(table) == {
        "points_lost": {"blue": 12, "red": 6},
        "points_lost_to_own": {"blue": 0, "red": 6},
        "points_lost_with_no_side": 0,
        "points_for_towns": {"blue": 0, "red": 10},
    }
    assert "| red | 6 | 6 | 10 |" in as_report("g", table.session.record)


def test_a_blast_that_scores_nothing_says_nothing_of_points():
    table = strike("u cp 1010")
    assert "oints" not in table.said + as_report("g", table.session.record)


def test_points_and_sides_that_are_given_late_count_for_earlier_losses():
    table = strike("u cp 1010 as HQ, hvy 1010")
    assert "`set HQ points 30`" in table.play("score").said
    assert lost(table.play("set HQ points 30", "rule units.hvy.points = 7")) == {"red": 0, "blue": 37}
    assert lost(table.play("set hvy1 side red")) == {"red": 7, "blue": 30}
    assert lost(table.play("remove HQ", "u lt 0101 as HQ points 99")) == {"red": 7, "blue": 30}
    assert lost(Table(*as_script("g", table.session.record).splitlines())) == {"red": 7, "blue": 30}


def test_the_score_follows_undo_and_fix_but_no_change_by_hand():
    table = strike("u hvy 1012").play("6")
    assert lost(table)["blue"] == 6
    assert lost(table.play("undo"))["blue"] == 0
    assert lost(table.play("redo", "fix 2 1"))["blue"] == 0
    assert lost(table.play("fix 2 6", "set hvy1 ready"))["blue"] == 6
    assert "put back by hand: hvy1" in table.play("score").said


def harm_done(table):
    """Each missile's toll, without the words that differ between releases."""
    return {
        name: ([(loss.before, loss.after) for loss in toll.losses], toll.scars, toll.towns, toll.is_partial)
        for name, toll in table.session.game.tolls.items()
    }


def test_the_score_says_what_it_does_not_know():
    table = strike("u gev 1010, hvy 1012")
    assert "not yet rolled" in table.play("score").said and lost(table)["blue"] == 6
    assert "M1 was left to the table" in table.play("skip", "score").said
    assert "left to the table" not in table.play("undo", "1", "score").said
    assert "left to the table" in strike("t water bridge 1011", "u mk1 1011").play("x 0 0 0 1", "score").said
    assert "left to the table" in Table("nuke", "d", "12", "n", "score").said


def test_with_no_map_it_counts_what_is_caught():
    table = Table("rule points.town = 5", "l 9 by red", "d in town", "12", "caught 2 gev at 1, 2 town at 2")
    assert score(table)["points_lost_with_no_side"] == 12 and score(table)["points_for_towns"] == {"red": 15}


def test_spillover_scores_only_what_it_destroys():
    table = blast("second_stage", "side blue", "u hvy 1010, 3 inf 1010").play("6 6")
    assert lost(table) == {"blue": 2}


@pytest.mark.parametrize(
    "line",
    [
        "u cp 0505 points 120",
        "u cp points 120 0505",
        "u cp 0505 120 points",
        "u cp 120 points at 0505",
        "u cp 0505 (120 VP)",
        "u cp 0505 (points 120)",
        "u cp 0505 points 120, hvy 0506",
    ],
)
def test_ways_to_give_points_on_a_unit_line(line):
    unit = Table("map gev", line).unit("cp1")
    assert (unit["hex"], unit["points"]) == ("0505", 120)


def test_points_that_cannot_be_are_refused():
    table = Table("u cp as HQ")
    assert "0 to 9999" in table.refuse("set HQ points 10000")
    assert "how many points" in table.refuse("set HQ points -3")
    assert "`points.town` must be at least 0" in table.refuse("rule points.town = -1")


def test_a_unit_named_score_shoots_after_fire():
    assert Table("u hvy as Score", "l 9", "fire Score").shots() == ["Score"]


def test_a_new_type_is_worth_nothing_until_it_is_given_points():
    table = strike('rule units.walker = {name="Walker", kind="armour", row="D2"}', "u walker 1010")
    assert lost(table)["blue"] == 0 and lost(table.play("rule units.walker.points = 9"))["blue"] == 9


def test_a_script_gets_every_side_in_its_json():
    answer = replies(fizzle("run", "-", "--json", stdin="side red\nside blue\nscore"))[-1]
    assert answer["ok"] and answer["points_lost"] == {"red": 0, "blue": 0}


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("format-[12]-*.json")), ids=lambda path: path.stem)
def test_an_old_save_scores_as_its_lines_do_when_played_today(path, tmp_path):
    shutil.copy(path, tmp_path / "old.json")
    with closing(Session(GameFile(tmp_path / "old.json"))) as session:
        old = Table(session=session)
        replayed = Table(*as_script("g", session.record).splitlines())
        # A game keeps the rules that it began with, and an arm then had no points.
        assert session.game.rules.as_tables()["points"] == {"town": 0, **rulebook.PART_POINTS, "arm": 0}
        first = session.record.first_rules
        for code in (*first.units, *first.ogres):
            assert first.types[code].points == rulebook.POINTS.get(code, 0), code
        assert harm_done(old) == harm_done(replayed) and score(old) == score(replayed)
