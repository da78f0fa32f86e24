"""Reading what a blast caught."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from fizzle.core.errors import Ambiguous, Choice, Refusal
from fizzle.core.language.phrases.blast.caught_doubts import ask_about_cover, ask_which_units, cover_for_one_or_all
from fizzle.core.language.phrases.blast.caught_items import Item, ground_takes_no_cover, read_item, take_possible_cover
from fizzle.core.language.phrases.vocabulary import read_terrain
from fizzle.core.language.tokens.reader import Reader
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Terrain
from fizzle.core.rules.blast.caught import Catch, latest_detonation
from fizzle.core.rules.blast.victims import Scenery
from fizzle.core.rules.draft import Draft


class _Ring(NamedTuple):
    """The items that a line puts at one distance, and any cover that it gives to them all."""

    items: Sequence[Item]
    distance: int
    cover: Terrain | None = None


def read_catches(reader: Reader, draft: Draft) -> list[Catch]:
    """Read the rest of a `caught` line, and return what was caught, grouped by distance and cover, nearest first.

    The line gives its distances either as `2: hvy` or as `hvy at 2`.
    """
    game = draft.game
    read = _read_clause
    if _at_a_ring(reader):
        read = _read_ring
    rings = [read(reader, game)]
    while reader.more():
        rings.append(read(reader, game))
    rings.sort(key=lambda ring: ring.distance)
    ask_which_units(reader, game, latest_detonation(game, "caught"), [item for ring in rings for item in ring.items])
    catches = []
    for ring in rings:
        for cover, run in groupby(ring.items, key=lambda item: item.cover):
            catches.append(Catch([item.victims for item in run], ring.distance, cover or ring.cover))
    return catches


def _at_a_ring(reader: Reader) -> bool:
    """Whether a distance and a colon come next, as in `2:`."""
    return reader.at_number() and reader.peek(1).word == ":"


def _read_ring(reader: Reader, game: Game) -> _Ring:
    """Read a distance and what was caught there, such as `2: hvy/f 3inf in town`."""
    distance = reader.distance()
    reader.take(":")
    if _at_a_ring(reader):
        raise reader.expected("what was caught at that distance", " Leave out a ring that is empty.")
    items: list[Item] = []
    uncovered: list[Item] = []  # The units just before, with no cover and no comma between.
    while not items or (reader.more() and not _at_a_ring(reader)):
        if reader.peek(-1).word in (",", ";"):
            uncovered = []
        item = _read_item_or_ask(reader, game, items)
        words = reader.since(item.start)
        if not item.cover and reader.take("in"):
            cover = read_terrain(reader)
            if isinstance(item.victims, Scenery):
                raise ground_takes_no_cover(words)
            if uncovered:
                raise cover_for_one_or_all(reader, [*uncovered, item], cover)
            item = item._replace(cover=cover, end=reader.position)
        items.append(item)
        if item.lacks_cover:
            uncovered.append(item)
        else:
            uncovered = []
    return _Ring(items, distance)


def _read_clause(reader: Reader, game: Game) -> _Ring:
    """Read a clause such as `2 hvy, town at 3 in forest`."""
    items = [_read_item_or_ask(reader, game, [])]
    while reader.more() and reader.peek().word not in ("at", "in"):
        items.append(_read_item_or_ask(reader, game, items))
    cover = None
    if reader.take("in"):
        cover = read_terrain(reader)
    if not reader.take("at"):
        raise reader.expected("`at` and the true distance")
    distance = reader.distance()
    if not cover and reader.take("in"):
        cover = read_terrain(reader)
    if cover and any(item.cover for item in items):
        raise Refusal(f"Cover is given twice at {distance}. Use either `in {cover}` or marks such as `/f`.")
    if not cover and any(item.lacks_cover for item in items):
        _ask_about_cover_after_distance(reader.fork(), game)
    return _Ring(items, distance, cover)


def _read_item_or_ask(reader: Reader, game: Game, earlier: Sequence[Item]) -> Item:
    """Read an item of a `caught` line. Raise `Ambiguous` if it and the next could be a unit and its cover."""
    follows_closely = bool(earlier) and earlier[-1].end == reader.position
    item = read_item(reader, game)
    ask_about_cover(reader, game, item, follows_closely=follows_closely)
    return item


def _ask_about_cover_after_distance(ahead: Reader, game: Game) -> None:
    """Raise `Ambiguous` at the `forest` of `hvy at 3 forest, gev at 2`, which could belong to either clause."""
    start = ahead.position
    cover = take_possible_cover(ahead, game)
    if cover and ahead.peek().word != "at":
        words = ahead.since(start)
        apart = f", {words}"
        if not ahead.at_a_break:
            apart += ","
        raise Ambiguous(
            words,
            Choice(f"a {cover} hex at the next distance", ahead.rewritten(start, apart)),
            Choice("the cover of the units before it", ahead.rewritten(start, f"in {cover}")),
            released=True,
        )
