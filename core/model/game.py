"""The state of a game at one moment."""

from collections.abc import Iterator

from fizzle.core.model.base import Frozen
from fizzle.core.model.board import Board
from fizzle.core.model.hexes import Hex
from fizzle.core.model.pieces import CLEAR, Ground, Terrain, Unit
from fizzle.core.model.standard import STANDARD
from fizzle.core.model.tables import Rules, UnitType
from fizzle.core.model.warheads import NO_FLIGHT, Attack, Blast, Detonation, Flight, Missile, Tally


class Game(Frozen, frozen=True):
    """Never changed in place: an event makes a new game that shares what it leaves alone."""

    rules: Rules = STANDARD
    turn: int = 1
    rolls: int = 0

    board: Board | None = None
    hexes: dict[Hex, Ground] = {}
    unplaced_craters: tuple[tuple[str, Terrain], ...] = ()
    """The missile and the crater, where no hex was given."""
    sides: tuple[str, ...] = ()
    current_side: str | None = None
    units: dict[str, Unit] = {}
    """In roster order, by `Unit.key`."""
    serials: dict[str, int] = {}
    """The last number given to an unnamed unit of each type."""

    missiles: list[Missile] = []
    """Like the dicts, copied and never changed. A tuple would be copied twice at each roll."""
    first_of_turn: int = 0
    waiting: tuple[int, ...] = ()
    flight: Flight = NO_FLIGHT
    last_volley: "Game | None" = None
    """The game as it stood when the shooting at the previous missile ended. Its shots are derived from that."""

    detonation: Detonation | None = None
    attacks: tuple[Attack, ...] = ()
    tally: Tally | None = None
    blasts: tuple[Blast, ...] = ()
    racks_fired: dict[str, int] = {}
    lasers_fired: tuple[str, ...] = ()
    lasers_resting: tuple[str, ...] = ()
    """Those that fired in the turn before this one."""

    @property
    def flying(self) -> Missile | None:
        return None if self.flight.stage == "over" else self.missile

    @property
    def missile_index(self) -> int:
        if self.flight.missile is None:
            raise LookupError("no missile has taken off")
        return self.flight.missile

    @property
    def unsettled(self) -> list[int]:
        """The flying missile, then those that wait."""
        return [self.missile_index, *self.waiting] if self.flying else list(self.waiting)

    @property
    def missile(self) -> Missile:
        """The missile of `flight`."""
        return self.missiles[self.missile_index]

    @property
    def disabled(self) -> list[str]:
        return [unit.name for unit in self.units.values() if unit.state == "disabled"]

    def unit(self, name: str) -> Unit:
        return self.units[name.casefold()]

    def type_of(self, unit: Unit) -> UnitType:
        return self.rules.types[unit.type]

    def ground(self, hex_: Hex | None) -> Ground:
        return self.hexes.get(hex_, CLEAR) if hex_ else CLEAR

    def placed(self) -> Iterator[tuple[Hex, Unit]]:
        """Each unit that is still on the table, after its hex."""
        return ((unit.hex, unit) for unit in self.units.values() if unit.hex and unit.alive)

    def stacks(self) -> dict[Hex, list[Unit]]:
        stacks: dict[Hex, list[Unit]] = {}
        for hex_, unit in self.placed():
            stacks.setdefault(hex_, []).append(unit)
        return stacks

    def units_in(self, hex_: Hex) -> list[Unit]:
        return [unit for where, unit in self.placed() if where == hex_]

    def is_unconfirmed(self, unit: Unit) -> bool:
        """Whether its hex may be out of date."""
        return bool(unit.hex) and unit.alive and unit.confirmed_turn < self.turn
