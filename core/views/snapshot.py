"""The game as the JSON of `fizzle run --json`. Its fields are a public contract."""

from typing import Any

from fizzle.core.model.game import Game
from fizzle.core.model.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import Missile
from fizzle.core.rules.flight.zones import zones
from fizzle.core.rules.forecast.losses import forecast
from fizzle.core.rules.forecast.plans import Plan
from fizzle.core.rules.pending import Pending, pending

Json = dict[str, Any]


def snapshot(game: Game) -> Json:
    waiting = pending(game)
    return {
        "turn": game.turn,
        "pending": _pending(game, waiting) if waiting else None,
        "missiles": [_missile(missile) for missile in game.missiles],
        "units": [_unit(unit) for unit in game.units.values()],
        "hexes": {
            hex_.name: {"terrain": ground.terrain, "damaged": ground.damaged, "route": ground.road}
            for hex_, ground in sorted(game.hexes.items())
        },
        "zones": [{"hex": _name(blast.hex), "radius": blast.radius} for blast in zones(game)],
    }


def _name(hex_: Hex | None) -> str | None:
    return hex_.name if hex_ else None


def _pending(game: Game, waiting: Pending) -> Json:
    return {
        "kind": waiting.kind,
        "missile": waiting.missile,
        "dice": f"{waiting.dice}d6" if waiting.dice else None,
        "subject": waiting.subject,
        "part": waiting.part,
        "needs": waiting.needs,
        "bonus": waiting.bonus,
        "hex": _name(waiting.hex),
        "odds": waiting.odds,
        "count": game.attacks[0].rolls if waiting.kind == "damage" else None,
    }


def _missile(missile: Missile) -> Json:
    return {
        "name": missile.name,
        "status": missile.status,
        "fizzle_number": missile.fizzle_number,
        "fizzled": missile.fizzled,
        "modifier": missile.modifier,
        "outcome": missile.outcome,
        "hex": _name(missile.hex),
        "route": [hex_.name for hex_ in missile.route] or None,
    }


def _unit(unit: Unit) -> Json:
    return {
        "name": unit.name,
        "type": unit.type,
        "side": unit.side,
        "hex": _name(unit.hex),
        "state": unit.state,
        **unit.strength,
        **({} if unit.defence is None else {"defence": unit.defence}),
    }


def forecast_of(plan: Plan) -> Json:
    odds, _, risks = forecast(plan.game)
    return {
        "route": [hex_.name for hex_ in plan.game.missile.route],
        "arrives": str(odds.arrives),
        "early": str(odds.premature),
        "shot_down": str(odds.shot_down),
        "proven": plan.proven,
        "units": [
            {"name": unit.name, "destroyed": str(harm.destroyed), "disabled": str(harm.disabled)}
            for unit, harm in risks
        ],
    }
