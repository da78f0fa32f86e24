"""Which units of the roster the items of a `caught` line come to."""

from collections import Counter
from collections.abc import Container, Sequence

from msgspec.structs import replace

from fizzle.core.commands import Value
from fizzle.core.commands.missiles import OfType, Troops
from fizzle.core.model.game import Game
from fizzle.core.model.lookup import find_unit
from fizzle.core.model.pieces import Unit, UnitState
from fizzle.core.model.warheads import Detonation
from fizzle.core.rules.board.recruiting import WhichUnits, first_that_fit, living, placed_instead, placed_or_new
from fizzle.core.rules.formulas import can_be_disabled
from fizzle.core.wording import listed

_MOST_MIXTURES = 3
"""How many mixtures of disabled and other units a question offers."""


def from_the_roster(game: Game, detonation: Detonation, items: Sequence[Troops]) -> list[list[Unit]]:
    """Return, for each item of a `caught` line, the units of the roster that it stands for.

    An item like `2 gev` takes units that have no hex, in roster order, and may get fewer than it asks for. It leaves
    those that the detonation has reached, those that the line names, and as many disabled ones as later items ask for.
    """
    taken = {*detonation.reached, *(item.who for item in items if isinstance(item.who, str))}
    disabled_wanted: Counter[str] = Counter()
    for item in items:
        if isinstance(item.who, OfType) and item.state == "disabled":
            disabled_wanted[item.who.code] += item.who.number
    draws = []
    for item in items:
        if isinstance(item.who, str):
            draws.append([find_unit(game, item.who)])
            continue
        code, number = item.who.code, item.who.number
        free = _free_units(game, code, taken)
        if item.state == "disabled":
            disabled_wanted[code] -= number
        if item.state:
            free = [unit for unit in free if unit.state == item.state]
        elif disabled_wanted[code]:
            kept = [unit for unit in free if unit.state == "disabled"][-disabled_wanted[code] :]
            free = [unit for unit in free if unit not in kept]
        draws.append(first_that_fit(free, number))
        taken.update(unit.name for unit in draws[-1])
    return draws


def _free_units(game: Game, code: str, taken: Container[str]) -> list[Unit]:
    return [unit for unit in living(game, code) if not unit.hex and unit.name not in taken]


def check_which_units(game: Game, detonation: Detonation, items: Sequence[Troops], draws: list[list[Unit]]) -> None:
    """Raise `WhichUnits` at the first item whose type leaves open which units of the roster were caught.

    That is so if it would take a disabled unit where a ready one may be meant, or add new units although enough of
    that type are on the map. `draws` has the units that each item would take.
    """
    taken = {*detonation.reached, *(unit.name for units in draws for unit in units)}
    is_mapped = bool(game.board and detonation.hex)
    for item, drawn in zip(items, draws, strict=True):
        if isinstance(item.who, str) or item.state:
            continue
        if any(_may_be_another(game, unit, taken) for unit in drawn):
            raise _disabled_or_not(item, item.who, [unit.name for unit in drawn if unit.state == "disabled"])
        if not is_mapped and (placed := placed_instead(game, item.who, lambda unit: unit.name not in taken)):
            by_name: dict[str, Value] = {unit.name: replace(item, who=unit.name) for unit in placed}
            raise placed_or_new(item, item.who, replace(item, who=replace(item.who, off_the_map=True)), by_name)


def _disabled_or_not(item: Troops, wanted: OfType, disabled: list[str]) -> WhichUnits:
    def so_many(number: int, state: UnitState) -> Troops:
        return replace(item, who=replace(wanted, number=number), state=state)

    meanings: dict[str, tuple[Value, ...]] = {}
    for count in range(len(disabled), 0, -1)[:_MOST_MIXTURES]:
        meaning, others = f"the disabled {listed(disabled[:count])}", wanted.number - count
        if others:
            meanings[f"{meaning}, and {others} not disabled"] = so_many(count, "disabled"), so_many(others, "ready")
        else:
            meanings[meaning] = (so_many(count, "disabled"),)
    meanings[f"{wanted.number} {wanted.code}, not disabled"] = (so_many(wanted.number, "ready"),)
    return WhichUnits(item, wanted.code, meanings)


def _may_be_another(game: Game, unit: Unit, taken: Container[str]) -> bool:
    """Whether a unit that was picked by its type for a `caught` line is disabled, but a ready one may well be meant.

    That is so if it was disabled in an earlier turn, since it may have recovered, or if the roster has a ready one of
    its type that has no hex and whose name is not in `taken`.
    """
    if unit.state != "disabled" or not can_be_disabled(game.type_of(unit)):
        return False
    earlier = game.units_at_start_of_turn.get(unit.key)
    if earlier and earlier.state == "disabled":
        return True
    return any(other.state == "ready" for other in _free_units(game, unit.type, taken))
