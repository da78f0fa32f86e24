"""What each total of a roll would do, in few words."""

from collections.abc import Sequence
from itertools import groupby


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
