"""The board on the page, and the part of it that the action calls for."""

from collections.abc import Iterable

from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import Board
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.warheads import Missile, Shot
from fizzle.core.rules.formulas import blast_reach
from fizzle.core.rules.pending import warhead_hex
from fizzle.core.views.drawing import shapes
from fizzle.core.views.drawing.canvas import Canvas, Frame, Trail
from fizzle.core.views.drawing.inks import TEXT, ink
from fizzle.core.views.drawing.shapes import COLUMN, HALF_ROW
from fizzle.core.views.table_page.checklist import harmed_units
from fizzle.core.views.table_page.scene import MOST_MISSILES, Scene

_FAR = 12
"""A close view leaves out a shooter that is more hexes than this from the missile."""
_BUTTONS = (
    '<div class="zoom"><button type="button" data-zoom="follow">Follow the action</button>'
    '<button type="button" data-zoom="out" aria-label="Zoom out">−</button>'
    '<button type="button" data-zoom="in" aria-label="Zoom in">+</button></div>'
)


def board_view(scene: Scene, board: Board) -> str:
    """Return the HTML for the whole board as an SVG that is zoomed in on the action, with its zoom buttons.

    It lists several views to zoom to, of which the page's script takes the first that is legible.
    """
    view = _View(scene, board)
    choices = view.frames()
    frames = f'viewBox="{choices[0]}" data-frames="{",".join(map(str, choices))}" data-whole="{view.canvas.frame}"'
    picture = view.canvas.trimmed(view.layers())
    return f'<svg class="board" role="img" aria-label="The board" {frames} {TEXT}>{picture}</svg>{_BUTTONS}'


