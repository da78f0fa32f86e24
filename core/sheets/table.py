"""Finding a sheet's header, and reading each row below it by column."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import NamedTuple

from fizzle.core import limits
from fizzle.core.commands.table import SIGHTS, Setting
from fizzle.core.errors import Refusal, RowRefusal
from fizzle.core.language.reader import reader_of
from fizzle.core.language.readers.settings import take_setting
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import UNIT_STATES
from fizzle.core.sheets.cells import tidied

SIDE, TYPE, COUNT, HEX, NAME, STATE = "side", "type", "count", "hex", "name", "state"
BOARD, SQUADS, POINTS, TOTAL = "board", "squads", "points", "total"
_HEADINGS = {
    **dict.fromkeys(("side", "sides"), SIDE),
    **dict.fromkeys(("type", "types", "unit", "units", "unit type"), TYPE),
    **dict.fromkeys(("count", "qty", "quantity", "amount", "how many"), COUNT),
    **dict.fromkeys(("hex", "hexes"), HEX),
    **dict.fromkeys(("board", "boards"), BOARD),
    **dict.fromkeys(("name", "names", "unit name"), NAME),
    **dict.fromkeys(("state", "status"), STATE),
}
_TOTAL = re.compile(r"(?:.* )?(?:sub-?)?totals?\b.*|sum:?", re.IGNORECASE)


class Sheet(NamedTuple):
    """The text of every cell of one sheet. The one sheet of a text file has no name."""

    name: str
    rows: list[list[str]]


class Column(NamedTuple):
    place: int
    heading: str
    meaning: str
    """One of the fixed meanings, a word that `set` takes, or nothing for a column that is passed over."""
    is_given: bool = False
    """Whether the referee gave the meaning, which leaves no doubt about it."""

    @property
    def letters(self) -> str:
        return letters_of(self.place)

    def choice(self, one: str, other: str) -> str:
        return f"Load it `with {self.letters} as {one}` or `with {self.letters} as {other}`."

    def __str__(self) -> str:
        return f"{self.letters} ({self.heading[: limits.NAME_LENGTH]})" if self.heading else self.letters


class Table(NamedTuple):
    """A sheet that has a header."""

    sheet: Sheet
    header: int
    """The index of the header among the sheet's rows."""
    columns: list[Column]

    @property
    def meanings(self) -> set[str]:
        return {column.meaning for column in self.columns if column.meaning}

    def column(self, meaning: str) -> Column:
        return next(column for column in self.columns if column.meaning == meaning)

    @property
    def passed_over(self) -> list[str]:
        filled = {place for row in self.sheet.rows[self.header :] for place, cell in enumerate(row) if cell.strip()}
        unknown = [column for column in self.columns if not column.meaning and column.place in filled]
        return [column.heading[: limits.NAME_LENGTH] or f"column {column}" for column in unknown]

    def rows(self) -> Iterator["Row"]:
        """Yield the rows below the header, without those that are empty, repeat the header or give totals."""
        headings = [column.heading.casefold() for column in self.columns if column.heading]
        for index in range(self.header + 1, len(self.sheet.rows)):
            row = Row(self, index + 1, [tidied(cell) for cell in self.sheet.rows[index]])
            filled = [cell.casefold() for cell in row.cells if cell]
            if filled and filled != headings and not row.is_total:
                yield row


