"""Deciding, event by event, what the table learns. An event of a kind that is not named here does not pass."""

from collections import deque
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from fizzle.core.model.events import blast, board, flight
from fizzle.core.model.events.common import DamageLeftToPlayers, Noted, Rolled
from fizzle.core.model.game import Game
from fizzle.core.model.record import AnyEvent, Step
from fizzle.core.model.tables import Rules
from fizzle.core.model.warheads import Attack, Gun, Order
from fizzle.core.rules.blast.checklist import close_tally
from fizzle.core.rules.blast.rolls import leave_to_the_table
from fizzle.core.rules.draft import Draft, no_dice
from fizzle.core.views.public import fields
from fizzle.core.views.public.retelling import retell, retold_roll
from fizzle.core.views.public.secrets import Secrets

_ABOUT_NO_UNIT = (
    board.MapSet | board.SideChosen | board.RotaSet | board.GroundSet | board.TurnBegun | board.RulesChanged,
    flight.TookOff | flight.Rerouted | flight.LaunchHexMoved | flight.Located | flight.StageReached,
    flight.FizzleRuled | flight.Ended | flight.CheckAsked,
    blast.CrateredSomewhere | blast.Blasted | blast.Spared | blast.AutoSet | blast.GroundHarmed,
    blast.UnmappedTownRazed | blast.UnmappedGroundHarmed | DamageLeftToPlayers,
)
_OFF_THE_MAP = blast.ChoreLeft | blast.UnmappedGroundHarmed | blast.UnmappedTownRazed
_NO_REASON = "by the referee"
_AFTER_A_SHOT = flight.ShotRolled | flight.RackFired | flight.LaserFired
"""A unit is revealed before it shoots, so these never name a hidden one."""


class _RosterShown(board.UnitsSet, frozen=True):
    """An event for a unit's being hidden or revealed, which resets the players' roster, orders and attacks.

    They are copied from `seen`, which is the referee's game without its hidden units.
    """

    seen: Game | None = None

    def apply(self, game: Game) -> Game:
        seen = self.seen or game
        for key in game.units.keys() - seen.units.keys():
            game = board.UnitRemoved(key).apply(game)  # What it lost in sight of the table still counts.
        fire = replace(game.flight, orders=seen.flight.orders, held=seen.flight.held)
        return replace(game, units=seen.units, disabled_in=seen.disabled_in, attacks=seen.attacks, flight=fire)


