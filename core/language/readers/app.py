"""Reading the lines that only the app can carry out."""

import re

from fizzle.core import limits
from fizzle.core.commands import Command
from fizzle.core.commands.requests import (
    ChangeTheme,
    Copy,
    CopyTurn,
    Delete,
    Find,
    Load,
    NewGame,
    OpenGame,
    PaneRequest,
    Quit,
    Rename,
    Restore,
    SetupSource,
    Share,
    ShowHex,
    ShowPane,
)
from fizzle.core.commands.table import Turn
from fizzle.core.errors import Refusal
from fizzle.core.language.reader import Reader
from fizzle.core.language.readers.record import read_roll_number
from fizzle.core.language.tokens import Kind
from fizzle.core.language.verbs import Group
from fizzle.core.model.lookup import check_on_map, check_roll_exists
from fizzle.core.wording import listed

SHARING = Group("Showing the table")
SCREEN = Group("On the screen")
APP = Group("In the app")


def read_file_name(reader: Reader, required: str = "") -> str:
    """Read the rest of the line as the name of a file or a game, without any quotes round it.

    A `#` is part of the name unless it stands alone. If `required` says what the name is, there must be one.
    """
    is_quoted = reader.peek().kind is Kind.QUOTED and not reader.peek(1).text
    if is_quoted:
        return reader.advance().text[1:-1].strip()
    text = re.split(r"(?:^| )#(?: |$)", reader.free_text())[0]
    if required and not text:
        raise reader.expected(required)
    return text


@SHARING.verb(
    "share",
    {
        "share": "Starts the table's page, on this computer only, or shows its address again.",
        "share lan": "Lets other devices on the network see it, and shows its address as a QR code.",
        "share off": "Stops it.",
        "share new": "Gives it a new address. The old one stops working.",
        "share port 9000": "Puts it on that port.",
    },
    words=("lan", "off", "new", "port"),
)
def _share(reader: Reader) -> Share:
    if reader.take("off"):
        return Share(stops=True)
    lan, renews_secret, port = False, False, None
    while not reader.done:
        if reader.take("lan"):
            lan = True
        elif reader.take("new"):
            renews_secret = True
        elif port is None and reader.take("port"):
            port = port_in(reader.advance().word)
        else:
            raise reader.expected("`lan`, `off`, `new` or `port`")
    return Share(lan=lan, port=port, renews_secret=renews_secret)


def port_in(text: str) -> int:
    if not (text.isdecimal() and len(text) <= len(str(limits.PORT)) and int(text) <= limits.PORT):
        raise Refusal(f"A port is a number up to {limits.PORT}, such as 9000. 0 picks a free one.")
    return int(text)


_THEMES = ("dark", "light", "contrast")


@SCREEN.verb(
    "theme",
    {"theme light": "Changes the colours, for every game: `dark`, `light` or `contrast`."},
    words=_THEMES,
)
def _theme(reader: Reader) -> ChangeTheme:
    name = reader.take(*_THEMES)
    if not (name or reader.done):
        raise Refusal(f"There is no theme `{reader.peek().text[:40]}`. Use {listed(_THEMES)}.")
    return ChangeTheme(name or "")


@SCREEN.verb(
    "copy",
    {
        "copy": "Copies the latest answer, to paste into a message.",
        "copy 14": "Copies the answer with roll 14.",
        "copy turn": "Copies this turn as a Discord message, or the latest turn that had a launch.",
    },
    words=("turn",),
)
def _copy(reader: Reader) -> Copy | CopyTurn:
    if reader.take("turn"):
        return CopyTurn()
    if reader.done:
        return Copy()
    number = read_roll_number(reader)
    check_roll_exists(reader.game, number)
    return Copy(number)


APP.bare_verb("games", "Opens the list of saved games.", ShowPane("games"))


@APP.verb(
    "new",
    {"new friday": "Starts another game.", "new friday from club": "Starts a game with the map and forces of `club`."},
)
def _new(reader: Reader) -> Command:
    is_quoted = reader.peek().kind is Kind.QUOTED and not reader.peek(1).text
    name = read_file_name(reader)
    if is_quoted:
        return NewGame(name)
    if name.casefold() == "turn" and reader.choose(
        "game or turn", 0, "a new game called turn", "the next player's turn"
    ):
        return Turn()
    # Only the app can tell whether a `from` is followed by a game or is part of the name, so it gets every split.
    sources = (
        SetupSource(name[: split.start()].strip("\"' "), name[split.end() :].strip("\"' "))
        for split in re.finditer(r"(?<= )from(?= )", name, re.IGNORECASE)
    )
    return NewGame(name, tuple(sources))


@APP.verb("open", {"open friday": "Opens a saved game, by its name or by the path of its `.json` file."})
def _open(reader: Reader) -> OpenGame:
    return OpenGame(read_file_name(reader, "a game's name"))


@APP.verb("delete", {"delete friday": "Moves a saved game to the trash, after asking."})
def _delete(reader: Reader) -> Delete:
    return Delete(read_file_name(reader, "a game's name"))


@APP.verb("restore", {"restore friday": "Brings a deleted game back from the trash, and opens it."})
def _restore(reader: Reader) -> Restore:
    return Restore(read_file_name(reader, "a game's name"))


@APP.verb(
    "load",
    {
        "load setup.txt": "Plays a script into this game, or applies a `.toml` file of house rules.",
        "load army.csv": "Adds or updates the units of a spreadsheet: `.csv`, `.tsv`, `.xlsx` or `.ods`.",
        "load army.csv with C as count, Points as nothing": "Gives columns other meanings, by letter or heading.",
    },
)
def _load(reader: Reader) -> Load:
    text = read_file_name(reader, "a file")
    found = re.fullmatch(r'("[^"]+"|[^"]+?) with ([^"]+ as [\w ]+)', text, re.I)
    if not found or reader.text.endswith(f'"{text}"') or reader.peek(-1).kind is Kind.QUOTED:
        return Load(text)
    pairs = re.findall(r"(.+?) as (.+?)(?:,? and |, ?|$)(?:with )?", found[2], re.I)
    return Load(found[1].strip('"'), tuple(pairs))


@APP.verb("rename", {"rename friday": "Renames this game.", 'rename "old" to new': "Renames that game."})
def _rename(reader: Reader) -> Rename:
    old = ""
    if reader.peek().kind is Kind.QUOTED and reader.peek(1).word == "to":
        old = reader.advance().text[1:-1].strip()
        reader.advance()
    return Rename(read_file_name(reader, "the new name"), old)


@APP.verb(
    "show",
    {
        "show map": "Goes to the pane of that name.",
        "show 0712": "Opens the map with the cursor on that hex.",
    },
    completes=("panes",),
)
def _show(reader: Reader) -> PaneRequest:
    if reader.at_number() or reader.at_hex():
        hex_ = reader.hex()
        check_on_map(reader.game, hex_)
        return ShowHex(hex_)
    if reader.take("find"):
        return Find(read_file_name(reader).casefold(), in_roster=True)
    return ShowPane(read_file_name(reader, "a pane or a hex").casefold())


@APP.verb(
    "find",
    {
        "find gev4": "Lists the rolls of that unit, or of a missile. Enter then fixes the roll that you pick.",
        "find blue gev": "Shows only the units that match.",
        "find": "Shows every unit again.",
    },
    completes=("units", "types", "sides"),
)
def _find(reader: Reader) -> Find:
    return Find(read_file_name(reader))


APP.bare_verb("quit", "Leaves. The game is already saved.", Quit(), "exit")
