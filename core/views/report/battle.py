"""What happened in a game, worked out from the events that stand."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

from fizzle.core.model.events.blast import Blasted, GroundHarmed, Tallied, UnitHarmed
from fizzle.core.model.events.board import TurnBegun, UnitRemoved, UnitsRecovered, UnitsSet
from fizzle.core.model.events.common import Noted, Rolled
from fizzle.core.model.events.flight import Declared, Ended, LaunchHexMoved, Rerouted, ShotRolled, StageReached
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.model.record import AnyEvent, Record, Step
from fizzle.core.model.tables import UnitType
from fizzle.core.model.warheads import Missile, RolledShot, Shot
from fizzle.core.rules.blast.account import Casualty, Harm, account_of, harm_in
from fizzle.core.rules.forecast.odds import odds_of
from fizzle.core.rules.formulas import blast_reach
from fizzle.core.rules.interception.queue import queued_shots

_HARMLESS = Harm((), (), ())


@dataclass
class Wounds:
    destroyed: bool = False
    disabled: bool = False
    lost: Counter[str] = field(default_factory=Counter)
    """How many squads, SP or Ogre parts of each kind it has lost."""

    def __bool__(self) -> bool:
        return self.destroyed or self.disabled or bool(self.lost)

    def add(self, change: Casualty) -> None:
        """Add one change. What is given back cancels what was taken, but a unit that recovers was still disabled."""
        before, after, _ = change
        if before.alive != after.alive:
            self.destroyed = before.alive
        self.disabled |= before.state == "ready" and change.job == "Flip to disabled"
        self.lost = self.lost + Counter(change.lost) - Counter(Casualty(after, before).lost)


@dataclass
class Victim:
    """A unit that was harmed, with what missiles did to it kept apart from what the referee entered by hand."""

    unit: Unit
    """The unit in its latest state."""
    kind: UnitType
    by_missiles: Wounds = field(default_factory=Wounds)
    by_hand: Wounds = field(default_factory=Wounds)

    @property
    def headcount(self) -> int:
        """How many it counts as among those of its type: 1, or for infantry the squads that missiles killed."""
        return self.by_missiles.lost["squads"] or 1

    @property
    def lost_to_missiles(self) -> bool:
        return self.by_missiles.destroyed and not self.unit.alive and not self.by_hand.destroyed

    @property
    def is_damaged(self) -> bool:
        return self.unit.alive and bool(self.by_missiles.lost or self.by_hand.lost)


@dataclass
class Sortie:
    missile: Missile
    turn: int
    shots: dict[int, RolledShot] = field(default_factory=dict)
    """The shots that were rolled at it, by the number of the roll."""
    faced: int = 0
    """How many shots it faced: those that were rolled, and those still queued when one hit."""
    chance: Fraction | None = None
    """Its chance of arriving through all the shots that it faced. None until the shooting is over."""
    flown: int = 0
    """How many hexes of its route it flew."""
    reach: int | None = None
    """How many hexes its blast reached, or None if it made no blast."""
    harm: Harm = _HARMLESS
    rolls: list[Rolled] = field(default_factory=list)

    @property
    def toll(self) -> list[str]:
        """The names of the units that it harmed."""
        return [each.after.name for each in self.harm.casualties]

    @property
    def hit(self) -> Shot | None:
        """The shot that hit the missile, if one did."""
        for rolled in self.shots.values():
            if rolled.result == "hit":
                return rolled.shot
        return None


@dataclass
class Turn:
    """A turn in which at least one missile was launched."""

    number: int
    first: Game
    """The game just before the turn's first launch."""
    last: Game
    """The game just after the last thing that the turn's missiles did."""
    sorties: list[Sortie] = field(default_factory=list)


