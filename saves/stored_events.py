"""A step's events, left as the bytes of the save until they are wanted. As objects they take three times the room."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import overload

import msgspec

from fizzle.core.model.record import AnyEvent
from fizzle.saves.hooks import dec_hook

_DECODER = msgspec.json.Decoder(tuple[AnyEvent, ...], dec_hook=dec_hook)


class StoredEvents(Sequence[AnyEvent]):
    __slots__ = ("raw",)

    def __init__(self, raw: msgspec.Raw) -> None:
        self.raw = raw

    @overload
    def __getitem__(self, index: int) -> AnyEvent: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[AnyEvent]: ...

    def __getitem__(self, index: int | slice) -> AnyEvent | Sequence[AnyEvent]:
        return _decoded(self)[index]

    def __len__(self) -> int:
        return len(_decoded(self))

    def __iter__(self) -> Iterator[AnyEvent]:
        return iter(_decoded(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and _decoded(self) == tuple(other)

    __hash__ = object.__hash__


@lru_cache(maxsize=64)
def _decoded(events: StoredEvents) -> tuple[AnyEvent, ...]:
    return _DECODER.decode(events.raw)