class Row(NamedTuple):
    table: Table
    number: int
    cells: list[str]

    @property
    def where(self) -> str:
        if self.table.sheet.name:
            return f"sheet {self.table.sheet.name}, row {self.number}"
        return f"row {self.number}"

    @property
    def is_total(self) -> bool:
        if not any(map(_TOTAL.fullmatch, self.cells)) or self._filled(HEX):
            return False
        return all(_TOTAL.fullmatch(text) or text.isdigit() for text in self._filled(TYPE).values())

    def _filled(self, meaning: str) -> dict[Column, str]:
        pairs = zip(self.table.columns, self.cells, strict=False)
        return {column: cell for column, cell in pairs if column.meaning == meaning and cell}

    def text(self, meaning: str) -> str:
        """Return the text in the column for `meaning`, such as "hex", or "". Refuse two such columns that differ."""
        filled = self._filled(meaning)
        if len({text.casefold() for text in filled.values()}) > 1:
            columns = " and ".join(map(str, filled))
            message = f"Both give the {meaning}, and they differ. Give one of them another heading."
            raise RowRefusal(f"{self.where}, columns {columns}: {message}", self.number)
        return next(iter(filled.values()), "")

    def refusal(self, meaning: str, message: str) -> RowRefusal:
        columns = [*self._filled(meaning), *(column for column in self.table.columns if column.meaning == meaning)]
        column = next(map(str, columns), meaning.capitalize())
        return RowRefusal(f"{self.where}, column {column}: {message}", self.number)

    @contextmanager
    def cell(self, meaning: str) -> Iterator[str]:
        """Give the text in the column for `meaning`, and add its row and column to any refusal raised in the block."""
        try:
            yield self.text(meaning)
        except RowRefusal:
            raise
        except Refusal as refusal:
            raise self.refusal(meaning, str(refusal)) from None

    def check_width(self) -> None:
        """Refuse a row that runs past the header, as one does when a stray comma has shifted its cells."""
        for place in range(len(self.table.columns), len(self.cells)):
            if self.cells[place]:
                message = "The row has more cells than the header. Quote a cell that holds a comma, or add a heading."
                raise RowRefusal(f"{self.where}, column {letters_of(place)}: {message}", self.number)


def letters_of(place: int) -> str:
    before, last = divmod(place, 26)
    if before:
        return letters_of(before - 1) + chr(ord("A") + last)
    return chr(ord("A") + last)


def table_in(sheet: Sheet, game: Game) -> Table | None:
    """Return the sheet as a table, if it has a header: the first of its top rows with the most known headings."""
    tables = []
    filled = ((index, row) for index, row in enumerate(sheet.rows) if any(row))
    for index, row in islice(filled, limits.ROWS_ABOVE_HEADER + 1):
        headings = [tidied(cell) for cell in row]
        if any(_HEADINGS.get(_plain(heading)) in (TYPE, NAME) for heading in headings):
            columns = [Column(place, heading, _meaning(heading, game)) for place, heading in enumerate(headings)]
            tables.append(Table(sheet, index, columns))
    tables = [table for table in tables if TYPE in table.meanings or len(table.meanings) > 1]
    return max(tables, key=lambda table: len(table.meanings), default=None)


def with_meaning(tables: list[Table], name: str, word: str, game: Game) -> list[Table]:
    """Return the tables with the column of that heading, or else those letters, as the only one that means `word`."""
    meaning = TOTAL if _plain(word) == TOTAL else _meaning(word, game)
    if not meaning and _plain(word) != "nothing":
        raise Refusal(f"a column cannot be `{word[:40]}`. Use a heading such as count or hex, total, or nothing.")
    changed = []
    for table in tables:
        named = [each for each in table.columns if each.heading.casefold() == name.casefold()]
        named = named or [each for each in table.columns if each.letters == name.upper()]
        columns = [each._replace(meaning="") if named and each.meaning == meaning else each for each in table.columns]
        for column in named:
            columns[column.place] = column._replace(meaning=meaning, is_given=True)
        changed.append(table._replace(columns=columns))
    if changed == tables:
        raise Refusal(f"no column is called `{name[:40]}`. Give its letter or its heading.")
    return changed


def _plain(heading: str) -> str:
    return heading.casefold().replace("_", " ").strip(" .:*#?")


def _meaning(heading: str, game: Game) -> str:
    words = _plain(heading)
    if words in _HEADINGS:
        return _HEADINGS[words]
    words = words.removesuffix(" left").removesuffix(" remaining")
    figure = _whole_setting(f"{words} 1", game)
    if figure and figure.amount == 1 and not figure.is_loss and figure.out_of is None:
        return figure.name
    return word_alone(words, game)


def word_alone(text: str, game: Game) -> str:
    """Return the setting that the text names, if `set` takes it with no number, such as `disabled`, or else ""."""
    setting = _whole_setting(text, game)
    if setting and setting.name in (*UNIT_STATES, *SIGHTS):
        return setting.name
    return ""


def _whole_setting(text: str, game: Game) -> Setting | None:
    with suppress(Refusal):
        reader = reader_of(text[: limits.NAME_LENGTH], game)
        written = take_setting(reader)
        if written and reader.done:
            return written.setting
    return None
