"""What the reader of each kind of workbook gives."""

from typing import NamedTuple

from fizzle.core import limits

UNCALCULATED = "#UNCALCULATED!"
"""The text of a formula that was saved without its result."""
ADVICE = "Save the one sheet as CSV."


class Filled(NamedTuple):
    """A cell that holds something, by its row and column from 0. `height` is the rows that it is merged down."""

    row: int
    column: int
    text: str
    height: int


def check_text(characters: int) -> None:
    limits.enforce(characters, limits.WORKBOOK_TEXT, "a workbook holds", "characters of text", ADVICE)
