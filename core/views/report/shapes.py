"""The marks on a drawn board, each as SVG about the point 0,0, so that the key can show the very same ones."""

from collections.abc import Sequence
from math import cos, pi, sin, sqrt

Point = tuple[float, float]

RADIUS = 20
COLUMN, HALF_ROW = 1.5 * RADIUS, sqrt(3) / 2 * RADIUS


def points(corners: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)


def _ring(radii: Sequence[float], start: float = 0) -> str:
    angles = (start + 2 * pi * index / len(radii) for index in range(len(radii)))
    return points([(radius * cos(angle), radius * sin(angle)) for radius, angle in zip(radii, angles, strict=True)])


def blast(reach: float) -> str:
    """All the hexes within a distance make a larger hexagon, which stands on its point."""
    return f'<polygon class="blast" points="{_ring([(2 * reach + 1) * HALF_ROW] * 6, pi / 6)}"/>'


HEX = f"m{RADIUS},0l-10,17.3h-20l-10,-17.3l10,-17.3h20z"
"""Path data, from the centre."""
DETAILS = {
    "forest": "m-11,3l4,-9l4,9zm13,3l4,-9l4,9z",
    "town": "m-10,-7h7v7h-7zm11,4h9v9h-9z",
    "swamp": "m-11,5h9m-4,0v-6m7,-2h9m-4,0v-6",
    "water": "m-10,0q2.5,-4 5,0t5,0t5,0t5,0",
    "rubble": "m-10,-3l4,-3m3,13l4,2m3,-16l3,3m1,7l4,-2",
}
"""So that terrain can be told apart with no colour."""
DAMAGED = '<path class="detail" d="M-14,8L2,-14M-9,14L11,-13M0,14L15,-7"/>'
ROAD = '<path class="road" d="M-7,0H7"/>'
CUT = '<path class="cut" d="M-6,6L-1,-6M1,6L6,-6"/>'
CRATERS = {"crater": '<circle class="crater" r="12"/>', "small-crater": '<circle class="crater" r="6.5"/>'}
BURST = f'<polygon class="burst" points="{_ring([21, 13] * 10)}"/>'
DUD = '<circle class="burst" r="7"/>'
HIT = f'<polygon class="hit" points="{_ring([15, 5] * 4)}"/>'
TARGET = '<circle class="target" r="14"/><path class="target" d="M-19,0h9M10,0h9M0,-19v9M0,10v9"/>'
ROUTE = '<path class="route" d="M-20,0H20"/>'
UNFLOWN = '<path class="unflown" d="M-20,0H20"/>'
WRECK = '<path class="wreck" d="M-6,-6L6,6M-6,6L6,-6"/>'
_COUNTERS = (_ring([9] * 16), _ring([11] * 4, pi / 4), _ring([11] * 4), _ring([12] * 3, -pi / 2))
_COLOURS = {
    "red": "#b8281c",
    "blue": "#1d55a8",
    "green": "#1e6e3a",
    "purple": "#71359c",
    "orange": "#b85c00",
    "black": "#23211d",
}
NEUTRAL = "#4d4a44"


def counter(side_number: int, *, disabled: bool = False) -> str:
    """Sides differ in shape as well as in colour."""
    shape = _COUNTERS[side_number % len(_COUNTERS)]
    return f'<polygon class="{"unit disabled" if disabled else "unit"}" points="{shape}"/>'


def colours_of(sides: Sequence[str]) -> dict[str, str]:
    """A side that is named for a colour has it."""
    names = {side.casefold() for side in sides}
    spare = [colour for name, colour in _COLOURS.items() if name not in names] or [NEUTRAL]
    return {side: _COLOURS.get(side.casefold(), spare[index % len(spare)]) for index, side in enumerate(sides)}
