"""Games that are hard to lay out, and the check of a page's layout."""

import os
from pathlib import Path

from support.play import EXAMPLES

COMBINE, PANEUROPE = '"North American Combine"', '"Paneuropean Federation"'
RIVER_LINE = (EXAMPLES / "river-line-setup.txt").read_text(encoding="utf-8").splitlines()
THREE_SIDES = [
    "map gev",
    f"side {COMBINE}",
    "unit mcrl 0304, mcrl 0320, mcrl 0306, hvy 1206, gev 1207",
    'side "Nihon Empire Expedition"',
    "unit 3inf 1104, 2inf 1104, mk3 1306, lt 1006, gev 1916, hvy 1917",
    f"side {PANEUROPE}",
    "unit " + ", ".join(["gev 1105"] * 7 + ["hvy 1004", "msl 1005", "hwz 1204", "3inf 1106", "mk5 1205", "lt 1816"]),
    *(f'unit hvy 1105 "Panzer {number}"' for number in (1, 2, 3)),
    "unit lt 1105, 3inf 1105, gevpc 1105, cp 0101 as Headquarters, mhwz 2322",
]
NO_MAP = [f"side {COMBINE}", f"side {PANEUROPE}", f"turn 1 {COMBINE}"]
BLAST = ["hold all", "d 12", "roll all"]
HARD_GAMES = {
    "forces": THREE_SIDES,
    "over-a-stack": [*THREE_SIDES, "launch mcrl1 to 1105 as Thunderbolt", "hold all", "fire hwz1 at 1105"],
    "damage": [*THREE_SIDES, "launch mcrl1 to 1105", "hold all", "d 12", "note " + "x" * 90],
    "three-sides": [*THREE_SIDES, "launch mcrl1 to 1105", "launch mcrl2 to 1916", *BLAST * 2],
    "duds": [*THREE_SIDES, *(f"launch mcrl{number} to 0101" for number in (1, 2, 3)), *["d 3 2"] * 3],
    "river-line": [*RIVER_LINE, "launch mcrl4 to 1709", "launch mcrl5 to 1810", "launch mcrl8 to 1915", *BLAST],
    "joined": [
        "map G1 S1",
        f"side {PANEUROPE}",
        "unit hvy S1-0308, 3inf S1-0309, mk3 S1-0508, gev G1-2108",
        f"side {COMBINE}",
        "unit mcrl G1-1008",
        "launch mcrl1 to S1-0308",
        *BLAST,
    ],
    "mapless": [*NO_MAP, "launch 9", "d 12"],
    "caught": [*NO_MAP, "launch 9", "d 12", "caught 0: 2hvy 1: 5gev 2: mk5 9lt 3: 6inf msl 4: cp 5: gev 6: truck"],
    "volley": [*NO_MAP, "launch 19 12gev 9hvy", "2 3"],
}
_FAULTS = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")


def faults_of_layout(page, name, *, text, checklist=0):
    """What is wrong with the page's text, given its least sizes. FIZZLE_SCREENSHOTS names a folder for a picture."""
    if folder := os.environ.get("FIZZLE_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True)
    return page.evaluate(_FAULTS, {"text": text, "checklist": max(text, checklist), "drawn": 9})
