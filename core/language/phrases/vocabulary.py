"""The words for terrain and an Ogre's parts."""

import re
from collections.abc import Iterable, Mapping

from fizzle.core.errors import Refusal, did_you_mean
from fizzle.core.language.tokens.reader import Meaning, Phrases, Reader
from fizzle.core.model.parts import USUAL_PARTS, Part
from fizzle.core.model.pieces import TERRAINS, Terrain
from fizzle.core.wording import spoken


def with_plurals(meanings: Mapping[str, Meaning]) -> dict[str, Meaning]:
    """Return the table with each phrase's plural and possessive added."""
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

PART_NAMES: dict[str, str] = with_plurals(
    {part.value: part for part in USUAL_PARTS}
    | {"main battery": Part.MAIN, "secondary battery": Part.SECONDARY, "missile rack": Part.RACK, "tread": Part.TREADS}
)
"""The reserved words for an Ogre's parts."""
_OTHER_PART_NAMES: dict[str, str] = {
    "main gun": Part.MAIN,
    "secondary gun": Part.SECONDARY,
    "internal missile": Part.INTERNAL,
    "tread unit": Part.TREADS,
    "antipersonnel": Part.AP,
    Part.ARM.value: Part.ARM,
}
PART_WORDS = Phrases(with_plurals(_OTHER_PART_NAMES) | PART_NAMES)


def read_terrain(reader: Reader) -> Terrain:
    reader.take("a", "the")
    terrain = reader.take_phrase(TERRAIN_WORDS)
    if terrain is None:
        raise unknown_terrain(reader, TERRAIN_WORDS.meanings)
    return terrain


def unknown_terrain(reader: Reader, known: Iterable[str]) -> Refusal:
    if reader.peek().word.rstrip("s") in ("ridge", "ridgeline", "stream"):
        return Refusal("Ridges and streams run between hexes, and Fizzle leaves them to you. Leave them out.")
    return reader.expected("a terrain", did_you_mean(reader.peek().text, known) or f" Use {', '.join(TERRAINS)}.")
