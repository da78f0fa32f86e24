"""The board on the page, and the part of it that the action calls for."""

from collections.abc import Iterable

from markupsafe import Markup

from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import Board
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.warheads import Missile, Shot
from fizzle.core.rules.blast.account import account_of
from fizzle.core.rules.formulas import blast_reach
from fizzle.core.views.drawing import shapes
from fizzle.core.views.drawing.canvas import Canvas, Frame, Trail
from fizzle.core.views.drawing.inks import TEXT
from fizzle.core.views.drawing.shapes import COLUMN, HALF_ROW
from fizzle.core.views.markup import element
from fizzle.core.views.table_page.scene import MOST_MISSILES, Scene

_FAR = 12
"""A close view leaves out a shooter that is more hexes than this from the missile."""
_BUTTONS = Markup(
    '<div class="zoom"><button type="button" data-zoom="follow">Follow the action</button>'
    '<button type="button" data-zoom="out" aria-label="Zoom out">−</button>'
    '<button type="button" data-zoom="in" aria-label="Zoom in">+</button></div>'
)


def board_view(scene: Scene, board: Board) -> Markup:
    """Return the HTML for the whole board as an SVG that is zoomed in on the action, with its zoom buttons.

    It lists several views to zoom to, of which the page's script takes the first that is legible.
    """
    view = _View(scene, board)
    choices = view.frames()
    svg = Markup('<svg class="board" role="img" aria-label="The board" viewBox="{}" data-frames="{}" data-whole="{}" ')
    start = svg.format(str(choices[0]), ",".join(map(str, choices)), str(view.canvas.frame))
    return Markup("{}{}>{}</svg>{}").format(start, TEXT, view.canvas.trimmed(view.layers()), _BUTTONS)


