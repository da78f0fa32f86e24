"""Loading an order of battle: which sheets and rows count, and the account of how it was read."""

from collections.abc import Iterator, Sequence

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.model.events.common import Said
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.model.record import Record
from fizzle.core.referee import Answer
from fizzle.core.rules.formulas import full_strength
from fizzle.core.rules.naming import counts_by_type
from fizzle.core.sheets.cells import check_new_name, side_in
from fizzle.core.sheets.export import own_names_in
from fizzle.core.sheets.layout import Layout
from fizzle.core.sheets.rows import RowPlayer
from fizzle.core.sheets.table import COUNT, HEX, NAME, SIDE, SQUADS, TYPE, Column, Sheet, Table, table_in, with_meaning
from fizzle.core.wording import counted, listed, with_capital

Meanings = Sequence[tuple[str, str]]
"""Columns, by their letters or headings, each with the meaning that the referee gives it."""
_MOST_WARNINGS = 3


def rule_on_sheets(record: Record, sheets: Sequence[Sheet], meanings: Meanings = (), *, asks: bool = False) -> Answer:
    """Return the entries that add or update the units which a spreadsheet lists, with an account, as one answer.

    One bad row refuses the whole file. So does a second plausible reading, unless the caller `asks` the referee before
    it adds the entries. The record is not changed, and one undo in the app takes back all the entries.
    """
    layouts = [Layout(table, record.game) for table in _tables_to_load(sheets, meanings, record.game)]
    own_names, about_names = own_names_in(record, (row for layout in layouts for row in layout.rows))
    player = RowPlayer(record, own_names)
    for layout in layouts:
        _play_table(player, layout, needs_sides=len(layouts) > 1)
    doubts = [doubt for layout in layouts for doubt in layout.doubts] + player.doubts
    if doubts and not asks:
        raise Refusal(f"it can be read in two ways. {' '.join(doubts[:3])}")
    said = [*columns_read(layouts, sheets), *about_names, *forces_read(record, player, is_done=not asks)]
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


def columns_read(layouts: Sequence[Layout], sheets: Sequence[Sheet]) -> Iterator[Said]:
    tables = [layout.table for layout in layouts]
    for table in tables:
        where = f"Sheet {table.sheet.name}" if len(sheets) > 1 else "Columns"
        yield Said(f"{where}: {', '.join(_taken_for(each) for each in table.columns if each.meaning)}.")
    passed_over = [heading for table in tables for heading in table.passed_over]
    passed_over += [f"the sheet {sheet.name}" for sheet in sheets if all(sheet is not each.sheet for each in tables)]
    if passed_over:
        yield Said(f"Passed over: {listed(dict.fromkeys(passed_over), most=8)}.", "doubt")
    if unpicked := [name for layout in layouts for name in layout.unpicked.values()]:
        yield Said(f"None of: {listed(unpicked, most=4)}.", "doubt")


def _taken_for(column: Column) -> str:
    return f"{column.letters if column.heading.casefold() == column.meaning else column} as {column.meaning}"


def forces_read(record: Record, player: RowPlayer, *, is_done: bool) -> Iterator[Said]:
    """Say what the rows add and change, and then where they depart from the standard figures or from the roster."""
    before, game = record.game, player.game
    units = [game.units[key] for key in player.rows_of_units]
    added = [unit for unit in units if unit.key not in before.units]
    updated = [unit for unit in units if unit.key in before.units]
    if not units:
        yield Said("No units are listed below the header, so nothing has changed.", "doubt")
    if added:
        yield Said(f"{'Added' if is_done else 'Adds'} {counted(len(added), 'unit')}.", "notable")
    for side in dict.fromkeys(unit.side for unit in added):
        yield Said(f"{side or 'No side'}: {counts_by_type(game, [unit for unit in added if unit.side == side])}.")
    if updated:
        moved = sum(unit.hex != before.units[unit.key].hex for unit in updated)
        verb = "Updated" if is_done else "Updates"
        yield Said(f"{verb} {counted(len(updated), 'unit')}, of which {moved} moved.", "notable")
    if odd := dict.fromkeys(each for unit in units for each in _departures(game, unit, before.units.get(unit.key))):
        yield Said(f"Not standard: {listed(odd, most=5)}.", "doubt")
    unplaced = [unit.name for unit in added if not unit.hex]
    if unplaced and any(unit.hex for unit in game.units.values()):
        yield Said(f"With no hex: {listed(unplaced, most=6)}.", "doubt")
    for warning in player.warnings[:_MOST_WARNINGS]:
        yield Said(with_capital(warning), "doubt")
    if len(player.warnings) > _MOST_WARNINGS:
        yield Said(f"And {counted(len(player.warnings) - _MOST_WARNINGS, 'more warning')}.", "doubt")
    had = {(unit.side, unit.type) for unit in before.units.values()}
    if again := [u for u in added if (u.side, u.type) in had and not player.rows_of_units[u.key].text(NAME)]:
        yield Said(f"Rows with no name add to those already there: {counts_by_type(game, again)}.", "grave")
    if restored := [unit.name for unit in updated if _is_better_off(unit, before.units[unit.key])]:
        yield Said(f"The file takes back harm to {listed(restored)}. It may be older than that.", "grave")
    if hidden_again := [unit.name for unit in updated if unit.hidden and not before.units[unit.key].hidden]:
        yield Said(f"The file hides {listed(hidden_again)}, which the table has seen.", "grave")


def _departures(game: Game, unit: Unit, before: Unit | None) -> Iterator[str]:
    kind = game.rules.types[unit.type]
    standard = {"points": kind.points, "defence": kind.defence, **full_strength(game, unit.type)}
    had = _figures(before) if before else {}
    for name, value in _figures(unit).items():
        if name != SQUADS and value not in (None, standard.get(name, value), had.get(name)):
            yield f"{unit.type} {name} {value} (not {standard[name]})"


def _figures(unit: Unit) -> dict[str, int | None]:
    return {"points": unit.points, "defence": unit.defence, **unit.strength}


def _is_better_off(now: Unit, before: Unit) -> bool:
    is_repaired = any(left > before.strength.get(part, left) for part, left in now.strength.items())
    return is_repaired or (now.state != before.state and (now.state == "ready" or not before.alive))
