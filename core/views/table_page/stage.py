"""The picture on the page: the board, or where that cannot show the action, the volley or the blast's rings."""

from itertools import groupby

from markupsafe import Markup

from fizzle.core.model.game import Game
from fizzle.core.model.tables import Rules
from fizzle.core.model.warheads import Detonation, Outcome, Shot
from fizzle.core.rules.flight.position import describe_place
from fizzle.core.rules.formulas import blast_reach, number_to_hit, tracking_bonus
from fizzle.core.rules.interception.queue import usual_place
from fizzle.core.rules.score import sides_in_play
from fizzle.core.views.drawing import shapes
from fizzle.core.views.drawing.canvas import Frame
from fizzle.core.views.drawing.counters import Counters
from fizzle.core.views.drawing.shapes import COLUMN, HALF_ROW, RADIUS, label, placed
from fizzle.core.views.table_page.board import board_view
from fizzle.core.views.table_page.parts import box, picture, tint
from fizzle.core.views.table_page.scene import Scene
from fizzle.core.views.tables.blast_table import odds_by_distance, row_names, spillover_notes, spillover_rows
from fizzle.core.wording import with_capital

_MOST_SHOTS = 15
_MOST_HEXES = 10


def stage(scene: Scene) -> Markup:
    game = scene.game
    blast = scene.detonation
    if scene.held and blast and blast.effects == "applied" and not (game.board and blast.hex):
        return box("section", "stage rings paged", *_rings(game, blast), key="rings")
    missile = scene.missile
    is_off_the_map = missile and not (missile.route or missile.target or missile.hex or game.flight.hex)
    if game.board and not (is_off_the_map and game.flying and not scene.held):
        return box("section", "stage map", board_view(scene, game.board), key="map")
    if game.flight.missile is not None:
        return box("section", "stage volley", *_volley(scene), key="volley")
    return box("section", "stage forces paged", *_forces(game), key="forces")


def _rings(game: Game, detonation: Detonation) -> list[Markup]:
    """Return the HTML for a blast as one box inside another, each with the units that were caught at its distance."""
    counters = Counters(game)
    odds = {attack.unit: attack.odds for attack in reversed(game.attacks)}
    caught: dict[int, list[Markup]] = {}
    for name, distance in detonation.caught.items():
        if unit := game.units.get(name.casefold()):
            is_next = bool(game.attacks) and game.attacks[0].unit == name
            icon = picture("icon", f"{name} ({unit.state})", counters.one(unit))
            caught.setdefault(distance, []).append(box("li", "next" * is_next, icon, box("b", "", odds.get(name, ""))))
    reach = blast_reach(game.rules, detonation.outcome)
    rings = picture("burst", "Its own hex", shapes.BURST, "-27 -27 54 54")
    for distance in sorted({*range(reach + 1), *caught}):
        units = box("div", "caught", box("h3", "", str(distance)), box("ul", "", *caught.get(distance, ())))
        rings = box("div", "ring" * (distance <= reach), rings, units)
    parts = [box("h2", "", f"Hexes from {detonation.missile}"), box("div", "blast", rings)]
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
        parts.append(box("div", "part", box("h3", f"chip {tint(game, side)}", with_capital(side or "units")), icons))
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
        if each not in (0, place):
            bonus = tracking_bonus(game.rules, missile, each)
            shape += label("numbers", each if missile.length else "", -7)
            shape += label("numbers", f"+{bonus}" if bonus else "", 15)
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
    elements.append(placed(centres[place], shape + placed((0, -29), shapes.tag(missile.name))))
    width = _MOST_HEXES * COLUMN + 2 * RADIUS
    return Markup().join(elements), Frame((places[0] + places[-1]) * COLUMN / 2 - width / 2, -54, width, 76)
