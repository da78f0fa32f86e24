"""Events of a detonation's aftermath: damage and fratricide."""

from msgspec.structs import replace

from fizzle.core.model.board_events import GroundSet, UnitsSet
from fizzle.core.model.events import Event
from fizzle.core.model.game import Game
from fizzle.core.model.hexes import Hex
from fizzle.core.model.pieces import Ground, Terrain, Unit
from fizzle.core.model.warheads import Attack, Blast, Detonation, Tally


class DetonationSet(Event, frozen=True, tag="DetonationSet"):
    detonation: Detonation

    def apply(self, game: Game) -> Game:
        return replace(game, detonation=self.detonation)


class CrateredSomewhere(Event, frozen=True, tag="CrateredSomewhere"):
    missile: str
    terrain: Terrain

    def apply(self, game: Game) -> Game:
        return replace(game, unplaced_craters=(*game.unplaced_craters, (self.missile, self.terrain)))


class Blasted(Event, frozen=True, tag="Blasted"):
    blast: Blast

    def apply(self, game: Game) -> Game:
        return replace(game, blasts=(*game.blasts, self.blast))


class Spared(Event, frozen=True, tag="Spared"):
    missile: int
    blast: int

    def apply(self, game: Game) -> Game:
        blasts = list(game.blasts)
        blasts[self.blast] = replace(blasts[self.blast], spared=(*blasts[self.blast].spared, self.missile))
        return replace(game, blasts=tuple(blasts))


class AttacksSet(Event, frozen=True, tag="AttacksSet"):
    attacks: tuple[Attack, ...]

    def apply(self, game: Game) -> Game:
        return replace(game, attacks=self.attacks, tally=game.tally or Tally())


class AttackRolled(Event, frozen=True, tag="AttackRolled"):
    def apply(self, game: Game) -> Game:
        first, rest = game.attacks[0], game.attacks[1:]
        return replace(game, attacks=(replace(first, rolls=first.rolls - 1), *rest) if first.rolls > 1 else rest)


class AttacksDropped(Event, frozen=True, tag="AttacksDropped"):
    count: int

    def apply(self, game: Game) -> Game:
        return replace(game, attacks=game.attacks[self.count :])


class UnitHarmed(Event, frozen=True, tag="UnitHarmed"):
    unit: Unit

    def apply(self, game: Game) -> Game:
        tally = game.tally or Tally()
        before = tally.units.get(self.unit.key, game.units[self.unit.key])
        game = replace(game, tally=replace(tally, units=tally.units | {self.unit.key: before}))
        return UnitsSet((self.unit,)).apply(game)


class GroundHarmed(Event, frozen=True, tag="GroundHarmed"):
    hex: Hex
    ground: Ground

    def apply(self, game: Game) -> Game:
        tally = game.tally or Tally()
        before = tally.hexes.get(self.hex, game.ground(self.hex))
        game = replace(game, tally=replace(tally, hexes=tally.hexes | {self.hex: before}))
        return GroundSet(self.hex, self.ground).apply(game)


class ChoreLeft(Event, frozen=True, tag="ChoreLeft"):
    """Something to do at the table that the roster and the map do not show."""

    text: str

    def apply(self, game: Game) -> Game:
        tally = game.tally or Tally()
        return replace(game, tally=replace(tally, chores=(*tally.chores, self.text)))


class Tallied(Event, frozen=True, tag="Tallied"):
    def apply(self, game: Game) -> Game:
        return replace(game, tally=None)


BlastEvent = (
    DetonationSet
    | CrateredSomewhere
    | Blasted
    | Spared
    | AttacksSet
    | AttackRolled
    | AttacksDropped
    | UnitHarmed
    | GroundHarmed
    | ChoreLeft
    | Tallied
)
