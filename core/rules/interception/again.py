"""Having the previous missile's shooters fire at this one."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fizzle.core.commands.missiles import Battery, Whereabouts
from fizzle.core.errors import Refusal
from fizzle.core.memo import remember_recent
from fizzle.core.model.events.common import Die
from fizzle.core.model.events.flight import ShotsHeld
from fizzle.core.model.game import Game
from fizzle.core.model.tables import LOOSE_MISSILE
from fizzle.core.model.warheads import Gun, Order, Shot
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.position import check_place
from fizzle.core.rules.interception.eligibility import SPENT_WHEN_FIRED, shots_left
from fizzle.core.rules.interception.orders import check_room_for, fire, require_a_target
from fizzle.core.rules.interception.queue import order_for, queued_shots
from fizzle.core.rules.interception.selection import Pick, can_obey, why_not
from fizzle.core.wording import listed

_WAY_OUT = "Name the shooters, as in `fire 2 gev 5 inf`."
_FEW_REASONS = 3


class _Repeat(NamedTuple):
    picks: list[Pick]
    left_out: list[str]
    holds: Counter[Gun]
    """How many of each gun's proposed shots to drop, because it held them back from the earlier missile."""

    @property
    def new_shots(self) -> int:
        return sum(not pick.queued for pick in self.picks)


def can_fire_again(game: Game) -> int:
    try:
        return _repeat(game).new_shots
    except Refusal:
        return 0


def fire_again(draft: Draft, more: Sequence[Battery], dice: Sequence[Die]) -> None:
    """Queue the previous missile's shots again at this one, and those of `more` too. Roll them if dice are given.

    Guns that held their fire then do so again, and those that can no longer shoot are named and left out.
    """
    picks, left_out, holds = _repeat(draft.game)
    draft.about = draft.game.missile.name
    if left_out:
        draft.say(f"Left out: {_reasons(left_out)}.", "notable")
    if holds:
        held = draft.game.flight.held
        draft.add(*(ShotsHeld(gun, held.get(gun, 0) + count) for gun, count in holds.items()))
        draft.say(f"Holding fire again: {listed(map(str, holds))}.", "notable")
    if picks or more:
        fire(draft, more, dice, [Pick(replace(pick.order, ahead=bool(dice)), pick.queued) for pick in picks])
    elif dice:
        raise Refusal("Every shooter holds fire again, so there is no shot for those dice. Leave them out.")


def _reasons(left_out: list[str]) -> str:
    text = ". ".join(left_out[:_FEW_REASONS])
    if len(left_out) > _FEW_REASONS:
        text += f". {len(left_out) - _FEW_REASONS} more cannot shoot"
    return text


@remember_recent
def _repeat(game: Game) -> _Repeat:
    require_a_target(game)
    then = game.last_volley
    if then is None:
        raise Refusal(f"No earlier missile has been shot at, so there are no shots to repeat. {_WAY_OUT}")
    shots = [*(each.shot for each in then.flight.rolled), *queued_shots(then)]
    repeat = _pick(game, then, shots)
    if not (shots or repeat.holds):
        raise Refusal(f"Nobody shot at {then.missile.name}, so there are no shots to repeat. {_WAY_OUT}")
    if not (repeat.picks or repeat.holds):
        raise Refusal(
            f"None of the shots at {then.missile.name} can be repeated: {_reasons(repeat.left_out)}. {_WAY_OUT}"
        )
    check_room_for(game, repeat.new_shots)
    return repeat


def _pick(game: Game, then: Game, shots: Sequence[Shot]) -> _Repeat:
    """Sort the shots of an earlier game, `then`, into those that can be repeated now and those that cannot.

    A shot that is already rolled or queued at this missile counts as the repeat, so nobody shoots twice.
    """
    rolled = Counter(order_for(each.shot) for each in game.flight.rolled)
    queued: dict[Order, list[Shot]] = {}
    for shot in reversed(queued_shots(game)):
        queued.setdefault(order_for(shot), []).append(shot)
    orders = [order_for(shot) for shot in shots]
    barred = {order: _why_left_out(game, then, order.gun) for order in set(orders) if order.gun}
    picks = []
    left_out = []
    picked: Counter[Order] = Counter()
    for order, shot in zip(orders, shots, strict=True):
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
            waiting = None
            if queued.get(order):
                waiting = queued[order].pop()
            if waiting and waiting.order and _is_placed(waiting.order):
                picks.append(Pick(order, waiting))  # The referee has placed it for this missile.
            else:
                picks.append(Pick(_placed_as_before(game, then, shot), waiting))
    proposed = Counter(shot.gun for unpicked in queued.values() for shot in unpicked if shot.gun and not shot.order)
    holds = proposed & (Counter(then.flight.held) - Counter(game.flight.held))
    return _Repeat(picks, list(dict.fromkeys(left_out)), holds)


def _is_placed(order: Order) -> bool:
    return bool(order.place or order.hex)


def _placed_as_before(game: Game, then: Game, shot: Shot) -> Order:
    """Return an order to repeat a shot at the hex or distance that the referee gave it in the earlier game, `then`.

    The order does not say where if the referee gave neither, or if the shot cannot be taken there at this missile.
    """
    anywhere = order_for(shot)
    where = _where_placed(game, then, shot)
    flown, hex_ = where.flown, where.hex
    if not (flown or hex_):
        return anywhere
    if flown and (flown < game.flight.passed or flown > (game.missile.length or flown)):
        return anywhere
    try:
        flown, hex_ = check_place(game, flown, hex_, game.flight.passed)
    except Refusal:
        return anywhere
    placed = replace(anywhere, place=flown, hex=hex_)
    if shot.gun and not can_obey(game, shot.gun, placed):
        return anywhere
    return placed


def _where_placed(game: Game, then: Game, shot: Shot) -> Whereabouts:
    """Return where the referee put an earlier shot: by hex if this missile has a route, and otherwise by distance."""
    order = shot.order
    if order and order.hex and (game.missile.route or not order.place):
        return Whereabouts(hex=order.hex)
    if order and order.place:
        return Whereabouts(flown=order.place)
    # With no route, a line such as `at 5` places every shot that follows it.
    was_short = not then.missile.route and shot.place < (then.missile.length or 0)
    if was_short and not (game.missile.route or game.flight.flown):
        return Whereabouts(flown=shot.place)
    return Whereabouts()


def _why_left_out(game: Game, then: Game, gun: Gun) -> str | None:
    unit = game.units.get(gun.unit.casefold())
    was = then.units.get(gun.unit.casefold())
    if unit is None or was is None or (unit.name, unit.type) != (gun.unit, was.type):
        return f"{gun.unit} is off the roster"
    if gun.part in SPENT_WHEN_FIRED or unit.type == LOOSE_MISSILE:
        return f"{gun} is used up by firing, so it must be named each time"
    return why_not(game, gun, Order(gun))
