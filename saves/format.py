"""The save format: turning a game's TinyDB tables into bytes, and back. docs/saves.md describes it."""

import zlib
from codecs import BOM_UTF8
from collections.abc import Sequence
from datetime import date
from typing import Any

import msgspec

from fizzle.core.model.geometry.hexes import hex_from_stored, hex_to_stored
from fizzle.core.model.record import Entry, Step
from fizzle.core.model.tables import Rules
from fizzle.saves.errors import Damaged, SaveError

VERSION = 4

Document = dict[str, Any]
Tables = dict[str, dict[str, Document]]

Reused = tuple[int, int]
"""A run of steps that are stored already: the index of the first among all stored steps, and how many."""


class Header(msgspec.Struct):
    format: int
    checksum: Any = None
    began: date | None = None


class StoredEntry(Entry, frozen=True):
    """An entry as the `lines` table holds it, where a step may refer to an earlier copy."""

    steps: tuple[Step | Reused, ...] = ()  # type: ignore[assignment]


class Save(msgspec.Struct):
    """The whole file. The first two tables have one document each."""

    game: dict[str, Header]
    rules: dict[str, Rules]
    lines: dict[str, StoredEntry]


class _Envelope(msgspec.Struct):
    """A save of any format, with only its header decoded."""

    game: dict[str, Header]
    rules: msgspec.Raw = msgspec.Raw(b"")
    lines: msgspec.Raw = msgspec.Raw(b"null")


def make_tables(began: date, rules: Rules, entries: Sequence[Entry] = ()) -> Tables:
    return {
        "game": {"1": {"format": VERSION, "began": began}},
        "rules": {"1": msgspec.to_builtins(rules)},
        "lines": {str(number): as_document(entry) for number, entry in enumerate(entries, 1)},
    }


def as_document(entry: Entry) -> Document:
    return {field: value for field, value in msgspec.structs.asdict(entry).items() if value}


def encode_lines(lines: dict[str, Document]) -> bytes:
    """Return documents of the `lines` table as JSON, without the braces around the table."""
    return msgspec.json.encode(lines, enc_hook=hex_to_stored)[1:-1]


def encode(tables: Tables, lines: Sequence[bytes] = ()) -> list[bytes]:
    """Return the bytes of a save, in pieces. The `lines` table is given in pieces too, from `encode_lines`."""
    rules = msgspec.json.encode(tables["rules"])
    header = Header(**tables["game"]["1"], checksum=_checksum(rules, b"{", *lines, b"}"))
    return [b'{"game":%b,"rules":%b,"lines":{' % (msgspec.json.encode({"1": header}), rules), *lines, b"}}"]


def decode(data: bytes, default_date: date) -> tuple[Tables, int]:
    """Return a save's tables, migrated to the current format, and the format that the save was in.

    A game that does not say when it began gets `default_date`. Raises Damaged, or SaveError for a newer format.
    """
    if not data.strip(b"\0 \r\n"):
        raise Damaged("it is empty")
    data = data.removeprefix(BOM_UTF8)
    problem = "it is not a Fizzle game"
    try:
        header = _checked_header(msgspec.json.decode(data, type=_Envelope))
        problem = "its lines do not make a game"
        if header.format < VERSION:
            from fizzle.saves.migrations import migrate  # Most starts do not need it.

            data = migrate(data, header.format)
        save = msgspec.json.decode(data, type=Save, dec_hook=lambda _hex, stored: hex_from_stored(stored))
        return make_tables(header.began or default_date, save.rules["1"], list(save.lines.values())), header.format
    except (msgspec.ValidationError, LookupError, TypeError, AttributeError):
        raise Damaged(problem) from None
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise Damaged("it is cut short or garbled") from None


def _checked_header(file: _Envelope) -> Header:
    """Return the save's header, or raise an error if its format is unknown or its checksum is wrong."""
    header = file.game["1"]
    if header.format < 1:
        raise Damaged("it is not a Fizzle game")
    if header.format > VERSION:
        raise SaveError(
            f"It was saved by a newer Fizzle, in format {header.format}; this one reads up to {VERSION}. "
            "Upgrade Fizzle to open it."
        )
    if _checksum(file.rules, file.lines) != header.checksum:
        # An editor that only changed the spacing or the escapes is forgiven.
        tables = [msgspec.json.encode(msgspec.json.decode(table)) for table in (file.rules, file.lines) if len(table)]
        if _checksum(*tables) != header.checksum:
            raise Damaged("its checksum is wrong")
    return header


def _checksum(*pieces: bytes | msgspec.Raw) -> int:
    checksum = 0
    for piece in pieces:
        checksum = zlib.crc32(piece, checksum)
    return checksum
