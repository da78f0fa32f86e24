"""Units that join the roster because a line names their type."""

from collections.abc import Callable, Container, Iterable

from fizzle.core.commands import Value
from fizzle.core.commands.missiles import OfType
from fizzle.core.errors import Refusal
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.naming import counts_by_type
from fizzle.core.wording import listed


class WhichUnits(Refusal):
    """The error for an item of a command that could stand for different units of the roster.

    `meanings` describes each, and gives the items that would say it beyond doubt. The rules' own choice comes first.
    """

    def __init__(self, item: Value, words: str, meanings: dict[str, tuple[Value, ...]]) -> None:
        super().__init__(f"`{words}` could stand for different units.")
        self.item, self.words, self.meanings = item, words, meanings


def placed_or_new(item: Value, wanted: OfType, new: Value, placed: dict[str, Value]) -> WhichUnits:
    meanings = {f"{wanted.number} more {wanted.code}, off the map": (new,)}
    return WhichUnits(item, wanted.code, {**meanings, f"{listed(placed)} on the map": tuple(placed.values())})


def question_recruits(draft: Draft, beyond_doubt: Container[str] = ()) -> None:
    """Warn if this line added new units to the roster where the referee may have meant some that were there already.

    `beyond_doubt` holds the codes of the types for which the line clearly meant new units.
    """
    game = draft.game
    known = draft.start.units
    if len(game.units) == len(known):
        return
    recruits = [unit for unit in game.units.values() if unit.key not in known]
    types = {recruit.type for recruit in recruits if recruit.type not in beyond_doubt}
    alike = [unit for unit in known.values() if unit.type in types]
    taken_as = f"Taken as new: {counts_by_type(game, recruits)}"
    ogres = [unit.name for unit in known.values() if game.type_of(unit).kind == "ogre"]
    disabled = [unit.name for unit in alike if unit.state == "disabled"]
    on_map = [unit.name for unit in alike if unit.hex and unit.alive]
    if disabled:
        draft.warn(f"{taken_as}. Still disabled: {listed(disabled, most=4)}.")
    elif on_map:
        draft.warn(f"{taken_as}. For those on the map, type their names: {listed(on_map, most=4)}.")
    elif ogres and any(game.type_of(unit).kind == "weapon" for unit in recruits):
        draft.warn(f"{taken_as}. For a weapon of {listed(ogres, most=4)}, type the Ogre's name first.")


def of_type(game: Game, code: str) -> list[Unit]:
    """List a type's units in the order that a line takes them. Hidden ones come last, so as not to give one away."""
    return sorted((unit for unit in game.units.values() if unit.type == code), key=lambda unit: unit.hidden)


def living(game: Game, code: str) -> list[Unit]:
    return [unit for unit in of_type(game, code) if unit.alive]


def first_that_fit(units: Iterable[Unit], wanted: int) -> list[Unit]:
    """Take units in order, up to the number wanted, passing over any that would exceed it. Infantry count in squads."""
    taken: list[Unit] = []
    for unit in units:
        size = headcount([unit])
        if size <= wanted:
            taken.append(unit)
            wanted -= size
    return taken


def headcount(units: Iterable[Unit]) -> int:
    """Count the units, with each squad of infantry counting as one."""
    return sum(unit.strength.get("squads", 1) for unit in units)


def placed_instead(game: Game, wanted: OfType, is_free: Callable[[Unit], bool]) -> list[Unit]:
    """Return the units already on the map that a line could mean by a type and a number, such as `2 gev`.

    Only those that pass `is_free` are taken. The list is empty if they do not make up the number, or if any surviving
    unit of the type has no hex.
    """
    units = living(game, wanted.code)
    if wanted.off_the_map or not all(unit.hex for unit in units):
        return []
    number = wanted.number
    placed = first_that_fit(filter(is_free, units), number)
    if headcount(placed) < number:
        return []
    return placed
