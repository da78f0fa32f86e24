"""The account of a spreadsheet: how it was read, the forces in it, and what in it is unexpected."""

from collections.abc import Iterator, Sequence

from fizzle.core.model.events.common import Said
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Unit
from fizzle.core.model.record import Record
from fizzle.core.rules.formulas import full_strength
from fizzle.core.rules.naming import counts_by_type
from fizzle.core.sheets.layout import Layout
from fizzle.core.sheets.rows import RowPlayer
from fizzle.core.sheets.table import NAME, SQUADS, Column, Sheet
from fizzle.core.wording import counted, listed

_MOST_WARNINGS = 3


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
        yield Said(warning[0].upper() + warning[1:], "doubt")
    if len(player.warnings) > _MOST_WARNINGS:
        yield Said(f"And {counted(len(player.warnings) - _MOST_WARNINGS, 'more warning')}.", "doubt")
    had = {(unit.side, unit.type) for unit in before.units.values()}
    if again := [u for u in added if (u.side, u.type) in had and not player.rows_of_units[u.key].text(NAME)]:
        yield Said(f"Rows with no name add to those already there: {counts_by_type(game, again)}.", "grave")
    if restored := [unit.name for unit in updated if _is_better_off(unit, before.units[unit.key])]:
        yield Said(f"The file takes back harm to {listed(restored)}. It may be older than that.", "grave")
    if mistaken := _shared_names_of_others(record, player):
        yield Said(f"In a shared roster, {listed(mistaken)}. If the file is one, put your own names back.", "grave")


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


def _shared_names_of_others(record: Record, player: RowPlayer) -> list[str]:
    from fizzle.core.views.public import public_roster  # Too slow to import at every start.

    rosters = (public_roster(record, side) for side in (None, *record.game.sides))
    renamed = ((name, unit) for roster in rosters for name, unit in roster.items() if name != unit.name)
    return sorted({f"{unit.name} is your {name}" for name, unit in renamed if unit.key in player.rows_of_units})
