"""The save format: TinyDB tables as bytes, and back. docs/design.md describes it."""

import zlib
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

import msgspec

from fizzle.core.model.record import Entry
from fizzle.saves.errors import Damaged, SaveError

VERSION = 1
LINES = "lines"

Tables = dict[str, dict[str, Any]]


class _Header(msgspec.Struct):
    format: int
    checksum: Any = None


class _File(msgspec.Struct):
    game: dict[str, _Header]
    lines: msgspec.Raw = msgspec.Raw(b"null")


_ENTRIES = msgspec.json.Decoder(dict[int, Entry])


def as_document(entry: Entry) -> dict[str, Any]:
    """Shallow, so that the cache shares its events with the record."""
    return {field: value for field, value in msgspec.structs.asdict(entry).items() if value}


def as_entries(documents: Iterable[Mapping[str, Any]]) -> list[Entry]:
    return [Entry(**document) for document in documents]


class Encoder:
    """Turns the tables into a file's bytes. Lines are only ever added, so each is encoded just once."""

    def __init__(self) -> None:
        self._count = 0
        self._body = [b"{"]
        self._checksum = zlib.crc32(b"{")

    def extended_to(self, tables: Tables) -> "Encoder":
        lines = tables.get(LINES, {})
        added = msgspec.json.encode(dict(islice(lines.items(), self._count, None)))[1:-1]
        added = b"," + added if added and self._count else added
        extended = Encoder()
        extended._count, extended._body = len(lines), [*self._body, added]
        extended._checksum = zlib.crc32(added, self._checksum)
        return extended

    def pieces(self) -> list[bytes]:
        header = msgspec.json.encode({"1": _Header(VERSION, zlib.crc32(b"}", self._checksum))})
        return [b'{"game":%b,"lines":' % header, *self._body, b"}}"]


def decode(data: bytes) -> Tables:
    if not data.strip(b"\0 \r\n"):
        raise Damaged("it is empty")
    try:
        file = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=_File)
        header = file.game.get("1")
        if header is None or header.format < 1:
            raise Damaged("it is not a Fizzle game")
        if header.format > VERSION:
            raise SaveError(
                f"It was saved by a newer Fizzle, in format {header.format}; this one reads up to {VERSION}. "
                "Upgrade Fizzle to open it."
            )
        if not _adds_up(file.lines, header.checksum):
            raise Damaged("its checksum is wrong")
        return {LINES: {str(number): as_document(entry) for number, entry in _ENTRIES.decode(file.lines).items()}}
    except msgspec.ValidationError:
        raise Damaged("it is not a Fizzle game") from None
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise Damaged("it is cut short or garbled") from None


def _adds_up(lines: msgspec.Raw, checksum: object) -> bool:
    # The second try forgives an editor that only changed the spacing or the escapes.
    return zlib.crc32(lines) == checksum or zlib.crc32(msgspec.json.encode(msgspec.json.decode(lines))) == checksum
