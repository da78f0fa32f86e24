"""A TinyDB storage that is safe on a full disk and does not parse the file at each insert."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from tinydb.storages import Storage

from fizzle.core.model.tables import Rules
from fizzle.saves.disk import write_atomically
from fizzle.saves.format import LINES, Encoder, Line, Tables, as_document

# From this size, writing the backup afresh at every line would be felt at the keyboard.
_LARGE_SAVE = 1_000_000


def backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


class AtomicStorage(Storage):
    """Serves reads from memory. Each write replaces the save whole, and leaves a backup at most one line behind."""

    def __init__(self, path: Path, rules: Rules, lines: Sequence[Line]) -> None:
        self.path = path
        self._tables = {LINES: {str(number): as_document(line) for number, line in enumerate(lines, 1)}}
        self._encoder = Encoder.under(rules)

    def read(self) -> Tables:
        # TinyDB changes what it is given, and a write that fails must leave the cache as it was.
        return dict(self._tables)

    def write(self, data: Tables) -> None:
        encoder = self._encoder.extended_to(data)
        pieces = encoder.pieces()
        one_more_line = len(data[LINES]) == len(self._tables.get(LINES, ())) + 1
        if one_more_line and sum(map(len, pieces)) > _LARGE_SAVE and (old_save := self._second_name()):
            write_atomically([self.path], *pieces)
            with suppress(OSError):  # The line is saved, so it must not be refused now.
                old_save.replace(backup_of(self.path))
        else:
            write_atomically([backup_of(self.path), self.path], *pieces)
        self._tables, self._encoder = data, encoder

    def _second_name(self) -> Path | None:
        """A hard link that keeps the present save alive once it is replaced, where the disk has such links."""
        link = self.path.with_name(f".{self.path.name}.old")
        try:
            link.unlink(missing_ok=True)
            os.link(self.path, link)
        except OSError:
            return None
        return link
