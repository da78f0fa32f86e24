"""Settling a line that could mean more than one thing.

A command that meets such words raises `Ambiguous`, with a whole line for each meaning. Each of those lines is tried on
a scratch game, and any that would be refused is no meaning at all. If one is left, it is played. If several are, the
referee is asked. A script cannot be asked, so it keeps the meaning that a release gave the line, and is warned.

Whichever way it goes, what is played and recorded is a line that has one meaning.
"""

from collections.abc import Callable

from fizzle.core.errors import Ambiguous, Choice, Refusal


def settle(ambiguous: Ambiguous, try_line: Callable[[str], object], *, can_ask: bool) -> tuple[str, str | None]:
    """Return the line to play in place of an ambiguous one, and the warning that a script gets, if any.

    Choices that `try_line` refuses are ruled out. If several remain, raise `Ambiguous` with those, unless nobody can be
    asked and the one that an earlier release took is among them.
    """
    possible = [choice for choice in ambiguous.choices if _can_be_played(choice, try_line)]
    if len(possible) < 2:
        # With none, the first is played so that its own refusal says what is wrong.
        return (possible or ambiguous.choices)[0].line, None
    is_released = ambiguous.released and possible[0] == ambiguous.choices[0]
    if can_ask or not is_released:
        raise Ambiguous(ambiguous.words, *possible, released=is_released)
    kept, *others = possible
    ways = " ".join(f"For {choice.meaning}, write `{choice.line}`." for choice in others)
    return kept.line, f"`{ambiguous.words}` is ambiguous, and was taken as {kept.meaning}. {ways}"


def _can_be_played(choice: Choice, try_line: Callable[[str], object]) -> bool:
    try:
        try_line(choice.line)
    except Ambiguous:
        return True  # Some later words of it are in doubt, and get their own turn.
    except Refusal:
        return False
    return True
