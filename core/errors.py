"""The errors that bad input raises, and the suggestions that they make."""

from collections.abc import Iterable, Mapping


class Refusal(Exception):
    """The error for input that cannot be accepted. Its message gives the cause and the way out."""


class Malformed(Refusal):
    """The refusal of a line that does not follow the grammar, perhaps because it is unfinished.

    `position` is the index of the token at which reading stopped. `advice` is left out where lines are offered.
    """

    def __init__(self, problem: str, position: int = 0, advice: str = "") -> None:
        super().__init__(problem + advice)
        self.problem, self.position = problem, position


class RowRefusal(Refusal):
    def __init__(self, message: str, number: int) -> None:
        super().__init__(message)
        self.number = number


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return " Did you mean `x`?" if the word is a typo for exactly one known word, and otherwise "".

    If `known` is a mapping, words that map to the same value count as one.
    """
    slips = [each for each in known if _is_slip_for(word.casefold(), each.casefold())]
    meanings = set(slips)
    if isinstance(known, Mapping):
        meanings = {str(known[each]) for each in slips}
    if len(meanings) != 1:
        return ""
    return f" Did you mean `{min(slips, key=len)}`?"


def _is_slip_for(typed: str, word: str) -> bool:
    """Whether `typed` is `word` with one letter added, dropped, mistyped or swapped with the next.

    A looser likeness, such as difflib's, offers `bridge` for `ridge` and mk6 for mk5.
    """
    if typed == word or typed[:1] != word[:1] or _digits(typed) != _digits(word):
        return False
    same = 0
    while same < min(len(typed), len(word)) and typed[same] == word[same]:
        same += 1
    rest = typed[same:]
    wanted = word[same:]
    swapped = rest[:2] == wanted[1::-1] and rest[2:] == wanted[2:]
    added = rest[1:] == wanted and (len(word) > 4 or typed[same] == typed[same - 1])
    dropped = rest == wanted[1:] and len(word) > 3
    mistyped = rest[1:] == wanted[1:] and len(word) > 5
    return swapped or added or dropped or mistyped


def _digits(word: str) -> list[str]:
    return [letter for letter in word if letter.isdigit()]
