"""Keeping the roster in step with the table."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fizzle.core import limits
from fizzle.core.commands.table import Who, WholeSide
from fizzle.core.errors import Refusal
from fizzle.core.model.events.board import SideChosen, UnitRemoved, UnitsSet
from fizzle.core.model.game import Game
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.model.lookup import check_name_is_free, check_on_map, find_side, find_unit, known_side
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import Unit, UnitState
from fizzle.core.model.tables import Rules
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.launching import MISSILE_NUMBER
from fizzle.core.rules.formulas import as_defended, full_strength
from fizzle.core.rules.pending import require_no_damage_rolls
from fizzle.core.wording import counted, listed, quoted

_GREATEST_DEFENCE = 99


class Recruits(NamedTuple):
    """A description of units to add to the roster. For infantry, `number` counts squads."""

    type: str
    number: int = 1
    hex: Hex | None = None
    name: str | None = None
    sp: int | None = None
    side: str | None = None


def choose_side(draft: Draft, name: str) -> None:
    require_no_damage_rolls(draft.game, "side")
    side = known_side(draft.game, name) or name
    if side not in draft.game.sides and len(draft.game.sides) > 1:
        draft.warn(f"{name} is a new side, besides {listed(draft.game.sides)}.")
    draft.add(SideChosen(side))
    draft.say(f"From now on, `unit` adds units to {side}.")


def add_units(draft: Draft, recruits: Recruits) -> list[Unit]:
    game = draft.game
    require_no_damage_rolls(game, "unit")
    units = enlist(draft, recruits._replace(side=game.current_side))
    heading = game.rules.types[recruits.type].name
    if recruits.hex:
        heading += f" in {recruits.hex}"
    if game.current_side:
        heading += f" for {game.current_side}"
    draft.say(f"{heading}: {listed(with_strength(unit) for unit in units)}.")
    return units


def enlist(draft: Draft, recruits: Recruits) -> list[Unit]:
    """Add units to the roster without announcing them, and return them.

    Refuse a hex off the map, an unusable name or SP, or more units than a game can hold.
    """
    game = draft.game
    strengths = _starting_strengths(game, recruits)
    limits.enforce(len(game.units) + len(strengths), limits.UNITS, "a game holds", "units", "`remove` some first.")
    if recruits.hex:
        check_on_map(game, recruits.hex)
    names, serials = _new_names(game, recruits, len(strengths))
    units = [
        Unit(name, recruits.type, recruits.side, recruits.hex, strength=strength, confirmed_turn=game.turn)
        for name, strength in zip(names, strengths, strict=True)
    ]
    draft.add(UnitsSet(tuple(units), serials))
    return units


def _starting_strengths(game: Game, recruits: Recruits) -> list[dict[str, int]]:
    """Return the starting strength of each unit to be added.

    Infantry in a hex is grouped into counters; otherwise each squad is a unit of its own.
    """
    strength = full_strength(game, recruits.type)
    if recruits.sp is not None:
        if "sp" not in strength:
            raise Refusal(f"Only buildings and lasers have SP, and `{recruits.type}` is neither. Leave out `sp`.")
        if recruits.sp == 0:
            raise Refusal("A building needs at least 1 SP, as in `sp 20`.")
        strength = {"sp": recruits.sp}
    if "squads" not in strength:
        return [strength] * recruits.number
    size = strength["squads"] if recruits.hex else 1
    return [{"squads": min(size, left)} for left in range(recruits.number, 0, -size)]


def _new_names(game: Game, recruits: Recruits, rows: int) -> tuple[list[str], dict[str, int]]:
    """Return names for `rows` new units, such as `gev4`, and the last serial number that they use, by type.

    A name that the referee chose is used instead, and is refused if it is not free or there are several units.
    """
    if recruits.name:
        if rows > 1:
            raise Refusal(f"That is {rows} units, and a name fits only one. Add them one at a time, or leave out `as`.")
        if MISSILE_NUMBER.fullmatch(recruits.name):
            raise Refusal(f"`{recruits.name}` is kept for the missile of that number. Choose another name.")
        check_name_is_free(game, recruits.name)
        return [recruits.name], {}
    stem = recruits.type
    if stem[-1].isdigit():
        stem += "-"
    serial = game.serials.get(recruits.type, 0)
    names: list[str] = []
    while len(names) < rows:
        serial += 1
        name = f"{stem}{serial}"
        if name not in game.units and name not in game.rules.types:
            names.append(name)
    return names, {recruits.type: serial}


def with_strength(unit: Unit) -> str:
    """Return the unit's name with its squads or SP, like `inf1 (3 squads)`, where those are worth showing."""
    if unit.strength.get("squads", 0) > 1:
        return f"{unit.name} ({counted(unit.strength['squads'], 'squad')})"
    if "sp" in unit.strength:
        return f"{unit.name} ({unit.strength['sp']} SP)"
    return unit.name


