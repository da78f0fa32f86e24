"""Rolling the queued shots, and the 1d6 that follows a hit."""

from collections.abc import Iterator

from msgspec.structs import replace

from fizzle.core.model.events.board import UnitsSet
from fizzle.core.model.events.common import Die
from fizzle.core.model.events.flight import (
    Ended,
    LaserFired,
    Located,
    NumberRaised,
    RackFired,
    ShotRolled,
    StageReached,
)
from fizzle.core.model.parts import AMMUNITION, Part
from fizzle.core.model.pieces import Unit
from fizzle.core.model.tables import LOOSE_MISSILE, Rules
from fizzle.core.model.warheads import Gun, RolledShot, Shot
from fizzle.core.rules.board.hiding import reveal
from fizzle.core.rules.board.roster import weakened
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.position import fizzle_outlook
from fizzle.core.rules.formulas import detonates_early, number_to_hit, shot_result, why_that_number
from fizzle.core.rules.interception.queue import queued_shots, usual_place
from fizzle.core.rules.naming import gun_label, the_unit, unit_label
from fizzle.core.rules.pending import warhead_hex


def roll_shots(draft: Draft, dice: Iterator[Die]) -> None:
    """Roll the queued shots in order, until one hits or the shots or the dice run out."""
    # A miss changes no later shot, so the queue is worked out once for the whole line.
    for shot, die in zip(queued_shots(draft.game), dice, strict=False):
        _roll_shot(draft, shot, die)
        if draft.game.flight.stage == "hit":
            return


def _roll_shot(draft: Draft, shot: Shot, die: Die) -> None:
    """Rule on one shot's roll: record it, raise the fizzle number for a hit or near miss, and spend any ammunition."""
    if shot.gun:
        reveal(draft, shot.gun.unit)
    game = draft.game
    result = shot_result(die.total, shot.needs, shot.bonus)
    needs = f"{number_to_hit(shot)}{why_that_number(shot)}"
    text = f"{gun_label(game, shot.gun)} rolls {die.total}, needs {needs}: {result}."
    if result == "miss":
        draft.roll("intercept", shot.shooter, die, result, text, "plain")
    else:
        by = game.rules.fizzle.near_miss
        if result == "hit":
            by = game.rules.fizzle.hit
        number = game.missile.fizzle_number
        text += f" Fizzle number {number} → {number + by}."
        draft.roll("intercept", shot.shooter, die, result, text, "grave" if result == "hit" else "notable")
        draft.add(NumberRaised(by, shot.shooter))
    draft.add(ShotRolled(RolledShot(shot, die.total, result)))
    if result == "hit":
        terrain = None
        if shot.place == usual_place(game) and not shot.hex:
            terrain = game.flight.terrain
        draft.add(Located(shot.place, shot.hex, terrain), StageReached("hit"))
    if shot.gun:
        _pay_for(draft, shot.gun)


def after_firing(rules: Rules, unit: Unit, gun: Gun) -> Unit:
    """Return the unit as one shot from this gun leaves it: an Ogre may be a missile short, a loose missile is gone.

    If the shot uses nothing up, the result is the very unit that was passed in.
    """
    if gun.part in AMMUNITION:
        return weakened(rules, unit, {AMMUNITION[gun.part]: 1})
    if unit.type == LOOSE_MISSILE:
        return replace(unit, state="destroyed")
    return unit


def _pay_for(draft: Draft, gun: Gun) -> None:
    game = draft.game
    unit = game.unit(gun.unit)
    say_what_it_cost(draft, gun)
    if gun.part == Part.RACK:
        draft.add(RackFired(unit.name))
    if (spent := after_firing(game.rules, unit, gun)) is not unit:
        draft.add(UnitsSet((spent,)))
    elif game.type_of(unit).laser and unit.name not in game.lasers_fired:
        draft.add(LaserFired(unit.name))


def say_what_it_cost(draft: Draft, gun: Gun) -> None:
    """Say what a shot uses up, such as an Ogre's missile. Call this before adding the events that use it up."""
    game = draft.game
    unit = after_firing(game.rules, game.unit(gun.unit), gun)
    if gun.part in AMMUNITION:
        stock = AMMUNITION[gun.part]
        draft.say(f"Mark off a missile of {the_unit(game, unit)}, which leaves {unit.strength[stock]}.", "chore")
        if not unit.alive:
            draft.say(f"{unit_label(game, unit)} has no weapons or treads left, so it is destroyed.", "chore")
    elif unit.type == LOOSE_MISSILE:
        draft.say(f"{unit_label(game, unit)} is spent.", "chore")
    elif game.type_of(unit).laser and unit.name not in game.lasers_fired:
        draft.say(f"{unit_label(game, unit)} may not fire at units in its own next turn (12.06).", "chore")


def roll_premature(draft: Draft, die: Die) -> None:
    game = draft.game
    name = game.missile.name
    hex_ = warhead_hex(game)
    where = f" at {hex_}" if hex_ else ""
    if detonates_early(game.rules, die.total):
        text = f"1d6 = {die.total}: {name} detonates early{where}{fizzle_outlook(game)}"
        draft.roll("premature", name, die, "detonates early", text, "grave")
        draft.add(StageReached("detonating"))
    else:
        text = f"1d6 = {die.total}, under {game.rules.fizzle.early_from}: {name} is shot down{where}."
        draft.roll("premature", name, die, "shot down", text, "grave")
        draft.add(Ended(game.missile_index, "shot_down", hex=hex_))
