"""A player who has only the card rules each outcome as the app does."""

import re
from itertools import product
from math import ceil

import pytest

from fizzle.core.views.report.card import as_card
from support.play import DICE_FOR, Table
from support.reports import Page

HOUSE_RULES = [
    "rule second_stage.spillover = 5",
    "rule second_stage.strength = 8",
    "rule cover.town = 1",
    "rule sizes.points_a_roll = 4",
    "rule readings.damage_cuts_routes = false",
    'rule combat.1-1 = "NE D D D D X"',
]
UNITS = {
    "inf": "Infantry",
    "hvy": "Heavy Tank",
    "gev": "GEV",
    "mcrl": "Missile Crawler",
    "cp": "Command Post",
    "mk3": "Ogre",
}


class Player:
    """Knows nothing but the card's text. Every die that it rolls shows the same face."""

    def __init__(self, html):
        self.card = Page(html)
        self.prose = " ".join(self.card.texts)

    def says(self, pattern):
        return re.search(pattern, self.prose)[1]

    def row(self, column, name):
        return next((row for label, row in self.card.rows(column).items() if name in label.split(", ")), {})

    def outcome(self, three_dice, two_dice=0):
        number = int(self.says(r"starts at (\d+)"))
        if three_dice > number:
            return "Full blast"
        total = two_dice - number // int(self.says(r"for every full (\d+)"))
        tops = {name: re.findall(r"\d+", row["2d6, less that"])[-1] for name, row in self.card.rows("Effect").items()}
        return next(name for name, top in tops.items() if total <= int(top))

    def blast_odds(self, outcome, name, distance, cover=0):
        if outcome == "Reduced explosion":
            distance *= int(self.says(r"times (\d+) if the explosion was reduced"))
        return self.row("Distance, plus cover", name).get(str(distance + cover), "·")

    def effect(self, outcome, target, odds, die):
        result = self.row("Odds", odds).get(str(die), odds)
        column = "Second stage" if outcome == "Second-stage failure" else "Explosion"
        return "destroyed" if odds == "destroyed" else self.row("Target", target).get(f"{column}: {result}", "·")

    def unit(self, outcome, name, state, strength, terrain, distance, die):
        """The unit's state and strength afterwards."""
        is_spillover = outcome == "Second-stage failure"
        if outcome == "Failure":
            assert "A failure does nothing at all" in self.prose
            return state, strength
        if is_spillover:
            assert "Only its own hex is attacked" in self.prose and "one die for each counter" in self.prose
            label = f"{name} ×{strength['squads']}" if name == "Infantry" else name
            column = {"clear": "Open", "forest": "Rough", "town": "Town"}[terrain]
            odds = "·" if distance else self.row("Rough", label).get(column, "·")
        elif not distance:
            assert "All in the missile's own hex is destroyed" in self.prose
            return "destroyed", dict.fromkeys(strength, 0)
        else:
            cover = 0 if terrain == "clear" else int(self.says(rf"{terrain} \+(\d+)"))
            odds = self.blast_odds(outcome, name, distance, cover)
        if not strength:
            target = "Either if disabled" if state == "disabled" else name if name == "Command Post" else "Vehicle"
            return self.effect(outcome, target, odds, die).replace("·", state), {}
        left = {}
        for part, count in strength.items():
            target = {"squads": "Infantry", "treads": "Ogre treads"}.get(part, "Ogre weapon")
            effect = self.effect(outcome, target, odds, die)
            loss = int({"·": 0, "a squad dies": 1}.get(effect, effect.removesuffix(" lost")))
            dice = ceil(count / int(self.says(r"each (\d+) treads or SP, rounded up"))) if part == "treads" else count
            left[part] = max(0, count - loss * (1 if is_spillover else dice))
        return state if any(left.values()) else "destroyed", left

    def town(self, outcome, damaged, distance, die):
        """The hex's terrain afterwards, and whether it is damaged."""
        odds = "·"
        if outcome == "Second-stage failure" and not distance:
            odds = self.says(r"if it has a town, forest or road, at (\S+)")
        elif outcome in ("Full blast", "Reduced explosion"):
            if not distance:
                leaves = "A full blast leaves" if outcome == "Full blast" else "a reduced one"
                return self.says(rf"{leaves} a ([a-z ]*?crater)").replace(" ", "-"), False
            odds = self.blast_odds(outcome, "Town or forest hex", distance)
        effect = self.effect(outcome, "Damaged town or forest" if damaged else "Town or forest", odds, die)
        return {"·": ("town", damaged), "damaged": ("town", True), "rubble": ("rubble", False)}[effect]


@pytest.mark.parametrize("rules", [[], HOUSE_RULES], ids=["standard", "house"])
@pytest.mark.parametrize("outcome", DICE_FOR)
@pytest.mark.parametrize("terrain", ["clear", "forest", "town", "damaged town"])
def test_the_card_alone_rules_as_the_app_does(rules, outcome, terrain):
    hexes = [f"10{10 + distance}" for distance in range(7)]
    is_damaged, ground = "damaged" in terrain, terrain.split()[-1]
    table = Table(*rules, "map gev", *(f"terrain {word} {' '.join(hexes)}" for word in reversed(terrain.split())))
    table.play(*(f"unit {code} {hex_}" for code, hex_ in product([*UNITS, "2 inf", "3 inf"], hexes)))
    if is_damaged:
        table.play(*(f"set {code}{number} disabled" for code in ("hvy", "cp") for number in range(1, 8)))
    player = Player(as_card(table.session.game.rules))
    assert {unit.strength.get("squads") for unit in table.session.game.units.values()} == {None, 1, 2, 3}
    ruled = player.outcome(*map(int, DICE_FOR[outcome].split()))
    before = table.session.game
    for die in range(1, 7):
        table.play("launch 9", "detonate at 1010", DICE_FOR[outcome])
        if dice := sum(attack.rolls for attack in table.session.game.attacks):
            table.play(" ".join([str(die)] * dice))
        after = table.session.game
        assert not after.attacks
        for unit in before.units.values():
            distance, now = hexes.index(unit.hex.name), after.unit(unit.name)
            by_card = player.unit(ruled, UNITS[unit.type], unit.state, unit.strength, ground, distance, die)
            assert by_card == (now.state, now.strength), (unit, die)
        if ground == "town":
            by_app = [(each.terrain, each.damaged) for _, each in sorted(after.hexes.items())]
            assert [player.town(ruled, is_damaged, distance, die) for distance in range(7)] == by_app
        while table.session.game.missiles:
            table.play("undo")
