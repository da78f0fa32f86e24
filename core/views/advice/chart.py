"""Odds as labelled bars."""

from fractions import Fraction

from fizzle.core.model.game import Game
from fizzle.core.rules.forecast.odds import Odds, odds_of_flight
from fizzle.core.rules.pending import pending

WORTH_SHOWING = Fraction(1, 100)
"""Smaller chances are left to the full views: `odds`, and the Missiles pane while it has the focus."""
_EIGHTHS = " ▏▎▍▌▋▊▉"


def percent(chance: Fraction, decimals: int = 1) -> str:
    """Write a chance as a percentage. Only the impossible is shown as 0%, and only the certain as 100%."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    least = 10**-decimals
    value = float(chance) * 100
    if value < least:
        return f"<{least:.{decimals}f}%"
    if value > 100 - least:
        return f">{100 - least:.{decimals}f}%"
    return f"{value:.{decimals}f}%"


def bar(chance: Fraction, width: int) -> str:
    """Draw a chance as a bar, padded with dots to `width` characters. Any chance above zero shows a sliver."""
    eighths = max(int(chance * width * 8), chance > 0)
    return ("█" * (eighths // 8) + _EIGHTHS[eighths % 8].strip()).ljust(width, "·")


def chances(odds: Odds) -> dict[str, Fraction]:
    """Return the chance of each thing that can happen to a missile, by its label.

    The first three are the ways that a flight ends, and sum to 1. The rest are the outcomes of its detonation, early or
    on arrival.
    """
    return {
        "arrives": odds.arrives,
        "goes off early": odds.premature,
        "shot down": odds.shot_down,
        "full": odds.full,
        "reduced": odds.reduced,
        "2nd stage": odds.second_stage,
        "failure": odds.failure,
    }


def odds_in_a_line(game: Game) -> str:
    """Return the chances that the awaited roll bears on, such as "arrives 27%, early 12%, shot down 61%"."""
    odds, waiting = odds_of_flight(game), pending(game)
    shown = {"arrives": odds.arrives, "early": odds.premature, "shot down": odds.shot_down}
    if waiting and waiting.kind == "fizzle":
        shown = {"full blast": odds.full, "fizzles": 1 - odds.full}
    elif waiting and waiting.kind == "effect":
        shown = {"reduced": odds.reduced, "2nd stage": odds.second_stage, "failure": odds.failure}
    return ", ".join(f"{label} {percent(chance, 0)}" for label, chance in shown.items() if chance >= WORTH_SHOWING)


def odds_chart(odds: Odds) -> list[str]:
    lines = [f"{label:<15}{bar(chance, 30)} {percent(chance, 3):>8}" for label, chance in chances(odds).items()]
    return [*lines[:3], "How it goes off, on arrival or early:", *lines[3:], _what_fizzles_change(odds)]


def _what_fizzles_change(odds: Odds) -> str:
    """Compare the chance of a full blast with the base game's, in which every detonation is one."""
    without = 1 - odds.shot_down
    if without == odds.full:
        return "The fizzle rules change nothing here."
    return f"The fizzle rules cut full blasts from {percent(without)} to {percent(odds.full)}."
