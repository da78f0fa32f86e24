"""`aim` against planning every hex, and what it says."""

import random
from contextlib import suppress
from fractions import Fraction

import pytest

from fizzle.core.errors import Refusal
from fizzle.core.playing import play
from fizzle.core.rules.aiming import routes, search
from fizzle.core.rules.aiming.search import AimSearch
from fizzle.core.views.advice.aim import aim_json
from fizzle.core.views.snapshot import forecast_of
from support.play import Table, fizzle, replies

ENEMIES = ["hvy", "hvy", "msl", "gev", "gev", "lt", "3 inf", "inf", "hwz", "mk1", "mk3", "laser", "truck", "cp"]
SHORT_TRACKING = "rule tracking.from_hexes = [3, 5, 7]"
HOUSE_RULES = [
    [],
    [SHORT_TRACKING],
    [SHORT_TRACKING, "rule readings.bonus_by_distance = false"],
    [SHORT_TRACKING, "rule readings.bonus_by_distance = false", "rule tracking.bonus = [2, 0, 1]"],
    [SHORT_TRACKING, "rule tracking.bonus = [3, 6, 9]"],
    ["rule fizzle.early_from = 1", "rule fizzle.hit = 0", "rule points.town = 5"],
    [SHORT_TRACKING, "rule fizzle.near_miss = 6", "rule fizzle.start = 8"],
]
SKIRMISH = ["map gev", "side red", "unit mcrl 0304, mcrl 0318", "side blue", "unit hvy 1004, gev 1005, hwz 1515"]


def hexes_of(board):
    places = ((column, row) for column in range(1, board.columns + 1) for row in range(1, board.rows + 1))
    return [board.hex_at(*place) for place in places if board.holds(*place)]


def seeded(seed, layout="map 11x7", enemies=9):
    """Two crawlers, friends and enemies mixed together, and for every third seed a fratricide zone."""
    chance = random.Random(seed)
    table = Table(
        layout, *HOUSE_RULES[seed % len(HOUSE_RULES)], "rule fratricide.reduced = 1", "rule fratricide.full = 1"
    )
    hexes = hexes_of(table.session.game.board)
    for kind in ("forest", "town"):
        table.play(f"terrain {kind} " + " ".join(map(str, chance.sample(hexes, 6))))
    if seed % 3 == 0:
        table.play("launch 9", f"detonate at {chance.choice(hexes)}", "18")
        while table.pending:
            table.play("roll all")
    for side, types in (("blue", chance.choices(ENEMIES, k=enemies)), ("red", ["mcrl", "mcrl", "shvy", "gev"])):
        table.play(f"side {side}", *(f"unit {code} {chance.choice(hexes)}" for code in types))
    return table


def by_planning_every_hex(table, launcher, most, hexes=None):
    board, plans = table.session.game.board, {}
    for hex_ in hexes or hexes_of(board):
        with suppress(Refusal):
            plans[hex_] = forecast_of(
                play(table.session.game, f"plan {launcher} to {hex_} safest by red", None).request
            )
    chosen = []
    for hex_ in sorted(plans, key=lambda each: -Fraction(plans[each]["points"])):
        if Fraction(plans[hex_]["points"]) > 0 and all(board.distance(hex_, other) >= 3 for other in chosen):
            chosen.append(hex_)
    fields = ("route", "arrives", "points")
    return [{"hex": hex_.name} | {field: plans[hex_][field] for field in fields} for hex_ in chosen[:most]]


def aimed(table, line):
    return aim_json(table.session.play(line).aim)


def from_hex(start, targets):
    return [{"from": start} | target for target in targets]


@pytest.mark.parametrize("seed", range(len(HOUSE_RULES)))
def test_the_targets_are_those_found_by_planning_every_hex(seed, monkeypatch):
    table = seeded(seed)
    expected = from_hex(table.unit("mcrl1")["hex"], by_planning_every_hex(table, "mcrl1", 3))
    assert expected
    assert aimed(table, "aim mcrl1") == {"proven": True, "targets": expected}
    # On a small map the search outwards reaches every hex. Without it, each is searched for alone.
    monkeypatch.setattr(routes, "_ROUTES_A_HEX", 0)
    assert aimed(table, "aim mcrl1") == {"proven": True, "targets": expected}


def test_a_side_gets_the_best_place_of_each_crawler_with_the_best_first():
    table = seeded(15)
    expected = []
    for crawler in ("mcrl1", "mcrl2"):
        expected += from_hex(table.unit(crawler)["hex"], by_planning_every_hex(table, crawler, 1))
    expected.sort(key=lambda target: -Fraction(target["points"]))
    assert len(expected) == 2
    assert aimed(table, "aim red")["targets"] == expected


def test_each_crawler_is_aimed_as_if_the_others_were_still_loaded():
    """With no sides, each crawler is the other's only target. The board is the same from either end."""
    table = Table("map 19x3", "unit mcrl 0102, mcrl 1902")
    # Nobody shoots. A loaded crawler is worth 18 points, and only a rare fizzle spares it.
    worth = Fraction(forecast_of(table.session.play("plan mcrl2 to 0102 safest").plan)["points"])
    assert 17 < worth < 18
    found = [(target["from"], target["hex"], Fraction(target["points"])) for target in aimed(table, "aim")["targets"]]
    assert sorted(found) == [("0102", "1902", worth), ("1902", "0102", worth)]


