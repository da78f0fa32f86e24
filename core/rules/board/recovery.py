"""When disabled units recover."""

from fizzle.core.model.board_events import UnitsRecovered
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.pending import require_no_damage_rolls
from fizzle.core.wording import listed

_MOST_NAMED = 60


def recovery_turn(game: Game, unit: Unit) -> int | None:
    """Return the player's turn at whose start a disabled unit recovers, or None if its side's turns are not known.

    It sits out the first of its side's turns that ends after it was disabled, and recovers as the next one begins.
    """
    if not (game.rotas and unit.side):
        return None
    missed = game.first_turn_of(unit.side, game.disabled_in[unit.key])
    return game.first_turn_of(unit.side, missed + 1)


def may_have_recovered(game: Game, unit: Unit) -> bool:
    """Whether the unit was disabled in an earlier turn, and only the table knows if it still is."""
    if unit.state != "disabled":
        return False
    return game.disabled_in[unit.key] < game.turn and recovery_turn(game, unit) is None


def recover(draft: Draft) -> None:
    """Make ready every disabled unit whose time has come, and say which."""
    game = draft.game
    due = []
    for key in game.disabled_in:
        turn = recovery_turn(game, game.units[key])
        if turn and turn <= game.turn:
            due.append(game.units[key])
    if not due:
        return
    require_no_damage_rolls(game, "turn")
    draft.add(UnitsRecovered(tuple(unit.name for unit in due)))
    draft.say(f"Recovered: {listed((unit.name for unit in due), most=_MOST_NAMED)}.", "chore")
    bogged = [unit.name for unit in due if _could_be_bogged(game, unit)]
    if bogged:
        draft.say(
            f"If it was the terrain that disabled {listed(bogged)}, roll for recovery at the table. "
            "On a failure, `set NAME disabled`.",
            "hint",
        )


def _could_be_bogged(game: Game, unit: Unit) -> bool:
    """Whether the unit stands in terrain that can disable a vehicle."""
    ground = game.ground(unit.hex)
    return ground.terrain in ("forest", "swamp") or ground.is_rubble


def remind_of_disabled(draft: Draft) -> None:
    """Say who is still disabled: until when, or else that recovery is left to the table."""
    game = draft.game
    by_turn: dict[int | None, list[str]] = {}
    for name in game.disabled:
        by_turn.setdefault(recovery_turn(game, game.unit(name)), []).append(name)
    for turn, names in by_turn.items():
        units = listed(names, most=_MOST_NAMED)
        if turn:
            draft.say(f"Disabled until {game.turn_name(turn)}: {units}.", "hint")
        elif game.rotas:
            draft.say(f"Still disabled, and on no side: {units}. `set NAME ready` when one recovers.", "hint")
        else:
            draft.say(f"Still disabled: {units}. `set NAME ready` when one recovers.", "hint")
