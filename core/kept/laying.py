"""Laying kept boards on a map. It only ever adds: terrain that is there stays, and so does what a blast has done."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from fizzle.core.commands.table import Lay
from fizzle.core.kept.keeping import before_blasts
from fizzle.core.kept.text import Kept, terrain_commands
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import CLEAR, Ground
from fizzle.core.model.printed_boards import printed_hexes
from fizzle.core.model.record import Record

_HEXES_IN_A_LINE = 200  # With a board's name before each, they are still within the limit on a line's length.


class Laying(NamedTuple):
    changes: dict[Hex, Ground]
    """The hexes that change, and what each becomes."""
    clashes: dict[Hex, Ground]
    """The hexes that stay unlike a kept board, and what that board has there."""

    @property
    def commands(self) -> list[Lay]:
        return list(terrain_commands(dict(sorted(self.changes.items())), _HEXES_IN_A_LINE))


def laying_of(record: Record, boards: Mapping[str, Kept]) -> Laying:
    """Work out which hexes change, and which clash, if these saved boards' terrain is copied on to the game's map.

    Terrain that is there already stays, as does a hex that a blast has harmed. Where two boards share a hex, the
    earlier one wins.
    """
    game, entered = record.game, before_blasts(record)
    laying = Laying({}, {})
    for name, kept in boards.items():
        hexes = printed_hexes(game, name)
        for number, wanted in kept.items():
            hex_ = hexes[number]
            unharmed = entered.get(hex_, CLEAR)
            before = laying.changes.get(hex_, unharmed)
            after = _filled_in(before, wanted)
            is_harmed = game.ground(hex_) != unharmed
            if wanted.terrain not in ("clear", after.terrain) or (is_harmed and after != before):
                laying.clashes[hex_] = wanted
            if after != before and not is_harmed:
                laying.changes[hex_] = after
    return laying


def _filled_in(ground: Ground, wanted: Ground) -> Ground:
    road = ground.road or wanted.road
    if ground.terrain == "clear":
        return replace(wanted, road=road)
    if ground.is_cratered and not wanted.is_cratered:
        return ground
    return replace(ground, road=road)
