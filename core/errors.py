"""The errors that bad input raises, and the suggestions that they make."""

from collections.abc import Iterable, Mapping


class Refusal(Exception):
    """Input that cannot be played. The message gives the cause and the way out."""


class Malformed(Refusal):
    """Words that make no line of the language, at least so far."""


class Ambiguous(Refusal):
    """Words that are likely to mean either of two things."""

    def __init__(self, words: str, first: str, second: str) -> None:
        super().__init__(f"`{words}` could mean two things. {first}. {second}.")


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the one known word that this is a slip for, with a space before it; or nothing.

    In a mapping, words with the same meaning count as one.
    """
    slips = [each for each in known if _is_slip_for(word.casefold(), each.casefold())]
    meanings = {str(known[each]) if isinstance(known, Mapping) else each for each in slips}
    return f" Did you mean `{min(slips, key=len)}`?" if len(meanings) == 1 else ""


def _is_slip_for(typed: str, word: str) -> bool:
    """One slip of the fingers. A looser likeness, such as difflib's, offers `bridge` for `ridge` and mk6 for mk5."""
    if typed == word or typed[:1] != word[:1] or _digits(typed) != _digits(word):
        return False
    same = next((at for at, pair in enumerate(zip(typed, word, strict=False)) if pair[0] != pair[1]), None)
    same = min(len(typed), len(word)) if same is None else same
    rest, wanted = typed[same:], word[same:]
    swapped = rest[:2] == wanted[1::-1] and rest[2:] == wanted[2:]
    added = rest[1:] == wanted and (len(word) > 4 or typed[same] == typed[same - 1])
    dropped = rest == wanted[1:] and len(word) > 3
    mistyped = rest[1:] == wanted[1:] and len(word) > 5
    return swapped or added or dropped or mistyped


def _digits(word: str) -> list[str]:
    return [letter for letter in word if letter.isdigit()]
