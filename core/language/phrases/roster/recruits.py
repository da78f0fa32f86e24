"""Carrying out a `unit` line."""

from fizzle.core import limits
from fizzle.core.errors import Refusal
from fizzle.core.language.phrases.roster.entries import Entry, EntryReader
from fizzle.core.language.phrases.roster.entry_doubts import question_entries
from fizzle.core.language.phrases.roster.settings import HIDDEN, Sense
from fizzle.core.language.phrases.roster.unit_settings import apply_settings, question_settings
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.geometry.hexes import Hex
from fizzle.core.rules.board.roster import Recruits, add_units
from fizzle.core.rules.draft import Draft
from fizzle.core.wording import listed


def add_forces(reader: Reader, draft: Draft) -> None:
    """Read the rest of a `unit` line, and add its units to the roster."""
    line = EntryReader(reader, draft.game)
    line.read_all()
    question_entries(line)
    for mark in line.list_marks:
        if mark.rstrip(".").isdigit() and int(mark.rstrip(".")) > 1:
            draft.notices.append(f"`{mark}` is read as numbering, as in a list. For a count, leave out the full stop.")
    unplaced = [entry for entry in line.entries if not entry.hexes]
    if len(unplaced) < len(line.entries) and unplaced and ";" not in reader.text:
        words = listed(f"`{reader.text[entry.start : entry.end]}`" for entry in unplaced)
        draft.warn(f"No hex is given to {words}: a hex places only the type next to it.")
    *earlier, last = line.entries
    if earlier and _is_hidden(last) and not any(map(_is_hidden, earlier)):
        draft.warn(f"Only `{reader.text[last.start : last.end]}` is hidden: the word covers one type at a time.")
    for entry in line.entries:
        question_settings(reader, entry.settings, released=False)
        _add(draft, entry, reader.text[entry.start : entry.end])
        _warn_of_count_for_each_hex(draft, entry)


def _is_hidden(entry: Entry) -> bool:
    return any(setting.name == HIDDEN for setting in entry.settings)


def _warn_of_count_for_each_hex(draft: Draft, entry: Entry) -> None:
    """Warn that the count of an entry such as `4 hvy 0505 0606` is taken for each hex, if it could be a total."""
    number, hexes = entry.force.number or 1, len(entry.hexes)
    if 1 < hexes < number and number % hexes == 0 and not entry.says_each:
        draft.warn(f"That is {number} in each hex, and {number * hexes} in all.")


def _add(draft: Draft, entry: Entry, words: str) -> None:
    force = entry.force
    if entry.name and len(entry.hexes) * force.counters > 1:
        raise Refusal(
            f"`{words}` is several units, and a name fits only one. Add them one at a time, or leave out `as`."
        )
    recruits = Recruits(force.code, force.number or 1, name=entry.name)
    later = []
    for setting in entry.settings:
        is_plain = setting.sense in (Sense.BARE, Sense.LEFT) and setting.out_of is None
        if is_plain and setting.name == "sp" and recruits.sp is None:
            limits.enforce(setting.amount or 0, limits.STRUCTURE_POINTS, "a building has", "SP", "Use fewer.")
            recruits = recruits._replace(sp=setting.amount)
        elif is_plain and setting.name == "squads" and draft.game.rules.types[force.code].kind == "infantry":
            if force.number or not setting.amount:
                raise Refusal(f"The count of `{words}` is unclear. Give its squads once, as in `3 {force.code}`.")
            recruits = recruits._replace(number=setting.amount)
        else:
            later.append(setting)
    positions: list[Hex | None] = [*entry.hexes] or [None]
    for hex_ in positions:
        for _counter in range(force.counters):
            for unit in add_units(draft, recruits._replace(hex=hex_)):
                apply_settings(draft, unit, later)
