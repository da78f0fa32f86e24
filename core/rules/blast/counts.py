"""Settling a handful of damage dice by how many of them took effect."""

from collections.abc import Sequence

from fizzle.core.errors import Refusal
from fizzle.core.model.events.blast import AttacksDropped
from fizzle.core.model.events.common import FACES, Die, Tone
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Ground, Unit
from fizzle.core.model.warheads import Attack
from fizzle.core.rules.blast.effects import UNHARMED, foresee, ground_under, harm_ground, harm_unit, read_die
from fizzle.core.rules.blast.rolls import after_a_roll, damage_of, strike
from fizzle.core.rules.draft import Draft
from fizzle.core.rules.naming import the_target
from fizzle.core.rules.pending import require
from fizzle.core.wording import counted


def _harmful_results(game: Game, attack: Attack) -> list[str]:
    return [read_die(game, attack, face)[0] for face in FACES if foresee(game, attack, face)]


def _target_after(game: Game, attack: Attack, result: str) -> Unit | Ground:
    if attack.unit:
        return harm_unit(game, game.unit(attack.unit), attack.part, result)[0]
    return harm_ground(game.rules, ground_under(game, attack), attack, result)[0]


def can_be_counted(game: Game, attack: Attack) -> bool:
    """Whether a count of harmful dice is enough to settle the attack.

    It is when every face that harms the target does the same harm.
    """
    states = [_target_after(game, attack, result) for result in set(_harmful_results(game, attack))]
    return all(state == states[0] for state in states)


def check_count(count: int, dice: int, target: str) -> None:
    if count > dice:
        raise Refusal(
            f"The handful for {target} is {counted(dice, 'die')}, so {count} cannot take effect. "
            f"Give a count from 0 to {dice}, with a space between counts."
        )


def take_counts(draft: Draft, counts: Sequence[Die]) -> None:
    """Apply the damage of the next waiting attacks from an `x` line, which says how many dice did harm in each.

    Refuse more counts than there are attacks, or a count that is impossible or does not tell what harm was done.
    """
    draft.about = require(draft.game, "x", "damage").missile
    handfuls = draft.game.attacks
    if len(counts) > len(handfuls):
        raise Refusal(
            f"That is {len(counts)} counts for {counted(len(handfuls), 'handful')}. Give one count for each handful."
        )
    for index, (attack, count) in enumerate(zip(handfuls, counts, strict=False)):
        check_count(count.total, attack.rolls, attack.target)
        if index < len(handfuls) - len(draft.game.attacks):
            if counts[index + 1 :]:
                raise Refusal(
                    f"{attack.target} then needs no roll. Give the counts before it, and the rest on another line."
                )
            draft.unused.append(count)
            draft.say(f"Unused: {count}, as {attack.target} no longer needs a roll.", "hint")
        else:
            take_count(draft, 0, count)


def take_count(draft: Draft, index: int, count: Die) -> None:
    """Apply the damage of the waiting attack at `index`, given how many of its dice did harm, and drop it.

    Refuse if the harm depends on which faces were rolled, or if the count is above 0 and no face can do harm.
    """
    before, attack = draft.game, draft.game.attacks[index]
    check_count(count.total, attack.rolls, attack.target)
    dice = counted(attack.rolls, "die")
    if not can_be_counted(before, attack):
        raise Refusal(
            f"Type the die for {the_target(before, attack)}, because a count does not say how badly it was harmed. "
            "Give `x` only the counts that come before it."
        )
    results = _harmful_results(before, attack)
    if count.total and not results:
        raise Refusal(f"No die can harm {attack.target} at {attack.odds}. Its count is 0.")
    if count.total < attack.rolls and len(results) == len(FACES):
        draft.warn(f"Every die harms {attack.target} at {attack.odds}, so its count should be {attack.rolls}.")
    effect = None
    for _ in range(count.total):
        if not attack.unit or draft.game.unit(attack.unit).alive:
            effect = strike(draft, attack, results[0])
    if count.total > 1 and attack.unit and draft.game.unit(attack.unit).alive:
        part = attack.part or "squads"
        lost = before.unit(attack.unit).strength[part] - draft.game.unit(attack.unit).strength[part]
        effect = f"{lost} lost" if attack.part else f"{lost} squads die"
    result = effect or UNHARMED
    damage = damage_of(before, attack, attack.rolls)
    text = f"{damage.label} {attack.working}: {attack.odds}. Count given, {count} of {dice}: {result}."
    tone: Tone = "notable" if effect else "plain"
    draft.roll("damage", attack.target, count, result, text, tone, damage)
    draft.add(AttacksDropped(1, index))
    after_a_roll(draft, index)
