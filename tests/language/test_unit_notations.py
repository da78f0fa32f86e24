"""Roster lines in many notations. Each is read as meant, asked about or refused, and never read as something else."""

from collections import Counter
from random import Random

import pytest

from fizzle.core.errors import Refusal
from fizzle.core.model.record import Record
from fizzle.core.playing import Ambiguous, play

EMPTY = Record().game
BOARD = ("map gev", "unit mk4 0712 as Thor, hwz 0714, gev 1011")


def game_after(*lines, game=EMPTY):
    for line in lines:
        game = play(game, line, lambda: 1).game
    return game


def roster(game):
    return [
        (unit.name, unit.type, str(unit.hex), unit.state, unit.defence, unit.side, unit.strength)
        for unit in game.units.values()
    ]


def readings(game, line):
    """The roster after each thing that the line could mean."""
    try:
        return [roster(game_after(line, game=game))]
    except Ambiguous as ambiguous:
        return [each for choice in ambiguous.choices for each in readings(game, choice.line)]
    except Refusal:
        return []


@pytest.fixture(scope="module")
def board():
    return game_after(*BOARD)


@pytest.mark.parametrize(
    ("line", "plain"),
    [
        ("move gev1 1012-1113-1214", "move gev1 1214"),
        ("move gev1 1012 1013 1014", "move gev1 1014"),
        ("move gev1 to 1214 via 1012, 1113", "move gev1 1214"),
        ("move Thor 0713 1011 1012", "move Thor 0713 ;; move gev1 1012"),
        ("move 0712 0714 0714 0712", "move Thor 0714 ;; move hwz1 0712"),
        ("unit 2. Ogre Mark IV", "unit mk4"),
        ("unit 2) 3 GEVs", "unit 3 gev"),
        ("unit • Howitzer", "unit hwz"),
        ("unit mk5 0808 treads 30", "unit mk5 0808 ;; set mk5-1 treads 30"),
        ("unit mk5 0808 with 2 missiles", "unit mk5 0808 ;; set mk5-1 missile 2"),
        ("unit mk5 main 1 secondary 4", "unit mk5 ;; set mk5-1 main 1 secondary 4"),
        ("unit 30 sp laser 0510", "unit laser 0510 ;; set laser1 sp 30"),
        ("unit CP D2 0510", "unit cp 0510 ;; set cp1 defence 2"),
        ('unit Fencer "Rommel" 0505', "unit fencer 0505 as Rommel"),
        ("unit a dozen GEVs", "unit 12 gev"),
        ("unit 3 squads each in 0301, 0601 and 0901", "unit 3 inf 0301; 3 inf 0601; 3 inf 0901"),
        ("unit 505 Howitzer", "unit hwz 0505"),
        ("unit 2 gev hvy msl", "unit 2 gev ;; unit hvy ;; unit msl"),
        ("set Thor lost 39 treads", "set Thor treads 17"),
        ("set Thor treads 17/56", "set Thor treads 17"),
        ("set Thor 17 treads", "set Thor treads 17"),
    ],
)
def test_a_clear_line_is_played_without_a_question(board, line, plain):
    played, meant = game_after(line, game=board), game_after(*plain.split(" ;; "), game=board)
    assert (roster(played), played.hexes) == (roster(meant), meant.hexes)


@pytest.mark.parametrize(
    ("line", "one", "other"),
    [
        ("move Thor 0713 0714 0715", "move Thor 0713 ;; move hwz1 0715", "move Thor 0715"),
        ("unit Command Post Building", "unit cp, building", "unit cp"),
        ("unit Mark V, 2 Ogre missiles", "unit mk5 ;; unit 2 ogre-missile", "unit mk5 ;; set mk5-1 missile 2"),
        ("unit Marines, 2 squads", "unit mar, 2 inf", "unit 2 mar"),
        ("unit 105 Howitzer", "unit 105x hwz", "unit hwz 0105"),
        ("unit hvy 104 105 gev", "unit hvy 0104 ;; unit 105x gev", "unit hvy 0104 0105 ;; unit gev"),
        ("unit hvy and msl at 0505", "unit hvy ;; unit msl 0505", "unit hvy 0505; msl 0505"),
        ("unit 2 hvy 0505 0506", "unit 2 hvy 0505, 2 hvy 0506", "unit hvy 0505 0506"),
        ("set Thor main 1 destroyed", "set Thor main 1 left, destroyed", "set Thor main 0"),
    ],
)
def test_a_line_with_two_meanings_is_asked_about(board, line, one, other):
    with pytest.raises(Ambiguous) as ambiguous:
        game_after(line, game=board)
    offered = [roster(game_after(choice.line, game=board)) for choice in ambiguous.value.choices]
    for lines in (one, other):
        assert roster(game_after(*lines.split(" ;; "), game=board)) in offered


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("set Thor treads 17/60", "began with 56"),
        ("set Thor lost 57 treads", "only 56"),
        ("set Thor lost secondary", "how many secondary"),
        ("move Thor 0713 1515 1516", "No unit stands in 1515"),
        ("move gev1 1012-9999-1214", "off the map"),
    ],
)
def test_a_line_with_no_reading_is_refused(board, line, cause):
    with pytest.raises(Refusal, match=cause):
        game_after(line, game=board)


def test_a_side_that_is_one_slip_from_another_is_asked_about():
    with pytest.raises(Ambiguous) as ambiguous:
        game_after("side blue", "side red", "side bleu")
    assert [choice.line for choice in ambiguous.value.choices] == ['side "bleu"', "side blue"]


