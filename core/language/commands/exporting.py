"""The command that writes the game to a file."""

import re

from fizzle.core.errors import Ambiguous, Choice, Refusal
from fizzle.core.language.command import Group
from fizzle.core.language.commands.app import unquoted_rest
from fizzle.core.language.phrases.names import read_side
from fizzle.core.language.requests import FORMS_WITH_TURNS, SUFFIXES, Export, ExportForm, TurnChoice
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.game import Game
from fizzle.core.rules.board.lookup import known_side
from fizzle.core.rules.draft import Draft

EXPORTING = Group("Reports and exports")
_OTHER_WORDS: dict[str, ExportForm] = {
    "forum": "bbcode",
    "picture": "board",
    **{f"--{form}": form for form in SUFFIXES},
}
_TURN_AT_THE_END = re.compile(r"\s(--)?turn\s+([0-9]+|last)(\s+\w+)?$", re.IGNORECASE)


@EXPORTING.command(
    "export",
    {
        "export": "Writes the battle report, and says where. A file name may follow.",
        "export html": "Writes the report as a web page, with the board drawn.",
        "export discord": "Writes the report as Discord messages.",
        "export bbcode": "Writes the report for a forum.",
        "export board": "Writes a picture of the board. A file name may end in `.png` or `.svg`.",
        "export discord turn last": "Keeps a report or picture to one player's turn: `last`, or one like `turn 4 red`.",
        "export card": "Writes a card with the tables of the rules, to print on one sheet.",
        "export script": "Writes a script that plays the game again.",
        "export setup": "Writes a script of the map and forces, as they were before the first launch or turn.",
        "export units": "Writes the roster as a CSV file that loads again.",
        "export rules": "Writes the game's rules as a house-rules file.",
    },
    words=("html", "discord", "bbcode", "board", "card", "script", "setup", "units", "rules", "turn", "last"),
)
def _export(reader: Reader, draft: Draft) -> Export:
    turn = _take_turn(reader, draft.game)
    form = _form_named(reader.take(*SUFFIXES, *_OTHER_WORDS))
    turn = turn or _take_turn(reader, draft.game)
    name = unquoted_rest(reader)
    if form in ("discord", "bbcode", "board") and _TURN_AT_THE_END.search(name):
        raise Refusal(f"Put the turn before the file's name, as in `export {form} turn last friday`.")
    form, name = _form_and_file(form, name)
    if turn and form not in FORMS_WITH_TURNS:
        raise Refusal(f"Only a report or a picture can be kept to one turn. Leave the turn out: `export {form}`.")
    return Export(form, name, turn)


def _take_turn(reader: Reader, game: Game) -> TurnChoice | None:
    """Read `turn last`, `turn 7` or `turn 4 red` if that comes next, and return "last" or the turn's number.

    The number counts every player's turn, so with two sides `turn 4 red` gives 7 or 8.
    """
    if reader.peek().word not in ("turn", "--turn"):
        return None
    if not (reader.peek(1).word == "last" or reader.peek(1).word.isdecimal()):
        return None
    reader.advance()
    if reader.take("last"):
        return "last"
    number = reader.number("a turn")
    if not number:
        raise Refusal("Turns are counted from 1.")
    reader.take(",")
    side = known_side(game, reader.peek().text)
    if side is None:
        return number
    read_side(reader, game)
    for turn in range(1, game.turn + 1):
        if game.turn_name(turn) == f"turn {number}, {side}":
            return turn
    raise Refusal(f"The game has had no turn {number} for {side}. It is in {game.turn_name()}.")


def _form_and_file(form: ExportForm | None, name: str) -> tuple[ExportForm, str]:
    """Return an export's form and file name, taking a missing form from the suffix, or a missing suffix from the form.

    The default is a report. Refuse a suffix that belongs to another form.
    """
    stem, _, suffix = name.casefold().replace("\\", "/").rpartition("/")[2].rpartition(".")
    if stem and form and suffix in SUFFIXES[form]:
        return form, name
    suggested = None
    if stem:
        suggested = _form_suggested_by(name, stem, suffix, form)
    if form == "report" and suggested == "html":
        form = "html"
    if form and suggested and form != suggested:
        raise Refusal(f"`{name}` has the wrong ending for the {form}. End it in .{SUFFIXES[form][0]}.")
    if suggested:
        return suggested, name
    form = form or "report"
    return form, f"{name}.{SUFFIXES[form][0]}"


def _form_named(word: str | None) -> ExportForm | None:
    return next((form for form in SUFFIXES if form == word), _OTHER_WORDS.get(word or ""))


def _form_suggested_by(file_name: str, stem: str, suffix: str, asked_for: ExportForm | None) -> ExportForm | None:
    """Return the form of export that a file's suffix stands for, or None. Refuse a file type that cannot be written.

    For `.txt`, it is the form `asked_for`, or else the one that the stem names. Failing both, raise `Ambiguous`.
    """
    if suffix == "json":
        raise Refusal("Fizzle exports no JSON. End the name in .md, .html, .txt or .toml, or leave it out.")
    if suffix in ("xlsx", "xls", "ods", "tsv"):
        raise Refusal("Units are exported as CSV, which any spreadsheet opens. End the name in .csv, or leave it out.")
    if asked_for == "board" or (asked_for is None and suffix in ("jpg", "jpeg", "gif")):
        raise Refusal("The board is drawn as a .png or an .svg file. End the name in one of those.")
    if suffix != "txt":
        return next((form for form, suffixes in SUFFIXES.items() if suffix in suffixes), None)
    # Any form but the picture can be kept as plain text.
    form = asked_for or _form_named(stem)
    if form is None or form == "board":
        report = Choice("the report", f"export report {file_name}")
        raise Ambiguous(file_name, report, Choice("a script", f"export script {file_name}"), released=False)
    return form
