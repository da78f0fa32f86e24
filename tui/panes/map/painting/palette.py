"""What the brush can lay, and the row that offers it."""

from typing import NamedTuple

from fizzle.core.commands.requests import Ink
from fizzle.tui.drawing.rows import Row, Span, width_of
from fizzle.tui.panes.map.symbols import ROAD_SYMBOLS, TERRAIN_SYMBOLS, Symbol

INKS: dict[str, Ink] = {
    "f": "forest",
    "t": "town",
    "w": "water",
    "s": "swamp",
    "r": "road",
    "o": "crater",
    "c": "clear",
    "n": "no-road",
}
"""By the key that chooses each. Rubble and small craters are rarely printed, so only `paint` chooses them."""

_SYMBOLS = {
    **{terrain: symbol for (terrain, is_damaged), symbol in TERRAIN_SYMBOLS.items() if not is_damaged},
    "road": ROAD_SYMBOLS["intact"],
}


class Swatch(NamedTuple):
    ink: Ink
    spans: Row
    x: int
    y: int


def lay_out_palette(chosen: Ink, width: int) -> list[Swatch]:
    swatches, x, y = [], 0, 0
    for key, ink in INKS.items():
        spans = _spans(key, ink, is_chosen=ink == chosen)
        if x and x + width_of(spans) - 2 > width:
            x, y = 0, y + 1
        swatches.append(Swatch(ink, spans, x, y))
        x += width_of(spans)
    return swatches


def _spans(key: str, ink: Ink, *, is_chosen: bool) -> Row:
    symbol = _SYMBOLS.get(ink, Symbol("", ink))
    if ink == "crater":  # Its key is its symbol, and the row has no room to say so twice.
        symbol = Symbol("", ink)
    if is_chosen:
        return [Span(f"{key} {ink.upper()}{symbol.text}", "banner"), Span("  ")]
    return [Span(key, "notable strong"), Span(f" {ink}"), Span(symbol.text, symbol.style), Span("  ")]


def draw_palette(swatches: list[Swatch]) -> list[Row]:
    rows: list[Row] = [[] for _ in range(swatches[-1].y + 1)]
    for swatch in swatches:
        rows[swatch.y] += swatch.spans
    return rows


def ink_under(swatches: list[Swatch], x: int, y: int) -> Ink | None:
    return next((each.ink for each in swatches if each.y == y and 0 <= x - each.x < width_of(each.spans)), None)
