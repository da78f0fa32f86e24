"""Seeded random scripts, which take nothing from the code that they test.

A plain script has only forms that the manual of 1.2 shows. A loose one adds the odd spellings that old saves hold.
In the tables, `|` parts the choices, ` ;; ` parts the lines of one choice, and `{hex}` stands for one of `WORDS`.
"""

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
    "gun": _list("hvy|lt|gev|gev|inf|hwz|msl|shvy|Heavy Tanks|howitzer|hovercraft"),
    "cover": _list("forest|town|swamp|water|rubble"),
    "mark": _list("/f|/t|/s|/w|/r|/d|/ok|/f/d|/off"),
    "weapon": _list("main|secondary|missile|rack"),
    "type": _list("""
{code}|{code}|{code}|{code}|{code}|{code}|{code}|{code}|hvy|gev|inf|mk3|mk5|fencer|ninja|main|secondary|ogre-missile
Heavy Tank|heavies|heavys|heavy|Light Tanks|light gev|gev-pc|gev pc|marines|engineers|crawler|Mark III|ogre mk 5|gevs
gev's|super heavy|superheavys|command post|laser tower|howitzer|mobile howitzer|missile tank|squads of inf|inf squads
main battery|infantry|shvy|mhwz|gun|vulcan|hovercraft|woods|Mark V|Ogre Missiles
Heavy Tank (HVY)|GEV hovercraft|Heavy GEV|Command Post Building|Laser Turret|Mark V Huscarl|Ogre Mk. III|Pikeman|G.E.V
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
PLAIN_WORDS = {
    "odd": _list('Odin|Rommel|"Big Al"'),
    "type": _list("{code}|{code}|{gun}|mk3|mk5|fencer"),
    "gun": _list("hvy|lt|gev|gev|inf|hwz|msl|shvy|Heavy Tank|howitzer|hovercraft"),
    "side": _list("red|blue"),
    "part": _list("main|secondary|ap|missile|treads"),
    "terrain": _list("clear|forest|town|swamp|water|rubble|crater|small-crater|forest|town"),
    "way": _list("road|rail|bridge|cut|damaged|no-road"),
}
"""What takes the place of those `WORDS` in a plain script."""
SETUPS = _list("""
note No set-up|unit mk3 as Thor ;; unit hvy, gev, 3 inf, hwz ;; unit {type} as {odd}
unit fencer as Thor ;; set Thor secondary 0 ap 0 treads 0 internal {few} ;; unit {type} as {odd}
map 15x15 odd ;; terrain {terrain} {hex} {hex} ;; terrain water 0405 ;; terrain town 0605 ;; \
terrain road 0405 0505 0605 ;; terrain crater {hex} ;; side red ;; unit mcrl 0101 ;; side blue ;; \
unit mk3 {hex} as Thor ;; unit hvy 0405, gev {hex}, 3 inf {hex} ;; unit laser {hex}, cp {hex}, hwz {hex} ;; \
unit {type} {hex} as {odd}
map gev ;; unit hvy {hex}, hwz {hex} ;; unit {type} {hex} as {odd} ;; terrain forest 0505 ;; terrain road 0505
""")
# One missile from launch to damage. Each stage is a choice of lines, and those that a release refuses drop out.
FLIGHT = {
    "launch": _list("""
launch {n}|l {n}|l 9|l9|launch|launch offboard|launch {far} to {hex} by red|launch {far} to {hex} via {far} by red
launch mcrl1 to {hex}|launch {far} to {hex}|launch offboard 0101 to {hex} by red|nuke|nuke {hex}|launch 9 as Arrow
l 9 {few}gev {few}inf|l 9 f|l 9 f + {gun}|launch {far}-{hex}-{hex}|launch mcrl1 to {hex} safest|launch {n} by {side}
launch mcrl1 to Thor|l 7, 8, 10
"""),
    "fire": _list("""
fire {gun}|f {few} {gun}, {few} {gun}|fire {few} gev {few} inf msl hwz|fire {few}x {gun}|fire {name}|fire all|f
fire Thor {few} {weapon}|fire {few} needs 11|fire {gun} at {n}|fire {name} at {hex}|fire {gun} = {dd}|{few} gev 5 inf
f + {gun}|fire all gev|fire main ogre-missile|at {n}|at {hex}|via {hex}|via safest|adjust +{d} old warhead|fire early
"""),
    "shots": _list("""
{dd}|{dd} {dd}|{dd} {dd} {dd}|10, 11, 9|roll|roll all|hold|hold {name}|hold all gev|roll = {d}+{d}|3+4 (7)|[{n}]
2d6 (4, 6) = 10|2d6 = {n}|8 ⟵ [5, 3] 2d6|Result: 2d6 (3, 4) Total: 7
"""),
    "hold": _list("hold all|hold all|hold all|{d}"),
    "detonate": _list("d|d|detonate|detonate at {hex}|detonate at {hex} in {cover}|d {ddd} {dd}|d at {hex} = 3 9"),
    "fizzle": _list("{ddd} {dd}|3 9|3 6|12|{ddd}|3 9|12|roll"),
    "caught": _list("""
caught {few} {gun} at {few}|caught {type} at {few} in {cover}|caught {name} at {few}|caught town at 3, road at 2|y
caught {gun} at {few}, {gun} at {few}|c {few}: {gun} 4: 3inf{mark}|c 2: hvy/f 3inf/t town 3: 2gev|c {few}: gev{mark}
"""),
    "damage": _list("{d}|{d} {d}|{d} {d} {d} {d}|{d}{d}{d}|roll all|roll|skip|x 1|roll Thor|roll scenery|skip scenery"),
    "finish": _list("skip all|roll all|roll all"),
    "turn": _list("""
turn|turn|turn|turn {side}|n|fix {d} {dd} ;; roll all ;; resume ;; resume drop|fix {few} {d} ;; resume ;; resume drop
"""),
}
ANY_TIME = _list("""
undo ;; redo|note A slip ;; undo|scrub|scrub M2|turn|turn 4 red|order blue red|status|odds|table|units|craters|rules
score|look {hex}|look {name}|help fire|plan mcrl1 to {hex}|table hvy 3 forest|note Blue disputes the range|in {cover}
unit {type}|unit {few} {gun} {hex}|unit {type} {hex} as {odd}|unit building {hex} sp 40|unit hvy {hex} {hex}|side {side}
unit 2. Ogre Mark IV|unit a dozen GEVs|unit 3 squads each in 0301, 0601 and 0901|unit Fencer "Rommel" {hex}|unit CP D2
unit 30 sp laser {hex}|unit Mark V (30 treads, 2 missiles)|unit mk5, 2 loose Ogre missiles|unit hvy; msl {hex}
unit mk5 "Odin" {hex} with 2 missiles|move {name} {hex}|move {hex} {hex}|move {name} {hex} {name} {hex}|remove {name}
move {name} 0505-0506-0507|move {name} to {hex} via {hex}|remove {hex}|confirm all|confirm {name} {hex}|ready all
set {name} disabled|set {name} ready|set {name} destroyed|set Thor {part} {few}|set Thor treads 30 main 1|ready {name}
set Thor 17 treads|set Thor treads 17/45|set Thor no missiles|set Thor lost 9 treads and 1 main|set Thor treads -{n}
set inf1 squads {few}|set laser1 sp {n}|set {name} side {side}|set {name} defence {d}|set {name} points {n}
set {name} hidden|set gev1 hvy1 ready|terrain {terrain} {hex} {hex}|terrain {way} {hex}|t {terrain} {hex}-{hex}
auto scenery|auto damage|auto off|rule units.hvy.needs = {n}|rule points.town = 5|rule readings.river_bridges = false
""")
LOOSE_FLIGHT = {
    "launch": _list("""
launch 9 as {odd}|l {n} {few} {type}|l 9 f {type}|launch {far} {hex}|l 9{few} gev|l 9 as Big Howitzer|l ９
launch {far} -> {hex} → {hex} by red|launch {far} to {hex} to {hex}|l 9 f and {type}
"""),
    "fire": _list("""
fire {type}|f {few} {type} {few} {type}|fire {few}{type}|fire Thor {part}|fire Thor {few} {part}|fire {type} = {dd}
{few} {type}|fire {type} {name}|fire {name} {few} {type}|fire {type} {few}|fire {type} at {n}|adjust +9 dent
f Thor's main battery & 2 secondaries|f all of the GEVs|f gev #2|f {type} x{few}|f two {type}s and a {type}|f main Thor
f Thor all|f mk3 main|f all, Thor missile|f {type} + {type}|f hvy all gev
"""),
    "shots": _list("""
{d},{d} {d},{d}|roll = {dd}|{d},{d}|1d6 (6) = 6|({d},{d})|{d}/{d}|{d}-{d}|{d} + {d} = {dd}|0{d} 0{d}|{dd}, {dd}
**{n}**|2d6: [4, 6]|10 = (4+6)|[6,5] 9|4+6 10|[{d}][{d}]|(3)+(4)|@Ann 🎲 **Result:** 2d6 (3, 4) **Total:** 7|１０
Roll: `[5, 3]` Result: `8`|3 2d6 5 10 6|Total: {n}|10 gev|{d} +2|hold Thor all|hold all all
"""),
    "detonate": _list("d at {hex} in {terrain}|d in {terrain}|d {hex}|d 310|d 1210|d 345|d at {hex} 9|d #1"),
    "fizzle": _list("(1,1,1) 3|{d} {d} {d}|1,1,1 4,5|3d6 (6, 2, 5) = 13"),
    "caught": _list("""
caught {few} {type} at {few}|caught {type} at {n} in {terrain}|caught {type}, {type} at {few}|caught bridge at 0
caught {terrain} at {few}|c {few}: {type} {few}: {type}/f|c {few}: {type} {terrain}|caught {type} {terrain} at {few}
caught {type} at 0|caught road in {terrain} at {few}|c {few}:two {type}s/disabled in woods and {type}/city
"""),
    "damage": _list("{d}+{d}|0{d} 0{d}|{d},{d} {d},{d}|3d6 (6, 2, 5) = 13|roll the rest|x = 1"),
    "turn": _list("fix {d} {dd}|fix {few} {d}|fix {d} {dd}|next turn|end turn"),
}
LOOSE_ANY_TIME = _list("""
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
unit {type} x{few}|unit {type} ({few}) {hex}|unit {hex} {type} {hex} {type}|unit {hex}: {type}, {type}; {hex}: {type}
unit two 2/1 INF {hex}|unit 6 strength points of infantry|unit Marines, 2 squads|unit 2) a pair of {type}|unit • {type}
unit lt {hex}/{hex}.|unit {type} in hex {hex}|unit {type} called {odd}|unit hvy and msl at {hex}|unit 4 hvy {hex} {hex}
unit CP (30) {hex}|unit GEVs 8 Mark V|unit 6 LT GEV|unit 5 Light Tanks 15 points|unit 2 hvy and 2 gev, disabled
unit building as Radio Tower|unit mk5 main 1 secondary 4|unit CP defense: 2|set Thor -9 treads and 2 AP
set Thor down to {n} treads|set Thor lost its main and 2 missiles|set Thor 20 of 45 tread units|set Thor has 1 main
move {name} from {hex} to {hex}.|move {hex} -> {hex}|move {name}: 0505 then 0506|move hvy #1 → {hex}|move {name} 505
terrain {hex} woods|terrain lake: {hex}/{hex}.|terrain damaged town {hex}|terrain river bridge in hex {hex}
note replay in #club-games, bring maps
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


