"""Small helpers for writing sentences, ranges of rolls and columns."""

from collections.abc import Iterable, Sequence
from itertools import groupby, zip_longest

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


def aligned(rows: Sequence[Sequence[str]], gap: int = 1) -> list[str]:
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    lines = []
    for row in rows:
        padded = [cell.ljust(width + gap) for cell, width in zip(row, widths, strict=False)]
        lines.append("".join(padded).rstrip())
    return lines


def spans(results: dict[int, str]) -> list[tuple[str, str]]:
    """Group neighbouring totals that have the same result into pairs such as ("2–4", "failure")."""
    pairs = []
    for result, run in groupby(results, key=lambda total: results[total]):
        totals = list(run)
        pairs.append((first_to_last(totals), result))
    return pairs


def first_to_last(numbers: Sequence[int]) -> str:
    """Write a run of numbers as "2–4", or as "2" if there is only one."""
    if len(numbers) == 1:
        return str(numbers[0])
    return f"{numbers[0]}–{numbers[-1]}"


def joined(results: list[tuple[str, str]]) -> str:
    return ", ".join(f"{totals} {result}" for totals, result in results)
