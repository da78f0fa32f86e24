"""The keys of the Map pane."""

from collections.abc import Iterator
from operator import methodcaller

from fizzle.core.commands.requests import Paint
from fizzle.tui.panes.base.keys import Key

_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_DIAGONALS = {
    "home": ("north-west", -1, -1),
    "pageup": ("north-east", 1, -1),
    "end": ("south-west", -1, 1),
    "pagedown": ("south-east", 1, 1),
}
_LEAP = 5


def _arrows(prefix: str, label: str, hexes: int) -> Iterator[Key]:
    for name, (across, down) in _ARROWS.items():
        step = methodcaller("step", across * hexes, down * hexes)
        yield Key(prefix + name, label, "", step, in_footer=False, while_typing=True)


_AIM = Key("ctrl+l", "aim", "plan mcrl1 to 0712", lambda pane: pane.hand.aim())
_SWITCH_ROUTE = Key(
    "ctrl+s", "safest/straight", "plan mcrl1 to 0712 safest", lambda pane: pane.hand.switch_route(), in_footer=False
)
_ZOOM = Key("ctrl+w", "zoom", "show board", lambda pane: pane.zoom())
_VIEW_KEYS = (Key("ctrl+r", "ranges", "show ranges", lambda pane: pane.switch_ranges()), _ZOOM)
_CURSOR_KEYS = (*_arrows("", "cursor", 1), *_arrows("shift+", "cursor by five", _LEAP))
KEYS = (
    *_CURSOR_KEYS,
    Key("space", "lift/drop", "move 0712 0713", lambda pane: pane.hand.lift_or_drop()),
    Key("enter", "lift, drop or launch", "launch mcrl1 to 0712", lambda pane: pane.hand.enter(), in_footer=False),
    Key("ctrl+a", "lift one of a stack", "move gev1 0713", lambda pane: pane.hand.lift_one(), in_footer=False),
    Key("ctrl+p", "paint", "paint forest", lambda pane: pane.actions.play(Paint(), stay=True)),
    Key("ctrl+t", "terrain", "terrain forest 0712", lambda pane: pane.actions.offer("terrain ", stay=True), False),
    Key("ctrl+u", "unit", "unit hvy 0712", lambda pane: pane.actions.offer("unit ", stay=True)),
    _AIM,
    _SWITCH_ROUTE,
    *_VIEW_KEYS,
)
BRUSH_KEYS = (
    Key("space", "pen down/up", "terrain road 0101-0403", lambda pane: pane.painter.lower_or_lift()),
    Key("enter", "one hex", "terrain forest 0712", lambda pane: pane.painter.dab()),
    *_CURSOR_KEYS,
    *(
        Key(name, label, "", methodcaller("step_aslant", across, down), in_footer=False)
        for name, (label, across, down) in _DIAGONALS.items()
    ),
    _ZOOM,
    Key("ctrl+p", "put the brush away", "", lambda pane: pane.painter.put_away(), in_footer=False),
)
FOOTER_WHILE_PAINTING = (
    *BRUSH_KEYS,
    Key("ctrl+z", "undo", "undo", lambda pane: pane.actions.take_back()),
)
FOOTER_WHILE_AIMING = (
    _AIM._replace(names="enter", label="launch"),
    _SWITCH_ROUTE._replace(in_footer=True),
    _AIM._replace(label="next crawler"),
    *_VIEW_KEYS,
)
