"""`see` and `gone`: what the referee says is on the table, in counters that need no names."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from fizzle.core.commands import Value
from fizzle.core.commands.missiles import OfType
from fizzle.core.commands.table import Sighting, Who, WholeSide
from fizzle.core.errors import Refusal
from fizzle.core.model.events.blast import DetonationSet
from fizzle.core.model.events.board import UnitsSeen, UnitsSet
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.lookup import check_on_map, find_unit
from fizzle.core.model.pieces import Unit, UnitState
from fizzle.core.rules.board.guess import can_move, guessed_units, is_only_a_guess
from fizzle.core.rules.board.recruiting import WhichUnits, first_that_fit, headcount, living
from fizzle.core.rules.board.roster import Recruits, enlist, units_meant
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.routes import require_board
from fizzle.core.rules.formulas import can_be_disabled, full_strength
from fizzle.core.rules.naming import unit_labels
from fizzle.core.rules.pending import require_no_damage_rolls
from fizzle.core.wording import counted, listed, plural

_NEVER_SEEN = 1000
"""How far away a unit is taken to be if it has never had a hex."""


def nearest_first(game: Game, units: Iterable[Unit], hex_: Hex, state: UnitState | None = None) -> list[Unit]:
    """Sort units: those in sight first, then those in `state` (by default, ready), then those last seen nearest."""
    board = require_board(game)

    def remoteness(unit: Unit) -> tuple[bool, bool, int]:
        last = unit.hex or game.last_seen_in.get(unit.key)
        return unit.hidden, unit.state != (state or "ready"), board.distance(last, hex_) if last else _NEVER_SEEN

    return sorted(units, key=remoteness)


def counters(draft: Draft, wanted: OfType, candidates: Sequence[Unit], side: str | None) -> list[Unit]:
    """Return as many counters as the referee sees, taken in order from the candidates, and then added to the roster.

    Infantry are counted in squads and stand in the fewest counters, so one that is taken may change in size. That
    change is not yet recorded.
    """
    full = full_strength(draft.game, wanted.code).get("squads")
    sizes = [min(full, left) for left in range(wanted.number, 0, -full)] if full else [1] * wanted.number
    units = list(candidates[: len(sizes)])
    while len(units) < len(sizes):
        units += enlist(draft, Recruits(wanted.code, side=side))
    if full:
        return [replace(unit, strength={"squads": size}) for unit, size in zip(units, sizes, strict=True)]
    return units


def in_state(game: Game, unit: Unit, state: UnitState | None) -> Unit:
    if state == "disabled" and not can_be_disabled(game.type_of(unit)):
        raise Refusal(f"A blast never disables {plural(game.type_of(unit).name)}. Leave out `/d`.")
    return replace(unit, state=state or unit.state)


def see(draft: Draft, sightings: Sequence[Sighting]) -> None:
    require_board(draft.game)
    require_no_damage_rolls(draft.game, "see")
    check_on_map(draft.game, *(each.hex for each in sightings))
    # A counter that already has its hex must not be taken for another hex of the same line.
    for sighting in sorted(sightings, key=lambda each: not _is_there_already(draft.game, each)):
        before = draft.game
        units = [in_state(draft.game, unit, sighting.state) for unit in _units_for(draft, sighting)]
        placed = tuple(replace(unit, hex=sighting.hex, confirmed_turn=before.turn) for unit in units)
        draft.add(UnitsSet(placed), UnitsSeen(tuple(unit.name for unit in placed)))
        _unlist(draft, placed)
        for unit in placed:
            draft.say(_as_seen(draft.game, unit, before.units.get(unit.key)))
        if before.ground(sighting.hex).terrain == "crater":
            draft.warn(f"{sighting.hex} is a crater, which nothing may enter.")


def _is_there_already(game: Game, sighting: Sighting) -> bool:
    who = sighting.who
    return isinstance(who, str) or any(unit.type == who.code for unit in game.units_in(sighting.hex))


def _units_for(draft: Draft, sighting: Sighting) -> list[Unit]:
    game, who = draft.game, sighting.who
    if isinstance(who, str):
        unit = find_unit(game, who)
        if not unit.alive:
            raise Refusal(f"{unit.name} is destroyed. If that is wrong, `ready` brings it back.")
        if sighting.side and sighting.side != unit.side:
            raise Refusal(f"{unit.name} is not {sighting.side}'s. Leave out the side, or `set` it first.")
        return [unit]
    free = [unit for unit in living(game, who.code) if not game.was_just_seen(unit)]
    free = [unit for unit in free if sighting.side is None or unit.side in (sighting.side, None)]
    free = [unit for unit in free if not (who.off_the_map and unit.hex)]
    here = nearest_first(game, (unit for unit in free if unit.hex == sighting.hex), sighting.hex, sighting.state)
    elsewhere = [unit for unit in free if unit.hex != sighting.hex and not unit.hidden]
    side = sighting.side or _only_side(game, sighting, who, here or elsewhere)
    units = first_that_fit(here, who.number)
    if headcount(units) < who.number:
        elsewhere = [unit for unit in elsewhere if unit.side in (side, None)]
        units = counters(draft, who, [*here, *nearest_first(game, elsewhere, sighting.hex, sighting.state)], side)
    return [replace(unit, side=unit.side or side) for unit in units]


def _only_side(game: Game, sighting: Sighting, who: OfType, candidates: list[Unit]) -> str | None:
    """Return the side of the counters, for a line that gives none. Raise `WhichUnits` if it could be either."""
    sides = [side for side in game.sides if any(unit.side == side for unit in candidates)]
    if not candidates:
        sides = list(game.sides)
    if len(sides) > 1:
        meanings: dict[str, tuple[Value, ...]] = {f"{side}'s": (replace(sighting, side=side),) for side in sides}
        raise WhichUnits(sighting, f"{who.code} {sighting.hex}", meanings)
    return next(iter(sides), None)


def _as_seen(game: Game, unit: Unit, was: Unit | None) -> str:
    facts = [" ".join(filter(None, [unit.side, game.type_of(unit).name, f"in {unit.hex} ({unit.name})"]))]
    if "squads" in unit.strength:
        facts.append(counted(unit.strength["squads"], "squad"))
    if unit.state != "ready":
        facts.append(unit.state)
    if unit.hidden:
        facts.append("still hidden")
    if was is None:
        facts.append("new to the roster")
    elif was.hex and was.hex != unit.hex:
        is_the_target = game.flying and game.missile.target == was.hex
        facts.append(f"no longer in {was.hex}" + (f", where {game.missile.name} is aimed" if is_the_target else ""))
    return f"Seen: {listed(facts)}."


def gone(draft: Draft, items: Sequence[Who]) -> None:
    """Take units off the map, because they are not where Fizzle had them. They stay on the roster."""
    game = draft.game
    require_no_damage_rolls(game, "gone")
    units = [unit for item in items for unit in _that_can_be_gone(game, item)]
    lose_sight_of(draft, units)


def _that_can_be_gone(game: Game, item: Who) -> list[Unit]:
    is_meant: Callable[[Game, Unit], bool] = can_move
    if isinstance(item, WholeSide):
        units, is_meant = guessed_units(game), is_only_a_guess
        problem = "`gone all` clears the guess for a launch or a blast, and nothing in it can move. Give hexes."
    elif isinstance(item, Hex):
        units = units_meant(game, [item])
        problem = f"Nothing in {item} can move. If it is not there, give its type or its name as well."
    else:
        units, is_meant = units_meant(game, [item]), _has_a_place
        problem = f"{item} has no hex already, so there is nothing to take off the map."
    meant = [unit for unit in units if is_meant(game, unit)]
    if not meant:
        raise Refusal(problem)
    return meant


def _has_a_place(game: Game, unit: Unit) -> bool:
    return bool(unit.hex or (game.unchecked and any(each.unit == unit.name for each in game.unchecked.listed)))


def lose_sight_of(draft: Draft, units: Sequence[Unit]) -> None:
    units = list({unit.key: unit for unit in units}.values())
    if units:
        labels = unit_labels(draft.game, ((unit, "") for unit in units))
        draft.add(UnitsSet(tuple(replace(unit, hex=None) for unit in units)))
        _unlist(draft, units)
        draft.say(f"Not there now: {listed(labels, most=40)}.")


def _unlist(draft: Draft, units: Sequence[Unit]) -> None:
    blast, names = draft.game.unchecked, {unit.name for unit in units}
    if blast and any(each.unit in names for each in blast.listed):
        draft.add(DetonationSet(replace(blast, listed=tuple(each for each in blast.listed if each.unit not in names))))
