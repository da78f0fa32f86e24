"""One game's file, held open for play."""

import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path

from filelock import BaseFileLock

from fizzle.core.model.record import Entry
from fizzle.core.model.standard import STANDARD
from fizzle.core.wording import counted
from fizzle.saves import format
from fizzle.saves.copies import backup_of, keep_as_game, keep_aside, move_game
from fizzle.saves.database import GameDatabase
from fizzle.saves.disk import holds, read_file, stamp_of, write_atomically
from fizzle.saves.errors import Damaged, SaveError, cause_and_cure, cause_of, harmless
from fizzle.saves.loading import is_lost, is_start_of, read_game
from fizzle.saves.lock import lock_game, lock_path
from fizzle.saves.names import name_of


@contextmanager
def writing(path: Path, failure: str = "Not saved, so nothing changed") -> Iterator[None]:
    """Turn an OSError into a SaveError that starts with `failure` and gives the cause and the way out."""
    try:
        yield
    except OSError as error:
        raise SaveError(f"{failure}: {cause_and_cure(error, path.parent)}") from None


class GameFile:
    """An open game's save and backup, locked until `close`. A new game has no file until its first `append`.

    Before each write it looks at the file that it is about to replace, and keeps whatever the open game lacks.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock: BaseFileLock | None = None
        self._notices: list[str] = []
        self._backup_is_failing = False
        self._kept: set[int] = set()
        # On a read-only disk the game still opens, and the lock is taken at the first write that works.
        with suppress(OSError):
            self._lock = lock_game(path)
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    def _open(self) -> None:
        backup_stamp = stamp_of(backup_of(self.path))
        self.is_new = is_lost(self.path)
        self.exists = not self.is_new
        if self.is_new:
            empty_save = b"".join(format.encode(format.make_tables(date.today(), STANDARD, [])))
            self._database = GameDatabase(self.path, empty_save)
        else:
            self._database = read_game(self.path)
        self.record, self.began, self._storage = self._database.record, self._database.began, self._database.storage
        self._storage.path = self.path  # It may have been loaded from the backup.
        self._known_backup = None
        if self._database.backup_agrees:
            self._known_backup = backup_stamp
        if self._database.damage:
            self._restore(self._database.damage)
        self.is_migrated = self._storage.version < format.VERSION
        if self.is_migrated or (self.exists and backup_stamp != self._known_backup):
            # Written now, so that the notices are not repeated at the next opening. A read-only one still opens.
            with suppress(SaveError):
                self.append([])

    def take_notices(self) -> list[str]:
        """Return the messages about the files that the referee has not seen yet, and forget them."""
        notices, self._notices = self._notices, []
        return list(map(harmless, notices))

    def append(self, entries: Sequence[Entry]) -> None:
        """Save these entries in one write, and then update the backup. On SaveError, none of them is saved."""
        with writing(self.path):
            self._hold_lock()
            was_removed = self.exists and not self.path.exists()
            self._keep_save_if_changed()
            self._database.add(entries)
        self.exists = True
        self._back_up()
        if was_removed:
            self._notices.append(f"{self.path} had been removed. It is written again, with the whole game.")

    def secure(self) -> None:
        """Write the game again if its file has lost any of it."""
        if self.exists and not self._is_whole_on_disk():
            self.append([])

    def _is_whole_on_disk(self) -> bool:
        if holds(self.path, *self._storage.pieces):
            return True
        try:
            return is_start_of(self._database.entries, GameDatabase(self.path).entries)
        except (OSError, Damaged, SaveError):
            return False

    def mark_played(self) -> None:
        """Touch the save, so that this game counts as the one last played."""
        with suppress(OSError):
            os.utime(self.path)

    def move_to(self, path: Path) -> None:
        with writing(self.path, "Not renamed"):
            self._hold_lock()
            keeps_lock = self.path.is_symlink() or lock_path(path) == lock_path(self.path)
            lock = None
            if not keeps_lock:
                lock = lock_game(path)
            try:
                move_game(self.path, path)
            except OSError:
                if lock:
                    lock.release()
                raise
        if lock:
            self.close()
            self._lock = lock
        self.path = self._storage.path = path

    def close(self) -> None:
        if self._lock:
            with suppress(OSError):  # Its folder may be gone.
                self._lock.release()
            self._lock = None

    def _hold_lock(self) -> None:
        """Take the lock if it is not held, or if its file has been removed."""
        if self._lock and not os.path.lexists(self._lock.lock_file):
            self.close()
        if self._lock is None:
            self._lock = lock_game(self.path)

    def _keep_save_if_changed(self) -> None:
        """Keep a copy of the save before it is replaced, if another program changed it or its format is old."""
        if self._storage.version == format.VERSION and holds(self.path, *self._storage.pieces):
            return
        try:
            data = read_file(self.path)
        except FileNotFoundError:
            return
        self._keep_once(data, "Another program changed the save", "damaged")

    def _back_up(self) -> None:
        """Make the backup the same as the save. A failure is only a notice, because the line is saved already."""
        backup = backup_of(self.path)
        try:
            if stamp_of(backup) not in (None, self._known_backup):
                self._keep_once(read_file(backup), "The backup did not match the save", "bak.old")
                self._known_backup = stamp_of(backup)
            # The next line tries again, so none waits for a backup that is held.
            write_atomically(backup, *self._storage.pieces, like=self.path, patient=False)
        except OSError as error:
            if not self._backup_is_failing:
                self._notices.append(
                    f"The game is saved, but its backup {backup.name} is not up to date: {cause_of(error)}. "
                    "Another program may be holding it. Each line tries again."
                )
            self._backup_is_failing = True
        else:
            self._known_backup, self._backup_is_failing = stamp_of(backup), False

    def _keep_once(self, data: bytes, cause: str, label: str) -> None:
        """Call `_keep`, unless these bytes were met before, in the other file or at a write that failed."""
        checksum = zlib.crc32(data)
        if checksum not in self._kept:
            self._keep(data, cause, label)
            self._kept.add(checksum)

    def _keep(self, data: bytes, cause: str, label: str) -> None:
        """Copy bytes that are about to be overwritten, if they hold anything that the open game lacks."""
        try:
            other = GameDatabase(self.path, data)
        except (Damaged, SaveError):
            kept = keep_aside(self.path, data, label)
            self._notices.append(f"{cause}. What it held is no game that this Fizzle can read, and is kept as {kept}.")
            return
        if not is_start_of(other.entries, self._database.entries):
            kept = keep_as_game(self.path, data, "other")
            self._notices.append(
                f"{cause}. That version, of {counted(len(other.entries), 'line')}, is kept as the game "
                f"`{name_of(kept)}` ({kept}). This game goes on as it was."
            )
        elif other.storage.version < format.VERSION and label == "damaged":
            keep_aside(self.path, data, f"format-{other.storage.version}")

    def _restore(self, damage: str) -> None:
        """Replace a damaged or shorter save with its backup, and keep a copy of what it held."""
        notice = f"The save was damaged ({damage}) and is restored from its backup."
        with writing(self.path, f"{self.path} is damaged ({damage}). Its backup is sound but cannot be restored"):
            if self.path.exists():
                data = read_file(self.path)
                try:
                    GameDatabase(self.path, data)
                except Damaged:
                    notice += f" It is kept as {keep_aside(self.path, data, 'damaged')}."
                else:
                    kept = keep_as_game(self.path, data, "shorter")
                    notice += f" It is kept as the game `{name_of(kept)}` ({kept})."
            write_atomically(self.path, read_file(backup_of(self.path)), like=backup_of(self.path))
        self._notices.append(notice)
