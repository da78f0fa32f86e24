"""The words for terrain and an Ogre's parts."""

import re
from collections.abc import Iterable, Mapping

from fizzle.core.errors import Refusal, did_you_mean
from fizzle.core.language.tokens.reader import Meaning, Phrases, Reader
from fizzle.core.model.pieces import TERRAINS, Terrain
from fizzle.core.wording import spoken


def with_plurals(meanings: Mapping[str, Meaning]) -> dict[str, Meaning]:
    plurals = {re.sub(r"(?<=[rtv])y$", "ie", phrase) + "s": meaning for phrase, meaning in meanings.items()}
    return plurals | {phrase + "'s": meaning for phrase, meaning in meanings.items()} | dict(meanings)


TERRAIN_NAMES = {
    form: terrain for terrain in TERRAINS for form in (terrain, spoken(terrain), terrain.replace("-", "_"))
}
_OTHER_TERRAIN_NAMES: dict[str, Terrain] = {
    **dict.fromkeys(("river", "lake", "sea", "ocean"), "water"),
    **dict.fromkeys(("wood", "tree"), "forest"),
    **dict.fromkeys(("city", "village"), "town"),
    **dict.fromkeys(("marsh", "marshes", "bog"), "swamp"),
    **dict.fromkeys(("open", "plain"), "clear"),
    "ruin": "rubble",
}
TERRAIN_WORDS = Phrases(with_plurals(_OTHER_TERRAIN_NAMES | TERRAIN_NAMES))
ROAD_NAMES = ("road", "rail", "railroad", "railway", "highway")
BRIDGE_NAMES = ("bridge", "road bridge", "rail bridge", "railroad bridge")

PART_NAMES = with_plurals(
    {part: part for part in ("main", "secondary", "ap", "missile", "rack", "internal", "treads")}
    | {"main battery": "main", "secondary battery": "secondary", "missile rack": "rack", "tread": "treads"}
)
PART_WORDS = Phrases(
    with_plurals(
        {"main gun": "main", "secondary gun": "secondary", "internal missile": "internal", "tread unit": "treads"}
    )
    | with_plurals({"antipersonnel": "ap", "arm": "arm"})
    | PART_NAMES
)


def read_terrain(reader: Reader) -> Terrain:
    reader.take("a", "the")
    if terrain := reader.take_phrase(TERRAIN_WORDS):
        return terrain
    raise unknown_terrain(reader, TERRAIN_WORDS.meanings)


def unknown_terrain(reader: Reader, known: Iterable[str]) -> Refusal:
    if reader.peek().word.rstrip("s") in ("ridge", "ridgeline", "stream"):
        return Refusal("Ridges and streams run between hexes, and Fizzle leaves them to you. Leave them out.")
    return reader.expected("a terrain", did_you_mean(reader.peek().text, known) or f" Use {', '.join(TERRAINS)}.")
