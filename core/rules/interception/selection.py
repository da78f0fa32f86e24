"""Turning what a `fire` line names into particular shots."""

from collections import Counter
from typing import NamedTuple

from fizzle.core.errors import Refusal
from fizzle.core.model.game import Game
from fizzle.core.model.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.model.tables import LOOSE_MISSILE
from fizzle.core.model.warheads import Gun, Order, Shot
from fizzle.core.rules.board.roster import OfType, Recruits, enlist
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.position import Whereabouts, check_place
from fizzle.core.rules.interception.eligibility import (
    SPENT_WHEN_FIRED,
    describe_silence,
    has_fired,
    shots_left,
    usual_guns,
    why_out_of_reach,
    why_silent,
)
from fizzle.core.rules.interception.queue import aim, queued_shots
from fizzle.core.rules.interception.reserves import in_reserve, lines_that_fire
from fizzle.core.wording import counted, quoted


class Named(NamedTuple):
    """A unit's usual guns, or some of one sort of an Ogre's weapons."""

    unit: Unit
    part: str | None = None
    number: int | None = None


class Unlisted(NamedTuple):
    """Shots that no table covers."""

    needs: int
    number: int = 1


class Everyone(NamedTuple):
    code: str | None = None
    """The type that it keeps to, if any."""


Shooters = Named | OfType | Unlisted | Everyone
"""One item of a `fire` or `hold` line."""


class Pick(NamedTuple):
    order: Order
    queued: Shot | None = None
    """The shot that it stands for, if that is in the queue already."""


def why_not(game: Game, gun: Gun, order: Order) -> str | None:
    """What keeps a gun from carrying out that order, if anything does."""
    unit = game.unit(gun.unit)
    if silence := why_silent(game, unit):
        return describe_silence(unit, silence)
    if not shots_left(game, gun):
        spent = gun.part in SPENT_WHEN_FIRED or not has_fired(game, gun)
        return f"{gun.unit} has no {gun.part} ready" if spent else f"{gun} has already shot at this missile"
    shot = aim(game, order)
    if reason := why_out_of_reach(game, gun, order.hex or (shot.hex if shot else None)):
        return f"{gun} {reason}"
    return None if shot else f"{gun} cannot reach or see any hex that is left on the route"


