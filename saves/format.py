"""The save format: TinyDB tables as bytes, and back. docs/design.md describes it."""

import zlib
from collections.abc import Sequence
from datetime import date
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from fizzle.core.model.base import Frozen
from fizzle.core.model.events import Die, Said
from fizzle.core.model.record import Action, Entry, Step
from fizzle.core.model.set_aside import LeftOut
from fizzle.core.model.tables import Rules
from fizzle.saves.disk import BLOCK, Piece
from fizzle.saves.errors import Damaged, SaveError
from fizzle.saves.hooks import dec_hook, enc_hook
from fizzle.saves.migrations import MIGRATIONS
from fizzle.saves.stored_events import StoredEvents

VERSION = 2
LINES = "lines"

Document = dict[str, Any]
Tables = dict[str, dict[str, Document]]

Reused = tuple[int, int]
"""A run of steps that earlier lines hold: the first, counting every stored step from 0, and how many."""


class Header(msgspec.Struct):
    format: int
    checksum: Any = None
    began: date | None = None


class _UnreadStep(Frozen, frozen=True):
    text: str
    events: msgspec.Raw
    order: str = ""
    unused: tuple[Die, ...] = ()


AnyStep = TypeVar("AnyStep", Step, _UnreadStep)


class Line(Frozen, Generic[AnyStep], frozen=True):
    """An entry of the record, as it is stored."""

    action: Action
    steps: tuple[AnyStep | Reused, ...] = ()
    command: str = ""
    said: tuple[Said, ...] = ()
    replaces: int = 0
    sets_aside: tuple[LeftOut, ...] = ()
    takes_up: int = 0


class Save(msgspec.Struct):
    """The whole file. The first two tables have one document each."""

    game: dict[str, Header]
    rules: dict[str, Rules]
    lines: dict[str, Line[Step]]


class _Envelope(msgspec.Struct):
    """What can be read of a file in any format."""

    game: dict[str, Header]
    rules: msgspec.Raw = msgspec.Raw(b"")
    lines: msgspec.Raw = msgspec.Raw(b"null")


class Extent(Frozen, frozen=True):
    """Stands for a save's rules and first lines, however many lines come to follow them."""

    size: int
    """Of those lines, in bytes."""
    checksum: int


class Decoded(NamedTuple):
    version: int
    """The format that the bytes were in."""
    rules: Rules
    lines: list[Line[_UnreadStep]]
    checksum: int
    began: date | None
    rules_table: bytes | msgspec.Raw
    lines_table: bytes | msgspec.Raw

    def starts_with(self, extent: Extent) -> bool:
        lines = memoryview(self.lines_table)[: len(b"{") + extent.size]
        return zlib.crc32(lines, zlib.crc32(self.rules_table)) == extent.checksum


class Steps:
    """Turns entries into lines and back. A fix plays many steps again, and most need not be stored twice."""

    def __init__(self) -> None:
        self._stored: list[Step] = []

    def as_entry(self, line: Line[AnyStep]) -> Entry:
        steps = self._unpacked(line.steps)
        return Entry(line.action, steps, line.command, line.said, line.replaces, line.sets_aside, line.takes_up)

    def as_lines(self, entries: Sequence[Entry]) -> list[Line[Step]]:
        """They count as stored once `as_entry` has read them back."""
        reusing = any(entry.action != "play" and entry.steps for entry in entries)
        known = {id(step): index for index, step in enumerate(self._stored)} if reusing else {}
        count = len(self._stored)

        def packed(steps: Sequence[Step]) -> tuple[Step | Reused, ...]:
            nonlocal count
            items: list[Step | Reused] = []
            for step in steps:
                index = known.get(id(step))
                if index is None:
                    items.append(step)
                    known[id(step)], count = count, count + 1
                elif items and isinstance(last := items[-1], tuple) and sum(last) == index:
                    items[-1] = (last[0], last[1] + 1)
                else:
                    items.append((index, 1))
            return tuple(items)

        return [
            Line(
                each.action, packed(each.steps), each.command, each.said, each.replaces, each.sets_aside, each.takes_up
            )
            for each in entries
        ]

    def _unpacked(self, items: Sequence[Step | _UnreadStep | Reused]) -> tuple[Step, ...]:
        steps: list[Step] = []
        for item in items:
            if isinstance(item, tuple):
                steps += [self._stored[index] for index in range(item[0], sum(item))]
            else:
                step = (
                    item
                    if isinstance(item, Step)
                    else Step(item.text, StoredEvents(item.events), item.order, item.unused)
                )
                self._stored.append(step)
                steps.append(step)
        return tuple(steps)


