"""What a sheet shows only as a whole: which column counts, which rows were picked, and which rows name sides."""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import zip_longest

from fizzle.core.errors import Refusal
from fizzle.core.language.words import type_words
from fizzle.core.model.game import Game
from fizzle.core.sheets.cells import force_in, number_in
from fizzle.core.sheets.table import COUNT, HEX, NAME, POINTS, SIDE, SQUADS, TYPE, Column, Row, Table
from fizzle.core.wording import listed

_COUNT_OR_SERIAL = re.compile(r"(?:number|num|no|nr|#)\.?(?: of .*)?:?", re.I)
_NEVER_A_COUNT = re.compile(r".*\b(?:cost|price|value|pts|points|vps?|att?ack|atk|range|move|movement|size)\b.*", re.I)
_NEVER_A_SIDE = re.compile(
    r"(?i).*\b(?:armou?r|ogres|artillery|vehicles|units|reserves?|reinforcements|turn|hidden|destroyed|ditto)\b.*"
)


class Layout:
    """A table as it is best read. `doubts` has a sentence for each point at which it could be read otherwise."""

    def __init__(self, table: Table, game: Game) -> None:
        self._game = game
        self.doubts: list[str] = []
        self.table = table
        if COUNT not in table.meanings:
            self.table = table._replace(columns=[self._as_count(column) for column in table.columns])
        self.rows = list(self.table.rows())
        self.doubts += self._doubts_about_sides()
        self.sides = dict(self._side_headings())
        """The side that each row names which is only a heading, by the row's number."""
        self.unpicked = {row.number: row.text(TYPE) for row in self._unpicked()}

    def _as_count(self, column: Column) -> Column:
        """Return the column as the counts if its heading and figures say so, and note a doubt if it may hold them."""
        if column.meaning or column.is_given or _NEVER_A_COUNT.fullmatch(column.heading):
            return column
        cells = [text for row in self.table.rows() for text in row.cells[column.place : column.place + 1] if text]
        numbers = [number for number in map(number_in, cells) if number is not None]
        if not any(numbers):
            return column
        is_serial = len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
        if _COUNT_OR_SERIAL.fullmatch(column.heading):
            if is_serial and numbers[0] == 1 and column.place == 0 and self.table.meanings & {NAME, HEX, SQUADS}:
                return column
            if not is_serial and max(numbers) < 100:
                return column._replace(meaning=COUNT)
        elif self.table.meanings & {NAME, HEX, SQUADS} or 2 * len(numbers) <= len(cells):
            return column
        self.doubts.append(f"Column {column} may hold counts. {column.choice(COUNT, 'nothing')}")
        return column

    def _doubts_about_sides(self) -> Iterator[str]:
        """Doubt a new name in the Side column that reads as something else, or heads rows that have their own side."""
        for row, below in zip_longest(self.rows, self.rows[1:]):
            text = row.text(SIDE)
            heads_others = set(row.cells) - {""} == {text} and below and below.text(SIDE) not in ("", text)
            if text and text not in self._game.sides and (heads_others or _NEVER_A_SIDE.fullmatch(text)):
                yield f"`{text[:40]}` in {row.where} may not be a side. Declare it with `side`, or take it out."

    def _side_headings(self) -> Iterator[tuple[int, str]]:
        """Yield the rows that hold one word in place of a type, if the list starts with one and has no Side column."""
        if SIDE in self.table.meanings or TYPE not in self.table.meanings:
            return
        types = list(type_words(self._game.rules).meanings)
        found = 0
        for row in self.rows[:-1]:
            text = row.text(TYPE) or row.cells[0]
            is_alone = set(row.cells) - {""} == {text} and text.casefold() not in self._game.units
            if is_alone and not self._count_in_type(text) and not get_close_matches(text.casefold(), types, 1, 0.8):
                found += 1
                if text.rstrip(":") not in self._game.sides and (found > 2 or _NEVER_A_SIDE.fullmatch(text)):
                    self.doubts.append(f"`{text[:40]}` in {row.where} may not be a side. Add a Side column.")
                yield row.number, text.rstrip(":")
            elif not found:
                return

    def _count_in_type(self, text: str) -> int:
        with suppress(Refusal):
            force = force_in(text, self._game)
            return force.counters * (force.given or 1)
        return 0

    def _unpicked(self) -> list[Row]:
        """Return the rows that add nothing: those that count 0, and those with only a type where others count."""
        meaning = COUNT if COUNT in self.table.meanings else SQUADS
        rows = [row for row in self.rows if self._count_in_type(row.text(TYPE))]
        counts = [number_in(row.text(meaning)) for row in rows]
        zeros = [row for row in rows if number_in(row.text(meaning)) == 0 and not row.text(NAME)]
        if meaning == SQUADS:
            return [
                row
                for row in zeros
                if self._game.rules.types[force_in(row.text(TYPE), self._game).code].kind == "infantry"
            ]
        column = self.table.column(COUNT)
        blanks = [row for row in rows if not any(map(row.text, (COUNT, NAME, HEX, SQUADS)))]
        blanks = [row for row in blanks if self._count_in_type(row.text(TYPE)) == 1]
        if 1 in counts or column.is_given or any(self._shows_none(row, column) for row in blanks):
            return zeros + blanks
        if not any(row.text(COUNT) for row in rows):
            return zeros
        if blanks:
            self.doubts.append(
                f"No count is given for {listed((row.text(TYPE) for row in blanks), most=3)}, which may mean none or "
                f"one. Fill it in, or load it `with {column.letters} as count` for none."
            )
        return zeros + blanks

    def _shows_none(self, row: Row, count: Column) -> bool:
        pairs = zip(self.table.columns, self.table.sheet.rows[row.number - 1], strict=False)
        return any(
            text.strip() if column == count else column.meaning in ("", POINTS) and text.strip() in ("0", "0.0", "0.00")
            for column, text in pairs
        )
