"""The damage rolls that wait, a handful at a time, with what each needs."""

from collections.abc import Sequence

from fizzle.core.memo import remember_recent
from fizzle.core.model.events.common import FACES
from fizzle.core.model.game import Game
from fizzle.core.model.warheads import Attack
from fizzle.core.rules.blast.attacks import loss_a_roll
from fizzle.core.rules.blast.effects import UNHARMED, foresee
from fizzle.core.rules.naming import target_label
from fizzle.core.wording import first_to_last, spans


@remember_recent
def handfuls(game: Game) -> Sequence[str]:
    return [
        f"{target_label(game, attack)}: {_dice_and_odds(attack)}, {what_it_needs(game, attack)}"
        for attack in game.attacks
    ]


def _dice_and_odds(attack: Attack) -> str:
    if attack.rolls == 1:
        return attack.odds
    return f"{attack.rolls} dice at {attack.odds}"


def what_it_needs(game: Game, attack: Attack) -> str:
    """Say which faces of the die do harm in an attack, and what harm, such as "each 5–6 costs a squad"."""
    harms = harm_by_faces(game, attack)
    if not harms:
        return UNHARMED
    if _costs_strength(attack):
        faces, cost = harms[0]
        if attack.rolls > 1:
            return f"each {faces} {cost}"
        return f"{faces} {cost}"
    fatal = [faces for faces, harm in harms if harm == "destroyed"]
    if fatal and attack.unit and game.unit(attack.unit).state == "disabled":
        return f"already disabled: destroyed on {fatal[0]}"
    return ", ".join(f"{harm} on {faces}" for faces, harm in harms)


def _costs_strength(attack: Attack) -> bool:
    """Whether the attack takes squads, structure points or Ogre parts from a unit, rather than settling its fate."""
    return bool(attack.unit and (attack.part or attack.rolls > 1))


def harm_by_faces(game: Game, attack: Attack) -> list[tuple[str, str]]:
    """Return the faces of the die that do harm in an attack, in pairs such as ("3–4", "disabled")."""
    harm_by_face = {face: foresee(game, attack, face) or "" for face in FACES}
    if attack.unit and game.unit(attack.unit).state == "disabled" and not _costs_strength(attack):
        fatal = [face for face, harm in harm_by_face.items() if harm.endswith("destroyed")]
        if fatal:
            return [(first_to_last(fatal), "destroyed")]
    harms = [(faces, harm) for faces, harm in spans(harm_by_face) if harm]
    if not (harms and attack.unit and _costs_strength(attack)):
        return harms
    cost = "a squad"
    if attack.part:
        left = game.unit(attack.unit).strength[attack.part]
        cost = str(min(loss_a_roll(game.rules, attack.part), left))
    if attack.part == "sp":
        cost += " SP"
    faces, _ = harms[0]
    return [(faces, f"costs {cost}")]
