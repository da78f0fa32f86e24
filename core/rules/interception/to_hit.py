"""The one number that a shot needs on the dice, as prompts, the roster and the log all give it."""

from fizzle.core.model.warheads import Shot

LOWEST_ROLL = 2
HIGHEST_ROLL = 12


def number_to_hit(shot: Shot) -> int:
    """Return the least total on the dice that hits, with the tracking bonus already counted in."""
    return max(shot.needs - shot.bonus, LOWEST_ROLL)


def why_that_number(shot: Shot) -> str:
    """Return the working to follow a number to hit, like ` (12 − 1 tracking)`. It is empty if there is no bonus."""
    if shot.bonus:
        return f" ({shot.needs} − {shot.bonus} tracking)"
    return ""
