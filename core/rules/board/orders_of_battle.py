"""Adding forces to the roster, and giving units the figures and hexes that a line names."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from fizzle.core import limits
from fizzle.core.commands.table import HIDDEN, SIGHTS, Force, Leg, Setting
from fizzle.core.errors import Refusal
from fizzle.core.model.game import Game
from fizzle.core.model.lookup import find_unit
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import UNIT_STATES, Unit
from fizzle.core.rules.board import roster
from fizzle.core.rules.board.hiding import set_hidden
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.formulas import full_strength
from fizzle.core.rules.points import set_points


def add_forces(draft: Draft, forces: Iterable[Force]) -> None:
    for force in forces:
        if force.name and len(force.hexes) > 1:
            raise Refusal("That is several units, and a name fits only one. Add them one at a time, or leave out `as`.")
        recruits = roster.Recruits(force.code, force.number, name=force.name)
        later = []
        for setting in force.settings:
            if setting.name == "sp" and not (setting.is_loss or setting.out_of) and recruits.sp is None:
                limits.enforce(setting.amount, limits.STRUCTURE_POINTS, "a building has", "SP", "Use fewer.")
                recruits = recruits._replace(sp=setting.amount)
            else:
                later.append(setting)
        for hex_ in force.hexes or (None,):
            for unit in roster.add_units(draft, recruits._replace(hex=hex_)):
                _apply(draft, unit, later)


def move(draft: Draft, legs: Iterable[Leg]) -> None:
    roster.move(draft, [(roster.units_meant(draft.game, leg.who), leg.to) for leg in legs])


def set_units(draft: Draft, names: Iterable[str], settings: Sequence[Setting]) -> None:
    for name in dict.fromkeys(names):
        _apply(draft, find_unit(draft.game, name), settings)


def _apply(draft: Draft, unit: Unit, settings: Sequence[Setting]) -> None:
    settings = [replace(each, name=_figure_meant(draft.game, unit, each)) for each in settings]
    names = [each.name for each in settings]
    if len(set(names)) < len(names) or len(set(names).intersection(UNIT_STATES)) > 1 or set(SIGHTS) <= set(names):
        raise Refusal(f"That gives two values for the same thing on {unit.name}. Give one.")
    for setting in settings:
        unit = draft.game.units[unit.key]
        if setting.is_strength:
            roster.set_strength(draft, unit, setting.name, _amount_left(draft.game, unit, setting))
        elif setting.name == "side":
            roster.set_side(draft, unit, setting.side)
        elif setting.name in SIGHTS:
            set_hidden(draft, unit, hidden=setting.name == HIDDEN)
        elif setting.name == "points":
            set_points(draft, unit, setting.amount)
        elif setting.name == "defence":
            roster.set_defence(draft, unit, setting.amount)
        else:
            roster.set_state(draft, unit, UNIT_STATES[UNIT_STATES.index(setting.name)])


def _figure_meant(game: Game, unit: Unit, setting: Setting) -> str:
    full = full_strength(game, unit.type)
    has_only_racks = full.get(Part.INTERNAL) and not (full[Part.MISSILE] or unit.strength.get(Part.MISSILE))
    if setting.name == Part.MISSILE and has_only_racks:
        return Part.INTERNAL.value
    return setting.name


def _amount_left(game: Game, unit: Unit, setting: Setting) -> int:
    part, amount = setting.name, setting.amount
    if part not in unit.strength:
        return 0  # The roster refuses it, and lists what can be set.
    now, full = unit.strength[part], full_strength(game, unit.type).get(part)
    if setting.out_of is not None:
        if setting.out_of != full and part not in ("sp", "squads"):
            raise Refusal(f"{unit.name} began with {full} {part}, not {setting.out_of}. Check the name and the part.")
        if amount > setting.out_of:
            raise Refusal(f"{amount} is more than {setting.out_of}. Put what is left first.")
    if not setting.is_loss:
        return amount
    if amount > now:
        raise Refusal(f"{unit.name} has only {now} {part} to lose. For none left, give `{part} 0`.")
    return now - amount
