"""Expected points against the score at the end of every way that the dice can fall."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from fizzle.core.playing import play
from fizzle.core.rules.forecast.worth import expected_points
from fizzle.core.rules.pending import pending
from support import rulebook
from support.play import Table, fizzle, replies

WAYS = {dice: Counter(map(sum, product(range(1, 7), repeat=dice))) for dice in (1, 2, 3)}
RULES = [
    # Ogres small enough to walk and to destroy. The imp is worth more than its parts, and the elf less.
    'rule ogres.imp = {name="Imp", main=1, secondary=0, ap=0, missile=1, rack=0, internal=0, treads=7, points=40}',
    'rule ogres.elf = {name="Elf", main=0, secondary=0, ap=1, missile=0, rack=2, internal=1, treads=3, arm=1}',
    "rule ogres.elf.points = 9, points.arm = 3, points.town = 7, units.building.sp = 8",
    "rule units.laser.sp = 12, units.tower.sp = 12",
]


def walk(game, known):
    """Red's mean gain from blue, its mean loss, and its mean gain for towns."""
    waiting = pending(game)
    if waiting is None:
        score = play(game, "score", None).request
        return score.lost["blue"] + score.lost[None], score.lost["red"], score.towns["red"]
    missile, flight = game.missile, game.flight
    state = missile.fizzle_number, missile.modifier, flight.stage, flight.hex, len(flight.rolled)
    key = repr((state, game.units, game.hexes, game.attacks, game.tally))
    if key not in known:
        lines = {"d": 1}
        if waiting.dice:
            lines = {str(total): Fraction(ways, 6**waiting.dice) for total, ways in WAYS[waiting.dice].items()}
        ends = [(chance, walk(play(game, line, None).game, known)) for line, chance in lines.items()]
        known[key] = tuple(sum(chance * end[index] for chance, end in ends) for index in range(3))
    return known[key]


def check(*lines):
    game = Table(*RULES, "map 1x9", *lines).session.game
    walked = walk(game, {})
    assert any(walked) and expected_points(game) == walked


@pytest.mark.parametrize("code", [*rulebook.UNITS, "imp", "elf", "main"])
def test_each_kind_of_unit(code):
    chance = random.Random(code)
    terrain = chance.choice([*rulebook.TERRAINS, "water bridge", "damaged town"])
    hex_ = chance.choice(["0106", "0107", "0107", "0108"])
    unit = f"u {3 if code in ('inf', 'mar') else 1} {code} {hex_}"
    if code in rulebook.UNITS and code not in rulebook.POINTS:
        unit += " points 11"
    check(f"t {terrain} {hex_}", "side red", "u lgev 0109", "side blue", unit, "l 0101 to 0107 by red")


@pytest.mark.parametrize("terrain", [*rulebook.TERRAINS, "water bridge", "damaged town", "town road"])
def test_each_kind_of_ground_under_and_beside_the_blast(terrain):
    check(f"t {terrain} 0107 0108", "side red", "side blue", "u 2 inf 0107, mcrl 0108", "l 0101 to 0107 by red")


@pytest.mark.parametrize(
    "lines",
    [
        ["u imp 0108"],
        ["u elf 0108"],
        ["u elf 0108", "set elf1 ap 0 treads 1", "set elf1 points 30"],
        ["rule readings = false", "u elf 0106", "set elf1 points 30"],
        ["u imp 0106", "set imp1 main 0 treads 2", "l 0101 to 0107 by red", "f imp1 missile at 0104"],
        ["u imp 0106, crl 0107", "set imp1 main 0 treads 0", "l 0101 to 0107 by red", "f imp1 missile at 0104"],
        ["u hvy 0107, gev 0109", "set hvy1 gev1 disabled"],
        ["t water bridge 0106 0107", "u shvy 0107, 2 mar 0106, imp 0107"],
        ["t town 0101 0103", "u lt 0105"],
        ["side red", "u mcrl 0104", "side blue", "u hvy 0107", "l mcrl1 to 0107"],
        ["u hvy 0105", "l 0101 to 0107 by red", "11"],
        ["u gev 0105", "l 0101 to 0107 by red", "12", "6", "4"],
    ],
    ids=lambda lines: ", ".join(lines)[-50:],
)
def test_ogres_bridges_towns_crawlers_and_each_stage_of_a_flight(lines):
    if not any(line.startswith("l ") for line in lines):
        lines = [*lines, "l 0101 to 0107 by red"]
    check("side red", "side blue", *lines)


def test_a_unit_with_no_side_is_an_enemy():
    check("u crl 0107", "l 0101 to 0107 by red")


def test_the_json_gives_the_enemys_points_less_the_launchers():
    script = "map gev\nside red\nu truck 0510\nside blue\nu cp 0510 points 30\nplan 0501 to 0510 by red"
    plan = replies(fizzle("run", "-", "--json", stdin=script))[-1]
    # Only a 3 fizzles. Its 2d6 then fails on 6 throws, and on 15 gives spillover, which only disables the truck.
    failure, spillover = Fraction(6, 216 * 36), Fraction(15, 216 * 36)
    assert Fraction(plan["forecast"]["points"]) == 30 * (1 - failure) - (1 - failure - spillover)
    assert "Expected points: 29.0 (30.0 from the enemy, less 1.0 from its own side)." in plan["said"]


def test_odds_say_what_the_fizzle_rules_change():
    line = "The fizzle rules cut full blasts from 59.5% to 56.2%."
    assert line in Table("l 9", "f 2gev 5inf msl hwz", "odds").said
    assert line in fizzle("odds", "2gev 5inf msl hwz", "--flown", "9").stdout
    assert "change nothing" in Table("rule fizzle.start = 0", "l 9", "odds").said
