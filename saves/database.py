"""Loading a game's record from its TinyDB tables, and adding entries to them."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import count, islice
from pathlib import Path

import msgspec
from tinydb import TinyDB
from tinydb.storages import Storage
from tinydb.table import Document

from fizzle.core.model.record import Entry, Record, Step
from fizzle.core.model.tables import Rules
from fizzle.saves import format
from fizzle.saves.copies import backup_of
from fizzle.saves.disk import last_changed, read_file, write_atomically
from fizzle.saves.errors import Damaged
from fizzle.saves.format import Reused, as_document


class SaveStorage(Storage):
    """Keeps a game's three tables in one file, and in memory. A write that fails changes neither.

    TinyDB's own JSON storage rewrites its file in place, takes an empty file for a new database, and parses the whole
    file at each insert. This one replaces the file atomically, reports damage, and parses once.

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


class GameDatabase:
    """One game's TinyDB database, loaded from `data` if that is given, and otherwise from the file at `path`.

    Loading can raise Damaged, SaveError or OSError.
    """

    def __init__(self, path: Path, data: bytes | None = None) -> None:
        self.storage = SaveStorage(path, data)
        self.damage: str | None = None
        """What is wrong with the save, if the game had to be loaded from the backup. `read_game` sets it."""
        database = TinyDB(storage=lambda: self.storage)
        self.began: date = database.table("game").all()[0]["began"]
        rules = msgspec.convert(database.table("rules").all()[0], Rules)
        self._lines = database.table("lines")
        try:
            self.entries = list(_entries_in(self._lines))
            """The entries that are saved."""
            self.record = Record(self.entries, rules)
            """The game as it was opened. `add` leaves it to the caller to add to this."""
        except (LookupError, ValueError, RecursionError):
            raise Damaged("its lines do not make a game") from None

    def add(self, entries: Sequence[Entry]) -> None:
        """Save these entries in one write. With none, write the game again as it is."""
        documents = list(map(Document, map(as_document, entries), count(len(self.entries) + 1)))
        if any(entry.action != "play" and entry.steps for entry in entries):
            _refer_to_stored_steps(documents, self._lines)
        self._lines.insert_multiple(documents)
        self.entries += entries

    def is_start_of(self, other: "GameDatabase") -> bool:
        return other.entries[: len(self.entries)] == self.entries


def _entries_in(documents: Iterable[Document]) -> Iterator[Entry]:
    stored: list[Step] = []
    for document in documents:
        steps = document.pop("steps", ())
        in_full = [item for item in steps if isinstance(item, Step)]
        stored += in_full
        if len(in_full) < len(steps):
            steps = tuple(step for item in steps for step in _steps_meant(item, stored))
        yield Entry(steps=steps, **document)


def _steps_meant(item: Step | Reused, stored: list[Step]) -> list[Step]:
    if isinstance(item, Step):
        return [item]
    first, length = item
    # Not a slice, so that a reference past the end raises IndexError and the save counts as damaged.
    return [stored[index] for index in range(first, first + length)]


def _refer_to_stored_steps(documents: list[Document], earlier: Iterable[Document]) -> None:
    """Replace the steps that are stored already with references. A fix plays many steps again, and changes few."""
    stored = [item for document in earlier for item in document.get("steps", ()) if isinstance(item, Step)]
    indexes = {id(step): index for index, step in enumerate(stored)}
    next_index = count(len(stored))
    for document in documents:
        items: list[Step | Reused] = []
        for step in document.get("steps", ()):
            if id(step) in indexes:
                _add_reference(items, indexes[id(step)])
            else:
                indexes[id(step)] = next(next_index)
                items.append(step)
        if items:
            document["steps"] = tuple(items)


def _add_reference(items: list[Step | Reused], index: int) -> None:
    if items and isinstance(items[-1], tuple):
        first, length = items[-1]
        if first + length == index:
            items[-1] = (first, length + 1)
            return
    items.append((index, 1))
