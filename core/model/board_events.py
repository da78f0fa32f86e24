"""Events that follow the play on the table: the map, the roster, turns and house rules."""

from msgspec.structs import replace

from fizzle.core.model.board import Board
from fizzle.core.model.events import Event
from fizzle.core.model.game import Game
from fizzle.core.model.hexes import Hex
from fizzle.core.model.pieces import CLEAR, Ground, Unit
from fizzle.core.model.tables import Changes
from fizzle.core.model.warheads import NO_FLIGHT


class MapSet(Event, frozen=True, tag="MapSet"):
    """The referee chose the map."""

    board: Board

    def apply(self, game: Game) -> Game:
        return replace(game, board=self.board)


class SideChosen(Event, frozen=True, tag="SideChosen"):
    """A side became the current one, and joined the game if it was new."""

    side: str

    def apply(self, game: Game) -> Game:
        sides = game.sides
        if self.side not in sides:
            sides = (*sides, self.side)
        return replace(game, sides=sides, current_side=self.side)


class UnitsSet(Event, frozen=True, tag="UnitsSet"):
    """Units were added to the roster, or replaced those with the same names."""

    units: tuple[Unit, ...]
    serials: dict[str, int] = {}

    def apply(self, game: Game) -> Game:
        units = game.units | {unit.key: unit for unit in self.units}
        return replace(game, units=units, serials=game.serials | self.serials)


class UnitRemoved(Event, frozen=True, tag="UnitRemoved"):
    """A unit left the roster, and the shots ordered for it were cancelled."""

    unit: str

    def apply(self, game: Game) -> Game:
        units = dict(game.units)
        del units[self.unit.casefold()]
        orders = tuple(order for order in game.flight.orders if not order.gun or order.gun.unit != self.unit)
        return replace(game, units=units, flight=replace(game.flight, orders=orders))


class GroundSet(Event, frozen=True, tag="GroundSet"):
    """A hex was given its terrain and road."""

    hex: Hex
    ground: Ground

    def apply(self, game: Game) -> Game:
        hexes = game.hexes | {self.hex: self.ground}
        if self.ground == CLEAR:
            del hexes[self.hex]
        return replace(game, hexes=hexes)


class TurnBegun(Event, frozen=True, tag="TurnBegun"):
    """A new turn began, which clears the last turn's flight, blasts and used racks."""

    turn: int

    def apply(self, game: Game) -> Game:
        return replace(
            game,
            turn=self.turn,
            units_at_start_of_turn=game.units,
            first_of_turn=len(game.missiles),
            flight=NO_FLIGHT,
            detonation=None,
            blasts=(),
            racks_fired={},
            lasers_fired=(),
            lasers_resting=game.lasers_fired,
        )


class RulesChanged(Event, frozen=True, tag="RulesChanged"):
    """House rules changed some figures in the game's tables."""

    changes: Changes

    def apply(self, game: Game) -> Game:
        return replace(game, rules=game.rules.with_changes(self.changes))


BoardEvent = MapSet | SideChosen | UnitsSet | UnitRemoved | GroundSet | TurnBegun | RulesChanged
