"""What a pane is handed, how it acts, and the scrolling that all panes share."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, NamedTuple, Protocol

from fizzle.core.language.requests import PaneRequest, ShowPane
from fizzle.core.model.events import Telling
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.model.record import Record
from fizzle.core.views.prompt import Prompt
from fizzle.saves.folder import SavesFolder
from fizzle.tui.feedback import Feedback
from fizzle.tui.keys import Key
from fizzle.tui.layout import Place, Wish
from fizzle.tui.rows import Row

_PAGE = 10


class Answered(NamedTuple):
    """The latest answer: that many entries from the end of the record, and any words that it does not keep."""

    entries: int = 0
    aside: Sequence[Telling] = ()
    plan: Game | None = None
    """The game with a planned missile in flight, if that is what the answer is about."""


class View(NamedTuple):
    record: Record
    answered: Answered = Answered()
    typed: str = ""
    """What the entry line holds."""
    feedback: Feedback = Feedback()
    prompt: Prompt = Prompt("", ())
    unit_in_question: Unit | None = None
    game_name: str = ""
    folder: SavesFolder | None = None
    keys: Mapping[str, Sequence[Key]] = {}
    """Every key of the app, by where it works."""


class Actions(Protocol):
    """All that a pane can do beyond itself. Each is finished when it returns, so keys act in the order pressed."""

    def play(self, line: str, *, stay: bool = False) -> bool:
        """Play a line as if it were typed, and say whether it was accepted. Unless `stay`, the pane is left."""

    def offer(self, text: str, *, stay: bool = False) -> None:
        """Put the start of a line in the entry, for the referee to finish."""

    def leave(self) -> None:
        """Give the focus back to the entry line."""


class Drawing(NamedTuple):
    rows: list[Row]
    caption: str = ""
    """Words for the bottom border."""
    is_unfinished: bool = False
    """There is more to fill in, so it wants to be drawn again soon."""


class Pane:
    name: ClassVar[str]
    """The word after `show`."""
    place: ClassVar[Place]
    hotkey: ClassVar[str] = ""
    keys: ClassVar[Sequence[Key]] = ()
    """Those that it takes while it has the focus."""
    is_searched: ClassVar[bool] = False
    """Whether it shows only what matches the entry line."""

    def __init__(self, actions: Actions, view: View) -> None:
        self.actions = actions
        self.view = view
        self.is_active = False

    @property
    def game(self) -> Game:
        return self.view.record.game

    @property
    def outlook(self) -> Game:
        """The game as the line being typed would leave it, unless that rolls dice; or as the latest plan has it."""
        foreseen = self.view.feedback.foreseen
        if foreseen and (foreseen.rolls, foreseen.board) == (self.game.rolls, self.game.board):
            return foreseen
        return self.view.answered.plan or self.game

    @property
    def needs_to_be_seen(self) -> bool:
        """Whether a narrow terminal should show it in place of the others."""
        return self.is_active

    def footer_keys(self) -> Sequence[Key]:
        return self.keys

    def why_absent(self) -> str | None:
        """What to tell a referee who asks for it, in a game that has no use for it."""
        return None

    def answers_to(self, request: PaneRequest) -> bool:
        """Whether this is the pane that the request opens."""
        return request == ShowPane(self.name)

    def update(self, view: View) -> None:
        self.view = view

    def open(self, request: PaneRequest | None) -> None:
        """Get ready after taking the focus. There is no request if Tab brought the focus here."""

    def reading(self, typed: str) -> str:
        """The line that Enter would play. A command that is typed in full must come back as it is."""
        return typed

    def pointed_at(self) -> str:
        """What Tab adds to the line being typed."""
        return ""

    def dismiss(self) -> None:
        """Esc has been pressed with nothing else for it to do."""

    def scroll(self, rows: int) -> None:
        pass

    def page(self, direction: int) -> None:
        self.scroll(direction * _PAGE)

    def click(self, x: int, y: int) -> None:
        pass

    def wish(self, width: int) -> Wish:
        return Wish()

    def draw(self, width: int, height: int) -> Drawing:
        raise NotImplementedError


def scrolled_to(top: int, row: int, height: int, total: int, margin: int = 1) -> int:
    """The first row to show, moved as little as will keep `row` in view."""
    margin = min(margin, (height - 1) // 2)
    top = min(max(top, row + margin - height + 1), row - margin)
    return max(0, min(top, total - height))


class ListPane(Pane):
    """A pane of items, one a row, with a cursor that the arrows, the wheel and clicks move."""

    keys: ClassVar[Sequence[Key]] = (
        Key("up", "row above", "", lambda pane: pane.scroll(-1), in_footer=False, while_typing=True),
        Key("down", "row below", "", lambda pane: pane.scroll(1), in_footer=False, while_typing=True),
    )

    def __init__(self, actions: Actions, view: View) -> None:
        super().__init__(actions, view)
        self.picked: str | None = None
        """The item that the referee has moved the cursor to."""
        self._top = 0
        self._shown: Sequence[int] = ()

    def items(self) -> Sequence[str]:
        """What tells each item from the others."""
        raise NotImplementedError

    def usual_item(self) -> int:
        """Where the cursor stands until it is moved."""
        return 0

    @property
    def cursor(self) -> int:
        items = self.items()
        return items.index(self.picked) if self.picked is not None and self.picked in items else self.usual_item()

    def scroll(self, rows: int) -> None:
        if items := self.items():
            self.picked = items[max(0, min(self.cursor + rows, len(items) - 1))]

    def click(self, x: int, y: int) -> None:
        if y < len(self._shown):
            self.scroll(self._shown[y] - self.cursor)

    def in_view(self, height: int, item_of_row: Sequence[int], margin: int = 2) -> range:
        """The rows to draw, of all those that the items take."""
        cursor = self.cursor
        row = item_of_row.index(cursor) if cursor in item_of_row else 0
        self._top = scrolled_to(self._top, row, height, len(item_of_row), margin)
        self._shown = item_of_row[self._top : self._top + height]
        return range(self._top, self._top + len(self._shown))

    def selection(self) -> Callable[[int], str]:
        """The style of each item. The cursor is found once, because that lists every item."""
        cursor = self.cursor if self.is_active else None
        return lambda item: "selected" if item == cursor else ""
