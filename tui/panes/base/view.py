"""What a pane is handed: the game, the latest answer, and the line being typed."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from fizzle.core.model.events import Telling
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.model.record import Record
from fizzle.core.views.prompt import Prompt
from fizzle.saves.folder import SavesFolder
from fizzle.tui.panes.base.keys import Key


class Feedback(NamedTuple):
    """What the Dice pane says about a line, before or after Enter."""

    verdict: Literal["good", "working", "unfinished", "doubtful", "wrong", "refused", "asked"] = "good"
    text: str = ""
    foreseen: Game | None = None
    """The game as it would be if the line were entered."""


class Answered(NamedTuple):
    """The latest answer that the referee was given."""

    entries: int = 0
    """How many entries it added to the end of the record."""
    aside: Sequence[Telling] = ()
    """Those of its words that the record does not keep."""
    plan: Game | None = None
    """The game with a planned missile in flight, if that is what the answer is about."""


class View(NamedTuple):
    """Everything that a pane may read."""

    record: Record
    answered: Answered = Answered()
    typed: str = ""
    """What the entry line holds."""
    feedback: Feedback = Feedback()
    prompt: Prompt = Prompt("", ())
    unit_in_question: Unit | None = None
    """The unit whose hex the referee is being asked to confirm."""
    game_name: str = ""
    folder: SavesFolder | None = None
    keys: Mapping[str, Sequence[Key]] = {}
    """Every key of the app, by where it works."""
