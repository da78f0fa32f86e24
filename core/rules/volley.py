"""Turning what a `fire` line names into particular shots."""

from collections import Counter
from typing import NamedTuple

from fizzle.core.errors import Refusal
from fizzle.core.model.board import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.model.tables import LOOSE_MISSILE
from fizzle.core.model.warheads import Gun, Order, Shot
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight import check_place
from fizzle.core.rules.roster import Recruits, enlist
from fizzle.core.rules.shots import (
    SPENT_WHEN_FIRED,
    aim,
    has_fired,
    queued_shots,
    shots_left,
    usual_guns,
    why_out_of_reach,
    why_silent,
)
from fizzle.core.wording import counted, typed


class Shooters(NamedTuple):
    """One item of a `fire` or `hold` line: a unit, a type, shots with their own `needs`, or else everyone."""

    unit: Unit | None = None
    part: str | None = None
    type: str | None = None
    needs: int | None = None
    number: int | None = None
    flown: int | None = None
    hex: Hex | None = None


class Pick(NamedTuple):
    order: Order
    queued: Shot | None = None
    """The shot that it stands for, if that is in the queue already."""


class Volley:
    """Picks shots item by item, never the same one twice."""

    def __init__(self, draft: Draft, *, rolled_at_once: bool) -> None:
        self.picks: list[Pick] = []
        self._draft = draft
        self._rolled_at_once = rolled_at_once
        self._newly_picked: Counter[Gun | None] = Counter()
        self._unpicked: dict[Gun | None, list[Shot]] = {}
        for shot in queued_shots(draft.game):
            self._unpicked.setdefault(shot.gun, []).append(shot)
        self._queued = Counter({gun: len(shots) for gun, shots in self._unpicked.items()})

    def include(self, item: Shooters) -> None:
        game = self._draft.game
        earliest = game.flight.passed if game.missile.route else game.flight.last_rolled_place
        flown, hex_ = check_place(game, item.flown, item.hex, earliest)
        item = item._replace(flown=flown, hex=hex_)
        if item.needs:
            picks = [Pick(self._order(None, item))] * (item.number or 1)
        elif item.unit:
            picks = self._ogre_weapon(item.unit, item) if item.part else self._named(item.unit, item)
        elif item.type:
            picks = self._of_type(item.type, item)
        else:
            picks = self._everyone(item)
        for pick in picks:
            if pick.queued:
                self._unpicked[pick.order.gun].remove(pick.queued)
            else:
                self._newly_picked[pick.order.gun] += 1
        self.picks += picks

    def _order(self, gun: Gun | None, item: Shooters) -> Order:
        return Order(gun, item.needs, item.flown, item.hex, self._rolled_at_once)

    def _why_not(self, gun: Gun, item: Shooters) -> str | None:
        game = self._draft.game
        if reason := why_silent(game, game.unit(gun.unit)):
            return f"{gun.unit} {reason}"
        if not shots_left(game, gun):
            spent = gun.part in SPENT_WHEN_FIRED or not has_fired(game, gun)
            return f"{gun.unit} has no {gun.part} ready" if spent else f"{gun} has already shot at this missile"
        shot = aim(game, self._order(gun, item))
        if reason := why_out_of_reach(game, gun, item.hex or (shot.hex if shot else None)):
            return f"{gun} {reason}"
        return None if shot else f"{gun} cannot reach or see any hex that is left on the route"

    def _offer(self, guns: list[Gun], item: Shooters) -> list[Pick]:
        """Every shot of those guns that can be taken and has not been picked, new ones first."""
        picks = []
        for gun in guns:
            if not self._why_not(gun, item):
                order = self._order(gun, item)
                spare = shots_left(self._draft.game, gun) - self._queued[gun] - self._newly_picked[gun]
                picks += [Pick(order)] * spare + [Pick(order, shot) for shot in self._unpicked.get(gun, [])]
        return picks

    def _refusal(self, guns: list[Gun], item: Shooters, otherwise: str) -> Refusal:
        reason = next(filter(None, (self._why_not(gun, item) for gun in guns)), otherwise)
        return Refusal(f"{reason}. Leave it out, or put the roster right with `move` or `set`.")

    def _named(self, unit: Unit, item: Shooters) -> list[Pick]:
        game = self._draft.game
        guns = usual_guns(game, unit)
        picks = self._offer(guns, item)
        if item.flown or item.hex:
            missiles = self._offer([Gun(unit.name, part) for part in SPENT_WHEN_FIRED], item)
            picks += [pick for pick in missiles if pick.queued]
        if not picks:
            if not guns and not why_silent(game, unit):
                raise Refusal(f"{unit.name} has no batteries. Try `fire {typed(unit.name)} missile`, or `rack`.")
            raise self._refusal(guns or [Gun(unit.name)], item, f"{unit.name} is named twice")
        return picks

    def _ogre_weapon(self, unit: Unit, item: Shooters) -> list[Pick]:
        gun = Gun(unit.name, item.part)
        picks = self._offer([gun], item)
        queued, new = [pick for pick in picks if pick.queued], [pick for pick in picks if not pick.queued]
        spent = item.part in SPENT_WHEN_FIRED
        if item.flown or item.hex or self._rolled_at_once:
            picks, usual = queued + new, len(queued) or 1
        else:
            picks, usual = new if spent else new + queued, 1
        wanted = item.number or (usual if spent else len(picks) or 1)
        if len(picks) < wanted:
            raise self._refusal([gun], item, f"{gun} has only {counted(len(picks), 'shot')} left to queue")
        return picks[:wanted]

    def _everyone(self, item: Shooters) -> list[Pick]:
        game = self._draft.game
        units = (unit for unit in game.units.values() if unit.type != LOOSE_MISSILE)
        picks = self._offer([gun for unit in units for gun in usual_guns(game, unit)], item)
        if not picks:
            raise Refusal("No unit on the roster can still shoot. Name types, as in `fire 2 gev`, or `detonate`.")
        return picks

    def _of_type(self, code: str, item: Shooters) -> list[Pick]:
        game = self._draft.game
        unit_type, wanted = game.rules.types[code], item.number or 1
        if unit_type.kind != "ogre" and not unit_type.shots:
            raise Refusal(f"A {unit_type.name} has no weapon that can intercept. Leave it out.")
        units = [unit for unit in game.units.values() if unit.type == code]
        placed = [unit for unit in units if unit.hex]
        if game.missile.route and placed:
            return self._from_map(placed, item)
        groups = self._groups([unit for unit in units if not unit.hex and self._is_fresh(unit)], item)
        groups = [group for group in groups if not group[0].queued]
        if len(groups) < wanted:
            groups += self._groups(enlist(self._draft, Recruits(code, wanted - len(groups))), item)
        if len(groups) < wanted:
            raise Refusal(f"A {unit_type.name} has nothing that can shoot unasked. Add it with `unit {code}` first.")
        return [pick for group in groups[:wanted] for pick in group]

    def _from_map(self, placed: list[Unit], item: Shooters) -> list[Pick]:
        game, wanted = self._draft.game, item.number or 1
        groups = self._groups(placed, item)
        if self._rolled_at_once:
            groups.sort(key=lambda group: group[0].queued.place if group[0].queued else len(game.missile.route) + 1)
        else:
            groups.sort(key=lambda group: bool(group[0].queued))
        if len(groups) < wanted:
            guns = [gun for unit in placed for gun in usual_guns(game, unit)]
            refusal = self._refusal(guns, item, "there are no more")
            raise Refusal(f"{len(groups)} of the {item.type} on the map can shoot, not {wanted}: {refusal}")
        return [pick for group in groups[:wanted] for pick in group]

    def _is_fresh(self, unit: Unit) -> bool:
        game = self._draft.game
        guns = [] if "squads" in unit.strength else usual_guns(game, unit)
        return not any(has_fired(game, gun) or self._queued[gun] or self._newly_picked[gun] for gun in guns)

    def _groups(self, units: list[Unit], item: Shooters) -> list[list[Pick]]:
        """The shots on offer, in the lots that a count counts: squads of infantry, whole units of the rest."""
        game = self._draft.game
        groups = []
        for unit in units:
            picks = self._offer(usual_guns(game, unit), item)
            size = game.type_of(unit).shots if "squads" in unit.strength else len(picks)
            groups += [picks[start : start + size] for start in range(0, len(picks), size or 1)]
        return groups
