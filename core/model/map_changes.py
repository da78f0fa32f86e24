"""Carrying a game's hexes to another map. A hex on a green board goes wherever that board goes."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from fizzle.core.model.geometry.board import Board
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.tables import Rules

Value = TypeVar("Value")


def renumbers(old: Board | None, new: Board) -> bool:
    return bool(new.layout or (old and old.layout))


def carried(hex_: Hex, old: Board | None, new: Board) -> Hex | None:
    """Return where a hex of the old map lies on the new map, or None if the new map has no such hex.

    The hex keeps its printed number. If either map is made of joined boards, it also stays on the board of that name.
    """
    if not (new.is_joined or (old and old.is_joined)):
        column, row = divmod(int(hex_.name), 100)
        if new.layout:
            return new.printed_hex(new.layout[0], column, row)
        return new.hex_at(column, row) if new.holds(column, row) else None
    for was in old.green_boards if old else ():
        number = was.number_at(hex_.column, hex_.row)
        green = new.green_board(was.name)
        if number and green:
            return new.printed_hex(green, *number)
    return None


def with_hexes_changed(value: Value, change: Callable[[Hex], Hex]) -> Value:

    def changed(part: Any) -> Any:
        if isinstance(part, Hex):
            return change(part)
        if isinstance(part, Struct) and not isinstance(part, Rules | Board):
            return replace(part, **changed(asdict(part)))
        if isinstance(part, dict):
            return {changed(key): changed(each) for key, each in part.items()}
        if type(part) in (tuple, list, frozenset):
            return type(part)(map(changed, part))
        return part

    result: Value = changed(value)
    return result
