"""Which positions are in doubt: those from an earlier turn that could matter to a warhead."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from fizzle.core.memo import remember_recent
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.pieces import CLEAR, Unit
from fizzle.core.model.warheads import Outcome
from fizzle.core.rules.blast.attacks import attacks_on_unit
from fizzle.core.rules.board.moves import furthest_move
from fizzle.core.rules.formulas import blast_reach
from fizzle.core.rules.interception.eligibility import SPENT_WHEN_FIRED, usual_guns, weapon_of, why_silent
from fizzle.core.rules.interception.queue import queued_shots
from fizzle.core.rules.pending import warhead_hex


def _nearest_approaches(game: Game, hexes: Collection[Hex]) -> Iterator[tuple[Unit, int]]:
    """Yield each unit whose hex may be out of date, with how near it could have moved to any of these hexes."""
    board = game.board
    if not (board and hexes):
        return
    for hex_, unit in game.placed():
        if game.is_unconfirmed(unit):
            distance = min(board.distance(hex_, each) for each in hexes)
            yield unit, max(distance - furthest_move(game, unit), 0)


@remember_recent
def possible_shooters(game: Game) -> list[Unit]:
    """Return the units whose hexes may be out of date, and that could now be in range of the flying missile's route.

    One that cannot move counts, as it may have been destroyed. So does a disabled one, as it may have recovered.
    """
    if game.flight.stage != "flying":
        return []
    approaches = _nearest_approaches(game, game.missile.route)
    return [unit for unit, distance in approaches if any(distance <= reach for reach in _ranges(game, unit))]


def _ranges(game: Game, unit: Unit) -> list[int]:
    """Return the range of each gun that the unit could fire at the missile, if it were ready and on dry land."""
    if why_silent(game, replace(unit, state="ready", hex=None)):
        return []
    ranges = [weapon_of(game, gun).range for gun in usual_guns(game, unit)]
    return ranges + [game.rules.weapons[part].range for part in SPENT_WHEN_FIRED if unit.strength.get(part)]


def possible_victims(game: Game, centres: Collection[Hex], outcome: Outcome) -> list[Unit]:
    """Return the units whose hexes may be out of date, and that a blast in any of `centres` could now harm."""
    reach = blast_reach(game.rules, outcome)
    return [
        unit
        for unit, distance in _nearest_approaches(game, centres)
        if distance <= reach
        and any(attack.odds != "NE" for attack in attacks_on_unit(game.rules, outcome, unit, distance, CLEAR))
    ]


@remember_recent
def units_in_forecast(game: Game) -> list[Unit]:
    """Return the units whose hexes may be out of date, and that could change the forecast for the flying warhead.

    They are those that could shoot at it, or be harmed by a full blast wherever it may go off.
    """
    if not (game.flying and any(map(game.is_unconfirmed, game.units.values()))):
        return []
    centres = {warhead_hex(game), *(shot.hex for shot in queued_shots(game))}
    victims = possible_victims(game, [hex_ for hex_ in centres if hex_], "full")
    return list({unit.key: unit for unit in (*possible_shooters(game), *victims)}.values())


@remember_recent
def units_to_check(game: Game) -> dict[str, Unit]:
    """Return, by `Unit.key`, the units whose hexes may be out of date and could affect the flying warhead's next rolls.

    While it can be shot at, they are the possible shooters. After that, they are those that its blast could harm.
    """
    if game.flight.stage == "flying":
        units = possible_shooters(game)
    else:
        units = units_in_forecast(game)
    return {unit.key: unit for unit in units}


def stale_mark(game: Game, unit: Unit) -> str:
    """Return `?` if the unit's hex may be out of date and matters to the flying warhead, or else an empty string."""
    if unit.key in units_to_check(game):
        return "?"
    return ""
