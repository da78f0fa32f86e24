"""The guess: the units on the map that a warhead is about to be ruled on, unless the referee says otherwise.

The map knows what cannot move. For any other unit it has only the hex where it was last seen, which is trusted no
further than this: the guess is shown at every launch and before every blast, and can be corrected or replaced.
"""

from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import Outcome
from fizzle.core.rules.formulas import blast_reach
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.pending import warhead_hex


def can_move(game: Game, unit: Unit) -> bool:
    unit_type = game.type_of(unit)
    return unit_type.kind in ("ogre", "weapon") or unit_type.move > 0


def within_reach(game: Game, centre: Hex, outcome: Outcome) -> list[tuple[int, Unit]]:
    board, reach = game.board, blast_reach(game.rules, outcome)
    if board is None:
        return []
    near = sorted(((board.distance(centre, hex_), hex_, unit) for hex_, unit in game.placed()), key=lambda x: x[:2])
    return [(distance, unit) for distance, _, unit in near if distance <= reach]


def guessed_units(game: Game) -> list[Unit]:
    if game.unchecked and game.unchecked.hex:
        return [unit for _, unit in within_reach(game, game.unchecked.hex, game.unchecked.outcome)]
    if game.flight.stage == "flying":
        names = dict.fromkeys(shot.gun.unit for shot in queued_shots(game) if shot.gun)
        return [unit for unit in map(game.unit, names) if unit.hex]
    centre = warhead_hex(game) if game.flying else None
    return [unit for _, unit in within_reach(game, centre, "full")] if centre else []


def is_only_a_guess(game: Game, unit: Unit) -> bool:
    """Whether a unit gives way when the referee says what is on the table in place of the guess.

    One that cannot move stays. So does a hidden one, which has no counter, and one that `see` has just placed.
    """
    return can_move(game, unit) and not unit.hidden and not game.was_just_seen(unit)
