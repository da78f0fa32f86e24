"""The fizzle roll, the effect roll, and what follows from each outcome."""

from msgspec.structs import replace

from fizzle.core.model.events.blast import CrateredSomewhere, DetonationSet, GroundHarmed, UnmappedTownRazed
from fizzle.core.model.events.board import GroundSet
from fizzle.core.model.events.common import DamageLeftToPlayers, Die
from fizzle.core.model.events.flight import Ended, FizzleRuled, StageReached
from fizzle.core.model.pieces import Ground
from fizzle.core.model.warheads import Detonation, Outcome
from fizzle.core.rules.blast.attacks import attacks_on_map
from fizzle.core.rules.blast.listing import attacks_on_listed
from fizzle.core.rules.blast.markers import bridge_fell, marker, second_stage_summary, swamp_reminder
from fizzle.core.rules.blast.rolls import begin_attacks
from fizzle.core.rules.board.terrain import turned_to, with_road_cut
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.flight.fratricide import spread
from fizzle.core.rules.formulas import fizzle_effect, fizzle_modifier, fizzles
from fizzle.core.rules.pending import warhead_hex
from fizzle.core.wording import quoted

OUTCOME_NAMES: dict[Outcome, str] = {
    "failure": "failure",
    "second_stage": "second-stage failure",
    "reduced": "reduced explosion",
    "full": "full blast",
}


def roll_fizzle(draft: Draft, die: Die) -> None:
    rules = draft.game.rules
    missile = draft.game.missile
    number = missile.fizzle_number
    if fizzles(number, die.total):
        modifier = fizzle_modifier(rules, number)
        text = f"3d6 = {die.total}, at or under {number}: fizzle. "
        step = rules.fizzle.modifier_step
        if modifier:
            text += f"Modifier {modifier} ({number} ÷ {step}, rounded down)."
        else:
            text += f"No modifier below {step}."
        draft.roll("fizzle", missile.name, die, "fizzle", text, "notable")
        draft.add(FizzleRuled(True, modifier), StageReached("fizzling"))
    else:
        text = f"3d6 = {die.total}, above {number}: no fizzle, a full blast."
        draft.roll("fizzle", missile.name, die, OUTCOME_NAMES["full"], text, "grave")
        draft.add(FizzleRuled(False))
        _go_off(draft, "full")


def roll_effect(draft: Draft, die: Die) -> None:
    missile = draft.game.missile
    modifier = missile.modifier or 0
    outcome = fizzle_effect(draft.game.rules, die.total - modifier)
    text = f"2d6 = {die.total}"
    if modifier:
        text += f" − {modifier} = {die.total - modifier}"
    text += f": {OUTCOME_NAMES[outcome]}."
    draft.roll("effect", missile.name, die, OUTCOME_NAMES[outcome], text, "grave")
    _go_off(draft, outcome)


def _go_off(draft: Draft, outcome: Outcome) -> None:
    """End the flight with this outcome and apply its effects.

    For a suitcase nuke that did not fail, ask first whether to apply them.
    """
    game = draft.game
    hex_ = warhead_hex(game)
    ground = game.ground(hex_)
    if game.flight.terrain:
        ground = Ground(game.flight.terrain)
    detonation = Detonation(game.missile.name, outcome, hex_, ground)
    draft.add(Ended(game.missile_index, "detonated", outcome, hex_))
    if game.missile.nuke and outcome != "failure":
        draft.add(DetonationSet(replace(detonation, effects="asked")))
    else:
        _take_effect_once_checked(draft, detonation)


def _take_effect_once_checked(draft: Draft, detonation: Detonation) -> None:
    """Apply a detonation, unless it could harm a unit and the referee is first to check what the map has near it."""
    game = draft.game
    if game.flight.is_checked and game.board and detonation.hex and detonation.outcome != "failure":
        draft.add(DetonationSet(replace(detonation, effects="unchecked")))
    else:
        _take_effect(draft, detonation)


def confirm_blast(draft: Draft, detonation: Detonation) -> None:
    draft.about = detonation.missile
    _take_effect(draft, replace(detonation, effects="applied", ground=draft.game.ground(detonation.hex)))


def answer_blast(draft: Draft, detonation: Detonation, *, applies: bool) -> None:
    draft.about = detonation.missile
    if applies:
        ground = detonation.ground
        if detonation.hex:
            ground = draft.game.ground(detonation.hex)
        draft.say(f"{detonation.missile} takes effect as a cruise missile would.")
        _take_effect_once_checked(draft, replace(detonation, effects="applied", ground=ground))
    else:
        draft.add(DetonationSet(replace(detonation, effects="declined")))
        draft.say(f"Work out {detonation.missile}'s {OUTCOME_NAMES[detonation.outcome]} at the table.", "chore")


def cratered(ground: Ground, outcome: Outcome) -> Ground:
    if ground.terrain == "water":
        return with_road_cut(ground)
    if outcome == "full" or ground.is_cratered:
        return turned_to(ground, "crater")
    return turned_to(ground, "small-crater")


def _take_effect(draft: Draft, detonation: Detonation) -> None:
    """Apply a detonation to the game: its crater, its fratricide zone and its attacks."""
    game = draft.game
    hex_ = detonation.hex
    outcome = detonation.outcome
    draft.add(DetonationSet(detonation))
    if outcome == "failure":
        draft.say("Nothing happens, as if it were shot down: no damage, crater or fratricide.", "chore")
        return
    mapped = bool(game.board and hex_)
    if outcome == "second_stage":
        draft.say(second_stage_summary(game.rules), "chore")
    else:
        after = cratered(detonation.ground, outcome)
        if hex_ and mapped:
            draft.add(GroundHarmed(hex_, after))
        elif hex_:
            draft.add(GroundSet(hex_, after))
        elif after.is_cratered:
            draft.add(CrateredSomewhere(detonation.missile, after.terrain))
        draft.say(marker(hex_, detonation.ground, after), "chore")
        if not mapped and bridge_fell(game.rules, detonation.ground, after):
            draft.say(f"{swamp_reminder(hex_)}.", "chore")
        spread(draft, detonation)
    if mapped:
        # `game` is from before the crater: cover is read from the terrain as it was.
        begin_attacks(draft, detonation, [*attacks_on_listed(game, detonation), *attacks_on_map(game, detonation)])
    else:
        _leave_to_the_players(draft, detonation)


def _leave_to_the_players(draft: Draft, detonation: Detonation) -> None:
    """Record that the players must work out the damage of a blast that is not on a map, and name any units in its hex.

    A town in that hex is recorded as razed, unless the outcome was a second-stage failure.
    """
    game = draft.game
    draft.add(DamageLeftToPlayers(detonation.outcome))
    if detonation.ground.terrain == "town" and detonation.outcome != "second_stage":
        draft.add(UnmappedTownRazed())
    if not detonation.hex:
        return
    units = game.units_in(detonation.hex)
    if units:
        names = " ".join(quoted(unit.name) for unit in units)
        draft.say(f"Units stand in {detonation.hex}. For their damage, type `caught {names} at 0`.", "notable")
