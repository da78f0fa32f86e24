"""`load`: playing a file into the open game."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fizzle.core.commands.requests import Load
from fizzle.core.errors import Refusal
from fizzle.core.model.events.common import Said, Telling
from fizzle.core.playing import command_in
from fizzle.core.referee import Answer
from fizzle.core.wording import counted
from fizzle.saves.session import Session
from fizzle.tui.files import read_rules
from fizzle.tui.spreadsheets.opening import Spreadsheet, read_script_or_sheets


class Reading(NamedTuple):
    """How a spreadsheet was read. It counts only when `accept` is called."""

    account: Sequence[Telling]
    accept: Callable[[], list[Said]]


def load(session: Session, request: Load) -> Sequence[Telling] | Reading:
    """Load a script or a .toml file of house rules and return the words to show, or read a spreadsheet.

    If any part of the file is refused, nothing is loaded.
    """
    file_name = request.file_name
    if file_name.casefold().endswith(".toml") and not request.meanings:
        session.adopt(read_rules(file_name, files_only=True))
        return [Said(f"The game now plays by the rules in {file_name}.", "notable")]
    before = len(session.record.entries)
    lines = read_script_or_sheets(file_name, files_only=True)
    if isinstance(lines, Spreadsheet):
        answer = _answer(session, lines, request, asks=True)

        def accept() -> list[Said]:
            session.add(answer.entries)
            return [Said(f"Loaded {file_name}. `undo` takes it all back.", "notable")]

        return Reading(answer.said, accept) if answer.entries else answer.said
    if request.meanings:
        raise Refusal(f"{file_name} has no header with Type, Unit or Name, so it has no columns. Add one.")
    try:
        warnings = play_lines(session, lines)
    except Refusal as refusal:
        raise Refusal(f"Nothing was loaded. {file_name}, {refusal}") from None
    played = counted(len(session.record.entries) - before, "line")
    return [Said(f"Played {played} from {file_name}.", "notable"), *warnings]


def _answer(session: Session, spreadsheet: Spreadsheet, request: Load, *, asks: bool) -> Answer:
    from fizzle.core.sheets.loading import rule_on_sheets  # Too slow to import for every script.

    try:
        return rule_on_sheets(session.record, spreadsheet.sheets, request.meanings, asks=asks)
    except Refusal as refusal:
        raise Refusal(f"Nothing was loaded. {request.file_name}, {refusal}") from None


def play_line(session: Session, line: str) -> Answer | None:
    """Play a line of a script, which may `load` a spreadsheet but no other file."""
    if line.casefold().split()[:1] == ["load"] and isinstance(request := command_in(session.game, line.strip()), Load):
        spreadsheet = read_script_or_sheets(request.file_name, files_only=True)
        if isinstance(spreadsheet, Spreadsheet):
            answer = _answer(session, spreadsheet, request, asks=False)
            session.add(answer.entries)
            return answer
    return session.play(line)


def play_lines(session: Session, lines: Sequence[str]) -> list[Said]:
    """Play lines as a script, and return its warnings. If one is refused, undo them all and raise Refusal."""
    warnings: list[Said] = []
    with session.batch():
        for number, line in enumerate(lines, 1):
            try:
                answer = play_line(session, line)
            except Refusal as refusal:
                raise Refusal(f"line {number}: {refusal}") from None
            if answer:
                warnings += [Said(f"Line {number}: {text}", "doubt") for text in answer.notices]
    return warnings