def as_document(line: Line[Step]) -> Document:
    return {field: value for field, value in msgspec.structs.asdict(line).items() if value}


class Encoded(NamedTuple):
    """A file's bytes, left open for more lines. Lines are only ever added, so each is encoded just once."""

    began: date
    rules: bytes
    body: tuple[Piece, ...]
    running_checksum: int

    @classmethod
    def under(cls, rules: Rules, began: date) -> "Encoded":
        encoded = msgspec.json.encode({"1": rules})
        return cls(began, encoded, (), zlib.crc32(encoded + b"{"))

    @property
    def checksum(self) -> int:
        return zlib.crc32(b"}", self.running_checksum)

    @property
    def extent(self) -> Extent:
        return Extent(sum(map(len, self.body)), self.running_checksum)

    def found_in(self, data: bytes, checksum: int) -> "Encoded | None":
        """These rules with the lines in `data`, if it is byte for byte the file that had that checksum."""
        head = self._head(checksum)
        if not (data.startswith(head) and data.endswith(b"}}")):
            return None
        body = memoryview(data)[len(head) : -2]
        found = Encoded(self.began, self.rules, (body,), zlib.crc32(body, self.running_checksum))
        return found if found.checksum == checksum else None

    def extended_by(self, lines: dict[str, Document]) -> "Encoded":
        added = msgspec.json.encode(lines, enc_hook=enc_hook)[1:-1]
        if added and any(self.body):
            added = b"," + added
        body = (*self.body, added)
        if self.body and len(self.body[-1]) < BLOCK:  # A piece for every line would make each write slower.
            body = (*self.body[:-1], bytes(self.body[-1]) + added)
        return Encoded(self.began, self.rules, body, zlib.crc32(added, self.running_checksum))

    def pieces(self) -> list[Piece]:
        return [self._head(self.checksum), *self.body, b"}}"]

    def _head(self, checksum: int) -> bytes:
        header = msgspec.json.encode({"1": Header(VERSION, checksum, self.began)})
        return b'{"game":%b,"rules":%b,"lines":{' % (header, self.rules)


def begins_with(data: bytes, other: bytes) -> bool:
    """Whether one file repeats all of another's rules and lines, as far as can be told without decoding either."""
    marker = b',"rules":'
    if marker not in data[:100] or marker not in other[:100]:
        return data == other
    return data.startswith(memoryview(other)[other.index(marker) : -2], data.index(marker))


def decode(data: bytes) -> Decoded:
    if not data.strip(b"\0 \r\n"):
        raise Damaged("it is empty")
    try:
        file = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=_Envelope)
        version = _checked_version(file)
        rules, lines = (file.rules, file.lines) if version == VERSION else _migrated(file, version)
        return Decoded(
            version,
            msgspec.json.decode(rules, type=dict[str, Rules])["1"],
            list(msgspec.json.decode(lines, type=dict[int, Line[_UnreadStep]], dec_hook=dec_hook).values()),
            file.game["1"].checksum,
            file.game["1"].began,
            rules,
            lines,
        )
    except (msgspec.ValidationError, LookupError, TypeError, AttributeError):
        raise Damaged("it is not a Fizzle game") from None
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise Damaged("it is cut short or garbled") from None


def _checked_version(file: _Envelope) -> int:
    header = file.game["1"]
    if header.format < 1:
        raise Damaged("it is not a Fizzle game")
    if header.format > VERSION:
        raise SaveError(
            f"It was saved by a newer Fizzle, in format {header.format}; this one reads up to {VERSION}. "
            "Upgrade Fizzle to open it."
        )
    if zlib.crc32(file.lines, zlib.crc32(file.rules)) != header.checksum:
        # An editor that only changed the spacing or the escapes is forgiven.
        tables = [msgspec.json.encode(msgspec.json.decode(table)) for table in (file.rules, file.lines) if len(table)]
        if zlib.crc32(b"".join(tables)) != header.checksum:
            raise Damaged("its checksum is wrong")
    return header.format


def _migrated(file: _Envelope, version: int) -> tuple[bytes, bytes]:
    tables = {name: msgspec.json.decode(raw) for name, raw in (("rules", file.rules), (LINES, file.lines)) if len(raw)}
    for step in range(version, VERSION):
        MIGRATIONS[step](tables)
    return msgspec.json.encode(tables["rules"]), msgspec.json.encode(tables[LINES])
