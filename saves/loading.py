"""Loading a game from disk, from its backup if that is the better copy. Nothing here writes."""

import os
import re
from pathlib import Path

from fizzle.saves.copies import backup_of
from fizzle.saves.database import GameDatabase
from fizzle.saves.disk import holds
from fizzle.saves.errors import Damaged, Held, SaveError, cause_and_cure, cause_of

SAVE_HEADER = re.compile(rb'"game"\s*:\s*\{\s*"1"')


def read_game(path: Path) -> GameDatabase:
    """Load a game from its save, or from its backup if the save is damaged or shorter. Raises SaveError."""
    try:
        save = GameDatabase(path)
    except Damaged as damage:
        return _from_backup(path, str(damage))
    except FileNotFoundError:
        return _from_backup(path, "it is missing")
    except Held as error:
        raise SaveError(f"{path} cannot be read: {cause_and_cure(error, path.parent)}") from None
    except OSError as error:
        raise SaveError(f"{path} cannot be read: {cause_of(error)}. Check the file and who may read it.") from None
    except SaveError as error:
        raise SaveError(f"{path} is left untouched. {error}") from None
    if not holds(backup_of(path), *save.storage.pieces):
        backup = sound_game(backup_of(path))
        if backup and len(backup.entries) > len(save.entries) and save.is_start_of(backup):
            backup.damage = "it is shorter than its backup"
            return backup
    return save


def _from_backup(path: Path, damage: str) -> GameDatabase:
    backup = sound_game(backup_of(path))
    if backup is None:
        raise SaveError(
            f"{path} is damaged ({damage}) and has no sound backup, so it is left untouched. "
            "Put a copy of your own in its place, or play another game with `--game NAME`."
        )
    backup.damage = damage
    return backup


def sound_game(path: Path, data: bytes | None = None) -> GameDatabase | None:
    try:
        return GameDatabase(path, data)
    except (Damaged, SaveError, OSError):
        return None


def is_lost(path: Path) -> bool:
    return not os.path.lexists(path) and sound_game(backup_of(path)) is None


def is_stray(path: Path) -> bool:
    """Whether a file belongs to some other program, rather than being a sound or damaged save."""
    head = head_of(path)
    return bool(head.strip(b"\0 \r\n")) and not SAVE_HEADER.search(head) and not os.path.lexists(backup_of(path))


def head_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(200)
    except OSError:
        return b""
