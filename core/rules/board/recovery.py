"""When disabled units recover."""

from fizzle.core.model.events.board import UnitsRecovered
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.naming import unit_labels
from fizzle.core.rules.pending import require_no_damage_rolls
from fizzle.core.wording import listed

_MOST_NAMED = 60


def recovery_turn(game: Game, unit: Unit) -> int | None:
    """Return the player's turn at whose start a disabled unit recovers, or None if its side's turns are not known.

    It sits out the first of its side's turns that ends after it was disabled, and recovers as the next one begins.
    A unit that was found disabled may have been so for a while, and for that one this is only the latest turn.
    """
    if not (game.rotas and unit.side):
        return None
    missed = game.first_turn_of(unit.side, game.disabled_in[unit.key])
    return game.first_turn_of(unit.side, missed + 1)


def may_have_recovered(game: Game, unit: Unit) -> bool:
    """Whether a unit that the roster has as disabled could have recovered by now.

    If its side's turns are unknown, that is so after any new turn. A unit that the referee marked as disabled may have
    been so for a while already, so it may recover one of its turns sooner than a blast's victim.
    """
    if unit.state != "disabled":
        return False
    disabled_in = game.disabled_in[unit.key]
    if not (game.rotas and unit.side):
        return disabled_in < game.turn
    if was_blasted(game, unit):
        return _is_due(game, unit)
    return game.first_turn_of(unit.side, disabled_in + 1) <= game.turn


def was_blasted(game: Game, unit: Unit) -> bool:
    return game.blasted_in.get(unit.key) == game.disabled_in[unit.key]


def _is_due(game: Game, unit: Unit) -> bool:
    turn = recovery_turn(game, unit)
    return turn is not None and turn <= game.turn


def recover(draft: Draft) -> None:
    game = draft.game
    due = [game.units[key] for key in game.disabled_in if _is_due(game, game.units[key])]
    if not due:
        return
    require_no_damage_rolls(game, "turn")
    draft.add(UnitsRecovered(tuple(unit.name for unit in due)))
    say_recovered(draft, due)
    bogged = [unit.name for unit in due if _could_be_bogged(game, unit) and not was_blasted(game, unit)]
    if bogged:
        draft.say(
            f"If it was the terrain that disabled {listed(bogged)}, roll for recovery at the table. "
            "On a failure, `set NAME disabled`.",
            "hint",
        )


def say_recovered(draft: Draft, units: list[Unit]) -> None:
    labels = unit_labels(draft.game, ((unit, "") for unit in units))
    draft.say(f"Recovered, so flip back: {listed(labels, most=_MOST_NAMED)}.", "chore")


def _could_be_bogged(game: Game, unit: Unit) -> bool:
    ground = game.ground(unit.hex)
    return ground.terrain in ("forest", "swamp") or ground.is_rubble


def remind_of_disabled(draft: Draft) -> None:
    game = draft.game
    by_turn: dict[tuple[int | None, bool], list[str]] = {}
    for unit in map(game.unit, game.disabled):
        turn = recovery_turn(game, unit)
        by_turn.setdefault((turn, bool(turn) and was_blasted(game, unit)), []).append(unit.name)
    for (turn, is_certain), names in by_turn.items():
        units = listed(names, most=_MOST_NAMED)
        if is_certain:
            draft.say(f"Disabled until {game.turn_name(turn)}: {units}.", "hint")
        elif turn:
            draft.say(f"Disabled, but ready by {game.turn_name(turn)} at the latest: {units}.", "hint")
        elif game.rotas:
            draft.say(f"Still disabled, and on no side: {units}. `set NAME ready` when one recovers.", "hint")
        else:
            draft.say(f"Still disabled: {units}. `set NAME ready` when one recovers.", "hint")
