"""One game's file, held open for play."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock
from tinydb import TinyDB
from tinydb.table import Document

from fizzle.core.model.record import Entry, Record
from fizzle.saves import format
from fizzle.saves.disk import unused_path, write_atomically
from fizzle.saves.errors import SaveError, cause_of
from fizzle.saves.format import Steps
from fizzle.saves.lock import lock_game
from fizzle.saves.names import name_key
from fizzle.saves.reading import Contents, read_game
from fizzle.saves.storage import AtomicStorage, backup_of


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SaveError(
            f"Not saved, so nothing changed: {cause_of(error)}. Free some space or allow writing in {path.parent}, "
            "and try again."
        ) from None


class GameFile:
    """Holds the game's lock until it is closed. A new game has no file until its first `append`."""

    def __init__(self, path: Path) -> None:
        self._lock: BaseFileLock | None = None
        # On a read-only disk the game still opens, and the lock is taken at the first write that works.
        with suppress(OSError):
            self._lock = lock_game(path)
        try:
            self.is_new = not os.path.lexists(path)
            contents = Contents(Record(), [], Steps()) if self.is_new else read_game(path)
            self.notice = self._restore(path, contents) if contents.damage else None
        except BaseException:
            self.close()
            raise
        self.record = contents.record
        self._storage = AtomicStorage(path, self.record.first_rules, contents.lines)
        self._steps, self._version = contents.steps, contents.version
        self._lines = TinyDB(storage=lambda: self._storage).table(format.LINES, cache_size=0)
        self._stamp = _stamp(path)
        self.is_migrated = False
        if contents.version < format.VERSION:
            self.is_migrated = True
            # Written now, so that what is said of an old game is said once. A read-only one still opens.
            with suppress(SaveError):
                self.append([])

    @property
    def path(self) -> Path:
        return self._storage.path

    @property
    def exists(self) -> bool:
        return self._stamp is not None

    def append(self, entries: Sequence[Entry]) -> None:
        first = len(self._storage.read().get(format.LINES, ())) + 1
        lines = self._steps.as_lines(entries)
        documents = [Document(format.as_document(line), number) for number, line in enumerate(lines, first)]
        with writing(self.path):
            self._hold_lock()
            if not self.exists and backup_of(self.path).exists():
                _keep_aside(backup_of(self.path), "old")
            if self._version < format.VERSION:
                _keep_aside(self.path, f"format-{self._version}")
                self._version = format.VERSION
            self._lines.insert_multiple(documents)
        for line in lines:
            self._steps.as_entry(line)
        self._stamp = _stamp(self.path)

    def mark_played(self) -> None:
        with suppress(OSError):
            os.utime(self.path)
        self._stamp = _stamp(self.path)

    def move_to(self, path: Path) -> None:
        old = self.path
        with writing(old):
            self._hold_lock()
            lock = self._lock if name_key(path.stem) == name_key(old.stem) else lock_game(path)
            try:
                old.rename(path)
            except OSError:
                if lock and lock is not self._lock:
                    lock.release()
                raise
        with suppress(OSError):
            backup_of(old).replace(backup_of(path))
        if lock is not self._lock:
            self.close()
        self._lock, self._storage.path = lock, path

    def close(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def _hold_lock(self) -> None:
        if self._lock is None:
            lock = lock_game(self.path)
            if _stamp(self.path) != self._stamp:
                lock.release()
                raise SaveError(f"`{self.path.stem}` was changed by another program. Quit and open it again.")
            self._lock = lock

    def _restore(self, path: Path, contents: Contents) -> str:
        try:
            kept = _keep_aside(path, "damaged")
            write_atomically([path], backup_of(path).read_bytes())
        except OSError as error:
            raise SaveError(
                f"{path} is damaged ({contents.damage}). Its backup is sound but cannot be restored: "
                f"{cause_of(error)}. Free some space or allow writing there, and try again."
            ) from None
        return f"The save was damaged ({contents.damage}) and is restored from its backup. It is kept as {kept}."


def _keep_aside(path: Path, label: str) -> Path:
    # A copy, so that a crash here cannot leave the game with no file and have it taken for a new one.
    kept = unused_path(path.parent, f"{path.name}.{label}", "")
    write_atomically([kept], path.read_bytes())
    return kept


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
