"""The picture on the page: the board, or where that cannot show the action, the volley or the blast's rings."""

from itertools import groupby
from math import cos, pi, sin

from markupsafe import Markup

from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.model.tables import Rules
from fizzle.core.model.warheads import Detonation, Outcome, Shot
from fizzle.core.rules.flight.position import describe_place
from fizzle.core.rules.formulas import blast_reach, tracking_bonus
from fizzle.core.rules.interception.queue import usual_place
from fizzle.core.rules.interception.to_hit import number_to_hit
from fizzle.core.rules.score import sides_in_play
from fizzle.core.views.drawing import shapes
from fizzle.core.views.drawing.canvas import Frame
from fizzle.core.views.drawing.counters import Counters
from fizzle.core.views.drawing.shapes import COLUMN, HALF_ROW, RADIUS, label, placed
from fizzle.core.views.markup import element
from fizzle.core.views.table_page.board import board_view
from fizzle.core.views.table_page.parts import box, opening, picture, tint
from fizzle.core.views.table_page.scene import Scene
from fizzle.core.views.tables.blast_table import odds_by_distance, row_names, spillover_notes, spillover_rows

_MOST_SHOTS = 15
_FEWEST_HEXES = 12
_MOST_HEXES = 16
_EMPTY_RING = 17
_FULL_RING = 42
_ROOM_FOR_A_COUNTER = 38


def stage(scene: Scene) -> Markup:
    game = scene.game
    blast = scene.detonation
    if scene.held and blast and blast.effects == "applied" and not (game.board and blast.hex):
        return box("section", "stage rings", *_rings(game, blast), key="rings")
    missile = scene.missile
    is_off_the_map = missile and not (missile.route or missile.target or missile.hex or game.flight.hex)
    if game.board and not (is_off_the_map and game.flying and not scene.held):
        return box("section", "stage map", board_view(scene, game.board), key="map")
    if game.flight.missile is not None:
        return box("section", "stage volley", *_volley(scene), key="volley")
    return box("section", "stage forces paged", *_forces(game), key="forces")


def _rings(game: Game, detonation: Detonation) -> list[Markup]:
    parts = [picture("blast", f"The rings of {detonation.missile}'s blast", *blast_rings(game, detonation))]
    if not (detonation.caught or game.attacks):
        parts.append(_odds(game.rules, detonation.outcome))
    return parts


def _odds(rules: Rules, outcome: Outcome) -> Markup:
    if outcome == "second_stage":
        rows, note = [["Spillover", "open", "rough", "town"], *spillover_rows(rules)], " ".join(spillover_notes(rules))
    else:
        names = row_names(rules)
        rows, note = [["Hexes away"]], "In the open. Its own hex is all X. The referee adds cover."
        for row in rules.blast:
            odds = odds_by_distance(rules, outcome, row, 0)
            rows[0][1:] = map(str, range(1, len(odds) + 1))
            codes = [code for code, unit in rules.units.items() if unit.row == row]
            if set(odds) != {"NE"}:
                rows.append([names.get(row) or " ".join([row, *codes[:4]]), *odds])
    lines = (box("tr", "", *(box("td", "", cell) for cell in row)) for row in rows)
    return box("table", "chances", box("caption", "", note), *lines)


def _volley(scene: Scene) -> list[Markup]:
    """Return the HTML for a diagram of the missile's flight, and for a card for each rolled or queued shot at it.

    Of very many shots, only those around the next one are shown.
    """
    game = scene.game
    missile = game.missile
    place = game.flight.passed or usual_place(game)
    if scene.shots:
        place = scene.shots[0].place
    heading = missile.name
    if game.flying and not scene.shots:
        heading += f" is{describe_place(game)}"
    cards = [_card(game, each.shot, each.result, f"{each.total}: {each.result}") for each in game.flight.rolled]
    first = max(0, len(cards) - _MOST_SHOTS // 2)
    for index, shot in enumerate(scene.shots[:_MOST_SHOTS]):
        cards.append(_card(game, shot, "waits" if index else "next", f"needs {number_to_hit(shot)}"))
    first = min(first, max(0, len(cards) - _MOST_SHOTS))
    shown = cards[first : first + _MOST_SHOTS]
    return [picture("flight", heading, *flight_path(game, place)), box("ul", "cards", *shown)]


def _card(game: Game, shot: Shot, state: str, text: str) -> Markup:
    counters = Counters(game)
    counter = counters.blank(None)
    name = "Extra shot"
    unit = shot.gun and game.units.get(shot.gun.unit.casefold())
    if unit:
        counter = counters.one(unit)
        name = shot.shooter
    icon = picture("icon", name, counter)
    return box("li", state.replace(" ", "-"), icon, box("small", "", name), box("b", "", text))


def _forces(game: Game) -> list[Markup]:
    counters = Counters(game)
    order = [*sides_in_play(game), None]
    alive = sorted((unit for unit in game.units.values() if unit.alive), key=lambda unit: order.index(unit.side))
    parts = []
    for side, units in groupby(alive, key=lambda unit: unit.side):
        icons = box("ul", "", *(box("li", "", picture("icon", unit.name, counters.one(unit))) for unit in units))
        parts.append(box("div", "part", box("h3", f"chip {tint(game, side)}", opening(side or "units")), icons))
    return [box("h2", "", "Forces"), *(parts or [box("p", "empty", "Each missile appears here as it is launched.")])]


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
