"""A forecast in words, and how old the positions are that it rests on."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import ceil

from fizzle.core.model.events.common import Said
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.rules.board.guess import can_move
from fizzle.core.rules.flight.fratricide import first_barred
from fizzle.core.rules.flight.launching import describe_flight
from fizzle.core.rules.forecast.harm import Harm
from fizzle.core.rules.forecast.losses import forecast, fratricide_chance
from fizzle.core.rules.forecast.odds import Odds
from fizzle.core.rules.forecast.plans import Plan, known_to_the_launcher
from fizzle.core.rules.forecast.worth import ExpectedPoints, expected_points
from fizzle.core.rules.interception.queue import in_reserve, queued_shots
from fizzle.core.views.advice.chart import WORTH_SHOWING, percent
from fizzle.core.wording import counted, listed, spaced

_NO_SIDE = "no side"
_MOST_NAMED = 9
_WORTH_A_WARNING = Fraction(1, 200)
_ROUTE_REMARKS = {
    True: ", the safest route",
    False: ", the safest route found before the search was cut short",
    None: "",
}
"""What to say of a route, by the value of `Plan.proven`."""


def in_full(plan: Plan, *, with_odds: bool) -> Iterator[Said]:
    """Yield the whole forecast for a flight, a line at a time: warnings, expected losses and each unit's risk.

    `with_odds` adds the flight's description, the chances of how it ends and, for `odds` or `safest`, its route.
    """
    game = plan.game
    odds, early, risks = forecast(game)
    if with_odds:
        flight = describe_flight(game.missile) + _ROUTE_REMARKS[plan.proven]
        shots = counted(len(queued_shots(game)), "shot")
        yield Said(f"{game.missile.name} would fly {flight}, past {shots}.", "notable")
        yield Said(headline(odds))
    age = age_of_forecast(game)
    if age:
        yield Said(age, "doubt")
    reserve = in_reserve(game)
    if reserve:
        guns = listed(f"{gun} ×{count}" for gun, count in reserve.items())
        yield Said(f"Not counted, as they are fired only by choice: {guns}.")
    for warning in warnings(plan):
        yield Said(warning, "doubt")
    if plan.in_detail:
        yield from (Said(f"Expected losses, {side}: {losses}.") for side, losses in losses_by_side(risks).items())
    elif lost := [f"{side} {units:.2f}" for side, units in units_lost(risks).items() if units >= WORTH_SHOWING]:
        yield Said(f"Expected units lost: {listed(lost)}.")
    points = expected_points(game)
    if any(points):
        yield Said(f"Expected points: {_points_in_words(points)}.")
    yield from _chances_of_harm(plan, early, risks)
    # The route is the answer to `safest`. Any other route is plain from the map.
    if with_odds and (plan.in_detail or plan.proven is not None):
        yield Said(f"Route: {spaced(game.missile.route)}.", "hint")
    if not plan.in_detail:
        yield Said("Type `odds` in place of `plan` to see the route and every chance.", "hint")


def _points_in_words(points: ExpectedPoints) -> str:
    """Say what a strike is worth and why, such as `21.0 (24.0 from the enemy, less 3.0 from its own side)`."""
    parts = f"{tenths(points.enemy)} from the enemy"
    if points.towns:
        parts += f", {tenths(points.towns)} for towns"
    if points.own:
        parts += f", less {tenths(points.own)} from its own side"
    if points.towns or points.own:
        return f"{float(points.worth):z.1f} ({parts})"
    return parts


def tenths(points: Fraction) -> str:
    if 0 < points < Fraction(1, 10):
        return "<0.1"
    return f"{float(points):.1f}"


def _chances_of_harm(plan: Plan, early: Mapping[Hex, Fraction], risks: Sequence[tuple[Unit, Harm]]) -> Iterator[Said]:
    hurt = [(_name_and_hex(unit), harm) for unit, harm in risks if harm.destroyed or harm.disabled]
    lists = {
        "May go off early in": [(hex_.name, chance) for hex_, chance in early.items()],
        "May destroy": [(name, harm.destroyed) for name, harm in hurt],
        "May disable": [(name, harm.disabled) for name, harm in hurt],
    }
    for heading, chances in lists.items():
        likeliest_first = sorted(chances, key=lambda each: -each[1])
        if plan.in_detail:
            shown = [f"{name} ({percent(chance)})" for name, chance in likeliest_first if chance]
            most = len(shown)
        else:
            shown = [f"{name} ({percent(chance, 0)})" for name, chance in likeliest_first if chance >= WORTH_SHOWING]
            most = _MOST_NAMED
        if shown:
            yield Said(f"{heading} {listed(shown, most=most)}.")
    if not hurt:
        yield Said("No unit can be destroyed or disabled.")


def _name_and_hex(unit: Unit) -> str:
    if unit.hidden:
        return f"hidden {unit.name} in {unit.hex}"
    return f"{unit.name} in {unit.hex}"


def in_brief(plan: Plan) -> tuple[list[str], str]:
    odds, _, risks = forecast(plan.game)
    missile = plan.game.missile
    losses = "; ".join(f"{side} {lost:.2f}" for side, lost in units_lost(risks).items()) or "none"
    summary = f"To {missile.target}, {counted(len(missile.route), 'hex')}. {headline(odds)} Units lost: {losses}."
    return list(filter(None, [age_of_forecast(plan.game), *warnings(plan)])), summary


def what_a_change_does(before: Game, after: Game) -> str:
    before, after = known_to_the_launcher(before), known_to_the_launcher(after)
    old = forecast(before)
    new = forecast(after)
    was = units_lost(old.risks)
    now = units_lost(new.risks)
    losses = "; ".join(f"{side} {was.get(side, 0):.2f} → {now.get(side, 0):.2f}" for side in was | now) or "none"
    change = f"Arrives {percent(old.odds.arrives)} → {percent(new.odds.arrives)}. Units lost: {losses}."
    return f"{age_of_forecast(after)} {change}".lstrip()


def headline(odds: Odds) -> str:
    return (
        f"Arrives {percent(odds.arrives)}, goes off early {percent(odds.premature)}, "
        f"shot down {percent(odds.shot_down)}."
    )


def warnings(plan: Plan) -> Iterator[str]:
    game = plan.game
    missile = game.missile
    barred = first_barred(game, missile.route)
    if barred:
        yield f"Fratricide bars this route at {barred[0]}: go round with `via` or `safest`."
    own = [(unit, harm) for unit, harm in forecast(game).risks if missile.side and unit.side == missile.side]
    hurt = [unit.name for unit, harm in own if max(harm.amounts) >= _WORTH_A_WARNING]
    if hurt:
        yield f"It may harm its own side: {listed(hurt, most=4)}."
    yield from fratricide_warnings(plan)


def fratricide_warnings(plan: Plan) -> Iterator[str]:
    game = plan.game
    missile = game.missile
    for earlier in plan.earlier:
        chance = fratricide_chance(earlier, missile.route[-1])
        if chance >= _WORTH_A_WARNING:
            yield f"Fratricide: {earlier.missile.name} flies first, and may destroy this one ({percent(chance)})."
    for index in game.waiting:
        later = game.missiles[index]
        if index > game.missile_index and later.route:
            chance = fratricide_chance(game, later.route[-1])
            if chance >= _WORTH_A_WARNING:
                yield f"Fratricide: it has a {percent(chance)} chance of destroying {later.name}."


def _totals_by_side(risks: Sequence[tuple[Unit, Harm]]) -> dict[str, list[float]]:
    """Add up the expected harm to each side's units. The totals are in the order of the fields of `Harm`."""
    totals: dict[str, list[float]] = {}
    for unit, harm in risks:
        side = totals.setdefault(unit.side or _NO_SIDE, [0.0] * len(harm.amounts))
        for index, figure in enumerate(harm.amounts):
            side[index] += float(figure)
    return totals


