"""CSV text: telling a sheet from a script, and cutting it into cells."""

import csv
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.language.reading import verb_of
from fizzle.core.language.tokens import clean
from fizzle.core.model.game import Game
from fizzle.core.model.record import Record
from fizzle.core.playing import play
from fizzle.core.rules.draft import no_dice
from fizzle.core.sheets.cells import force_in
from fizzle.core.sheets.table import TYPE, Sheet, Table, table_in

_DELIMITERS = ",;\t|"


def sheet_in(lines: Sequence[str]) -> Sheet | None:
    """Cut the lines into a sheet's cells, guessing the delimiter. Return None if they have no header, so are a script.

    Refuse a row that is too long or has an unclosed quote.
    """
    game = Record().game
    top = list(islice(filter(str.strip, lines), limits.ROWS_ABOVE_HEADER + 2))
    tables = {}
    for delimiter in _DELIMITERS:
        rows = [next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in top]
        table = table_in(Sheet("", rows), game)
        if table and not _is_script(table, top, game):
            tables[delimiter] = table
    if not tables:
        return None
    limits.enforce(max(map(len, lines)), limits.LINE_LENGTH, "a row holds", "characters", "Delete some columns.")
    delimiter = max(tables, key=lambda each: len(tables[each].meanings))
    return Sheet("", list(_rows(lines, delimiter)))


def _is_script(table: Table, lines: Sequence[str], game: Game) -> bool:
    """Whether what looks like a header is a line of a script, such as the comment `# side, type, hex`."""
    header = lines[table.header]
    if not (header.lstrip().startswith("#") or verb_of(header)):
        return False
    if _plays(header) and any(_plays(line) and verb_of(line) for line in lines[: table.header]):
        return True  # As in `launch 9`, `units` and `2 gev`, where the last line only looks like a row.
    with suppress(Refusal, StopIteration):
        row = next(table.rows())
        if not verb_of(lines[row.number - 1]):
            force_in(row.text(TYPE), game)
            return False
    if _plays(header):
        return True
    return len(table.meanings) < 2 and any(verb_of(line) for line in lines if line != header)


def _plays(line: str) -> bool:
    try:
        if clean(line):
            play(Game(), clean(line), no_dice)
    except Refusal:
        return False
    return True


def _rows(lines: Sequence[str], delimiter: str) -> Iterator[list[str]]:
    # Without `strict`, a quote that is never closed would swallow the rows below it.
    ended = (line.rstrip() + "\n" if line.rstrip().endswith('"') else line + "\n" for line in lines)
    number = 1
    try:
        for row in csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True):
            yield row
            number += 1
    except csv.Error:
        raise Refusal(f"row {number}: A quote is not closed at the end of its cell. Close or remove it.") from None
