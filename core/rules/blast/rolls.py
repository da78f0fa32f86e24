"""The queue of damage rolls: filling it, rolling it and skipping it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from fizzle.core.errors import Refusal
from fizzle.core.model.events.blast import (
    AttackRolled,
    AttacksDropped,
    AttacksSet,
    ChoreLeft,
    DetonationSet,
    GroundHarmed,
    RollsLeftToPlayers,
    UnitHarmed,
    UnmappedGroundHarmed,
    UnmappedTownRazed,
)
from fizzle.core.model.events.common import Damage, Die
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.model.warheads import ROAD, Attack, Detonation
from fizzle.core.rules.blast.effects import UNHARMED, ground_under, harm_ground, harm_unit, read_die, wrecked
from fizzle.core.rules.blast.markers import OGRE_IN_THE_RIVER, bridge_fell, falls_with_bridge, swamp_reminder
from fizzle.core.rules.board.hiding import reveal
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.naming import counts_by_type, place_in_blast, target_label, the_target
from fizzle.core.rules.pending import require
from fizzle.core.wording import listed

Chosen = Callable[[Attack], bool]
"""Says whether a waiting attack is among those that some dice are for."""


def any_attack(_attack: Attack) -> bool:
    return True


def on_scenery(attack: Attack) -> bool:
    return attack.is_on_scenery


def first_chosen(game: Game, chosen: Chosen) -> int | None:
    return next((index for index, attack in enumerate(game.attacks) if chosen(attack)), None)


def begin_attacks(draft: Draft, detonation: Detonation, attacks: Sequence[Attack]) -> None:
    """Apply at once the attacks that need no die, and queue the rest as damage rolls.

    Their targets are recorded as reached by the detonation, so that it cannot attack them twice.
    """
    targets = dict.fromkeys(attack.subject for attack in attacks if attack.subject)
    draft.about = detonation.missile
    caught = detonation.caught | {attack.unit: attack.distance for attack in attacks if attack.caught and attack.unit}
    draft.add(DetonationSet(replace(detonation, reached=(*detonation.reached, *targets), caught=caught)))
    to_roll = []
    too_far = []
    for attack in attacks:
        if attack.odds in draft.game.rules.combat:
            to_roll.append(attack)
        elif attack.odds == "NE" and not (attack.caught or attack.second_stage):
            if attack.unit:
                too_far.append(draft.game.unit(attack.unit))
        elif not _target_is_gone(draft.game, attack):
            _strike_without_dice(draft, attack)
    if too_far:
        draft.say(f"Too far away or too well covered: {counts_by_type(draft.game, too_far)}.")
    queue = [*draft.game.attacks, *(attack for attack in to_roll if not _target_is_gone(draft.game, attack))]
    draft.add(AttacksSet(tuple(sorted(queue, key=lambda attack: (not attack.caught, attack.distance)))))
    _sink_with_bridges(draft)


def _strike_without_dice(draft: Draft, attack: Attack) -> None:
    target = target_label(draft.game, attack, placed=False)
    effect = None
    for _ in range(attack.rolls):
        effect = strike(draft, attack, attack.odds)
    if attack.odds == "NE":
        draft.say(f"{target} {attack.working}: {effect or UNHARMED}.")
    else:
        draft.say(f"{target} {attack.working}: {attack.odds}, {effect or UNHARMED}.", "notable")


def _sink_with_bridges(draft: Draft) -> None:
    game = draft.game
    if not game.tally:
        return
    for hex_, before in game.tally.hexes.items():
        if not bridge_fell(game.rules, before, game.ground(hex_)) or any(each.hex == hex_ for each in game.attacks):
            continue
        lost = [unit for unit in game.units_in(hex_) if falls_with_bridge(game.rules, unit)]
        for unit in lost:
            _record_harm(draft, wrecked(unit))
        if lost:
            draft.say(f"Destroyed with the bridge in {hex_}: {counts_by_type(game, lost)}.", "notable")


def _record_harm(draft: Draft, unit: Unit, where: str = "") -> None:
    """Record a harmed unit's new state, and reveal it if it was hidden.

    `where` says in words where a unit with no hex stood, for the checklist.
    """
    reveal(draft, unit.name)
    draft.add(UnitHarmed(replace(unit, hidden=False), where))


def _target_is_gone(game: Game, attack: Attack) -> bool:
    if attack.unit:
        return not game.unit(attack.unit).alive
    return attack.part == ROAD and ground_under(game, attack).road != "intact"


def strike(draft: Draft, attack: Attack, result: str) -> str | None:
    """Apply one combat result to the attack's target. Return words for the harm done, or None if there was none."""
    game = draft.game
    if attack.unit:
        unit, effect = harm_unit(game, game.unit(attack.unit), attack.part, result)
        if effect and unit.hex:
            _record_harm(draft, unit)
        elif effect:
            _record_harm(draft, unit, place_in_blast(attack))
        return effect
    ground, effect = harm_ground(game.rules, ground_under(game, attack), attack, result)
    if effect and attack.hex:
        draft.add(GroundHarmed(attack.hex, ground))
    elif effect:
        draft.add(ChoreLeft(f"Mark the {attack.target} at distance {attack.distance}: {effect}"))
        draft.add(UnmappedGroundHarmed(attack.distance, attack.ground, ground))
        if attack.ground.terrain == "town" and ground.terrain == "rubble":
            draft.add(UnmappedTownRazed())
        if bridge_fell(game.rules, attack.ground, ground):
            draft.add(
                ChoreLeft(f"Remove every unit that was on that bridge, except an Ogre: {OGRE_IN_THE_RIVER}"),
                ChoreLeft(swamp_reminder(None)),
                RollsLeftToPlayers(),
            )
    return effect


