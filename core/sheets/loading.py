"""Loading an order of battle: which sheets and rows count, and the summary of what they did."""

from collections.abc import Sequence

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.model.events.common import Said
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.model.record import Record
from fizzle.core.referee import Answer
from fizzle.core.rules.naming import counts_by_type
from fizzle.core.sheets.cells import check_new_name, side_in
from fizzle.core.sheets.rows import RowPlayer
from fizzle.core.sheets.table import COUNT, HEX, NAME, SIDE, TYPE, Sheet, Table, table_in
from fizzle.core.wording import counted, listed

_MOST_WARNINGS = 5


def rule_on_sheets(record: Record, sheets: Sequence[Sheet]) -> Answer:
    """Return the entries that add or update the units which a spreadsheet lists, with a summary, as one answer.

    One bad row refuses the whole file. The record is not changed, and one undo in the app takes back all the entries.
    """
    tables = _tables_to_load(sheets, record.game)
    player = RowPlayer(record)
    for table in tables:
        _play_table(player, table, needs_sides=len(tables) > 1)
    said = _summary(record.game, player)
    if mistaken := _shared_names_of_others(record, player):
        advice = "If the file was made from one, `undo`, and put your own names back."
        said.append(Said(f"In a shared roster, {listed(mistaken)}. {advice}", "grave"))
    if len(sheets) > 1:
        said.append(Said(f"Sheets read: {listed(table.sheet.name for table in tables)}."))
    read = [table.sheet for table in tables]
    passed_over = [heading for table in tables for heading in table.passed_over]
    passed_over += [f"the sheet {sheet.name}" for sheet in sheets if sheet not in read]
    if passed_over:
        said.append(Said(f"Passed over: {listed(dict.fromkeys(passed_over), most=40)}.", "doubt"))
    said += [Said(warning[0].upper() + warning[1:], "doubt") for warning in player.warnings[:_MOST_WARNINGS]]
    if len(player.warnings) > _MOST_WARNINGS:
        said.append(Said(f"And {counted(len(player.warnings) - _MOST_WARNINGS, 'more warning')}.", "doubt"))
    return Answer(said, next(iter(player.entries), None), further=player.entries[1:])


def _shared_names_of_others(record: Record, player: RowPlayer) -> list[str]:
    """Say which of a file's names an exported roster gives to other units, because of those that are hidden."""
    from fizzle.core.views.public import public_roster  # Too slow to import at every start.

    rosters = (public_roster(record, side) for side in (None, *record.game.sides))
    renamed = ((name, unit) for roster in rosters for name, unit in roster.items() if name != unit.name)
    return sorted({f"{unit.name} is your {name}" for name, unit in renamed if unit.key in player.rows_of_units})


def _tables_to_load(sheets: Sequence[Sheet], game: Game) -> list[Table]:
    """Return the sheets that have a header row, as tables. Refuse a file with none, or with too many rows.

    If any has a Side, Count or Hex column, those that have no such column are left out.
    """
    tables = [table for sheet in sheets if (table := table_in(sheet, game))]
    if not tables:
        raise Refusal("No sheet has a header row. Put one above the units, such as Side, Type, Count, Hex, Name.")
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


def _play_table(player: RowPlayer, table: Table, *, needs_sides: bool) -> None:
    _refuse_lists_side_by_side(table)
    side = ""
    for row in table.rows():
        row.check_width()
        with row.cell(SIDE) as text:
            side = side_in(text, player.game) or side
            if not any(map(row.text, sorted(table.meanings - {SIDE}))):
                continue
            if needs_sides and not side and row.text(TYPE) and row.text(NAME).casefold() not in player.game.units:
                raise Refusal("Several sheets list units, so each must give their side. Fill in a Side column.")
            if side and side not in player.game.sides:
                check_new_name(side, player.game)
        player.play(row, side)


def _summary(before: Game, player: RowPlayer) -> list[Said]:
    game = player.game
    units = [game.units[key] for key in player.rows_of_units]
    added = [unit for unit in units if unit.key not in before.units]
    updated = [unit for unit in units if unit.key in before.units]
    if not units:
        return [Said("No units are listed below the header, so nothing has changed.", "doubt")]
    said = []
    if added:
        said.append(Said(f"Added {counted(len(added), 'unit')}.", "notable"))
        said += _forces_by_side(game, added)
    unplaced = [unit.name for unit in added if not unit.hex]
    if unplaced and any(unit.hex for unit in game.units.values()):
        said.append(Said(f"With no hex: {listed(unplaced, most=6)}.", "doubt"))
    if updated:
        moved = sum(unit.hex != before.units[unit.key].hex for unit in updated)
        said.append(Said(f"Updated {counted(len(updated), 'unit')}, of which {moved} moved.", "notable"))
    restored = [unit.name for unit in updated if _is_better_off(unit, before.units[unit.key])]
    if restored:
        advice = "If the file is older than that, `undo`, and keep only its Name and Hex columns."
        said.append(Said(f"The file takes back harm to {listed(restored)}. {advice}", "grave"))
    return said


def _is_better_off(now: Unit, before: Unit) -> bool:
    """Whether a unit has come back to life, recovered, or regained any part or squad."""
    is_repaired = any(left > before.strength.get(part, left) for part, left in now.strength.items())
    return is_repaired or (now.state != before.state and (now.state == "ready" or not before.alive))


def _forces_by_side(game: Game, units: list[Unit]) -> list[Said]:
    said = []
    for side in dict.fromkeys(unit.side for unit in units):
        forces = counts_by_type(game, [unit for unit in units if unit.side == side])
        said.append(Said(f"{side or 'No side'}: {forces}."))
    return said
