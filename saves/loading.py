"""Reading a game from disk, from its backup if that is the better copy. Nothing here writes."""

import os
import re
from datetime import date
from pathlib import Path
from typing import NamedTuple

from msgspec import ValidationError

from fizzle.core.model.record import Entry, Record
from fizzle.saves import format
from fizzle.saves.checkpoint import read_checkpoint
from fizzle.saves.copies import backup_of
from fizzle.saves.disk import read_file
from fizzle.saves.errors import Damaged, Held, SaveError, cause_and_cure, cause_of
from fizzle.saves.format import Steps

_HEADER = re.compile(rb'"game"\s*:\s*\{\s*"1"')


class Contents(NamedTuple):
    record: Record
    steps: Steps
    began: date
    version: int = format.VERSION
    checksum: int = 0
    data: bytes = b""
    damage: str | None = None
    """What is wrong with the save, when this was read from the backup."""
    backup_agrees: bool = False
    """Whether the backup was seen to hold nothing that this lacks."""
    checkpointed: int = 0
    """How many lines a checkpoint stood in for."""


def read_game(path: Path) -> Contents:
    try:
        data = _bytes_of(path)
        agrees = _backup_is_start_of(path, data)
        contents = _contents_at(path, data)
    except Damaged as damage:
        if backup := _sound_backup(path):
            return backup._replace(damage=str(damage), backup_agrees=True)
        raise SaveError(
            f"{path} is damaged ({damage}) and has no sound backup, so it is left untouched. "
            "Put a copy of your own in its place, or play another game with `--game NAME`."
        ) from None
    if not agrees and (backup := _sound_backup(path)):
        ours, theirs = contents.record.entries, backup.record.entries
        if len(theirs) > len(ours) and is_start_of(ours, theirs):
            return backup._replace(damage="it is shorter than its backup", backup_agrees=True)
    return contents._replace(backup_agrees=agrees)


def contents_of(data: bytes, path: Path) -> Contents:
    """A save that does not say when its game began is dated by the file at that path."""
    decoded = format.decode(data)
    known = read_checkpoint(path, decoded)
    try:
        steps = Steps()
        record = Record(map(steps.as_entry, decoded.lines), decoded.rules, known)
        # The steps that stand have been folded, now or for the checkpoint.
        # The rest must be readable too, for `redo` and the log.
        for _, withdrawn in record.corrections:
            for step in withdrawn:
                len(step.events)
    except (LookupError, ValueError, ValidationError, RecursionError):
        raise Damaged("its lines do not make a game") from None
    began, checkpointed = decoded.began or _day_written(path), known.entries if known else 0
    return Contents(record, steps, began, decoded.version, decoded.checksum, data, checkpointed=checkpointed)


def _day_written(path: Path) -> date:
    try:
        return date.fromtimestamp(path.stat().st_mtime)
    except (OSError, OverflowError, ValueError):
        return date.today()


def is_start_of(shorter: list[Entry], longer: list[Entry]) -> bool:
    return longer[: len(shorter)] == shorter


def is_lost(path: Path) -> bool:
    """Whether nothing is left of a game at that path."""
    return not os.path.lexists(path) and _sound_backup(path) is None


def is_stray(path: Path) -> bool:
    """Whether it is some other program's file, as against a save, sound or damaged."""
    try:
        with path.open("rb") as file:
            head = file.read(200)
    except OSError:
        return False
    return bool(head.strip(b"\0 \r\n")) and not _HEADER.search(head) and not os.path.lexists(backup_of(path))


def _bytes_of(path: Path) -> bytes:
    try:
        return read_file(path)
    except FileNotFoundError:
        raise Damaged("it is missing") from None
    except Held as error:
        raise SaveError(f"{path} cannot be read: {cause_and_cure(error, path.parent)}") from None
    except OSError as error:
        raise SaveError(f"{path} cannot be read: {cause_of(error)}. Check the file and who may read it.") from None


def _contents_at(path: Path, data: bytes) -> Contents:
    try:
        return contents_of(data, path)
    except SaveError as error:
        raise SaveError(f"{path} is left untouched. {error}") from None


def _backup_is_start_of(path: Path, data: bytes) -> bool:
    try:
        return format.begins_with(data, read_file(backup_of(path)))
    except OSError:
        return False


def _sound_backup(path: Path) -> Contents | None:
    try:
        return contents_of(read_file(backup_of(path)), backup_of(path))
    except (Damaged, SaveError, OSError):
        return None
