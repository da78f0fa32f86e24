"""Commands that only the app can carry out."""

import re
from collections.abc import Callable

from fizzle.core.errors import Ambiguous, Choice
from fizzle.core.language.command import Group, Handler
from fizzle.core.language.requests import (
    AppRequest,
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
    ShowHex,
    ShowPane,
)
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.rules.board.lookup import check_on_map
from fizzle.core.rules.draft import Draft

APP = Group("In the app")


def _always(request: AppRequest) -> Handler:
    """Make a handler that returns this same request every time. It reads no words, so any that follow are refused."""
    return lambda reader, draft: request


def _with_text(make_request: Callable[[str], AppRequest], required: str = "") -> Handler:
    """Make a handler that passes the rest of the line to `make_request`.

    If `required` describes that text, as "a file" does, a line without it is refused.
    """

    def handler(reader: Reader, draft: Draft) -> AppRequest:
        text = unquoted_rest(reader)
        if required and not text:
            raise reader.expected(required)
        return make_request(text)

    return handler


def unquoted_rest(reader: Reader) -> str:
    """Read the rest of the line. If it is one quoted name, leave the quotes out."""
    first, is_alone = reader.peek(), not reader.peek(1).text
    text = reader.free_text()
    if is_alone and not first.word and text[-1:] in ('"', "'"):
        return first.text
    return text


def _without_quotes(text: str) -> str:
    text = text.strip()
    if re.fullmatch(r"""(["']).*\1""", text):
        return text[1:-1]
    return text


APP.command("games", {"games": "Opens the list of saved games."})(_always(ShowPane("games")))


@APP.command(
    "new",
    {"new friday": "Starts another game.", "new friday from club": "Starts a game with the map and forces of `club`."},
)
def _new(reader: Reader, draft: Draft) -> NewGame:
    has_from = any(reader.peek(ahead).word == "from" for ahead in range(1, len(reader.text)))
    if reader.text.casefold().split() == ["new", "turn"]:
        game = Choice("a new game called turn", 'new "turn"')
        raise Ambiguous(reader.text, game, Choice("the next player's turn", "turn"), released=True)
    name = unquoted_rest(reader)
    if not has_from:
        return NewGame(name)
    # Only the app can tell whether a `from` is followed by a game or is part of the name, so it gets every split.
    sources = (
        SetupSource(_without_quotes(name[: split.start()]), _without_quotes(name[split.end() :]))
        for split in re.finditer(r"(?<= )from(?= )", name, re.IGNORECASE)
    )
    return NewGame(name, tuple(sources))


APP.command("open", {"open friday": "Opens a saved game, by its name or by the path of its `.json` file."})(
    _with_text(OpenGame, "a game's name")
)
APP.command("delete", {"delete friday": "Moves a saved game to the trash, after asking."})(
    _with_text(Delete, "a game's name")
)
APP.command("restore", {"restore friday": "Brings a deleted game back from the trash, and opens it."})(
    _with_text(Restore, "a game's name")
)
APP.command(
    "load",
    {
        "load setup.txt": "Plays a script into this game, or applies a `.toml` file of house rules.",
        "load army.csv": "Adds or updates the units of a spreadsheet: `.csv`, `.tsv`, `.xlsx` or `.ods`.",
    },
)(_with_text(Load, "a file"))


@APP.command("rename", {"rename friday": "Renames this game.", 'rename "old" to new': "Renames that game."})
def _rename(reader: Reader, draft: Draft) -> Rename:
    if reader.done:
        raise reader.expected("the new name")
    if reader.peek().word or reader.peek(1).word != "to":
        return Rename(unquoted_rest(reader))
    old = reader.advance().text
    reader.advance()
    return Rename(unquoted_rest(reader), old)


@APP.command(
    "show",
    {
        "show map": "Goes to the pane of that name.",
        "show 0712": "Opens the map with the cursor on that hex.",
    },
    offers=("panes",),
)
def _show(reader: Reader, draft: Draft) -> PaneRequest:
    if reader.at_number():
        hex_ = reader.hex()
        check_on_map(draft.game, hex_)
        return ShowHex(hex_)
    if reader.done:
        raise reader.expected("a pane or a hex")
    if reader.take("find"):
        return Find(reader.free_text().casefold(), in_roster=True)
    return ShowPane(unquoted_rest(reader).casefold())


APP.command(
    "find",
    {
        "find gev4": "Lists the rolls of that unit, or of a missile. Enter then fixes the roll that you pick.",
        "find blue gev": "Shows only the units that match. `find ?` shows those that may have moved.",
        "find": "Shows every unit again.",
    },
    offers=("units", "types", "sides"),
)(_with_text(Find))
APP.command("quit", {"quit": "Leaves. The game is already saved."}, aliases=("exit",))(_always(Quit()))
