from collections import Counter
from fractions import Fraction
from math import prod

import pytest
from hypothesis import given

from fizzle.core.commands.requests import Export
from fizzle.core.model.record import Record
from fizzle.core.referee import rule_on
from fizzle.core.views.report import as_html_report, as_report
from fizzle.core.views.report.battle import Battle
from support.games import random_game, randoms
from support.play import FIXTURES, WORKED_EXAMPLE, Table, blast
from support.reports import Page

RIVER_LINE = (FIXTURES / "river-line.txt").read_text().splitlines()


def report(table):
    return as_report("game", table.session.record)


def page(table):
    return Page(as_html_report("game", table.session.record))


def corrections(table):
    return report(table).partition("### Corrections")[2].partition("###")[0].strip().splitlines()


def chance_of_missing(*needs):
    return prod(Fraction(sum(a + b < each for a in range(1, 7) for b in range(1, 7)), 36) for each in needs)


def test_the_totals_are_those_of_the_recorded_game_as_its_json_tells_it():
    table, tolls = Table(), {}
    for line in RIVER_LINE:
        before = table.json
        after = table.play(line).json
        if line.split()[0] not in ("set", "undo", "fix") and before["pending"]:
            for was, now in zip(before["units"], after["units"], strict=True):
                if was["state"] != now["state"]:
                    tolls.setdefault(before["pending"]["missile"], {})[now["name"]] = now["state"]
    shown, units = page(table), table.json["units"]
    assert len(units) == 60 and len(tolls) == 6
    for side, row in shown.rows("Units").items():
        states = Counter(unit["state"] for unit in units if unit["side"] == side)
        figures = [int(row[column] or 0) for column in ("Units", "Destroyed by missiles", "Still disabled")]
        assert figures == [states.total(), states["destroyed"], states["disabled"]]
    missiles = shown.rows("Toll")
    assert list(missiles) == [missile["name"] for missile in table.json["missiles"]]
    for missile in table.json["missiles"]:
        row = missiles[missile["name"]]
        toll = {part.split()[1]: int(part.split()[0]) for part in row["Toll"].split(", ") if part}
        toll.pop("damaged", None)
        assert toll == Counter(tolls.get(missile["name"], {}).values())
        assert row["Target"] == missile["route"][-1]
        assert row["Fate"].startswith("shot down") == (missile["status"] == "shot_down")
    craters = [hex_ for hex_, ground in table.json["hexes"].items() if "crater" in ground["terrain"]]
    ground = report(table).partition("## The ground")[2].partition("##")[0]
    assert ground.count("(M") == len(craters) and all(f"{hex_} (M" in ground for hex_ in craters)
    assert f"{sum(each['terrain'] == 'rubble' for each in table.json['hexes'].values())} hexes" in ground
    assert shown.classes.count("board") == 4


def test_the_odds_count_the_shots_that_were_queued_behind_a_hit():
    lines = RIVER_LINE[: RIVER_LINE.index("7 4 10")]
    queue = Table(*lines).shots("needs", "bonus")
    first = Battle(Table(*RIVER_LINE).session.record).sorties[0]
    assert (first.faced, first.chance) == (len(queue), chance_of_missing(*(needs - bonus for needs, bonus in queue)))


def test_the_odds_of_a_missile_that_arrives_count_every_volley():
    table = Table("l 3", "f 2 needs 11 = 4 5", "f 1 needs 8 = 2", "d", "12")
    assert page(table).rows("Result")["M1"] == {
        "Missile": "M1",
        "Shots lined up": "3",
        "Chance to arrive": f"{float(chance_of_missing(11, 11, 8)):.1%}",
        "Result": "arrived",
    }


def test_the_river_line_snapshot(assert_as_kept):
    assert_as_kept("report-river-line", as_report("river", Table(*RIVER_LINE).session.record, "14 March 2026"))


@given(randoms)
def test_any_game_renders_with_no_empty_column(random):
    table = random_game(random)
    shown = page(table)
    assert all(any(column[1:]) for rows in shown.tables for column in zip(*rows, strict=True))
    assert report(table).count("\n|---") == len(shown.tables)
    assert not report(table).splitlines()[-1].startswith("#")


