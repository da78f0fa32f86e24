"""What each total of a roll would do, in few words."""

from itertools import groupby


def spans(results: dict[int, str]) -> list[tuple[str, str]]:
    """Runs of totals with the same result, such as ("2–4", "failure")."""
    runs = [(result, list(totals)) for result, totals in groupby(results, key=results.__getitem__)]
    return [(f"{totals[0]}–{totals[-1]}" if totals[1:] else str(totals[0]), result) for result, totals in runs]


def joined(results: list[tuple[str, str]]) -> str:
    return ", ".join(f"{totals} {result}" for totals, result in results)
