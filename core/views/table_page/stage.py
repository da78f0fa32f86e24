"""The picture on the page: the board, or where that cannot show the action, the volley or the blast's rings."""

from html import escape
from itertools import groupby

from fizzle.core.model.game import Game
from fizzle.core.model.warheads import Detonation, Shot
from fizzle.core.rules.flight.position import describe_place
from fizzle.core.rules.interception.queue import usual_place
from fizzle.core.rules.interception.to_hit import number_to_hit
from fizzle.core.rules.score import sides_in_play
from fizzle.core.views.drawing.counters import Counters
from fizzle.core.views.drawing.diagrams import blast_rings, flight_path
from fizzle.core.views.drawing.inks import TEXT
from fizzle.core.views.table_page.board import board_view
from fizzle.core.views.table_page.markup import element, icon, opening, tint, words
from fizzle.core.views.table_page.scene import Scene
from fizzle.core.views.tables.blast_table import damage_table

_MOST_SHOTS = 40


def stage(scene: Scene) -> str:
    game = scene.game
    unmapped = _unmapped_blast(game)
    if unmapped:
        return element("section", "stage rings", *_rings(game, unmapped), key="rings")
    missile = scene.missile
    is_off_the_map = missile and not (missile.route or missile.target or missile.hex or game.flight.hex)
    if game.board and not (is_off_the_map and game.flying):
        return element("section", "stage map", board_view(scene, game.board), key="map")
    if game.flight.missile is not None:
        return element("section", "stage volley", *_volley(scene), key="volley")
    return element("section", "stage forces", *_forces(game), key="forces")


def _unmapped_blast(game: Game) -> Detonation | None:
    """Return the latest detonation if the page should draw it as rings because it has no hex on a map, or else None.

    It is no longer drawn once its damage is rolled and the next missile has a route or comes under fire.
    """
    detonation = game.detonation
    if not detonation or detonation.outcome == "failure" or detonation.effects != "applied":
        return None
    if game.board and detonation.hex:
        return None
    flight = game.flight
    is_the_latest = game.missile.name == detonation.missile
    is_next_untouched = flight.stage == "flying" and not (flight.rolled or flight.orders or game.missile.route)
    if is_the_latest or is_next_untouched or game.attacks:
        return detonation
    return None


def _picture(classes: str, label: str, elements: str, frame: object) -> str:
    return f'<svg class="{classes}" role="img" aria-label="{escape(label)}" viewBox="{frame}" {TEXT}>{elements}</svg>'


def _rings(game: Game, detonation: Detonation) -> list[str]:
    """Return HTML that draws a blast as rings, with its table of odds until the referee says what it caught."""
    parts = [_picture("blast", f"The rings of {detonation.missile}'s blast", *blast_rings(game, detonation))]
    if not (detonation.caught or game.attacks):
        parts.append(words("pre", "odds", "\n".join(damage_table(game.rules, detonation.outcome))))
    return parts


def _volley(scene: Scene) -> list[str]:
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
    size = "many" * (len(shown) > 16)
    return [_picture("flight", heading, *flight_path(game, place)), element("ul", f"cards {size}", *shown)]


def _card(game: Game, shot: Shot, state: str, text: str) -> str:
    counters = Counters(game)
    counter = counters.blank(None)
    name = "Extra shot"
    unit = shot.gun and game.units.get(shot.gun.unit.casefold())
    if unit:
        counter = counters.one(unit)
        name = shot.shooter
    return element("li", state.replace(" ", "-"), icon(counter), words("small", "", name), words("b", "", text))


def _forces(game: Game) -> list[str]:
    """Return the HTML for each side's surviving counters, for a game with no map and nothing in the air."""
    counters = Counters(game)
    order = [*sides_in_play(game), None]
    alive = sorted((unit for unit in game.units.values() if unit.alive), key=lambda unit: order.index(unit.side))
    parts = []
    for side, units in groupby(alive, key=lambda unit: unit.side):
        icons = [icon(f"<title>{escape(unit.name)}</title>{counters.one(unit)}") for unit in units]
        parts += [words("h2", f"chip {tint(game, side)}", opening(side or "units")), element("p", "", *icons)]
    return parts or [words("p", "empty", "Each missile appears here as it is launched.")]
