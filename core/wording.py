"""Small helpers for writing sentences."""

from collections.abc import Iterable

_IRREGULAR = {"die": "dice", "SP": "SP"}


def plural(noun: str) -> str:
    if noun in _IRREGULAR:
        return _IRREGULAR[noun]
    if noun.endswith(("x", "ss", "sh", "ch")):
        return noun + "es"
    if noun.endswith("s"):
        return noun
    if noun.endswith("y") and not noun.endswith(("ay", "ey", "oy", "uy")):
        return noun[:-1] + "ies"
    return noun + "s"


def counted(count: int, noun: str) -> str:
    if count != 1:
        noun = plural(noun)
    return f"{count:,} {noun}"


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def listed(items: Iterable[object], most: int = 12) -> str:
    """Join items with commas. After the first `most`, say only how many more there are."""
    every = [str(item) for item in items]
    shown = ", ".join(every[:most])
    if len(every) <= most:
        return shown
    return f"{shown} and {len(every) - most} more"


def spaced(items: Iterable[object]) -> str:
    return " ".join(map(str, items))


def with_capital(text: str) -> str:
    """Return the text with a capital first letter. `str.capitalize` would also turn the hex G2-1110 into g2-1110."""
    return text[:1].upper() + text[1:]


def spoken(code: str) -> str:
    """Turn a code such as `second_stage` or `small-crater` into words with spaces."""
    return code.replace("_", " ").replace("-", " ")


def quoted(name: str) -> str:
    """Return a name as it must be typed: in quotes if it holds spaces or punctuation."""
    if all(letter.isalnum() or letter in "-_" for letter in name):
        return name
    return f'"{name}"'
