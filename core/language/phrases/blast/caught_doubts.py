"""The questions that a `caught` line can raise: whose cover a terrain is, and which units a type means."""

from collections.abc import Sequence

from fizzle.core.errors import Ambiguous, Choice, Refusal
from fizzle.core.language.phrases.blast.caught_items import Item, cover_mark, read_item, take_possible_cover
from fizzle.core.language.phrases.roster_doubts import is_named, placed_or_new, with_count
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Terrain, Unit
from fizzle.core.model.warheads import Detonation
from fizzle.core.rules.blast.victims import Troops, from_the_roster, may_be_another
from fizzle.core.rules.board.recruiting import placed_instead
from fizzle.core.rules.board.roster import OfType
from fizzle.core.wording import listed, spoken

_MOST_MIXTURES = 3
"""How many mixtures of disabled and other units a question offers."""


def _just_after(reader: Reader, item: Item) -> Reader:
    """Return a copy of the reader that has just read the item."""
    fork = reader.fork()
    fork.position = item.end
    return fork


def _words_of(reader: Reader, item: Item) -> str:
    return reader.text[reader.peek(item.start - reader.position).start : _just_after(reader, item).peek(-1).end]


def ask_about_cover(reader: Reader, game: Game, item: Item, *, follows_closely: bool) -> None:
    """Raise `Ambiguous` if the item just read and the next could be a unit and its cover, in either order.

    `follows_closely` says that another item came just before this one, with no comma between.
    """
    if item.lacks_cover:
        _ask_about_terrain_after(reader.fork(), game, item)
    elif not follows_closely:
        _ask_about_terrain_before(reader.fork(), game, item)


def _ask_about_terrain_after(ahead: Reader, game: Game, item: Item) -> None:
    """Raise `Ambiguous` at `hvy forest` or `hvy / forest`."""
    if ahead.peek().text == "/":
        ahead.advance()
    start = ahead.position
    cover = take_possible_cover(ahead, game)
    if not cover or (start > item.end and ahead.peek().text == "/"):  # Further slashes make it a list.
        return
    units = _words_of(ahead, item).rstrip(".")
    apart = f"{units}, {ahead.since(start)}"
    if _at_an_item(ahead):
        apart += ","
    raise _hex_or_cover(ahead, item.start, units, cover, apart)


def _ask_about_terrain_before(ahead: Reader, game: Game, ground: Item) -> None:
    """Raise `Ambiguous` at `forest hvy`."""
    ahead.position = ground.start
    cover = take_possible_cover(ahead, game)
    if not cover or ahead.position != ground.end or not _at_an_item(ahead):
        return
    try:
        item = read_item(ahead, game)
    except Refusal:
        return  # The line meets this again when it reads the item.
    if item.lacks_cover and ahead.peek().word != "in":
        units = _words_of(ahead, item).rstrip(".")
        raise _hex_or_cover(ahead, ground.start, units, cover, f"{_words_of(ahead, ground)}, {units}")


def _at_an_item(reader: Reader) -> bool:
    """Whether another item follows at the same distance, with no comma before it."""
    return not (reader.at_a_break or reader.peek().word in ("at", "in") or reader.peek(1).word == ":")


def _hex_or_cover(reader: Reader, start: int, units: str, cover: Terrain, apart: str) -> Ambiguous:
    return Ambiguous(
        reader.since(start),
        Choice(f"{units} in the open, and a {spoken(cover)} hex", reader.rewritten(start, apart)),
        Choice(f"{units} in {spoken(cover)}", reader.rewritten(start, units + cover_mark(cover))),
        released=True,
    )


def cover_for_one_or_all(reader: Reader, items: Sequence[Item], cover: Terrain) -> Ambiguous:
    """Return the question of which of these units are covered by the `in forest` that was just read."""
    start, mark = items[0].start, cover_mark(cover)
    words = [_words_of(reader, item).rstrip(".") for item in items]
    return Ambiguous(
        reader.since(start),
        Choice(f"only {words[-1]} in {spoken(cover)}", reader.rewritten(start, ", ".join(words) + mark)),
        Choice(f"all of them in {spoken(cover)}", reader.rewritten(start, ", ".join(each + mark for each in words))),
        released=True,
    )


def ask_which_units(reader: Reader, game: Game, detonation: Detonation, items: Sequence[Item]) -> None:
    """Raise `Ambiguous` at the first item whose type leaves open which units of the roster were caught.

    That is so if it would take a disabled unit where a ready one may be meant, or add new units although some of that
    type are on the map. `items` must be in order of distance, nearest first.
    """
    listed_troops = [(item, item.victims) for item in items if isinstance(item.victims, Troops)]
    draws = from_the_roster(game, detonation, [troops for _, troops in listed_troops])
    taken = {*detonation.reached, *(unit.name for units in draws for unit in units)}
    is_mapped = bool(game.board and detonation.hex)
    for (item, troops), drawn in zip(listed_troops, draws, strict=True):
        if isinstance(troops.who, Unit) or troops.state:
            continue
        if any(may_be_another(game, unit, taken) for unit in drawn):
            raise _disabled_or_not(_just_after(reader, item), item, troops.who, drawn)
        if not (troops.off_the_map or is_mapped):
            placed = placed_instead(game, troops.who, lambda unit: not (unit.name in taken or is_named(reader, unit)))
            if placed:
                raise placed_or_new(_just_after(reader, item), item.start, troops.who, placed, cover_mark(item.cover))


def _disabled_or_not(reader: Reader, item: Item, wanted: OfType, drawn: Sequence[Unit]) -> Ambiguous:
    """Return the question of whether a type means the disabled units that the roster would supply."""
    mark, number = cover_mark(item.cover), wanted.number or 1
    disabled = [unit.name for unit in drawn if unit.state == "disabled"]
    choices = []
    for count in range(len(disabled), 0, -1):
        meaning = f"the disabled {listed(disabled[:count])}"
        words = f"{with_count(OfType(wanted.code, count))}{mark}/d"
        if count < number:
            meaning += f", and {number - count} not disabled"
            words += f", {with_count(OfType(wanted.code, number - count))}{mark}/ok"
        choices.append(Choice(meaning, reader.rewritten(item.start, words)))
    none = reader.rewritten(item.start, f"{with_count(wanted)}{mark}/ok")
    choices = [*choices[:_MOST_MIXTURES], Choice(f"{number} {wanted.code}, not disabled", none)]
    return Ambiguous(reader.since(item.start), *choices, released=True)
