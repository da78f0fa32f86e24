"""What it costs to enter a hex. It is shown for reference: Fizzle moves no unit."""

from fizzle.core.model.pieces import Ground
from fizzle.core.model.tables import Rules


def entry_cost(rules: Rules, ground: Ground) -> str:
    if ground.terrain == "crater":
        return "Nothing may enter it."
    if not ground.is_rubble:
        return "Movement cost: as in the rulebook."
    costs, small = rules.movement, ground.terrain == "small-crater"
    extra = costs.small_crater_extra if small else 0
    heavy = "" if costs.heavy == costs.light else f" (heavy {costs.heavy + extra})"
    return (
        f"To enter: infantry, Ogre, shvy {costs.infantry_and_ogres + extra} MP; "
        f"GEV, tracked {costs.light + extra} MP{heavy} and stop, 1–{costs.mishap_up_to} disables (heavy: sticks); "
        f"no wheels.{' Minimum move applies.' if small else ''}"
    )
