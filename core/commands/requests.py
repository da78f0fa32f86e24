"""The commands that the rules do not carry out: changes to the record, questions, and jobs for the app."""

from typing import Literal

from fizzle.core.commands import Command, Value
from fizzle.core.commands.missiles import Launch, Troops
from fizzle.core.model.events.common import Die
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Ground, Terrain

ExportForm = Literal["report", "html", "script", "rules", "setup", "units", "discord", "bbcode", "board", "card"]
SUFFIXES: dict[ExportForm, tuple[str, ...]] = {
    "report": ("md", "markdown"),
    "html": ("html", "htm"),
    "script": ("txt",),
    "rules": ("toml",),
    "setup": ("txt",),
    "units": ("csv",),
    "discord": ("txt", "md"),
    "bbcode": ("txt",),
    "board": ("png", "svg"),
    "card": ("html", "htm"),
}
"""The endings that a file of each form may have, with the usual one first."""
FORMS_WITH_TURNS = ("report", "html", "discord", "bbcode", "board")
SHARED_FORMS = (*FORMS_WITH_TURNS, "units")
"""The forms that are meant to be passed on, and so hold no secrets unless they are asked for."""

TurnChoice = int | Literal["last"]
"""A player's turn by its number, or the latest one that had a launch."""

Ink = Terrain | Literal["road", "no-road"]
"""What the map's brush can lay."""


class Rewind(Command, frozen=True):
    action: Literal["undo", "redo"]


class Fix(Command, frozen=True):
    number: int
    die: Die


class Resume(Command, frozen=True):
    drops: bool = False


class RollersTotal(Command, frozen=True):
    """The line with which a dice roller ends its message. It only repeats what the line before has given."""

    total: int


class Ask(Command, frozen=True):
    """A question that takes no further words."""

    about: Literal["status", "score", "craters", "units", "odds", "table", "rules"]


class Look(Command, frozen=True):
    at: str | Hex


class AskDamage(Command, frozen=True):
    """Ask what each kind of blast would do to some troops, or to the ground itself, at a distance."""

    target: Troops | Ground
    distance: int
    sp: int | None = None


class Help(Command, frozen=True):
    topic: str = ""


class Forecast(Command, frozen=True):
    launch: Launch
    in_detail: bool = False


class Aim(Command, frozen=True):
    """Ask for the best targets of one crawler or launch hex, or with neither of a side's crawlers."""

    start: str | Hex | None = None
    side: str | None = None


class ShowPane(Command, frozen=True):
    """Go to the pane with this name. The name may also be a view of the map, or a unit to describe."""

    name: str


class ShowHex(Command, frozen=True):
    hex: Hex


class Paint(Command, frozen=True):
    """A request to open the map for painting the terrain or road `ink`. With None, the last one is used again."""

    ink: Ink | None = None


class Find(Command, frozen=True):
    """Narrow the roster or the rolls to those that have these words."""

    words: str
    in_roster: bool = False
    """Whether to go to the roster even if the words name a unit that has rolls."""


class ChangeTheme(Command, frozen=True):
    """Switch to the named theme, or to the next one if the name is empty."""

    name: str


class Copy(Command, frozen=True):
    """Copy the answer that holds a roll to the clipboard, or the latest answer if no roll is given."""

    roll: int | None = None


class CopyTurn(Command, frozen=True):
    """Copy the story of this turn to the clipboard, as a Discord message."""


class Quit(Command, frozen=True):
    """Leave the app."""


class SetupSource(Value, frozen=True):
    """One way to split `new NAME from OTHER` into the new game's name and the game whose set-up it takes."""

    name: str
    other: str


class NewGame(Command, frozen=True):
    """Start a game, with the set-up of the first source that is a saved game.

    If none is, `from` was part of the name, and the game starts empty under `name`.
    """

    name: str
    sources: tuple[SetupSource, ...] = ()


class OpenGame(Command, frozen=True):
    name: str


class Rename(Command, frozen=True):
    """Rename a saved game, or the open one if `old_name` is empty."""

    new_name: str
    old_name: str = ""


class Delete(Command, frozen=True):
    """Move a saved game to the trash, once the referee agrees."""

    name: str


class Restore(Command, frozen=True):
    name: str


class Load(Command, frozen=True):
    """Play a script into the open game, or load a spreadsheet or a file of house rules."""

    file_name: str
    meanings: tuple[tuple[str, str], ...] = ()
    """Columns of a spreadsheet, by letter or heading, each with what it is to be read as."""


class Export(Command, frozen=True):
    """Write the game to a file. If `file_name` is only a suffix, the file is named after the game."""

    form: ExportForm
    file_name: str
    turn: TurnChoice | None = None
    secrets: bool = False
    side: str | None = None
    """The side that a roster is kept to."""


class ListBoards(Command, frozen=True):
    """Say which boards are kept."""


class LayBoards(Command, frozen=True):
    """Give these boards of the map the terrain that `board save` kept for them in an earlier game."""

    names: tuple[str, ...]


class KeepBoard(Command, frozen=True):
    """Keep the terrain of this board of the map, for later games."""

    name: str


class Share(Command, frozen=True):
    """A request to start, change or stop the web page that shows the game to the players."""

    lan: bool = False
    port: int | None = None
    renews_secret: bool = False
    stops: bool = False


BoardRequest = ListBoards | LayBoards | KeepBoard
PaneRequest = ShowPane | ShowHex | Paint | Find
FileRequest = NewGame | OpenGame | Rename | Restore | Export
AppRequest = PaneRequest | FileRequest | Load | BoardRequest | Delete | ChangeTheme | Copy | CopyTurn | Share | Quit
"""Something that only the app can do. A script is refused it."""
Query = Ask | Look | AskDamage | Help | Forecast
Correction = Rewind | Fix | Resume
