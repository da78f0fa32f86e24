"""A forecast in words."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from fizzle.core.model.events import Said
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.rules.flight.launching import describe_flight
from fizzle.core.rules.flight.zones import first_barred
from fizzle.core.rules.forecast.harm import Harm
from fizzle.core.rules.forecast.losses import forecast, fratricide_chance
from fizzle.core.rules.forecast.odds import Odds
from fizzle.core.rules.forecast.plans import Plan
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.interception.reserves import in_reserve
from fizzle.core.views.chart import percent
from fizzle.core.views.staleness import age_of_forecast
from fizzle.core.wording import counted, listed, spaced

_NO_SIDE = "no side"
_WORTH_A_WARNING = Fraction(1, 200)
_ROUTE_REMARKS = {
    True: ", the safest route",
    False: ", the safest route found before the search was cut short",
    None: "",
}
"""What to say of a route, by the value of `Plan.proven`."""


def in_full(plan: Plan, *, with_odds: bool) -> Iterator[Said]:
    """Yield the whole forecast for a flight, a line at a time: warnings, expected losses and each unit's risk.

    `with_odds` adds the route and the chances of how the flight ends.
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
    for side, losses in losses_by_side(risks).items():
        yield Said(f"Expected losses, {side}: {losses}.")
    if early:
        hexes = listed(f"{hex_} {percent(chance)}" for hex_, chance in early.items())
        yield Said(f"Early blasts: {hexes}.")
    yield Said(_units_at_risk(risks))
    if with_odds:
        yield Said(f"Route: {spaced(game.missile.route)}.", "hint")


def _units_at_risk(risks: Sequence[tuple[Unit, Harm]]) -> str:
    """Return a sentence with each unit's chance of being destroyed or disabled, the likeliest loss first."""
    entries = []
    for unit, harm in sorted(risks, key=lambda risk: -risk[1].destroyed):
        if harm.disabled:
            entries.append(f"{unit.name} {percent(harm.destroyed)} ({percent(harm.disabled)})")
        elif harm.destroyed:
            entries.append(f"{unit.name} {percent(harm.destroyed)}")
    if not entries:
        return "No unit can be destroyed or disabled."
    return f"Destroyed (or disabled): {listed(entries, most=200)}."


def in_brief(plan: Plan) -> tuple[list[str], str]:
    """Return a flight's warnings, and a one-line forecast of its odds and losses."""
    odds, _, risks = forecast(plan.game)
    missile = plan.game.missile
    losses = "; ".join(f"{side} {lost:.2f}" for side, lost in units_lost(risks).items()) or "none"
    summary = f"To {missile.target}, {counted(len(missile.route), 'hex')}. {headline(odds)} Units lost: {losses}."
    return list(filter(None, [age_of_forecast(plan.game), *warnings(plan)])), summary


def what_a_change_does(before: Game, after: Game) -> str:
    """Say how a missile's chance of arriving, and each side's expected losses, differ between two games."""
    old = forecast(before)
    new = forecast(after)
    was = units_lost(old.risks)
    now = units_lost(new.risks)
    losses = "; ".join(f"{side} {was.get(side, 0):.2f} → {now.get(side, 0):.2f}" for side in was | now) or "none"
    change = f"Arrives {percent(old.odds.arrives)} → {percent(new.odds.arrives)}. Units lost: {losses}."
    return f"{age_of_forecast(after)} {change}".lstrip()


def headline(odds: Odds) -> str:
    """Return a sentence with the chances that a missile arrives, goes off early or is shot down."""
    return (
        f"Arrives {percent(odds.arrives)}, goes off early {percent(odds.premature)}, "
        f"shot down {percent(odds.shot_down)}."
    )


def warnings(plan: Plan) -> Iterator[str]:
    """Yield a sentence for each danger in a flight: a barred route, harm to its own side, or fratricide."""
    game = plan.game
    missile = game.missile
    barred = first_barred(game, missile.route)
    if barred:
        yield f"Fratricide bars this route at {barred[0]}: go round with `via` or `safest`."
    own = [(unit, harm) for unit, harm in forecast(game).risks if missile.side and unit.side == missile.side]
    hurt = [unit.name for unit, harm in own if max(harm) >= _WORTH_A_WARNING]
    if hurt:
        yield f"It may harm its own side: {listed(hurt, most=4)}."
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
        side = totals.setdefault(unit.side or _NO_SIDE, [0.0] * len(harm))
        for index, figure in enumerate(harm):
            side[index] += float(figure)
    return totals


def units_lost(risks: Sequence[tuple[Unit, Harm]]) -> dict[str, float]:
    """Return how many units each side can expect to have destroyed."""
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