SPELLINGS = {
    "hvy": ["hvy", "Heavy Tank", "Heavy Tank (HVY)"],
    "gev": ["gev", "GEV", "hovercraft", "GEV hovercraft", "Heavy GEV"],
    "hwz": ["hwz", "Howitzer", "Heavy Howitzer"],
    "cp": ["CP", "Command Post", "Command Post Building"],
    "laser": ["laser", "Laser Turret", "laser building"],
    "mk5": ["mk5", "Ogre Mark V", "Mark V Huscarl"],
}
COUNTS = {
    1: ["", "1 ", "one ", "a ", "a single "],
    2: ["2 ", "two ", "2x ", "a pair of "],
    6: ["6 ", "six ", "half a dozen "],
}
PARTS = {
    "treads": (60, ["treads", "tread units"]),
    "missile": (6, ["missiles", "Ogre missiles"]),
    "main": (2, ["main"]),
}


def a_force(random):
    """Return plain lines that add a force to an empty roster, and the same force as a scenario might give it."""
    code, hex_ = random.choice(sorted(SPELLINGS)), f"{random.randint(1, 9):02}{random.randint(1, 20):02}"
    count = random.choice([1, 2, 6]) if code in ("hvy", "gev", "hwz") else 1
    words = random.choice(COUNTS[count]) + random.choice(SPELLINGS[code])
    plain, details = [f"unit {count} {code} {hex_}"], []
    name = f"{code}{'-' * (code == 'mk5')}1"
    if count == 1 and random.random() < 0.4:
        name = f"Rommel{code}"
        plain[0] += f" as {name}"
        words += random.choice([f' "{name}"', f" as {name}", f" called {name}", f" '{name}'"])
    if code == "mk5":
        for part in random.sample(sorted(PARTS), random.randint(0, 2)):
            left, word = random.randint(1, PARTS[part][0]), random.choice(PARTS[part][1])
            plain.append(f"set {name} {part} {left}")
            details.append(random.choice([f"{left} {word}", f"{word} {left}", f"{left}/{PARTS[part][0]} {word}"]))
    if code == "cp":
        plain.append(f"set {name} defence 2")
        details.append(random.choice(["D2", "defence 2", "defense: 2"]))
    if code == "laser":
        plain.append(f"set {name} sp 30")
        details.append(random.choice(["30 SP", "SP 30", "30sp"]))
    figures = ""
    if details:
        figures = random.choice([" {}", ", {}", " with {}", " ({})"]).format(
            random.choice([", ", " and "]).join(details)
        )
    where = random.choice([hex_, hex_.lstrip("0")])
    return plain, random.choice(
        [f"{words} {where}{figures}", f"{words}{figures} in {where}", f"{where} {words}{figures}"]
    )


def some_forces(random):
    forces = {}
    for _ in range(random.randint(1, 2)):
        plain, words = a_force(random)
        forces[plain[0].split()[2]] = plain, words
    mark = random.choice(["", "", "2. ", "3) ", "- ", "b. "])
    line = f"unit {mark}" + random.choice([", ", "; ", " and "]).join(words for _, words in forces.values())
    return ["map gev"], [each for plain, _ in forces.values() for each in plain], line


def some_damage(random):
    plain, phrases = [], []
    as_losses, dash_is_minus = random.random() < 0.3, random.random() < 0.5
    for part in random.sample(sorted(PARTS), random.randint(1, 3)):
        full, words = PARTS[part]
        left, word = random.randint(0, full - 1), random.choice(words)
        lost = full - left
        plain.append(f"set Thor {part} {left}")
        ways = [
            f"{word} {left}",
            f"{word} - {lost if dash_is_minus else left}",
            f"{word}: {left}/{full}",
            f"{left} of {full} {word}",
        ]
        ways += [f"{left} {word} left", f"has {left} {word}", f"down to {left} {word}"]
        ways += [f"lost {lost} {word}", f"{word} -{lost}", f"{lost} {word} destroyed"]
        phrases.append(f"{lost} {word}" if as_losses else random.choice(ways))
    return ["unit mk5 as Thor"], plain, "set Thor " + "lost " * as_losses + random.choice([", ", " and "]).join(phrases)


def some_moves(random):
    column, row = random.randint(2, 9), random.randint(2, 9)
    path = [f"{column:02}{row + step:02}" for step in range(random.randint(2, 6))]
    setup = ["map gev", f"unit mk5 {path[0]} as Thor", "unit gev 1515"]
    setup += [f"unit hwz {hex_}" for hex_ in path[1:] if random.random() < 0.4]
    steps = random.choice([" ", "-", " - ", ", ", " -> ", " to ", "/", " then "]).join(path[random.randint(0, 1) :])
    words = random.choice([f"Thor {steps}", f"Thor to {steps}", f"Thor: {steps}"])
    plain = [f"move Thor {path[-1]}"]
    if random.random() < 0.4:
        plain.append("move gev1 1516")
        words += random.choice([" ", ", "]) + random.choice(["gev1 1516", "1515 1516", "1515-1516", "1515 to 1516"])
    return setup, plain, f"move {words}"


@pytest.mark.parametrize("make_up", [some_forces, some_damage, some_moves])
def test_no_notation_is_read_as_something_else(make_up):
    random, outcomes = Random(18), Counter()
    for _ in range(300):
        setup, plain, line = make_up(random)
        game = game_after(*setup)
        found = readings(game, line)
        assert len(found) != 1 or found == [roster(game_after(*plain, game=game))], (setup, line)
        outcomes[min(len(found), 2)] += 1
    assert outcomes[1] > 50, "Too few lines were played for this to show anything."
