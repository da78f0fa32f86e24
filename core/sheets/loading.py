"""Loading an order of battle: which sheets and rows count."""

from collections.abc import Sequence

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.model.events.common import Said
from fizzle.core.model.game import Game
from fizzle.core.model.record import Record
from fizzle.core.referee import Answer
from fizzle.core.sheets.account import columns_read, forces_read
from fizzle.core.sheets.cells import check_new_name, side_in
from fizzle.core.sheets.layout import Layout
from fizzle.core.sheets.rows import RowPlayer
from fizzle.core.sheets.table import COUNT, HEX, NAME, SIDE, TYPE, Sheet, Table, table_in, with_meaning

Meanings = Sequence[tuple[str, str]]
"""Columns, by their letters or headings, each with the meaning that the referee gives it."""


def rule_on_sheets(record: Record, sheets: Sequence[Sheet], meanings: Meanings = (), *, asks: bool = False) -> Answer:
    """Return the entries that add or update the units which a spreadsheet lists, with an account, as one answer.

    One bad row refuses the whole file. So does a second plausible reading, unless the caller `asks` the referee before
    it adds the entries. The record is not changed, and one undo in the app takes back all the entries.
    """
    layouts = [Layout(table, record.game) for table in _tables_to_load(sheets, meanings, record.game)]
    player = RowPlayer(record)
    for layout in layouts:
        _play_table(player, layout, needs_sides=len(layouts) > 1)
    doubts = [doubt for layout in layouts for doubt in layout.doubts] + player.doubts
    if doubts and not asks:
        raise Refusal(f"it can be read in two ways. {' '.join(doubts[:3])}")
    said = [*columns_read(layouts, sheets), *forces_read(record, player, is_done=not asks)]
    said += [Said(doubt, "grave") for doubt in doubts[:3]]
    said.sort(key=lambda each: each.tone != "grave")  # A small screen shows only the top of a long account.
    return Answer(said, next(iter(player.entries), None), further=player.entries[1:])


def _tables_to_load(sheets: Sequence[Sheet], meanings: Meanings, game: Game) -> list[Table]:
    """Return the sheets that have a header row, as tables. Refuse a file with none, or with too many rows.

    If any has a Side, Count or Hex column, those that have no such column are left out.
    """
    tables = [table for sheet in sheets if (table := table_in(sheet, game))]
    if not tables:
        raise Refusal("No sheet has a header row. Put one above the units, such as Side, Type, Count, Hex, Name.")
    for column, meaning in meanings:
        tables = with_meaning(tables, column, meaning, game)
    tables = [table for table in tables if table.meanings & {SIDE, COUNT, HEX}] or tables
    rows = sum(any(row) for table in tables for row in table.sheet.rows)
    limits.enforce(rows, limits.SHEET_ROWS, "a spreadsheet holds", "rows", "Split it.")
    return tables


def _refuse_lists_side_by_side(table: Table) -> None:
    """Refuse a sheet that repeats its Type heading, if any row gives a type but leaves the first Type column empty."""
    types = [column for column in table.columns if column.meaning == TYPE]
    twins = [column for column in types[1:] if column.heading.casefold() == types[0].heading.casefold()]
    for row in table.rows():
        if twins and row.text(TYPE) and not row.cells[types[0].place]:
            raise row.refusal(
                TYPE, "Two lists seem to stand side by side. Put one below the other, with a Side column."
            )


def _play_table(player: RowPlayer, layout: Layout, *, needs_sides: bool) -> None:
    table = layout.table
    _refuse_lists_side_by_side(table)
    side = ""
    for row in layout.rows:
        row.check_width()
        with row.cell(SIDE) as text:
            side = side_in(layout.sides.get(row.number, text), player.game) or side
            if row.number in layout.sides or row.number in layout.unpicked:
                continue
            if not any(map(row.text, sorted(table.meanings - {SIDE}))):
                continue
            if needs_sides and not side and row.text(TYPE) and row.text(NAME).casefold() not in player.game.units:
                raise Refusal("Several sheets list units, so each must give their side. Fill in a Side column.")
            if side and side not in player.game.sides:
                check_new_name(side, player.game)
        player.play(row, side)
    player.settle_points()
