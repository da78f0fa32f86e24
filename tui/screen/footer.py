"""The bottom row of the screen, which names the keys that are of use now."""

from fizzle.tui.control.controller import Controller
from fizzle.tui.control.general_keys import KEYS_ANYWHERE
from fizzle.tui.drawing.rows import Row, Span, padded, restyled, width_of
from fizzle.tui.panes.base.keys import Key


def footer(controller: Controller, width: int) -> Row:
    """Return the screen's bottom row: the focused pane's keys, or else the general keys that are of use now.

    If room is short, the gaps narrow and Ctrl is written as ^.
    """
    keys = controller.focus.footer_keys()
    if controller.focus.active is None:
        keys = _of_use_now(controller)
    for ctrl, gap in (("ctrl+", "   "), ("ctrl+", "  "), ("^", "  "), ("^", " ")):
        row: Row = []
        for key in keys:
            row += [Span(key.signs[0].replace("ctrl+", ctrl), "notable strong"), Span(f" {key.label}"), Span(gap)]
        if width_of(row[:-1]) <= width:
            break
    return restyled(padded(row, width), "bar")


def _of_use_now(controller: Controller) -> list[Key]:
    """Return the general keys that a newcomer needs, with help first. Leave out those with nothing to act on yet."""
    record = controller.session.record
    labels = {"f1": "what to type"}
    if record.entries:
        labels["ctrl+z"] = "undo"
    if record.game.rolls:
        labels["f4"] = "fix a roll"
    if record.game.board:
        labels["f5"] = "map"
    if controller.workspace.saves:
        labels["ctrl+o"] = "games"
    labels["ctrl+c"] = "quit"
    by_name = {key.names.split()[0]: key for key in KEYS_ANYWHERE}
    return [by_name[name]._replace(label=label) for name, label in labels.items()]