class _View:
    def __init__(self, scene: Scene, board: Board) -> None:
        game = scene.game
        self.canvas = Canvas(game, board, range(1, board.columns + 1), range(1, board.rows + 1))
        self._scene = scene
        self._game = game
        self._board = board
        self._place = account_of(game, game.flying.name).hex if game.flying else None
        self._shooter = None
        if scene.shots:
            self._shooter = _hex_of_shooter(game, scene.shots[0])
        elif game.flight.stage == "hit":
            self._shooter = _hex_of_shooter(game, game.flight.rolled[-1].shot)
        launched = game.missiles[game.first_of_turn :]
        flown = [each for each in launched if each.status != "waiting"][-MOST_MISSILES:]
        waiting = [game.missiles[index] for index in game.waiting[:MOST_MISSILES]]
        shown = (*(blast.missile for blast in scene.blasts), *flown, *waiting)
        self._trails = [self._trail(missile) for missile in {each.name: each for each in shown}.values()]
        self._present = next((trail for trail in self._trails if trail.missile is scene.missile), None)
        self._held = next((trail for trail in self._trails if scene.held and trail.missile is scene.held.missile), None)
        self._harmed = [each.after for blast in scene.blasts for each in blast.harm.casualties]

    def _trail(self, missile: Missile) -> Trail:
        reach = None
        if missile.outcome in ("reduced", "full"):
            reach = blast_reach(self._game.rules, missile.outcome)
        flown = account_of(self._game, missile.name).flown
        return Trail(missile, len(flown), reach, self._scene.hits.get(missile.name))

    def layers(self) -> list[Markup]:
        """Return the SVG layers of the board, bottom first: ground, blasts, routes, marks, counters and missiles.

        Their number never varies, so that the page's script can leave alone those that have not changed.
        """
        canvas = self.canvas
        scene = self._scene
        others = [trail for trail in self._trails if trail is not self._present]
        present = [trail for trail in self._trails if trail is self._present]
        wrecks = [unit for unit in self._harmed if not unit.alive and self._game.units.get(unit.key) == unit]
        marked = dict.fromkeys(unit.hex for unit in self._harmed if unit.hex)
        scarred = dict.fromkeys(scar.hex for blast in scene.blasts for scar in blast.harm.scars)
        names = [(trail.missile.hex, trail.missile.name) for trail in self._trails if trail.missile.hex]
        if self._place and self._game.flying and not self._game.flying.hex:
            names.insert(0, (self._place, self._game.flying.name))
        join = Markup().join
        return [
            *canvas.ground(),
            join(canvas.blast(trail, has_rings=trail is self._held) for trail in self._trails) + self._threat(),
            canvas.craters(),
            element("g", *map(canvas.route, others), opacity=".45") + join(map(canvas.route, present)),
            join(canvas.at(hex_, shapes.MARKED_GROUND) for hex_ in scarred if hex_ and hex_ not in marked),
            join(canvas.at(hex_, shapes.MARKED) for hex_ in marked),
            canvas.hits(self._trails),
            self._spotlight(),
            self._missile(),
            *canvas.pieces([*(unit for _, unit in self._game.placed()), *wrecks], names, self._held),
        ]

    def _is_going_off(self) -> bool:
        return self._game.flight.stage in ("detonating", "fizzling")

    def _threat(self) -> Markup:
        if self._place and self._is_going_off():
            return self.canvas.at(self._place, shapes.reach_of_blast(blast_reach(self._game.rules, "full")))
        return Markup()

    def _spotlight(self) -> Markup:
        if self._game.attacks and self._game.attacks[0].hex:
            return self.canvas.at(self._game.attacks[0].hex, shapes.SPOT)
        if not self._shooter:
            return Markup()
        line = shapes.line("aim", [self.canvas.centre(hex_) for hex_ in (self._shooter, self._place) if hex_])
        return line + self.canvas.at(self._shooter, shapes.SPOT)

    def _missile(self) -> Markup:
        """Return the SVG for the flying missile, or "" if there is none or damage waits to be rolled."""
        missile = self._game.flying
        if not (missile and self._place and self._present) or self._game.attacks:
            return Markup()
        path = [hex_ for hex_ in (missile.origin, *missile.route[: self._present.flown]) if hex_]
        came_from = end = self.canvas.centre(self._place)
        if len(path) > 1:
            came_from = self.canvas.centre(path[-2])
        return self.canvas.take(self._place, shapes.missile(came_from, end))

    def frames(self) -> list[Frame]:
        """Return the rectangles of the board to which the page may zoom to show the action, widest first."""
        game = self._game
        trail = self._present
        marked = [unit.hex for unit in self._harmed]
        held = self._held
        if held and held.missile.hex:
            blast = self._around([held.missile.hex], (held.reach or 1) + 0.7)
            if game.attacks:
                return [blast, self._around([game.attacks[0].hex, held.missile.hex], 2)]
            return [self._around(marked, 1, also=blast), blast, self._around([held.missile.hex], 3)]
        if self._place and self._is_going_off():
            return [self._around([self._place], margin) for margin in (blast_reach(game.rules, "full") + 0.7, 3)]
        if not trail:
            forces = self._around([*(hex_ for hex_, _ in game.placed()), *marked], 1.5)
            return [forces, self._around(marked, 1.5)] if any(marked) else [forces]
        missile = trail.missile
        close = [self._place or missile.hex or missile.target]
        shots = [*(each.shot for each in game.flight.rolled), *self._scene.shots]
        flight = [*close, missile.origin, *missile.route, *(_hex_of_shooter(game, shot) for shot in shots)]
        if self._shooter and self._place and self._board.distance(self._shooter, self._place) <= _FAR:
            close.append(self._shooter)
        choices = [[*flight, *marked], flight, [*close, *missile.route, self._shooter], close, close[:1]]
        return [self._around(hexes, 1.2) for hexes in choices]

    def _around(self, hexes: Iterable[Hex | None], margin: float, also: Frame | None = None) -> Frame:
        """Return the rectangle that holds these hexes with `margin` hexes all round, and the rectangle `also`.

        With nothing to hold, it is the whole board.
        """
        corners = []
        for x, y in (self.canvas.centre(hex_) for hex_ in hexes if hex_):
            corners += [(x + way * margin * COLUMN, y + way * margin * 2 * HALF_ROW) for way in (-1, 1)]
        if also:
            corners += [(also.left, also.top), (also.left + also.width, also.top + also.height)]
        if not corners:
            return self.canvas.frame
        across, down = zip(*corners, strict=True)
        return Frame(min(across), min(down), max(across) - min(across), max(down) - min(down))


def _hex_of_shooter(game: Game, shot: Shot) -> Hex | None:
    unit = shot.gun and game.units.get(shot.gun.unit.casefold())
    if unit:
        return unit.hex
    return None
