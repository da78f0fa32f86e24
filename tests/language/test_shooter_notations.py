"""A made-up list of shooters or caught units, in any notation, is read as meant, asked about, or refused."""

from collections import Counter
from random import Random

import pytest

from fizzle.core.errors import Refusal
from fizzle.core.playing import Ambiguous, play
from fizzle.core.rules.interception.queue import queued_shots
from support.play import Table

SPELLINGS = {
    "hvy": ["hvy", "heavy tank", "HVY"],
    "gev": ["gev", "GEV", "hovercraft"],
    "msl": ["msl", "missile tank"],
    "hwz": ["hwz", "howitzer"],
    "lt": ["lt", "light tank"],
}
COVERS = {"forest": ["forest", "woods"], "town": ["town", "city"], "swamp": ["swamp", "marsh"]}
JOINS = [" ", " ", ", ", " and ", "; "]


def readings(game, line):
    """Every game that the line can lead to, by any answers to its questions. A refusal leads to none."""
    try:
        played = play(game, line, lambda: 1)
    except Ambiguous as question:
        return [each for choice in question.choices for each in readings(game, choice.line)]
    except Refusal:
        return []
    assert play(game, played.step.text, lambda: 1).game == played.game
    return [played.game]


def so_many(random, code, count):
    name = random.choice(SPELLINGS[code])
    if count == 1:
        return random.choice([name, name, f"1 {name}", f"a {name}", f"one {name}"])
    word = {2: "two", 3: "three"}[count]
    return random.choice([f"{count}{code}", f"{count} {name}s", f"{word} {name}s", f"{name} x{count}"])


def joined(random, items, joins=JOINS):
    return items[0] + "".join(random.choice(joins) + item for item in items[1:])


def check(cases, describe):
    """See that each line's readings include its meaning, and that enough are played to show anything."""
    refused = 0
    for game, line, meant in cases:
        found = [describe(each) for each in readings(game, line)]
        assert not found or meant in found, line
        refused += not found
    assert refused < len(cases) * 0.8


def shooters_case(random, landed):
    """A launch after one at which a superheavy shot twice, at 4 hexes. The meaning counts shots by type and place."""
    meant, items = Counter(), []
    codes = random.sample(sorted(SPELLINGS), random.randint(1, 3))
    for index, code in enumerate(codes):
        count, place = random.randint(1, 3), 9
        items.append(so_many(random, code, count))
        if index == 0 and random.random() < 0.3:
            place = random.randint(5, 8)
            items[-1] += f" at {place}"
        meant[code, place] += count
    if random.random() < 0.3:
        meant["mk5", 9] += 2
        items.append(random.choice(["Thor main", "Thor's main battery", "main Thor", "ogre main", "mk5 2 main"]))
    start = random.choice(["", "f ", "fire "])
    if random.random() < 0.5:
        meant["shvy", 4] += 2
        start = random.choice(["f + ", "f ", "f, ", "f and ", "fire + ", "f +"])
    return landed, f"l 9 {start}{joined(random, items, [*JOINS, ' + '])}", meant


@pytest.mark.parametrize("seed", range(2))
def test_shooters_are_never_read_as_others(seed):
    random = Random(seed)
    landed = Table("unit mk5 as Thor", "l 9 shvy at 4", "2 2", "d 3 2", "turn").session.game
    check(
        [shooters_case(random, landed) for _ in range(100)],
        lambda game: Counter((game.unit(shot.gun.unit).type, shot.place) for shot in queued_shots(game)),
    )


def caught_item(random, code, count, cover, is_disabled):
    words = so_many(random, code, count)
    state = random.choice(["", "/ok"])
    if is_disabled:
        # Only a heavy tank is disabled on the roster, so only that one may go unmarked.
        state = random.choice(["/d", "/disabled", *[""] * ((code, count) == ("hvy", 1))])
    if not cover:
        return words + state
    name = random.choice(COVERS[cover])
    marked = [f"{words}/{cover[0]}{state}", f"{words}{state}/{name}"]
    return random.choice([*marked, f"{words}{state} in {name}", f"{words}{state} {name}"])


def caught_case(random, blasted):
    """A `caught` line by rings. The meaning is the game after the plainest line that says the same."""
    rings, plain = [], []
    codes = random.sample(sorted(SPELLINGS), 4)
    for distance in random.sample([3, 4], random.randint(1, 2)):
        items = []
        for _ in range(random.randint(1, 2)):
            code, count, is_disabled = codes.pop(), random.randint(1, 2), random.random() < 0.3
            cover = random.choice([None, None, *COVERS])
            items.append(caught_item(random, code, count, cover, is_disabled))
            plain.append(f"{count} {code}/{'d' if is_disabled else 'ok'} at {distance} in {cover or 'clear'}")
        if random.random() < 0.4:
            ground = random.choice(["forest", "town"])
            items.insert(random.choice([0, len(items)]), random.choice(COVERS[ground]))
            plain.append(f"1 {ground} at {distance}")
        rings.append(f"{distance}:{random.choice(['', ' '])}{joined(random, items)}")
    meant = play(blasted, f"caught {', '.join(plain)}", lambda: 1).game
    return blasted, f"c {joined(random, rings, [' ', ', '])}", damage(meant)


def damage(game):
    """The roster, and each waiting roll with its odds, whatever their order and the units' names."""
    attacks = Counter()
    for attack in game.attacks:
        target = attack.target
        if attack.unit:
            target = game.unit(attack.unit).type, game.unit(attack.unit).state
        attacks[target, attack.distance, attack.odds] += 1
    return attacks, Counter((unit.type, unit.state) for unit in game.units.values())


@pytest.mark.parametrize("seed", range(2))
def test_caught_units_are_never_read_as_others(seed):
    random = Random(seed)
    blasted = Table("unit hvy", "set hvy1 disabled", "turn", "l 9", "d 12").session.game
    check([caught_case(random, blasted) for _ in range(100)], damage)