class _View:
    """The drawing of the board for the page: its SVG layers, and the rectangles to which it may be zoomed."""

    def __init__(self, scene: Scene, board: Board) -> None:
        game = scene.game
        self.canvas = Canvas(game, board, range(1, board.columns + 1), range(1, board.rows + 1))
        self._scene = scene
        self._game = game
        self._board = board
        self._place = _place_of_missile(scene)
        self._shooter = None
        if scene.shots:
            self._shooter = _hex_of_shooter(game, scene.shots[0])
        elif game.flight.stage == "hit":
            self._shooter = _hex_of_shooter(game, game.flight.rolled[-1].shot)
        launched = game.missiles[game.first_of_turn :]
        flown = [each for each in launched if each.status != "waiting"][-MOST_MISSILES:]
        waiting = [game.missiles[index] for index in game.waiting[:MOST_MISSILES]]
        self._trails = [self._trail(missile) for missile in (*flown, *waiting)]
        self._present = next((trail for trail in self._trails if trail.missile is scene.missile), None)

    def _trail(self, missile: Missile) -> Trail:
        game = self._game
        flown = 0
        if missile is game.flying and self._scene.shots:
            flown = self._scene.shots[0].place
        elif missile is game.flying and self._place in missile.route:
            flown = max(game.flight.passed, missile.route.index(self._place) + 1)
        elif missile.hex in missile.route:
            flown = len(missile.route) - missile.route[::-1].index(missile.hex)
        reach = None
        if missile.outcome and any(blast.missile == missile.name for blast in game.blasts):
            reach = blast_reach(game.rules, missile.outcome)
        return Trail(missile, flown, reach, self._scene.hits.get(missile.name))

    def layers(self) -> list[str]:
        """Return the SVG layers of the board, bottom first: ground, blasts, routes, marks, counters and missiles.

        Their number never varies, so that the page's script can leave alone those that have not changed.
        """
        canvas = self.canvas
        scene = self._scene
        others = [trail for trail in self._trails if trail is not self._present]
        present = [trail for trail in self._trails if trail is self._present]
        harmed = [unit for _, unit in harmed_units(scene)]
        wrecks = [unit for unit in harmed if not unit.alive]
        marked = dict.fromkeys(unit.hex for unit in harmed if unit.hex)
        return [
            *canvas.ground(),
            "".join(canvas.blast(trail, has_rings=trail is self._present) for trail in self._trails) + self._threat(),
            canvas.craters(),
            f'<g opacity=".45">{"".join(map(canvas.route, others))}</g>{"".join(map(canvas.route, present))}',
            "".join(canvas.at(hex_, shapes.MARKED_GROUND) for hex_ in scene.changes.hexes if hex_ not in marked),
            "".join(canvas.at(hex_, shapes.MARKED) for hex_ in marked),
            canvas.hits(self._trails),
            self._spotlight(),
            canvas.units([*(unit for _, unit in self._game.placed()), *wrecks]),
            canvas.names([trail for trail in self._trails if trail.missile.hex]),
            self._missile(),
        ]

    def _is_going_off(self) -> bool:
        return self._game.flight.stage in ("detonating", "fizzling")

    def _threat(self) -> str:
        """Return the SVG outline of a full blast round a missile that awaits its fizzle or effect roll, or else ""."""
        if self._place and self._is_going_off():
            return self.canvas.at(self._place, shapes.reach_of_blast(blast_reach(self._game.rules, "full")))
        return ""

    def _spotlight(self) -> str:
        """Return SVG that highlights the hex that the next damage die is for, or else the shooter and its aim."""
        if self._game.attacks and self._game.attacks[0].hex:
            return self.canvas.at(self._game.attacks[0].hex, shapes.SPOT)
        if not self._shooter:
            return ""
        line = shapes.points([self.canvas.centre(hex_) for hex_ in (self._shooter, self._place) if hex_])
        return f'<polyline {ink("aim")} points="{line}"/>{self.canvas.at(self._shooter, shapes.SPOT)}'

    def _missile(self) -> str:
        """Return the SVG for the flying missile and its name, or "" if there is none or damage waits to be rolled.

        It is drawn at the edge of a hex that has counters in it.
        """
        missile = self._game.flying
        if not (missile and self._place and self._present) or self._game.attacks:
            return ""
        path = [hex_ for hex_ in (missile.origin, *missile.route[: self._present.flown]) if hex_]
        came_from = end = self.canvas.centre(self._place)
        if len(path) > 1:
            came_from = self.canvas.centre(path[-2])
        shape = shapes.missile(came_from, end)
        if self._game.units_in(self._place):
            edge = (came_from[0] - end[0]) * 0.55, (came_from[1] - end[1]) * 0.55 or -HALF_ROW
            shape = shapes.placed(edge, f'<g transform="scale(.8)">{shape}</g>')
        return self.canvas.at(self._place, shape) + self.canvas.tag(self._place, missile.name)

    def frames(self) -> list[Frame]:
        """Return the rectangles of the board to which the page may zoom to show the action, widest first."""
        game = self._game
        trail = self._present
        marked = [*(unit.hex for _, unit in harmed_units(self._scene)), *self._scene.changes.hexes]
        if trail and trail.missile.hex and trail.reach is not None:
            blast = self._around([trail.missile.hex], trail.reach + 0.7)
            if game.attacks:
                return [blast, self._around([game.attacks[0].hex, trail.missile.hex], 2)]
            return [self._around(marked, 1, also=blast), blast]
        if self._place and self._is_going_off():
            return [self._around([self._place], blast_reach(game.rules, "full") + 0.7)]
        if not trail:
            forces = self._around([*(hex_ for hex_, _ in game.placed()), *marked], 1.5)
            return [forces, self._around(marked, 1.5)] if any(marked) else [forces]
        missile = trail.missile
        close = [self._place or missile.hex or missile.target]
        shots = [*(each.shot for each in game.flight.rolled), *self._scene.shots]
        flight = [*close, missile.origin, *missile.route, *(_hex_of_shooter(game, shot) for shot in shots)]
        if self._shooter and self._place and self._board.distance(self._shooter, self._place) <= _FAR:
            close.append(self._shooter)
        choices = [[*flight, *marked], flight, [*close, *missile.route, self._shooter], close]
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


def _place_of_missile(scene: Scene) -> Hex | None:
    """Return the hex in which the flying missile is drawn: that of the next shot, or else where it would go off."""
    if scene.shots:
        return scene.shots[0].hex
    if scene.game.flying:
        return warhead_hex(scene.game)
    return None


def _hex_of_shooter(game: Game, shot: Shot) -> Hex | None:
    unit = shot.gun and game.units.get(shot.gun.unit.casefold())
    if unit:
        return unit.hex
    return None
