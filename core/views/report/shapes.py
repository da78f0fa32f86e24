"""The SVG shapes that are drawn on the board. Each is centred on 0,0, so that the key can show the same ones."""

from collections.abc import Sequence
from math import cos, pi, sin, sqrt

Point = tuple[float, float]

RADIUS = 20
COLUMN = 1.5 * RADIUS
HALF_ROW = sqrt(3) / 2 * RADIUS


def points(corners: Sequence[Point]) -> str:
    """Write coordinates as SVG expects them, such as "1.0,2.0 3.0,4.0"."""
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)


def _polygon_points(radii: Sequence[float], start: float = 0) -> str:
    """Return the SVG points of a polygon with a corner at each radius, evenly spaced from angle `start`."""
    angles = (start + 2 * pi * index / len(radii) for index in range(len(radii)))
    return points([(radius * cos(angle), radius * sin(angle)) for radius, angle in zip(radii, angles, strict=True)])


def blast(reach: float) -> str:
    """Return the outline of all the hexes within `reach` of a blast, which is a large hexagon on its point."""
    return f'<polygon class="blast" points="{_polygon_points([(2 * reach + 1) * HALF_ROW] * 6, pi / 6)}"/>'


HEX = f"m{RADIUS},0l-10,17.3h-20l-10,-17.3l10,-17.3h20z"
"""The outline of one hex, as SVG path data that starts from its centre."""
DETAILS = {
    "forest": "m-11,3l4,-9l4,9zm13,3l4,-9l4,9z",
    "town": "m-10,-7h7v7h-7zm11,4h9v9h-9z",
    "swamp": "m-11,5h9m-4,0v-6m7,-2h9m-4,0v-6",
    "water": "m-10,0q2.5,-4 5,0t5,0t5,0t5,0",
    "rubble": "m-10,-3l4,-3m3,13l4,2m3,-16l3,3m1,7l4,-2",
}
"""The pattern drawn on each terrain, as SVG path data, so that terrains can be told apart without colour."""
DAMAGED = '<path class="detail" d="M-14,8L2,-14M-9,14L11,-13M0,14L15,-7"/>'
ROAD = '<path class="road" d="M-7,0H7"/>'
CUT = '<path class="cut" d="M-6,6L-1,-6M1,6L6,-6"/>'
CRATERS = {"crater": '<circle class="crater" r="12"/>', "small-crater": '<circle class="crater" r="6.5"/>'}
BURST = f'<polygon class="burst" points="{_polygon_points([21, 13] * 10)}"/>'
DUD = '<circle class="burst" r="7"/>'
HIT = f'<polygon class="hit" points="{_polygon_points([15, 5] * 4)}"/>'
TARGET = '<circle class="target" r="14"/><path class="target" d="M-19,0h9M10,0h9M0,-19v9M0,10v9"/>'
ROUTE = '<path class="route" d="M-20,0H20"/>'
UNFLOWN = '<path class="unflown" d="M-20,0H20"/>'
WRECK = '<path class="wreck" d="M-6,-6L6,6M-6,6L6,-6"/>'
_COUNTERS = (
    _polygon_points([9] * 16),
    _polygon_points([11] * 4, pi / 4),
    _polygon_points([11] * 4),
    _polygon_points([12] * 3, -pi / 2),
)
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
    """Return the shape of a unit's counter. Sides differ in shape as well as in colour."""
    shape = _COUNTERS[side_number % len(_COUNTERS)]
    return f'<polygon class="{"unit disabled" if disabled else "unit"}" points="{shape}"/>'


def colours_of(sides: Sequence[str]) -> dict[str, str]:
    """Give each side a colour. A side that is named for a colour, such as Red, gets that one."""
    names = {side.casefold() for side in sides}
    spare = [colour for name, colour in _COLOURS.items() if name not in names] or [NEUTRAL]
    return {side: _COLOURS.get(side.casefold(), spare[index % len(spare)]) for index, side in enumerate(sides)}
