"""The damage rolls that wait, a handful at a time, with what each needs."""

from collections.abc import Sequence

from fizzle.core.memo import remember_recent
from fizzle.core.model.game import Game
from fizzle.core.model.warheads import Attack
from fizzle.core.rules.blast.attacks import loss_a_roll
from fizzle.core.rules.blast.effects import UNHARMED, foresee
from fizzle.core.rules.formulas import FACES
from fizzle.core.views.ranges import spans
from fizzle.core.wording import counted


@remember_recent
def handfuls(game: Game) -> Sequence[str]:
    return [
        f"{attack.target}: {counted(attack.rolls, 'die')} at {attack.odds}, {what_it_needs(game, attack)}"
        for attack in game.attacks
    ]


def what_it_needs(game: Game, attack: Attack) -> str:
    harms = [span for span in spans({face: foresee(game, attack, face) or "" for face in FACES}) if span[1]]
    if attack.unit and harms and (attack.part or attack.rolls > 1):
        left = game.unit(attack.unit).strength
        cost = min(loss_a_roll(game.rules, attack.part), left[attack.part]) if attack.part else "a squad"
        return f"{'each ' if attack.rolls > 1 else ''}{harms[0][0]} costs {cost}"
    return ", ".join(f"{harm} on {faces}" for faces, harm in harms) or UNHARMED
