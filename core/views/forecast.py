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
from fizzle.core.wording import counted, listed, spaced

_NO_SIDE = "no side"
_WORTH_A_WARNING = Fraction(1, 200)


def in_full(plan: Plan, *, with_odds: bool) -> Iterator[Said]:
    game, (odds, early, risks) = plan.game, forecast(plan.game)
    if with_odds:
        how = {True: ", the safest route", False: ", the safest route found before the search was cut short", None: ""}
        shots = counted(len(queued_shots(game)), "shot")
        yield Said(
            f"{game.missile.name} would fly {describe_flight(game.missile)}{how[plan.proven]}, past {shots}.", "notable"
        )
        yield Said(headline(odds))
    if reserve := in_reserve(game):
        guns = listed(f"{gun} ×{count}" for gun, count in reserve.items())
        yield Said(f"Not counted, as they are fired only by choice: {guns}.")
    yield from (Said(warning, "doubt") for warning in warnings(plan))
    yield from (Said(f"Expected losses, {side}: {losses}.") for side, losses in losses_by_side(risks).items())
    if early:
        yield Said(f"Early blasts: {listed(f'{hex_} {percent(chance)}' for hex_, chance in early.items())}.")
    by_chance = sorted(
        (risk for risk in risks if risk[1].destroyed or risk[1].disabled), key=lambda risk: -risk[1].destroyed
    )
    each = (
        f"{unit.name} {percent(harm.destroyed)}" + (f" ({percent(harm.disabled)})" if harm.disabled else "")
        for unit, harm in by_chance
    )
    yield Said(
        f"Destroyed (or disabled): {listed(each, most=200)}." if by_chance else "No unit can be destroyed or disabled."
    )
    if with_odds:
        yield Said(f"Route: {spaced(game.missile.route)}.", "hint")


def in_brief(plan: Plan) -> tuple[list[str], str]:
    """The warnings, and the rest."""
    odds, _, risks = forecast(plan.game)
    missile = plan.game.missile
    losses = "; ".join(f"{side} {lost:.2f}" for side, lost in units_lost(risks).items()) or "none"
    return list(
        warnings(plan)
    ), f"To {missile.target}, {counted(len(missile.route), 'hex')}. {headline(odds)} Units lost: {losses}."


def what_a_change_does(before: Game, after: Game) -> str:
    old, new = forecast(before), forecast(after)
    was, now = units_lost(old.risks), units_lost(new.risks)
    losses = "; ".join(f"{side} {was.get(side, 0):.2f} → {now.get(side, 0):.2f}" for side in was | now) or "none"
    return f"Arrives {percent(old.odds.arrives)} → {percent(new.odds.arrives)}. Units lost: {losses}."


def headline(odds: Odds) -> str:
    arrives, early, shot_down = map(percent, (odds.arrives, odds.premature, odds.shot_down))
    return f"Arrives {arrives}, goes off early {early}, shot down {shot_down}."


def warnings(plan: Plan) -> Iterator[str]:
    game, missile = plan.game, plan.game.missile
    if barred := first_barred(game, missile.route):
        yield f"Fratricide bars this route at {barred[0]}: go round with `via` or `safest`."
    own = [(unit, harm) for unit, harm in forecast(game).risks if missile.side and unit.side == missile.side]
    if hurt := [unit.name for unit, harm in own if max(harm) >= _WORTH_A_WARNING]:
        yield f"It may harm its own side: {listed(hurt, most=4)}."
    for earlier in plan.earlier:
        if (chance := fratricide_chance(earlier, missile.route[-1])) >= _WORTH_A_WARNING:
            yield f"Fratricide: {earlier.missile.name} flies first, and may destroy this one ({percent(chance)})."
    for later in (game.missiles[index] for index in game.waiting if index > game.missile_index):
        if later.route and (chance := fratricide_chance(game, later.route[-1])) >= _WORTH_A_WARNING:
            yield f"Fratricide: it has a {percent(chance)} chance of destroying {later.name}."


def _totals_by_side(risks: Sequence[tuple[Unit, Harm]]) -> dict[str, list[float]]:
    totals: dict[str, list[float]] = {}
    for unit, harm in risks:
        side = totals.setdefault(unit.side or _NO_SIDE, [0.0] * len(harm))
        side[:] = (total + float(figure) for total, figure in zip(side, harm, strict=True))
    return totals


def units_lost(risks: Sequence[tuple[Unit, Harm]]) -> dict[str, float]:
    return {side: totals[0] for side, totals in _totals_by_side(risks).items()}


def losses_by_side(risks: Sequence[tuple[Unit, Harm]]) -> dict[str, str]:
    things = ("units destroyed", "disabled", "squads", "Ogre weapons", "treads", "SP")
    return {
        side: ", ".join(
            f"{'<0.01' if total < 0.01 else f'{total:.2f}'} {thing}"
            for total, thing in zip(totals, things, strict=True)
            if total
        )
        for side, totals in _totals_by_side(risks).items()
    }
