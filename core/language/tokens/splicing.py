"""Putting the stretches of a line together again, after some words between them have been replaced."""

from collections.abc import Iterable

from fizzle.core.language.tokens.token import Token


def spliced(before: str, after: str) -> str:
    """Join two stretches with one space, or with none before a punctuation mark."""
    before, after = before.rstrip(), after.lstrip()
    if not (before and after) or after[0] in ",;:":
        return before + after
    return f"{before} {after}"


def with_first_board_named(line: str, start: int, hexes: Iterable[Token]) -> str:
    """Return the line from `start` on, with the first of `hexes` in that part written with its board: `S1-0712`.

    Boards that are named before it then cannot change which hex it means.
    """
    first = next((token for token in hexes if start <= token.start < len(line)), None)
    if first is None or first.names_board:
        return line[start:]
    digits = line.index(first.text, first.start)
    return f"{line[start:digits]}{first.board}-{line[digits:]}"