def units_lost(risks: Sequence[tuple[Unit, Harm]]) -> dict[str, float]:
    return {side: totals[0] for side, totals in _totals_by_side(risks).items()}


def losses_by_side(risks: Sequence[tuple[Unit, Harm]]) -> dict[str, str]:
    """Return each side's expected losses in words, such as "1.25 units destroyed, 0.50 disabled"."""
    things = ("units destroyed", "disabled", "squads", "Ogre weapons", "treads", "SP")
    losses = {}
    for side, totals in _totals_by_side(risks).items():
        phrases = []
        for total, thing in zip(totals, things, strict=True):
            if total >= 0.01:
                phrases.append(f"{total:.2f} {thing}")
            elif total:
                phrases.append(f"<0.01 {thing}")
        losses[side] = ", ".join(phrases)
    return losses


def age_of_positions(game: Game) -> str:
    """Return a warning if any unit that can move was last seen in an earlier turn, or else "".

    It counts whole game turns if the order of play is known, and otherwise each player's turn.
    """
    old = [unit for unit in game.units.values() if game.is_unconfirmed(unit) and can_move(game, unit)]
    if not old:
        return ""
    turns = game.turn - min(unit.confirmed_turn for unit in old)
    if game.rotas:
        turns = ceil(turns / len(game.rotas[-1].order))
    return f"Positions are {counted(turns, 'turn')} old."


def age_of_forecast(game: Game) -> str:
    return age_of_positions(game) if game.flying and game.missile.route else ""
