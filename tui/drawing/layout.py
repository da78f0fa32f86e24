"""Sharing the terminal among the panes. It is a pure function of sizes."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

Slot = Literal["top", "log", "side", "page", "main"]
"""Where a pane goes. `top` panes share the top, the `log` is below them, and a `side` pane is to the right of both.

A `page` covers them all while it has the focus. A `main` pane, while it must be seen, replaces the top panes.
"""

BORDER = 2
_WIDE = 120
_MAIN_WIDTH = 80
_FIRST_TOP_WIDTH = 42
_COLUMN_WIDTH = 56


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Wish(NamedTuple):
    """How many rows a pane would like, inside its border."""

    least: int = 0
    """The rows that it cannot do without."""
    wanted: int = 0
    insists: bool = False
    """Whether it keeps its rows when room is short. A top pane then does not shrink, and the log may hide the top."""
    is_empty: bool = False
    """Whether it has nothing to show yet. If no top pane has, they shrink to their least."""
    columns: int = 0
    """The width that a main pane needs. A side pane gets the rest."""


class Claim(NamedTuple):
    slot: Slot
    wish: Callable[[int], Wish]
    """Gives the pane's wish, for a width inside the border."""
    is_active: bool = False


def arrange(area: Box, claims: Sequence[Claim]) -> list[Box | None]:
    """Share an area of the screen among the panes. Return a box for each claim, or None for a hidden pane."""
    top, logs, sides = ([each for each in claims if each.slot == slot] for slot in ("top", "log", "side"))
    mains = [each for each in claims if each.slot == "main" and each.is_active]
    boxes: list[tuple[Claim, Box]] = []
    covering, main = ["page", "side"], area
    if area.width >= _WIDE:
        covering, main = ["page"], area._replace(width=_MAIN_WIDTH)
    alone = [each for each in claims if each.is_active and each.slot in covering]
    if alone:
        boxes.append((alone[0], area))
    elif mains:
        if area.width >= _WIDE:
            main = main._replace(width=min(mains[0].wish(_MAIN_WIDTH - BORDER).columns + BORDER, _MAIN_WIDTH))
        main = main if sides else area
        height = _main_height(main, mains[0], logs)
        boxes.append((mains[0], main._replace(height=height)))
        boxes += _stacked(main._replace(y=main.y + height, height=main.height - height), logs)
        boxes += _stacked(area._replace(x=main.width, width=area.width - main.width), sides)
    elif area.width >= _WIDE and not sides:
        left = min(_COLUMN_WIDTH, area.width - _MAIN_WIDTH)
        boxes += _column(area._replace(width=left), top)
        boxes += _stacked(area._replace(x=left, width=area.width - left), logs)
    else:
        height = _top_height(main, top, logs)
        boxes += _side_by_side(main._replace(height=height), top)
        boxes += _stacked(main._replace(y=main.y + height, height=main.height - height), logs)
        boxes += _stacked(area._replace(x=main.width, width=area.width - main.width), sides)
    usable = {id(claim): box for claim, box in boxes if box.width > BORDER and box.height > BORDER}
    return [usable.get(id(claim)) for claim in claims]


def _main_height(area: Box, main: Claim, logs: Sequence[Claim]) -> int:
    wish = main.wish(area.width - BORDER)
    below = [each.wish(area.width - BORDER) for each in logs]
    spare = area.height - sum(max(each.wanted, 1) + BORDER for each in below)
    height = min(wish.wanted + BORDER, max(spare, wish.least + BORDER))
    if wish.insists:
        height = wish.wanted + BORDER
    else:
        height = min(height, area.height - sum(each.least + BORDER for each in below if each.least))
    # A log with no row inside its border gives up the border too.
    return area.height if area.height - height <= BORDER else max(height, 0)


def _top_height(area: Box, top: Sequence[Claim], logs: Sequence[Claim]) -> int:
    usual = max(10, area.height * 2 // 5 + 1)
    first = top[0].wish(_FIRST_TOP_WIDTH - BORDER)
    if any(each.is_active for each in top):
        return _within(area, max(usual, area.height * 2 // 3))
    below = [each.wish(area.width - BORDER) for each in logs]
    spare = area.height - sum(wish.wanted + BORDER for wish in below)
    if first.is_empty and all(each.wish(area.width).is_empty for each in top):
        height = BORDER + first.least
    elif first.insists:
        height = usual
    elif spare <= BORDER and any(wish.insists for wish in below):
        return 0
    else:
        height = max(BORDER + first.least, min(usual, spare))
    # The rows that the log cannot do without come before anything at the top.
    most = area.height - sum(wish.least + BORDER for wish in below)
    if most <= BORDER and any(wish.least for wish in below):
        return 0
    return _within(area, min(height, most))


def _within(area: Box, height: int) -> int:
    """Limit the height of the top panes, so that they and the log each have a row inside their borders."""
    return min(max(3, min(height, area.height - 3)), area.height)


def _shares(total: int, count: int) -> list[tuple[int, int]]:
    return [(start, end - start) for start, end in pairwise(total * part // max(count, 1) for part in range(count + 1))]


def _stacked(area: Box, claims: Sequence[Claim]) -> list[tuple[Claim, Box]]:
    shares = _shares(area.height, len(claims))
    return [(each, area._replace(y=area.y + y, height=size)) for each, (y, size) in zip(claims, shares, strict=True)]


def _side_by_side(area: Box, claims: Sequence[Claim]) -> list[tuple[Claim, Box]]:
    first, *rest = claims
    # A pane with too few rows to be of use gives its room to the first.
    rest = [each for each in rest if each.wish(area.width).least + BORDER <= area.height]
    if not rest:
        return [(first, area)]
    width = min(_FIRST_TOP_WIDTH, area.width)
    shares = zip(rest, _shares(area.width - width, len(rest)), strict=True)
    return [
        (first, area._replace(width=width)),
        *((each, area._replace(x=width + x, width=size)) for each, (x, size) in shares),
    ]


def _column(area: Box, claims: Sequence[Claim]) -> list[tuple[Claim, Box]]:
    first, *rest = claims
    height = min(max(first.wish(area.width - BORDER).wanted, 12) + BORDER, area.height // 2)
    below = area._replace(y=area.y + height, height=area.height - height)
    return [(first, area._replace(height=height)), *_stacked(below, rest)]
