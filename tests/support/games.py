"""Random games for property tests."""

import json
from contextlib import suppress

from hypothesis import strategies as st

from fizzle.core.errors import Refusal
from fizzle.core.language.house_rules import flattened
from fizzle.core.language.reading import readings
from fizzle.core.rules.pending import pending
from fizzle.core.views.prompt import prompt
from support import rulebook
from support.play import Table

SETUP = [
    "map 8x8 odd",
    "terrain forest 0404 0505",
    "terrain town 0604",
    "terrain water 0304",
    "terrain road 0304 0404 0604",
    "side red",
    "unit mcrl 0101, mcrl 0108, hvy 0202",
    "side blue",
    "unit ninja 0505 as Thor, 3 inf 0604, gev 0606, laser 0808, cp 0604, shvy 0304",
]
NAMES = ["hvy1", "gev1", "inf1", "Thor", "laser1", "shvy1", "mcrl1", "mcrl2", "cp1", "main1"]
WORDS = {
    "{hex}": [f"{column:02}{row:02}" for column in range(1, 10) for row in range(1, 9)],
    "{name}": NAMES,
    "{type}": [*rulebook.UNITS, "mk3", "fencer", "main", "ogre-missile"],
    "{terrain}": rulebook.TERRAINS,
    "{n}": ["0", "1", "2", "3", "4", "6", "9", "12", "21"],
    "{part}": rulebook.OGRE_COLUMNS,
}
_TEMPLATES = """
launch {n}|launch|launch offboard|launch {hex} to {hex} by red|launch {hex} to {hex} via {hex} by red
launch {name} to {hex}|launch offboard {hex} to {hex} by red|nuke|nuke {hex}|at {n}|at {hex}|in {terrain}|via {hex}
scrub|scrub M2|adjust +{n} dent|adjust +9 dent|adjust -{n} mended|fire {type}|fire {n} {type} {type}|fire all
fire {name}|fire Thor {part}|fire {name} at {hex}|fire Thor {n} {part} at {n}|fire {type} at {n}|fire {name} = {n}
fire {n} needs 9|fire {type} = {n}|hold|hold all|hold {name}|detonate|detonate at {hex}|detonate in {terrain}
caught {n} {type} at {n} in {terrain}|caught {name} at {n}|caught 4 inf at 0|caught town, road at {n}|skip|skip all
roll|roll all|y|n|turn|unit {type} {hex}|unit {n} {type}|unit {type} as Thor|unit {type} as hvy1|move {name} {hex}
move {hex} {hex}|remove {name}|set {name} disabled|set {name} ready|set {name} destroyed|set Thor {part} {n}
set inf1 squads {n}|set laser1 sp {n}|terrain {terrain} {hex}|terrain road {hex}|terrain damaged {hex}|map 8x8 even
map 6x6 odd|map gev|confirm all|note *dice*|undo|redo|fix {n} {n}|status|odds|table|look {hex}|units
rule units.hvy.needs = {n}|rule weapons.main.range = {n}|rule units.gev.shots = {n}|rule fizzle.start = {n}
rule blast.ogre = "X X 1-1"|rule second_stage.spillover = {n}|rule sizes.squads_in_counter = {n}
rule fratricide.full = {n}|l {name} to {hex} safest|plan {name} to {hex}|fire early|look {name}
l9|l {n} {n} {type} {name}|l 9 f|l 9 {type} = {n}|l {name} to {hex}|f|f = {n}|{n} {type}|{name}|all
roll {name}|ready all
c 2: {type} town 3: {name} in {terrain}|c 1: hvy/f 3inf/t|ready {name} {name}|ready blue|set {name} {name} disabled
l {n}, {n}|l 7, 8, 10|via safest|roll scenery|skip scenery|auto scenery|auto damage|auto off|table {name} {n} {terrain}
confirm red|t {terrain} {hex} - {hex}|u {type} {hex} {hex}|m {name} {hex}
"""
TEMPLATES = [template for row in _TEMPLATES.strip().splitlines() for template in row.split("|")]


def random_line(game, random, templates=TEMPLATES):
    """Half the time a line that moves the game on, and otherwise anything."""
    waiting = pending(game)
    if random.random() < 0.5:
        if waiting and waiting.kind in ("damage", "ready") and random.random() < 0.3:
            return random.choice(
                ["x 1", "x 0 1", "x 2 1 0", "625", "41"] if waiting.dice else ["d 3 9", "d 12", "d 3 6"]
            )
        if waiting and waiting.dice:
            # Low rolls, so that missiles get through and fizzle.
            rolls = [sum(random.randint(1, random.choice([2, 6])) for _ in range(waiting.dice)) for _ in range(3)]
            return " ".join(map(str, rolls[: random.choice([1, 1, 2, 3])]))
        return random.choice([*prompt(game).examples, random.choice(["fire 2 gev 5 inf", "caught hvy at 2"])])
    return " ".join(random.choice(WORDS.get(word, [word])) for word in random.choice(templates).split())


def random_game(random, length=70, templates=TEMPLATES, after_each=lambda table: None):
    table = Table(*(SETUP if random.random() < 0.7 else []))
    for _ in range(length):
        with suppress(Refusal):
            line = random_line(table.session.game, random, templates)
            readings(table.session.game, line)  # Refused here, a line is spared the slow search for offers.
            table.play(line)
            after_each(table)
    return table


def play_out(table):
    """Settle everything that waits."""
    way_on = {"ready": "detonate", "route": "scrub", "blast": "y", "fratricide": "n"}
    while table.pending:
        table.play(way_on.get(table.pending["kind"], "roll all"))


def add_house_rules(table, random, count):
    """That many changes to the tables, of figures taken at random."""
    figures = list(flattened(table.session.game.rules.as_tables()))
    goal = len(table.session.record.entries) + count
    while len(table.session.record.entries) < goal:
        path, value = random.choice(figures)
        # Another figure of the same section is likely to be of the right sort.
        others = [other for key, other in figures if key[0] == path[0] and type(other) is type(value)]
        value = random.randint(0, 12) if type(value) is int else random.choice([*others, True, False])
        with suppress(Refusal):
            table.play(f"rule {'.'.join(path)} = {json.dumps(value)}")


randoms = st.randoms(use_true_random=True)
