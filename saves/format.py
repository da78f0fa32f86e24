"""The save format: turning a game's TinyDB tables into bytes, and back. docs/saves.md describes it."""

import zlib
from codecs import BOM_UTF8
from collections.abc import Sequence
from datetime import date
from functools import cache, lru_cache
from itertools import islice
from typing import Any

import msgspec

from fizzle.core.model.base import Frozen
from fizzle.core.model.events.common import Said
from fizzle.core.model.geometry.hexes import Hex, hex_from_stored, hex_to_stored
from fizzle.core.model.record import Action, Entry, Step
from fizzle.core.model.set_aside import LeftOut
from fizzle.core.model.tables import Rules
from fizzle.saves.errors import Damaged, SaveError

VERSION = 3
_LINES_IN_BLOCK = 100

Document = dict[str, Any]
Tables = dict[str, dict[str, Document]]

Reused = tuple[int, int]
"""A run of steps that are stored already: the index of the first among all stored steps, and how many."""


class Header(msgspec.Struct):
    format: int
    checksum: Any = None
    began: date | None = None


class StoredEntry(Frozen, frozen=True):
    """An entry of the record as the `lines` table holds it, where a step may refer to an earlier copy."""

    action: Action
    steps: tuple[Step | Reused, ...] = ()
    command: str = ""
    said: tuple[Said, ...] = ()
    replaces: int = 0
    sets_aside: tuple[LeftOut, ...] = ()
    takes_up: int = 0
    follows_fix: bool = False
    joins_previous: bool = False


class Save(msgspec.Struct):
    """The shape of the whole file, from which its schema is made. The first two tables have one document each."""

    game: dict[str, Header]
    rules: dict[str, Rules]
    lines: dict[str, StoredEntry]


class _Envelope(msgspec.Struct):
    """A save of any format, with only its header decoded."""

    game: dict[str, Header]
    rules: msgspec.Raw = msgspec.Raw(b"")
    lines: msgspec.Raw = msgspec.Raw(b"null")


def make_tables(began: date, rules: Rules, entries: list[StoredEntry]) -> Tables:
    return {
        "game": {"1": {"format": VERSION, "began": began}},
        "rules": {"1": msgspec.to_builtins(rules)},
        "lines": {str(number): as_document(entry) for number, entry in enumerate(entries, 1)},
    }


def as_document(entry: Entry | StoredEntry) -> Document:
    """Return the entry as a TinyDB document, without its empty fields."""
    return {field: value for field, value in msgspec.structs.asdict(entry).items() if value}


def encode(tables: Tables, earlier: Sequence[bytes] = ()) -> list[bytes]:
    """Return the bytes of a save that holds these tables, in pieces: a head, blocks of lines, and a tail.

    If lines have only been added since an earlier call, pass its result as `earlier`. Its full blocks are used again,
    which saves much time and memory in a long game.
    """
    blocks = list(earlier[1:-2])  # The last block may have room for more lines.
    documents = islice(tables["lines"].items(), len(blocks) * _LINES_IN_BLOCK, None)
    while lines := dict(islice(documents, _LINES_IN_BLOCK)):
        block = msgspec.json.encode(lines, enc_hook=hex_to_stored)[1:-1]
        if blocks:
            block = b"," + block
        blocks.append(block)
    rules = msgspec.json.encode(tables["rules"])
    checksum = _checksum(*blocks[-1:], b"}", start=_checksum_so_far(rules, b"{", *blocks[:-1]))
    header = Header(**tables["game"]["1"], checksum=checksum)
    head = b'{"game":%b,"rules":%b,"lines":{' % (msgspec.json.encode({"1": header}), rules)
    return [head, *blocks, b"}}"]


def decode(data: bytes, default_date: date) -> tuple[Tables, int]:
    """Return a save's tables, migrated to the current format, and the format that the save was in.

    A game that does not say when it began gets `default_date`. Raises Damaged, or SaveError for a newer format.
    """
    if not data.strip(b"\0 \r\n"):
        raise Damaged("it is empty")
    try:
        file = msgspec.json.decode(data.removeprefix(BOM_UTF8), type=_Envelope)
        header = file.game["1"]
        _check(header, file)
        if header.format < VERSION:
            _migrate(file, header.format)
        rules = msgspec.json.decode(file.rules, type=dict[str, Rules])["1"]
        return make_tables(header.began or default_date, rules, _decode_entries(file.lines)), header.format
    except (msgspec.ValidationError, LookupError, TypeError, AttributeError):
        raise Damaged("it is not a Fizzle game") from None
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise Damaged("it is cut short or garbled") from None


def _checksum(*pieces: bytes | msgspec.Raw, start: int = 0) -> int:
    checksum = start
    for piece in pieces:
        checksum = zlib.crc32(piece, checksum)
    return checksum


@lru_cache(maxsize=1)
def _checksum_so_far(*pieces: bytes) -> int:
    """Return the checksum of all that comes before the last block. From one line to the next it is seldom new."""
    return _checksum(*pieces)


def _check(header: Header, file: _Envelope) -> None:
    """Raise an error unless the save's format is known and its checksum is right."""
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


def _migrate(file: _Envelope, version: int) -> None:
    """Rewrite the `rules` and `lines` of an older save in the current format."""
    from fizzle.saves.migrations import MIGRATIONS  # Most starts do not need it.

    tables = {"lines": msgspec.json.decode(file.lines)}
    if len(file.rules):
        tables["rules"] = msgspec.json.decode(file.rules)
    for older in range(version, VERSION):
        MIGRATIONS[older](tables)
    file.rules = msgspec.Raw(msgspec.json.encode(tables["rules"]))
    file.lines = msgspec.Raw(msgspec.json.encode(tables["lines"]))


def _decode_entries(lines: msgspec.Raw) -> list[StoredEntry]:
    try:
        return list(msgspec.json.decode(lines, type=dict[int, StoredEntry], dec_hook=_decode_hex).values())
    except msgspec.ValidationError:
        raise Damaged("its lines do not make a game") from None


@cache
def _decode_hex(_type: type, stored: object) -> Hex:
    """Return the hex that a stored value stands for. msgspec reports the ValueError of a bad one as invalid data."""
    if not isinstance(stored, str):
        raise ValueError("not a hex")
    return hex_from_stored(stored)
