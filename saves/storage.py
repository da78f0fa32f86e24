"""A TinyDB storage that is safe on a full disk and does not parse the file at each insert."""

from pathlib import Path

from tinydb.storages import Storage

from fizzle.saves import format
from fizzle.saves.disk import write_atomically
from fizzle.saves.format import Tables


def backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


class AtomicStorage(Storage):
    """Serves reads from memory. Each write replaces the backup and then the save, whole."""

    def __init__(self, path: Path, tables: Tables) -> None:
        self.path = path
        self._tables = tables

    def read(self) -> Tables:
        # TinyDB changes what it is given, and a write that fails must leave the cache as it was.
        return dict(self._tables)

    def write(self, data: Tables) -> None:
        write_atomically([backup_of(self.path), self.path], format.encode(data))
        self._tables = data
