"""The TinyDB storage of a save.

TinyDB's own JSON storage rewrites its file in place, takes an empty file for a new database, and parses the whole file
at each insert. This one replaces the file atomically, reports damage, and parses once.
"""

import operator
from itertools import islice
from pathlib import Path

from tinydb.storages import Storage

from fizzle.saves import format
from fizzle.saves.copies import backup_of
from fizzle.saves.disk import last_changed, read_file, write_atomically


class SaveStorage(Storage):
    """Keeps a game's three tables in one file, and in memory. A write that fails changes neither.

    Give `data` to start from those bytes instead of the file's.
    """

    def __init__(self, path: Path, data: bytes | None = None) -> None:
        self.path = path
        if data is None:
            data = read_file(path)
        self.pieces = [data]
        """The bytes that were last read or written, in order."""
        self._tables, self.version = format.decode(data, last_changed(path).date())
        self._encoded_lines: list[bytes] = []

    def read(self) -> format.Tables:
        return dict(self._tables)  # A copy, because TinyDB puts the changed table in it before it writes.

    def write(self, data: format.Tables) -> None:
        old, new = self._tables["lines"].items(), data["lines"].items()
        if self._encoded_lines and 0 < len(old) < len(new) and all(map(operator.eq, old, new)):
            # Lines were only added. To encode the others again would make each line of a long game slow.
            lines = [*self._encoded_lines, b"," + format.encode_lines(dict(islice(new, len(old), None)))]
        else:
            lines = [format.encode_lines(data["lines"])]
        pieces = format.encode(data, lines)
        permissions_from = self.path
        if not self.path.exists():
            permissions_from = backup_of(self.path)
        write_atomically(self.path, *pieces, like=permissions_from)
        self._tables, self._encoded_lines, self.pieces, self.version = data, lines, pieces, format.VERSION
