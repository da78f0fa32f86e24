"""Reading what a blast caught."""

from fizzle.core.errors import Refusal
from fizzle.core.language.forces import read_count, read_force_or_unit
from fizzle.core.language.reader import Phrases, Reader
from fizzle.core.language.type_names import match_type
from fizzle.core.language.vocabulary import (
    BRIDGE_NAMES,
    PART_WORDS,
    ROAD_NAMES,
    TERRAIN_WORDS,
    read_terrain,
    with_plurals,
)
from fizzle.core.model.game import Game
from fizzle.core.model.pieces import Ground, Unit
from fizzle.core.rules.blast.caught import Catch, Scenery, Victims

_GROUNDS = {
    **{words: Ground(terrain) for words, terrain in TERRAIN_WORDS.meanings.items() if Ground(terrain).burns},
    **with_plurals({"damaged town": Ground("town", damaged=True), "damaged forest": Ground("forest", damaged=True)}),
    **with_plurals(dict.fromkeys(ROAD_NAMES, Ground(road="intact"))),
    **with_plurals(dict.fromkeys((*BRIDGE_NAMES, "river bridge"), Ground("water", road="intact"))),
}
_GROUND_WORDS = Phrases(_GROUNDS)


def read_catches(reader: Reader, game: Game) -> list[Catch]:
    catches = [_read_catch(reader, game)]
    while reader.more():
        catches.append(_read_catch(reader, game))
    return catches


def _read_catch(reader: Reader, game: Game) -> Catch:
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
    count = read_count(reader, game)
    if reader.peek().word not in game.units and (ground := reader.take_phrase(_GROUND_WORDS)):
        reader.take("hex", "hexes")
        if ground.terrain == "water" and not game.rules.readings.river_bridges:
            ground = Ground(road="intact")
        return Scenery(ground, count or 1)
    found = read_force_or_unit(reader, game, count)
    code = found.type if isinstance(found, Unit) else found.code
    part, length = reader.match(PART_WORDS)
    if (
        game.rules.types[code].kind == "ogre"
        and part
        and length >= match_type(reader, game)[1]
        and reader.peek().word not in game.units
    ):
        raise Refusal(
            f"A blast catches a whole Ogre, and Fizzle asks for each part's dice. Leave out `{reader.peek().text}`."
        )
    return found if isinstance(found, Unit) else found.whole
