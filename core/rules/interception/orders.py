"""Queuing shots, and dropping them."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from fizzle.core import limits
from fizzle.core.commands import Value
from fizzle.core.commands.missiles import Battery, Everyone, Named, OfType, Shooters, Whereabouts
from fizzle.core.errors import Refusal
from fizzle.core.model.events.board import UnitsSet
from fizzle.core.model.events.common import Die
from fizzle.core.model.events.flight import ShotsHeld, ShotsOrdered, ShotsWithdrawn
from fizzle.core.model.game import Game
from fizzle.core.model.lookup import find_unit
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import Gun, Order, Shot
from fizzle.core.rules.board.guess import can_move, guessed_units, is_only_a_guess
from fizzle.core.rules.board.recruiting import (
    first_that_fit,
    headcount,
    living,
    placed_instead,
    placed_or_new,
    question_recruits,
)
from fizzle.core.rules.board.sightings import counters, lose_sight_of, nearest_first
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.position import check_place
from fizzle.core.rules.interception.eligibility import (
    SPENT_WHEN_FIRED,
    shots_left,
    usual_guns,
    why_out_of_reach,
    why_silent,
)
from fizzle.core.rules.interception.queue import aim, order_for, places_left, queued_shots, shooters, usual_place
from fizzle.core.rules.interception.selection import Pick, can_obey
from fizzle.core.rules.interception.volley import Volley
from fizzle.core.rules.naming import counts_by_type, gun_label, shooters_by_type
from fizzle.core.rules.pending import require
from fizzle.core.rules.rolling import take_dice
from fizzle.core.wording import counted, listed, quoted

_FEW_PLACES = 2


def require_a_target(game: Game) -> None:
    require(game, "fire", "ready", "intercept")
    if game.missile.nuke:
        raise Refusal("A suitcase nuke cannot be intercepted. `detonate` it, or `scrub` it.")


def check_room_for(game: Game, shots: int) -> None:
    queued = len(game.flight.orders) + shots
    limits.enforce(queued, limits.QUEUED_SHOTS, "a missile faces", "queued shots", "Roll some first.")


def fire(draft: Draft, batteries: Sequence[Battery], dice: Sequence[Die] = (), first: Sequence[Pick] = ()) -> None:
    """Queue the shots that a `fire` line names, and roll them at once if it gives dice.

    `first` are shots that are already chosen, and go before the named ones.
    """
    game = draft.game
    require_a_target(game)
    draft.about = game.missile.name
    if not game.missile.route:
        _check_which_units(game, [item for battery in batteries for item in battery.shooters])
    elif game.flight.is_checked and not first:
        batteries = restated(draft, batteries)
    volley = Volley(draft, rolled_at_once=bool(dice))
    volley.add(first)
    for battery in batteries:
        for item in battery.shooters:
            volley.include(item, battery.where)
            check_room_for(game, len(volley.picks))
    if not (game.missile.route and game.flight.is_checked):
        question_recruits(draft)
    fire_picks(draft, volley.picks, dice)


def _check_which_units(game: Game, items: Sequence[Shooters]) -> None:
    """Raise `WhichUnits` if a type would add new units, although the map has enough of them that are free to shoot."""

    def is_free(unit: Unit) -> bool:
        guns = [order.gun for order in game.flight.orders] + [each.shot.gun for each in game.flight.rolled]
        is_named = any(isinstance(item, Named) and item.unit == unit.name for item in items)
        return not (is_named or any(gun and gun.unit == unit.name for gun in guns) or why_silent(game, unit))

    for item in items:
        if isinstance(item, OfType) and (placed := placed_instead(game, item, is_free)):
            by_name: dict[str, Value] = {unit.name: Named(unit.name) for unit in placed}
            raise placed_or_new(item, item, replace(item, off_the_map=True), by_name)


def fire_early(draft: Draft) -> None:
    game = draft.game
    require_a_target(game)
    if not (game.missile.route and queued_shots(game)):
        raise Refusal(
            "`fire early` needs a route with shots queued on it. With no route, give a distance: `fire gev at 5`."
        )
    draft.about = game.missile.name
    picks = []
    for shot in queued_shots(game):
        place = _earliest_place(game, shot)
        order = replace(order_for(shot), place=place, hex=game.missile.route[place - 1])
        picks.append(Pick(order, shot))
    fire_picks(draft, picks, ())


def _earliest_place(game: Game, shot: Shot) -> int:
    for place in places_left(game):
        if not shot.gun or not why_out_of_reach(game, shot.gun, game.missile.route[place - 1]):
            return place
    return shot.place


def fire_picks(draft: Draft, chosen: Sequence[Pick], dice: Sequence[Die]) -> None:
    """Queue the chosen shots, and then roll them if dice are given, or else announce them.

    A shot that is already queued is left as it is, unless it is to be moved or rolled.
    """
    # A queued shot that the line neither moves nor rolls keeps its turn.
    picks = [pick for pick in chosen if not pick.queued or dice or pick.order.place or pick.order.hex]
    if not picks:
        queued = [pick.queued for pick in chosen if pick.queued]
        draft.say(f"Already queued: {listed(shooters(queued))}.")
        return
    orders = _queue(draft, picks)
    if dice:
        _roll_at_once(draft, orders, dice)
    else:
        shots = [aim(draft.game, order) for order in orders]
        announce(draft, "Queued", [shot for shot in shots if shot])


def _queue(draft: Draft, picks: Sequence[Pick]) -> tuple[Order, ...]:
    """Add the picks to the queue, replacing any queued shots that they stand for, and return the new orders.

    A gun that was told to hold its fire is released for each new shot.
    """
    _withdraw(draft, [pick.queued for pick in picks if pick.queued])
    for gun, count in Counter(pick.order.gun for pick in picks if not pick.queued).items():
        held = draft.game.flight.held
        if gun and held.get(gun):
            draft.add(ShotsHeld(gun, max(0, held[gun] - count)))
    orders = tuple(_keeping_its_place(pick) for pick in picks)
    draft.add(ShotsOrdered(orders))
    return orders


def _keeping_its_place(pick: Pick) -> Order:
    """Return a pick's order. If that does not say where to shoot, it inherits that from the order it replaces."""
    if pick.order.place or pick.order.hex:
        return pick.order
    if pick.queued is None or pick.queued.order is None:
        return pick.order
    earlier = pick.queued.order
    return replace(pick.order, place=earlier.place, hex=earlier.hex)