def units_meant(game: Game, items: Iterable[Who]) -> list[Unit]:
    """Return the units that some names, hexes and sides stand for. Refuse an empty hex."""
    units: list[Unit] = []
    for item in items:
        if isinstance(item, str):
            units.append(find_unit(game, item))
        elif isinstance(item, WholeSide):
            units += [unit for unit in game.units.values() if item.side in (None, unit.side)]
        elif game.units_in(item):
            units += game.units_in(item)
        else:
            raise Refusal(f"No unit stands in {item}. `units` lists where each one is.")
    return units


def move(draft: Draft, moves: Sequence[tuple[Sequence[Unit], Hex]]) -> None:
    """Put each group of units in its new hex, which counts as confirmed, and say so. No movement rule is enforced.

    The groups are chosen beforehand, so one line can swap two hexes.
    """
    game = draft.game
    require_no_damage_rolls(game, "move")
    for units, hex_ in moves:
        check_on_map(game, hex_)
        draft.add(UnitsSet(tuple(replace(unit, hex=hex_, confirmed_turn=game.turn) for unit in units)))
        for start in dict.fromkeys(unit.hex for unit in units):
            names = listed(unit.name for unit in units if unit.hex == start)
            if start:
                draft.say(f"{names}: {start} → {hex_}.")
            else:
                draft.say(f"{names}: to {hex_}.")
        if game.ground(hex_).terrain == "crater":
            draft.say(f"{hex_} is a crater, which nothing may enter. If that was a slip, type `undo`.", "grave")


def confirm(draft: Draft, units: Iterable[Unit]) -> None:
    game = draft.game
    stale = {unit.key: replace(unit, confirmed_turn=game.turn) for unit in units if game.is_unconfirmed(unit)}
    if stale:
        draft.add(UnitsSet(tuple(stale.values())))
    if game.unchecked:
        return
    if stale:
        draft.say(f"Still in place: {listed(unit.name for unit in stale.values())}.")
    else:
        draft.say("Already confirmed this turn.")


def remove(draft: Draft, units: Iterable[Unit]) -> None:
    require_no_damage_rolls(draft.game, "remove")
    names = list(dict.fromkeys(unit.name for unit in units))
    draft.add(*map(UnitRemoved, names))
    draft.say(f"Off the roster: {listed(names)}.")


def has_nothing_left(rules: Rules, strength: dict[str, int]) -> bool:
    """Whether a unit with this strength is destroyed, having no squads, SP, weapons or treads left.

    It is false for a unit that never has any of these, such as a tank.
    """
    no_weapons = [Part.INTERNAL, Part.ARM]
    if rules.readings.empty_racks_are_unarmed and not strength.get(Part.INTERNAL):
        no_weapons.append(Part.RACK)
    return bool(strength) and not any(left for part, left in strength.items() if part not in no_weapons)


