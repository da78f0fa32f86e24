"""What happened in a game, worked out from the events that stand."""

from dataclasses import dataclass, field
from fractions import Fraction

from fizzle.core.model.blast_events import Blasted, GroundHarmed, UnitHarmed
from fizzle.core.model.board_events import UnitRemoved, UnitsSet
from fizzle.core.model.events import Noted, Rolled
from fizzle.core.model.flight_events import Declared, Ended, Rerouted, ShotRolled, StageReached
from fizzle.core.model.game import Game
from fizzle.core.model.hexes import Hex
from fizzle.core.model.pieces import Ground, Unit
from fizzle.core.model.record import AnyEvent, Record, Step
from fizzle.core.model.warheads import Missile, RolledShot, Shot
from fizzle.core.rules.forecast.odds import odds_of
from fizzle.core.rules.formulas import blast_reach
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.views.report.harm import Casualty, Harm


@dataclass
class Sortie:
    """One warhead, from its launch to its toll."""

    missile: Missile
    turn: int
    shots: dict[int, RolledShot] = field(default_factory=dict)
    """By the number of the roll."""
    faced: int = 0
    """The shots that were rolled, and those still queued when one hit."""
    chance: Fraction | None = None
    """Of arriving through them all. None until the shooting has decided it."""
    flown: int = 0
    reach: int | None = None
    """Of its blast, if it made one."""
    toll: dict[str, Harm] = field(default_factory=dict)
    """By the unit's name."""
    rolls: list[Rolled] = field(default_factory=list)

    @property
    def hit(self) -> Shot | None:
        return next((each.shot for each in self.shots.values() if each.result == "hit"), None)


@dataclass
class Turn:
    number: int
    first: Game
    last: Game
    """As its first warhead was declared, and as the last was settled."""
    sorties: list[Sortie] = field(default_factory=list)


class Battle:
    def __init__(self, record: Record) -> None:
        self.game = Game(record.first_rules)
        self.sorties: list[Sortie] = []
        self.turns: dict[int, Turn] = {}
        """Only those with a launch."""
        self.notes: dict[int, list[str]] = {}
        self.casualties: list[Casualty] = []
        self.removed: list[Unit] = []
        """Casualties that were later taken off the roster."""
        self.scars: dict[Hex, tuple[Ground, Ground]] = {}
        """Each hex before the first missile harmed it, and after the last."""
        self.blasts_in: dict[Hex, list[str]] = {}
        self._named: dict[str, Sortie] = {}
        self._on_roster: dict[str, Casualty] = {}
        for step in record.steps:
            self._follow(step)
        for sortie, missile in zip(self.sorties, self.game.missiles, strict=True):
            sortie.missile = missile
        self.casualties = [each for each in self.casualties if each.by_missiles or each.by_hand]

    def _follow(self, step: Step) -> None:
        has_fired = False
        for event in step.events:
            before, self.game = self.game, event.apply(self.game)
            has_fired = has_fired or isinstance(event, ShotRolled)
            self._follow_flight(event, before)
            self._follow_harm(event, before, has_fired=has_fired)
            if isinstance(event, Noted):
                self.notes.setdefault(before.turn, []).append(event.text)
            is_action = isinstance(event, Declared | Rerouted | Rolled | Ended | Blasted | UnitHarmed | GroundHarmed)
            if is_action and before.turn in self.turns:
                self.turns[before.turn].last = self.game

    def _follow_flight(self, event: AnyEvent, before: Game) -> None:
        match event:
            case Declared(missile=missile):
                sortie = self._named[missile.name] = Sortie(missile, before.turn)
                self.sorties.append(sortie)
                self.turns.setdefault(before.turn, Turn(before.turn, before, before)).sorties.append(sortie)
            case Rolled():
                self._named[event.missile].rolls.append(event)
            case ShotRolled(rolled=rolled):
                sortie = self.sorties[before.missile_index]
                sortie.shots[before.rolls], sortie.flown = rolled, rolled.shot.place
                if rolled.result == "hit":
                    self._reckon_odds(sortie, queued_shots(before)[1:])
            case StageReached(stage="detonating"):
                sortie = self.sorties[before.missile_index]
                if not (sortie.hit or sortie.missile.nuke):
                    self._reckon_odds(sortie, ())
            case Ended(missile=index) if index == before.flight.missile:
                self.sorties[index].flown = before.flight.passed
            case Blasted(blast=blast) if before.detonation:
                self._named[blast.missile].reach = blast_reach(before.rules, before.detonation.outcome)
                if blast.hex:
                    self.blasts_in.setdefault(blast.hex, []).append(blast.missile)

    def _reckon_odds(self, sortie: Sortie, unrolled: tuple[Shot, ...]) -> None:
        shots = [*(each.shot for each in sortie.shots.values()), *unrolled]
        odds = odds_of(self.game.rules, sortie.missile.fizzle_number, [(shot.needs, shot.bonus) for shot in shots])
        sortie.faced, sortie.chance = len(shots), odds.arrives

    def _follow_harm(self, event: AnyEvent, before: Game, *, has_fired: bool) -> None:
        match event:
            case UnitHarmed(unit=unit) if before.detonation:
                was = before.units[unit.key]
                self._casualty(unit).by_missiles.add(was, unit)
                self._named[before.detonation.missile].toll.setdefault(unit.name, Harm()).add(was, unit)
            case UnitsSet(units=units):
                for unit in (each for each in units if each.key in before.units):
                    casualty = self._casualty(unit)
                    if not has_fired:  # A missile that an Ogre fires is spent, and no loss.
                        casualty.by_hand.add(before.units[unit.key], unit)
            case UnitRemoved(unit=name):
                gone = self._on_roster.pop(name.casefold(), None)
                if gone and (gone.by_missiles or gone.by_hand):
                    self.removed.append(gone.unit)
            case GroundHarmed(hex=hex_, ground=ground):
                first = self.scars[hex_][0] if hex_ in self.scars else before.ground(hex_)
                self.scars[hex_] = first, ground

    def _casualty(self, unit: Unit) -> Casualty:
        if unit.key not in self._on_roster:
            self._on_roster[unit.key] = Casualty(unit, "")
            self.casualties.append(self._on_roster[unit.key])
        casualty = self._on_roster[unit.key]
        casualty.unit, casualty.kind = unit, self.game.type_of(unit).name
        return casualty
