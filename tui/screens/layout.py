"""Sharing the terminal among the panes."""

from typing import TYPE_CHECKING

from textual.widget import Widget

if TYPE_CHECKING:
    from fizzle.tui.screens.table import TableScreen

_WIDE = 120
_PANES_BESIDE_MAP = 80
_BORDER = 2


def map_fits_beside(table: "TableScreen") -> bool:
    return table.app.size.width >= _WIDE


def arrange(table: "TableScreen") -> None:
    """Touch a style only to change it, because each change makes Textual lay out the screen again."""
    width, height = table.app.size
    game, focused = table.session.game, table.focused
    wide, has_map = map_fits_beside(table), game.board is not None
    map_alone = has_map and not wide and focused is table.map
    _show(table.map, has_map and (wide or map_alone))
    _show(table.panes, not map_alone)
    _show(table.dice, not map_alone)
    _mark(table.body, "columns", wide and not has_map)
    _mark(table.body, "beside-map", wide and has_map)
    _mark(table.dice, "active", focused is table.entry)

    coach, prompt = len(table.coach.rows_for(width - 2)), table.prompt.wanted_height(width - 4)
    _show(table.coach, bool(coach))
    _set_height(table.coach, coach)
    _set_height(table.prompt, prompt)
    room = height - 2 - coach - (prompt + 1 + _BORDER)
    if wide and not has_map:
        _set_height(table.top, room)
        _set_height(table.missiles, min(max(table.missiles.wanted_height(roomy=True), 12) + _BORDER, room // 2))
    else:
        top = _top_height(table, room, _PANES_BESIDE_MAP if wide else width)
        _set_height(table.top, top)
        _set_height(table.missiles, top)


def _top_height(table: "TableScreen", room: int, width: int) -> int:
    """Missiles and Interceptors give way to a long answer, except while shots are being rolled."""
    game = table.session.game
    usual = max(10, room * 2 // 5 + 1)
    if table.focused in (table.missiles, table.interceptors):
        wanted = max(usual, room * 2 // 3)
    elif game.flight.stage == "flying" and game.flight.rolled:
        wanted = usual
    else:
        least = _BORDER + max(1, min(len(game.missiles) - game.first_of_turn, 3))
        wanted = max(least, min(usual, room - _BORDER - table.outcomes.answer_height(width - _BORDER)))
    return max(3, min(wanted, room - 3))


def _show(widget: Widget, shown: bool) -> None:
    if widget.display != shown:
        widget.display = shown


def _mark(widget: Widget, name: str, marked: bool) -> None:
    if widget.has_class(name) != marked:
        widget.set_class(marked, name)


def _set_height(widget: Widget, height: int) -> None:
    current = widget.styles.inline.height
    if current is None or current.value != height:
        widget.styles.height = max(height, 0)
