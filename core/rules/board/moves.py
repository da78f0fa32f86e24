"""How far a unit may have moved on the table."""

from collections.abc import Sequence
from math import ceil

from fizzle.core.memo import remember_recent
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import Unit
from fizzle.core.rules.board.recovery import may_have_recovered, was_blasted
from fizzle.core.rules.draft import Draft

_VEHICLES = ("armour", "truck", "train", "ogre")


def furthest_move(game: Game, unit: Unit) -> int:
    """Return how many hexes the unit could have moved since its position was last given or confirmed.

    The turn in which it was confirmed counts, since it may have moved later in that turn. So does the turn in which it
    was disabled.
    """
    if not unit.alive or unit.confirmed_turn >= game.turn:
        return 0
    last = game.turn
    if unit.state == "disabled" and not may_have_recovered(game, unit):
        last = game.disabled_in[unit.key]
    return hexes_a_turn(game, unit) * _own_turns(game, unit.side, max(unit.confirmed_turn, 1), last)


def _own_turns(game: Game, side: str | None, first: int, last: int) -> int:
    """Count a side's turns among the players' turns from `first` to `last`, inclusive.

    If the side or the order of play is unknown, return the most that one side could have had.
    """
    if last < first:
        return 0
    if not (game.rotas and side):
        players = len(game.rotas[-1].order) if game.rotas else 2
        return ceil((last - first + 1) / players)
    ends = [rota.since - 1 for rota in game.rotas[1:]] + [last]
    count = 0
    for rota, end in zip(game.rotas, ends, strict=True):
        count += rota.count_turns(side, max(first, rota.since), min(last, end))
    return count


def hexes_a_turn(game: Game, unit: Unit) -> int:
    """Return the most hexes that a unit can cover in one of its turns: along a road, or riding if it is infantry."""
    own = _under_its_own_power(game, unit)
    if game.type_of(unit).kind != "infantry":
        return own
    rides = _fastest_vehicles(game)
    if unit.side is None:
        return max([own, *rides.values()])
    return max(own, rides.get(unit.side, 0), rides.get(None, 0))


def _under_its_own_power(game: Game, unit: Unit) -> int:
    """Return the most hexes that a unit can cover by itself in one of its turns, with the road bonus."""
    rules = game.rules
    unit_type = rules.types[unit.type]
    moves = [unit_type.move, unit_type.second_move]
    if unit_type.kind in ("building", "weapon"):
        return 0
    if unit_type.kind == "train":
        return sum(moves)
    if unit_type.kind == "ogre":
        ogre = rules.ogres[unit.type]
        treads = max(unit.strength[Part.TREADS], game.treads_when_seen.get((unit.key, unit.confirmed_turn), 0))
        moves = [min(ogre.move, ceil(ogre.move * treads / ogre.treads))]
    return sum(move + rules.movement.road_bonus for move in moves if move)


@remember_recent
def _fastest_vehicles(game: Game) -> dict[str | None, int]:
    """Return, by side, the most hexes that any of its vehicles can cover in a turn.

    A destroyed vehicle counts, as it may have carried infantry first.
    """
    fastest: dict[str | None, int] = {}
    for unit in game.units.values():
        if game.type_of(unit).kind in _VEHICLES:
            fastest[unit.side] = max(fastest.get(unit.side, 0), _under_its_own_power(game, unit))
    return fastest


def _has_been_disabled_since_seen(game: Game, unit: Unit) -> bool:
    """Whether a blast disabled the unit and it cannot have recovered yet, so that it cannot have moved since."""
    return unit.state == "disabled" and was_blasted(game, unit) and not may_have_recovered(game, unit)


def question_long_moves(draft: Draft, moves: Sequence[tuple[Sequence[Unit], Hex]]) -> None:
    """Warn of each move that is further than the unit could have gone, as its hex may be mistyped.

    A unit that is still disabled could not have moved at all. There is no warning while the game is being set up, or
    for a correction of one hex.
    """
    game = draft.start
    has_begun = game.missiles or game.turn > 1
    if not (has_begun and game.board):
        return
    for units, hex_ in moves:
        for unit in units:
            if not unit.hex:
                continue
            distance = game.board.distance(unit.hex, hex_)
            if distance > 1 and _has_been_disabled_since_seen(game, unit):
                draft.warn(f"{unit.name} is disabled, and could not have moved. `ready` says that it has recovered.")
                break
            if distance > max(furthest_move(game, unit), hexes_a_turn(game, unit), 1):
                draft.warn(f"{hex_} is {distance} hexes from {unit.hex}, which is a long way for {unit.name}.")
                break