def test_a_missile_from_a_hex_is_aimed_across_the_seam_of_a_joined_map():
    table = Table("map G1 S1", "side red", "unit lt G1-2108", "side blue", "unit 3 inf S1-0310, 2 inf S1-0208")
    board = table.session.game.board
    # A blast harms infantry only within 3 hexes, and a safest route to any other hex is not shot at.
    near = [
        hex_ for hex_ in hexes_of(board) if any(board.distance(hex_, at) <= 3 for at, _ in table.session.game.placed())
    ]
    expected = from_hex("G1-1510", by_planning_every_hex(table, "G1-1510", 3, near))
    assert expected[0]["hex"].startswith("S1-")
    assert aimed(table, "aim G1-1510 by red")["targets"] == expected


def test_a_script_gets_the_json_and_the_game_is_unchanged():
    script = [
        "map gev",
        "side red",
        "unit mcrl 0304",
        "side blue",
        "unit cp 1504 as HQ",
        "set HQ points 1",
        "aim mcrl1",
    ]
    before, after = replies(fizzle("run", "--json", "-", stdin="\n".join(script)))[-2:]
    [best, *others] = after["aim"]["targets"]
    assert (best["from"], best["hex"], best["arrives"], len(best["route"])) == ("0304", "1504", "1", 12)
    # The post survives only a fizzle, which is 1 throw in 216.
    assert Fraction(215, 216) < Fraction(best["points"]) < 1
    assert len(others) == 2
    assert (after["units"], after["missiles"]) == (before["units"], [])


def test_advice_is_not_recorded():
    table = Table(*SKIRMISH)
    entries = len(table.session.record.entries)
    table.play("aim red", "aim mcrl1")
    assert len(table.session.record.entries) == entries


def test_targets_worth_nothing_are_left_out_and_unscored_units_are_named():
    table = Table("map gev", "side red", "unit mcrl 0304", "side blue", 'unit cp 1510 as "Main HQ"', "aim mcrl1")
    assert "No strike is worth any points for mcrl1." in table.said
    assert 'Worth nothing yet: Main HQ. Give points as in `set "Main HQ" points 30`.' in table.said
    assert aimed(table, "aim mcrl1") == {"proven": True, "targets": []}
    table.play('set "Main HQ" points 30', "aim mcrl1")
    assert "1. 1510: arrives 100%, worth 30.0 points." in table.said
    assert "Worth nothing" not in table.said


def test_it_says_when_positions_are_old_and_which_crawlers_cannot_launch():
    table = Table(*SKIRMISH, "aim red")
    assert "Positions" not in table.said
    table.play("turn", "set mcrl2 disabled", "aim red")
    assert "Positions are 1 turn old." in table.said
    assert "Left out: mcrl2 is disabled." in table.said


def test_a_crawler_inside_a_fratricide_zone_has_no_target():
    table = Table("map gev", "launch 9", "detonate at 0304", "18", *SKIRMISH[1:])
    assert [target["from"] for target in aimed(table, "aim red")["targets"]] == ["0318"]
    assert "Fratricide bars every hex within 6 hexes of M1's blast at 0304." in table.play("aim mcrl1").said


def test_a_search_that_runs_out_of_steps_gives_its_best_and_says_so(monkeypatch):
    monkeypatch.setattr(search, "STEPS_A_MISSILE", 60_000)
    table = Table(*SKIRMISH, "aim mcrl1")
    assert "Not proven" in table.said
    answer = aimed(table, "aim mcrl1")
    assert answer["targets"]
    assert not answer["proven"]


def test_a_search_has_an_answer_early_and_its_lines_fly_the_routes_that_it_gave():
    table = Table(*SKIRMISH)
    game = table.session.game
    found = AimSearch(game, *play(game, "aim mcrl1", None).request)
    while not found.targets:
        assert found.advance()
    worths = found.worths(found.launches[0])
    assert len(worths) == len(hexes_of(game.board)) - 1
    assert [hex_ for hex_, worth in worths.items() if worth.is_exact] == [found.targets[0].hex]
    progress = [found.progress]
    while found.advance():
        progress.append(found.progress)
    assert [*progress, found.progress] == [*sorted(progress), 1]
    table.play(found.targets[1].strike)
    assert table.missile()["route"] == aim_json(found)["targets"][1]["route"]


def test_aim_alone_is_for_whoever_can_launch():
    table = Table(*SKIRMISH)
    assert aimed(table, "aim") == aimed(table, "aim red")
    table.play("unit mcrl 2020")
    assert "`aim red` or `aim blue`" in table.refuse("aim")
    table.play("turn blue")
    assert aimed(table, "aim") == aimed(table, "aim mcrl3")


def test_a_crawler_with_no_side_is_not_sent_to_destroy_itself():
    table = Table("map 9x9", "unit mcrl 0304")
    assert aimed(table, "aim")["targets"] == []
    table.play("unit lt 0909")
    assert aimed(table, "aim")["targets"][0]["points"] == by_planning_every_hex(table, "mcrl1", 1)[0]["points"]


def test_a_unit_named_aim_shoots_after_fire():
    table = Table("unit hvy as Aim", "launch 9", "fire aim")
    assert table.pending["subject"] == "Aim"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("aim 0305", "add `by red`"),
        ("aim 0304 by green", "No side is named `green`"),
        ("aim 9999 by red", "off the map"),
        ("aim hvy1", "hvy1 is not a missile crawler"),
        ("aim mcrl1 by blue", "belongs to red"),
        ("aim mcrl1 to 1004", "type `plan`"),
        ("aim green", "No side is named `green`"),
    ],
)
def test_a_line_that_could_not_launch_is_refused(line, message):
    assert message in Table(*SKIRMISH).refuse(line)


def test_it_needs_a_map():
    assert "needs a map" in Table().refuse("aim")
