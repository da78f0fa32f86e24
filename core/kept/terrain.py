"""Taking a board's terrain from a game, as it was before any blast, and laying it on another game's map."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from fizzle.core.commands.table import Lay
from fizzle.core.errors import Refusal
from fizzle.core.kept.text import Kept, terrain_commands
from fizzle.core.model.events.blast import AttacksSet, DetonationSet, GroundHarmed
from fizzle.core.model.events.board import GroundSet, MapSet
from fizzle.core.model.geometry.board import Board
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.map_changes import carried, renumbers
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


def to_keep(record: Record, name: str) -> Kept:
    """Return the terrain of one of the map's boards, without what detonations did. Refuse a board that has none."""
    grounds = before_blasts(record)
    kept = {number: grounds[hex_] for number, hex_ in printed_hexes(record.game, name).items() if hex_ in grounds}
    if not kept:
        raise Refusal(f"{name} has no terrain to keep. Add some first, with `terrain` or in the Map pane.")
    return kept


def before_blasts(record: Record) -> dict[Hex, Ground]:
    """Return the terrain and roads that the referee entered, as if nothing had ever detonated. Clear hexes are omitted.

    Harm that was typed for a hex which a blast had attacked counts as that blast's: its dice may have been skipped.
    """
    entered: dict[Hex, Ground] = {}
    present: dict[Hex, Ground] = {}
    attacked: set[Hex | None] = set()
    board: Board | None = None
    for step in record.steps:
        has_detonated = False
        for event in step.events:
            match event:
                case MapSet(board=new):
                    if renumbers(board, new):
                        entered, present = _carried(entered, board, new), _carried(present, board, new)
                        attacked = {carried(hex_, board, new) for hex_ in attacked if hex_}
                    board = new
                case DetonationSet():
                    has_detonated = True
                case AttacksSet(attacks=attacks):
                    attacked.update(attack.hex for attack in attacks)
                case GroundSet(hex=hex_, ground=ground) if not has_detonated:
                    if hex_ in attacked:
                        entered[hex_] = _corrected(entered.get(hex_, CLEAR), present.get(hex_, CLEAR), ground)
                    else:
                        entered[hex_] = ground
                    present[hex_] = ground
                case GroundSet(hex=hex_, ground=ground) | GroundHarmed(hex=hex_, ground=ground):
                    attacked.add(hex_)
                    present[hex_] = ground
    return {hex_: ground for hex_, ground in entered.items() if ground != CLEAR}


def _carried(grounds: dict[Hex, Ground], old: Board | None, new: Board) -> dict[Hex, Ground]:
    moved = ((carried(hex_, old, new), ground) for hex_, ground in grounds.items() if ground != CLEAR)
    return {hex_: ground for hex_, ground in moved if hex_}


def _corrected(unharmed: Ground, before: Ground, after: Ground) -> Ground:
    """Return `unharmed`, a hex's ground before any blast, updated by the referee's edit from `before` to `after`.

    A new terrain counts, and so does a road added or removed. Damage, rubble, craters and cuts do not.
    """
    if after.terrain != before.terrain and not (after.is_rubble or after.is_cratered):
        unharmed = Ground(after.terrain, road=unharmed.road)
    if bool(after.road) != bool(before.road):
        return replace(unharmed, road=after.road)
    return unharmed
