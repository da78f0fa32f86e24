"""Reading the line that writes the game to a file."""

import re

from fizzle.core.commands.requests import FORMS_WITH_TURNS, SHARED_FORMS, SUFFIXES, Export, ExportForm, TurnChoice
from fizzle.core.errors import Refusal
from fizzle.core.language.phrases import take_side
from fizzle.core.language.reader import Reader
from fizzle.core.language.readers.app import read_file_name
from fizzle.core.language.verbs import Group

EXPORTING = Group("Reports and exports")
_TURN_AT_THE_END = re.compile(r"\sturn\s+([0-9]+|last)(\s+\w+)?$", re.IGNORECASE)


@EXPORTING.verb(
    "export",
    {
        "export": "Writes the battle report, and says where. A file name may follow.",
        "export html": "Writes the report as a web page, with the board drawn.",
        "export discord": "Writes the report as Discord messages.",
        "export bbcode": "Writes the report for a forum.",
        "export board": "Writes a picture of the board. A file name may end in `.png` or `.svg`.",
        "export discord turn last": "Keeps a report or picture to one player's turn: `last`, or one like `turn 4 red`.",
        "export html secrets": "Puts the hidden units and the notes in a report, picture or roster.",
        "export card": "Writes a card with the tables of the rules, to print on one sheet.",
        "export script": "Writes a script that plays the game again.",
        "export setup": "Writes a script of the map and forces, as they were before the first launch or turn.",
        "export units": "Writes the roster as a CSV file that loads again.",
        "export units blue": "Writes one side's roster, with its own hidden units, for that player.",
        "export rules": "Writes the game's rules as a house-rules file.",
    },
    words=(*SUFFIXES, "secrets", "turn", "last"),
)
def _export(reader: Reader) -> Export:
    if reader.at("-") and reader.peek(1).word == "-":
        raise reader.expected("a form or a file's name")
    form = None
    if not reader.peek(1).is_joined:
        form = _form_named(reader.take(*SUFFIXES))
    secrets = _take_secrets(reader)
    side = take_side(reader) if form == "units" and not _at_a_file_name(reader) else None
    secrets |= _take_secrets(reader)
    turn = _take_turn(reader)
    secrets |= _take_secrets(reader)
    name = read_file_name(reader)
    if _TURN_AT_THE_END.search(name):
        raise Refusal(f"Put the turn before the file's name, as in `export {form or 'html'} turn last friday`.")
    form, name = _form_and_file(reader, form, name)
    if turn and form not in FORMS_WITH_TURNS:
        raise Refusal(f"Only a report or a picture can be kept to one turn. Leave the turn out: `export {form}`.")
    return Export(form, name, turn, secrets and form in SHARED_FORMS, side)


def _at_a_file_name(reader: Reader) -> bool:
    return bool(reader.peek(1).word) and reader.peek(1).is_joined


def _take_secrets(reader: Reader) -> bool:
    return not _at_a_file_name(reader) and bool(reader.take("secrets"))


def _take_turn(reader: Reader) -> TurnChoice | None:
    """Read `turn last`, `turn 7` or `turn 4 red` if that comes next, and return "last" or the turn's number.

    The number counts every player's turn, so with two sides `turn 4 red` gives 7 or 8.
    """
    if not (reader.at("turn") and (reader.peek(1).word == "last" or reader.at_number(1))):
        return None
    reader.advance()
    if reader.take("last"):
        return "last"
    number = reader.number("a turn")
    if not number:
        raise Refusal("Turns are counted from 1.")
    side, game = take_side(reader), reader.game
    if side is None:
        return number
    for turn in range(1, game.turn + 1):
        if game.turn_name(turn) == f"turn {number}, {side}":
            return turn
    raise Refusal(f"The game has had no turn {number} for {side}. It is in {game.turn_name()}.")


def _form_and_file(reader: Reader, form: ExportForm | None, name: str) -> tuple[ExportForm, str]:
    """Return an export's form and file name, taking a missing form from the suffix, or a missing suffix from the form.

    The default is a report. Refuse a suffix that belongs to another form.
    """
    stem, _, suffix = name.casefold().replace("\\", "/").rpartition("/")[2].rpartition(".")
    if stem and form and suffix in SUFFIXES[form]:
        return form, name
    suggested = None
    if stem:
        suggested = _form_suggested_by(reader, stem, suffix, form)
    if form == "report" and suggested == "html":
        form = "html"
    if form and suggested and form != suggested:
        raise Refusal(f"`{name}` has the wrong ending for the {form}. End it in .{SUFFIXES[form][0]}.")
    if suggested:
        return suggested, name
    form = form or "report"
    return form, f"{name}.{SUFFIXES[form][0]}"


def _form_named(word: str | None) -> ExportForm | None:
    return next((form for form in SUFFIXES if form == word), None)


def _form_suggested_by(reader: Reader, stem: str, suffix: str, asked_for: ExportForm | None) -> ExportForm | None:
    """Return the form of export that a file's suffix stands for, or None. Refuse a file type that cannot be written.

    For `.txt`, it is the form `asked_for`, or else the one that the stem names. Failing both, it has two meanings.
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
        return "script" if reader.choose("which export", 1, "the report", "a script") else "report"
    return form