class Sieve:
    def __init__(self, rules: Rules, secrets: Secrets, *, with_notes: bool) -> None:
        self.secrets = secrets
        self._with_notes = with_notes
        self._real = Game(rules)
        """The referee's game, but with only the fields that may be shown, and the names that the table has."""
        self._draft = Draft(self._real, no_dice)
        self._hidden_from_the_start = {(secrets.name(key), index) for key, index in secrets.from_the_start}
        self._yet_to_be_hidden: set[str] = set()
        self._index = 0
        self._events: Sequence[AnyEvent] = ()
        """What is left of the present step."""
        self._is_a_skip = False
        self._skipped: list[Attack] = []
        """The attacks in sight that the present step has dropped."""

    def sift(self, index: int, step: Step) -> tuple[AnyEvent, ...]:
        self._draft = Draft(self._draft.game, no_dice)
        self._index, self._skipped = index, []
        self._is_a_skip = not step.rolls and any(isinstance(each, blast.AttacksDropped) for each in step.events)
        self._events = left = deque(
            fields.shown(each, self.secrets.name) for each in step.events if type(each) in fields.FIELDS
        )
        while left:
            event = left.popleft()
            before, self._real = self._real, event.apply(self._real)
            self._sift_roster(event, before)
            self._sift_flight(event)
            self._sift_damage(event, before)
            if isinstance(event, (*_ABOUT_NO_UNIT, _AFTER_A_SHOT)):
                self._pass(event)
        self._close_tally()
        return tuple(self._draft.events)

    def _pass(self, event: AnyEvent) -> None:
        before = self._draft.game
        self._draft.add(event)
        retell(self._draft, event, before)

    def _is_secret(self, name: str | None) -> bool:
        unit = self._real.units.get((name or "").casefold())
        return bool(unit and (unit.hidden or unit.key in self._yet_to_be_hidden))

    def _is_in_sight(self, gun: Gun | None) -> bool:
        return not (gun and self._is_secret(gun.unit))

    def _orders_in_sight(self, orders: Iterable[Order]) -> tuple[Order, ...]:
        return tuple(order for order in orders if self._is_in_sight(order.gun))

    def _attacks_in_sight(self, attacks: Iterable[Attack]) -> tuple[Attack, ...]:
        return tuple(attack for attack in attacks if not self._is_secret(attack.unit))

    def _sift_roster(self, event: AnyEvent, before: Game) -> None:
        shown = self._draft.game.units
        match event:
            case board.UnitsSet(units=units):
                for unit in units:
                    if unit.hidden:
                        self._yet_to_be_hidden.discard(unit.key)
                    elif unit.key not in before.units and (unit.key, self._index) in self._hidden_from_the_start:
                        self._yet_to_be_hidden.add(unit.key)
                known = [unit for unit in units if unit.key in before.units]
                in_sight = tuple(unit for unit in units if not self._is_secret(unit.name))
                if any((unit.key in shown) == self._is_secret(unit.name) for unit in known):
                    self._pass(_RosterShown(in_sight, seen=self._without_secrets()))
                elif in_sight:
                    self._pass(board.UnitsSet(in_sight))
            case board.UnitRevealed(unit=name):
                self._pass(_RosterShown((self._real.unit(name),), seen=self._without_secrets()))
            case board.UnitsRecovered(units=names) if not all(map(self._is_secret, names)):
                self._pass(board.UnitsRecovered(tuple(name for name in names if not self._is_secret(name))))
            case board.UnitRemoved(unit=name) if name.casefold() in shown:
                self._pass(event)

    def _without_secrets(self) -> Game:
        real = self._real
        units = {key: unit for key, unit in real.units.items() if not self._is_secret(key)}
        held = {gun: count for gun, count in real.flight.held.items() if self._is_in_sight(gun)}
        return Game(
            units=units,
            disabled_in={key: turn for key, turn in real.disabled_in.items() if key in units},
            attacks=self._attacks_in_sight(real.attacks),
            flight=replace(self._draft.game.flight, orders=self._orders_in_sight(real.flight.orders), held=held),
        )

    def _sift_flight(self, event: AnyEvent) -> None:
        match event:
            case flight.Declared(missile=missile) if self._is_secret(missile.crawler):
                self._pass(flight.Declared(replace(missile, crawler=None)))
            case flight.Declared():
                self._pass(event)
            case flight.ShotsOrdered(orders=orders) | flight.ShotsWithdrawn(orders=orders):
                if self._orders_in_sight(orders):
                    self._pass(replace(event, orders=self._orders_in_sight(orders)))
            case flight.ShotsHeld(gun=gun) if self._is_in_sight(gun):
                self._pass(event)
            case Rolled() if not (event.kind == "damage" and self._is_on_a_secret_unit(event)):
                self._pass(retold_roll(self._draft.game, event, self._events))
            case flight.NumberRaised(cause=cause):
                is_by_a_shot = any(isinstance(each, Rolled) and each.target == cause for each in self._draft.events)
                self._pass(replace(event, cause=_NO_REASON) if self.secrets.kept and not is_by_a_shot else event)
            case Noted() if self._with_notes and not self.secrets.kept:
                self._pass(event)

    def _is_on_a_secret_unit(self, roll: Rolled) -> bool:
        return any(attack.target == roll.target and self._is_secret(attack.unit) for attack in self._real.attacks)

    def _sift_damage(self, event: AnyEvent, before: Game) -> None:
        """Pass on an event of a blast without its hidden units, or drop it if the table would see no change."""
        shown = self._draft.game
        match event:
            case blast.DetonationSet(detonation=detonation):
                reached = tuple(name for name in detonation.reached if not self._is_secret(name))
                caught = {name: away for name, away in detonation.caught.items() if not self._is_secret(name)}
                in_sight = replace(detonation, reached=reached, caught=caught)
                if in_sight != shown.detonation:
                    self._pass(blast.DetonationSet(in_sight))
            case blast.AttacksSet(attacks=attacks):
                # Even an empty queue opens a tally, unless the step was only about hidden units.
                if self._attacks_in_sight(attacks) != shown.attacks or (self._draft.events and not shown.tally):
                    self._pass(blast.AttacksSet(self._attacks_in_sight(attacks)))
            case blast.AttackRolled(index=index) if not self._is_secret(before.attacks[index].unit):
                self._pass(blast.AttackRolled(len(self._attacks_in_sight(before.attacks[:index]))))
            case blast.AttacksDropped(count=count, start=start):
                dropped = self._attacks_in_sight(before.attacks[start : start + count])
                if dropped:
                    self._skipped[:0] = dropped
                    self._pass(blast.AttacksDropped(len(dropped), len(self._attacks_in_sight(before.attacks[:start]))))
            case blast.UnitHarmed(unit=unit) if not self._is_secret(unit.name):
                self._pass(event)
            case blast.ChoreLeft() if self._is_a_skip:
                if self._skipped and shown.detonation:
                    self._draft.about = shown.detonation.missile
                    leave_to_the_table(self._draft, self._skipped)
            case blast.ChoreLeft():
                self._pass(event)  # Every other chore is about ground that has no hex.
            case blast.RollsLeftToPlayers() if any(isinstance(each, _OFF_THE_MAP) for each in self._draft.events[-1:]):
                self._pass(event)  # Any other may be for a hidden unit, so the table works those out for itself.
            case blast.Tallied():
                self._close_tally()

    def _close_tally(self) -> None:
        """Add the list of what a blast changed at the table, once no damage roll that the players can see is left.

        The referee may still have rolls to make for hidden units.
        """
        shown = self._draft.game
        if shown.tally and shown.detonation and not shown.attacks:
            close_tally(self._draft, shown.detonation.missile, shown.tally)
