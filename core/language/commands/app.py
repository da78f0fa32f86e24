"""Commands that only the app can carry out."""

from fizzle.core.errors import Ambiguous, Refusal
from fizzle.core.language.command import AppRequest, Group, Handler
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.rules.board.lookup import check_on_map
from fizzle.core.rules.draft import Draft

APP = Group("In the app")
_SUFFIXES = {
    "report": ("md", "markdown"),
    "html": ("html", "htm"),
    "script": ("txt",),
    "rules": ("toml",),
    "setup": ("txt",),
}


def _bare(action: str) -> Handler:
    return lambda reader, draft: AppRequest(action)


def _with_text(action: str, required: str = "") -> Handler:
    def handler(reader: Reader, draft: Draft) -> AppRequest:
        text = _unquoted_rest(reader)
        if required and not text:
            raise reader.expected(required)
        return AppRequest(action, text)

    return handler


def _unquoted_rest(reader: Reader) -> str:
    first, is_alone = reader.peek(), not reader.peek(1).text
    text = reader.free_text()
    return first.text if is_alone and not first.word and text[-1:] in ('"', "'") else text


APP.command("games", {"games": "Opens the list of saved games."})(_bare("games"))


@APP.command(
    "new",
    {"new friday": "Starts another game.", "new friday from club": "Starts one with the set-up of the game `club`."},
)
def _new(reader: Reader, draft: Draft) -> AppRequest:
    """Only the app can tell whether `from` is followed by a game, or is part of the name."""
    has_from = any(reader.peek(ahead).word == "from" for ahead in range(1, len(reader.text)))
    return AppRequest("new from" if has_from else "new", _unquoted_rest(reader))


APP.command("open", {"open friday": "Opens a saved game, by its name or by the path of its `.json` file."})(
    _with_text("open", "a game's name")
)
APP.command("delete", {"delete friday": "Moves a saved game to the trash, after asking."})(
    _with_text("delete", "a game's name")
)
APP.command("restore", {"restore friday": "Brings a deleted game back from the trash, and opens it."})(
    _with_text("restore", "a game's name")
)
APP.command("load", {"load setup.txt": "Plays a script into this game, or applies a `.toml` file of house rules."})(
    _with_text("load", "a file")
)


@APP.command("rename", {"rename friday": "Renames this game.", 'rename "old" to new': "Renames that game."})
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
        "export html": "Writes the report as a web page, with the board drawn.",
        "export script": "Writes a script that plays the game again.",
        "export setup": "Writes a script of the map and forces, as they were before the first launch or turn.",
        "export rules": "Writes the game's rules as a house-rules file.",
    },
    words=("html", "script", "setup", "rules"),
)
def _export(reader: Reader, draft: Draft) -> AppRequest:
    """With no name given, the file in the request is only a suffix."""
    form = reader.take(*_SUFFIXES)
    name = _unquoted_rest(reader)
    stem, _, suffix = name.casefold().replace("\\", "/").rpartition("/")[2].rpartition(".")
    suggested = next((each for each, suffixes in _SUFFIXES.items() if stem and suffix in suffixes), None)
    if stem and suffix == "json":
        raise Refusal(
            "No export is JSON: the game's save is. Give a name that ends in .md, .html, .txt or .toml, or none."
        )
    if suggested == "script":
        # Any of them can be kept as plain text.
        suggested = form or (stem if stem in _SUFFIXES else None)
        if suggested is None:
            raise Ambiguous(
                name, f"For the report, type `export report {name}`", f"For a script, `export script {name}`"
            )
    if form == "report" and suggested == "html":
        form = "html"
    if form and suggested and form != suggested:
        raise Refusal(f"`{name}` would not hold what its name says. For the {form}, end it in .{_SUFFIXES[form][0]}.")
    form = form or suggested or "report"
    return AppRequest("export", name if suggested else f"{name}.{_SUFFIXES[form][0]}", form)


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
        return AppRequest("show", hex_.name)
    if reader.done:
        raise reader.expected("a pane or a hex")
    return AppRequest("show", _unquoted_rest(reader).casefold())


APP.command(
    "find",
    {"find blue gev": "Narrows the roster to rows with those words. `?` finds the unconfirmed.", "find": "Shows all."},
    offers=("units", "types", "sides"),
)(_with_text("find"))
APP.command("quit", {"quit": "Leaves. The game is already saved."}, aliases=("exit",))(_bare("quit"))
