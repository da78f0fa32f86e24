"""Having the previous missile's shooters fire at this one."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fizzle.core.errors import Refusal
from fizzle.core.memo import remember_recent
from fizzle.core.model.events import Die
from fizzle.core.model.game import Game
from fizzle.core.model.tables import LOOSE_MISSILE
from fizzle.core.model.warheads import Gun, Order, Shot
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.interception.eligibility import SPENT_WHEN_FIRED, shots_left
from fizzle.core.rules.interception.orders import check_room_for, fire_picks, require_a_target
from fizzle.core.rules.interception.queue import order_for, queued_shots
from fizzle.core.rules.interception.selection import Pick, why_not
from fizzle.core.wording import listed

_WAY_OUT = "Name the shooters, as in `fire 2 gev 5 inf`."


class _Repeat(NamedTuple):
    """The shots at an earlier missile that can be repeated at this one, and the reasons why the rest cannot."""

    picks: list[Pick]
    left_out: list[str]
    """A clause for each shooter that cannot fire again, saying why."""

    @property
    def new_shots(self) -> int:
        """How many of the repeated shots are not in the queue already."""
        return sum(not pick.queued for pick in self.picks)


def can_fire_again(game: Game) -> int:
    """Count the shots that `fire` on its own would add to the queue. It is 0 if that line would be refused."""
    try:
        return _repeat(game).new_shots
    except Refusal:
        return 0


def fire_again(draft: Draft, dice: Sequence[Die] = ()) -> None:
    """Have the previous missile's shooters fire at this one, and roll their shots if dice are given."""
    picks, left_out = _repeat(draft.game)
    draft.about = draft.game.missile.name
    if left_out:
        draft.say(f"Left out: {listed(left_out)}.", "notable")
    picks = [Pick(replace(pick.order, ahead=bool(dice)), pick.queued) for pick in picks]
    fire_picks(draft, picks, dice)


@remember_recent
def _repeat(game: Game) -> _Repeat:
    """Work out which shots at the previous missile can be repeated at this one. Refuse if none can."""
    require_a_target(game)
    then = game.last_volley
    if then is None:
        raise Refusal(f"No earlier missile has been shot at, so there are no shots to repeat. {_WAY_OUT}")
    orders = [order_for(each.shot) for each in then.flight.rolled]
    orders += [order_for(shot) for shot in queued_shots(then)]
    if not orders:
        raise Refusal(f"Nobody shot at {then.missile.name}, so there are no shots to repeat. {_WAY_OUT}")
    repeat = _pick(game, then, orders)
    if not repeat.picks:
        raise Refusal(
            f"None of the shots at {then.missile.name} can be repeated: {listed(repeat.left_out)}. {_WAY_OUT}"
        )
    check_room_for(game, repeat.new_shots)
    return repeat


def _pick(game: Game, then: Game, orders: Sequence[Order]) -> _Repeat:
    """Sort the orders of an earlier game, `then`, into those that can be repeated now and those that cannot.

    A shot that is already rolled or queued at this missile counts as the repeat, so nobody shoots twice.
    """
    rolled = Counter(order_for(each.shot) for each in game.flight.rolled)
    queued: dict[Order, list[Shot]] = {}
    for shot in reversed(queued_shots(game)):
        queued.setdefault(order_for(shot), []).append(shot)
    barred = {order: _why_left_out(game, then, order.gun) for order in set(orders) if order.gun}
    picks = []
    left_out = []
    picked: Counter[Order] = Counter()
    for order in orders:
        reason = barred.get(order)
        if reason:
            left_out.append(reason)
        elif rolled[order]:
            rolled[order] -= 1
            left_out.append(f"{order.gun or 'an extra shot'} has already been rolled at this missile")
        elif order.gun and picked[order] >= shots_left(game, order.gun):
            left_out.append(f"{order.gun} has fewer shots than it had")
        else:
            picked[order] += 1
            if queued.get(order):
                picks.append(Pick(order, queued[order].pop()))
            else:
                picks.append(Pick(order))
    return _Repeat(picks, list(dict.fromkeys(left_out)))


def _why_left_out(game: Game, then: Game, gun: Gun) -> str | None:
    """Say why a gun that fired in the earlier game, `then`, cannot repeat its shot now. Return None if it can."""
    unit = game.units.get(gun.unit.casefold())
    was = then.units.get(gun.unit.casefold())
    if unit is None or was is None or (unit.name, unit.type) != (gun.unit, was.type):
        return f"{gun.unit} is off the roster"
    if gun.part in SPENT_WHEN_FIRED or unit.type == LOOSE_MISSILE:
        return f"{gun} is fired only by name"
    return why_not(game, gun, Order(gun))
