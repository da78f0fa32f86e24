"""A long game's state, kept beside its save so that opening it need not apply every event.

It holds nothing that the save lacks. One that is damaged, or made from other lines or by other code, is passed over.
"""

import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from fizzle.core import model
from fizzle.core.model.record import Checkpoint
from fizzle.saves.copies import checkpoint_of
from fizzle.saves.disk import read_file, write_atomically
from fizzle.saves.format import Decoded, Extent
from fizzle.saves.hooks import dec_hook, enc_hook

LINES_APART = 1_000
"""Fewer lines are applied in a moment, so an evening's game has no checkpoint."""
_SEAL_SIZE = 4


def write_checkpoint(save: Path, checkpoint: Checkpoint, extent: Extent) -> None:
    """`extent` is the part of the save that holds the checkpoint's lines. A failure only makes opening slower."""
    with suppress(OSError, OverflowError):
        data = msgspec.msgpack.encode((extent, checkpoint), enc_hook=enc_hook)
        write_atomically(checkpoint_of(save), _seal(data), data, like=save, patient=False)


def read_checkpoint(save: Path, decoded: Decoded) -> Checkpoint | None:
    with suppress(OSError, msgspec.DecodeError):
        sealed = read_file(checkpoint_of(save))
        seal, data = sealed[:_SEAL_SIZE], sealed[_SEAL_SIZE:]
        if seal == _seal(data):
            extent, checkpoint = msgspec.msgpack.decode(data, type=tuple[Extent, Checkpoint], dec_hook=dec_hook)
            return checkpoint if decoded.starts_with(extent) else None
    return None


def _seal(data: bytes) -> bytes:
    return zlib.crc32(data, _checksum_of_model()).to_bytes(_SEAL_SIZE)


@cache
def _checksum_of_model() -> int:
    """The model's code says what a game holds and what each event does to it, so any change there outdates a state."""
    return zlib.crc32(b"".join(path.read_bytes() for path in sorted(Path(model.__file__).parent.glob("*.py"))))
