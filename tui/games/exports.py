"""Exports: a game as a report, a post, a picture, a script, a spreadsheet or a rules file."""

import re
from datetime import date
from pathlib import Path

from fizzle.core.commands.requests import SUFFIXES, Export, ExportForm
from fizzle.core.errors import Refusal
from fizzle.core.model.events.common import Said
from fizzle.core.model.record import Record
from fizzle.core.rules.rules_file import as_toml
from fizzle.core.scripts import as_script, as_setup
from fizzle.core.views.one_turn import chosen_turn
from fizzle.saves.disk import unused_path, write_atomically
from fizzle.saves.errors import cause_of, harmless
from fizzle.saves.names import path_as_typed
from fizzle.saves.session import Session

_PIXELS_A_UNIT = 2


def export_game(session: Session, name: str, request: Export) -> list[Said]:
    """Write the open game to a new file, as an `export` line asks, and say where."""
    record, stem, turn = session.record, name, None
    if request.turn:
        turn = chosen_turn(record, request.turn)
        stem += "-" + "-".join(re.findall(r"\w+", record.game.turn_name(turn)))
    began = session.file.began if session.file else date.today()
    path = _write_export(request.form, exported(request.form, name, record, began, turn), request.file_name, stem)
    words = [Said(harmless(f"Wrote {path.resolve()}"), "notable")]
    if turn:
        words.append(Said(f"It holds only {record.game.turn_name(turn)}."))
    if request.form in ("report", "html") and any(unit.hidden for unit in record.game.units.values()):
        words.append(Said("It names hidden units. `export discord` and `export bbcode` leave them out.", "doubt"))
    if request.form == "report":
        words.append(Said("That is Markdown. `export html` writes a web page.", "hint"))
    return words


def exported(form: ExportForm, name: str, record: Record, began: date, turn: int | None = None) -> str:
    """Return the text of a game's export in the given form, such as a report, a script or an SVG picture.

    A report is dated `began`. With `turn`, a report or a picture shows only that turn.
    """
    if form == "rules":
        return as_toml(record.game.rules)
    if form == "script":
        return as_script(name, record)
    if form == "setup":
        return as_setup(name, record)
    # The others are too slow to import at every start.
    if form == "units":
        from fizzle.core.sheets.export import as_csv

        return as_csv(record.game)
    from fizzle.core.views import report
    from fizzle.core.views.report import board_picture, card

    if form == "card":
        return card.as_card(record.game.rules)
    if form == "board":
        return board_picture.as_picture(name, record, turn)
    writers = {
        "report": report.as_report,
        "html": report.as_html_report,
        "discord": report.as_discord_report,
        "bbcode": report.as_forum_report,
    }
    return writers[form](name, record, f"{began.day} {began:%B %Y}", turn)


def file_contents(form: ExportForm, text: str, file_name: str) -> bytes:
    """Return an export as its file holds it: in UTF-8, or as a PNG picture if the board's file is named like one."""
    if form == "board" and file_name.casefold().endswith(".png"):
        import resvg_py

        return bytes(resvg_py.svg_to_bytes(svg_string=text, zoom=_PIXELS_A_UNIT))
    return text.encode(errors="replace")


def _write_export(form: ExportForm, text: str, file_name: str, stem: str) -> Path:
    """Write an export to a new file, and return its path. Refuse to replace a file that exists.

    If `file_name` is only a suffix, an unused name in the current folder is made from `stem`.
    """
    if form not in ("report", "html", "script", "rules"):
        stem += f"-{form}"
    try:
        if any(file_name == f".{suffixes[0]}" for suffixes in SUFFIXES.values()):
            path = unused_path(Path.cwd(), stem, file_name)
        else:
            path = path_as_typed(file_name)
        if path.exists():
            raise Refusal(f"{path} exists already, and is left alone. Give another file name, or none.")
        write_atomically(path, file_contents(form, text, path.name))
    except (OSError, RuntimeError) as error:
        cause = cause_of(error) if isinstance(error, OSError) else error
        raise Refusal(f"The {form} cannot be written: {cause}. Name another file: `export {form} FILE`.") from None
    return path