class Battle:
    def __init__(self, record: Record, only_turn: int | None = None) -> None:
        self.only_turn = only_turn
        self.game = Game(record.first_rules)
        """The game at the end of what is reported."""
        self.sorties: list[Sortie] = []
        self.turns: dict[int, Turn] = {}
        """The turns that had a launch, by number."""
        self.notes: dict[int, list[str]] = {}
        self.casualties: list[Victim] = []
        self.blasts_in: dict[Hex, list[str]] = {}
        """The names of the missiles that exploded in each hex."""
        self._sorties_by_name: dict[str, Sortie] = {}
        self._on_roster: dict[str, Victim] = {}
        self._is_over = False
        for step in record.steps:
            self._replay_step(step)
        if only_turn and self.game.turn < only_turn:  # It was passed over.
            self.game = TurnBegun(only_turn).apply(self.game)
        self._note_tally(self.game)
        for sortie in self.sorties:
            account = account_of(self.game, sortie.missile.name)
            sortie.missile, sortie.flown, sortie.harm = account.missile, len(account.flown), account.harm
        self.casualties = [each for each in self.casualties if each.by_missiles or each.by_hand]

    @property
    def missiles(self) -> list[Missile]:
        return [sortie.missile for sortie in self.sorties]

    @property
    def removed(self) -> list[Unit]:
        """The casualties that have since been taken off the roster, or hidden."""
        kept = {key: each for key, each in self._on_roster.items() if key in self.game.units}
        return [each.unit for each in self.casualties if kept.get(each.unit.key) is not each]

    def _replay_step(self, step: Step) -> None:
        has_fired = False
        for event in step.events:
            before = self.game
            if self.only_turn and isinstance(event, TurnBegun) and event.turn > self.only_turn:
                self._is_over = True
            if self._is_over:
                return
            self.game = event.apply(before)
            if self.only_turn and before.turn < self.only_turn:
                continue
            has_fired = has_fired or isinstance(event, ShotRolled)
            self._note_flight(event, before)
            self._note_harm(event, before, has_fired=has_fired)
            if isinstance(event, Noted):
                self.notes.setdefault(before.turn, []).append(event.text)
            is_route = isinstance(event, Declared | Rerouted | LaunchHexMoved)
            is_action = is_route or isinstance(event, Rolled | Ended | Blasted | UnitHarmed | GroundHarmed)
            if is_action and before.turn in self.turns:
                self.turns[before.turn].last = self.game

    def _note_flight(self, event: AnyEvent, before: Game) -> None:
        """Add to a missile's history what an event says of its launch, rolls, end or blast."""
        match event:
            case Declared(missile=missile):
                sortie = Sortie(missile, before.turn)
                self._sorties_by_name[missile.name] = sortie
                self.sorties.append(sortie)
                self.turns.setdefault(before.turn, Turn(before.turn, before, before)).sorties.append(sortie)
            case Rolled():
                self._sorties_by_name[event.missile].rolls.append(event)
            case ShotRolled(rolled=rolled):
                sortie = self._sorties_by_name[before.missile.name]
                sortie.shots[before.rolls] = rolled
                if rolled.result == "hit":
                    self._note_chance_of_arriving(sortie, queued_shots(before)[1:])
            case StageReached(stage="detonating"):
                sortie = self._sorties_by_name[before.missile.name]
                if not (sortie.hit or sortie.missile.nuke):
                    self._note_chance_of_arriving(sortie, ())
            case Blasted(blast=blast) if before.detonation:
                self._sorties_by_name[blast.missile].reach = blast_reach(before.rules, before.detonation.outcome)
                if blast.hex:
                    self.blasts_in.setdefault(blast.hex, []).append(blast.missile)

    def _note_chance_of_arriving(self, sortie: Sortie, unrolled: tuple[Shot, ...]) -> None:
        shots = [*(each.shot for each in sortie.shots.values()), *unrolled]
        odds = odds_of(self.game.rules, sortie.missile.fizzle_number, [(shot.needs, shot.bonus) for shot in shots])
        sortie.faced = len(shots)
        sortie.chance = odds.arrives

    def _note_harm(self, event: AnyEvent, before: Game, *, has_fired: bool) -> None:
        """Record any harm that an event does to a unit, whether by a missile or entered by hand.

        `has_fired` says that the event follows a shot in its step, so an Ogre's missile that is gone was fired, and no
        loss.
        """
        match event:
            case UnitHarmed(unit=unit):
                self._updated_casualty(unit)
            case Tallied():
                self._note_tally(before)
            case UnitsSet(units=units):
                for unit in units:
                    if unit.key not in before.units:
                        continue
                    casualty = self._updated_casualty(unit)
                    if not has_fired:  # A missile that an Ogre fires is spent, and no loss.
                        casualty.by_hand.add(Casualty(before.units[unit.key], unit))
            case UnitsRecovered(units=names):
                for name in names:
                    self._updated_casualty(self.game.unit(name))
            case UnitRemoved(unit=name):
                self._on_roster.pop(name.casefold(), None)

    def _note_tally(self, game: Game) -> None:
        if game.tally:
            for each in harm_in(game, game.toll_in(game.tally)).casualties:
                self._updated_casualty(each.after).by_missiles.add(each)

    def _updated_casualty(self, unit: Unit) -> Victim:
        if unit.key not in self._on_roster:
            self._on_roster[unit.key] = Victim(unit, self.game.type_of(unit))
            self.casualties.append(self._on_roster[unit.key])
        casualty = self._on_roster[unit.key]
        casualty.unit = unit
        casualty.kind = self.game.type_of(unit)
        return casualty
