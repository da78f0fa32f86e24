"""The board as an SVG file of its own, with a title and a key."""

from html import escape

from fizzle.core.errors import Refusal
from fizzle.core.model.record import Record
from fizzle.core.views.drawing.inks import TEXT
from fizzle.core.views.public import public_record
from fizzle.core.views.report.battle import Battle, Turn
from fizzle.core.views.report.picture import drawing

_MARGIN = 12
_TITLE_HEIGHT = 34
_KEY_WIDTH, _KEY_HEIGHT = 140, 26
_NARROWEST = 3 * _KEY_WIDTH


def as_picture(name: str, record: Record, turn: int | None = None) -> str:
    """Return an SVG file of the whole board as it stands, or of the part that one turn's missiles involved.

    `name` is the game's, for the title. Hidden units are left out. Raise `Refusal` if the game has no map.
    """
    battle = Battle(public_record(record), turn)
    game = battle.game
    shown = battle.turns.get(game.turn) or Turn(game.turn, game, game)
    if turn is None:
        shown = Turn(game.turn, shown.first, game, shown.sorties)
    if not shown.last.board:
        raise Refusal("There is no board to draw, as the game has no map then. `map gev` or `map ogre` sets one.")
    elements, frame, key = drawing(shown, shown.last.board, is_whole=turn is None)
    inner = max(frame.width, _NARROWEST)
    marks, key_height = _key(key, inner)
    width, height = inner + 2 * _MARGIN, _TITLE_HEIGHT + frame.height + key_height + 2 * _MARGIN
    title = escape(f"{name}: {game.turn_name()}")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" {TEXT}><title>{title}</title>'
        '<rect width="100%" height="100%" fill="#fbf9f4"/>'
        f'<text x="{_MARGIN}" y="26" text-anchor="start" font-size="17" font-weight="700">{title}</text>'
        f'<g transform="translate({_MARGIN - frame.left:.0f},{_TITLE_HEIGHT - frame.top:.0f})">{elements}</g>'
        f'<g transform="translate({_MARGIN},{_TITLE_HEIGHT + frame.height + _MARGIN:.0f})">{marks}</g></svg>\n'
    )


def _key(key: dict[str, str], width: float) -> tuple[str, int]:
    """Lay out the marks and their meanings in rows of this width. Return their SVG and their height."""
    across = int(width // _KEY_WIDTH)
    entries = []
    height = 0
    for index, (meaning, shape) in enumerate(key.items()):
        row, column = divmod(index, across)
        x, y = column * _KEY_WIDTH, row * _KEY_HEIGHT
        entries.append(
            f'<svg x="{x}" y="{y}" width="24" height="24" viewBox="-21 -21 42 42">{shape}</svg>'
            f'<text x="{x + 28}" y="{y + 16}" text-anchor="start" font-size="11">{escape(meaning)}</text>'
        )
        height = y + _KEY_HEIGHT
    return "".join(entries), height
