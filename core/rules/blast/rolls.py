"""The queue of damage rolls: filling it, rolling it and skipping it."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from fizzle.core.model.blast_events import (
    AttackRolled,
    AttacksDropped,
    AttacksSet,
    ChoreLeft,
    DetonationSet,
    GroundHarmed,
    UnitHarmed,
)
from fizzle.core.model.events import Damage, Die
from fizzle.core.model.game import Game
from fizzle.core.model.warheads import ROAD, Attack, Detonation
from fizzle.core.rules.blast.bridges import OGRE_IN_THE_RIVER, bridge_fell, falls_with_bridge, swamp_reminder
from fizzle.core.rules.blast.effects import UNHARMED, ground_under, harm_ground, harm_unit, read_die, wrecked
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.pending import require
from fizzle.core.wording import listed


def begin_attacks(draft: Draft, detonation: Detonation, attacks: Sequence[Attack]) -> None:
    """Apply at once the attacks that need no die, and queue the rest as damage rolls."""
    targets = dict.fromkeys(attack.subject for attack in attacks if attack.subject)
    draft.about = detonation.missile
    draft.add(DetonationSet(replace(detonation, reached=(*detonation.reached, *targets))))
    to_roll = []
    too_far = []
    for attack in attacks:
        if attack.odds in draft.game.rules.combat:
            to_roll.append(attack)
        elif attack.odds == "NE" and not (attack.caught or attack.second_stage):
            if attack.unit:
                too_far.append(attack.unit)
        elif not _target_is_gone(draft.game, attack):
            _strike_without_dice(draft, attack)
    if too_far:
        draft.say(f"Too far away or too well covered: {listed(too_far)}.")
    queue = [*draft.game.attacks, *(attack for attack in to_roll if not _target_is_gone(draft.game, attack))]
    draft.add(AttacksSet(tuple(sorted(queue, key=lambda attack: (not attack.caught, attack.distance)))))
    _sink_with_bridges(draft)


def _strike_without_dice(draft: Draft, attack: Attack) -> None:
    """Apply an attack whose result is an automatic X or NE, and say what it did."""
    effect = None
    for _ in range(attack.rolls):
        effect = strike(draft, attack, attack.odds)
    if attack.odds == "NE":
        draft.say(f"{attack.target} {attack.working}: {effect or UNHARMED}.")
    else:
        draft.say(f"{attack.target} {attack.working}: {attack.odds}, {effect or UNHARMED}.", "notable")


def _sink_with_bridges(draft: Draft) -> None:
    """Destroy what stood on each fallen bridge, once nothing in its hex has a roll left."""
    game = draft.game
    if not game.tally:
        return
    for hex_, before in game.tally.hexes.items():
        if not bridge_fell(game.rules, before, game.ground(hex_)) or any(each.hex == hex_ for each in game.attacks):
            continue
        lost = [unit for unit in game.units_in(hex_) if falls_with_bridge(game.rules, unit)]
        if lost:
            draft.add(*(UnitHarmed(wrecked(unit)) for unit in lost))
            draft.say(f"Destroyed with the bridge in {hex_}: {listed(unit.name for unit in lost)}.", "notable")


def _target_is_gone(game: Game, attack: Attack) -> bool:
    """Whether the attack has nothing left to harm, because its unit is destroyed or its road is cut."""
    if attack.unit:
        return not game.unit(attack.unit).alive
    return attack.part == ROAD and ground_under(game, attack).road != "intact"


def strike(draft: Draft, attack: Attack, result: str) -> str | None:
    """Apply one combat result to the attack's target. Return words for the harm done, or None if there was none."""
    game = draft.game
    if attack.unit:
        unit, effect = harm_unit(game, game.unit(attack.unit), attack.part, result)
        if effect:
            draft.add(UnitHarmed(unit))
        return effect
    ground, effect = harm_ground(game.rules, ground_under(game, attack), attack, result)
    if effect and attack.hex:
        draft.add(GroundHarmed(attack.hex, ground))
    elif effect:
        draft.add(ChoreLeft(f"Mark the {attack.target} at distance {attack.distance}: {effect}"))
        if bridge_fell(game.rules, attack.ground, ground):
            draft.add(
                ChoreLeft(f"Remove all that was on that bridge but an Ogre, of which {OGRE_IN_THE_RIVER}"),
                ChoreLeft(swamp_reminder(None)),
            )
    return effect


def roll_damage(draft: Draft, dice: Iterator[Die]) -> None:
    """Apply the dice to the waiting damage rolls in order, until either run out."""
    while draft.game.attacks:
        die = next(dice, None)
        if die is None:
            return
        attack = draft.game.attacks[0]
        result, shown = read_die(draft.game, attack, die.total)
        effect = strike(draft, attack, result)
        text = f"{attack.target} {attack.working}: {attack.odds}. Rolls {die.total}: {shown}, {effect or UNHARMED}."
        damage = damage_of(attack)
        draft.roll("damage", attack.target, die, effect or UNHARMED, text, "notable" if effect else "plain", damage)
        draft.add(AttackRolled())
        after_a_roll(draft)


def damage_of(attack: Attack, counted: int = 0) -> Damage:
    """Return what the record keeps beside a damage die: the attack's odds, and how they were worked out.

    The distance is kept too for ground with no hex, since nothing else tells one such forest from another.
    If the referee typed how many dice took effect instead of their faces, `counted` is how many were thrown.
    """
    if attack.unit or attack.hex:
        return Damage(attack.odds, attack.working, None, counted)
    return Damage(attack.odds, attack.working, attack.distance, counted)


def after_a_roll(draft: Draft) -> None:
    """Drop the next attacks whose targets are gone, and destroy what stood on any fallen bridge."""
    while draft.game.attacks and _target_is_gone(draft.game, draft.game.attacks[0]):
        draft.add(AttacksDropped(1))
    _sink_with_bridges(draft)


def next_target(game: Game) -> list[Attack]:
    """Return the waiting attacks on the next target: all those on a unit, or the one on a piece of ground."""
    first = game.attacks[0]
    if not first.unit:
        return [first]
    return list(takewhile(lambda attack: attack.unit == first.unit, game.attacks))


def skip(draft: Draft, *, everything: bool) -> None:
    """Leave the next target's damage rolls, or with `everything` all of them, to be rolled at the table."""
    game = draft.game
    draft.about = require(game, "skip", "damage").missile
    skipped = game.attacks if everything else next_target(game)
    targets = list(dict.fromkeys(f"{attack.unit or attack.target} at {attack.odds}" for attack in skipped))
    draft.add(AttacksDropped(len(skipped)), ChoreLeft(f"Roll at the table: {', '.join(targets)}"))
    draft.say(f"Left to the table: {listed(targets)}.")
    _sink_with_bridges(draft)
