"""Writing the roster as a CSV file that loads again, and knowing a shared one when it comes back."""

import csv
import io
from collections.abc import Iterable

from fizzle.core.model.events.common import Said
from fizzle.core.model.game import Game
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import Unit
from fizzle.core.model.record import Record
from fizzle.core.rules.board.hiding import ever_hidden
from fizzle.core.rules.formulas import full_strength
from fizzle.core.sheets.cells import kept_as_text
from fizzle.core.sheets.table import HEX, NAME, SIDE, STATE, Row
from fizzle.core.wording import listed

_ALWAYS = ("side", "type", "hex", "name", "state")
_FIGURES_IN_ORDER = ("squads", "sp", *Part)
Roster = dict[str, Unit]
"""Units as a file has them, by the referee's names."""


def as_csv(game: Game, units: Iterable[Unit] | None = None) -> str:
    """Return the roster, or these units, as CSV text, with a header and a row for each unit.

    Units with no side come first, because on loading an empty Side cell means the side of the row above.
    """
    units = game.units.values() if units is None else units
    rows = [_cells(game, unit) for unit in sorted(units, key=lambda unit: unit.side is not None)]
    used = dict.fromkeys(column for row in rows for column in row)
    columns = list(dict.fromkeys([*_ALWAYS, *(each for each in _FIGURES_IN_ORDER if each in used), *used]))
    stream = io.StringIO()
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(map(_heading, columns))
    writer.writerows([row.get(column, "") for column in columns] for row in rows)
    text = stream.getvalue()
    if text.isascii():
        return text
    return "\ufeff" + text  # Without the mark, Excel does not take the file for UTF-8.


def _heading(column: str) -> str:
    if column in ("sp", Part.AP):
        return column.upper()
    return column.capitalize()


def _cells(game: Game, unit: Unit) -> dict[str, object]:
    full = full_strength(game, unit.type)
    cells: dict[str, object] = {
        "side": kept_as_text(unit.side or ""),
        "type": unit.type,
        "hex": unit.hex,
        "name": kept_as_text(unit.name),
        "state": unit.state,
        "defence": unit.defence,
        "points": unit.points,
        "hidden": "yes" if unit.hidden else None,
    }
    cells |= {part: left for part, left in unit.strength.items() if left or full.get(part)}
    return {column: value for column, value in cells.items() if value is not None}


def own_names_in(record: Record, rows: Iterable[Row]) -> tuple[dict[str, str], list[Said]]:
    """Return the referee's name for each unit that the rows call by another, and what to say about that.

    A shared roster's numbers skip the hidden units. So the rows are compared with the referee's roster, and with each
    that can have been shared, and the best fit decides.
    """
    if not ever_hidden(record):
        return {}, []
    from fizzle.core.views.public import rosters_so_far  # Too slow to import at every start.

    named = {row.text(NAME).casefold(): row for row in rows}
    known = named.keys() & record.game.units.keys()
    own = {unit.name: unit for unit in record.game.units.values()}
    rosters = [each for each in (*rosters_so_far(record), own) if known <= {unit.key for unit in each.values()}]
    rosters.reverse()  # Of two that fit equally well, the later is taken.
    best = max((each for each in rosters if _fit(each, named)), key=lambda each: _fit(each, named), default=own)
    for roster in (best, *rosters):
        own_names = {unit.key: name for name, unit in roster.items() if name != unit.name and unit.key in named}
        pairs = listed(f"{key} is your {name}" for key, name in own_names.items())
        if own_names and roster is best:
            return own_names, [Said(f"It is a shared roster, in which {pairs}.")]
        if own_names:
            advice = "If the file is part of one, put your own names back."
            return {}, [Said(f"In a shared roster, {pairs}. {advice}", "grave")]
    return {}, []


def _fit(roster: Roster, named: dict[str, Row]) -> tuple[int, ...]:
    """Rank how well the rows fit a roster. The rank is empty if they cannot be that roster.

    An exported file, which has a State column, may lack the units that have joined the roster since.
    """
    units = list(roster.values())
    pairs = [(unit, named[unit.key]) for unit in units if unit.key in named]
    is_whole = len(pairs) == len(units)
    is_older = all(unit.key in named and named[unit.key].text(STATE) for unit in units[: len(pairs)])
    if not (is_whole or is_older) or any(row.text(SIDE) != kept_as_text(unit.side or "") for unit, row in pairs):
        return ()
    in_place = sum(row.text(HEX).lstrip("0") == str(unit.hex or "").lstrip("0") for unit, row in pairs)
    as_hidden = sum(bool(row.text("hidden")) == unit.hidden for unit, row in pairs)
    return in_place + as_hidden, is_whole
