"""Sharing the terminal among the panes."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fizzle.tui.screens.table import TableScreen

_WIDE = 120
_TALL = 30
_PANES_BESIDE_MAP = 80
_BORDER = 2
_BANNER_AND_FOOTER = 2


def arrange(table: "TableScreen") -> None:
    width, height = table.app.size
    wide, has_map = width >= _WIDE, table.session.game.board is not None
    map_alone = has_map and not wide and table.focused is table.map
    in_columns = wide and not has_map
    table.map.set_shown(has_map and (wide or map_alone))
    table.panes.set_shown(not map_alone)
    table.dice.set_shown(not map_alone)
    table.body.set_class(in_columns, "columns")
    table.body.set_class(wide and has_map, "beside-map")
    table.dice.set_class(table.focused is table.entry, "active")

    coach, prompt = len(table.coach.rows_for(width - 2)), table.prompt.wanted_height(width - _BORDER - 2)
    if height >= _TALL:
        # With rows to spare, the panes need not shift each time the prompt changes.
        prompt = max(prompt, 2)
    dice = 0 if map_alone else prompt + 1 + _BORDER
    room = height - _BANNER_AND_FOOTER - coach - dice
    if in_columns:
        missiles = min(max(table.missiles.wanted_height(), 12) + _BORDER, room // 2)
        top, interceptors, outcomes = room, room - missiles, room
    else:
        top = missiles = interceptors = _top_height(table, room, _PANES_BESIDE_MAP if wide else width)
        outcomes = room - top
    for box, rows in (
        (table.coach, coach),
        (table.top, top),
        (table.missiles, missiles),
        (table.interceptors, interceptors),
        (table.outcomes, outcomes),
        (table.map, room),
        (table.dice, dice),
        (table.prompt, prompt),
    ):
        box.set_height(rows)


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
