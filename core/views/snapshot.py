"""The game as the JSON of `fizzle run --json`. Its fields are a public contract."""

from typing import Any

from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import Missile
from fizzle.core.rules.flight.fratricide import zones
from fizzle.core.rules.forecast.losses import forecast
from fizzle.core.rules.forecast.plans import Plan
from fizzle.core.rules.forecast.worth import expected_points
from fizzle.core.rules.pending import Pending, pending
from fizzle.core.rules.score import Score, sides_in_play

Json = dict[str, Any]


def snapshot(game: Game) -> Json:
    waiting = pending(game)
    whose_turn = game.whose_turn
    return {
        "turn": game.turn,
        "round": whose_turn.round if whose_turn else None,
        "side": whose_turn.side if whose_turn else None,
        "pending": _pending_json(game, waiting) if waiting else None,
        "missiles": [_missile_json(missile) for missile in game.missiles],
        "units": [_unit_json(unit) for unit in game.units.values()],
        "hexes": {
            hex_.name: {"terrain": ground.terrain, "damaged": ground.damaged, "route": ground.road}
            for hex_, ground in sorted(game.hexes.items())
        },
        "zones": [{"hex": _hex_name(blast.hex), "radius": blast.radius} for blast in zones(game)],
    }


def _hex_name(hex_: Hex | None) -> str | None:
    if hex_ is None:
        return None
    return hex_.name


def _pending_json(game: Game, waiting: Pending) -> Json:
    return {
        "kind": waiting.kind,
        "missile": waiting.missile,
        "dice": f"{waiting.dice}d6" if waiting.dice else None,
        "subject": waiting.subject,
        "part": waiting.part,
        "needs": waiting.needs,
        "bonus": waiting.bonus,
        "hex": _hex_name(waiting.hex),
        "odds": waiting.odds,
        "count": game.attacks[0].rolls if waiting.kind == "damage" else None,
    }


def _missile_json(missile: Missile) -> Json:
    return {
        "name": missile.name,
        "status": missile.status,
        "fizzle_number": missile.fizzle_number,
        "fizzled": missile.fizzled,
        "modifier": missile.modifier,
        "outcome": missile.outcome,
        "hex": _hex_name(missile.hex),
        "route": [hex_.name for hex_ in missile.route] or None,
    }


def _unit_json(unit: Unit) -> Json:
    fields: Json = {
        "name": unit.name,
        "type": unit.type,
        "side": unit.side,
        "hex": _hex_name(unit.hex),
        "state": unit.state,
        **unit.strength,
    }
    if unit.defence is not None:
        fields["defence"] = unit.defence
    if unit.points is not None:
        fields["points"] = unit.points
    if unit.hidden:
        fields["hidden"] = True
    return fields


def score_fields(game: Game, score: Score) -> Json:
    sides = sides_in_play(game)
    return {
        "points_lost": {side: score.lost[side] for side in sides},
        "points_lost_to_own": {side: score.own[side] for side in sides},
        "points_lost_with_no_side": score.lost[None],
        "points_for_towns": {side: score.towns[side] for side in sides},
    }


def forecast_of(plan: Plan) -> Json:
    """Return the forecast for a flight as JSON data. Each chance is an exact fraction, written as text."""
    odds, _, risks = forecast(plan.game)
    return {
        "route": [hex_.name for hex_ in plan.game.missile.route],
        "arrives": str(odds.arrives),
        "early": str(odds.premature),
        "shot_down": str(odds.shot_down),
        "proven": plan.proven,
        "points": str(expected_points(plan.game).worth),
        "units": [
            {"name": unit.name, "destroyed": str(harm.destroyed), "disabled": str(harm.disabled)}
            for unit, harm in risks
        ],
    }
