"""The safest route, against a search of every route that prunes only on what a route has already risked."""

import random
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import prod

import pytest

from fizzle.core.errors import Refusal
from fizzle.core.model.geometry.board import PRINTED_MAPS, straight_line
from fizzle.core.rules.forecast import safest_route as module
from fizzle.core.rules.forecast.safest_route import safest_route, waypoints
from fizzle.core.rules.interception.queue import queued_shots
from support import rulebook
from support.play import EXAMPLES, Table, hex_of, names

HEXES = [f"{column:02}{row:02}" for column in range(1, 6) for row in range(1, 5)]
FROM_HEXES = (2, 4, 5)
distance = cache(lambda start, end: rulebook.walk(start, end, odd_lower=True))


@cache
def misses(needs):
    return Fraction(sum(one + other < needs for one in range(1, 7) for other in range(1, 7)), 36)


@cache
def around(hex_):
    return [each for each in rulebook.neighbours(hex_, odd_lower=True) if each in HEXES]


class Skirmish:
    """A seeded game on a small map, with its chances worked out from the rulebook."""

    def __init__(self, seed, by_distance, bonuses, offboard):
        chance = random.Random(seed)
        self.by_distance, self.bonuses, self.offboard = by_distance, bonuses, offboard
        self.start, self.target = chance.choice(HEXES[:4]), chance.choice(HEXES[12:])
        if seed % 10 == 9:
            self.target = self.start
        self.forest = chance.sample(HEXES, 5)
        lines = ["map 5x4 odd", f"rule readings.bonus_by_distance = {str(by_distance).lower()}"]
        lines += [f"rule tracking.from_hexes = {list(FROM_HEXES)}", f"rule tracking.bonus = {list(bonuses)}"]
        lines += ["rule units.hvy.range = 1", "rule units.gev.range = 1", "rule units.lt.needs = 13"]
        self.barred = []
        if seed % 3 == 0:
            centre = chance.choice([each for each in HEXES[8:12] if distance(each, self.target) > 1])
            self.barred = [centre, *around(centre)]
            lines += ["rule fratricide.full = 1", f"nuke {centre}", "detonate", "12", "y"]
        self.table = Table(*lines)
        self.table.play(f"terrain clear {' '.join(HEXES)}", f"terrain forest {' '.join(self.forest)}", "side blue")
        # type: shots, needs, range
        figures = {"hvy": (1, 11, 1), "gev": (1, 12, 1), "lt": (1, 13, 2), "2 inf": (2, 11, 1), "laser": (1, 9, 30)}
        self.guns = []
        for code in chance.choices(list(figures), weights=(3, 3, 1, 2, 2), k=6):
            hex_ = chance.choice(HEXES)
            self.table.play(f"unit {code} {hex_}")
            shots, needs, reach = figures[code]
            covered = {each for each in HEXES if distance(hex_, each) <= reach}
            self.guns.append((shots, needs, {each for each in covered if code != "laser" or self._sees(hex_, each)}))
        self.table.play(f"unit msl {chance.choice(HEXES)}", "set msl1 disabled")
        self.table.play("side red", f"unit hwz {chance.choice(HEXES)}")

    def _sees(self, start, end):
        return not set(names(straight_line(self.table.session.game.board, hex_of(start), hex_of(end)))[:-1]) & set(
            self.forest
        )

    def launch(self, via):
        where = f"offboard {self.start}" if self.offboard else self.start
        return self.table.play(f"launch {where} to {self.target} via {' '.join(via)} by red").session.game

    def _bonus(self, place, hex_):
        out = distance(self.start, hex_) if self.by_distance else place
        return 3 if self.offboard else (0, *self.bonuses)[sum(out >= each for each in FROM_HEXES)]

    def arrives(self, route):
        bonuses = [(self._bonus(place, hex_), hex_) for place, hex_ in enumerate(route, 1)]
        chance = Fraction(1)
        for shots, needs, covered in self.guns:
            if met := [bonus for bonus, hex_ in bonuses if hex_ in covered]:
                chance *= misses(needs - max(met)) ** shots
        return chance

    def best(self):
        """The best chance, and the least length that has it."""
        merits = []
        routes = [(hex_,) for hex_ in ([self.start] if self.offboard else around(self.start))]
        while routes:
            route = routes.pop(0)
            merit = (self.arrives(route), -len(route))
            if route[-1] in self.barred or (merits and merit <= merits[-1]):
                continue
            if route[-1] == self.target:
                merits.append(merit)
                continue
            # Circling can pay only while the bonus may still change. After that, so can only a route with no short cut.
            settled = route[0 if self.by_distance or self.offboard else FROM_HEXES[-1] - 1 :]
            passed = {*settled, *(each for hex_ in settled[:-1] for each in around(hex_))}
            routes += [(*route, step) for step in around(route[-1]) if step not in passed]
        return (merits[-1][0], -merits[-1][1]) if merits else None


