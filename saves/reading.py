"""Reading a game from disk, from its backup if the save is damaged. Nothing here writes."""

from pathlib import Path
from typing import NamedTuple

from msgspec import ValidationError

from fizzle.core.model.record import Record
from fizzle.saves import format
from fizzle.saves.errors import Damaged, SaveError, cause_of
from fizzle.saves.format import Line, Steps
from fizzle.saves.storage import backup_of


class Contents(NamedTuple):
    record: Record
    lines: list[Line]
    steps: Steps
    version: int = format.VERSION
    damage: str | None = None
    """What is wrong with the save, when this was read from the backup."""


def read_game(path: Path) -> Contents:
    try:
        return _read(path)
    except Damaged as damage:
        try:
            return _read(backup_of(path))._replace(damage=str(damage))
        except (Damaged, SaveError):
            raise SaveError(
                f"{path} is damaged ({damage}) and has no sound backup, so it is left untouched. "
                "Put a copy of your own in its place, or play another game with `--game NAME`."
            ) from None


def _read(path: Path) -> Contents:
    try:
        decoded = format.decode(path.read_bytes())
    except OSError as error:
        raise SaveError(f"{path} cannot be read: {cause_of(error)}. Check the file and who may read it.") from None
    except SaveError as error:
        raise SaveError(f"{path} is left untouched. {error}") from None
    try:
        steps = Steps()
        return Contents(
            Record(map(steps.as_entry, decoded.lines), decoded.rules), decoded.lines, steps, decoded.version
        )
    except (LookupError, ValueError, ValidationError):
        raise Damaged("its lines do not make a game") from None
