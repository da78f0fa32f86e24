"""The one error that bad input raises."""

from collections.abc import Iterable
from difflib import get_close_matches


class Refusal(Exception):
    """Input that cannot be played. The message gives the cause and the way out."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, with a space before it, or nothing."""
    spellings = {each.casefold(): each for each in known}
    nearest = get_close_matches(word.casefold(), spellings, n=1)
    return f" Did you mean `{spellings[nearest[0]]}`?" if nearest else ""