@pytest.mark.parametrize(
    ("by_distance", "bonuses", "offboard"),
    [
        (True, (1, 2, 3), False),
        (False, (1, 2, 3), False),
        (True, (3, 0, 1), False),
        (False, (1, 3, 0), False),
        (True, (0, 1, 8), False),
        (False, (0, 9, 1), False),
        (True, (1, 2, 3), True),
    ],
)
def test_it_equals_a_search_of_every_route(by_distance, bonuses, offboard):
    for seed in range(12):
        skirmish = Skirmish(seed, by_distance, bonuses, offboard)
        game, best = skirmish.launch(around(skirmish.start)[:1]), skirmish.best()
        if best is None:
            with pytest.raises(Refusal, match="leave no route"):
                safest_route(game)
            continue
        route, proven = safest_route(game)
        assert (skirmish.arrives(names(route)), len(route), proven) == (*best, True), seed
        assert not set(names(route)) & set(skirmish.barred)
        skirmish.table.play("undo")
        flown = skirmish.launch(
            names(waypoints(game.board, hex_of(skirmish.start), route[offboard:])) or [skirmish.target]
        )
        assert (flown.missile.route, proposed(flown)) == (route, best[0]), seed


def proposed(game):
    return prod(misses(shot.needs - shot.bonus) for shot in queued_shots(game))


def test_the_straight_line_wins_a_tie():
    game = Table("map gev", "unit hwz 1510", "launch 0203 to 1611 via 0220").session.game
    assert safest_route(game) == (straight_line(game.board, hex_of("0203"), hex_of("1611")), True)


def test_equal_chances_from_unlike_guns_tie_exactly():
    # Either way round the chance is the same: 15/36 × 6/36 = 30/36 × 3/36.
    rules = [f"rule units.{code}.needs = {needs}" for code, needs in {"hvy": 7, "lt": 5, "gev": 10, "msl": 4}.items()]
    rules += [f"rule units.{code}.range = 1" for code in ("hvy", "lt", "gev", "msl")]
    for near, far in (("0301", "0304"), ("0304", "0301")):
        units = [f"unit hvy {near}", f"unit lt {near}", f"unit gev {far}", f"unit msl {far}"]
        game = Table("map 5x4 odd", *rules, *units, "launch 0101 to 0501").session.game
        assert safest_route(game) == (game.missile.route, True)


def test_a_search_that_is_cut_short_says_so_and_is_no_worse_than_straight(monkeypatch):
    table = Table(*(EXAMPLES / "river-line-setup.txt").read_text(encoding="utf-8").splitlines())
    game = table.play("launch mcrl1 to 1914").session.game
    found = []
    for steps in (0, 20_000, 250_000, module.STEPS):
        monkeypatch.setattr(module, "STEPS", steps)
        route, proven = safest_route(game)
        via = " ".join(names(waypoints(game.board, hex_of("0203"), route)) or ["1914"])
        found.append((proposed(table.play("undo", f"launch mcrl1 to 1914 via {via}").session.game), proven))
    assert [proven for _, proven in found] == [False, False, False, True]
    assert found == sorted(found)
    assert proposed(game) == found[0][0] < found[2][0]


