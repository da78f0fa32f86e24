"""Exports: a game as a report, a script, a spreadsheet or a rules file."""

from datetime import date
from pathlib import Path

from fizzle.core.errors import Refusal
from fizzle.core.language.requests import ExportForm
from fizzle.core.language.rules_file import as_toml
from fizzle.core.model.record import Record
from fizzle.core.views.script import as_script, as_setup
from fizzle.saves.disk import unused_path, write_atomically
from fizzle.saves.errors import cause_of
from fizzle.saves.names import path_as_typed


def exported(form: ExportForm, name: str, record: Record, began: date) -> str:
    """Return the text of an export. A report is dated by the day that the game `began`."""
    if form == "rules":
        return as_toml(record.game.rules)
    if form == "script":
        return as_script(name, record)
    if form == "setup":
        return as_setup(name, record)
    if form == "units":
        from fizzle.core.sheets.export import as_csv

        return as_csv(record.game)
    from fizzle.core.views.report import as_html_report, as_report  # Too slow for every start.

    day = f"{began.day} {began:%B %Y}"
    if form == "html":
        return as_html_report(name, record, day)
    return as_report(name, record, day)


def write_export(form: ExportForm, text: str, file_name: str, game_name: str) -> Path:
    """Write an export to a new file, and return its path. If `file_name` is only a suffix, the game names the file."""
    stem = game_name
    if form in ("setup", "units"):
        stem += f"-{form}"
    try:
        if file_name in (".md", ".html", ".txt", ".toml", ".csv"):
            path = unused_path(Path.cwd(), stem, file_name)
        else:
            path = path_as_typed(file_name)
        if path.exists():
            raise Refusal(f"{path} exists already, and is left alone. Give another file name, or none.")
        write_atomically(path, text.encode())
    except (OSError, RuntimeError) as error:
        cause = cause_of(error) if isinstance(error, OSError) else error
        raise Refusal(f"The {form} cannot be written: {cause}. Name another file: `export {form} FILE`.") from None
    return path