def test_a_game_with_no_map_has_no_picture_instruction_or_empty_section():
    table = Table(*WORKED_EXAMPLE)
    assert "board" not in page(table).classes
    assert not any(word in report(table) for word in ("Place a", "Losses", "Corrections", "Side", "Toll"))
    assert "M1's (no hex given)" in report(table)


def test_harm_by_hand_is_told_from_harm_by_missiles_and_a_fired_missile_is_neither():
    table = Table("map gev", "unit mk5 1012 as Thor", "unit building 0101 sp 40 as Depot", "unit hvy 0102")
    table.play("launch 9", "fire Thor missile = 2", "detonate at 1010", "12")
    before = table.unit("Thor")
    table.play("x 1", "skip all", "set Depot sp 25", "set hvy1 destroyed", "set Thor treads 50", "set Thor treads 57")
    assert before["main"] - table.unit("Thor")["main"] == 1 and before["treads"] == 60
    text = report(table)
    assert "- **Damaged by missiles:** Thor (Mark V) lost 1 main battery\n" in text
    by_hand = next(line for line in text.splitlines() if "Entered by hand" in line)
    assert all(each in by_hand for each in ("(Mark V) lost 3 tread units", "lost 15 SP", "(Heavy Tank) was destroyed"))
    assert ": 1 of 2 dice took effect" in text
    assert page(table).rows("Units")["3"] == {"Units": "3", "Destroyed, entered by hand": "1", "Damaged": "2"}


def test_a_wreck_that_is_taken_off_the_roster_is_still_a_loss():
    table = blast("full", "unit hvy 1010").play("remove hvy1")
    assert page(table).rows("Units") == {"1": {"Units": "1", "Destroyed by missiles": "1"}}


def test_a_disabled_unit_that_is_taken_off_the_roster_is_not_still_disabled():
    table = Table("unit 2 hvy", "set hvy1 disabled", "set hvy2 disabled", "remove hvy1")
    assert [row["Still disabled"] for row in page(table).rows("Units").values()] == ["1"]


def test_only_the_corrections_that_stand_are_listed():
    table = Table("l 3", "f 2 needs 11", "4", "5", "d", "12", "turn", "l 4", "d", "13")
    assert corrections(table.play("fix 1 12", "undo")) == []
    fixed = "- **Roll 1:** extra shot's shot at M1 is 12; it was 4"
    assert corrections(table.play("redo"))[0] == fixed
    assert [line.partition(":")[0] for line in corrections(table)[1:]] == ["- **Withdrawn after a fix"]
    table.play("6", "resume")
    assert table.missile("M2")["outcome"] == "full"
    assert corrections(table) == [fixed, "- **Withdrawn after a fix:** extra shot's shot at M1 (5)"]
    assert "12† (hit)" in report(table)


def test_only_the_new_die_is_taken_back_with_a_line_that_resumed_late_news():
    table = Table("map 12x12 odd", "unit gev 0109", "unit gev 0110", "launch 1201 to 0106", "d 12", "1")
    table.play("skip", "see hvy 0108", "2", "undo")
    assert corrections(table) == ["- **Taken back:** M1's damage roll on hvy1 (2)"]


def test_dice_that_were_undone_are_listed_until_they_are_redone():
    table = Table("l 3", "d", "12", "undo")
    assert corrections(table) == ["- **Taken back:** M1's 3d6 to fizzle (12)"]
    assert corrections(table.play("redo", "note slip", "undo")) == []
    assert "°" not in report(table) and "°" in report(table.play("turn", "l 3", "d", "roll")).splitlines()[-1]


@pytest.mark.parametrize(
    ("words", "name"), [("html", ".html"), ("x.html", "x.html"), ("report x.html", "x.html"), ("html x", "x.html")]
)
def test_each_way_to_ask_for_the_page(words, name):
    assert rule_on(Record(), f"export {words}", None).request == Export("html", name)
