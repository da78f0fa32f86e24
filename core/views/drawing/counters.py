"""Units as counters. Sides differ in colour and in the cut of their corners, and types in outline and lettering."""

from collections.abc import Sequence

from markupsafe import Markup

from fizzle.core.model.game import Game
from fizzle.core.model.pieces import EMPTY_CRAWLER, LOADED_CRAWLER, Unit
from fizzle.core.rules.naming import has_own_name
from fizzle.core.rules.score import sides_in_play
from fizzle.core.views.drawing.inks import colour_of, ink
from fizzle.core.views.drawing.lettering import fitted, shortened
from fizzle.core.views.drawing.shapes import path, placed
from fizzle.core.views.markup import element

_WIDTH = 29
_HEIGHT = 23
_PILE_HEIGHT = 26
MOST_IN_A_PILE = 3
"""How many counters can be read in one hex, below its number."""
_SHORT_CODES = {"hovertruck": "hover", "building": "bldg", "doppelsoldner": "dopp", "secondary": "sec"}

_CROSS = path("wreck", "M-9,-10L9,0M-9,0L9,-10")
_TRACKS = "M-9,1h18l-2,3.5h-14z"
_OUTLINES = {
    "tank": f"{_TRACKS}M-5,-3.5h7v1.2h8v1.3h-8v1.3h-7z",
    "gun": f"{_TRACKS}M-5,0.4v-2.4h3l9,-3.3l0.6,1.3l-6.6,2.8v1.6z",
    "hover": "M-10,4.5l2,-3h16l2,3zM-7,0.8v-5h2l2,2.5h6l4,2.5z",
    "crawler": f"{_TRACKS}M-8,0l-1,-4l3,1.5l12,-2l4,0.8l-3.5,1.8z",
    "carrier": f"{_TRACKS}M3,0.4v-3h4l2,3z",
    "infantry": "".join(f"M{x},-4.5h2.4v2.4h-2.4zm-0.8,3h4v3h-0.8v3h-2.4v-3h-0.8z" for x in (-7, -1, 5)),
    "truck": "M-9,-3.5h11v6h-11zM3,-2h4l2,2.5v2h-6zM-7,3h3v1.6h-3zM4,3h3v1.6h-3z",
    "train": "M-10,-3.5h5v2.5h9v-3h2.5v3h2.5l1.5,4h-20.5zM-8,3.5h16v1h-16z",
    "post": "M-8,4.5v-4h7v-5.5h7l-2,1.5l2,1.5h-5.8v2.5h7.8v4z",
    "building": "M-8,4.5v-6l5,-2.5v2.5l5,-2.5v2.5h2.5v-3.5h3v9.5z",
    "laser": "M-6,4.5l2,-6h4l2,6zM-3,-4h4v2h-4zM2,-3.4h8v0.8h-8z",
    "ogre": "M-12,1.5h24l-2,3h-20zM-10,0.8l2,-2.6h3v-3.6h2.4v3.6h5.6v-1h8v1.2h-5l3,2.4z",
}
"""A small side view of each sort of unit, as SVG path data."""
_OUTLINE_OF_TYPE = {
    **dict.fromkeys(("gev", "lgev", "gevpc", "hovertruck"), "hover"),
    **dict.fromkeys(("hwz", "mhwz", "lad", "msl"), "gun"),
    **dict.fromkeys(("laser", "tower"), "laser"),
    LOADED_CRAWLER: "crawler",
    EMPTY_CRAWLER: "carrier",
}


class Counters:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._sides = sides_in_play(game)
        self._names = frozenset(map(_full_lettering, game.units.values()))

    def colour(self, side: str | None) -> str:
        return colour_of(self._sides, side)

    def blank(self, side: str | None, state: str = "ready") -> Markup:
        shape = self._card(side, state, _HEIGHT)
        if state == "destroyed":
            shape += _CROSS
        return placed((0, 0), shape, self.colour(side))

    def one(self, unit: Unit, count: int = 1, height: float = _HEIGHT) -> Markup:
        """Return the SVG for a unit's counter, which stands for `count` that look alike.

        One of less than full height, as in a pile, has only its lettering.
        """
        times = f"×{count}" if count > 1 else ""
        if height < _HEIGHT:
            face = fitted("lettering", self._words(unit) + times, min(9.5, height - 0.5), _WIDTH - 3)
        else:
            above = fitted("lettering", times, 9.5, _WIDTH) if times else element("path", d=self._outline(unit))
            face = placed((0, -4.8), above) + placed((0, 5.6), fitted("lettering", self._words(unit), 9.5, _WIDTH - 3))
        if times or height < _HEIGHT:  # Zoomed out, the page hides the lettering and shows this outline instead.
            scale = f"scale({min(1, height / 10):.2f})"
            face += element("path", d=self._outline(unit), transform=scale, class_="stand-in", display="none")
        shape = self._card(unit.side, unit.state, height)
        shape += element("g", face, fill="#fff" if unit.state == "ready" else "currentColor")
        if not unit.alive:
            shape += _CROSS if height == _HEIGHT and count == 1 else _stroke(height)
        return element("g", shape, class_="counter", color=self.colour(unit.side))

    def alike(self, units: Sequence[Unit]) -> list[Sequence[Unit]]:
        """Sort units into groups whose counters look the same."""
        groups: dict[object, list[Unit]] = {}
        for unit in units:
            groups.setdefault((unit.side, unit.type, unit.state, self._words(unit)), []).append(unit)
        return list(groups.values())

    def pile(self, groups: Sequence[Sequence[Unit]]) -> Markup:
        """Return a counter for each group, one above another, so that none is covered."""
        pitch = _PILE_HEIGHT / len(groups)
        height = min(_HEIGHT, pitch - 0.5)
        counters = (self.one(group[0], len(group), height) for group in groups)
        return Markup().join(placed((0, (at + 0.5) * pitch - 9), each) for at, each in enumerate(counters))

    def _words(self, unit: Unit) -> str:
        words = shortened(_full_lettering(unit), self._names)
        return f"{unit.strength['squads']} {words}" if unit.strength.get("squads") else words

    def _outline(self, unit: Unit) -> str:
        sort = _OUTLINE_OF_TYPE.get(unit.type, self._game.type_of(unit).kind)
        return _OUTLINES.get(sort, _OUTLINES["tank"])

    def _card(self, side: str | None, state: str, height: float) -> Markup:
        look = {"ready": "unit"}.get(state, state)
        number = 0
        if side in self._sides:
            number = self._sides.index(side) % 3
        x, y = _WIDTH / 2, height / 2
        corner = min(5.5, height / 3)
        if number == 2:
            across, down = _WIDTH - 2 * corner, height - 2 * corner
            edges = f"h{across:.1f}l{corner:.1f},{corner:.1f}v{down:.1f}l{-corner:.1f},{corner:.1f}h{-across:.1f}"
            return path(look, f"M{corner - x:.1f},{-y:.1f}{edges}L{-x},{y - corner:.1f}v{-down:.1f}z")
        card = Markup('<rect {} x="{}" y="{:.1f}" width="{}" height="{:.1f}" rx="{:.1f}"/>')
        return card.format(ink(look), -x, -y, _WIDTH, height, number * corner)


def _full_lettering(unit: Unit) -> str:
    return unit.name if has_own_name(unit) else _SHORT_CODES.get(unit.type, unit.type).upper()


def _stroke(height: float) -> Markup:
    """Return a faint line through a wreck that has words where its cross would be."""
    return element("g", path("wreck", f"M-13,{height / 2 - 1:.1f}L13,{1 - height / 2:.1f}"), opacity=".45")
