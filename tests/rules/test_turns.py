"""Whose turn it is, and who recovers."""

import random

import pytest

from fizzle.core.rules.board.recovery import may_have_recovered
from fizzle.core.scripts import as_script
from fizzle.core.views.report import as_html_report, as_report
from support import rulebook
from support.play import Table, fizzle, replies

TWO_TANKS = ("side red", "unit hvy as Ruby", "side blue", "unit hvy as Sky")
BLAST_BOTH = ("l 9", "d 12", "c 3: Ruby Sky", "3 3")


def when(table):
    return table.json["turn"], table.json["round"], table.json["side"]


def disabled(table):
    return {unit["name"] for unit in table.json["units"] if unit["state"] == "disabled"}


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("turn; turn", (3, None, None)),
        ("turn blue", (2, 1, "blue")),
        ("turn red", (3, 2, "red")),
        ("turn 1 red", (1, 1, "red")),
        ("turn 4 red", (7, 4, "red")),
        ("turn 4 RED", (7, 4, "red")),
        ("turn 4 red; turn; turn", (9, 5, "red")),
        ("turn; turn; turn 2 red", (3, 2, "red")),
        ("turn; turn; turn blue", (4, 2, "blue")),
        ("order blue red", (1, 1, "blue")),
        ("order blue; turn 4 red", (8, 4, "red")),
        ("order red blue; order blue, red", (1, 1, "blue")),
        ("turn; order blue red", (2, 1, "red")),
        ("turn 4 red; order blue red", (7, 4, "red")),
        ("turn 4 red; order blue red; turn", (8, 5, "blue")),
        ("side green; turn 2 blue", (5, 2, "blue")),
        ("turn 2 blue; side green; turn", (5, 2, "green")),
        ('order blue "Black Rose" red; turn "black rose"', (2, 1, "Black Rose")),
        ("turn 4 red; undo", (1, None, None)),
    ],
)
def test_the_turn_after_these_lines(lines, expected):
    assert when(Table(*TWO_TANKS, *lines.split("; "))) == expected


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("turn 1 blue", "already turn 2, red"),
        ("turn 0 red", "from 1 to 999"),
        ("turn 99999 red", "from 1 to 999"),
        ("turn 3", "`turn 3 blue`"),
        ("turn green", "The sides are red, blue"),
        ("turn red 4", "Type `turn 4 red`"),
        ("order blue rde", "No side is named `rde`"),
        ("order red red", "twice"),
        ("order red blue 4", "cannot be a name"),
        ("order", "Expected a name"),
    ],
)
def test_refusals(line, reason):
    assert reason in Table(*TWO_TANKS, "turn 2 red").refuse(line)


def test_a_game_with_no_sides_gets_them_from_order():
    table = Table()
    assert "`order red blue`" in table.refuse("turn blue")
    assert when(table.play("order red blue", "turn blue")) == (2, 1, "blue")


def test_naming_the_present_turn_leaves_the_flight_and_fratricide_alone():
    table = Table("map gev", *TWO_TANKS, "l 0101 to 0110 by red", "d 12", "l 2001 to 2010 by red")
    before = table.json
    assert table.play("turn 1 red").json == before | {"round": 1, "side": "red"}
    assert "cannot end yet" in table.refuse("turn blue")


def test_a_launch_out_of_turn_is_doubted():
    assert "`turn blue`" in Table(*TWO_TANKS, "turn 1 red", "l 9 by blue").said
    assert "turn" not in Table(*TWO_TANKS, "turn 1 red", "l 9 by red").said


def test_a_unit_named_order_shoots_after_fire():
    assert Table("unit hvy as Order", "unit gev", "l 9", "fire order gev1").shots() == ["Order", "gev1"]


def test_each_side_s_tank_recovers_in_its_second_turn():
    table = Table(*TWO_TANKS, *BLAST_BOTH, "turn blue")
    assert disabled(table) == {"Ruby", "Sky"} and "until turn 2, blue: Sky" in table.said
    assert disabled(table.play("turn")) == {"Sky"} and "Recovered, so flip back: Ruby" in table.said
    assert disabled(table.play("turn")) == set() and "Recovered, so flip back: Sky" in table.said
    assert disabled(table.play("undo")) == {"Sky"}


def test_a_fix_changes_who_has_to_recover():
    table = Table(*TWO_TANKS, *BLAST_BOTH, "turn 2 red", "fix 2 6")
    assert [table.unit(name)["state"] for name in ("Ruby", "Sky")] == ["destroyed", "disabled"]
    assert when(table) == (3, 2, "red")


