"""Exports: a game as a report, a post, a picture, a script, a spreadsheet or a rules file."""

import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from fizzle.core.commands.requests import SHARED_FORMS, SUFFIXES, Export, ExportForm
from fizzle.core.errors import Refusal
from fizzle.core.model.events.common import Said
from fizzle.core.model.record import Record
from fizzle.core.rules.rules_file import as_toml
from fizzle.core.scripts import as_script, as_setup
from fizzle.core.views.one_turn import chosen_turn
from fizzle.core.wording import listed
from fizzle.saves.disk import unused_path
from fizzle.saves.errors import cause_of, harmless
from fizzle.saves.guard import write_guarded
from fizzle.saves.names import path_as_typed
from fizzle.saves.session import Session

_PIXELS_A_UNIT = 2


def export_game(session: Session, name: str, request: Export) -> list[Said]:
    record, stem, turn = session.record, name, None
    if request.turn:
        turn = chosen_turn(record, request.turn)
        stem += "-" + "-".join(re.findall(r"\w+", record.game.turn_name(turn)))
    stem += "".join(f"-{word}" for word in re.findall(r"\w+", request.side or "")) + "-secrets" * request.secrets
    began = session.file.began if session.file else date.today()
    path = _write_export(request.form, exported(request, name, record, began, turn), request.file_name, stem)
    words = [Said(harmless(f"Wrote {path.resolve()}"), "notable")]
    if turn:
        words.append(Said(f"It holds only {record.game.turn_name(turn)}."))
    words += [Said(remark, "doubt") for remark in about_secrets(request, record, "secrets")]
    if request.form == "report":
        words.append(Said("That is Markdown. `export html` writes a web page.", "hint"))
    return words


def about_secrets(request: Export, record: Record, asking: str) -> Iterator[str]:
    """Tell the referee what an export leaves out or gives away. `asking` is the word that would put secrets in."""
    from fizzle.core.views.public import public_roster, secrets  # Too slow to import at every start.

    kept = sorted(secrets.secrets_in(secrets.with_hiding_kept(record).steps, request.side).kept)
    if not kept:
        return
    if request.form in ("script", "setup"):
        yield "It must play the game again, so it holds everything, hidden units included."
    elif request.secrets:
        yield "It holds secrets, so keep it from the players."
    elif request.form in SHARED_FORMS:
        words = "" if request.form in ("units", "board") else ", every note and the reasons for `adjust`"
        yield f"Left out: the hidden units ({listed(kept)}){words}. Add `{asking}` to have them."
        roster = public_roster(record, request.side).items()
        if renamed := [f"{name} is {unit.name}" for name, unit in roster if name != unit.name]:
            yield f"So that no number tells of a hidden unit, {listed(renamed, most=40)} in it."


def exported(request: Export, name: str, record: Record, began: date, turn: int | None = None) -> str:
    """Return the text of a game's export in the given form, such as a report, a script or an SVG picture.

    A report is dated `began`. With `turn`, a report or a picture shows only that turn.
    """
    form = request.form
    if form == "rules":
        return as_toml(record.game.rules)
    if form == "script":
        return as_script(name, record)
    if form == "setup":
        return as_setup(name, record)
    # The others are too slow to import at every start.
    if form == "units":
        from fizzle.core.sheets.export import as_csv
        from fizzle.core.views.public import public_roster

        if request.secrets:
            units = record.game.units.values()
            return as_csv(record.game, (unit for unit in units if request.side in (None, unit.side)))
        return as_csv(record.game, public_roster(record, request.side).values())
    from fizzle.core.views import report
    from fizzle.core.views.report import board_picture, card

    if form == "card":
        return card.as_card(record.game.rules)
    if form == "board":
        return board_picture.as_picture(name, record, turn, secrets=request.secrets)
    writers = {
        "report": report.as_report,
        "html": report.as_html_report,
        "discord": report.as_discord_report,
        "bbcode": report.as_forum_report,
    }
    return writers[form](name, record, f"{began.day} {began:%B %Y}", turn, secrets=request.secrets)


def file_contents(form: ExportForm, text: str, file_name: str) -> bytes:
    """Return an export as its file holds it: in UTF-8, or as a PNG picture if the board's file is named like one."""
    if form == "board" and file_name.casefold().endswith(".png"):
        import font_roboto  # type: ignore[import-untyped]
        import resvg_py

        fonts = [font_roboto.Roboto, font_roboto.RobotoBold]
        return bytes(resvg_py.svg_to_bytes(text, zoom=_PIXELS_A_UNIT, font_files=fonts, sans_serif_family="Roboto"))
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
        write_guarded(path, file_contents(form, text, path.name))
    except (OSError, RuntimeError) as error:
        cause = cause_of(error) if isinstance(error, OSError) else error
        raise Refusal(f"The {form} cannot be written: {cause}. Name another file: `export {form} FILE`.") from None
    return path
