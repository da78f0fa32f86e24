"""Commands that only the app can carry out."""

from fizzle.core.language.command import AppRequest, Group, Handler
from fizzle.core.language.words import Reader
from fizzle.core.rules.board.lookup import check_on_map
from fizzle.core.rules.draft import Draft

APP = Group("In the app")


def _bare(action: str) -> Handler:
    return lambda reader, draft: AppRequest(action)


def _with_text(action: str, required: str = "") -> Handler:
    def handler(reader: Reader, draft: Draft) -> AppRequest:
        if required and reader.done:
            raise reader.expected(required)
        return AppRequest(action, _unquoted_rest(reader))

    return handler


def _unquoted_rest(reader: Reader) -> str:
    return reader.advance().text if not reader.peek(1).text else reader.rest()


APP.command("games", {"games": "Opens the list of saved games."})(_bare("games"))
APP.command("new", {"new friday": "Starts another game."})(_with_text("new"))
APP.command("open", {"open friday": "Opens a saved game."})(_with_text("open", "a game's name"))
APP.command("delete", {"delete friday": "Deletes a saved game, after asking."})(_with_text("delete", "a game's name"))
APP.command("load", {"load setup.txt": "Plays a script into this game, or applies a `.toml` file of house rules."})(
    _with_text("load", "a file")
)


@APP.command("rename", {"rename friday": "Renames this game.", 'rename "old" to new': "Renames another."})
def _rename(reader: Reader, draft: Draft) -> AppRequest:
    if reader.done:
        raise reader.expected("the new name")
    if reader.peek().word or reader.peek(1).word != "to":
        return AppRequest("rename", _unquoted_rest(reader))
    old = reader.advance().text
    reader.advance()
    return AppRequest("rename", _unquoted_rest(reader), old)


@APP.command(
    "export",
    {
        "export": "Writes the battle report, and says where. A file name may follow.",
        "export script": "Writes a script that plays the game again.",
        "export rules": "Writes the game's rules as a house-rules file.",
    },
    words=("script", "rules"),
)
def _export(reader: Reader, draft: Draft) -> AppRequest:
    form = reader.take("report", "script", "rules") or "report"
    return AppRequest("export", _unquoted_rest(reader), form)


@APP.command(
    "show",
    {
        "show map": "Goes to the pane of that name.",
        "show 0712": "Opens the map with the cursor on that hex.",
    },
    offers=("panes",),
)
def _show(reader: Reader, draft: Draft) -> AppRequest:
    if reader.digits():
        hex_ = reader.hex()
        check_on_map(draft.game, hex_)
        return AppRequest("show", hex_)
    if reader.done:
        raise reader.expected("a pane or a hex")
    return AppRequest("show", _unquoted_rest(reader).casefold())


APP.command(
    "find",
    {"find blue gev": "Narrows the roster to rows with those words. `?` finds the unconfirmed.", "find": "Shows all."},
    offers=("units", "types", "sides"),
)(_with_text("find"))
APP.command("quit", {"quit": "Leaves. The game is already saved."}, aliases=("exit",))(_bare("quit"))