def test_what_only_the_table_knows():
    def in_doubt(*lines):
        game = Table(*lines).session.game
        return {unit.name for unit in game.units.values() if may_have_recovered(game, unit)}

    assert in_doubt(*TWO_TANKS, *BLAST_BOTH) == set()
    assert in_doubt(*TWO_TANKS, *BLAST_BOTH, "turn") == {"Ruby", "Sky"}
    assert in_doubt(*TWO_TANKS, *BLAST_BOTH, "turn 2 red") == set()
    assert in_doubt(*TWO_TANKS, "turn 2 red", "set Sky disabled", "turn 3 red") == {"Sky"}
    assert in_doubt("unit hvy", "set hvy1 disabled", *TWO_TANKS, "turn 5 red") == {"hvy1"}
    assert in_doubt("unit hvy", "set hvy1 disabled", *TWO_TANKS, "turn 5 red", "set hvy1 side red") == {"hvy1"}


def test_terrain_is_left_to_the_table():
    table = Table("map gev", "t swamp 0505", "side red", "unit gev 0505", "side blue", "set gev1 disabled", "turn red")
    assert "roll for recovery at the table" in table.said


@pytest.mark.parametrize("seed", range(150))
def test_recovery_agrees_with_the_counters_on_a_table(seed):
    chance = random.Random(seed)
    sides = ["red", "blue", "green"][: chance.randint(2, 3)]
    counters, table, owners, knows = rulebook.Counters(sides), Table(), {}, False

    def declare(side):
        table.play(f"side {side}", f"unit hvy as {side}A", f"unit hvy as {side}B")
        owners.update({f"{side}A": side, f"{side}B": side})

    for side in sides:
        declare(side)
    ever_disabled = set()
    for _ in range(25):
        act = chance.choice(["set", "blast", "turn", "turn", "side's turn", "numbered", "join"])
        name, side = chance.choice(list(owners)), chance.choice(counters.order)
        if act in ("set", "blast") and name not in disabled(table):
            table.play(*([f"set {name} disabled"] if act == "set" else ["l 9", "d 12", f"c 3: {name}", "3", "turn"]))
            counters.disable(name, owners[name])
            ever_disabled.add(name)
            if act == "blast":
                counters.pass_the_turn()
        elif act == "turn":
            table.play("turn")
            counters.pass_the_turn()
        elif act == "side's turn":
            table.play(f"turn {side}")
            counters.pass_the_turn()
            while counters.side != side:
                counters.pass_the_turn()
            knows = True
        elif act == "numbered":
            for _ in range(chance.randint(0, 5)):
                counters.pass_the_turn()
            table.play(f"turn {counters.round} {counters.side}")
            knows = True
        elif act == "join" and knows and "gold" not in counters.order:
            declare("gold")
            counters.join("gold")
        if knows:
            assert when(table) == (counters.turn, counters.round, counters.side)
            assert disabled(table) == set(counters.face_down)
        else:
            assert when(table) == (counters.turn, None, None)
            assert disabled(table) == ever_disabled


@pytest.mark.parametrize(
    ("lines", "reminder"),
    [
        (["turn"], "in its own next turn"),
        (["turn blue"], "in this turn"),
        (["turn 2 red"], None),
        (["turn 2 blue"], None),
        (["order red green blue", "turn"], "in its own next turn"),
        (["order red green blue", "turn", "turn"], "in this turn"),
        (["order red green blue", "turn", "turn", "turn"], None),
    ],
)
def test_a_laser_rests_in_its_own_next_turn(lines, reminder):
    said = Table("side red", "side blue", "unit laser", "l 9 by red laser1", "2", "d 3 2", *lines).said
    if reminder:
        assert f"May not fire at units {reminder}" in said
    else:
        assert "No fire" not in said


def test_reports_and_exports_keep_the_turn():
    record = Table(*TWO_TANKS, "order blue red", "turn 4 red", *BLAST_BOTH, "turn 5 red").session.record
    assert "Turn 4, red" in as_report("game", record) and "Turn 4, red" in as_html_report("game", record)
    assert Table(*as_script("game", record).splitlines()).session.game == record.game


def test_a_reopened_game_knows_the_turn_and_who_is_to_recover():
    fizzle("run", "-", "--game", "friday", stdin="\n".join([*TWO_TANKS, *BLAST_BOTH, "turn 2 red"]))
    (reply,) = replies(fizzle("run", "-", "--game", "friday", "--json", stdin="turn"))
    assert (reply["turn"], reply["round"], reply["side"]) == (4, 2, "blue")
    assert [unit["state"] for unit in reply["units"]] == ["ready", "ready"]
    assert "turn 2, blue" in fizzle("games").stdout
    assert replies(fizzle("games", "--json"))[0][0]["turn"] == 4
