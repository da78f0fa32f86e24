"""Knowing a shared roster that comes back. Its numbers skip the hidden units, so its names are not the referee's."""

from collections.abc import Iterable

from fizzle.core.model.events.common import Said
from fizzle.core.model.pieces import Unit
from fizzle.core.model.record import Record
from fizzle.core.rules.board.hiding import ever_hidden
from fizzle.core.sheets.cells import kept_as_text
from fizzle.core.sheets.table import HEX, NAME, SIDE, STATE, Row
from fizzle.core.wording import listed

Roster = dict[str, Unit]
"""Units as a file has them, by the referee's names."""


def own_names_in(record: Record, rows: Iterable[Row]) -> tuple[dict[str, str], list[Said]]:
    """Return the referee's name for each unit that the rows call by another, and what to say about that.

    The rows are compared with the referee's roster, and with each that can have been shared. The best fit decides.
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
