"""The pages of the manual, and games in which to try the examples of the help."""

import re

from support.play import ROOT, WORKED_EXAMPLE

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

_ROSTER = ["map gev", "unit hvy 0712, gev; mcrl 0101", "unit mk5 as Thor"]
GAMES_FOR_EXAMPLES = [
    ["map gev", "unit gev 0909 1515, ce 0505", "launch 0901 to 0910"],
    ["side red", "side blue"],
    ["map gev", "unit hvy 0712, gev 0510"],
    ["unit ninja"],
    _ROSTER,
    ["side red", "launch 9", "launch 9", "fire 3 gev", "note x", "undo"],
    ["launch 9", "unit mk5 as Thor", "fire 20 gev", "2 " * 20],
    ["map gev", "launch 0101 to 0712"],
    ["map gev", "unit hvy 0712", "launch 0101 to 0712"],
    ["side red", "unit hvy"],
    ["map gev", "unit mcrl 0101, mk5 0712 as Thor"],
    [*_ROSTER, "launch 9"],
    ["map gev", "side red", "unit mcrl 0304", "side blue", "unit hvy 0606"],
    ["launch 9", "d 12", "caught hvy at 2, forest at 4"],
    ["nuke", "d"],
    [*WORKED_EXAMPLE, "fix 1 12", "2"],
    ["nuke", "d", "12"],
    ["unit gev", "launch 9", "d", "12", "caught hvy at 1"],
    ["unit mk5 as Thor", "launch 9", "d 12", "caught Thor at 2"],
    ["launch 9", "fire gev = 2", "d 3 2"],
    ["launch 9", "fire gev = 2", "d 3 2", "launch 9"],
]

_IN_FLIGHT = ["unit gev, mk5 as Thor", "launch 14"]
_SHOT_WAITS = ["launch 9", "fire 6 gev"]
LINES_OF_1_2 = [
    *((_IN_FLIGHT, line) for line in ("fire 2 gev 5 inf msl hwz", "fire gev1 Thor", "2 gev 5 inf", "2gev 5inf")),
    *((_IN_FLIGHT, line) for line in ("fire all", "fire all gev", "fire Thor 2 missile", "fire main ogre-missile")),
    *((_IN_FLIGHT, line) for line in ("fire 3 needs 11", "fire hwz at 12", "fire gev = 10", "2gev at 9, hwz", "ogre")),
    *((_IN_FLIGHT, line) for line in ("2x gev", "5 squads of inf", "hovercraft", "laser, tower", "fire gev #1")),
    *((["launch 9", "fire gev = 2", "d 3 2", "launch 9"], line) for line in ("f", "f + hwz")),
    (["map gev", "unit hvy 0712", "launch 0101 to 0712"], "fire early"),
    *((_SHOT_WAITS, line) for line in ("hold", "hold gev1", "hold all", "hold all gev")),
    *((_SHOT_WAITS, line) for line in ("[11]", "2d6 = 10", "8 ⟵ [5, 3] 2d6", "Result: 2d6 (3, 4) Total: 7", "3+4 (7)")),
    *((_SHOT_WAITS, line) for line in ("2d6 (4, 6) = 10", "１０", "10 11 9", "10, 11, 9", "6+6 5+4", "6 6 5 4")),
    *(
        (["map gev", "unit gev 1012, mk5 0808 as Thor"], line)
        for line in (
            "unit 2. Ogre Mark IV",
            "unit 2) Ogre Mark IV",
            "unit a dozen GEVs",
            "unit 3 squads each in 0301, 0601 and 0901",
            'unit Fencer "Rommel" 0505',
            "unit 30 sp laser 0510",
            "unit CP D2",
            "unit Mark V (30 treads, 2 missiles)",
            "unit mk5, 2 loose Ogre missiles",
            "unit hvy; msl 0505",
            "set Thor 17 treads",
            "set Thor treads 17/60",
            "set Thor no missiles",
            "set Thor lost 9 treads and 1 main",
            "set Thor treads -9",
            "move gev1 1012-1113-1214",
            "move gev1 to 1214 via 1113",
        )
    ),
]
"""The examples of shooters, pasted rolls and roster lines in the manual of 1.2, each with a game that suits it."""


def blocks(page, language):
    written = page.read_text(encoding="utf-8").partition("<!-- generated -->")[0]
    return re.findall(f"```{language}\n(.*?)```", written, re.DOTALL)
