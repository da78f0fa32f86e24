"""Small helpers for writing sentences."""

from collections.abc import Iterable

_IRREGULAR = {"die": "dice", "hex": "hexes"}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else _IRREGULAR.get(noun, noun + 's')}"


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def listed(items: Iterable[object], most: int = 12) -> str:
    """Items with commas between them, cut short with a count of the rest."""
    every = [str(item) for item in items]
    shown = ", ".join(every[:most])
    return shown if len(every) <= most else f"{shown} and {len(every) - most} more"


def spaced(items: Iterable[object]) -> str:
    """Return the items with spaces between them, as a line would give them."""
    return " ".join(map(str, items))


def spoken(code: str) -> str:
    """A code such as `second_stage` or `small-crater` as plain words."""
    return code.replace("_", " ").replace("-", " ")


def quoted(name: str) -> str:
    """A name as it must be typed in a line."""
    plain = all(letter.isalnum() or letter in "-_" for letter in name)
    return name if plain else f'"{name}"'
