"""Forecasts against a walk of every roll, through the real rulings."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from fizzle.core.playing import play
from fizzle.core.previews import preview
from fizzle.core.referee import rule_on
from fizzle.core.rules.forecast.cover import shots_over
from fizzle.core.rules.forecast.harm import Harm
from fizzle.core.rules.forecast.losses import forecast, fratricide_chance
from fizzle.core.rules.pending import pending
from fizzle.core.scripts import as_script
from support import rulebook
from support.play import Table, fizzle, hex_of, replies

WAYS = {dice: Counter(map(sum, product(range(1, 7), repeat=dice))) for dice in (1, 2, 3)}
FIGURES = ("squads", "treads", "sp")
# Small Ogres, so that every roll can be walked and one can be destroyed.
SMALL_OGRES = [
    'rule ogres.imp = {name="Imp", main=1, secondary=0, ap=0, missile=1, rack=0, internal=0, treads=7}',
    'rule ogres.elf = {name="Elf", main=0, secondary=0, ap=1, missile=0, rack=2, internal=1, treads=3, arm=1}',
]


def walk(game, known):
    """The chance or mean of each figure at the end of the flying missile, from every way that the dice can fall."""
    waiting = pending(game)
    if waiting is None:
        figures = Counter({game.missile.status: 1, "unhit": game.missile.fizzle_number < 8})
        for unit in game.units.values():
            figures[unit.name, unit.state] = 1
            figures.update({(unit.name, part): unit.strength.get(part, 0) for part in FIGURES})
        return figures
    missile, flight = game.missile, game.flight
    # What the rest of the walk depends on.
    key = repr(
        (
            missile.fizzle_number,
            missile.modifier,
            flight.stage,
            flight.hex,
            len(flight.rolled),
            game.units,
            game.hexes,
            game.attacks,
        )
    )
    if key not in known:
        lines = (
            {str(total): Fraction(ways, 6**waiting.dice) for total, ways in WAYS[waiting.dice].items()}
            if waiting.dice
            else {"d": 1}
        )
        known[key] = Counter()
        for line, chance in lines.items():
            for figure, value in walk(play(game, line, None).game, known).items():
                known[key][figure] += chance * value
    return known[key]


def check(table):
    game = table.session.game
    foreseen, walked = forecast(game), walk(game, {})
    assert (foreseen.odds.arrives, foreseen.odds.shot_down) == (walked["unhit"], walked["shot_down"])
    risks = {unit.name: harm for unit, harm in foreseen.risks}
    for unit in (unit for unit in game.units.values() if unit.alive):
        harm = risks.get(unit.name, Harm())
        newly_disabled = walked[unit.name, "disabled"] if unit.state == "ready" else 0
        assert (harm.destroyed, harm.disabled) == (walked[unit.name, "destroyed"], newly_disabled), unit
        for part in FIGURES:
            assert getattr(harm, part) == unit.strength.get(part, 0) - walked[unit.name, part], (unit, part)


@pytest.mark.parametrize("code", [*rulebook.UNITS, "imp", "elf"])
def test_each_kind_of_unit_in_terrain_of_every_kind(code):
    chance = random.Random(code)
    for terrain in chance.sample([*rulebook.TERRAINS, "water bridge", "damaged town"], 2):
        hex_, count = f"01{chance.choice([5, 6, 7, 7, 8]):02}", "2 " if code in ("inf", "mar") else ""
        setup = [f"t {terrain} {hex_}", f"u {count}{code} {hex_} as It", "u lt 0103"]
        check(Table(*SMALL_OGRES, "map 1x9", *setup, "l 0101 to 0107"))


@pytest.mark.parametrize(
    "lines",
    [
        ["t water bridge 0106 0107", "u cp 0107, 2 inf 0106", "l 0101 to 0107"],
        ["t water bridge 0107", "u hvy 0107, train 0107", "l 0101 to 0107", "hold all", "adjust +2 dent"],
        ["u imp 0106 as It", "set It treads 0 main 0", "u lt 0102", "l 0101 to 0107", "f It missile at 0104"],
        ["u imp 0106 as It", "l 0101 to 0107", "f It missile at 0105"],
        ["u gev 0107, hvy 0105", "set hvy1 disabled", "set gev1 defence 1", "l 0101 to 0107", "fire early"],
        ["u hvy 0105", "l 0101 to 0107", "11"],
        ["u hvy 0105", "l 0101 to 0107", "11", "6", "4"],
        ["rule readings = false", "t water bridge 0106", "u elf 0106, truck 0106", "l 0101 to 0107"],
    ],
    ids=lambda lines: lines[-1],
)
def test_bridges_spent_missiles_and_every_stage_of_a_flight(lines):
    check(Table(*SMALL_OGRES, "map 1x9", *lines))


BOARD = ["map gev", "side red", "u mcrl 0304 0306, hvy 0902", "side blue", "u hvy 1004, gev 1005, mk3 1007 as Thor"]


def test_a_plan_changes_nothing_and_is_what_the_launch_then_forecasts():
    script = [*BOARD, "plan mcrl1 to 1004", "l mcrl1 to 1004", "odds", "scrub", "l 9", "odds"]
    before, plan, launch, odds, *_, unrouted = replies(fizzle("run", "-", "--json", stdin="\n".join(script)))[4:]
    assert (plan["units"], plan["missiles"]) == (before["units"], []) and plan["forecast"] == odds["forecast"]
    assert "forecast" not in launch and "forecast" not in unrouted
    foreseen = plan["forecast"]
    # A heavy tank hits on 11 or more, a GEV on 12, and Thor's main battery on 10.
    assert Fraction(foreseen["arrives"]) == Fraction(33 * 35 * 30, 36**3) and foreseen["proven"] is None
    assert sum(Fraction(foreseen[key]) for key in ("arrives", "early", "shot_down")) == 1
    assert foreseen["route"] == launch["missiles"][0]["route"]


@pytest.mark.parametrize(
    "words", ["hvy1 to 1004", "mcrl1 to 9999", "0101 to 0105", "mcrl1 to 0304", "mcrl1 to 1004 safest via 0505"]
)
def test_a_launch_that_cannot_be_planned_is_refused_as_launch_would_refuse_it(words):
    table = Table(*BOARD)
    assert table.refuse(f"plan {words}").replace("`plan ", "`launch ") == table.refuse(f"launch {words}")


def test_the_preview_warns_of_harm_to_the_launching_side_and_of_fratricide():
    table = Table(*BOARD)
    assert "own side: hvy1" in preview(table.session.record, "l mcrl1 to 1004").text
    assert not preview(table.session.record, "l mcrl2 to 0320").is_in_doubt
    assert "Fratricide: M1 flies first" in preview(table.play("l mcrl1 to 1018").session.record, "l mcrl2 to 1020").text


# With no shots, only a 3 on 3d6 fizzles. The 2d6 then gives a reduced blast on 8 to 11, and a full one on 12.
REDUCED = Fraction(1, 216) * Fraction(5 + 4 + 3 + 2, 36)
FULL = Fraction(215, 216) + Fraction(1, 216) * Fraction(1, 36)


@pytest.mark.parametrize(("hexes_apart", "chance"), [(3, FULL + REDUCED), (4, FULL), (6, FULL), (7, 0)])
def test_fratricide_reaches_exactly_3_hexes_from_a_reduced_blast_and_6_from_a_full_one(hexes_apart, chance):
    game = Table("map gev", "l 0501 to 0510").session.game
    assert fratricide_chance(game, hex_of(f"05{10 + hexes_apart}")) == chance


@pytest.mark.parametrize("launch", [[], ["l mcrl1 to 0520"]], ids=["before the launch", "in flight"])
def test_range_shading_leaves_out_the_launching_side(launch):
    table = Table("map gev", "side red", "u mcrl 0501, hvy 0508", "side blue", "u shvy 0512", *launch)
    # Red's heavy tank has one shot, out to 0510. Blue's superheavy has two, from 0509 to 0515.
    expected = {hex_of("0508"): 0, hex_of("0509"): 2, hex_of("0510"): 2, hex_of("0515"): 2, hex_of("0516"): 0}
    assert shots_over(table.session.game, expected) == expected


def test_fire_early_moves_each_shot_to_the_first_hex_that_it_can_still_reach():
    setup = ["map gev", "u hwz 0520, hvy 0514", "l 0501 to 0520"]
    assert Table(*setup).shots("subject", "hex") == [("hvy1", "0512"), ("hwz1", "0517")]
    assert "Arrives 60.2% → 69.4%" in preview(Table(*setup).session.record, "fire early").text
    assert Table(*setup, "fire early").shots("subject", "hex") == [("hvy1", "0512"), ("hwz1", "0512")]
    assert Table(*setup, "at 0514", "f early").shots("hex") == ["0514"] * 2
    assert Table("u lt as early", "l 9", "fire early").shots() == ["early"]
    assert "needs a route" in Table("l 9", "f gev").refuse("fire early")


def test_the_record_keeps_the_hexes_of_a_safest_route_and_not_the_word():
    setup = ["map gev", "u hvy 0506"]
    table = Table(*setup, "l 0501 to 0511 safest as Arrow")
    assert table.pending["kind"] == "ready" and "safest" not in table.session.record.entries[-1].text
    assert Table(*as_script("g", table.session.record).splitlines()).json == table.json
    assert rule_on(Table(*setup).session.record, "plan offboard 0501 to 0511 safest", None).plan.proven
