"""The roster as a CSV file that loads again."""

import csv
import io
from collections.abc import Iterable

from fizzle.core.model.game import Game
from fizzle.core.model.parts import Part
from fizzle.core.model.pieces import Unit
from fizzle.core.rules.formulas import full_strength
from fizzle.core.sheets.cells import kept_as_text

_ALWAYS = ("side", "type", "hex", "name", "state")
_FIGURES_IN_ORDER = ("squads", "sp", *Part)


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