def weakened(rules: Rules, unit: Unit, losses: dict[str, int]) -> Unit:
    strength = {part: max(0, left - losses.get(part, 0)) for part, left in unit.strength.items()}
    if has_nothing_left(rules, strength):
        return replace(unit, strength=strength, state="destroyed")
    return replace(unit, strength=strength)


def set_state(draft: Draft, unit: Unit, state: UnitState) -> None:
    """Make a unit ready, disabled or destroyed. One with no strength left can only be destroyed."""
    require_no_damage_rolls(draft.game, "set")
    if state != "destroyed" and has_nothing_left(draft.game.rules, unit.strength):
        part = list(unit.strength)[-1]
        raise Refusal(
            f"{unit.name} has nothing left. Give it something first, as in `set {quoted(unit.name)} {part} 1`."
        )
    draft.add(UnitsSet((replace(unit, state=state),)))
    draft.say(f"{unit.name} is {state}.")


def make_ready(draft: Draft, items: Iterable[Who]) -> None:
    units = {
        unit.key: unit
        for item in items
        for unit in units_meant(draft.game, [item])
        if isinstance(item, str) or unit.state == "disabled"
    }
    wrecks = [unit.name for unit in units.values() if not unit.alive]
    if wrecks:
        draft.warn(f"This brings back what was destroyed: {listed(wrecks)}.")
    for unit in units.values():
        set_state(draft, unit, "ready")
    if not units:
        draft.add(UnitsSet(()))  # The line is kept all the same, since a later fix may give it a unit to ready.
        draft.say("None of them is disabled.")


def set_side(draft: Draft, unit: Unit, name: str) -> None:
    require_no_damage_rolls(draft.game, "set")
    side = find_side(draft.game, name)
    draft.add(UnitsSet((replace(unit, side=side),)))
    draft.say(f"{unit.name} belongs to {side}.")


def set_strength(draft: Draft, unit: Unit, part: str, amount: int) -> None:
    """Set how many squads, SP or of one Ogre part a unit has, destroying or reviving the unit if that follows.

    Refuse a part that it does not have, or more than it can have.
    """
    game = draft.game
    require_no_damage_rolls(game, "set")
    if part not in unit.strength:
        raise Refusal(
            f"{unit.name} has no {part}. You can set {listed([*unit.strength, 'ready, disabled or destroyed'])}."
        )
    most = full_strength(game, unit.type).get(part, 0)
    if part == "sp":
        most = limits.STRUCTURE_POINTS
    if amount > max(most, unit.strength[part]):
        raise Refusal(f"{unit.name} can have at most {most} {part}. House rules can change that.")
    strength = unit.strength | {part: amount}
    state = unit.state
    if has_nothing_left(game.rules, strength):
        state = "destroyed"
    elif has_nothing_left(game.rules, unit.strength):
        state = "ready"
    draft.add(UnitsSet((replace(unit, strength=strength, state=state),)))
    text = f"{unit.name}: {part} {unit.strength[part]} → {amount}."
    if state != unit.state:
        text += f" It is {state}."
    draft.say(text)


def set_defence(draft: Draft, unit: Unit, amount: int) -> None:
    """Give one unit a defence of its own, instead of its type's. Refuse Ogres, weapons, buildings and infantry."""
    game = draft.game
    require_no_damage_rolls(game, "set")
    if game.type_of(unit).kind in ("ogre", "weapon", "building", "infantry"):
        raise Refusal(
            f"{unit.name} has no single defence to set. "
            f"You can set {listed([*unit.strength, 'ready, disabled or destroyed'])}."
        )
    if not 0 <= amount <= _GREATEST_DEFENCE:
        raise Refusal(f"A defence runs from 0 to {_GREATEST_DEFENCE}, as in `set {quoted(unit.name)} defence 3`.")
    changed = replace(unit, defence=amount)
    draft.add(UnitsSet((changed,)))
    before = as_defended(game.rules, unit)
    after = as_defended(game.rules, changed)
    draft.say(f"{unit.name}: defence {before.defence} → {amount}. It now uses blast row {after.row}.")
