"""Which style each side has."""

from collections.abc import Sequence

SIDE_COLOURS = ("red", "blue", "green", "yellow", "white")


def side_style(sides: Sequence[str], side: str | None) -> str:
    """Return the name of the style of one of a game's sides, or "" for no side. One named after a colour has that."""
    if side is None or side not in sides:
        return ""
    if side.casefold() in SIDE_COLOURS:
        return side.casefold()
    spare = [colour for colour in SIDE_COLOURS if colour not in map(str.casefold, sides)] or ["white"]
    unnamed = [each for each in sides if each.casefold() not in SIDE_COLOURS]
    return spare[unnamed.index(side) % len(spare)]
