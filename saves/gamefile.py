"""One game's file, held open for play."""

import os
import zlib
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path

from fizzle.core.model.record import Entry
from fizzle.core.model.standard import STANDARD
from fizzle.core.wording import counted
from fizzle.saves import format
from fizzle.saves.copies import backup_of, keep_as_game, keep_aside, move_game
from fizzle.saves.database import GameDatabase
from fizzle.saves.disk import holds, read_file, write_atomically
from fizzle.saves.errors import SaveError, cause_of, harmless, writing
from fizzle.saves.loading import is_lost, read_game, sound_game
from fizzle.saves.lock import GameLock
from fizzle.saves.names import name_of


class GameFile:
    """An open game's save and backup, locked until `close`. A new game has no file until its first `append`.

    Before each write it looks at the file that it is about to replace, and keeps whatever the open game lacks.
    If `is_lazy`, nothing is created, mended or upgraded until there is an entry to save.
    """

    def __init__(self, path: Path, *, is_lazy: bool = False) -> None:
        self.path = path
        self._is_lazy = is_lazy
        self._lock = GameLock(path)
        self._notices: list[str] = []
        self._backup_is_failing = False
        self._seen: set[int] = set()
        """The checksums of the other versions that have been dealt with, so that none is kept twice."""
        with suppress(OSError):  # On a read-only disk the game still opens. Each write tries for the lock again.
            self._lock.hold()
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    def _open(self) -> None:
        self.is_new = is_lost(self.path)
        self.exists = not self.is_new
        if self.is_new:
            empty_save = b"".join(format.encode(format.make_tables(date.today(), STANDARD)))
            self._database = GameDatabase(self.path, empty_save)
        else:
            self._database = read_game(self.path)
        self.record, self.began, self._storage = self._database.record, self._database.began, self._database.storage
        if self._is_lazy:
            if self._database.damage:
                self._notices.append(f"{self.path} is damaged ({self._database.damage}), so its backup is read.")
            return
        self._restore()
        is_migrated = self._storage.version < format.VERSION
        backup = backup_of(self.path)
        if is_migrated or (self.exists and os.path.lexists(backup) and not holds(backup, *self._storage.pieces)):
            # Written now, so that the notices are not repeated at the next opening. A read-only one still opens.
            with suppress(SaveError):
                self.append([])

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return list(map(harmless, notices))

    def append(self, entries: Sequence[Entry]) -> None:
        """Save these entries in one write, and then update the backup. On SaveError, none of them is saved."""
        if self._is_lazy and not entries:
            return
        last_written = self._storage.pieces
        with writing(self.path):
            self._lock.hold()
            self._restore()
            is_there = self.path.exists()
            if is_there and (self._storage.version < format.VERSION or not holds(self.path, *last_written)):
                self._keep(read_file(self.path), "Another program changed the save", "damaged")
            self._database.add(entries)
        self._back_up(last_written)
        if self.exists and not is_there:
            self._notices.append(f"{self.path} had been removed. It is written again, with the whole game.")
        self.exists, self._is_lazy = True, False

    def secure(self) -> None:
        """Write the game again if its file has lost any of it."""
        if self.exists and not holds(self.path, *self._storage.pieces):
            on_disk = sound_game(self.path)
            if on_disk is None or not self._database.is_start_of(on_disk):
                self.append([])

    def mark_played(self) -> None:
        """Touch the save, so that this game counts as the one last played."""
        with suppress(OSError):
            os.utime(self.path)

    def move_to(self, path: Path) -> None:
        """Rename the game. Both names are locked while its files move."""
        with writing(self.path, "Not renamed"):
            self._lock.hold()
            other_lock = GameLock(path)
            needs_other_lock = other_lock.file != self._lock.file and not self.path.is_symlink()
            try:
                if needs_other_lock:
                    other_lock.hold()
                move_game(self.path, path)
                if needs_other_lock:
                    # The new name's lock is kept, and the old name's is the one that is closed below.
                    self._lock, other_lock = other_lock, self._lock
            finally:
                other_lock.close()
        self.path = self._storage.path = path

    def close(self) -> None:
        self._lock.close()

    def _back_up(self, last_written: Sequence[bytes]) -> None:
        """Make the backup the same as the save. A failure is only a notice, because the line is saved already."""
        backup = backup_of(self.path)
        try:
            # The next line tries again, so none waits for a backup that is held.
            if backup.exists() and not holds(backup, *last_written):
                self._keep(read_file(backup, patient=False), "The backup did not match the save", "bak.old")
            write_atomically(backup, *self._storage.pieces, like=self.path, patient=False)
            self._backup_is_failing = False
        except OSError as error:
            if not self._backup_is_failing:
                self._notices.append(
                    f"The game is saved, but its backup {backup.name} is not up to date: {cause_of(error)}. "
                    "Another program may be holding it. Each line tries again."
                )
            self._backup_is_failing = True

    def _keep(self, data: bytes, cause: str, label: str) -> None:
        """Copy bytes that are about to be overwritten, if they hold what the open game lacks or are an older save."""
        checksum = zlib.crc32(data)
        if checksum in self._seen:
            return
        other = sound_game(self.path, data)
        if other is None:
            kept = keep_aside(self.path, data, label)
            self._notices.append(f"{cause}. What it held is no game that this Fizzle can read, and is kept as {kept}.")
        elif not other.is_start_of(self._database):
            kept = keep_as_game(self.path, data, "other")
            self._notices.append(
                f"{cause}. That version, of {counted(len(other.entries), 'line')}, is kept as the game "
                f"`{name_of(kept)}` ({kept}). This game goes on as it was."
            )
        elif other.storage.version < format.VERSION and label == "damaged":
            keep_aside(self.path, data, f"format-{other.storage.version}")
        self._seen.add(checksum)

    def _restore(self) -> None:
        """Replace a damaged or shorter save with the backup that was loaded, and keep a copy of what it held."""
        damage = self._database.damage
        if not damage:
            return
        self._storage.path = self.path
        notice = f"The save was damaged ({damage}) and is restored from its backup."
        with writing(self.path, f"{self.path} is damaged ({damage}). Its backup is sound but cannot be restored"):
            if sound_game(self.path):
                kept = keep_as_game(self.path, read_file(self.path), "shorter")
                notice += f" It is kept as the game `{name_of(kept)}` ({kept})."
            elif self.path.exists():
                notice += f" It is kept as {keep_aside(self.path, read_file(self.path), 'damaged')}."
            write_atomically(self.path, *self._storage.pieces, like=backup_of(self.path))
        self._database.damage = None
        self._notices.append(notice)
