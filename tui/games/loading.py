"""`load`: playing a file into the open game."""

from collections.abc import Sequence

from fizzle.core.errors import Refusal
from fizzle.core.model.events.common import Said
from fizzle.core.wording import counted
from fizzle.saves.session import Session
from fizzle.tui.files import read_rules
from fizzle.tui.spreadsheets.opening import Spreadsheet, read_script_or_sheets


def load(session: Session, file_name: str) -> list[Said]:
    """Load a script, a spreadsheet or a .toml file of house rules into the game, and return the words to show.

    If any part of the file is refused, nothing is loaded.
    """
    if file_name.casefold().endswith(".toml"):
        session.adopt(read_rules(file_name, files_only=True))
        return [Said(f"The game now plays by the rules in {file_name}.", "notable")]
    before = len(session.record.entries)
    lines = read_script_or_sheets(file_name, files_only=True)
    try:
        if isinstance(lines, Spreadsheet):
            answer = lines.answer(session.record)
            session.add(answer.entries)
            return [said for said in answer.said if isinstance(said, Said)]
        warnings = play_lines(session, lines)
    except Refusal as refusal:
        raise Refusal(f"Nothing was loaded. {file_name}, {refusal}") from None
    played = counted(len(session.record.entries) - before, "line")
    return [Said(f"Played {played} from {file_name}.", "notable"), *warnings]


def play_lines(session: Session, lines: Sequence[str]) -> list[Said]:
    """Play lines as a script, and return its warnings. If one is refused, undo them all and raise Refusal."""
    warnings: list[Said] = []
    with session.batch():
        for number, line in enumerate(lines, 1):
            try:
                answer = session.play(line)
            except Refusal as refusal:
                raise Refusal(f"line {number}: {refusal}") from None
            if answer:
                warnings += [Said(f"Line {number}: {text}", "doubt") for text in answer.notices]
    return warnings
