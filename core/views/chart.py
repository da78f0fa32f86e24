"""Odds as labelled bars."""

from fractions import Fraction

from fizzle.core.rules.forecast.odds import Odds

_EIGHTHS = " ▏▎▍▌▋▊▉"


def percent(chance: Fraction, places: int = 1) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    least = 10**-places
    value = float(chance) * 100
    if value < least:
        return f"<{least:.{places}f}%"
    return f">{100 - least:.{places}f}%" if value > 100 - least else f"{value:.{places}f}%"


def bar(chance: Fraction, width: int) -> str:
    eighths = max(int(chance * width * 8), chance > 0)
    return ("█" * (eighths // 8) + _EIGHTHS[eighths % 8].strip()).ljust(width, "·")


def chances(odds: Odds) -> dict[str, Fraction]:
    """First the three ways that a flight ends, which sum to 1. Then the outcomes, wherever it goes off."""
    return {
        "arrives": odds.arrives,
        "goes off early": odds.premature,
        "shot down": odds.shot_down,
        "full": odds.full,
        "reduced": odds.reduced,
        "2nd stage": odds.second_stage,
        "failure": odds.failure,
    }


def odds_chart(odds: Odds) -> list[str]:
    lines = [f"{label:<15}{bar(chance, 30)} {percent(chance, 3):>8}" for label, chance in chances(odds).items()]
    return [*lines[:3], "The outcome, on arrival or early:", *lines[3:]]
