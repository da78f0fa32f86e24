"""Finding where the entries of a `unit` line could be parted, counted or placed in another way."""

from itertools import groupby, pairwise

from fizzle.core.errors import Ambiguous, Choice
from fizzle.core.language.phrases.roster.entries import Entry, EntryReader
from fizzle.core.language.phrases.run_together import described, is_a_structure, question_two_types
from fizzle.core.language.tokens.token import Kind
from fizzle.core.wording import listed, spaced


def question_entries(line: EntryReader) -> None:
    """Raise `Ambiguous` for the first thing on a `unit` line that could be understood in two ways."""
    for first, second in pairwise(line.entries):
        question_two_types(
            line.reader,
            line.game,
            first.force,
            second.force,
            separator=_separator(first, second),
            released=line.is_released,
        )
        _question_long_name(line, first, second)
        _question_squads(line, first, second)
    for entry in line.entries:
        _question_count_for_each_hex(line, entry)
    _question_shared_hex(line)


def _words(line: EntryReader, entry: Entry) -> str:
    return line.reader.text[entry.start : entry.end]


def _separator(first: Entry, second: Entry) -> str:
    """Return the mark that sets two entries firmly apart, so that they share no hex."""
    return ";" if first.hexes or second.hexes else ","


def _question_long_name(line: EntryReader, first: Entry, second: Entry) -> None:
    """Raise `Ambiguous` if a type straight after a name could be the rest of that name, as in `as Radio Tower`."""
    name, text = first.name_token, line.reader.text
    start, end = second.force.span
    if name is None or name.kind is Kind.QUOTED or text[name.end : start].strip():
        return
    if text[start:end] == second.force.code and not is_a_structure(line.game, first.force.code):
        return
    whole = text[name.start : end]
    parted = line.reader.edited((name.end, name.end, _separator(first, second)))
    another = described(line.game, second.force.code, second.force.number)
    raise Ambiguous(
        whole,
        Choice(f"the name {first.name}, and {another} besides", parted),
        Choice(f"the name {whole}", line.reader.edited((name.start, end, f'"{whole}"'))),
        released=line.is_released,
    )


def _question_squads(line: EntryReader, first: Entry, second: Entry) -> None:
    """Raise `Ambiguous` at `Marines, 2 squads`, where the squads may be the Marines' count or further infantry."""
    is_uncounted = line.game.rules.types[first.force.code].kind == "infantry" and first.force.number is None
    number = second.force.number
    if not (is_uncounted and number and second.force.spelling in ("squad", "squads")):
        return
    both = f"{described(line.game, first.force.code, 1)} and {described(line.game, second.force.code, number)}"
    start, end = first.force.span[0], second.force.span[1]
    own = line.reader.edited((start, start, str(number)), (first.end, end, ""))
    raise Ambiguous(
        line.reader.text[start:end],
        Choice(both, line.reader.edited((first.end, end, f"; {number} {second.force.code}"))),
        Choice(f"only {described(line.game, first.force.code, number)}", own),
        released=line.is_released,
    )


def _question_count_for_each_hex(line: EntryReader, entry: Entry) -> None:
    """Raise `Ambiguous` if a count that divides evenly among the entry's hexes could be for each or in all.

    A terse count that is larger than the number of hexes, as in `4 hvy 0505 0606`, passes as so many in each.
    """
    force, hexes = entry.force, len(entry.hexes)
    if entry.says_each or hexes < 2 or not force.number or force.number % hexes or force.counters > 1:
        return
    is_infantry = line.game.rules.types[force.code].kind == "infantry"
    is_a_counter = is_infantry and force.number == line.game.rules.sizes.squads_in_counter
    if force.is_terse and (force.number > hexes or is_a_counter):
        return
    in_all, each = force.number, force.number // hexes
    start, end = force.count_span

    def so_many(number: int) -> Choice:
        return Choice(f"{number} in each hex", line.reader.edited((start, end, f"{number} {force.code} each")))

    if line.is_released and (in_all > hexes or force.is_terse):
        raise Ambiguous(_words(line, entry), so_many(in_all), so_many(each), released=True)
    raise Ambiguous(_words(line, entry), so_many(each), so_many(in_all), released=False)


def _question_shared_hex(line: EntryReader) -> None:
    """Raise `Ambiguous` if entries with no hex could share that of a neighbour, as in `hvy and msl at 0505`."""
    entries = line.entries[::-1] if line.hex_first else line.entries
    runs = [list(run) for _, run in groupby(entries, key=lambda entry: bool(entry.hexes))]
    for run, (placed, *_) in pairwise(runs):
        if not placed.hexes or placed.name:
            continue
        unplaced = _joined_to(placed, run)
        if not unplaced:
            continue
        first, second = sorted((unplaced[-1], placed), key=lambda entry: entry.start)
        where = spaced(placed.hexes)
        who = listed(f"`{_words(line, entry)}`" for entry in sorted(unplaced, key=lambda entry: entry.start))
        together = [(entry.end, entry.end, f"at {where}") for entry in unplaced]
        raise Ambiguous(
            line.reader.text[first.start : second.end],
            Choice(f"{who} with no hex", line.reader.edited((first.end, second.start, ";"))),
            Choice(f"{who} in {where} too", line.reader.edited(*together)),
            released=line.is_released,
        )


def _joined_to(placed: Entry, run: list[Entry]) -> list[Entry]:
    """Return the last entries of `run`, back to the nearest semicolon between them and `placed`, which comes next."""
    joined: list[Entry] = []
    neighbour = placed
    for entry in reversed(run):
        if ";" in max(entry, neighbour, key=lambda each: each.start).parting:
            break
        joined.insert(0, entry)
        neighbour = entry
    return joined
