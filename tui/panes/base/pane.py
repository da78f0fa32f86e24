"""The base class of the panes, and what a pane may do beyond itself."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple, Protocol

from fizzle.core.commands.requests import PaneRequest, ShowPane
from fizzle.core.model.game import Game
from fizzle.core.playing import Line
from fizzle.tui.drawing.layout import Slot, Wish
from fizzle.tui.drawing.rows import Row
from fizzle.tui.panes.base.keys import Key
from fizzle.tui.panes.base.view import View

_PAGE = 10


class Actions(Protocol):
    """All that a pane can do beyond itself. Each is finished when it returns, so keys act in the order pressed."""

    def play(self, line: Line, *, stay: bool = False) -> bool:
        """Play a line as if it were typed, and return whether it was accepted at once.

        Unless `stay`, the focus first goes back to the entry line.
        """

    def play_as_one(self, lines: Sequence[Line]) -> None:
        """Play lines that count together, and that one undo takes back. The pane keeps the focus."""

    def offer(self, text: str, *, stay: bool = False) -> None:
        """Put the start of a line in the entry, for the referee to finish. With `stay`, the pane keeps the focus."""

    def submit(self) -> None:
        """Do what Enter does in the entry line."""

    def leave(self) -> None:
        """Give the focus back to the entry line."""


class Drawing(NamedTuple):
    rows: list[Row]
    caption: str = ""
    """Words for the bottom border."""
    is_unfinished: bool = False
    """Whether the pane has more to fill in, and so wants another frame soon."""


class Pane:
    """One box of the screen.

    Before each frame it is given the game by `update` and its size by `fit`. Then `draw` returns its rows.
    """

    name: ClassVar[str]
    """The word after `show`."""
    slot: ClassVar[Slot]
    hotkey: ClassVar[str] = ""
    keys: ClassVar[Sequence[Key]] = ()
    """The keys that it takes while it has the focus."""
    is_searched: ClassVar[bool] = False
    """Whether it shows only what matches the entry line."""
    hides_the_prompt: ClassVar[bool] = False
    """Whether it takes the prompt's rows too, while it has the focus."""

    def __init__(self, actions: Actions, view: View) -> None:
        self.actions = actions
        self.view = view
        self.is_active = False

    @property
    def game(self) -> Game:
        return self.view.record.game

    @property
    def outlook(self) -> Game:
        """The game to draw: as the typed line would leave it, or as the latest plan has it, or else as it stands.

        A line that rolls dice or changes the board is not shown ahead.
        """
        foreseen = self.view.feedback.foreseen
        if foreseen and (foreseen.rolls, foreseen.board) == (self.game.rolls, self.game.board):
            return foreseen
        return self.view.answered.plan or self.game

    @property
    def needs_to_be_seen(self) -> bool:
        """Whether the layout should favour it, if need be by hiding other panes."""
        return self.is_active

    @property
    def escape_label(self) -> str:
        return "back"

    def keys_now(self) -> Sequence[Key]:
        return self.keys

    def footer_keys(self) -> Sequence[Key]:
        return self.keys

    def why_absent(self) -> str | None:
        return None

    def answers_to(self, request: PaneRequest) -> bool:
        return request == ShowPane(self.name)

    def update(self, view: View) -> None:
        self.view = view

    def open(self, request: PaneRequest | None) -> None:
        """Get ready after taking the focus. There is no request if Tab brought the focus here."""

    def line_to_play(self, typed: str) -> Line:
        """Return the line that Enter would play while this pane has the focus and the entry line holds `typed`.

        A command that is typed in full must come back as it is.
        """
        return typed

    def pointed_at(self) -> str:
        """Return the word for what is under the cursor, which Tab adds to the line being typed."""
        return ""

    def take_character(self, typed: str, character: str) -> bool:
        """Act on a character before it is added to `typed`, and return True to keep it out of the entry line."""
        return False

    def finish(self) -> None:
        """Play anything that is half done, because something other than the pane's own keys is about to act."""

    def dismiss(self) -> None:
        """Put away anything temporary. Called when Esc has nothing else to do."""

    def scroll(self, rows: int) -> None:
        pass

    def page(self, direction: int) -> None:
        self.scroll(direction * _PAGE)

    def click(self, x: int, y: int) -> None:
        pass

    def drag(self, x: int, y: int) -> None:
        """Follow the mouse while its button is held. The point may lie outside the pane."""

    def release(self) -> None:
        """Act on the mouse's button being let go."""

    def wish(self, width: int) -> Wish:
        return Wish()

    def fit(self, width: int, height: int) -> None:
        """Settle what is in view at this size, such as how far the pane is scrolled."""

    def draw(self, width: int, height: int) -> Drawing:
        """Return the rows that `fit` has put in view. It changes nothing."""
        raise NotImplementedError
