"""A TinyDB storage that is safe on a full disk, and whose inserts never parse or encode the lines before them."""

import os
from contextlib import suppress
from pathlib import Path

from tinydb.storages import Storage

from fizzle.saves.copies import backup_of
from fizzle.saves.disk import hidden_beside, real_path, write_atomically
from fizzle.saves.format import LINES, Encoded, Tables

# From this size, writing the backup afresh at every line would be felt at the keyboard.
_LARGE_SAVE = 1_000_000


class AppendingStorage(Storage):
    """Lines are only ever added, so TinyDB is shown none of the earlier ones, whose bytes are copied as they are.

    Each write replaces the save whole. `back_up` then leaves a backup that is at most one line behind.
    """

    def __init__(self, path: Path, earlier: Encoded) -> None:
        self._path = path
        self.encoded = earlier
        self._previous_save: Path | None = None

    def read(self) -> Tables:
        return {LINES: {}}

    def write(self, data: Tables) -> None:
        encoded = self.encoded.extended_by(data[LINES])
        if len(data[LINES]) == 1 and self.encoded.extent.size > _LARGE_SAVE:
            self._previous_save = self._second_name()
        try:
            write_atomically(self._path, *encoded.pieces(), like=self._model())
        except OSError:
            self.close()
            raise
        self.encoded = encoded

    def back_up(self) -> None:
        backup = backup_of(self._path)
        pieces = self.encoded.pieces()
        if self._previous_save and not backup.is_symlink():
            self._previous_save.replace(backup)
        else:
            # The next line tries again, so none waits for a backup that is held.
            write_atomically(backup, *pieces, like=self._path, patient=False)

    def close(self) -> None:
        if self._previous_save:
            with suppress(OSError):
                self._previous_save.unlink()

    def _model(self) -> Path:
        return self._path if self._path.exists() else backup_of(self._path)

    def _second_name(self) -> Path | None:
        """A hard link that keeps the present save alive once it is replaced, where the disk has such links."""
        link = hidden_beside(self._path, self._path.name, "old")
        try:
            link.unlink(missing_ok=True)
            os.link(real_path(self._path), link)
        except OSError:
            return None
        return link
