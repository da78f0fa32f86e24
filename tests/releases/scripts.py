"""Seeded random scripts, with odd spellings and house rules. They take nothing from the code that they test."""

import re
from random import Random


def _list(text):
    return [each for row in text.strip().splitlines() for each in row.split("|")]


WORDS = {
    "hex": [f"{column:02}{row:02}" for column in range(3, 8) for row in range(3, 8)],
    "far": _list("0101|0114|1401|1214|0812"),
    "n": _list("1|1|2|2|3|3|4|5|6|9|12|21"),
    "few": _list("1|2|3"),
    "d": _list("1|2|3|4|5|6"),
    "dd": _list("2|3|4|5|6|7|8|9|10|11|12|2|3|4|5|1+2|6+4"),
    "ddd": _list("3|3|3|4|9|12|18|1+1+1|4+5+6"),
    "side": _list("red|blue|red|blue|Red"),
    "part": _list("main|secondary|ap|missile|rack|internal|treads|tread|main battery|missiles|missile racks"),
    "terrain": _list("clear|forest|town|swamp|water|rubble|crater|small-crater|small crater|forest|town"),
    "way": _list("road|rail|bridge|cut|damaged|no-route"),
    "name": _list("hvy1|gev1|inf1|Thor|Thor|laser1|mcrl1|cp1|hwz1|{odd}"),
    "code": _list("hvy|lt|gev|inf|hwz|laser|tower|building|train|cp|truck|mcrl|msl"),
    "type": _list("""
{code}|{code}|{code}|{code}|{code}|{code}|{code}|{code}|hvy|gev|inf|mk3|mk5|fencer|ninja|main|secondary|ogre-missile
Heavy Tank|heavies|heavys|heavy|Light Tanks|light gev|gev-pc|gev pc|marines|engineers|crawler|Mark III|ogre mk 5|gevs
gev's|super heavy|superheavys|command post|laser tower|howitzer|mobile howitzer|missile tank|squads of inf|inf squads
main battery|infantry|shvy|mhwz|gun|vulcan|hovercraft|woods|Mark V|Ogre Missiles
"""),
    "title": _list("""
Light Tank|Howitzer|MK3|gev|Main Battery|Vulcan|Gun|Hovercraft|Heavy|Thor|forest|Mark V|2|Big #1|Rail–Gun|Navy|Woods
"""),
    "new": _list("gun|gun|vulcan|hovercraft|drone|woods|ogre|early|gun2|arm|dozen|ready2|ff"),
}
ODD_NAMES = _list("""
"Big Al"|Al's|f|d|x|c|u|m|t|l|l9|early|safest|woods|hovercraft|vulcan|dead|ogre|arm|with|lost|each|dozen|two|a|the|from
A-1|B.2|K/9|Z:|(Bo)|Jo!|No.1|"Tank #1"|'Old Joe'|Łódź|plan|resume|defence|2nd|1st-Bn|tank|left|is|M7|d6|x2|Thor2|city
""")
SETUPS = [
    [],
    ["unit mk3 as Thor", "unit hvy, gev, 3 inf, hwz", "unit {type} as {odd}"],
    ["unit fencer as Thor", "set Thor secondary 0 ap 0 treads 0 internal {few}", "unit {type} as {odd}"],
    _list("""
map 15x15 odd|terrain {terrain} {hex} {hex}|terrain water 0405|terrain town 0605|terrain road 0405 0505 0605
terrain crater {hex}|side red|unit mcrl 0101|side blue|unit mk3 {hex} as Thor|unit hvy 0405, gev {hex}, 3 inf {hex}
unit laser {hex}, cp {hex}, hwz {hex}|unit {type} {hex} as {odd}
"""),
    ["map gev", "unit hvy {hex}, hwz {hex}", "unit {type} {hex} as {odd}", "terrain forest 0505", "terrain road 0505"],
]
# One missile from launch to damage. Each stage is a choice of lines, and those that a release refuses drop out.
FLIGHT = [
    _list("""
launch {n}|l {n}|l 9|l 9|launch|launch offboard|launch {far} to {hex} by red|launch {far} to {hex} via {far} by red
launch mcrl1 to {hex}|launch {far} to {hex}|launch offboard 0101 to {hex} by red|nuke|nuke {hex}|launch 9 as {odd}
l9|l {n} {few} {type}|l 9 f|l 9 f {type}|launch {far} {hex}|launch mcrl1 to {hex} safest|launch {n} by {side}
"""),
    _list("""
fire {type}|f {few} {type} {few} {type}|fire {few}{type}|fire {few}x {type}|fire {name}|fire all|fire Thor {part}
fire Thor {few} {part}|fire {few} needs {dd}|fire {type} at {n}|fire {name} at {hex}|fire {type} = {dd}|{few} {type}|f
fire {type} {name}|fire {name} {few} {type}|fire {type} {few}|at {n}|at {hex}|via {hex}|adjust +9 dent|fire early
"""),
    _list("""
{dd}|{dd} {dd}|{dd} {dd} {dd}|{d} {d}|roll|roll all|hold|hold {name}|{d},{d} {d},{d}|roll = {dd}|{d},{d}|3+4 (7)
{dd}|{dd} {dd}|1d6 (6) = 6|2d6 (3, 4) = 7|[{dd}]|({d},{d})|{d}/{d}|{d}-{d}|{d} + {d} = {dd}|0{d} 0{d}|{dd}, {dd}
"""),
    _list("hold all|hold all|hold all|{d}"),
    _list("d|d|detonate|d|detonate at {hex}|d at {hex} in {terrain}|d in {terrain}|d {ddd} {dd}|d {hex}|d 310"),
    _list("{ddd} {dd}|3 9|3 6|12|{ddd}|3 9|12|(1,1,1) 3|{d} {d} {d}"),
    _list("""
caught {few} {type} at {few}|caught {type} at {n} in {terrain}|caught {name} at {few}|caught town at 3, road at 2
caught {type}, {type} at {few}|caught {type} at {few}, {type} at {few}|caught {terrain} at {few}|caught bridge at 0|y
c {few}: {type} {few}: {type}/f|c {few}: {type} {terrain}|caught {type} {terrain} at {few}|caught {type} at 0
caught road in {terrain} at {few}|caught {type} in {terrain} at {few}
"""),
    _list("{d}|{d} {d}|{d} {d} {d} {d}|{d}{d}{d}|roll all|roll|skip|x 1|{d}+{d}"),
    _list("skip all|roll all|roll all"),
    _list("turn|turn|n|fix {d} {dd}|fix {few} {d}"),
]
ANY_TIME = _list("""
undo|undo|redo|fix {d} {dd}|fix {few} {d}|resume|scrub|scrub M2|turn|status|odds|table|units|craters|rules|look {hex}
help|help fire|note {odd} {n}|unit {type}|unit {few} {type} {hex}|unit {type} {type}|unit {n} {type}|unit {type} {few}
unit {type} {hex} as {odd}|unit building {hex} sp {n}|unit {type} {hex} {hex}|unit {type} {hex} {type} {hex}
move {name} {hex}|move {hex} {hex}|move {name} to {hex}|move {name} {hex} {name} {hex}|move {name} {hex} {hex} {hex}
remove {name}|remove {hex}|confirm all|confirm {name} {hex}|set {name} disabled|set {name} ready|set {name} destroyed
set Thor {part} {n}|set Thor {part} 0 {part} {few}|set Thor treads - {n}|set Thor {part} = {few}|set inf1 squads {few}
set laser1 sp {n}|set {name} side {side}|set {name} defence {d}|side {side}|side {odd}|ready all|in {terrain}|map ogre
unit 2. {type}|unit Mark V, 2 Ogre missiles|unit 105 {type}|unit {type} {odd}|unit {type} {hex} {odd}|unit {few} {odd}
set Thor {few} {part}|set Thor treads -{n}|set Thor {part} {few} destroyed|set {name} disabled ready|move {odd} {hex}
terrain {terrain} {hex} {hex}|terrain {way} {hex}|t {terrain} {hex}-{hex}|adjust -{few} mended|adjust {few} {odd}
""")
HOUSE_RULES = _list("""
units.{code}.needs = {dd}|units.{code}.defence = {d}|units.{code}.row = "D{few}"|units.{code}.sp = {n}
units.{code}.shots = {few}|units.{code}.range = {n}|units.{code}.name = "{title}"|ogres.mk3.name = '{title}'
units.{code}.submerges = TRUE|units.{code}.laser = "tower"|ogres.mk3.{part} = {few}|weapons.main.needs = {dd}
units.{new} = {name = "{title}", kind = "armour", shots = 1, needs = 9, range = 4, defence = 2, row = "D2", sp = {few}}
ogres.{new} = {name="{title}", main=1, secondary=2, ap=4, missile=0, rack={few}, internal=0, treads=20}
fizzle.start = {n}|fratricide.full = {n}|cover.forest = {few}|blast.D3 = "x 2-1 1-1"|sizes.squads_in_counter = {d}
tracking.from_hexes = [3, 6, 9]|second_stage.hex_defence = {d}|fizzle.hit = {d}, fizzle.near_miss = {d}
""")
# Each is a pattern and what one match of it becomes.
RESPELLINGS = [
    *((" ", gap) for gap in (", ", ",", "; ", " and ", "  ", "\t", "\u00a0", "\u3000", "", " the ", " a ", " - ")),
    *(("$", end) for end in (" #2", " #1 again", "#3", " # why", " #x", " #0505", ",", ";", ".", " and", "!", " ")),
    *((r"\b\d+\b", form) for form in (r"0\g<0>", r"00\g<0>", r"+\g<0>", r"(\g<0>)", r"\g<0>.", r"#\g<0>", r"\g<0>x")),
    *((r"\b[A-Za-z]\w+", form) for form in (r'"\g<0>"', r"“\g<0>”", r"'\g<0>'", r"\g<0>s", r"\g<0>'s", r"\g<0> \g<0>")),
    (r"\b0(?=\d{3})", ""),
    (r"\+", " + "),
    (r"\b\d+\b", r"\g<0> \g<0>"),
    (r"\w+", lambda word: word[0].upper()),
    (r" \w+", ""),
]


def random_script(seed):
    random = Random(seed)
    words = WORDS | {"odd": [random.choice(ODD_NAMES)]}
    templates = [f"rule {random.choice(HOUSE_RULES)}" for _ in range(random.choice([0, 0, 1, 3]))]
    templates += random.choice(SETUPS)
    for stage in FLIGHT * 3:
        templates.append(random.choice(stage))
        if random.random() < 0.3:
            templates.append(random.choice(ANY_TIME))
        if random.random() < 0.03:
            templates.append(f"rule {random.choice(HOUSE_RULES)}")
    lines = []
    for template in templates:
        line = _filled(template, words, random)
        if random.random() < 0.3:
            lines.append(_respelt(line, random))  # It is often refused, so the plain line follows.
        lines.append(line)
    return lines


def _filled(template, words, random):
    return re.sub(r"\{(\w+)\}", lambda slot: _filled(random.choice(words[slot[1]]), words, random), template)


def _respelt(line, random):
    pattern, replacement = random.choice([each for each in RESPELLINGS if re.search(each[0], line)])
    match = random.choice(list(re.finditer(pattern, line)))
    if callable(replacement):
        text = replacement(match)
    else:
        text = match.expand(replacement)
    return line[: match.start()] + text + line[match.end() :]
