"""Loading a game from disk, from its backup if that is the better copy. Nothing here writes."""

import os
import re
from pathlib import Path

from fizzle.core.model.record import Entry
from fizzle.saves.copies import backup_of
from fizzle.saves.database import GameDatabase
from fizzle.saves.disk import holds
from fizzle.saves.errors import Damaged, Held, SaveError, cause_and_cure, cause_of

_HEADER = re.compile(rb'"game"\s*:\s*\{\s*"1"')


def read_game(path: Path) -> GameDatabase:
    """Load a game from its save, or from its backup if the save is damaged or shorter. Raises SaveError."""
    try:
        save = _read_save(path)
    except Damaged as damage:
        backup = _sound_backup(path)
        if backup:
            backup.damage, backup.backup_agrees = str(damage), True
            return backup
        raise SaveError(
            f"{path} is damaged ({damage}) and has no sound backup, so it is left untouched. "
            "Put a copy of your own in its place, or play another game with `--game NAME`."
        ) from None
    save.backup_agrees = holds(backup_of(path), *save.storage.pieces)
    if not save.backup_agrees:
        backup = _sound_backup(path)
        if backup and len(backup.entries) > len(save.entries) and is_start_of(save.entries, backup.entries):
            backup.damage, backup.backup_agrees = "it is shorter than its backup", True
            return backup
    return save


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


def _read_save(path: Path) -> GameDatabase:
    try:
        return GameDatabase(path)
    except FileNotFoundError:
        raise Damaged("it is missing") from None
    except Held as error:
        raise SaveError(f"{path} cannot be read: {cause_and_cure(error, path.parent)}") from None
    except OSError as error:
        raise SaveError(f"{path} cannot be read: {cause_of(error)}. Check the file and who may read it.") from None
    except SaveError as error:
        raise SaveError(f"{path} is left untouched. {error}") from None


def _sound_backup(path: Path) -> GameDatabase | None:
    """Return the game in a save's backup, or None if the backup cannot be loaded."""
    try:
        return GameDatabase(backup_of(path))
    except (Damaged, SaveError, OSError):
        return None
