"""Loading a game's record from its TinyDB tables, and adding entries to them."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
from tinydb import TinyDB
from tinydb.table import Document, Table

from fizzle.core.model.record import Entry, Record, Step
from fizzle.core.model.tables import Rules
from fizzle.saves.errors import Damaged
from fizzle.saves.format import Reused, as_document
from fizzle.saves.storage import SaveStorage


class _TableWithTextIds(Table):
    """A table whose IDs stay text, as they are in the file. TinyDB would convert each one, and back, at every write."""

    document_id_class = str  # type: ignore[assignment]


class _Database(TinyDB):
    table_class = _TableWithTextIds


class GameDatabase:
    """One game's TinyDB database.

    It is loaded from `data` if that is given, and otherwise from the file at `path`. Loading can raise Damaged,
    SaveError or OSError.

    A fix plays many steps again, and most come out the same. Those are stored as references to their first copies.
    """

    def __init__(self, path: Path, data: bytes | None = None) -> None:
        self.storage = SaveStorage(path, data)
        self.damage: str | None = None
        """What is wrong with the save, if the game had to be loaded from the backup. `read_game` sets it."""
        self.backup_agrees = False
        """Whether the backup held this same game when it was loaded. `read_game` sets it."""
        database = _Database(storage=lambda: self.storage)
        self.began: date = database.table("game").all()[0]["began"]
        rules = msgspec.convert(database.table("rules").all()[0], Rules)
        self._lines = database.table("lines")
        self._steps: list[Step] = []
        """Every step that is stored in full, in the order of the file."""
        try:
            self.entries = [self._load_entry(document) for document in self._lines]
            """The entries that are saved."""
            self.record = Record(self.entries, rules)
            """The game as it was opened. `add` leaves it to the caller to add to this."""
        except (LookupError, ValueError, RecursionError):
            raise Damaged("its lines do not make a game") from None

    def add(self, entries: Sequence[Entry]) -> None:
        """Save these entries in one write. With none, write the game again as it is."""
        documents, new_steps = self._pack(entries)
        ids: Iterator[Any] = map(str, count(len(self.entries) + 1))
        self._lines.insert_multiple(map(Document, documents, ids))
        self.entries += entries
        self._steps += new_steps

    def _load_entry(self, document: Document) -> Entry:
        """Return the entry that a document holds, with each reference replaced by its steps."""
        if document["action"] == "play" and all(isinstance(item, Step) for item in document["steps"]):
            self._steps += document["steps"]
            return Entry(**document)
        steps: list[Step] = []
        for item in document.pop("steps", ()):
            if isinstance(item, Step):
                self._steps.append(item)
                steps.append(item)
            else:
                first, length = item
                steps += [self._steps[index] for index in range(first, first + length)]
        return Entry(steps=tuple(steps), **document)

    def _pack(self, entries: Sequence[Entry]) -> tuple[list[dict[str, Any]], list[Step]]:
        """Return the entries as documents, and the steps that they are the first to hold."""
        indexes: dict[int, int] = {}
        if any(entry.action != "play" and entry.steps for entry in entries):
            indexes = {id(step): index for index, step in enumerate(self._steps)}
        documents = list(map(as_document, entries))
        new_steps: list[Step] = []
        for document in documents:
            items: list[Step | Reused] = []
            for step in document.get("steps", ()):
                if id(step) in indexes:
                    _add_reference(items, indexes[id(step)])
                else:
                    indexes[id(step)] = len(self._steps) + len(new_steps)
                    new_steps.append(step)
                    items.append(step)
            if items:
                document["steps"] = tuple(items)
        return documents, new_steps


def _add_reference(items: list[Step | Reused], index: int) -> None:
    """Append a reference to a stored step, or lengthen the last reference if the step comes next in its run."""
    if items and isinstance(items[-1], tuple):
        first, length = items[-1]
        if first + length == index:
            items[-1] = (first, length + 1)
            return
    items.append((index, 1))
