"""The board as an SVG file of its own, with a title and a key."""

from markupsafe import Markup

from fizzle.core.errors import Refusal
from fizzle.core.model.record import Record
from fizzle.core.views.drawing.inks import TEXT
from fizzle.core.views.drawing.lettering import width_in_ems
from fizzle.core.views.drawing.shapes import placed
from fizzle.core.views.markup import element
from fizzle.core.views.public import public_record
from fizzle.core.views.report.battle import Battle, Turn
from fizzle.core.views.report.picture import drawing

_MARGIN = 12
_TITLE_HEIGHT = 34
_TITLE_SIZE, _KEY_SIZE = 17, 11
_KEY_HEIGHT = 26
_NARROWEST = 420
_FILE = Markup(
    '<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" {2}>'
    '<title>{3}</title><rect width="100%" height="100%" fill="#fbf9f4"/>{4}</svg>\n'
)


def as_picture(name: str, record: Record, turn: int | None = None, *, secrets: bool = False) -> str:
    """Return an SVG file of the whole board as it stands, or of the part that one turn's missiles involved.

    `name` is the game's, for the title. Hidden units are left out. Raise `Refusal` if the game has no map.
    """
    battle = Battle(record if secrets else public_record(record), turn)
    game = battle.game
    shown = battle.turns.get(game.turn) or Turn(game.turn, game, game)
    if turn is None:
        shown = Turn(game.turn, shown.first, game, shown.sorties)
    if not shown.last.board:
        raise Refusal("There is no board to draw, as the game has no map then. `map gev` or `map ogre` sets one.")
    elements, frame, key = drawing(shown, shown.last.board, is_whole=turn is None)
    title = f"{name}: {game.turn_name()}"
    inner = max(frame.width, _NARROWEST, width_in_ems(title) * _TITLE_SIZE, *map(_entry_width, key))
    marks, key_height = _key(key, inner)
    parts = [
        element("text", title, x=_MARGIN, y=26, text_anchor="start", font_size=_TITLE_SIZE, font_weight=700),
        placed((_MARGIN - frame.left, _TITLE_HEIGHT - frame.top), elements),
        placed((_MARGIN, _TITLE_HEIGHT + frame.height + _MARGIN), marks),
    ]
    height = _TITLE_HEIGHT + frame.height + key_height + 2 * _MARGIN
    return str(_FILE.format(inner + 2 * _MARGIN, height, TEXT, title, Markup().join(parts)))


def _entry_width(meaning: str) -> float:
    return 40 + width_in_ems(meaning) * _KEY_SIZE


def _key(key: dict[str, Markup], width: float) -> tuple[Markup, float]:
    """Lay out the marks and their meanings in rows of this width. Return their SVG and their height."""
    entries = []
    x = y = 0.0
    for meaning, shape in key.items():
        if x + _entry_width(meaning) > width:
            x, y = 0, y + _KEY_HEIGHT
        mark = element("svg", shape, width=24, height=24, viewBox="-21 -21 42 42")
        entries.append(
            placed((x, y), mark + element("text", meaning, x=28, y=16, text_anchor="start", font_size=_KEY_SIZE))
        )
        x += _entry_width(meaning)
    return Markup().join(entries), y + _KEY_HEIGHT