def roll_damage(draft: Draft, dice: Iterator[Die], chosen: Chosen = any_attack) -> None:
    """Apply the dice to the chosen damage rolls in order, until either run out. The others go on waiting."""
    while True:
        index = first_chosen(draft.game, chosen)
        if index is None:
            return
        die = next(dice, None)
        if die is None:
            return
        attack = draft.game.attacks[index]
        result, shown = read_die(draft.game, attack, die.total)
        effect = strike(draft, attack, result)
        damage = damage_of(draft.game, attack)
        text = f"{damage.label} {attack.working}: {attack.odds}. Rolls {die.total}: {shown}, {effect or UNHARMED}."
        draft.roll("damage", attack.target, die, effect or UNHARMED, text, "notable" if effect else "plain", damage)
        draft.add(AttackRolled(index))
        after_a_roll(draft, index)


def damage_of(game: Game, attack: Attack, counted: int = 0) -> Damage:
    """Return what the record keeps beside a damage die: the attack's odds, and how they were worked out.

    The distance is kept too for ground with no hex, since nothing else tells one such forest from another.
    If the referee typed how many dice took effect instead of their faces, `counted` is how many were thrown.
    """
    label = target_label(game, attack, placed=False)
    damage = Damage(attack.odds, attack.working, None, counted, attack.is_on_scenery, label)
    if attack.unit or attack.hex:
        return damage
    return replace(damage, distance=attack.distance)


def after_a_roll(draft: Draft, index: int = 0) -> None:
    """Tidy up after a damage roll: drop attacks that have no target left, and destroy what stood on a fallen bridge.

    Dropping starts at `index` in the queue, and stops at the first attack that still has a target.
    """
    while index < len(draft.game.attacks) and _target_is_gone(draft.game, draft.game.attacks[index]):
        draft.add(AttacksDropped(1, index))
    _sink_with_bridges(draft)


def next_target(game: Game) -> list[Attack]:
    """Return the waiting attacks on the next target: all those on a unit, or the one on a piece of ground."""
    first = game.attacks[0]
    if not first.unit:
        return [first]
    return list(takewhile(lambda attack: attack.unit == first.unit, game.attacks))


def skip(draft: Draft, *, everything: bool) -> None:
    game = draft.game
    draft.about = require(game, "skip", "damage").missile
    skipped = game.attacks if everything else next_target(game)
    draft.add(AttacksDropped(len(skipped)))
    leave_to_the_table(draft, skipped)
    _sink_with_bridges(draft)


def skip_scenery(draft: Draft) -> None:
    attacks = draft.game.attacks
    draft.about = require_scenery(draft.game, "skip scenery")
    # The last go first, so that each index is still that of the queue as the line found it.
    draft.add(*(AttacksDropped(1, index) for index in reversed(range(len(attacks))) if attacks[index].is_on_scenery))
    leave_to_the_table(draft, list(filter(on_scenery, attacks)))
    _sink_with_bridges(draft)


def require_scenery(game: Game, command: str) -> str:
    missile = require(game, command, "damage").missile
    if first_chosen(game, on_scenery) is None:
        raise Refusal(f"No die waits for a town, forest or road. The next is for {the_target(game, game.attacks[0])}.")
    return missile


def _whole_target(game: Game, attack: Attack) -> str:
    if attack.unit:
        return the_target(game, replace(attack, part=None))
    return the_target(game, attack)


def leave_to_the_table(draft: Draft, skipped: Sequence[Attack]) -> None:
    targets = list(dict.fromkeys(f"{attack.odds} on {_whole_target(draft.game, attack)}" for attack in skipped))
    draft.add(ChoreLeft(f"Roll at the table: {', '.join(targets)}"), RollsLeftToPlayers())
    draft.say(f"Left to the table: {listed(targets)}.")