def _withdraw(draft: Draft, shots: Sequence[Shot]) -> None:
    """Cancel the orders behind these shots. A proposed shot has no order, and is skipped."""
    orders = tuple(shot.order for shot in shots if shot.order)
    if orders:
        draft.add(ShotsWithdrawn(orders))


def _roll_at_once(draft: Draft, orders: Sequence[Order], dice: Sequence[Die]) -> None:
    """Roll the shots just ordered with the dice given. Refuse if there are too many dice, or another shot is first."""
    if len(dice) > len(orders):
        raise Refusal(
            f"That is {counted(len(dice), 'number')} for {counted(len(orders), 'shot')}. "
            "Give one total a shot, or join its faces, as in `4+6`."
        )
    unrolled: Counter[Order | None] = Counter(orders)
    for shot in queued_shots(draft.game)[: len(dice)]:
        unrolled[shot.order] -= 1
        if unrolled[shot.order] < 0:
            raise Refusal(
                f"{gun_label(draft.game, shot.gun)} shoots first, {_where(shot)}. "
                "Roll that shot, or drop it with `hold`."
            )
    take_dice(draft, dice)


def _where(shot: Shot) -> str:
    """Say where the missile is for a shot, and its bonus, as in "missile at 0512, +1" or "9 hexes out"."""
    where = f"{counted(shot.place, 'hex')} out"
    if shot.hex:
        where = f"missile at {shot.hex}"
    if shot.bonus:
        where += f", +{shot.bonus}"
    return where


def announce(draft: Draft, verb: str, shots: Sequence[Shot]) -> None:
    """Tell the referee who shoots, in one sentence that starts with `verb`. It says where, if that is a few places."""
    in_order = sorted(shots, key=lambda shot: shot.place)
    groups = []
    for where, group in groupby(in_order, key=_where):
        groups.append(f"{shooters_by_type(draft.game, group)} ({where})")
    if len(groups) > _FEW_PLACES:
        groups = [shooters_by_type(draft.game, in_order)]
    draft.say(f"{verb}, {counted(len(shots), 'shot')}: {'; '.join(groups)}.")


def hold(draft: Draft, items: Sequence[Named | Everyone]) -> None:
    """Drop the named shooters' shots from the queue, or just the next shot if nobody is named.

    They are not proposed again for this missile. Refuse if a shooter that is named has no shot queued.
    """
    game = draft.game
    if game.flight.stage == "flying" and not queued_shots(game):
        raise Refusal("No shot is queued, so there is none to hold. Type `fire` and the shooters, or `detonate`.")
    require(game, "hold", "intercept")
    left = list(queued_shots(game))
    dropped = []
    if not items:
        dropped.append(left.pop(0))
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
    draft.say(f"Holding fire: {shooters_by_type(game, dropped)}.")


def _named_shots(game: Game, queue: Sequence[Shot], item: Named | Everyone) -> list[Shot]:
    if isinstance(item, Everyone):
        if not item.code:
            return list(queue)
        shots = [shot for shot in queue if shot.gun and game.unit(shot.gun.unit).type == item.code]
        if not shots:
            raise Refusal(f"No {game.rules.types[item.code].name} has a shot queued. Leave it out.")
        return shots
    name = item.unit
    shots = [shot for shot in queue if shot.gun and shot.gun.unit == name and item.part in (None, shot.gun.part)]
    if not shots:
        raise Refusal(f"{Gun(name, item.part)} has no shot queued. `fire {quoted(name)}` would queue one.")
    return shots[: item.number]


