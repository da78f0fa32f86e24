"""Loading a game from disk, from its backup if that is the better copy. Nothing here writes."""

import os
import re
from datetime import date
from pathlib import Path
from typing import NamedTuple

from fizzle.core.model.record import Entry, Record
from fizzle.saves.copies import backup_of
from fizzle.saves.database import GameDatabase
from fizzle.saves.disk import holds
from fizzle.saves.errors import Damaged, Held, SaveError, cause_and_cure, cause_of
from fizzle.saves.storage import SaveStorage

_HEADER = re.compile(rb'"game"\s*:\s*\{\s*"1"')


class Contents(NamedTuple):
    """A game as it was found on disk."""

    database: GameDatabase
    version: int
    """The format that its file was in."""
    damage: str | None = None
    """What is wrong with the save, if the game had to come from the backup."""
    backup_agrees: bool = False
    """Whether the backup is known to hold this same game."""

    @property
    def record(self) -> Record:
        return self.database.record

    @property
    def began(self) -> date:
        return self.database.began


def read_game(path: Path) -> Contents:
    """Load a game from its save, or from its backup if the save is damaged or shorter. Raises SaveError."""
    try:
        contents = _read_save(path)
    except Damaged as damage:
        backup = _sound_backup(path)
        if backup:
            return backup._replace(damage=str(damage), backup_agrees=True)
        raise SaveError(
            f"{path} is damaged ({damage}) and has no sound backup, so it is left untouched. "
            "Put a copy of your own in its place, or play another game with `--game NAME`."
        ) from None
    if holds(backup_of(path), *contents.database.storage.pieces):
        return contents._replace(backup_agrees=True)
    backup = _sound_backup(path)
    if backup:
        ours, theirs = contents.record.entries, backup.record.entries
        if len(theirs) > len(ours) and is_start_of(ours, theirs):
            return backup._replace(damage="it is shorter than its backup", backup_agrees=True)
    return contents


def contents_of(data: bytes | None, path: Path) -> Contents:
    """Load the game in these bytes, or in the file if `data` is None. Raises Damaged, SaveError or OSError."""
    storage = SaveStorage(path, data)
    return Contents(GameDatabase(storage), storage.version)


def is_start_of(shorter: list[Entry], longer: list[Entry]) -> bool:
    return longer[: len(shorter)] == shorter


def is_lost(path: Path) -> bool:
    """Whether the path has neither a save nor a sound backup."""
    return not os.path.lexists(path) and _sound_backup(path) is None


def is_stray(path: Path) -> bool:
    """Whether a file belongs to some other program, rather than being a sound or damaged save."""
    try:
        with path.open("rb") as file:
            head = file.read(200)
    except OSError:
        return False
    return bool(head.strip(b"\0 \r\n")) and not _HEADER.search(head) and not os.path.lexists(backup_of(path))


def _read_save(path: Path) -> Contents:
    try:
        return contents_of(None, path)
    except FileNotFoundError:
        raise Damaged("it is missing") from None
    except Held as error:
        raise SaveError(f"{path} cannot be read: {cause_and_cure(error, path.parent)}") from None
    except OSError as error:
        raise SaveError(f"{path} cannot be read: {cause_of(error)}. Check the file and who may read it.") from None
    except SaveError as error:
        raise SaveError(f"{path} is left untouched. {error}") from None


def _sound_backup(path: Path) -> Contents | None:
    """Return the game in a save's backup, or None if the backup cannot be loaded."""
    try:
        return contents_of(None, backup_of(path))
    except (Damaged, SaveError, OSError):
        return None
