"""The pages of the manual, and games in which to try the examples of the help."""

import re

from support.play import ROOT, WORKED_EXAMPLE

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

_ROSTER = ["map gev", "unit hvy 0712, gev; mcrl 0101", "unit mk5 as Thor"]
GAMES_FOR_EXAMPLES = [
    ["side red", "side blue"],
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


def blocks(page, language):
    written = page.read_text(encoding="utf-8").partition("<!-- generated -->")[0]
    return re.findall(f"```{language}\n(.*?)```", written, re.DOTALL)
