"""`auto`: which damage dice the app rolls without being asked. `corrections/auto_rolls.py` rolls them."""

from fizzle.core.model.events.blast import AutoSet
from fizzle.core.model.game import Game
from fizzle.core.model.warheads import Attack, Auto
from fizzle.core.rules.draft import Draft

_ANNOUNCEMENTS: dict[Auto, str] = {
    "scenery": "From now on the app rolls for towns, forests and roads. `auto off` stops it.",
    "damage": "From now on the app rolls all damage dice. `auto off` stops it.",
    "off": "From now on the app rolls only when you type `roll`.",
}


def choose(draft: Draft, auto: Auto) -> None:
    draft.add(AutoSet(auto))
    draft.say(_ANNOUNCEMENTS[auto], "notable")


def is_left_to_the_app(game: Game, attack: Attack) -> bool:
    return game.auto == "damage" or (game.auto == "scenery" and attack.is_on_scenery)


def is_worth_offering(game: Game) -> bool:
    """Whether to suggest `auto`: it was never typed, and the first blast to attack scenery has such dice waiting."""
    if game.auto or not game.detonation or game.detonation.missile != game.first_to_hit_scenery:
        return False
    return any(attack.is_on_scenery for attack in game.attacks)