def test_an_equal_game_gets_the_remembered_answer():
    lines = ["map gev", "unit hvy 0808", "launch 0208 to 1608"]
    assert safest_route(Table(*lines).session.game) is safest_route(Table(*lines).session.game)


@pytest.mark.parametrize("board", PRINTED_MAPS.values(), ids=PRINTED_MAPS)
def test_waypoints_give_the_route_back(board):
    chance = random.Random(1)
    assert waypoints(board, hex_of("0101"), straight_line(board, hex_of("0101"), hex_of("1409"))) == []
    for length in range(1, 60):
        walk = [hex_of("0202")]
        for _ in range(length):
            walk.append(chance.choice(list(board.neighbours(walk[-1]))))
        stops = [walk[0], *waypoints(board, walk[0], walk[1:]), walk[-1]]
        assert [hex_ for leg in pairwise(stops) for hex_ in straight_line(board, *leg)] == walk[1:]


def _chance_from_here(skirmish, flown, fired, rest):
    """The chance of passing the guns that have not fired, which can shoot from the last hex flown onwards."""
    places = list(enumerate([*flown, *rest], 1))[len(flown) - 1 :]
    chance = Fraction(1)
    for (shots, needs, covered), spent in zip(skirmish.guns, fired, strict=True):
        if met := [skirmish._bonus(place, hex_) for place, hex_ in places if hex_ in covered]:
            chance *= misses(needs - max(met)) ** (shots - spent)
    return chance


def _ways_on(way, target):
    """Every way to the target that takes no short cut, which is enough while the bonus only grows."""
    if way[-1] == target:
        yield way[1:]
        return
    passed = {*way, *(each for hex_ in way[:-1] for each in around(hex_))}
    for step in around(way[-1]):
        if step not in passed:
            yield from _ways_on([*way, step], target)


@pytest.mark.parametrize(("by_distance", "offboard"), [(True, False), (False, False), (True, True)])
def test_via_safest_equals_a_search_of_every_way_on(by_distance, offboard):
    for seed in (1, 2, 4, 5, 7, 8, 10, 11, 13, 14):
        skirmish = Skirmish(seed, by_distance, (1, 2, 3), offboard)
        table = skirmish.table
        skirmish.launch(around(skirmish.start)[:1])
        table.play("at 2")
        if table.pending["kind"] == "intercept":
            table.play("fire early", "2")
        game = table.session.game
        shooters = [each.shot.gun.unit for each in game.flight.rolled]
        fired = [shooters.count(unit.name) for unit in list(game.units.values())[: len(skirmish.guns)]]
        flown = names(game.missile.route[: game.flight.passed])
        best = max(
            (_chance_from_here(skirmish, flown, fired, rest), -len(rest))
            for rest in _ways_on(flown[-1:], skirmish.target)
        )
        route = names(table.play("via safest").session.game.missile.route)
        rest = route[len(flown) :]
        assert (route[: len(flown)], route[-1]) == (flown, skirmish.target)
        assert (_chance_from_here(skirmish, flown, fired, rest), -len(rest)) == best, seed
        line = table.session.record.steps[-1].text
        assert "safest" not in line
        assert names(table.play("undo", line).session.game.missile.route) == route


def test_via_safest_passes_a_gun_that_is_held_and_avoids_one_that_is_ordered():
    before = ["map gev", "unit hvy 1008", "unit mk3 1016 as Thor", "set Thor main 0", "set Thor secondary 0"]
    assert len(Table(*before, "l 1001 to 1012", "via safest").session.game.missile.route) > 11
    assert len(Table(*before, "l 1001 to 1012", "hold", "via safest").session.game.missile.route) == 11
    before[1] = "note no tank"
    assert Table(*before, "l 0113 to 2013", "via safest").said.startswith("M1 now flies straight")
    assert Table(*before, "l 0113 to 2013", "fire Thor missile", "via safest").pending["kind"] == "ready"


def test_a_launch_that_says_via_safest_is_offered_the_safest_route():
    assert "Type `launch 1001 to 1012 safest`" in Table("map gev", "unit hvy 1008").refuse("l 1001 to 1012 via safest")
