"""The panes. This list drives drawing, `show`, Tab, the F-keys and the help."""

from fizzle.tui.panes.aim import AimPane
from fizzle.tui.panes.base.pane import Pane
from fizzle.tui.panes.check import CheckPane
from fizzle.tui.panes.games import GamesPane
from fizzle.tui.panes.help import HelpPane
from fizzle.tui.panes.interceptors import InterceptorsPane
from fizzle.tui.panes.map.pane import MapPane
from fizzle.tui.panes.missiles import MissilesPane
from fizzle.tui.panes.outcomes import OutcomesPane
from fizzle.tui.panes.share import SharePane

PANES: tuple[type[Pane], ...] = (
    AimPane,
    MissilesPane,
    InterceptorsPane,
    OutcomesPane,
    MapPane,
    HelpPane,
    GamesPane,
    CheckPane,
    SharePane,
)