def plain_script(seed):
    random = Random(seed)
    words = WORDS | PLAIN_WORDS | {"odd": [random.choice(PLAIN_WORDS["odd"])]}
    return _lines(_game(FLIGHT, ANY_TIME, random), words, random)


def loose_script(seed):
    random = Random(seed)
    flight = {stage: plain + LOOSE_FLIGHT.get(stage, []) for stage, plain in FLIGHT.items()}
    rules = [f"rule {rule}" for rule in HOUSE_RULES]
    templates = random.choices(rules, k=random.choice([0, 0, 1, 3]))
    templates += _game(flight, ANY_TIME + LOOSE_ANY_TIME * 2 + rules * 2, random)
    lines = []
    for line in _lines(templates, WORDS | {"odd": [random.choice(ODD_NAMES)]}, random):
        if random.random() < 0.3:
            lines.append(_respelt(line, random))  # It is often refused, so the line itself follows.
        lines.append(line)
    return lines


def _game(flight, any_time, random):
    """Return the templates for a set-up and three missiles, with other lines among them."""
    templates = [random.choice(SETUPS), *random.choices(any_time, k=4)]
    for stage in [*flight.values()] * 3:
        templates.append(random.choice(stage))
        if random.random() < 0.3:
            templates.append(random.choice(any_time))
    return templates


def _lines(templates, words, random):
    return [line for template in templates for line in _filled(template, words, random).split(" ;; ")]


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
