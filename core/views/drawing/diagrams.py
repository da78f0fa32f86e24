"""Pictures that need no map: a flight as a row of hexes, and a blast as rings."""

from math import cos, pi, sin

from markupsafe import Markup

from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import Detonation
from fizzle.core.rules.formulas import blast_reach, tracking_bonus
from fizzle.core.views.drawing import shapes
from fizzle.core.views.drawing.canvas import Frame
from fizzle.core.views.drawing.counters import Counters
from fizzle.core.views.drawing.shapes import COLUMN, HALF_ROW, RADIUS, label, placed
from fizzle.core.views.markup import element

_FEWEST_HEXES = 12
_MOST_HEXES = 16
_EMPTY_RING = 17
_FULL_RING = 42
_ROOM_FOR_A_COUNTER = 38


def flight_path(game: Game, place: int) -> tuple[Markup, Frame]:
    """Draw the latest missile `place` hexes along its flight, as a row of hexes. Return the SVG and its bounds.

    Of a long flight, only the part near the missile is drawn.
    """
    missile = game.missile
    length = max(missile.length or 1, place)
    first = max(0, min(place - _MOST_HEXES // 2, length - _MOST_HEXES))
    places = range(first, min(length, first + _MOST_HEXES) + 1)
    centres = {each: (each * COLUMN, -(each % 2) * HALF_ROW) for each in places}
    elements = []
    for each, centre in centres.items():
        shape = shapes.path("clear", f"M0,0{shapes.HEX}")
        if each and missile.length:
            shape += label("numbers", each, -9)
        bonus = tracking_bonus(game.rules, missile, each)
        if bonus and each:
            shape += label("numbers", f"+{bonus}", 14)
        elements.append(placed(centre, shape))
    behind = [centre for each, centre in centres.items() if each <= place]
    ahead = [centre for each, centre in centres.items() if each >= place]
    lines = shapes.line("route", behind) + shapes.line("unflown", ahead)
    elements.append(placed((0, 0), lines, Counters(game).colour(missile.side)))
    shape = shapes.missile((0, 0), (1, 0))
    if missile.status == "shot_down":
        shape = shapes.HIT
    elif missile.outcome:
        shape = shapes.DUD
    elements.append(placed(centres[place], shape + placed((0, -27), shapes.tag(missile.name))))
    width = max(len(places), _FEWEST_HEXES) * COLUMN + 2 * RADIUS
    return Markup().join(elements), Frame((places[0] + places[-1]) * COLUMN / 2 - width / 2, -54, width, 76)


def blast_rings(game: Game, detonation: Detonation) -> tuple[Markup, Frame]:
    """Draw a blast as a ring for each distance, with the units that it caught. Return the SVG and its bounds."""
    caught: dict[int, list[Unit]] = {}
    for name, distance in detonation.caught.items():
        if name.casefold() in game.units:
            caught.setdefault(distance, []).append(game.unit(name))
    reach = blast_reach(game.rules, detonation.outcome)
    rings = []
    marks = []
    radius = 0.0
    for distance in sorted({*range(reach + 1), *caught}):
        units = caught.get(distance, [])
        inner = radius
        radius += _FULL_RING if units or not distance else _EMPTY_RING
        if distance == 0 and len(units) > 1:
            radius += _FULL_RING / 2
        elif distance == 0:
            radius -= _FULL_RING / 3
        if distance <= reach:
            rings.append(shapes.disc("ring", round(radius)))
        middle = (inner + radius) / 2
        if distance:
            marks.append(label("distance", distance, 4 - middle))
        elif len(units) > 1:
            middle = radius - _FULL_RING / 2
        else:
            middle = 0
        marks += _round_a_ring(game, units, middle)
    edge = max(radius + 6, 110)
    return Markup().join([*rings, shapes.BURST, *marks]), Frame(-edge, -edge, 2 * edge, 2 * edge)


def _round_a_ring(game: Game, units: list[Unit], radius: float) -> list[Markup]:
    """Space counters evenly round a circle, clear of the distance at its top. Those that wait for dice show odds."""
    counters = Counters(game)
    odds = {attack.unit: attack.odds for attack in reversed(game.attacks)}
    scale = 1.0
    if radius:
        scale = min(1, 2 * pi * radius / (len(units) + 1) / _ROOM_FOR_A_COUNTER)
    elements = []
    for index, unit in enumerate(units, 1):
        angle = 2 * pi * index / (len(units) + 1)
        shape = element("title", f"{unit.name} ({unit.state})") + counters.one(unit)
        if game.attacks and game.attacks[0].unit == unit.name:
            shape = shapes.SPOT + shape
        if unit.name in odds:
            shape += label("odds", odds[unit.name], 19.5)
        centre = radius * sin(angle), -radius * cos(angle)
        elements.append(placed(centre, shapes.scaled(scale, shape)))
    return elements