def restated(draft: Draft, batteries: Sequence[Battery]) -> list[Battery]:
    """Return the batteries with units of the roster in place of each type, having made those units able to shoot.

    If the line gives a type, and is the first to say who shoots, the other units of the guess give way to it.
    """
    start = draft.game
    items = [item for battery in batteries for item in battery.shooters]
    taken = {item.unit for item in items if isinstance(item, Named)}
    replaces = any(isinstance(item, OfType) for item in items) and not (start.flight.orders or start.flight.rolled)
    if replaces:
        # An Ogre that is listed with some of its weapons must not fire the others from a hex that is only a guess.
        ogres = [find_unit(start, item.unit) for item in items if isinstance(item, Named) and item.part]
        lose_sight_of(draft, [ogre for ogre in ogres if ogre.hex and is_only_a_guess(start, ogre)])
    named = []
    for battery in batteries:
        shooters = [each for item in battery.shooters for each in _by_name(draft, item, battery.where, taken)]
        named.append(replace(battery, shooters=tuple(shooters)))
    if replaces:
        _give_way(draft, [unit for unit in guessed_units(start) if unit.name not in taken])
    return named


def _by_name(draft: Draft, item: Shooters, where: Whereabouts, taken: set[str]) -> list[Shooters]:
    game = draft.game
    if isinstance(item, Named):
        unit = find_unit(game, item.unit)
        if game.is_unconfirmed(unit) and can_move(game, unit) and not _can_reach(game, unit, item.part, where):
            lose_sight_of(draft, [unit])
    if not isinstance(item, OfType):
        return [item]
    unit_type = game.rules.types[item.code]
    if unit_type.kind != "ogre" and not unit_type.shots:
        raise Refusal(f"A {unit_type.name} has no weapon that can intercept. Leave it out.")
    free = [unit for unit in living(game, item.code) if unit.name not in taken and _is_free(game, unit)]
    units = first_that_fit((unit for unit in free if _shoots_from_its_hex(game, unit, where)), item.number)
    lacking = replace(item, number=item.number - headcount(units))
    if lacking.number:
        loose = [unit for unit in free if unit not in units and (not unit.hex or is_only_a_guess(game, unit))]
        units += _from_elsewhere(draft, lacking, loose)
    taken.update(unit.name for unit in units)
    return [Named(unit.name) for unit in units]


def _is_free(game: Game, unit: Unit) -> bool:
    guns = [*(order.gun for order in game.flight.orders), *(each.shot.gun for each in game.flight.rolled)]
    return not (why_silent(game, replace(unit, hex=None)) or any(gun and gun.unit == unit.name for gun in guns))


def _can_reach(game: Game, unit: Unit, part: str | None, where: Whereabouts) -> bool:
    place, hex_ = check_place(game, where.flown, where.hex, game.flight.passed)
    guns = [replace(gun, part=part) if part else gun for gun in usual_guns(game, unit)]
    return any(can_obey(game, gun, Order(gun, None, place, hex_)) for gun in guns)


def _shoots_from_its_hex(game: Game, unit: Unit, where: Whereabouts) -> bool:
    if not (unit.hex and _can_reach(game, unit, None, where)):
        return False
    if not can_move(game, unit) or game.was_just_seen(unit):
        return True
    place, hex_ = check_place(game, where.flown, where.hex, game.flight.passed)
    shots = (aim(game, Order(gun, None, place, hex_)) for gun in usual_guns(game, unit))
    is_as_said = all(shot and shot.place == (place or usual_place(game)) for shot in shots)
    return is_as_said and not (game.is_unconfirmed(unit) or unit.hidden)


def _from_elsewhere(draft: Draft, wanted: OfType, loose: list[Unit]) -> list[Unit]:
    game = draft.game
    loose = nearest_first(game, loose, game.missile.route[-1])
    loose.sort(key=lambda unit: (unit.hidden, bool(unit.hex) and not game.is_unconfirmed(unit)))
    enemies = [side for side in game.sides if side != game.missile.side]
    units = counters(draft, wanted, loose, enemies[0] if len(enemies) == 1 else None)
    draft.add(UnitsSet(tuple(replace(unit, hex=None) for unit in units)))
    return units


def _give_way(draft: Draft, others: list[Unit]) -> None:
    """Drop the shots of guessed units that the referee left out. One that was seen in this turn keeps its hex."""
    game = draft.game
    others = [unit for unit in others if is_only_a_guess(game, unit)]
    lose_sight_of(draft, [unit for unit in others if game.is_unconfirmed(unit)])
    holding = [unit for unit in others if not game.is_unconfirmed(unit)]
    if holding:
        draft.add(*(ShotsHeld(gun, shots_left(game, gun)) for unit in holding for gun in usual_guns(game, unit)))
        draft.say(f"Left out, so not shooting: {counts_by_type(game, holding)}.")
