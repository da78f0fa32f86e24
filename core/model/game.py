"""The state of a game at one moment."""

from collections.abc import Iterator

from msgspec.structs import replace

from fizzle.core.model.base import Frozen
from fizzle.core.model.geometry.board import Board
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import CLEAR, Ground, Terrain, Unit
from fizzle.core.model.rota import Rota, SidesTurn
from fizzle.core.model.standard import STANDARD
from fizzle.core.model.tables import Rules, UnitType
from fizzle.core.model.tolls import Loss, Scar, Toll
from fizzle.core.model.warheads import NO_FLIGHT, Attack, Auto, Blast, Detonation, Flight, Missile, Tally


class Game(Frozen, frozen=True):
    """The whole state of a game at one moment: rules, map, roster, missiles and waiting damage.

    It is immutable. An event makes a new game, which shares whatever the event leaves alone.
    """

    rules: Rules = STANDARD
    turn: int = 1
    """The count of players' turns, with those that were passed over."""
    rotas: tuple[Rota, ...] = ()
    """Each order of play that the game has had, oldest first. It is empty until Fizzle knows whose turn it is."""
    rolls: int = 0

    board: Board | None = None
    hexes: dict[Hex, Ground] = {}
    unplaced_craters: tuple[tuple[str, Terrain], ...] = ()
    """The craters whose hex is not known, each as its missile's name and its terrain."""
    sides: tuple[str, ...] = ()
    current_side: str | None = None
    units: dict[str, Unit] = {}
    """The roster in order, by `Unit.key`."""
    units_at_start_of_turn: dict[str, Unit] = {}
    disabled_in: dict[str, int] = {}
    """The turn in which each disabled unit was disabled, by `Unit.key`."""
    blasted_in: dict[str, int] = {}
    """The last turn in which a detonation disabled each unit. Any other was disabled on the table, perhaps earlier."""
    last_seen_in: dict[str, Hex] = {}
    """The hex that each unit had when it last lost one, by `Unit.key`."""
    seen_for: dict[str, int] = {}
    """The index of the missile for which the referee last saw each unit in this turn, by `Unit.key`."""
    serials: dict[str, int] = {}
    """The last number given to an unnamed unit of each type."""

    missiles: list[Missile] = []
    """Every missile launched. The list is copied and never changed; a tuple would be copied twice at each roll."""
    first_of_turn: int = 0
    """The index in `missiles` at which this turn's launches begin."""
    waiting: tuple[int, ...] = ()
    """The indexes of the missiles that wait to take off."""
    flight: Flight = NO_FLIGHT
    last_volley: "Game | None" = None
    """The game as it stood when the shooting at the previous missile ended. Its shots are derived from that."""

    detonation: Detonation | None = None
    attacks: tuple[Attack, ...] = ()
    tally: Tally | None = None
    tolls: dict[str, Toll] = {}
    """The harm that each missile has done, by its name, leaving out what is still in `tally`."""
    auto: Auto | None = None
    """Which damage dice the app rolls unasked, or None if the referee has never said."""
    first_to_hit_scenery: str | None = None
    """The name of the first missile whose blast called for dice for towns, forests or roads."""
    blasts: tuple[Blast, ...] = ()
    racks_fired: dict[str, int] = {}
    lasers_fired: tuple[str, ...] = ()
    lasers_resting: tuple[str, ...] = ()
    """The lasers that shot at a missile in an earlier turn, and have not yet finished their own next turn."""

    @property
    def whose_turn(self) -> SidesTurn | None:
        return self.turn_at(self.turn)

    def turn_at(self, turn: int) -> SidesTurn | None:
        """Return the game turn and the side that plays at `turn`, or None while the order of play is unknown.

        `turn` counts every player's turn from 1, as `Game.turn` does, and may be past or to come.
        """
        for rota in reversed(self.rotas):
            if rota.since <= turn:
                return rota.at(turn)
        return None

    def turn_name(self, turn: int | None = None) -> str:
        """Name a player's turn, or the present one: `turn 4, red`, or `turn 7` until Fizzle knows whose it is."""
        turn = turn or self.turn
        known = self.turn_at(turn)
        if known:
            return f"turn {known.round}, {known.side}"
        return f"turn {turn}"

    def turn_title(self, turn: int | None = None) -> str:
        return "T" + self.turn_name(turn)[1:]

    def first_turn_of(self, side: str, start: int) -> int:
        """Return the first of a side's turns that is not before `start`. Raises LookupError if that is unknown."""
        if self.rotas:
            for turn in range(start, max(start, self.turn) + len(self.sides) + 1):
                known = self.turn_at(turn)
                if known and known.side == side:
                    return turn
        raise LookupError(f"{side} has no turns")

    def is_turn_of(self, name: str) -> bool:
        unit = self.units.get(name.casefold())
        return bool(unit and self.whose_turn and unit.side == self.whose_turn.side)

    @property
    def flying(self) -> Missile | None:
        if self.flight.stage == "over":
            return None
        return self.missile

    @property
    def missile_index(self) -> int:
        """The index in `missiles` of the latest missile to take off. Raises LookupError if this turn has none."""
        if self.flight.missile is None:
            raise LookupError("no missile has taken off")
        return self.flight.missile

    @property
    def unsettled(self) -> list[int]:
        """The indexes of the missiles whose fate is open: the flying one, then those that wait."""
        if self.flying:
            return [self.missile_index, *self.waiting]
        return list(self.waiting)

    @property
    def missile(self) -> Missile:
        """The latest missile to take off in this turn, even if its flight is over."""
        return self.missiles[self.missile_index]

    @property
    def unchecked(self) -> Detonation | None:
        if self.detonation and self.detonation.effects == "unchecked":
            return self.detonation
        return None

    @property
    def missile_in_hand(self) -> int:
        """The index of the missile that a sighting is for: the one being ruled on, or else the next to take off."""
        if self.flying or (self.detonation and self.detonation.effects in ("asked", "unchecked")):
            return self.missile_index
        return next(iter(self.waiting), len(self.missiles))

    def was_just_seen(self, unit: Unit) -> bool:
        return self.seen_for.get(unit.key) == self.missile_in_hand

    @property
    def disabled(self) -> list[str]:
        return [unit.name for unit in self.units.values() if unit.state == "disabled"]

    def unit(self, name: str) -> Unit:
        return self.units[name.casefold()]

    def type_of(self, unit: Unit) -> UnitType:
        return self.rules.types[unit.type]

    def ground(self, hex_: Hex | None) -> Ground:
        """Return the terrain and road of a hex. An unknown hex is clear."""
        return self.hexes.get(hex_, CLEAR) if hex_ else CLEAR

    def placed(self) -> Iterator[tuple[Hex, Unit]]:
        return ((unit.hex, unit) for unit in self.units.values() if unit.hex and unit.alive)

    def stacks(self) -> dict[Hex, list[Unit]]:
        stacks: dict[Hex, list[Unit]] = {}
        for hex_, unit in self.placed():
            stacks.setdefault(hex_, []).append(unit)
        return stacks

    def units_in(self, hex_: Hex) -> list[Unit]:
        return [unit for where, unit in self.placed() if where == hex_]

    def toll_of(self, missile: str) -> Toll:
        toll = self.tolls.get(missile, Toll())
        if not (self.tally and self.detonation and self.detonation.missile == missile):
            return toll
        more = self.toll_in(self.tally)
        return replace(
            toll,
            losses=toll.losses + more.losses,
            scars=toll.scars + more.scars,
            chores=toll.chores + more.chores,
            towns=toll.towns + more.towns,
        )

    def toll_in(self, tally: Tally) -> Toll:
        losses = (Loss(before, self.units[key], tally.places.get(key, "")) for key, before in tally.units.items())
        scars = [Scar(at, was, self.ground(at), 0, tuple(self.units_in(at))) for at, was in tally.hexes.items()]
        towns = sum(scar.before.terrain == "town" != scar.after.terrain for scar in scars)
        return Toll(tuple(losses), (*scars, *tally.scenery), tally.chores, towns=towns)

    def with_toll(self, *, towns: int = 0, is_partial: bool = False, is_unmapped: bool = False) -> "Game":
        """Return the game with `towns` more town hexes counted as destroyed by the latest detonation, if there is one.

        `is_partial` also records that some of its damage was left to the players.
        """
        if not self.detonation:
            return self
        toll = self.tolls.get(self.detonation.missile, Toll())
        toll = replace(toll, towns=toll.towns + towns, is_partial=toll.is_partial or is_partial)
        if is_unmapped:
            toll = replace(toll, unmapped=self.detonation.ground)
        return replace(self, tolls=self.tolls | {self.detonation.missile: toll})

    def is_unconfirmed(self, unit: Unit) -> bool:
        """Whether a unit's hex may be out of date, because it was last given or confirmed in an earlier turn."""
        return bool(unit.hex) and unit.alive and unit.confirmed_turn < self.turn
