"""Events that follow the play on the table: the map, the roster, turns and house rules."""

from msgspec.structs import replace

from fizzle.core.model.events.common import Event
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.board import Board
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.map_changes import carried, renumbers, with_hexes_changed
from fizzle.core.model.pieces import CLEAR, Ground, Unit
from fizzle.core.model.rota import Rota
from fizzle.core.model.tables import Changes
from fizzle.core.model.warheads import NO_FLIGHT


class MapSet(Event, frozen=True, tag="MapSet"):
    """The referee chose the map. If its boards lie differently, the game's hexes move with their boards."""

    board: Board

    def apply(self, game: Game) -> Game:
        old = game.board
        if renumbers(old, self.board):
            game = with_hexes_changed(game, lambda hex_: carried(hex_, old, self.board) or hex_)
        return replace(game, board=self.board)


class SideChosen(Event, frozen=True, tag="SideChosen"):
    """A side became the current one. If it was new, it joined the game and the end of the order of play."""

    side: str

    def apply(self, game: Game) -> Game:
        game = replace(game, current_side=self.side)
        if self.side in game.sides:
            return game
        if game.whose_turn:
            return RotaSet(Rota((*game.rotas[-1].order, self.side), game.turn, *game.whose_turn)).apply(game)
        return replace(game, sides=(*game.sides, self.side))


class RotaSet(Event, frozen=True, tag="RotaSet"):
    """The order of play became known or was changed. Any new sides in it joined the game."""

    rota: Rota

    def apply(self, game: Game) -> Game:
        earlier = (rota for rota in game.rotas if rota.since < self.rota.since)
        new_sides = (side for side in self.rota.order if side not in game.sides)
        return replace(game, rotas=(*earlier, self.rota), sides=(*game.sides, *new_sides))


class UnitsSet(Event, frozen=True, tag="UnitsSet"):
    """Units were added to the roster, or replaced those with the same names.

    `serials` gives, by type, the last number used in a made-up name such as `gev4`.
    """

    units: tuple[Unit, ...]
    serials: dict[str, int] = {}

    def apply(self, game: Game) -> Game:
        units = game.units | {unit.key: unit for unit in self.units}
        disabled_in = game.disabled_in
        for unit in self.units:
            if not unit.hex and unit.key in game.units and (hex_ := game.units[unit.key].hex):
                game = replace(game, last_seen_in=game.last_seen_in | {unit.key: hex_})
                game = replace(game, seen_for=_without(game.seen_for, unit.key))
            if unit.state == "disabled" and unit.key not in disabled_in:
                disabled_in = disabled_in | {unit.key: game.turn}
            elif unit.state != "disabled":
                disabled_in = _without(disabled_in, unit.key)
        return replace(game, units=units, disabled_in=disabled_in, serials=game.serials | self.serials)


class UnitsSeen(Event, frozen=True, tag="UnitsSeen"):
    """The referee placed these units for the missile in hand, so none is taken for another counter."""

    units: tuple[str, ...]

    def apply(self, game: Game) -> Game:
        return replace(game, seen_for=game.seen_for | {name.casefold(): game.missile_in_hand for name in self.units})


def _without(turns: dict[str, int], key: str) -> dict[str, int]:
    if key not in turns:
        return turns
    return {each: turn for each, turn in turns.items() if each != key}


class UnitsRecovered(Event, frozen=True, tag="UnitsRecovered"):
    """Disabled units became ready, because their time was up."""

    units: tuple[str, ...]

    def apply(self, game: Game) -> Game:
        return UnitsSet(tuple(replace(game.unit(name), state="ready") for name in self.units)).apply(game)


class UnitRevealed(Event, frozen=True, tag="UnitRevealed"):
    """A hidden unit gave itself away by shooting, or was harmed by a blast."""

    unit: str

    def apply(self, game: Game) -> Game:
        unit = replace(game.unit(self.unit), hidden=False)
        return replace(game, units=game.units | {unit.key: unit})


class UnitRemoved(Event, frozen=True, tag="UnitRemoved"):
    """A unit left the roster, and the shots ordered for it were cancelled."""

    unit: str

    def apply(self, game: Game) -> Game:
        units = dict(game.units)
        unit = units.pop(self.unit.casefold())
        game = replace(game, tolls={missile: toll.after_removing(unit) for missile, toll in game.tolls.items()})
        orders = tuple(order for order in game.flight.orders if not order.gun or order.gun.unit != self.unit)
        disabled_in = _without(game.disabled_in, self.unit.casefold())
        return replace(game, units=units, disabled_in=disabled_in, flight=replace(game.flight, orders=orders))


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
            seen_for={},
            racks_fired={},
            lasers_fired=(),
            lasers_resting=self._lasers_resting(game),
        )

    def _lasers_resting(self, game: Game) -> tuple[str, ...]:
        """Return the lasers that may not fire at units in this turn or their next one, having shot at a missile.

        If a laser's turns are not known, the turn after its shot is taken to be its own.
        """
        resting = []
        for name in dict.fromkeys((*game.lasers_resting, *game.lasers_fired)):
            unit = game.units.get(name.casefold())
            just_fired = name in game.lasers_fired
            if game.rotas and unit and unit.side:
                rests_in = game.first_turn_of(unit.side, game.turn + just_fired)
            else:
                rests_in = game.turn + just_fired
            if rests_in >= self.turn:
                resting.append(name)
        return tuple(resting)


class RulesChanged(Event, frozen=True, tag="RulesChanged"):
    """House rules changed some figures in the game's tables."""

    changes: Changes

    def apply(self, game: Game) -> Game:
        return replace(game, rules=game.rules.with_changes(self.changes))


BoardEvent = (
    MapSet
    | SideChosen
    | RotaSet
    | UnitsSet
    | UnitsSeen
    | UnitsRecovered
    | UnitRevealed
    | UnitRemoved
    | GroundSet
    | TurnBegun
    | RulesChanged
)