class Volley:
    """Picks shots item by item, never the same one twice."""

    def __init__(self, draft: Draft, *, rolled_at_once: bool) -> None:
        self.picks: list[Pick] = []
        self._draft = draft
        self._rolled_at_once = rolled_at_once
        self._place: int | None = None
        self._hex: Hex | None = None
        """Where the item in hand shoots, if the line says."""
        self._newly_picked: Counter[Gun | None] = Counter()
        self._used: set[str] = set()
        """Units found not to be fresh, which no later item need look at again."""
        self._unpicked: dict[Gun | None, list[Shot]] = {}
        for shot in queued_shots(draft.game):
            if shot.gun:
                self._unpicked.setdefault(shot.gun, []).append(shot)
        self._queued = Counter({gun: len(shots) for gun, shots in self._unpicked.items()})

    def include(self, item: Shooters, where: Whereabouts) -> None:
        game = self._draft.game
        earliest = game.flight.passed if game.missile.route else game.flight.last_rolled_place
        self._place, self._hex = check_place(game, where.flown, where.hex, earliest)
        match item:
            case Unlisted(needs, number):
                picks = [Pick(self._order(None, needs))] * number
            case Named(unit, part, number):
                picks = self._ogre_weapon(Gun(unit.name, part), number) if part else self._named(unit)
            case OfType(code, number):
                picks = self._of_type(code, number or 1)
            case Everyone(code):
                picks = self._everyone(code)
        for pick in picks:
            if pick.queued:
                self._unpicked[pick.order.gun].remove(pick.queued)
            else:
                self._newly_picked[pick.order.gun] += 1
        self.picks += picks

    def _order(self, gun: Gun | None, needs: int | None = None) -> Order:
        return Order(gun, needs, self._place, self._hex, self._rolled_at_once)

    def _why_not(self, gun: Gun) -> str | None:
        return why_not(self._draft.game, gun, self._order(gun))

    def _offer(self, guns: list[Gun]) -> list[Pick]:
        """Every shot of those guns that can be taken and has not been picked, new ones first."""
        picks = []
        for gun in guns:
            if not self._why_not(gun):
                order = self._order(gun)
                spare = shots_left(self._draft.game, gun) - self._queued[gun] - self._newly_picked[gun]
                picks += [Pick(order)] * spare + [Pick(order, shot) for shot in self._unpicked.get(gun, [])]
        return picks

    def _refusal(self, guns: list[Gun], otherwise: str) -> Refusal:
        reason = next(filter(None, (self._why_not(gun) for gun in guns)), otherwise)
        return Refusal(f"{reason}. Leave it out, or put the roster right with `move` or `set`.")

    def _named(self, unit: Unit) -> list[Pick]:
        game = self._draft.game
        guns = usual_guns(game, unit)
        picks = self._offer(guns)
        if self._place or self._hex:
            missiles = self._offer([Gun(unit.name, part) for part in SPENT_WHEN_FIRED])
            picks += [pick for pick in missiles if pick.queued]
        if not picks:
            if not guns and not why_silent(game, unit):
                raise Refusal(f"{unit.name} has no batteries. Try `fire {quoted(unit.name)} missile`, or `rack`.")
            if reserve := {gun: count for gun, count in in_reserve(game).items() if gun.unit == unit.name}:
                raise Refusal(f"{unit.name} has no battery left that can shoot. Try {lines_that_fire(reserve)}.")
            raise self._refusal(guns or [Gun(unit.name)], f"{unit.name} is named twice")
        return picks

    def _ogre_weapon(self, gun: Gun, number: int | None) -> list[Pick]:
        picks = self._offer([gun])
        queued, new = [pick for pick in picks if pick.queued], [pick for pick in picks if not pick.queued]
        spent = gun.part in SPENT_WHEN_FIRED
        if self._place or self._hex or self._rolled_at_once:
            picks, usual = queued + new, len(queued) or 1
        else:
            picks, usual = new if spent else new + queued, 1
        wanted = number or (usual if spent else len(picks) or 1)
        if len(picks) < wanted:
            raise self._refusal([gun], f"{gun} has only {counted(len(picks), 'shot')} left to queue")
        return picks[:wanted]

    def _everyone(self, code: str | None) -> list[Pick]:
        game = self._draft.game
        units = (unit for unit in game.units.values() if unit.type == code or not (code or unit.type == LOOSE_MISSILE))
        picks = self._offer([gun for unit in units for gun in usual_guns(game, unit)])
        if not picks:
            raise Refusal(f"No {code or 'unit'} on the roster can still shoot. Give counts and types, or `detonate`.")
        return picks

    def _of_type(self, code: str, wanted: int) -> list[Pick]:
        game = self._draft.game
        unit_type = game.rules.types[code]
        if unit_type.kind != "ogre" and not unit_type.shots:
            raise Refusal(f"A {unit_type.name} has no weapon that can intercept. Leave it out.")
        units = [unit for unit in game.units.values() if unit.type == code]
        placed = [unit for unit in units if unit.hex]
        if game.missile.route and placed:
            return self._from_map(placed, wanted)
        unplaced = [unit for unit in units if not unit.hex and unit.name not in self._used]
        self._used.update(unit.name for unit in unplaced if not self._is_fresh(unit))
        groups = self._groups([unit for unit in unplaced if unit.name not in self._used])
        groups = [group for group in groups if not group[0].queued]
        if len(groups) < wanted:
            groups += self._groups(enlist(self._draft, Recruits(code, wanted - len(groups))))
        if len(groups) < wanted:
            raise Refusal(
                f"A {unit_type.name} has nothing that can shoot unasked. Put it on the roster, and name its weapon."
            )
        return [pick for group in groups[:wanted] for pick in group]

    def _from_map(self, placed: list[Unit], wanted: int) -> list[Pick]:
        game = self._draft.game
        groups = self._groups(placed)
        if self._rolled_at_once:
            groups.sort(key=lambda group: group[0].queued.place if group[0].queued else len(game.missile.route) + 1)
        else:
            groups.sort(key=lambda group: bool(group[0].queued))
        if len(groups) < wanted:
            guns = [gun for unit in placed for gun in usual_guns(game, unit)]
            refusal = self._refusal(guns, "there are no more")
            raise Refusal(f"{len(groups)} of the {placed[0].type} on the map can shoot, not {wanted}: {refusal}")
        return [pick for group in groups[:wanted] for pick in group]

    def _is_fresh(self, unit: Unit) -> bool:
        game = self._draft.game
        guns = [] if "squads" in unit.strength else usual_guns(game, unit)
        return not any(has_fired(game, gun) or self._queued[gun] or self._newly_picked[gun] for gun in guns)

    def _groups(self, units: list[Unit]) -> list[list[Pick]]:
        """The shots on offer, in the lots that a count counts: squads of infantry, whole units of the rest."""
        game = self._draft.game
        groups = []
        for unit in units:
            picks = self._offer(usual_guns(game, unit))
            size = game.type_of(unit).shots if "squads" in unit.strength else len(picks)
            groups += [picks[start : start + size] for start in range(0, len(picks), size or 1)]
        return groups
