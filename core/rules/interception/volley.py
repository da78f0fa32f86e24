"""Turning what a `fire` line names into particular shots."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from fizzle.core import limits
from fizzle.core.commands.missiles import Everyone, Named, NewOgresWeapon, OfType, Shooters, Unlisted, Whereabouts
from fizzle.core.errors import Refusal
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.lookup import find_unit
from fizzle.core.model.pieces import Unit
from fizzle.core.model.tables import LOOSE_MISSILE
from fizzle.core.model.warheads import Gun, Order, Shot
from fizzle.core.rules.board.recruiting import living, of_type
from fizzle.core.rules.board.roster import Recruits, enlist
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.position import check_place
from fizzle.core.rules.interception.eligibility import (
    SPENT_WHEN_FIRED,
    has_fired,
    shots_left,
    usual_guns,
    why_silent,
)
from fizzle.core.rules.interception.queue import in_reserve, lines_that_fire, queued_shots
from fizzle.core.rules.interception.selection import Pick, can_obey, why_not
from fizzle.core.rules.naming import count_of_type
from fizzle.core.wording import counted, quoted


def _guns_of(game: Game, units: list[Unit]) -> list[Gun]:
    guns = []
    for unit in units:
        guns += usual_guns(game, unit)
    return guns


class Volley:
    """Collects the shots that a `fire` line names, item by item, and never picks the same shot twice."""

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
        """Add the shots that one item of the line names to `picks`. Refuse if they cannot be taken."""
        game = self._draft.game
        earliest = game.flight.last_rolled_place
        if game.missile.route:
            earliest = game.flight.passed
        self._place, self._hex = check_place(game, where.flown, where.hex, earliest)
        match item:
            case Unlisted(needs, number):
                if not 2 <= needs <= 20:
                    raise Refusal(f"A shot needs from 2 to 20, not {needs}. Try `fire 3 needs 11`.")
                limits.enforce(number, limits.COUNT, "a count is", "of a kind", "Use a smaller one.")
                picks = [Pick(self._order(None, needs))] * number
            case Named(unit, part, number) if part:
                picks = self._ogre_weapon(Gun(find_unit(game, unit).name, part), number)
            case Named(unit):
                picks = self._named(find_unit(game, unit))
            case NewOgresWeapon(code, part, number):
                ogre, *_ = living(game, code) or enlist(self._draft, Recruits(code))
                picks = self._ogre_weapon(Gun(ogre.name, part), number)
            case OfType():
                picks = self._of_type(item)
            case Everyone(code):
                picks = self._everyone(code)
        self.add(picks)

    def add(self, picks: Sequence[Pick]) -> None:
        for pick in picks:
            if pick.queued and pick.order.gun:
                self._unpicked[pick.order.gun].remove(pick.queued)
            else:
                self._newly_picked[pick.order.gun] += 1
        self.picks += picks

    def _order(self, gun: Gun | None, needs: int | None = None) -> Order:
        return Order(gun, needs, self._place, self._hex, self._rolled_at_once)

    def _offer(self, guns: list[Gun]) -> list[Pick]:
        """List the shots that these guns can take and that the line has not yet chosen, without choosing them.

        Each gun's new shots come before those that it already has in the queue.
        """
        picks = []
        for gun in guns:
            order = self._order(gun)
            if can_obey(self._draft.game, gun, order):
                spare = shots_left(self._draft.game, gun) - self._queued[gun] - self._newly_picked[gun]
                picks += [Pick(order)] * spare
                picks += [Pick(order, shot) for shot in self._unpicked.get(gun, [])]
        return picks

    def _refusal(self, guns: list[Gun], otherwise: str) -> Refusal:
        reason = None
        for gun in guns:
            reason = why_not(self._draft.game, gun, self._order(gun))
            if reason:
                break
        return Refusal(f"{reason or otherwise}. Leave it out. If the table says otherwise, `move` or `set` it first.")

    def _named(self, unit: Unit) -> list[Pick]:
        """Return every shot that the usual guns of a unit named by `fire` can take. Refuse if there are none.

        If the line says where to shoot, the unit's queued Ogre missiles are included, so that they move there too.
        """
        game = self._draft.game
        guns = usual_guns(game, unit)
        picks = self._offer(guns)
        if self._place or self._hex:
            missiles = self._offer([Gun(unit.name, part) for part in SPENT_WHEN_FIRED])
            picks += [pick for pick in missiles if pick.queued]
        if not picks:
            if not guns and not why_silent(game, unit):
                raise Refusal(f"{unit.name} has no batteries. Try `fire {quoted(unit.name)} missile`, or `rack`.")
            reserve = {gun: count for gun, count in in_reserve(game).items() if gun.unit == unit.name}
            if reserve:
                raise Refusal(f"{unit.name} has no battery left that can shoot. Try {lines_that_fire(reserve)}.")
            raise self._refusal(guns or [Gun(unit.name)], f"{unit.name} is named twice")
        return picks

    def _ogre_weapon(self, gun: Gun, number: int | None) -> list[Pick]:
        """Pick `number` shots from one sort of an Ogre's weapons, or refuse if it has too few.

        With no number, pick every battery but only one missile. A line that moves or rolls shots picks the queued ones
        first, and with no number it picks all the queued missiles.
        """
        picks = self._offer([gun])
        queued = [pick for pick in picks if pick.queued]
        new = [pick for pick in picks if not pick.queued]
        moves_or_rolls = self._place or self._hex or self._rolled_at_once
        if moves_or_rolls:
            picks = queued + new
        elif gun.part in SPENT_WHEN_FIRED:
            picks = new
        if number:
            wanted = number
        elif gun.part not in SPENT_WHEN_FIRED:
            wanted = len(picks) or 1
        elif moves_or_rolls:
            wanted = len(queued) or 1
        else:
            wanted = 1
        if len(picks) < wanted:
            raise self._refusal([gun], f"{gun} has only {counted(len(picks), 'shot')} left to queue")
        return picks[:wanted]

    def _everyone(self, code: str | None) -> list[Pick]:
        """Pick every shot left to the usual guns of all units, or all of the type `code`. Refuse if there are none."""
        game = self._draft.game
        if code:
            units = [unit for unit in game.units.values() if unit.type == code]
        else:
            units = [unit for unit in game.units.values() if unit.type != LOOSE_MISSILE]
        picks = self._offer(_guns_of(game, units))
        guns = _guns_of(game, units)
        if not picks and code and guns:
            raise self._refusal(guns, f"Every {game.rules.types[code].name} is named twice")
        if not picks:
            raise Refusal(f"No {code or 'unit'} on the roster can still shoot. Give counts and types, or `detonate`.")
        return picks

    def _of_type(self, item: OfType) -> list[Pick]:
        """Pick the shots of `wanted` units of one type, as in `fire 2 gev`. Infantry are counted in squads.

        A missile with a route is shot at by the units on the map, if any are of that type. Otherwise units with no hex
        are used, and more are added to the roster if there are too few.
        """
        game, code, wanted = self._draft.game, item.code, item.number
        unit_type = game.rules.types[code]
        if unit_type.kind != "ogre" and not unit_type.shots:
            raise Refusal(f"A {unit_type.name} has no weapon that can intercept. Leave it out.")
        units = of_type(game, code)
        on_map = [unit for unit in units if unit.hex]
        if game.missile.route and on_map:
            if item.off_the_map:
                raise Refusal(f"On a route, `{code}` means those on the map. Leave out `/off`, or give a name.")
            return self._from_map(on_map, wanted)
        off_map = [unit for unit in units if not unit.hex and unit.name not in self._used]
        self._used.update(unit.name for unit in off_map if not self._is_fresh(unit))
        groups = self._groups([unit for unit in off_map if unit.name not in self._used])
        groups = [group for group in groups if not group[0].queued]
        if len(groups) < wanted:
            groups += self._groups(enlist(self._draft, Recruits(code, wanted - len(groups))))
        if len(groups) < wanted:
            raise Refusal(
                f"A {unit_type.name} has no batteries. Add it with `unit`, then `fire` its name and a weapon."
            )
        return list(chain.from_iterable(groups[:wanted]))

    def _from_map(self, on_map: list[Unit], wanted: int) -> list[Pick]:
        """Pick the shots of `wanted` of these units on the map. Refuse if too few can shoot.

        A line with dice takes the units whose shots are next in the queue. Any other prefers those not yet queued.
        """
        game = self._draft.game
        groups = self._groups(on_map)
        if self._rolled_at_once:
            groups.sort(key=lambda group: group[0].queued.place if group[0].queued else len(game.missile.route) + 1)
        else:
            groups.sort(key=lambda group: bool(group[0].queued))
        if len(groups) < wanted:
            refusal = self._refusal(_guns_of(game, on_map), "The map has no more")
            if not groups:
                raise refusal
            able = count_of_type(game.type_of(on_map[0]), len(groups))
            raise Refusal(f"Only {able} can shoot, not {wanted}. {refusal}")
        return list(chain.from_iterable(groups[:wanted]))

    def _is_fresh(self, unit: Unit) -> bool:
        """Whether a unit has no shot rolled, queued or picked. Infantry always pass, since each squad shoots apart."""
        game = self._draft.game
        if "squads" in unit.strength:
            return True
        guns = usual_guns(game, unit)
        return not any(has_fired(game, gun) or self._queued[gun] or self._newly_picked[gun] for gun in guns)

    def _groups(self, units: list[Unit]) -> list[list[Pick]]:
        """List the shots that these units can take, in one group for each squad of infantry or each other unit."""
        game = self._draft.game
        groups = []
        for unit in units:
            picks = self._offer(usual_guns(game, unit))
            size = len(picks)
            if "squads" in unit.strength:
                size = game.type_of(unit).shots
            groups += [picks[start : start + size] for start in range(0, len(picks), size or 1)]
        return groups
