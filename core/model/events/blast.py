"""Events of a detonation's aftermath: damage and fratricide."""

from msgspec.structs import replace

from fizzle.core.model.events.board import GroundSet, UnitsSet
from fizzle.core.model.events.common import Event
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Ground, Terrain, Unit
from fizzle.core.model.tolls import Scar
from fizzle.core.model.warheads import Attack, Auto, Blast, Detonation, Tally


class DetonationSet(Event, frozen=True, tag="DetonationSet"):
    """A warhead went off, or more became known about its detonation."""

    detonation: Detonation

    def apply(self, game: Game) -> Game:
        game = replace(game, detonation=self.detonation)
        if self.detonation.effects == "declined":
            return game.with_toll(is_partial=True)
        return game


class CrateredSomewhere(Event, frozen=True, tag="CrateredSomewhere"):
    """A detonation left a crater, in a hex that was not given."""

    missile: str
    terrain: Terrain

    def apply(self, game: Game) -> Game:
        return replace(game, unplaced_craters=(*game.unplaced_craters, (self.missile, self.terrain)))


class Blasted(Event, frozen=True, tag="Blasted"):
    """A blast now threatens the later missiles of this turn with fratricide."""

    blast: Blast

    def apply(self, game: Game) -> Game:
        return replace(game, blasts=(*game.blasts, self.blast))


class Spared(Event, frozen=True, tag="Spared"):
    """The referee said that a missile is aimed clear of an earlier blast, which therefore does not destroy it.

    `missile` and `blast` are indexes into `Game.missiles` and `Game.blasts`.
    """

    missile: int
    blast: int

    def apply(self, game: Game) -> Game:
        blasts = list(game.blasts)
        blasts[self.blast] = replace(blasts[self.blast], spared=(*blasts[self.blast].spared, self.missile))
        return replace(game, blasts=tuple(blasts))


class AttacksSet(Event, frozen=True, tag="AttacksSet"):
    """The queue of waiting damage rolls was replaced by this one."""

    attacks: tuple[Attack, ...]

    def apply(self, game: Game) -> Game:
        first = game.first_to_hit_scenery
        if not first and game.detonation and any(attack.is_on_scenery for attack in self.attacks):
            first = game.detonation.missile
        return replace(game, attacks=self.attacks, tally=game.tally or Tally(), first_to_hit_scenery=first)


class AttackRolled(Event, frozen=True, tag="AttackRolled"):
    """One die was rolled for the attack at `index` in the damage queue. Its last roll takes it off the queue."""

    index: int = 0

    def apply(self, game: Game) -> Game:
        attack = game.attacks[self.index]
        before, after = game.attacks[: self.index], game.attacks[self.index + 1 :]
        if attack.rolls > 1:
            return replace(game, attacks=(*before, replace(attack, rolls=attack.rolls - 1), *after))
        return replace(game, attacks=before + after)


class AttacksDropped(Event, frozen=True, tag="AttacksDropped"):
    """So many waiting attacks, from the index `start` on, left the queue without further rolls."""

    count: int
    start: int = 0

    def apply(self, game: Game) -> Game:
        return replace(game, attacks=game.attacks[: self.start] + game.attacks[self.start + self.count :])


class AutoSet(Event, frozen=True, tag="AutoSet"):
    """The referee said which damage dice the app is to roll from now on."""

    auto: Auto

    def apply(self, game: Game) -> Game:
        return replace(game, auto=self.auto)


class UnitHarmed(Event, frozen=True, tag="UnitHarmed"):
    """A detonation harmed a unit. `unit` is what it became, and the tally keeps what it was."""

    unit: Unit
    where: str = ""
    """Where a unit with no hex stood, such as "in forest at 3"."""

    def apply(self, game: Game) -> Game:
        tally = game.tally or Tally()
        if self.where:
            tally = replace(tally, places=tally.places | {self.unit.key: self.where})
        before = tally.units.get(self.unit.key, game.units[self.unit.key])
        game = replace(game, tally=replace(tally, units=tally.units | {self.unit.key: before}))
        if self.unit.state == "disabled" and self.unit.key not in game.disabled_in:
            game = replace(game, blasted_in=game.blasted_in | {self.unit.key: game.turn})
        return UnitsSet((self.unit,)).apply(game)


class GroundHarmed(Event, frozen=True, tag="GroundHarmed"):
    """A detonation changed a hex. `ground` is what it became, and the tally keeps what it was."""

    hex: Hex
    ground: Ground

    def apply(self, game: Game) -> Game:
        tally = game.tally or Tally()
        before = tally.hexes.get(self.hex, game.ground(self.hex))
        game = replace(game, tally=replace(tally, hexes=tally.hexes | {self.hex: before}))
        return GroundSet(self.hex, self.ground).apply(game)


class UnmappedGroundHarmed(Event, frozen=True, tag="UnmappedGroundHarmed"):
    """A detonation changed some ground that is known only by its distance."""

    distance: int
    before: Ground
    after: Ground

    def apply(self, game: Game) -> Game:
        tally = game.tally or Tally()
        scar = Scar(None, self.before, self.after, self.distance)
        return replace(game, tally=replace(tally, scenery=(*tally.scenery, scar)))


class ChoreLeft(Event, frozen=True, tag="ChoreLeft"):
    """The referee has something to do at the table that the roster and the map do not show."""

    text: str

    def apply(self, game: Game) -> Game:
        tally = game.tally or Tally()
        return replace(game, tally=replace(tally, chores=(*tally.chores, self.text)))


class RollsLeftToPlayers(Event, frozen=True, tag="RollsLeftToPlayers"):
    """The players are to make some of a detonation's damage rolls at the table."""

    def apply(self, game: Game) -> Game:
        return game.with_toll(is_partial=True)


class UnmappedTownRazed(Event, frozen=True, tag="UnmappedTownRazed"):
    """A detonation turned a town hex that is on no map to rubble or a crater."""

    def apply(self, game: Game) -> Game:
        return game.with_toll(towns=1)


class Tallied(Event, frozen=True, tag="Tallied"):
    """The referee was told what a detonation changed, so its harm moves from `Game.tally` to the lasting `tolls`."""

    def apply(self, game: Game) -> Game:
        if game.detonation:
            missile = game.detonation.missile
            game = replace(game, tolls=game.tolls | {missile: replace(game.toll_of(missile), is_listed=True)})
        return replace(game, tally=None)


BlastEvent = (
    DetonationSet
    | CrateredSomewhere
    | Blasted
    | Spared
    | AttacksSet
    | AttackRolled
    | AttacksDropped
    | AutoSet
    | UnitHarmed
    | GroundHarmed
    | UnmappedGroundHarmed
    | ChoreLeft
    | RollsLeftToPlayers
    | UnmappedTownRazed
    | Tallied
)
