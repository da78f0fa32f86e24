"""The board in one turn as SVG, with a key to the marks that it uses."""

from markupsafe import Markup

from fizzle.core.model.geometry.board import Board
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.views.drawing.boards import centre, edge_numbers
from fizzle.core.views.drawing.canvas import Canvas, Frame, Trail
from fizzle.core.views.drawing.inks import TEXT
from fizzle.core.views.markup import element
from fizzle.core.views.report.battle import Sortie, Turn

_MARGIN = 3
"""How many hexes are shown beyond the routes, blasts and casualties."""
_FEWEST = 14
"""The fewest columns or rows that are shown, if the map has that many."""
_ON_A_PHONE = 1.35
"""The scale at which counters can be read. A map that is then too wide scrolls, and opens at its first blast."""


def figure(turn: Turn) -> Markup:
    if not turn.last.board:
        return Markup()
    elements, frame, key = drawing(turn, turn.last.board)
    marks = (
        element("span", element("svg", shape, viewBox="-21 -21 42 42", aria_hidden="true"), meaning)
        for meaning, shape in key.items()
    )
    board = Markup('<svg class="board" role="img" aria-label="The board in {}" viewBox="{}" width="{:.0f}" {}>{}</svg>')
    board = board.format(turn.last.turn_name(), frame, frame.width * _ON_A_PHONE, TEXT, elements)
    ends = (centre(turn.last.board, each.missile.hex)[0] for each in turn.sorties if each.reach and each.missile.hex)
    before_the_blast = (next(ends, frame.left) - frame.left) * _ON_A_PHONE
    start = element("div", element("svg", width=round(before_the_blast), height=0), class_="start")
    return element("figure", element("div", start, board, class_="map"), element("figcaption", *marks))


def drawing(turn: Turn, board: Board, *, is_whole: bool = False) -> tuple[Markup, Frame, dict[str, Markup]]:
    """Draw the part of the board that a turn's missiles involved, or with `is_whole` all of it.

    Return the SVG elements, the rectangle that holds them, and a key that gives each mark's shape by its meaning.
    """
    involved = []
    if not is_whole:
        involved = [hex_ for sortie in turn.sorties for hex_ in _hexes_involved(turn, sortie)]
    columns = _range_to_show([hex_.column for hex_ in involved], board.columns)
    rows = _range_to_show([hex_.row for hex_ in involved], board.rows)
    canvas = Canvas(turn.last, board, columns, rows)
    trails = [_trail(sortie) for sortie in turn.sorties]
    # Units that were already wrecks before this turn's missiles are left out.
    units = [unit for unit in turn.last.units.values() if unit.alive or turn.first.units.get(unit.key, unit).alive]
    ends = ((trail.missile.hex or trail.missile.target, trail.missile.name) for trail in trails)
    names = [(hex_, name) for hex_, name in ends if hex_]
    layers = [
        *canvas.ground(),
        *map(canvas.blast, trails),
        canvas.craters(),
        *map(canvas.route, trails),
        canvas.hits(trails),
        *canvas.pieces(units, names),
    ]
    left, top, width, height = canvas.frame
    with_numbers = Frame(left - 26, top - 22, width + 28, height + 24)
    return canvas.trimmed(layers) + edge_numbers(board, columns, rows), with_numbers, canvas.key


def _trail(sortie: Sortie) -> Trail:
    hit_in = None
    if sortie.hit:
        hit_in = sortie.hit.hex or sortie.missile.hex
    return Trail(sortie.missile, sortie.flown, sortie.reach, hit_in)


def _hexes_involved(turn: Turn, sortie: Sortie) -> list[Hex]:
    missile = sortie.missile
    harmed = [turn.last.units.get(name.casefold()) for name in sortie.toll]
    hexes = [missile.origin, *missile.route, missile.target, missile.hex, *(unit.hex for unit in harmed if unit)]
    return [hex_ for hex_ in hexes if hex_]


def _range_to_show(wanted: list[int], size: int) -> range:
    """Choose which of a map's `size` columns or rows to draw: the wanted ones with a margin, or else all."""
    if not wanted:
        return range(1, size + 1)
    count = min(size, max(_FEWEST, max(wanted) - min(wanted) + 1 + 2 * _MARGIN))
    first = max(1, min((min(wanted) + max(wanted) + 1 - count) // 2, size + 1 - count))
    return range(first, first + count)
