"""One game's file, held open for play."""

import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path

from filelock import BaseFileLock
from tinydb import TinyDB
from tinydb.table import Document

from fizzle.core.model.game import Game
from fizzle.core.model.record import Checkpoint, Entry, Record
from fizzle.core.wording import counted
from fizzle.saves import format
from fizzle.saves.checkpoint import LINES_APART, write_checkpoint
from fizzle.saves.copies import backup_of, keep_as_game, keep_aside, move_game
from fizzle.saves.disk import holds, read_file, stamp_of, write_atomically
from fizzle.saves.errors import Damaged, SaveError, cause_and_cure, cause_of, harmless
from fizzle.saves.format import Encoded, Steps
from fizzle.saves.loading import Contents, contents_of, is_lost, is_start_of, read_game
from fizzle.saves.lock import lock_game, lock_path
from fizzle.saves.names import name_of
from fizzle.saves.storage import AppendingStorage


@contextmanager
def writing(path: Path, failure: str = "Not saved, so nothing changed") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SaveError(f"{failure}: {cause_and_cure(error, path.parent)}") from None


class GameFile:
    """Holds the game's lock until it is closed. A new game has no file until its first `append`.

    Before each write it looks at what it is about to replace, and keeps whatever the open game lacks.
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
        contents = Contents(Record(), Steps(), date.today()) if self.is_new else read_game(self.path)
        self.record, self.began = contents.record, contents.began
        self._entries = list(self.record.entries)
        self._steps, self._checkpointed = contents.steps, contents.checkpointed
        self._blank = Encoded.under(self.record.first_rules, self.began)
        self._written = self._blank.found_in(contents.data, contents.checksum)
        self._known_backup = backup_stamp if contents.backup_agrees else None
        if contents.damage:
            self._restore(contents.damage)
        self.is_migrated = contents.version < format.VERSION
        if self.is_migrated or (self.exists and backup_stamp != self._known_backup):
            # Written now, so that what is said of the game is said once. A read-only one still opens.
            with suppress(SaveError):
                self.append([])

    def take_notices(self) -> list[str]:
        """What the referee should know of the files, each thing once."""
        notices, self._notices = self._notices, []
        return list(map(harmless, notices))

    def append(self, entries: Sequence[Entry]) -> None:
        with writing(self.path):
            self._hold_lock()
            was_removed = self.exists and not self.path.exists()
            earlier = self._earlier_lines()
            if earlier is None:
                steps, first, unsaved = Steps(), 1, [*self._entries, *entries]
            else:
                steps, first, unsaved = self._steps, len(self._entries) + 1, list(entries)
            lines = steps.as_lines(unsaved)
            storage = AppendingStorage(self.path, earlier or self._blank)
            database = TinyDB(storage=lambda: storage)
            database.table(format.LINES).insert_multiple(
                Document(format.as_document(line), number) for number, line in enumerate(lines, first)
            )
        for line in lines:
            steps.as_entry(line)
        self._entries += entries
        self._steps, self._written, self.exists = steps, storage.encoded, True
        self._back_up(storage)
        database.close()
        if was_removed:
            self._notices.append(f"{self.path} had been removed. It is written again, with the whole game.")

    def checkpoint_if_due(self, game: Game) -> None:
        """`game` is what all the lines saved so far come to."""
        if self._lock and self._written and len(self._entries) >= self._checkpointed + LINES_APART:
            self._checkpointed = len(self._entries)
            write_checkpoint(self.path, Checkpoint(self._checkpointed, game), self._written.extent)

    def secure(self) -> None:
        """Write the game again if its file has lost any of it, as the next line would."""
        if self.exists and not self._is_whole_on_disk():
            self.append([])

    def _is_whole_on_disk(self) -> bool:
        if self._is_as_written():
            return True
        try:
            return is_start_of(self._entries, contents_of(read_file(self.path), self.path).record.entries)
        except (OSError, Damaged, SaveError):
            return False

    def _is_as_written(self) -> bool:
        return self._written is not None and holds(self.path, *self._written.pieces())

    def mark_played(self) -> None:
        with suppress(OSError):
            os.utime(self.path)

    def move_to(self, path: Path) -> None:
        with writing(self.path, "Not renamed"):
            self._hold_lock()
            keeps_lock = self.path.is_symlink() or lock_path(path) == lock_path(self.path)
            lock = None if keeps_lock else lock_game(path)
            try:
                move_game(self.path, path)
            except OSError:
                if lock:
                    lock.release()
                raise
        if lock:
            self.close()
            self._lock = lock
        self.path = path

    def close(self) -> None:
        if self._lock:
            with suppress(OSError):  # Its folder may be gone.
                self._lock.release()
            self._lock = None

    def _hold_lock(self) -> None:
        if self._lock and not os.path.lexists(self._lock.lock_file):
            self.close()
        if self._lock is None:
            self._lock = lock_game(self.path)

    def _earlier_lines(self) -> Encoded | None:
        """The save's own bytes, if it is as this game left it."""
        if self._is_as_written():
            return self._written
        try:
            data = read_file(self.path)
        except FileNotFoundError:
            return None
        self._keep_if_foreign(data, "Another program changed the save", "damaged")
        return None

    def _back_up(self, storage: AppendingStorage) -> None:
        """The line is saved by now, so nothing here may refuse it."""
        backup = backup_of(self.path)
        try:
            if stamp_of(backup) not in (None, self._known_backup):
                self._keep_if_foreign(read_file(backup), "The backup did not match the save", "bak.old")
                self._known_backup = stamp_of(backup)
            storage.back_up()
        except OSError as error:
            if not self._backup_is_failing:
                self._notices.append(
                    f"The game is saved, but its backup {backup.name} is not up to date: {cause_of(error)}. "
                    "Another program may be holding it. Each line tries again."
                )
            self._backup_is_failing = True
        else:
            self._known_backup, self._backup_is_failing = stamp_of(backup), False

    def _keep_if_foreign(self, data: bytes, event: str, label: str) -> None:
        """Once, though the same bytes may be met in the backup, or again after a write that failed."""
        if (checksum := zlib.crc32(data)) not in self._kept:
            self._keep(data, event, label)
            self._kept.add(checksum)

    def _keep(self, data: bytes, event: str, label: str) -> None:
        try:
            other = contents_of(data, self.path)
        except (Damaged, SaveError):
            kept = keep_aside(self.path, data, label)
            self._notices.append(f"{event}. What it held is no game that this Fizzle can read, and is kept as {kept}.")
            return
        if not is_start_of(other.record.entries, self._entries):
            kept = keep_as_game(self.path, data, "other")
            self._notices.append(
                f"{event}. That version, of {counted(len(other.record.entries), 'line')}, is kept as the game "
                f"`{name_of(kept)}` ({kept}). This game goes on as it was."
            )
        elif other.version < format.VERSION and label == "damaged":
            keep_aside(self.path, data, f"format-{other.version}")

    def _restore(self, damage: str) -> None:
        notice = f"The save was damaged ({damage}) and is restored from its backup."
        with writing(self.path, f"{self.path} is damaged ({damage}). Its backup is sound but cannot be restored"):
            if self.path.exists():
                data = read_file(self.path)
                try:
                    contents_of(data, self.path)
                except Damaged:
                    notice += f" It is kept as {keep_aside(self.path, data, 'damaged')}."
                else:
                    kept = keep_as_game(self.path, data, "shorter")
                    notice += f" It is kept as the game `{name_of(kept)}` ({kept})."
            write_atomically(self.path, read_file(backup_of(self.path)), like=backup_of(self.path))
        self._notices.append(notice)
