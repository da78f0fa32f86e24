"""The SVG shapes that are drawn on the board. Each is centred on 0,0, so that a key can show the same ones."""

from collections.abc import Iterable, Sequence
from math import atan2, cos, degrees, pi, sin, sqrt

from markupsafe import Markup

from fizzle.core.views.drawing.inks import ink
from fizzle.core.views.drawing.lettering import fitted, shortened
from fizzle.core.views.markup import element

Point = tuple[float, float]

RADIUS = 20
COLUMN = 1.5 * RADIUS
HALF_ROW = sqrt(3) / 2 * RADIUS

_EDGES = ("h20", "l10,17.32", "l-10,17.32", "h-20", "l-10,-17.32", "l10,-17.32")
"""A hex's edges as SVG path data, clockwise from the top."""


def points(corners: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)


def placed(centre: Point, shape: Markup, colour: str = "") -> Markup:
    return element("g", shape, transform=f"translate({points([centre])})", color=colour)


def scaled(factor: float, *shapes: Markup) -> Markup:
    return element("g", *shapes, transform=f"scale({factor:.2f})")


def path(look: str, data: str) -> Markup:
    return Markup('<path {} d="{}"/>').format(ink(look), data)


def line(look: str, corners: Sequence[Point]) -> Markup:
    return Markup('<polyline {} points="{}"/>').format(ink(look), points(corners))


def disc(look: str, radius: float, y: int = 0) -> Markup:
    return Markup('<circle {} cy="{}" r="{:g}"/>').format(ink(look), y, radius)


def label(look: str, words: object, y: float) -> Markup:
    return Markup('<text {} y="{:.1f}">{}</text>').format(ink(look), y, words)


def group(look: str, shapes: Iterable[Markup]) -> Markup:
    return Markup("<g {}>{}</g>").format(ink(look), Markup().join(shapes))


def _star(look: str, outer: float, inner: float, tips: int) -> Markup:
    radii = [outer, inner] * tips
    corners = [(radius * cos(pi * at / tips), radius * sin(pi * at / tips)) for at, radius in enumerate(radii)]
    return Markup('<polygon {} points="{}"/>').format(ink(look), points(corners))


def outline(reach: int) -> str:
    """Return SVG path data that starts from a hex's centre, and goes round all the hexes within `reach` of it."""
    sides = ((edge + _EDGES[(at + 1) % 6]) * reach + edge for at, edge in enumerate(_EDGES))
    return f"m-10,{-(2 * reach + 1) * HALF_ROW:.1f}{''.join(sides)}z"


def rings(reach: int) -> Markup:
    return Markup().join(path("ring", f"M0,0{outline(distance)}") for distance in range(reach + 1))


def reach_of_blast(reach: int) -> Markup:
    return path("reach", f"M0,0{outline(reach)}")


def missile(start: Point, end: Point) -> Markup:
    heading = degrees(atan2(end[1] - start[1], end[0] - start[0]))
    body = "M19,0Q14,-4.5 8,-4.5H3L-4,-13H-8L-5,-4.5H-11L-15,-9H-18L-16,0L-18,9H-15L-11,4.5H-5L-8,13H-4L3,4.5H8Q14,4.5"
    return element("g", path("missile", f"{body} 19,0z"), transform=f"rotate({heading:.0f})")


def tag(name: str) -> Markup:
    """Return a missile's name, to fill a hex below its number."""
    return placed((0, 2), fitted("tag", shortened(name), 14, 28))


HEX = outline(0)
DETAILS = {
    "forest": "m-12,5l4,-9l4,9zm8,7l4,-9l4,9zm8,-7l4,-9l4,9z",
    "town": "m-11,-4h7v7h-7zm11,2h9v9h-9zm-9,8h6v6h-6z",
    "swamp": "m-12,9h9m-4.5,0v-6m-3,1l3,5l3,-5m7,-2h9m-4.5,0v-6m-3,1l3,5l3,-5",
    "water": "m-10,0q2.5,-4 5,0t5,0t5,0t5,0m-15,8q2.5,-4 5,0t5,0",
    "rubble": "m-11,0l4,-3m3,13l4,2m2,-16l3,3m1,7l4,-2m-13,-1l3,1",
}
"""The pattern drawn on each terrain, as SVG path data, so that terrains can be told apart without colour."""
DAMAGED = path("detail", "M-15,6L-4,-8M-11,13L6,-8M-3,15L14,-6")
ROAD = path("road", "M-14,0H14")
CUT = path("cut", "M-6,6L-1,-6M1,6L6,-6")
CRATERS = {"crater": disc("crater", 11, 3), "small-crater": disc("crater", 6.5, 2)}
BURST = _star("burst", 26, 18, 12)
DUD = _star("burst", 12, 9, 8)
HIT = _star("hit", 21, 9, 6)
TARGET = group("target", [Markup('<circle r="16"/><path d="M-21,0h9M12,0h9M0,-21v9M0,12v9"/>')])
TRAY = path("tray", "M-15,-17h30v34h-30z")
ROUTE = path("route", "M-18,0H18")
UNFLOWN = path("unflown", "M-18,0H18")
SPOT = disc("spot", 23)
"""A bright disc behind the unit or the hex that the next roll is for."""
MARKED = path("marked", f"M0,0{HEX}")
MARKED_GROUND = scaled(0.9, path("marked-ground", f"M0,0{HEX}"))
