"""Reading what a blast caught."""

from itertools import groupby

from fizzle.core.errors import Refusal
from fizzle.core.language.phrases.forces import read_count, read_force_or_unit
from fizzle.core.language.phrases.type_names import match_type
from fizzle.core.language.phrases.vocabulary import (
    BRIDGE_NAMES,
    PART_WORDS,
    ROAD_NAMES,
    TERRAIN_WORDS,
    read_terrain,
    with_plurals,
)
from fizzle.core.language.tokens.reader import Phrases, Reader
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Ground, Terrain, Unit
from fizzle.core.rules.blast.caught import Catch, Scenery, Victims
from fizzle.core.rules.draft import Draft

_GROUNDS = {
    **{words: Ground(terrain) for words, terrain in TERRAIN_WORDS.meanings.items() if Ground(terrain).burns},
    **with_plurals({"damaged town": Ground("town", damaged=True), "damaged forest": Ground("forest", damaged=True)}),
    **with_plurals(dict.fromkeys(ROAD_NAMES, Ground(road="intact"))),
    **with_plurals(dict.fromkeys((*BRIDGE_NAMES, "river bridge"), Ground("water", road="intact"))),
}
_GROUND_WORDS = Phrases(_GROUNDS)
_COVER_LETTERS: dict[str, Terrain] = {"f": "forest", "t": "town", "s": "swamp", "w": "water", "r": "rubble"}


def read_catches(reader: Reader, draft: Draft) -> list[Catch]:
    """Read the rest of a `caught` line, whether it goes ring by ring or gives each distance with `at`."""
    game = draft.game
    if _at_a_ring(reader):
        return _read_rings(reader, draft)
    catches = [_read_catch(reader, game)]
    while reader.more():
        catches.append(_read_catch(reader, game))
    return catches


def _at_a_ring(reader: Reader) -> bool:
    """Whether a distance and a colon come next, as in `2:`."""
    return reader.at_number() and reader.peek(1).word == ":"


def _read_rings(reader: Reader, draft: Draft) -> list[Catch]:
    catches = []
    while reader.more():
        distance = reader.distance()
        reader.take(":")
        items = [_read_covered(reader, draft, follows_bare_unit=False)]
        while True:
            joined = not reader.at_a_break
            if not reader.more() or _at_a_ring(reader):
                break
            last, cover = items[-1]
            bare = joined and cover is None and not isinstance(last, Scenery)
            items.append(_read_covered(reader, draft, follows_bare_unit=bare))
        for cover, run in groupby(items, key=lambda item: item[1]):
            catches.append(Catch([victims for victims, _ in run], distance, cover))
    return catches


def _read_covered(reader: Reader, draft: Draft, *, follows_bare_unit: bool) -> tuple[Victims, Terrain | None]:
    """Read one item of a ring, such as `2hvy/f`, and return it with its cover.

    `follows_bare_unit` says that a unit with no cover came just before, with no comma between.
    """
    if _at_a_ring(reader):
        raise reader.expected("what was caught at that distance", " Leave out a ring that is empty.")
    start = reader.position
    victims = _read_victims(reader, draft.game)
    words, mark = reader.since(start), reader.peek().word
    cover = None
    if reader.take("in"):
        cover = read_terrain(reader)
        if follows_bare_unit:
            draft.warn(f"Only `{words}` is in {cover}. In a ring, each item takes its own cover.")
    elif mark.startswith("/") and mark not in draft.game.units:
        cover = _COVER_LETTERS.get(mark[1:]) or TERRAIN_WORDS.meanings.get(mark[1:])
        if cover is None:
            raise reader.expected("a cover", " Use /f, /t, /s, /w or /r, for forest, town, swamp, water or rubble.")
        reader.advance()
    if cover and isinstance(victims, Scenery):
        raise Refusal(f"Only units take cover, and `{words}` is ground. Leave out its cover.")
    return victims, cover


def _read_catch(reader: Reader, game: Game) -> Catch:
    """Read a clause such as `2 hvy, town at 3 in forest`."""
    victims = [_read_victims(reader, game)]
    while reader.more() and reader.peek().word not in ("at", "in"):
        victims.append(_read_victims(reader, game))
    terrain = read_terrain(reader) if reader.take("in") else None
    if not reader.take("at"):
        raise reader.expected("`at` and the true distance")
    distance = reader.distance()
    if not terrain and reader.take("in"):
        terrain = read_terrain(reader)
    return Catch(victims, distance, terrain)


def _read_victims(reader: Reader, game: Game) -> Victims:
    """Read a unit's name, so many of a type, or so many hexes of scenery."""
    count = read_count(reader, game)
    ground = None
    if reader.peek().word not in game.units:
        ground = reader.take_phrase(_GROUND_WORDS)
    if ground:
        reader.take("hex", "hexes")
        if ground.terrain == "water" and not game.rules.readings.river_bridges:
            ground = Ground(road="intact")
        return Scenery(ground, count or 1)
    found = read_force_or_unit(reader, game, count)
    if isinstance(found, Unit):
        _refuse_an_ogres_part(reader, game, found.type)
        return found
    _refuse_an_ogres_part(reader, game, found.code)
    return found.whole


def _refuse_an_ogres_part(reader: Reader, game: Game, code: str) -> None:
    part, length = reader.match(PART_WORDS)
    if game.rules.types[code].kind != "ogre" or not part or reader.peek().word in game.units:
        return
    if length >= match_type(reader, game)[1]:
        raise Refusal(
            f"A blast catches a whole Ogre, and Fizzle asks for each part's dice. Leave out `{reader.peek().text}`."
        )
