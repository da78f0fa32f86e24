"""Queuing shots, and dropping them."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.model.events import Die
from fizzle.core.model.flight_events import ShotsHeld, ShotsOrdered, ShotsWithdrawn
from fizzle.core.model.game import Game
from fizzle.core.model.warheads import Gun, Order, Shot
from fizzle.core.rules.board.recruiting import announce_recruits
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.position import Whereabouts
from fizzle.core.rules.interception.eligibility import SPENT_WHEN_FIRED, why_out_of_reach
from fizzle.core.rules.interception.queue import aim, queued_shots, shooters
from fizzle.core.rules.interception.selection import Everyone, Named, Pick, Shooters, Volley
from fizzle.core.rules.pending import require
from fizzle.core.rules.rolling import take_dice
from fizzle.core.wording import counted, listed, quoted


def require_a_target(game: Game) -> None:
    require(game, "fire", "ready", "intercept")
    if game.missile.nuke:
        raise Refusal("A suitcase nuke cannot be intercepted. `detonate` it, or `scrub` it.")


def check_room_for(game: Game, shots: int) -> None:
    queued = len(game.flight.orders) + shots
    limits.enforce(queued, limits.QUEUED_SHOTS, "a missile faces", "queued shots", "Roll some first.")


def fire(draft: Draft, items: Sequence[tuple[Shooters, Whereabouts]], dice: Sequence[Die] = ()) -> None:
    game = draft.game
    require_a_target(game)
    draft.about = game.missile.name
    volley = Volley(draft, rolled_at_once=bool(dice))
    for item, where in items:
        volley.include(item, where)
        check_room_for(game, len(volley.picks))
    announce_recruits(draft)
    fire_picks(draft, volley.picks, dice)


def fire_early(draft: Draft) -> None:
    game = draft.game
    require_a_target(game)
    if not (game.missile.route and queued_shots(game)):
        raise Refusal(
            "`fire early` moves the queued shots along a route, and there are none. `at 5` places shots without one."
        )
    draft.about, route = game.missile.name, game.missile.route
    places = range(max(game.flight.passed, 1), len(route) + 1)
    picks = []
    for shot in queued_shots(game):
        place = next(each for each in places if not (shot.gun and why_out_of_reach(game, shot.gun, route[each - 1])))
        picks.append(Pick(Order(shot.gun, None if shot.gun else shot.needs, place, route[place - 1]), shot))
    fire_picks(draft, picks, ())


def fire_picks(draft: Draft, chosen: Sequence[Pick], dice: Sequence[Die]) -> None:
    # A queued shot that the line neither moves nor rolls keeps its turn.
    picks = [pick for pick in chosen if not pick.queued or dice or pick.order.place or pick.order.hex]
    if not picks:
        draft.say(f"Already queued: {listed(shooters([pick.queued for pick in chosen if pick.queued]))}.")
        return
    orders = _queue(draft, picks)
    if dice:
        _roll_at_once(draft, orders, dice)
    else:
        announce(draft, "Queued", [shot for order in orders if (shot := aim(draft.game, order))])


def _queue(draft: Draft, picks: Sequence[Pick]) -> tuple[Order, ...]:
    _withdraw(draft, [pick.queued for pick in picks if pick.queued])
    for gun, count in Counter(pick.order.gun for pick in picks if not pick.queued).items():
        if gun and (held := draft.game.flight.held.get(gun)):
            draft.add(ShotsHeld(gun, max(0, held - count)))
    orders = tuple(_keeping_its_place(pick) for pick in picks)
    draft.add(ShotsOrdered(orders))
    return orders


def _keeping_its_place(pick: Pick) -> Order:
    earlier = pick.queued.order if pick.queued else None
    if earlier is None or pick.order.place or pick.order.hex:
        return pick.order
    return replace(pick.order, place=earlier.place, hex=earlier.hex)


def _withdraw(draft: Draft, shots: Sequence[Shot]) -> None:
    if orders := tuple(shot.order for shot in shots if shot.order):
        draft.add(ShotsWithdrawn(orders))


def _roll_at_once(draft: Draft, orders: Sequence[Order], dice: Sequence[Die]) -> None:
    if len(dice) > len(orders):
        raise Refusal(
            f"That is {counted(len(dice), 'number')} for {counted(len(orders), 'shot')}. "
            "Give one total a shot, or join its faces, as in `4+6`."
        )
    unrolled: Counter[Order | None] = Counter(orders)
    for shot in queued_shots(draft.game)[: len(dice)]:
        unrolled[shot.order] -= 1
        if unrolled[shot.order] < 0:
            raise Refusal(f"{shot.shooter} shoots first, {_where(shot)}. Roll that shot, or drop it with `hold`.")
    take_dice(draft, dice)


def _where(shot: Shot) -> str:
    return f"at {shot.hex or counted(shot.place, 'hex')}" + (f", +{shot.bonus}" if shot.bonus else "")


def announce(draft: Draft, verb: str, shots: Sequence[Shot]) -> None:
    places = groupby(sorted(shots, key=lambda shot: shot.place), key=_where)
    lots = listed((f"{listed(shooters(list(lot)))} ({where})" for where, lot in places), most=8)
    draft.say(f"{verb}, {counted(len(shots), 'shot')}: {lots}.")


def hold(draft: Draft, items: Sequence[Named | Everyone]) -> None:
    """With no items, drops the next shot."""
    game = draft.game
    if game.flight.stage == "flying" and not queued_shots(game):
        raise Refusal("No shot is queued, so there is none to hold. `fire` queues some, and `detonate` goes on.")
    require(game, "hold", "intercept")
    left = list(queued_shots(game))
    dropped = [] if items else [left.pop(0)]
    for item in items:
        shots = _named_shots(game, left, item)
        for shot in shots:
            left.remove(shot)
        dropped += shots
    _withdraw(draft, dropped)
    for gun, count in Counter(shot.gun for shot in dropped).items():
        if gun and gun.part not in SPENT_WHEN_FIRED:
            draft.add(ShotsHeld(gun, game.flight.held.get(gun, 0) + count))
    draft.about = game.missile.name
    draft.say(f"Holding fire: {listed(shooters(dropped))}.")


def _named_shots(game: Game, queue: Sequence[Shot], item: Named | Everyone) -> list[Shot]:
    if isinstance(item, Everyone):
        shots = [shot for shot in queue if not item.code or (shot.gun and game.unit(shot.gun.unit).type == item.code)]
        if item.code and not shots:
            raise Refusal(f"No {item.code} has a shot queued. Leave it out.")
        return shots
    name = item.unit.name
    shots = [shot for shot in queue if shot.gun and shot.gun.unit == name and item.part in (None, shot.gun.part)]
    if not shots:
        raise Refusal(f"{Gun(name, item.part)} has no shot queued. `fire {quoted(name)}` would queue one.")
    return shots[: item.number]
