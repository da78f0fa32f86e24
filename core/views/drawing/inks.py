"""The colours and strokes of the drawing."""

from collections.abc import Sequence

from markupsafe import Markup

TEXT = Markup('font-family="Arial, Helvetica, Liberation Sans, DejaVu Sans, sans-serif" text-anchor="middle"')
"""The attributes of the outermost element, which all its text inherits."""

_BLACK = "#23211d"
_GREY = "#625c50"
_GRID = 'stroke="#c2b99e" stroke-width=".7"'
_ROUND = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'
_HALO = 'font-weight="700" paint-order="stroke" stroke="#fff" stroke-linejoin="round"'
_INKS = {
    "clear": f'fill="#f1ecd7" {_GRID}',
    "forest": f'fill="#a9cb96" {_GRID}',
    "town": f'fill="#dfb990" {_GRID}',
    "swamp": f'fill="#bdd3bd" {_GRID}',
    "water": f'fill="#9fcbe8" {_GRID}',
    "rubble": f'fill="#cbc6be" {_GRID}',
    "detail": f'fill="none" stroke="{_BLACK}" stroke-opacity=".35" stroke-width="1.1"',
    "numbers": f'fill="{_GREY}" font-size="8"',
    "edge": f'fill="{_GREY}" font-size="13"',
    "seam": f'stroke="{_GREY}" stroke-opacity=".45" stroke-width="2.5" stroke-dasharray="12 6"',
    "board-name": f'fill="{_GREY}" font-weight="700" font-size="12"',
    "road": f'{_ROUND} stroke="#96835f" stroke-width="3.5"',
    "cut": f'{_ROUND} stroke="{_BLACK}" stroke-width="1.8"',
    "crater": 'fill="#8d8371" stroke="#3b342c" stroke-width="3"',
    "ring": 'fill="#f5821f" fill-opacity=".075" stroke="#d9600c" stroke-opacity=".75" stroke-width="1.2"',
    "reach": 'fill="#f5821f" fill-opacity=".07" stroke="#d9600c" stroke-width="1.6" stroke-dasharray="5 3"',
    "distance": f'{_HALO} stroke-width="3" fill="#b3480b" font-size="13"',
    "burst": 'fill="#ffc533" stroke="#b3480b" stroke-width="1.5"',
    "casing": f'{_ROUND} stroke="#fff" stroke-opacity=".8" stroke-width="5.5"',
    "route": f'{_ROUND} stroke="currentColor" stroke-width="3.2"',
    "unflown": f'{_ROUND} stroke="currentColor" stroke-width="2.2" stroke-dasharray="2 5.5"',
    "target": 'fill="none" stroke="currentColor" stroke-width="2"',
    "hit": f'fill="#fff" stroke="{_BLACK}" stroke-width="2"',
    "missile": f'fill="#ffd21f" stroke="{_BLACK}" stroke-width="1.5" stroke-linejoin="round"',
    "aim": f'{_ROUND} stroke="{_BLACK}" stroke-width="2" stroke-dasharray="5 4"',
    "spot": f'fill="#ffd21f" stroke="{_BLACK}" stroke-width="1.5"',
    "marked": f'{_ROUND} stroke="#d4148c" stroke-width="3.2"',
    "marked-ground": f'{_ROUND} stroke="#d4148c" stroke-width="1.8" stroke-dasharray="3 3.6"',
    "tag": f'{_HALO} stroke-width="3.5" fill="{_BLACK}"',
    "tray": f'fill="#fff" stroke="{_BLACK}" stroke-width="1"',
    "tie": f'stroke="{_BLACK}" stroke-width="1.6" stroke-dasharray="0 12 999"',
    "caption": f'fill="{_BLACK}" font-size="8" font-weight="700"',
    "lettering": 'font-weight="700"',
    "unit": 'fill="currentColor" stroke="#fff" stroke-width="1"',
    "disabled": 'fill="#fff" stroke="currentColor" stroke-width="1.6" stroke-dasharray="3 1.6"',
    "destroyed": 'fill="#dedad2" stroke="currentColor" stroke-width="1"',
    "wreck": f'{_ROUND} stroke="{_BLACK}" stroke-width="1.8"',
}

SIDE_COLOURS = {
    "red": "#c62d1f",
    "blue": "#1f62c6",
    "green": "#1e7a3e",
    "purple": "#7d3bb0",
    "orange": "#b85c00",
    "black": "#2b2925",
    "grey": "#66625b",
}
NEUTRAL = "grey"


def ink(name: str) -> Markup:
    return Markup('class="{}" ').format(name) + Markup(_INKS[name])


def colour_name(sides: Sequence[str], side: str | None) -> str:
    """Choose a side's key in `SIDE_COLOURS`. A side that is named for a colour, such as Red, gets that one."""
    if side is None or side not in sides:
        return NEUTRAL
    if side.casefold() in SIDE_COLOURS:
        return side.casefold()
    taken = {each.casefold() for each in sides} | {NEUTRAL}
    spare = [name for name in SIDE_COLOURS if name not in taken] or [NEUTRAL]
    others = [each for each in sides if each.casefold() not in SIDE_COLOURS]
    return spare[others.index(side) % len(spare)]


def colour_of(sides: Sequence[str], side: str | None) -> str:
    return SIDE_COLOURS[colour_name(sides, side)]
