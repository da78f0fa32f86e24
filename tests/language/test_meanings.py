"""Orders are built from their meaning and spelt as people spell them. The game must be the one that was meant."""

from hypothesis import given

from support import rulebook
from support.games import randoms
from support.play import Table

SPELLINGS = {
    "hvy": ["hvy", "heavy", "Heavy Tank", "HVY TANK", "heavy-tank"],
    "msl": ["msl", "missile tank", "MSL tank"],
    "shvy": ["shvy", "superheavy", "super-heavy tank", "Super Heavy Tank"],
    "hwz": ["hwz", "howitzer"],
    "mhwz": ["mhwz", "mobile howitzer", "Mobile HWZ"],
    "gev": ["gev", "G.E.V", "hovercraft"],
    "gevpc": ["gevpc", "GEV-PC", "gev personnel carrier"],
    "laser": ["laser turret", "laser emplacement"],
    "tower": ["laser tower"],
    "inf": ["inf", "infantry", "infantry squad"],
    "mar": ["mar", "marine squad"],
    "mk3": ["mk3", "Mark III", "Ogre Mk. III", "Mk III Ogre", "Legionnaire", "mk.3"],
    "mk5": ["mk5", "Mark V Ogre", "Ogre Mark 5", "Huscarl"],
}
NUMBER_WORDS = [None, "one", "two", "three"]


def counted(random, code, count):
    name = random.choice(SPELLINGS[code])
    plural = f"{name}s" if count > 1 and name[-1] not in "y35" else name
    ways = [f"{count} {plural}", f"{NUMBER_WORDS[count]} {plural}", f"{count}x {name}", f"{count} × {name}"]
    ways.append(f"{count}{code}")
    if count == 1:
        ways.append(name)
    if code in ("inf", "mar"):
        ways += [
            f"{count}/1 {name}",
            f"{count} squads of {name}",
        ]
    return random.choice([str, str.upper, str.title])(random.choice(ways))


def line(random, command, items):
    text = items[0] + "".join(random.choice([", ", "; ", " and ", ", and "]) + item for item in items[1:])
    return f"{command} {text}{random.choice(['', '.', '  # a comment'])}"


def some_forces(random):
    return [(code, random.randint(1, 3)) for code in random.sample(sorted(SPELLINGS), random.randint(1, 4))]


def a_hex(random):
    return f"{random.randint(1, 22):02}{random.randint(1, 22):02}"


@given(randoms)
def test_a_set_up_is_the_one_meant(random):
    hex_first, items, meant = random.random() < 0.3, [], []
    for code, count in some_forces(random):
        hexes = [a_hex(random) for _ in range(random.randint(1, 3) if count == 1 else 1)]
        where = random.choice([" ", ", "]).join(random.choice(["", "G1-"]) + hex_ for hex_ in hexes)
        force = counted(random, code, count)
        if hex_first:
            items.append(f"{where}: {force}")
        else:
            items.append(force + random.choice([" ", " at ", " in "]) + where)
        rows = [count] if code in ("inf", "mar") else [None] * count
        meant += [(code, hex_, squads) for hex_ in hexes for squads in rows]
    table = Table("map gev", line(random, "unit", items))
    assert [(unit["type"], unit["hex"], unit.get("squads")) for unit in table.json["units"]] == meant


@given(randoms)
def test_a_volley_is_the_one_meant(random):
    items, meant = [], []
    for code, count in some_forces(random):
        items.append(counted(random, code, count))
        shots = sum(rulebook.OGRES[code][:2]) if code in rulebook.OGRES else rulebook.UNITS[code][0]
        meant += [f"{code}{'-' if code in rulebook.OGRES else ''}{n + 1}" for n in range(count) for _ in range(shots)]
    parts = random.sample([("main", 2), ("secondary", 6), ("missile", 1)], random.randint(1, 3))
    weapons = random.choice([" ", " and ", ", "]).join(
        random.choice([part, f"{count} {part}"]) for part, count in parts
    )
    table = Table(
        "l 9", line(random, "fire", items), "unit mk5 as Thor", f"f {random.choice(['Thor', 'THOR'])} {weapons}"
    )
    assert table.shots() == meant + ["Thor"] * sum(count for _, count in parts)
    assert {unit["name"] for unit in table.json["units"]} == {*meant, "Thor"}


@given(randoms)
def test_what_was_caught_is_what_was_meant(random):
    forces = [(*force, random.randint(1, 4), random.choice(["", "forest", "town"])) for force in some_forces(random)]
    words = {"": [""], "forest": [" in forest", " in woods"], "town": [" in town", " in city"]}
    items = [
        f"{counted(random, code, count)} at {distance}{random.choice(words[cover])}"
        for code, count, distance, cover in forces
    ]
    plain = ", ".join(f"{count} {code} at {distance}{words[cover][0]}" for code, count, distance, cover in forces)
    blast = ["l 9", "d", "12"]
    assert Table(*blast, line(random, "caught", items)).session.game == Table(*blast, f"caught {plain}").session.game


@given(randoms)
def test_a_line_of_dice_is_the_one_meant(random):
    rolls = [(random.randint(1, 6), random.randint(1, 6)) for _ in range(random.randint(1, 4))]
    forms = random.choice([["{2}", "{0}+{1}"], ["{0} + {1} = {2}", "2d6 ({0}, {1}) = {2}", "2d6: [{0}, {1}]"]])
    table = Table(
        "l 9", "f 4 needs 20", line(random, "", [random.choice(forms).format(*roll, sum(roll)) for roll in rolls])
    )
    assert [roll.total for roll in table.session.record.steps[-1].rolls] == list(map(sum, rolls))
