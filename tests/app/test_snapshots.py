"""Whole screens, as the referee reads them."""

import pytest

from support.pilot import app
from support.play import EXAMPLES, WORKED_EXAMPLE

RIVER = (EXAMPLES / "river-line-setup.txt").read_text(encoding="utf-8").splitlines()
SMALL_MAP = [
    "map 12x10 odd",
    "terrain forest 0605 0606, town 0804, water 0403 0404, road 0404 0804",
    "side red",
    "unit mcrl 0102, mcrl 0108",
    "side blue",
    "unit hvy 0605, gev 0905 as Scout, 2 inf 0804, mk3 0706 as Thor, laser 1209",
]
ARRIVED = [*SMALL_MAP, "l mcrl1 to 0705", "hold all", "d"]

# The lines that were played before the app opened, and the keys that are then pressed. A word in <> is one key.
SCENES = {
    "first-screen": ([], ""),
    "typing-shots": (["l 9"], "f 2gev 5inf msl hwz"),
    "typing-dice": (WORKED_EXAMPLE[:2], "10 11 9 10<enter>5 3"),
    "tracking-bonus": (["unit mk5 as Thor", "l 17", "f gev Thor", "9 4"], ""),
    "three-missiles": (["l 9", "l 17", "l offboard", "f 2gev 5inf hwz", "11 4"], ""),
    "hit": (["l 9", "f hvy"], "11<enter>"),
    "effect-roll": (["l 9", "adjust +8 dented", "d"], "5<enter>"),
    "reduced-blast": (WORKED_EXAMPLE[:4], "6 9<enter>"),
    "full-blast-and-question": (["l 9", "l 9", "d"], "12<enter>"),
    "second-stage": (["l 9", "d"], "3 6<enter>"),
    "caught": (["unit mk5 as Thor", "l 9", "d", "12"], "caught Thor at 1, 3 inf at 2<enter>"),
    "refused": (["l 9", "f gev"], "13<enter>"),
    "undone-and-fixed": (WORKED_EXAMPLE, "<ctrl+z>fix 2 5<enter>"),
    "resting-laser": (["l 9", "f laser", "2", "scrub"], "turn<enter>"),
    "route": (SMALL_MAP, "l mcrl1 to 0705<enter><enter><f5>"),
    "blast-rings": (ARRIVED, "<f5>"),
    "blast-on-the-map": (ARRIVED, "3 9<enter><enter>"),
    "after-a-blast": ([*ARRIVED, "3 9", "skip all"], "<f5>"),
    "plan-typed": (RIVER, "plan mcrl1 to 1708"),
    "plan-entered": (RIVER, "plan mcrl1 to 1708 safest<enter>"),
    "aim": (RIVER, "aim mcrl12<enter>"),
    "aiming-with-ranges": (RIVER, "<f5><ctrl+l><shift+right><shift+right><shift+down><ctrl+r>"),
    "fire-early": ([*RIVER, "l mcrl1 to 1708"], "<escape>fire early"),
    "check": ([*SMALL_MAP, "turn"], "l mcrl1 to 0705<enter><enter>"),
    "which-turn": ([*SMALL_MAP, "set hvy1 disabled", "turn"], "l mcrl1 to 0705<enter>"),
    "check-at-a-blast": ([*RIVER, "l mcrl1 to 1708", "hold all"], "d 12<enter>"),
    "record-sheet": (
        ["unit mk5 as Thor", "l 9", "d 12", "c 1: Thor", "x 1 1 2 1 2", "turn", "l 9"],
        "show Thor<enter>",
    ),
    "ogre-shooting": (['unit mk5 as "Iron Mountain", mk3, msl', "l 17", 'f "Iron Mountain" msl1', "2 6 7"], ""),
    "odds": (WORKED_EXAMPLE[:2], "odds<enter>"),
    "no-modifier": (["l 9", "d"], "3<enter>"),
    "after-losses": ([*RIVER, "l mcrl1 to 1708", "hold all", "d 12", "skip all", "turn"], "l 9 by red<enter><enter>"),
    "set-aside": (WORKED_EXAMPLE, "fix 1 12<enter>"),
    "help": ([], "<f1>"),
    "river-line": ([*RIVER, "l mcrl1 to 1708", "7 4"], ""),
}


@pytest.mark.parametrize("size", [(80, 24), (140, 40)], ids=lambda size: f"{size[0]}x{size[1]}")
@pytest.mark.parametrize("scene", SCENES)
async def test_snapshot_of_the_screen(scene, size, assert_as_kept):
    lines, keys = SCENES[scene]
    async with app(*lines, size=size) as referee:
        await referee.keys(keys)
        assert_as_kept(f"{scene}-{size[0]}x{size[1]}", referee.text())


@pytest.mark.parametrize("size", [(100, 30), (200, 50)], ids=lambda size: f"{size[0]}x{size[1]}")
@pytest.mark.parametrize("scene", ["three-missiles", "reduced-blast", "river-line"])
async def test_snapshot_at_other_sizes(scene, size, assert_as_kept):
    await test_snapshot_of_the_screen(scene, size, assert_as_kept)
